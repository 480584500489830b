"""Pegs as lists of disks, for a solver that moves the disks itself and may never say so."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any


def _reported(change: Callable[..., Any]) -> Callable[..., Any]:
    def reported(disks: "DiskList", *args: Any) -> Any:
        result = change(disks, *args)
        disks.on_change()
        return result

    return reported


class DiskList(list[int]):
    """One peg's disks: a list that has a name, and reports each change to its board."""

    def __init__(self, disks: Iterable[int] = (), name: str = "") -> None:
        super().__init__(disks)
        self.name = name
        self.on_change: Callable[[], None] = lambda: None

    def __reduce_ex__(self, _: Any) -> tuple[Any, ...]:
        return DiskList, (list(self), self.name)  # a copy is not on the board

    append = push = _reported(list.append)
    insert, extend = _reported(list.insert), _reported(list.extend)
    pop, remove = _reported(list.pop), _reported(list.remove)
    __iadd__, __setitem__ = _reported(list.__iadd__), _reported(list.__setitem__)
    __delitem__ = _reported(list.__delitem__)


class Board:
    """Three lists, and the moves that were made on them.

    >>> board = Board([2, 1], "ABC")
    >>> board.lists[2].append(board.lists[0].pop())
    >>> board.moves
    [(1, 'A', 'C')]
    """

    def __init__(self, disks: Sequence[int], names: Iterable[str]) -> None:
        self.lists = [DiskList(() if i else disks, name) for i, name in enumerate(names)]
        self.moves: list[tuple[int, str, str]] = []
        self._places = dict.fromkeys(disks, self.lists[0].name)
        for each in self.lists:
            each.on_change = self._note_moves

    def _note_moves(self) -> None:
        if sum(map(len, self.lists)) != len(self._places):  # a disk is in the air
            return
        places: dict[int, str] = {}
        for each in self.lists:
            places |= dict.fromkeys(each, each.name)
        if places.keys() == self._places.keys():
            for disk, peg in sorted(places.items() - self._places.items()):
                self.moves.append((disk, self._places[disk], peg))
            self._places = places
