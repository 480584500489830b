"""Timelines of other puzzles: any start, any number of pegs, and fewer moves allowed."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from hanoi_course.panels.given_moves import as_moves, moves_timeline
from hanoi_kit.plots.paths import legal_start, on_pegs, pegs_for
from hanoi_kit.plots.peg_layout import check_state, describe, largest
from hanoi_kit.rules import Move, State, broken_rule, start_state, walk
from hanoi_kit.sliders.pegs_panel import MAX_DISKS, PegsPanel, with_pegs
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.wording import counted

MAX_PEGS = 8
Ways = frozenset[tuple[str, str]]  # the (source, target) pairs that a disk may take, in lower case


def given_timeline(n: int, given: Any, start: State | None, allowed: Ways | None) -> Timeline:
    """Moves that come with no function. Without `start`, they say how many pegs there are."""
    moves = as_moves(given)
    if start is not None:
        return _from(_checked(start), moves, allowed)
    usual = moves_timeline(n, moves)
    if len(pegs := pegs_for(moves)) > 3:
        wider = _from(start_state(n, pegs), moves, allowed)
        # One stray D among A, B and C is a slip. A fourth peg is put to use, and left again.
        is_left = any(str(move.source).upper() in pegs[3:] for move in moves)
        if (is_left or _pegs(wider).walk.tower) and wider.last > usual.last:
            return wider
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


def _checked(start: Any) -> State:
    state = check_state(start)
    if largest(state) > MAX_DISKS or len(state) > MAX_PEGS:
        raise ValueError(f"explore has room for {MAX_DISKS} disks on {MAX_PEGS} pegs.")
    return legal_start(sum(map(len, state.values())), state)


def _pegs(timeline: Timeline) -> PegsPanel:
    assert isinstance(timeline.panel, PegsPanel)
    return timeline.panel


def under_rules(timeline: Timeline, allowed: Ways | None) -> Timeline:
    """The same run, judged by other rules. The usual count of moves says nothing there."""
    pegs = _pegs(timeline)
    if allowed is None or not pegs.moves:
        return timeline
    return _judged(timeline, pegs.walk.states[0], pegs.moves, allowed, pegs.has_triangle)


def _from(start: State, moves: list[Move], allowed: Ways | None) -> Timeline:
    timeline = Timeline(events=[Event("panel")] * len(moves))
    return _judged(timeline, start, [on_pegs(move, start) for move in moves], allowed)


def _broken_rule(allowed: Ways | None, state: State, move: Move) -> str | None:
    way = str(move.source).casefold(), str(move.target).casefold()
    if (rule := broken_rule(state, move)) or allowed is None or way in allowed:
        return rule
    return f"these rules don't let a disk go straight from {move.source} to {move.target}"


def _judged(
    timeline: Timeline,
    start: State,
    moves: Sequence[Move],
    allowed: Ways | None,
    has_triangle: bool = False,
) -> Timeline:
    """Stop at an illegal move. Nobody has told us the goal, so only say where the disks end."""
    states, _, rule = played = walk(start, moves, partial(_broken_rule, allowed))
    timeline = with_pegs(timeline, moves, played, has_triangle=has_triangle)
    made = counted(len(moves), "move")
    if rule:
        timeline.note = f"Move {len(states)} is illegal, because {rule}."
    elif timeline.depths[-1] or timeline.event_at(timeline.last).kind == "raise":
        pass  # the solver was stopped or crashed, and the note says how
    elif not moves:
        timeline.note = "There are no moves to play yet."
    elif played.tower is not None:
        timeline.note = f"No rule is broken, and after {made} the tower is on {played.tower}."
    else:
        timeline.note = f"No rule is broken in {made}. At the end: {describe(states[-1])}"
    return timeline
