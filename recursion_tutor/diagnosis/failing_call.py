"""Narrows a failing case to a wrong call whose own smaller calls are right.

This is the course's own method, "trust the smaller call", known as algorithmic debugging.
"""

from dataclasses import replace
from functools import cached_property

from recursion_tutor.diagnosis.finding import Mark, TreeRow
from recursion_tutor.diagnosis.problem import Function, NoAnswer, Problem, key_of
from recursion_tutor.running.budgets import BRIEF, CHANGED, SEARCH_STEPS
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.results import Case, Result
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, code_of, start_of
from recursion_tutor.values.equality import equal
from recursion_tutor.values.size import count_parts, size_of
from recursion_tutor.values.text import text_of

MAX_ROWS = 14  # in the tree under a verdict
MAX_JUDGED = 100  # calls of one run
COPIED_PARTS = 100_000  # of the arguments, in the record of one run
RUNAWAY_DEPTH = 60  # how much of an endless chain of calls is recorded
BACKSTOP = replace(CHANGED, depth=6)  # for a run whose values may double with each call


class Subject:
    """A function under diagnosis, with what it is held to and the state that it began in."""

    def __init__(self, function: Function, problem: Problem, state: State) -> None:
        self.function, self.problem, self.state = function, problem, state
        self.passed: list[Case] = []
        self.failed: list[Case] = []

    def afresh(self, case: Case) -> Result:
        self.state.restore()
        return self.problem.run(self.function, case, BRIEF)

    def recorded(self, case: Case, result: Result | None = None) -> CallTree:
        """`result` is that of an earlier run. A runaway is followed only a little way."""
        calls = min(BRIEF.recorded_calls, COPIED_PARTS // count_parts(case))
        depth = RUNAWAY_DEPTH if result and result.stopped == "depth" else BRIEF.depth
        self.state.restore()
        budget = replace(BRIEF, recorded_calls=calls, depth=depth)
        budget = BACKSTOP if result and result.hit_backstop else budget
        return self.problem.record(self.function, case, budget)


class FailingCall:
    """One failing case, with the record of its run."""

    def __init__(self, subject: Subject, case: Case, result: Result) -> None:
        self.subject, self.problem, self.case, self.result = subject, subject.problem, case, result
        self.tree = subject.recorded(case, result)
        self._judged: dict[CallRecord, bool | None] = {}

    @cached_property
    def first(self) -> CallRecord | None:
        """The function's own call. None if its parameters don't fit, or it isn't Python."""
        code, calls = code_of(self.subject.function), self.tree.calls
        return next((each for each in calls if code and each.defined == start_of(code)), None)

    @cached_property
    def top(self) -> CallRecord:
        """The call that does the work, behind any decorator or function that only starts it."""
        call = self.first
        assert call
        while len(call.children) == 1 and self._only_passes_on(call, call.children[0]):
            call = call.children[0]
        return call

    def _only_passes_on(self, call: CallRecord, child: CallRecord) -> bool:
        has_case = self.problem.case_of(child, child, self.case) is not None
        same_result = not call.ended or equal(child.result, call.result)
        is_recursion = any(each.is_recursive for each in child.descendants())
        is_wrapper = call.name != self.problem.name(self.subject.function)
        return has_case and same_result and not child.is_recursive and (is_recursion or is_wrapper)

    def case_of(self, call: CallRecord) -> Case | None:
        return None if call is self.top else self.problem.case_of(call, self.top, self.case)

    def is_senseless(self, call: CallRecord) -> bool:
        case = self.case_of(call)
        return case is not None and self.problem.expected(case) is NoAnswer.REFUSED

    def is_right(self, call: CallRecord) -> bool | None:
        """Whether a smaller call gave the right result in this very run, where that is known."""
        if call not in self._judged:
            case = self.case_of(call) if call.ended and len(self._judged) < MAX_JUDGED else None
            if case is None:
                return None
            self._judged[call] = self.problem.is_right_call(case, call, self.tree)
        return self._judged[call]

    @cached_property
    def _below(self) -> list[CallRecord]:
        found, waiting = [], self.top.children[::-1]
        while waiting:
            found.append(call := waiting.pop())
            waiting += [] if self.is_right(call) else call.children[::-1]
        return found

    @cached_property
    def trusted(self) -> list[CallRecord]:
        """The smaller calls that gave right results."""
        return [call for call in self._below if self.is_right(call)]

    @cached_property
    def suspects(self) -> list[CallRecord]:
        """The call itself, and those below it that nobody can vouch for."""
        below = (call for call in self._below if not self.is_right(call))
        return [self.top, *(call for call in below if call.name not in self.problem.given)]

    @cached_property
    def unended(self) -> list[CallRecord]:
        """The calls that were under way at a crash or a stop, outermost first."""
        last = next((call for call in reversed(self.tree.calls) if not call.ended), None)
        chain = [last, *last.callers()][::-1] if last else []
        return chain[chain.index(self.top) :] if self.top in chain else [self.top]

    def lines_run(self) -> set[SourceLine]:
        own = (call for call in self.tree.calls if call.name not in self.problem.given)
        return {call.at(line) for call in own for line in set(call.lines)}

    def rows(self) -> tuple[TreeRow, ...]:
        rows: list[TreeRow] = []
        waiting = [(self.top, 0)]
        most = MAX_ROWS if self.result.stopped is None else 4
        while waiting and len(rows) < most:
            call, depth = waiting.pop()
            right = self.is_right(call)
            mark: Mark = "blamed" if call is self.top else "right" if right else "unjudged"
            shown = call.ended and (self.problem.product == "value" or call.result is not None)
            rows.append(TreeRow(depth, call.text, text_of(call.result, 60) if shown else "", mark))
            if len(self.tree.calls) <= MAX_ROWS or not right:
                inner = (each for each in call.children if each.name != "__init__" or each.error)
                waiting += [(each, depth + 1) for each in inner][::-1]
        return tuple(rows)


def smallest_failure(subject: Subject, case: Case, result: Result) -> FailingCall:
    """Try each smaller call as a case of its own, until one fails whose own calls don't."""
    failing, tried, steps = FailingCall(subject, case, result), {key_of(case)}, 0
    waiting = _smaller_cases(failing)
    while waiting and steps < SEARCH_STEPS // 2:
        case = waiting.pop()
        if (key := key_of(case)) in tried:
            continue
        tried.add(key)
        steps += 2_000 + 50 * count_parts(case)  # for copying it, and for the reference
        if subject.problem.expected(case) is NoAnswer.REFUSED:
            continue
        result = subject.afresh(case)
        steps += result.steps
        right = subject.problem.is_right(case, result)
        if right:
            subject.passed.append(case)
        elif right is False and result.stopped != "steps":  # a brief run may be too brief
            subject.failed.append(case)
            failing = FailingCall(subject, case, result)
            waiting = _smaller_cases(failing)
            steps += 200 * len(failing.tree.calls)
    return failing


def _smaller_cases(failing: FailingCall) -> list[Case]:
    """The cases of the calls below, largest first."""
    calls = list(failing.top.descendants()) if failing.first else []
    cases = [case for call in calls if (case := failing.case_of(call)) is not None]
    # An endless chain runs on into nonsense, which a reference may answer all the same.
    most = float("inf") if failing.result.finished else size_of(failing.case)
    sized = sorted((size_of(case), i) for i, case in enumerate(cases))
    return [cases[i] for size, i in reversed(sized) if size < most]
