"""Why a function that should remember its answers is too slow, from a look at its dicts."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from hanoi_course.panels.main_recursion import recursive_calls
from hanoi_course.panels.table_of_calls import problems_of
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.exercise import Check, Exercise, written_call
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.call_recorder import Stack, record
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.wording import counted

BASE_CASES = 2  # a new memo may begin with this many answers


@dataclass(frozen=True)
class Remembers(Check):
    """The function finishes `large`. If it can't, a run on `small` shows what its memo did."""

    large: Cases
    small: Case

    def run(self, exercise: Exercise, answer: Any) -> Any:
        return self.large.run(exercise, answer)

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        return self.large.judge(exercise, report)

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        if verdict.mistake != "too-slow":
            return self.large.explain(exercise, answer, report, verdict)
        dicts: dict[int, tuple[str, dict[Any, Any]]] = {}  # by id, each with its first name

        def note(variables: dict[str, Any]) -> None:
            for name, value in variables.items():
                if isinstance(value, dict):
                    dicts.setdefault(id(value), (name, value))

        def watch(stack: Stack) -> None:
            note(stack[-1][1].f_locals)

        with state_kept(answer) as state:
            note({variable.name: variable.get() for variable in state.variables})
            tree = record(answer, *self.small, watch=watch)
            sizes = [(name, len(held)) for name, held in dicts.values()]
        calls = recursive_calls(tree)
        _, problems = problems_of(calls)
        callers = {each for call in calls for each in call.callers()}
        worked_out = Counter(problems[call.index] for call in calls if call in callers)
        times = max(worked_out.values(), default=0)
        if times < 2 or not tree.outcome.finished:
            return verdict
        call = written_call(exercise.name, self.small)
        seen = f"Even in {call}, one problem is worked out {times} times, smaller calls and all."
        message = verdict.message.removesuffix(self.large.too_slow)
        return replace(verdict, message=f"{message}{seen} {_about(sizes) or self.large.too_slow}")


def _about(sizes: list[tuple[str, int]]) -> str:
    """What the run's dicts show, given each one's name and its size at the end."""
    names = {name for name, _ in sizes}
    if len(names) != 1:  # with no dict, or several, there is no telling which is the memo
        return ""
    name, size = sizes[0]
    if len(sizes) > 1:
        return (
            f"That run made {len(sizes)} separate dicts called `{name}`. How can one call see "
            "what another has stored?"
        )
    if size <= BASE_CASES:
        return (
            f"At the end, `{name}` holds {counted(size, 'answer')}. Is each answer stored, under "
            "a key of its own, before it is returned?"
        )
    return (
        f"Yet `{name}` ends up holding {size} answers. Does a call look there before it makes "
        "its smaller calls, and under the key that you store with?"
    )
