"""`explore`: a solver, or given moves, in the player beside the pegs."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from hanoi_course.panels.other_puzzles import given_timeline, read_ways, under_rules
from hanoi_course.solver_checks.move_origins import trace_solver
from hanoi_course.solver_checks.symptoms import note_on
from hanoi_kit.limits import check_disks
from hanoi_kit.rules import State
from hanoi_kit.sliders.pegs_panel import MAX_DISKS, with_pegs
from hanoi_kit.sliders.solver_timelines import kit_timeline
from hanoi_kit.solvers import ALGORITHMS, solve_recursive
from recursion_tutor.player.code_version import CodeVersion
from recursion_tutor.player.player import Player, SizeSlider
from recursion_tutor.player.recording import timeline_of
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.text import text_of

SAVED_DISKS = 6


def explore(
    n: int = 3,
    *,
    solver: Callable[..., Any] = solve_recursive,
    moves: str | Iterable[Any] | None = None,
    start: State | None = None,
    allowed: Iterable[Any] | None = None,
) -> Player:
    """Step through a solution: the kit's, your own function's, or a list or text of moves.

    For other puzzles, `start` is the state that `moves` begin from, with any number of pegs,
    and `allowed` lists the only ways that a disk may go, such as ["AB", "BC", "CA"].
    """
    n = check_disks(n, MAX_DISKS, "To look at any step of a longer run, use scrub(n).")
    if moves is not None and solver is not solve_recursive:
        raise ValueError("Give explore either a solver or moves, not both.")
    if start is not None and solver is not solve_recursive:
        raise ValueError("With start, call your function yourself: explore(moves=..., start=...).")
    check_function(solver, "explore(3, solver=hanoi)")
    ways = None if allowed is None else read_ways(allowed)
    if moves is not None or start is not None:
        return Player(given_timeline(n, [] if moves is None else moves, start, ways), n=n)
    is_kits, version = any(solver is each for each in ALGORITHMS), CodeVersion(solver)

    def timeline_for(n: int) -> Timeline:
        if is_kits:
            return under_rules(kit_timeline(solver, n), ways)
        if change := version.change():
            return Timeline(note=change)
        return under_rules(_learners_timeline(solver, n), ways)

    sizes = SizeSlider("disks (n)", range(min(n, 1), MAX_DISKS + 1), SAVED_DISKS, timeline_for)
    return Player(timeline_for(n), n=n, sizes=sizes)


def _learners_timeline(solver: Callable[..., Any], n: int) -> Timeline:
    traced = trace_solver(solver, n)
    moves = [
        (step, Event("panel", call, line=line.line if line else None))
        for step, call, line in traced.origins
    ]
    timeline = timeline_of(traced.tree, as_text=text_of, inserted=moves)
    # A solver's `self` is the same object in every call, and would only crowd the labels.
    calls = [
        call._replace(arguments=tuple(each for each in call.arguments if each[0] != "self"))
        for call in timeline.calls
    ]
    # Printing or yielding is how it moves, and the moves are steps already.
    events = [event for event in timeline.events if event.kind not in ("print", "yield")]
    timeline = replace(timeline, calls=calls, events=events, note=note_on(traced).replace("`", ""))
    return with_pegs(timeline, traced.attempt.moves, traced.attempt.walked)
