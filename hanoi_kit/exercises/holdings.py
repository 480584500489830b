"""What a loop keeps in its lists as it runs, which shows the method behind its results."""

from collections import deque
from collections.abc import Iterator
from types import FrameType
from typing import Any

from hanoi_kit.running import guard

DISKS = 6  # enough for a stack or a peg to hold more than a node or a list of pegs does
TALL = 5
LONGEST = 4 * DISKS  # anything longer is a list of moves


def taken_off(solver: Any) -> list[Any] | None:
    """The items that leave the solver's tall lists in one run, or None if it can't be followed.

    A walk takes nodes off its stack, a player takes disks off pegs, and a formula takes nothing.
    """
    watcher = _Lists()
    finished = guard.run(solver, DISKS, "A", "B", "C", watcher=watcher).finished
    return watcher.taken if finished else None


class _Lists:
    """A watcher for the guard, which compares each list with what it held a line earlier."""

    full = False

    def __init__(self) -> None:
        self.held: dict[tuple[Any, ...], list[Any]] = {}
        self.tall: set[tuple[Any, ...]] = set()
        self.taken: list[Any] = []

    def stepped(self, frame: FrameType) -> None:
        code, shared = frame.f_code, frame.f_globals
        variables = {name: shared[name] for name in code.co_names if name in shared}
        for name, value in (variables | dict(frame.f_locals)).items():
            for place, items in _lists_in(value, (code, name)):
                if place in self.tall:
                    self.taken += _lost(self.held[place], items)
                elif len(items) >= TALL:
                    self.tall.add(place)
                self.held[place] = items

    def begin(self, *_: Any) -> None: ...
    def entered(self, frame: FrameType) -> None: ...
    def left(self, frame: FrameType, value: Any) -> None: ...
    def raised(self, frame: FrameType, error: BaseException) -> None: ...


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
