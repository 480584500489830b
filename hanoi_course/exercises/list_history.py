"""What a solver's loop takes off its lists, which shows the method behind its moves.

A walk takes nodes off its stack, a player takes disks off pegs, and a formula takes nothing.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.saved_state import State, state_kept

DISKS = 6  # enough for a stack or a peg to hold more than a node or a list of pegs does
TALL = 5
LONGEST = 4 * DISKS  # anything longer is a list of moves


class _TakenOff(Check):
    def run(self, exercise: Exercise, answer: Any) -> dict[str, int] | None:
        """How many numbers or pegs, and how many larger items, left tall lists in one run."""
        with state_kept(answer) as state:
            lists = _Lists(state)
            outcome = record(answer, DISKS, "A", "B", "C", keep=type, watch=lists.watch).outcome
        bare = sum(isinstance(item, int | str) for item in lists.taken)
        return {"bare": bare, "whole": len(lists.taken) - bare} if outcome.finished else None

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if report is not None:
            return self.judge_counts(exercise.name, report["bare"], report["whole"])
        return Verdict(
            "unclear",
            f"`{exercise.name}` gives the right moves, but the check can't follow its method. "
            "Give it the parameters `(n, source, spare, target)`, in that order.",
        )

    def judge_counts(self, name: str, bare: int, whole: int) -> Verdict | None:
        raise NotImplementedError


@dataclass(frozen=True)
class MovesDisks(_TakenOff):
    """The solver keeps track of the disks, as it must to find the only legal move."""

    def judge_counts(self, name: str, bare: int, whole: int) -> Verdict | None:
        if bare:
            return None
        return Verdict(
            "wrong",
            f"`{name}` gives the right moves, but not by the two rules: no disk ever leaves a "
            "stack. Rule 2 has to look at the disks, so make each move as you go.",
            "other-method",
        )


@dataclass(frozen=True)
class WalksWithAStack(_TakenOff):
    """The solver puts nodes on a stack, and takes them off again."""

    def judge_counts(self, name: str, bare: int, whole: int) -> Verdict | None:
        if whole:
            return None
        if bare:
            return Verdict(
                "unclear",
                f"`{name}` gives the right moves, but its lists hold bare numbers or pegs, so the "
                "check can't tell whether it walks the tree. Push each node whole, as "
                "`(n, source, spare, target)`.",
                "other-method",
            )
        return Verdict(
            "wrong",
            f"`{name}` gives the right moves, but not by walking the tree: nothing is ever popped "
            "from a stack. Which nodes does a walk have to come back to?",
            "other-method",
        )


class _Lists:
    """Compares each list with what it held a line earlier."""

    def __init__(self, state: State) -> None:
        self.shared = state.variables
        self.held: dict[tuple[Any, ...], list[Any]] = {}
        self.tall: set[tuple[Any, ...]] = set()
        self.taken: list[Any] = []

    def watch(self, stack: Any) -> None:
        call, frame = stack[-1]
        variables = {each.name: each.get() for each in self.shared} | dict(frame.f_locals)
        for name, value in variables.items():
            for place, items in _lists_in(value, (call.defined, name)):
                if place in self.tall:
                    self.taken += _lost(self.held[place], items)
                elif len(items) >= TALL:
                    self.tall.add(place)
                self.held[place] = items


def _lists_in(value: Any, place: tuple[Any, ...], depth: int = 2) -> Iterator[Any]:
    """A copy of the value if it is a collection, and of those inside it, each with its place."""
    if type(value).__module__ != "builtins" and not callable(value):
        value = getattr(value, "__dict__", None) or value  # a class of the learner's, or a queue
    if isinstance(value, dict | list | tuple | deque) and len(value) <= LONGEST:
        items = list(value.values() if isinstance(value, dict) else value)
        yield place, items
        for index, item in enumerate(items if depth else ()):
            if not isinstance(item, int | str):
                yield from _lists_in(item, (*place, index), depth - 1)


def _lost(before: list[Any], now: list[Any]) -> list[Any]:
    left = list(map(id, now))
    lost = []
    for item in before:
        if id(item) in left:
            left.remove(id(item))
        else:
            lost.append(item)
    return lost
