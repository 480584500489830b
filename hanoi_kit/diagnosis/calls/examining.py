"""Tries a function on its cases, narrows a failure to the smallest call, and explains that."""

import inspect
import time
from dataclasses import replace
from typing import Any

from hanoi_kit.diagnosis.calls.blame import Inquiry
from hanoi_kit.diagnosis.calls.leftovers import changed_once_given, left_behind
from hanoi_kit.diagnosis.calls.method import can_recurse, ignored_at, watched
from hanoi_kit.diagnosis.calls.stand_in import entry, standing_in
from hanoi_kit.diagnosis.calls.standard import BRIEF, FULL, Case, Function, Standard, Trial
from hanoi_kit.diagnosis.calls.stops import stop_in
from hanoi_kit.diagnosis.calls.values import agree, fresh, size
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.running.places import Place
from hanoi_kit.running.showing import call_text
from hanoi_kit.running.state import State, Variable, state_kept

NARROWING = 0.5  # seconds of the processor, to look for a smaller failing call
SMALL = 12  # a case below this size can't keep a right function busy
SAMPLES = 5  # cases that are run again, to learn what is already right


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
                    return self.shared_state(trial) or self.explain(*self.narrow(trial))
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
            variable = left_behind(
                self.state, lambda: fresh(self.standard.trial(self.function, case, BRIEF).got)
            )
            self.state.restore()
            stale = (
                memo
                for memo in self.state.filled()
                if all(self.afresh(each, memo).right for each in (case, *self.standard.cases))
            )
            if not (variable := variable or next(stale, None)):
                return None
        facts |= {"finished": trial.outcome.finished}
        if variable:
            facts |= {"name": variable.name, "default": variable.set is None}
        return Finding("shared-state", None, variable.place if variable else None, facts, case)

    def narrow(self, trial: Trial) -> tuple[Trial, Witness]:
        """Try each smaller call as a case of its own, until one fails whose own calls don't."""
        tried, deadline = [trial.case], time.thread_time() + NARROWING
        while True:
            witness = watched(self.function, trial.case, self.state)
            for case in self.smaller_cases(trial, witness):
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

    def smaller_cases(self, trial: Trial, witness: Witness) -> list[Case]:
        if not witness.seen:
            return []
        inquiry = Inquiry(witness, trial.case, self.standard)
        cases = [case for seen in witness.seen if (case := inquiry.case_of(seen)) is not None]
        sized = sorted(((size(case), i) for i, case in enumerate(cases)))
        # An endless chain runs on into nonsense, which a reference may answer all the same.
        most = size(trial.case) if trial.outcome.stopped else float("inf")
        return [cases[i] for its_size, i in sized if its_size < most]

    def explain(self, trial: Trial, witness: Witness) -> Finding:
        facts = self.facts(trial)
        if not witness.seen:  # its parameters don't fit, or it isn't written in Python
            if trial.outcome.finished:
                return Finding("wrong-result", None, None, facts, trial.case)
            return stop_in(witness, trial.outcome, facts["text"], lambda _: False)
        inquiry = Inquiry(witness, trial.case, self.standard)
        samples = {size(case): case for case in self.passed}
        right_runs = [
            watched(self.function, samples[each], self.state) for each in sorted(samples)[:SAMPLES]
        ]
        cleared = {line for run in right_runs for seen in run.seen for line in seen.lines}
        facts["base_is_right"] = any(
            not any(seen.is_recursive for seen in run.seen) for run in right_runs
        )
        facts["trusted"] = [(seen.text, seen.result) for seen in inquiry.trusted]
        crashed_on_none = isinstance(trial.outcome.error, TypeError) and inquiry.dropped()
        if not (trial.outcome.finished or crashed_on_none):
            return self.unfinished(trial, inquiry, facts)
        kind, line = self.mistake(trial, inquiry, facts, cleared)
        if kind == "wrong-base-case":
            facts["step_is_right"] = self.step_is_right(inquiry.top, trial.case)
        return Finding(kind, inquiry.root.call, line, facts, trial.case, inquiry.tree())

    def unfinished(self, trial: Trial, inquiry: Inquiry, facts: dict[str, Any]) -> Finding:
        found = stop_in(inquiry.witness, trial.outcome, facts["text"], inquiry.refuses)
        cause = found.facts.get("cause")
        busy = found.kind == "endless-loop" and not inquiry.witness.stuck
        if cause == "shrinks" or (busy and self.passed and size(trial.case) >= SMALL):
            kind = "too-slow" if busy else "too-deep"
            return Finding(kind, inquiry.root.call, None, facts, trial.case)
        if cause == "overshoots":
            facts["step_is_right"] = self.step_is_right(inquiry.top, trial.case)
        if found.facts.get("blamed") == facts["text"]:
            tree = inquiry.tree() if found.kind == "crash" else found.tree
            found = replace(found, arguments=trial.case, tree=tree)
        return replace(found, facts=facts | dict(found.facts))

    def mistake(
        self, trial: Trial, inquiry: Inquiry, facts: dict[str, Any], cleared: set[Place]
    ) -> tuple[str, Place | None]:
        """The kind and the line. What else it learns goes into `facts`."""
        witness, dropped = inquiry.witness, inquiry.dropped()
        by_value = self.standard.product == "value"
        if by_value and trial.got is None and witness.last_print:
            print_line, calls_begun = witness.last_print
            closing = trial.outcome.printed.strip().rpartition("\n")[2]
            gave_nothing = all(seen.result is None for seen in witness.seen if seen.is_recursive)
            if gave_nothing or calls_begun == len(witness.seen) and str(facts["wanted"]) in closing:
                return "printed-not-returned", print_line
        if by_value and dropped and (trial.got is None or not trial.outcome.finished):
            facts["dropped"] = dropped.text, dropped.result
            return "lost-result", dropped.site
        again = Witness(self.function)  # this time, keep the very lists that the result holds
        self.state.restore()
        result = self.standard.trial(self.function, trial.case, BRIEF, again).got
        if handover := changed_once_given(again, result):
            facts |= {"name": handover.name, "then": handover.then, "finished": True}
            return "shared-state", handover.line
        if by_value and (site := self.unused_result(trial, inquiry)):
            return "lost-result", site
        line, in_base_case = inquiry.faulty_line(cleared)
        facts["unjudged"] = any(seen.is_recursive for seen in inquiry.suspects)
        facts["senseless"] = next((s.text for s in inquiry.top.children if inquiry.refuses(s)), "")
        if in_base_case and not can_recurse(self.state):
            return "wrong-result", line
        return "wrong-base-case" if in_base_case else "wrong-step", line

    def unused_result(self, trial: Trial, inquiry: Inquiry) -> Place | None:
        """A generator that nobody asks for its values never starts, so it has no call to show."""
        top = inquiry.top
        smaller = [seen for seen in inquiry.suspects + inquiry.trusted if seen.is_recursive]
        if not smaller and top.code.co_flags & inspect.CO_GENERATOR:
            smaller = [top]
        if not smaller or smaller[0].result is None:
            return None
        return ignored_at(self.function, trial.case, self.state, smaller[0])

    def step_is_right(self, top: Seen, failing: Case) -> bool:
        """Whether the larger cases come out right when the reference answers the smaller calls."""
        reference = self.standard.reference
        if reference is None or self.standard.prints:
            return False
        stepped: list[bool | None] = []
        for case in [each for each in self.standard.smallest_first if size(each) > size(failing)]:
            with standing_in(self.state, top.code, reference) as stand_in:
                if stand_in is None or stand_in.real is reference or len(stepped) == SAMPLES:
                    break
                trial = self.standard.trial(entry(self.function, stand_in), case, BRIEF)
                stepped += [trial.right] * bool(stand_in.sites)
        return bool(stepped) and all(stepped)
