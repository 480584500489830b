"""The rules of the puzzle: states, moves, and which moves are legal."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

from hanoi_kit.limits import Peg, check_disks, check_pegs

State = dict[Peg, tuple[int, ...]]  # each peg's disks, bottom first

PEGS: tuple[Peg, Peg, Peg] = ("A", "B", "C")
MAX_REPLAY = 2**19  # a state takes about 300 bytes, and Binder has little memory


class Move(NamedTuple):
    """One disk going from one peg to another. `disk` is None where nobody said which.

    >>> print(Move(1, "A", "C"))
    Move disk 1 from A to C
    """

    disk: int | None
    source: Peg
    target: Peg

    def __str__(self) -> str:
        which = "" if self.disk is None else f" disk {self.disk}"
        return f"Move{which} from {self.source} to {self.target}"


class IllegalMove(ValueError):
    """A move that breaks a rule of the puzzle."""


def start_state(n: int, pegs: Sequence[Peg] = PEGS) -> State:
    """All n disks on the first peg.

    >>> start_state(3)
    {'A': (3, 2, 1), 'B': (), 'C': ()}
    """
    return dict.fromkeys(pegs, ()) | {pegs[0]: tuple(range(n, 0, -1))}


def as_move(move: Any, number: int = 0) -> Move:
    """Read a (disk, source, target) triple or a (source, target) pair. `number` is its place."""
    row = isinstance(move, Iterable) and not isinstance(move, str)
    parts = list(islice(move, 4)) if row else []  # a fourth part is enough to refuse it
    if len(parts) == 2:
        parts.insert(0, None)
    if len(parts) != 3 or not isinstance(parts[0], Integral | None):
        reason = f"{move!r:.60} is not a move. Write (disk, source, target) or (source, target)."
        raise IllegalMove(f"Move {number} can't be read: {reason}" if number else reason)
    return Move(*parts)


def top_disk(state: State, peg: Peg) -> int | None:
    """The disk on top of the peg, or None if the peg is empty.

    >>> top_disk({"A": (3, 2), "B": (), "C": (1,)}, "A")
    2
    """
    return state[peg][-1] if state[peg] else None


def broken_rule(state: State, move: Move) -> str | None:
    """Say why the move can't be made, or return None if it can.

    >>> broken_rule({"A": (2,), "B": (1,), "C": ()}, Move(2, "A", "B"))
    "disk 2 can't go on top of the smaller disk 1, on peg B"
    """
    disk, source, target = move
    for peg in source, target:
        if peg not in list(state):
            return f"there is no peg {peg!r} (the pegs are {', '.join(map(repr, state))})"
    if source == target:
        return f"a disk must go to a different peg, not from {source} back to {target}"
    if not state[source]:
        return f"peg {source} is empty, so there is no disk to take"
    top = state[source][-1]
    if disk is not None and disk != top:
        return f"only a top disk can move, and the top of peg {source} is disk {top}, not {disk}"
    if state[target] and state[target][-1] < top:
        return (
            f"disk {top} can't go on top of the smaller disk {state[target][-1]}, on peg {target}"
        )
    return None


def after(state: State, move: Move) -> State:
    """The state that a legal move leads to. The old state is left as it was."""
    *rest, top = state[move.source]
    return state | {move.source: tuple(rest), move.target: (*state[move.target], top)}


class Walk(NamedTuple):
    """How far some moves get."""

    states: list[State]  # the start, and one more for each legal move
    refused: Move | None = None  # the first illegal move, which is move number len(states)
    rule: str | None = None  # the rule that it breaks

    @property
    def tower(self) -> Peg | None:
        """The peg that holds every disk at the end, if there is one and no move was refused."""
        holding = [peg for peg, disks in self.states[-1].items() if disks]
        return holding[0] if len(holding) == 1 and not self.rule else None


def walk(
    start: State, moves: Iterable[Any], rules: Callable[[State, Move], str | None] = broken_rule
) -> Walk:
    """Make the moves from any state, on any number of pegs, up to the first that `rules` refuses.

    >>> walk({"A": (2, 1), "B": ()}, [("A", "B"), ("A", "B")]).states
    [{'A': (2, 1), 'B': ()}, {'A': (2,), 'B': (1,)}]
    """
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise TypeError("moves must be a list of moves. To get one from text, use read_moves.")
    states, too_many = [start], isinstance(moves, Sized) and len(moves) > MAX_REPLAY
    for number, item in enumerate(moves, start=1):
        if too_many or number > MAX_REPLAY:
            raise ValueError(
                f"A replay keeps every state, so it takes at most {MAX_REPLAY:,} moves. "
                "Use a slice of the moves, or state_at for one state of the solution."
            )
        move = item if type(item) is Move else as_move(item, number)
        if rule := rules(states[-1], move):
            return Walk(states, move, rule)
        states.append(after(states[-1], move))
    return Walk(states)


def replay(
    n: int, moves: Iterable[Any], source: Peg = "A", spare: Peg = "B", target: Peg = "C"
) -> list[State]:
    """The states that the moves pass through, the start included.

    >>> replay(1, [("A", "C")])
    [{'A': (1,), 'B': (), 'C': ()}, {'A': (), 'B': (), 'C': (1,)}]
    """
    states, _, rule = walk(start_state(check_disks(n), check_pegs(source, spare, target)), moves)
    if rule:
        raise IllegalMove(f"Move {len(states)} is illegal: {rule}.")
    return states
