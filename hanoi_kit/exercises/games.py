"""Checking a list of moves from any start, on any pegs, under any rules."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from hanoi_kit.exercises.checks import Wrong
from hanoi_kit.exercises.values import same, shown
from hanoi_kit.rules import Move, State, after, as_move, broken_rule


def judge_game(
    answer: Any,
    start: State,
    goal: State,
    fewest: int,
    look: str,
    forbidden: Collection[tuple[str, str]] = (),
) -> None:
    """Raise Wrong unless the moves lead from start to goal, legally and in `fewest` moves.

    `look` says where a shorter way might be. No disk may take a `forbidden` (source, target).
    """
    state, moves = start, _moves(answer, start)
    for number, move in enumerate(moves, start=1):
        if (move.source, move.target) in forbidden:
            raise Wrong(
                f"Move {number} goes straight from {move.source} to {move.target}, "
                "which these rules don't allow.",
                "forbidden-move",
            )
        if reason := broken_rule(state, move):
            raise Wrong(
                f"Move {number}, from {move.source} to {move.target}, is illegal: {reason}. "
                f"The state before it was {shown(state)}.",
                "illegal-move",
            )
        state = after(state, move)
    if state != goal:
        raise Wrong(
            f"The moves are legal, but they end at {shown(state)}, and the goal is {shown(goal)}.",
            "unfinished",
        )
    if len(moves) > fewest:
        raise Wrong(
            f"That reaches the goal in {len(moves):,} moves, but it can be done in fewer. {look}",
            "not-shortest",
        )


def _moves(answer: Any, state: State) -> list[Move]:
    """Pairs, triples, strings like "AB", or text, with the pegs spelled as in `state`."""

    def peg(name: Any) -> Any:
        return next((each for each in state if same(name, each)), name)

    try:
        if isinstance(answer, str):
            from hanoi_kit.reading.text import read_moves

            answer = read_moves(answer) or None
        if not isinstance(answer, Iterable) or isinstance(answer, Mapping | set):
            raise TypeError
        moves = [as_move(_letters(move) if isinstance(move, str) else move) for move in answer]
    except (TypeError, ValueError):
        raise Wrong(
            'The moves should be one list of pairs, like `[("A", "B"), ("B", "C")]`.', "not-moves"
        ) from None
    return [Move(disk, peg(source), peg(target)) for disk, source, target in moves]


def _letters(move: str) -> list[str]:
    return [letter for letter in move if letter.isalpha()]
