"""Small probes of a function's method. Each reports plain data, and has its own judge."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recursion_tutor.exercises.exercise import Check, Exercise, shown, written_call
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import State, state_kept
from recursion_tutor.running.source_trees import signature_of
from recursion_tutor.values.copies import copy_for
from recursion_tutor.wording import counted


def misfit_of(answer: Any, case: Case | None = None) -> dict[str, str] | None:
    """Why the answer can't be called, or can't be called with a case. None if it can."""
    if not callable(answer):
        return {"not_a_function": shown(answer)}
    try:
        if case is not None:
            signature_of(answer).bind(*case)
    except TypeError:
        return {"not_a_function": ""}
    except ValueError:  # some built-in functions keep their parameters to themselves
        pass
    return None


def verdict_on_misfit(name: str, case: Case, misfit: Mapping[str, str]) -> Verdict:
    if got := str(misfit["not_a_function"])[:200]:
        return Verdict(
            "wrong",
            f"This exercise wants a function, and it got {got}. "
            "Give `check` the function's name, with no brackets after it.",
        )
    return Verdict(
        "wrong",
        f"The check calls {written_call(name, case)}, with {counted(len(case), 'argument')}, and "
        "that doesn't fit the parameters in your `def` line. Keep the ones that the exercise asks "
        "for.",
        "parameters",
    )


def by_the_kit(
    name: str, ran: Collection[str], off_limits: Sequence[str], allow: Collection[str] = ()
) -> Verdict | None:
    """The verdict if one of the kit's functions did the work.

    Only the first in `off_limits` that ran is looked at, since it may call later ones itself.
    """
    used = next((each for each in off_limits if each in ran), None)
    if used is None or used in allow:
        return None
    message = f"That gets its answer from the kit's own `{used}`. Here the work is yours to do."
    if used == name:
        message += " If you have written your own, run its cell again."
    return Verdict("wrong", message, "uses-the-kit")


@dataclass(frozen=True)
class Names(Check):
    """The function, or a helper of its own, names this other function."""

    other: str

    def run(self, exercise: Exercise, answer: Any) -> list[str]:
        return sorted({variable.name for variable in State(answer).variables})

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if self.other in list(report):
            return None
        message = f"This exercise asks `{exercise.name}` to call `{self.other}`, and it doesn't."
        return Verdict("wrong", message, "other-method")


@dataclass(frozen=True)
class Halves(Check):
    """The function needs no more calls than halving would. Each case has words to name it."""

    cases: Mapping[str, Case]
    most: int  # three times what halving needs
    look: str

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        report = {}
        for words, case in self.cases.items():
            with state_kept(answer):
                calls, _, outcome = record(answer, *copy_for(answer, case), keep=type)
            # Only the recursion's own calls count, not those of its helpers.
            counts = Counter(call.defined for call in calls if call.is_recursive)
            report[words] = [1 + max(counts.values(), default=0), outcome.finished]
        return report

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        for words in self.cases:
            calls, finished = report[words]
            if calls > self.most:
                count = f"{calls:,}" if finished else f"at least {calls:,}"
                return Verdict(
                    "wrong",
                    f"It is right on the small cases, but {words} took {count} calls, where "
                    f"halving needs about {self.most // 3}. {self.look}",
                    "does-not-halve",
                )
        return None
