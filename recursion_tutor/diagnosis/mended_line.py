"""Chooses the line to name, among those on which a small change makes every case pass."""

import ast
from dataclasses import replace
from functools import cached_property, partial

from recursion_tutor.diagnosis.failing_call import FailingCall
from recursion_tutor.diagnosis.mend_search import Mend, find_mends
from recursion_tutor.diagnosis.problem import NoAnswer, key_of
from recursion_tutor.diagnosis.small_changes import DOUBLE, TELLING, USUAL
from recursion_tutor.running.budgets import BRIEF, CHANGED, SEARCH_STEPS
from recursion_tutor.running.results import Case
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.running.source_trees import definition_of
from recursion_tutor.values.size import count_parts, size_of

ENOUGH_CASES = 12  # with this many listed, no further ones are made
LEAST_CASES = 1, 3, 4, 6, 6  # for each looseness: with fewer, too many changes fit by chance
PART_STEPS = 30  # what it costs to copy and to judge one part of a case or a result
HUGE = 10**6  # a change may make such a number an exponent, and nothing can stop a single step
BACKSTOP_STEPS = SEARCH_STEPS // 6  # what a change costs that makes a value grow without end
LEAST_SHARE = 0.9  # of the further cases, some of which may lie outside the problem


def best_mend(failing: FailingCall, only_likely: bool = False) -> tuple[Mend, bool] | None:
    """The likeliest mend, and whether the evidence singles out its line."""
    trials = _Trials(failing)
    function, lines = failing.subject.function, failing.lines_run()
    loosest = USUAL if only_likely else DOUBLE
    mends = find_mends(
        function, trials.pass_every_case, lines, further=trials.share_of_further, loosest=loosest
    )
    suspected = {call.at(line)[1:] for call in failing.suspects for line in set(call.lines)}

    def rank(mend: Mend) -> tuple[float, bool, int]:
        return -mend.share, mend.line[1:] not in suspected, mend.looseness

    if not mends:
        return None
    best = min(mends, key=lambda mend: (*rank(mend), mend.line.line))  # a cause comes first
    if best.share < LEAST_SHARE and best.looseness > USUAL:  # it fits the listed cases by chance
        return None
    is_alone = all(mend.line == best.line for mend in mends if rank(mend) == rank(best))
    tested = trials.count_cases() >= LEAST_CASES[best.looseness if best.sign == "other" else 0]
    return best, is_alone and tested and best.share >= LEAST_SHARE


def line_that_helps(failing: FailingCall) -> SourceLine | None:
    """With two faults, no one change is enough. One may mend the call to blame, and break none."""
    trials, subject = _Trials(failing), failing.subject
    trials.steps_left //= 3
    needed = [failing.case, *subject.passed[:ENOUGH_CASES]]
    others = [c for c in trials.cases if not any(c is each for each in needed)][:ENOUGH_CASES]

    def share_of_others() -> float:
        return sum(bool(trials.passes(case)) for case in others) / (len(others) + 1)

    helps, lines = partial(trials.pass_every_case, needed), failing.lines_run()
    mends = find_mends(subject.function, helps, lines, further=share_of_others, loosest=USUAL)
    likely = [mend for mend in mends if mend.looseness == TELLING or mend.share >= 1 / 3]
    best = min(likely, key=lambda mend: (-mend.share, mend.looseness), default=None)
    return best.line if best else None


class _Trials:
    """Runs a changed function on the cases, within one budget for the whole search."""

    def __init__(self, failing: FailingCall) -> None:
        self.subject, self.problem, self.steps_left = failing.subject, failing.problem, SEARCH_STEPS
        self.cases = list(self.problem.smallest_first)
        self.cases.sort(key=lambda case: not any(case is each for each in self.subject.failed))
        self.usual_steps = failing.result.steps if failing.result.finished else 0
        self.sizes: dict[int, tuple[float, int]] = {}

    @cached_property
    def further(self) -> list[Case]:
        if len(self.problem.cases) >= ENOUGH_CASES:
            return []
        cases = [*self.subject.failed, *self.subject.passed, *self.problem.further_cases()]
        new = (case for case in cases if not any(case is each for each in self.cases))
        return [case for case in new if self.problem.expected(case) is not NoAnswer.REFUSED]

    @cached_property
    def has_powers(self) -> bool:
        trees = filter(None, map(definition_of, self.subject.state.functions))
        return any(isinstance(n, ast.Pow | ast.LShift) for tree in trees for n in ast.walk(tree))

    def count_cases(self) -> int:
        """How many different cases a mend has to pass."""
        known = {key_of(case) for case in self.further} - {key_of(case) for case in self.cases}
        return len(self.cases) + len(known)

    def passes(self, case: Case, is_first: bool = False) -> bool | None:
        """Most changes fail at once, so the first case gets only a few steps."""
        if id(case) not in self.sizes:
            self.sizes[id(case)] = size_of(case), count_parts(case)
        size, parts = self.sizes[id(case)]
        if size > HUGE and self.has_powers:
            return None
        steps = CHANGED.steps + 10 * self.usual_steps if is_first else BRIEF.steps
        depth = int(min(CHANGED.depth + 2 * size, BRIEF.depth))
        budget = replace(CHANGED, steps=min(steps, BRIEF.steps), depth=depth)
        result = self.problem.run(self.subject.function, case, budget)
        self.steps_left -= result.steps + PART_STEPS * (parts + count_parts(result.value))
        self.steps_left -= BACKSTOP_STEPS * result.hit_backstop
        return self.problem.is_right(case, result)

    def pass_every_case(self, cases: list[Case] | None = None) -> bool | None:
        if self.steps_left < 0:
            return None
        self.subject.state.restore()
        return all(self.passes(case, i == 0) for i, case in enumerate(cases or self.cases))

    def share_of_further(self) -> float:
        judged = [right for case in self.further if (right := self.passes(case)) is not None]
        return sum(judged) / len(judged) if judged else 1.0
