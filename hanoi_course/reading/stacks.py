"""Pegs as lists of disks, for a solver that moves the disks itself and may never say so."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hanoi_course.reading.old_states import moves_between, places_in
from hanoi_kit.rules import Move


def _watched(change: Callable[..., Any]) -> Callable[..., Any]:
    def watched(stack: "Stack", *args: Any) -> Any:
        result = change(stack, *args)
        stack.changed()
        return result

    return watched


class Stack(list[int]):
    """A list that tells its board of each change that could complete a move."""

    def __init__(self, disks: Iterable[int] = (), name: str = "") -> None:
        super().__init__(disks)
        self.name = name
        self.changed: Callable[[], None] = lambda: None

    def __reduce_ex__(self, _: Any) -> tuple[Any, ...]:
        return Stack, (list(self), self.name)  # a copy is not on the board

    append = push = _watched(list.append)
    insert, extend = _watched(list.insert), _watched(list.extend)
    pop, remove = _watched(list.pop), _watched(list.remove)
    __iadd__, __setitem__ = _watched(list.__iadd__), _watched(list.__setitem__)
    __delitem__ = _watched(list.__delitem__)


class Board:
    """Three stacks, and the moves made on them.

    >>> board = Board([2, 1], "ABC")
    >>> board.stacks[2].append(board.stacks[0].pop())
    >>> board.moves
    [Move(disk=1, source='A', target='C')]
    """

    def __init__(self, disks: Sequence[int], names: Iterable[str]) -> None:
        self._names = list(names)
        self.stacks = [Stack(() if i else disks, name) for i, name in enumerate(self._names)]
        self.moves: list[Move] = []
        self._places = dict.fromkeys(disks, self.stacks[0].name)
        for stack in self.stacks:
            stack.changed = self._look

    def _look(self) -> None:
        if sum(map(len, self.stacks)) == len(self._places):  # no disk is in the air
            places = places_in(self.stacks, self._names)
            if places.keys() == self._places.keys():
                self.moves += moves_between(self._places, places)
                self._places = places
