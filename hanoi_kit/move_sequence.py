"""What a solver returns: its moves, made on demand, that behave like a `range`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, overload

from hanoi_kit.formulas import move_at, move_count
from hanoi_kit.limits import Peg, check_disks, check_pegs
from hanoi_kit.rules import Move

Algorithm = Callable[[int, Peg, Peg, Peg], Iterator[Move]]

MAX_LISTED = move_count(22)  # about 350 MB as a list
MAX_SHOWN = 31


class MoveSequence(Sequence[Move]):
    """The moves of one solution. A loop runs the algorithm; an index jumps with `move_at`."""

    def __init__(self, algorithm: Algorithm, n: int, source: Peg, spare: Peg, target: Peg) -> None:
        self._algorithm = algorithm
        self._n = check_disks(n)
        self._pegs = check_pegs(source, spare, target)
        self._count = move_count(n)

    def __iter__(self) -> Iterator[Move]:
        return self._algorithm(self._n, *self._pegs)

    def __reversed__(self) -> Iterator[Move]:
        way_back = self._algorithm(self._n, *self._pegs[::-1])
        return (Move(disk, target, source) for disk, source, target in way_back)

    def _places(self, move: Any) -> range:
        """Every index of a move. A disk moves at even gaps, and repeats itself every third time."""
        if isinstance(move, tuple) and len(move) == 3 and move[0] in range(1, self._n + 1):
            gap = 1 << int(move[0])
            for first in range(gap // 2 - 1, self._count, gap)[:3]:
                if self[first] == move:
                    return range(first, self._count, 3 * gap)
        return range(0)

    def __contains__(self, move: object) -> bool:
        return bool(self._places(move))

    def count(self, value: Any) -> int:
        places = self._places(value)
        return places.index(places[-1]) + 1 if places else 0  # len() stops at 2**63

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        places, among = self._places(value), range(self._count)[start:stop]
        too_early = max(0, -((places.start - among.start) // places.step))
        for place in places[too_early : too_early + 1]:
            if place in among:
                return place
        raise ValueError(f"{value!r:.60} is not one of these moves.")

    def __bool__(self) -> bool:
        return self._count > 0

    def __len__(self) -> int:
        # list() asks for the length first, so this refusal protects it too.
        if self._count > MAX_LISTED:
            raise ValueError(
                f"{self._n} disks take {self._count:,} moves, too many to hold in memory. "
                f"Count them with move_count({self._n}), or take a slice, such as [:10]."
            )
        return self._count

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        try:
            k = range(1, self._count + 1)[index]
        except IndexError:
            raise IndexError(f"No move has index {index}: there are {self._count:,}.") from None
        except TypeError:
            raise TypeError(f"An index must be a whole number, not {index!r}.") from None
        if isinstance(k, int):
            return move_at(self._n, k, *self._pegs)
        if k[MAX_LISTED:]:
            raise ValueError(
                f"That slice has over {MAX_LISTED:,} moves, too many to hold in memory. "
                "Take a shorter one, such as [:10], or count with move_count."
            )
        return [move_at(self._n, each, *self._pegs) for each in k]

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, MoveSequence):
            if self._count > MAX_LISTED:  # too long to walk, and the shortest solution is unique
                return (self._n, self._pegs) == (other._n, other._pegs)
            return all(mine == theirs for mine, theirs in zip_longest(self, other))
        if isinstance(other, list | tuple):
            return len(other) == self._count and list(self) == list(other)
        return NotImplemented

    def __repr__(self) -> str:
        if self._count <= MAX_SHOWN:
            return "\n".join(map(str, self)) or "No moves"
        gap = f"... {self._count - 10:,} more moves ..."
        return "\n".join(map(str, [*self[:5], gap, *self[-5:]]))
