"""Three algorithms that find the same moves."""

from collections.abc import Iterator

from hanoi_kit.limits import Peg
from hanoi_kit.move_sequence import Algorithm, MoveSequence
from hanoi_kit.rules import Move


def recursive_moves(n: int, source: Peg, spare: Peg, target: Peg) -> Iterator[Move]:
    """Clear the smaller disks out of the way, move disk n, and bring them back on top."""
    if n == 1:
        yield Move(1, source, target)
    elif n > 1:
        yield from recursive_moves(n - 1, source, target, spare)
        yield Move(n, source, target)
        yield from recursive_moves(n - 1, spare, source, target)


def alternating_moves(n: int, source: Peg, spare: Peg, target: Peg) -> Iterator[Move]:
    """Move disk 1 one peg clockwise, make the only other legal move, and repeat."""
    stacks = {source: list(range(n, 0, -1)), spare: [], target: []}
    # The triangle, clockwise from the peg that holds disk 1.
    here, ahead, behind = (source, spare, target) if n % 2 == 0 else (source, target, spare)
    while len(stacks[target]) < n:
        stacks[ahead].append(stacks[here].pop())
        yield Move(1, here, ahead)
        here, ahead, behind = ahead, behind, here
        if len(stacks[target]) < n:
            # Of the two pegs without disk 1, the one with the smaller top disk gives it up.
            giver, taker = ahead, behind
            if not stacks[giver] or (stacks[taker] and stacks[taker][-1] < stacks[giver][-1]):
                giver, taker = taker, giver
            stacks[taker].append(stacks[giver].pop())
            yield Move(stacks[taker][-1], giver, taker)


def tree_moves(n: int, source: Peg, spare: Peg, target: Peg) -> Iterator[Move]:
    """Walk the tree in order. The stack holds the nodes that still owe their move."""
    stack: list[tuple[int, Peg, Peg, Peg]] = []
    while n > 0 or stack:
        if n > 0:
            stack.append((n, source, spare, target))
            n, spare, target = n - 1, target, spare  # go to the left child
        else:
            n, source, spare, target = stack.pop()
            yield Move(n, source, target)
            n, source, spare = n - 1, spare, source  # go to the right child


def solve_recursive(n: int, source: Peg = "A", spare: Peg = "B", target: Peg = "C") -> MoveSequence:
    """The moves that take n disks from source to target, found by recursion.

    >>> solve_recursive(3)[0]
    Move(disk=1, source='A', target='C')
    """
    return MoveSequence(recursive_moves, n, source, spare, target)


def solve_alternating(
    n: int, source: Peg = "A", spare: Peg = "B", target: Peg = "C"
) -> MoveSequence:
    """The same moves, found by two rules that take turns.

    >>> solve_alternating(4) == solve_recursive(4)
    True
    """
    return MoveSequence(alternating_moves, n, source, spare, target)


def solve_tree(n: int, source: Peg = "A", spare: Peg = "B", target: Peg = "C") -> MoveSequence:
    """The same moves, found by an in-order walk of the tree with an explicit stack.

    >>> len(solve_tree(10))
    1023
    """
    return MoveSequence(tree_moves, n, source, spare, target)


# The algorithm behind each solver: what a lesson shows, and what the player watches.
ALGORITHMS: dict[object, Algorithm] = {
    solve_recursive: recursive_moves,
    solve_alternating: alternating_moves,
    solve_tree: tree_moves,
}
