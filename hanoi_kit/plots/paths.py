"""A path through the puzzle, given as moves or as states, checked and turned into states."""

from collections.abc import Iterable, Mapping
from itertools import islice, pairwise
from typing import Any

from hanoi_kit.limits import Peg
from hanoi_kit.plots.peg_layout import check_state
from hanoi_kit.rules import (
    MAX_REPLAY,
    PEGS,
    IllegalMove,
    Move,
    State,
    after,
    as_move,
    broken_rule,
    start_state,
    walk,
)

MORE_PEGS = tuple("DEFGH")  # a path may use these without being given a start


def move_between(before: State, then: State) -> Move | None:
    """The legal move that turns one state into the other, if there is one."""
    moves = (Move(disks[-1], a, b) for a, disks in before.items() if disks for b in before)
    return next((m for m in moves if not broken_rule(before, m) and after(before, m) == then), None)


def states_along(n: int, path: Iterable[Any], start: State | None = None) -> list[State]:
    """Read a path: states one move apart, or moves from `start`, by default a tower on A."""
    if isinstance(path, str | Mapping) or not isinstance(path, Iterable):
        advice = " To get moves from text, use read_moves." if isinstance(path, str) else ""
        raise TypeError(
            f"path must be a list of moves or a list of states, not {path!r:.60}.{advice}"
        )
    steps = list(islice(path, MAX_REPLAY + 1))
    if len(steps) > MAX_REPLAY:
        raise ValueError(
            f"That path has over {MAX_REPLAY:,} steps, and may never end. Draw a slice of it."
        )
    if steps and isinstance(steps[0], Mapping):
        return _one_move_apart(n, steps, start)
    moves = [_read(step, number) for number, step in enumerate(steps, start=1)]
    first = start_state(n, pegs_for(moves)) if start is None else legal_start(n, start)
    states, _, rule = walk(first, [on_pegs(move, first) for move in moves])
    if rule:
        advice = " If the disks don't begin as a tower on A, give start=." * (start is None)
        raise IllegalMove(f"Move {len(states)} is illegal: {rule}.{advice}")
    return states


def legal_start(n: int, state: Any) -> State:
    clean = check_state(state)
    if sorted(disk for disks in clean.values() for disk in disks) != list(range(1, n + 1)):
        raise ValueError(f"n is {n}, so the path must hold disks 1 to {n}, not {clean}.")
    if any(list(disks) != sorted(disks, reverse=True) for disks in clean.values()):
        raise ValueError(f"{clean} has a disk on a smaller one. List each peg's bottom disk first.")
    return clean


def _one_move_apart(n: int, steps: list[Any], start: State | None) -> list[State]:
    states = [legal_start(n, steps[0]), *map(check_state, steps[1:])]
    if start is not None and check_state(start) != states[0]:
        raise ValueError(f"The path begins at {states[0]}, not at start. Leave start out.")
    for k, (before, then) in enumerate(pairwise(states), start=1):
        if move_between(before, then) is None:
            raise ValueError(f"Step {k} of the path is not one legal move: {before} to {then}.")
    return states


def _read(step: Any, number: int) -> Move:
    """A triple or a pair, or two letters as people type them: "AB" or "A->B"."""
    letters = [letter for letter in step if letter.isalpha()] if isinstance(step, str) else []
    return as_move(letters if len(letters) == 2 else step, number)


def pegs_for(moves: list[Move]) -> tuple[Peg, ...]:
    """A, B and C, and as many more letters as the moves need."""
    named = {str(peg).upper() for move in moves for peg in move[1:]}
    more = max((k for k, peg in enumerate(MORE_PEGS, start=1) if peg in named), default=0)
    return PEGS + MORE_PEGS[:more]


def on_pegs(move: Move, state: State) -> Move:
    """The move with its pegs spelled as the state spells them, since checks take "a" for "A"."""
    spelling = {str(peg).casefold(): peg for peg in state} | {str(peg): peg for peg in state}
    source, target = (spelling.get(str(peg), peg) for peg in move[1:])
    # With more pegs, solvers hand part of the tower to one that numbers its disks from 1.
    return Move(move.disk if len(state) == 3 else None, source, target)
