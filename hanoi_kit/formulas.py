"""Answers that need no replay: how many moves, any one move, any one state."""

from typing import TYPE_CHECKING

from hanoi_kit.limits import Peg, check_disks, check_pegs, whole_number
from hanoi_kit.rules import Move, State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_ARRAY_DISKS = 26  # 200 MB
BLOCK_DISKS = 11  # a block of this many disks' moves stays in the processor's cache


def move_count(n: int) -> int:
    """The number of moves in the shortest solution, 2**n - 1.

    >>> move_count(64)
    18446744073709551615
    """
    return (1 << check_disks(n)) - 1


def move_at(n: int, k: int, source: Peg = "A", spare: Peg = "B", target: Peg = "C") -> Move:
    """Move number k of the solution, counting from 1.

    >>> print(move_at(64, 2**63))
    Move disk 64 from A to C
    """
    n = check_disks(n)
    check_pegs(source, spare, target)
    if n == 0:
        raise ValueError("With 0 disks there are no moves, so n must be at least 1.")
    k = whole_number(k, "k, the number of the move,", 1, move_count(n))
    # The largest disk moves in the very middle. Each half solves a smaller tower.
    while k != (middle := 2 ** (n - 1)):
        if k < middle:
            spare, target = target, spare
        else:
            k, source, spare = k - middle, spare, source
        n -= 1
    return Move(n, source, target)


def state_at(n: int, k: int, source: Peg = "A", spare: Peg = "B", target: Peg = "C") -> State:
    """The state after k moves of the solution.

    >>> state_at(3, 1)
    {'A': (3, 2), 'B': (), 'C': (1,)}
    """
    n = check_disks(n)
    stacks: dict[Peg, list[int]] = {peg: [] for peg in check_pegs(source, spare, target)}
    k = whole_number(k, "k, the number of moves made,", 0, move_count(n))
    for disk in range(n, 0, -1):
        middle = 2 ** (disk - 1)
        if k < middle:
            stacks[source].append(disk)
            spare, target = target, spare
        else:
            stacks[target].append(disk)
            k, source, spare = k - middle, spare, source
    return {peg: tuple(disks) for peg, disks in stacks.items()}


def best_move(state: State, target: Peg) -> Move | None:
    """The first move of the shortest way to gather every disk on `target`; None if they are.

    >>> print(best_move({"A": (2,), "B": (), "C": (1,)}, "C"))
    Move disk 1 from C to B
    """
    peg_of = {disk: peg for peg, disks in state.items() for disk in disks}
    move = None
    for disk in sorted(peg_of, reverse=True):
        if peg_of[disk] != target:
            # This disk must move, but first the smaller ones must gather on the third peg.
            move = Move(disk, peg_of[disk], target)
            (target,) = state.keys() - {move.source, move.target}
    return move


def move_array(n: int) -> "NDArray[np.uint8]":
    """Every move as a row of (disk, source, target), with pegs 0, 1 and 2.

    >>> move_array(2).tolist()
    [[1, 0, 1], [2, 0, 2], [1, 1, 2]]
    """
    import numpy as np

    n = check_disks(n, MAX_ARRAY_DISKS, "More won't fit in memory: use move_at or move_count.")
    block = 2 ** min(n, BLOCK_DISKS)
    turn = -1 if n % 2 else 1  # the way round pegs 0, 1, 2 that disk 1 travels

    # The smallest disks make the same block of moves again and again, with the pegs turned by one
    # place each time. So they repeat exactly after three blocks.
    three = _rows(np.arange(1, 3 * block + 1, dtype=np.int32), turn).ravel()
    rows = np.full((2**n // (3 * block) + 1, three.size), three).reshape(-1, 3)[: 2**n]
    # Each block ends with one move of a larger disk.
    rows[block - 1 :: block] = _rows(np.arange(block, 2**n + 1, block, dtype=np.int32), turn)
    return rows[:-1]


def _rows(k: "NDArray[np.int32]", turn: int) -> "NDArray[np.uint8]":
    """Moves number k, read from the bits of k, when disk 1 travels in direction `turn`."""
    import numpy as np

    lowest_bit = k & -k
    rows = np.empty((len(k), 3), np.uint8)
    rows[:, 0] = np.frexp(lowest_bit)[1]
    for column, peg in (1, (lowest_bit - k) * turn), (2, -(k + lowest_bit) * turn):
        rows[:, column] = peg - peg // 3 * 3  # peg % 3, which NumPy does more slowly
    return rows
