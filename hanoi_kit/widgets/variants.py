"""Timelines of other puzzles: any start, any number of pegs, and fewer moves allowed."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from hanoi_kit.plots.paths import legal_start, on_pegs, pegs_for
from hanoi_kit.plots.peg_layout import check_state, describe, largest
from hanoi_kit.rules import Move, State, start_state
from hanoi_kit.timeline import Event, Timeline, Ways
from hanoi_kit.widgets.pasted import MAX_DISKS, as_moves, moves_timeline
from hanoi_kit.widgets.tracing import cut
from recursion_tutor.wording import counted

MAX_PEGS = 8


def given_timeline(n: int, given: Any, start: State | None, allowed: Ways | None) -> Timeline:
    """Moves that come with no function. Without `start`, they say how many pegs there are."""
    moves = as_moves(given)
    if start is not None:
        return _from(_checked(start), moves, allowed)
    usual = moves_timeline(n, moves)
    if len(pegs := pegs_for(moves)) > 3:
        wider = _from(start_state(n, pegs), moves, allowed)
        # One stray D among A, B and C is a slip. A fourth peg is put to use, and left again.
        if any(str(move.source).upper() in pegs[3:] for move in moves) or wider.walk.tower:
            return wider if len(wider.moves) > len(usual.moves) else under_rules(usual, allowed)
    return under_rules(usual, allowed)


def read_ways(allowed: Iterable[Any]) -> Ways:
    """Pairs of pegs, as text.

    >>> sorted(read_ways(["AB", ("B", "C")]))
    [('a', 'b'), ('b', 'c')]
    """
    items = allowed.replace(",", " ").split() if isinstance(allowed, str) else allowed
    pairs = list(islice(items, MAX_PEGS**2)) if isinstance(items, Iterable) else []
    if not pairs or not all(isinstance(p, str | tuple | list) and len(p) == 2 for p in pairs):
        example = '["AB", "BC", "CA"]'
        raise TypeError(f"allowed lists the ways to go, like {example}, not {allowed!r:.60}.")
    return frozenset((str(pair[0]).casefold(), str(pair[1]).casefold()) for pair in pairs)


def under_rules(timeline: Timeline, allowed: Ways | None) -> Timeline:
    """The same run, judged by other rules. The usual count of moves says nothing there."""
    return _judged(replace(timeline, allowed=allowed)) if allowed and timeline.moves else timeline


def _checked(start: Any) -> State:
    state = check_state(start)
    if largest(state) > MAX_DISKS or len(state) > MAX_PEGS:
        raise ValueError(f"explore has room for {MAX_DISKS} disks on {MAX_PEGS} pegs.")
    return legal_start(sum(map(len, state.values())), state)


def _from(start: State, moves: list[Move], allowed: Ways | None) -> Timeline:
    moves = [on_pegs(move, start) for move in moves]
    events, n = [Event("move", None)] * len(moves), sum(map(len, start.values()))
    return _judged(Timeline([], events, moves, n, start=start, allowed=allowed))


def _judged(timeline: Timeline) -> Timeline:
    """Stop at an illegal move. Nobody has told us the goal, so only say where the disks end."""
    states, _, rule = played = timeline.walk
    made = counted(len(timeline.moves), "move")
    if rule:
        timeline = cut(timeline, timeline.move_steps[len(states) - 1])
        timeline.note = f"Move {len(states)} is illegal, because {rule}."
    elif timeline.depths[-1] or any(event.kind == "raise" for event in timeline.events[-1:]):
        pass  # the solver was stopped or crashed, and the note says how
    elif not timeline.moves:
        timeline.note = "There are no moves to play yet."
    elif played.tower is not None:
        timeline.note = f"No rule is broken, and after {made} the tower is on {played.tower}."
    else:
        timeline.note = f"No rule is broken in {made}. At the end: {describe(states[-1])}"
    return timeline
