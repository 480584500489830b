"""A probe for the cost of a search or a sort, which is fair to any way of writing one.

Counting calls would charge for a recursive helper, and miss `in`, which reads a whole list.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.runner import run
from recursion_tutor.running.saved_state import State, codes, state_kept

LEEWAY = 4  # an answer may compare this many times as often as halving needs


def counting_number(made: list[str]) -> type[int]:
    """A kind of int that adds to the list whenever it is compared."""

    def counting(name: str) -> Callable[[int, Any], Any]:
        def compare(one: int, other: Any) -> Any:
            made.append(name)
            return getattr(int, name)(one, other)

        return compare

    names = "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"
    return type(
        "int", (int,), {name: counting(name) for name in names} | {"__hash__": int.__hash__}
    )


@dataclass(frozen=True)
class FewComparisons(Check):
    # Each case has words to name it. It is made from the kind of number whose comparisons count.
    cases: Mapping[str, Callable[[type[int]], tuple[Any, ...]]]
    needed: int
    look: str

    def run(self, exercise: Exercise, answer: Any) -> dict[str, int]:
        report = {}
        for words, make_case in self.cases.items():
            made: list[str] = []
            with state_kept(answer):
                run(answer, *make_case(counting_number(made)))
            report[words] = len(made)
        return report

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        for words in self.cases:
            if report[words] > LEEWAY * self.needed:
                return Verdict(
                    "wrong",
                    f"It is right on the small cases, but {words} took {report[words]:,} "
                    f"comparisons, where halving needs about {self.needed:,}. {self.look}",
                    "does-not-halve",
                )
        return None


@dataclass(frozen=True)
class OwnSorting(Check):
    """Python's own sort would pass any count. Unlike `forbid`, this needs no source."""

    def run(self, exercise: Exercise, answer: Any) -> list[str]:
        own = [each.__code__ for each in State(answer).functions if hasattr(each, "__code__")]
        names = {name for code in own for inner in codes(code) for name in inner.co_names}
        return sorted(names & {"sorted", "sort"} - {code.co_name for code in own})

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if not report:
            return None
        message = (
            f"That uses Python's own `{str(report[0])[:20]}`. Here the merging is yours to do."
        )
        return Verdict("wrong", message, "other-method")
