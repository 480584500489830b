"""Whether a function remembers its answers and, if it doesn't, what its memo did."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from hanoi_course.panels.main_recursion import recursive_calls
from hanoi_course.panels.table_of_calls import problems_of
from recursion_tutor.exercises.exercise import Check, Exercise, written_call
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.call_recorder import Stack, record
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.wording import counted

BASE_CASES = 2  # a new memo may begin with this many answers
MOST_TIMES = 3  # a memo with a small gap in it still counts
ADVICE = (
    "Look each problem up before you work on it, and store its answer before you return it. "
    "All the calls must share one memo."
)


@dataclass(frozen=True)
class Remembers(Check):
    """On this case, the function doesn't keep making smaller calls for one and the same problem."""

    case: Case

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        dicts: dict[int, tuple[str, dict[Any, Any]]] = {}  # by id, each with its first name

        def note(variables: dict[str, Any]) -> None:
            for name, value in variables.items():
                if isinstance(value, dict):
                    dicts.setdefault(id(value), (name, value))

        def watch(stack: Stack) -> None:
            note(stack[-1][1].f_locals)

        with state_kept(answer) as state:
            note({variable.name: variable.get() for variable in state.variables})
            calls = recursive_calls(record(answer, *self.case, watch=watch))
            sizes = [[name, len(held)] for name, held in dicts.values()]
        problems = problems_of(calls)[1] if calls else {}
        callers = {each for call in calls for each in call.callers()}
        worked_out = Counter(problems[call.index] for call in calls if call in callers)
        return {"times": max(worked_out.values(), default=0), "dicts": sizes}

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if report["times"] <= MOST_TIMES:
            return None
        return Verdict(
            "wrong",
            f"Its answers are right, but in {written_call(exercise.name, self.case)} one problem "
            f"is worked out {report['times']} times, smaller calls and all.\n\n"
            f"{_about(report['dicts'])}",
            "repeats-work",
        )


def _about(sizes: list[tuple[str, int]]) -> str:
    """What the run's dicts show, given each one's name and its size at the end."""
    names = {name for name, _ in sizes}
    if len(names) != 1:  # with no dict, or several, there is no telling which is the memo
        return ADVICE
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
