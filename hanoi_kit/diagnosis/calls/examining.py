"""Tries a function on its cases, narrows a failure to the smallest call, and explains that."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_kit.diagnosis.calls.blame import Inquiry
from hanoi_kit.diagnosis.calls.leftovers import left_behind
from hanoi_kit.diagnosis.calls.method import recursive_names, watched
from hanoi_kit.diagnosis.calls.mistakes import SAMPLES, Evidence, mistake_in, step_is_right
from hanoi_kit.diagnosis.calls.standard import BRIEF, FULL, Case, Function, Standard, Trial
from hanoi_kit.diagnosis.calls.stops import DEEP, stop_in
from hanoi_kit.diagnosis.calls.values import agree, fresh, size
from hanoi_kit.diagnosis.calls.witness import Witness
from hanoi_kit.diagnosis.finding import Finding
from recursion_tutor.running.saved_state import State, Variable, state_kept
from recursion_tutor.values.text import call_text

NARROWING = 0.5  # seconds of the processor, to look for a smaller failing call
SMALL = 12  # a case below this size can't keep a right function busy


def examine(function: Function, standard: Standard) -> Finding | None:
    """What is wrong with the function, or None if it is right on every case.

    >>> def total(n):
    ...     return 1 if n == 0 else n + total(n - 1)
    >>> found = examine(total, Standard([(4,)], lambda n: sum(range(n + 1))))
    >>> found.kind, found.arguments
    ('wrong-base-case', (0,))
    """
    with state_kept(function) as state:
        finding = _Examination(function, standard, state).finding()
    return finding and replace(finding, function=function)


def cases_passed(function: Function, standard: Standard) -> list[bool]:
    """Whether the function is right on each case, in their order."""
    passed, limits = [], FULL
    with state_kept(function):
        for case in standard.cases:
            trial = standard.trial(function, case, limits)
            passed.append(bool(trial.right))
            if _ran_out(trial):  # every case may run away, and somebody is waiting
                limits = replace(FULL, lines=FULL.lines // 10)
    return passed


def _ran_out(trial: Trial) -> bool:
    return trial.outcome.stopped not in (None, "depth", "input", "exit")


class _Examination:
    def __init__(self, function: Function, standard: Standard, state: State) -> None:
        self.function, self.standard, self.state = function, standard, state
        self.passed: list[Case] = []

    def finding(self) -> Finding | None:
        for _ in range(2):
            for case in self.standard.smallest_first:
                trial = self.standard.trial(self.function, case)
                if not trial.right:
                    return self.shared_state(trial) or self.explain(case, *self.narrow(trial))
                self.passed.append(case)
            if not self.state.changed():  # then a second round could show nothing new
                break
        return None

    def afresh(self, case: Case, emptied: Variable | None = None) -> Trial:
        self.state.restore()
        if emptied:
            emptied.get().clear()
        return self.standard.trial(self.function, case, BRIEF)

    def facts(self, trial: Trial) -> dict[str, Any]:
        return {
            "text": call_text(self.function, trial.case, most=80),
            "got": trial.got,
            "outcome": trial.outcome,
            "wanted": self.standard.wanted(trial.case),
            "judged": self.standard.judge is not None,
            "product": self.standard.product,
        }

    def shared_state(self, trial: Trial) -> Finding | None:
        """The function is wrong only because of what an earlier run left behind."""
        if _ran_out(trial):
            return None
        case, facts = trial.case, self.facts(trial) | {"got": fresh(trial.got)}
        changed = self.state.changed()
        if self.passed and self.afresh(case).right:
            variable = min(changed, key=lambda each: isinstance(each.get(), int), default=None)
        else:
            both = case, self.standard.smallest_first[-1]  # the smallest may touch no state
            trials = partial(map, partial(self.standard.trial, self.function, limits=BRIEF), both)
            variable = left_behind(self.state, lambda: [fresh(each.got) for each in trials()])
            if trial.got is None:  # a memo only hides a missing `return` from the second run
                variable = None
            self.state.restore()
            stale = (
                memo
                for memo in self.state.filled()
                if all(self.afresh(each, memo).right for each in (case, *self.standard.cases))
            )
            if not (variable := variable or next(stale, None)):
                return None
        if variable:
            facts |= {"name": variable.name, "default": variable.set is None}
        return Finding("shared-state", None, variable.place if variable else None, facts, case)

    def narrow(self, trial: Trial) -> tuple[Trial, Witness]:
        """Try each smaller call as a case of its own, until one fails whose own calls don't."""
        witness = watched(self.function, trial.case, self.state)
        cases = self.smaller_cases(trial, witness)
        # The clock starts here, since watching a large case could by itself use up the time.
        tried, deadline = [trial.case], time.thread_time() + NARROWING
        while True:
            for case in cases:
                if time.thread_time() > deadline:
                    return trial, witness
                if not any(agree(case, other) for other in tried):
                    tried.append(case)
                    smaller = self.afresh(case)
                    self.passed += [case] * bool(smaller.right)
                    if smaller.right is False and (size(case) < SMALL or not _ran_out(smaller)):
                        trial = smaller
                        break
            else:
                return trial, witness
            witness = watched(self.function, trial.case, self.state)
            cases = self.smaller_cases(trial, witness)

    def smaller_cases(self, trial: Trial, witness: Witness) -> list[Case]:
        if not witness.seen:
            return []
        inquiry = Inquiry(witness, trial.case, self.standard, recursive_names(self.state))
        cases = [case for seen in witness.seen if (case := inquiry.case_of(seen)) is not None]
        sized = sorted(((size(case), i) for i, case in enumerate(cases)))
        # An endless chain runs on into nonsense, which a reference may answer all the same.
        most = size(trial.case) if trial.outcome.stopped else float("inf")
        return [cases[i] for its_size, i in sized if its_size < most]

    def explain(self, listed: Case, trial: Trial, witness: Witness) -> Finding:
        facts = self.facts(trial)
        if not witness.seen:  # its parameters don't fit, or it isn't written in Python
            if trial.outcome.finished:
                return Finding("wrong-result", None, None, facts, trial.case)
            return stop_in(witness, trial.outcome, facts["text"], lambda _: False)
        inquiry = Inquiry(witness, trial.case, self.standard, recursive_names(self.state))
        samples = {size(case): case for case in self.passed}
        right_runs = [
            watched(self.function, samples[each], self.state) for each in sorted(samples)[:SAMPLES]
        ]
        cleared = {line for run in right_runs for seen in run.seen for line in seen.lines}
        facts["base_is_right"] = self.base_is_right(inquiry, right_runs)
        facts["trusted"] = [(seen.text, seen.result) for seen in inquiry.trusted]
        facts["says_none"] = inquiry.returned_none(inquiry.top)
        seen = Evidence(self.function, self.standard, self.state, trial, inquiry, cleared)
        crashed_on_none = isinstance(trial.outcome.error, TypeError) and inquiry.dropped()
        if not (trial.outcome.finished or crashed_on_none):
            return self.unfinished(listed, seen, facts)
        kind, line, more = mistake_in(seen)
        return Finding(kind, inquiry.root.call, line, facts | more, trial.case, inquiry.tree())

    def base_is_right(self, inquiry: Inquiry, right_runs: list[Witness]) -> bool:
        """A base case was right by itself, and no other is in doubt."""
        if any(seen.is_recursive and seen.ended for seen in inquiry.suspects):
            return False  # it may go wrong only when an accumulator reaches it
        if self.standard.is_recursive and not self.standard.recurses_on(inquiry.case):
            return False  # this very call could have been a base case
        return any(not any(seen.is_recursive for seen in run.seen) for run in right_runs)

    def unfinished(self, listed: Case, seen: Evidence, facts: dict[str, Any]) -> Finding:
        trial, inquiry = seen.trial, seen.inquiry
        found = stop_in(inquiry.witness, trial.outcome, facts["text"], inquiry.refuses)
        cause = found.facts.get("cause")
        busy = found.kind == "endless-loop" and not found.facts["stuck"]
        # A right function may need a call for each part of its problem, whichever way it counts.
        big = trial.outcome.stopped == "depth" and size(trial.case) > trial.outcome.depth > DEEP
        too_deep = cause == "shrinks" or (big and cause != "repeats")
        gets_on = self.passed or trial.outcome.recursed
        if too_deep or (busy and gets_on and size(trial.case) >= SMALL):
            kind = "too-slow" if _ran_out(trial) else "too-deep"
            facts["text"] = call_text(self.function, listed, most=80)
            return Finding(kind, inquiry.root.call, None, facts | {"passed": len(self.passed)})
        if cause != "grows":  # some base case may be missing, however right the others are
            facts["base_is_right"] = False
        if cause == "overshoots":
            facts["step_is_right"] = step_is_right(seen)
        if found.facts.get("blamed") == facts["text"]:
            tree = inquiry.tree() if found.kind == "crash" else found.tree
            found = replace(found, arguments=trial.case, tree=tree)
        return replace(found, facts=facts | dict(found.facts))
