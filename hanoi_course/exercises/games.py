"""Checking a list of moves from any start, on any pegs, under any rules."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from hanoi_kit.rules import Move, State, as_move, broken_rule, walk
from recursion_tutor.exercises.exercise import Wrong, shown
from recursion_tutor.exercises.typed_text import spelt_as
from recursion_tutor.values.plain import Instance

FORM = 'The moves should be one list of pairs, like `[("A", "B"), ("B", "C")]`.'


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

    def rules(state: State, move: Move) -> str | None:
        if forbidden and move[1:] in list(forbidden):
            return f"these rules don't allow going straight from {move.source} to {move.target}"
        return broken_rule(state, move)

    states, refused, rule = walk(start, read_game(answer, start), rules)
    if refused:
        raise Wrong(
            f"Move {len(states)}, from {refused.source} to {refused.target}, is illegal: {rule}. "
            f"The state before it was {shown(states[-1])}.",
            "forbidden-move" if refused[1:] in list(forbidden) else "illegal-move",
        )
    if states[-1] != goal:
        raise Wrong(
            f"The moves are legal, but they end at {shown(states[-1])}, and the goal is "
            f"{shown(goal)}.",
            "unfinished",
        )
    if len(states) - 1 > fewest:
        raise Wrong(
            f"That reaches the goal in {len(states) - 1:,} moves, but it can be done in fewer. "
            f"{look}",
            "not-shortest",
        )


def read_game(answer: Any, pegs: Collection[Any]) -> list[Move]:
    """Pairs, triples, strings like "AB", or text, as moves with the pegs spelled as given."""
    if not isinstance(answer, Iterable) or isinstance(answer, Mapping | set):
        raise Wrong(FORM, "not-moves")
    items = [answer] if isinstance(answer, str) else answer
    moves = [move for item in items for move in _moves_in(item)]
    return [
        Move(disk, spelt_as(source, pegs), spelt_as(target, pegs)) for disk, source, target in moves
    ]


def _moves_in(item: Any) -> list[Move]:
    if isinstance(item, str):
        return _written_moves(item)
    if isinstance(item, Mapping | Instance):  # it may well say the right move, in keys of its own
        raise Wrong(f"The check can't read {shown(item)} as a move. {FORM}", "not-moves", "unclear")
    try:
        move = as_move(item)
    except ValueError:
        raise Wrong(f"{shown(item)} is not a move. {FORM}", "not-moves") from None
    if isinstance(move.source, list | tuple) or isinstance(move.target, list | tuple):
        raise Wrong(f"{shown(item)} is a list inside the list. {FORM}", "not-moves")
    return [move]


def _written_moves(text: str) -> list[Move]:
    from hanoi_course.reading.text import read_moves  # few answers are text

    if len(letters := [each for each in text if each.isalpha()]) == 2:
        return [Move(None, *letters)]
    try:
        moves = read_moves(text)
    except ValueError:
        moves = []
    if len(letters) == 1:  # half of a pair, as `moves += (source, target)` gives
        raise Wrong(f"{shown(text)} is one peg, and not a move. {FORM}", "not-moves")
    if not moves:
        raise Wrong(f"The check can't read {shown(text)} as moves. {FORM}", "not-moves", "unclear")
    return moves
