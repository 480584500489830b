"""`explore`: the timeline of a solver, or of given moves, in the player."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.origins import with_moves
from hanoi_kit.diagnosis.hanoi.setups import setups
from hanoi_kit.diagnosis.hanoi.trials import best_trial
from hanoi_kit.feedback.failures import what_happened
from hanoi_kit.feedback.replays import ending, symptom
from hanoi_kit.feedback.solvers import uncallable
from hanoi_kit.limits import check_disks
from hanoi_kit.rules import State
from hanoi_kit.solvers import recursive_moves, solve_alternating, solve_recursive, solve_tree
from hanoi_kit.timeline import Event, Timeline, tree_timeline
from hanoi_kit.widgets.pasted import MAX_DISKS
from hanoi_kit.widgets.tracing import beginning, cut
from hanoi_kit.widgets.variants import given_timeline, read_ways, under_rules
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from hanoi_kit.widgets.player import Player


def explore(
    n: int = 3,
    *,
    solver: Callable[..., Any] = solve_recursive,
    moves: str | Iterable[Any] | None = None,
    start: State | None = None,
    allowed: Iterable[Any] | None = None,
) -> "Player":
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
    from hanoi_kit.widgets.player import Player

    ways = None if allowed is None else read_ways(allowed)
    if moves is not None or start is not None:
        timeline = given_timeline(n, [] if moves is None else moves, start, ways)
        return Player(lambda _: timeline, n, sizes=None)
    sizes = range(min(n, 1), MAX_DISKS + 1)
    return Player(lambda n: under_rules(solver_timeline(solver, n), ways), n, sizes=sizes)


def solver_timeline(solver: Callable[..., Any], n: int) -> Timeline:
    if solver is solve_tree:
        timeline = tree_timeline(n, "stack")
    elif solver is solve_alternating:
        moves = list(solve_alternating(n))
        timeline = Timeline([], [Event("move", None)] * len(moves), moves, n, view="triangle")
    elif solver is solve_recursive:
        timeline = _recursive_timeline(n)
    else:
        run = _learners_run(solver, n)
        timeline = _timeline_of(run)
        timeline.note = _note_on(run).replace("`", "")
        return timeline
    timeline.note = f"{counted(n, 'disk')} from A to C in {counted(2**n - 1, 'move')}."
    return timeline


def _recursive_timeline(n: int) -> Timeline:
    """Tracing is slow, and two disks are enough to find the lines at which a call waits."""
    if n <= 2:
        return _traced_timeline(n)
    root, first_half, second_half = _traced_timeline(2).calls
    timeline = tree_timeline(n, "calls")
    for i, call in enumerate(timeline.calls):
        like = root if i == 0 else first_half if call.parent == i - 1 else second_half
        timeline.calls[i] = like._replace(arguments=call.arguments, parent=call.parent)
    return timeline


def _traced_timeline(n: int) -> Timeline:
    timeline = _timeline_of(Attempt(next(setups(recursive_moves)), n, record=True))
    name = solve_recursive.__name__  # the one that the lessons use
    timeline.calls = [  # with no source, which would give away an exercise
        call._replace(name=name, code=call.code.replace(call.name, name), defined=None)
        for call in timeline.calls
    ]
    return timeline


def _learners_run(solver: Callable[..., Any], n: int) -> Attempt:
    if not (setup := next(setups(solver), None)):
        raise TypeError(uncallable(solver).replace("`", ""))
    with state_kept(solver) as state:
        run = Attempt(setup, n, record=True)
        if run.right or run.outcome.stopped or not (trial := best_trial(setups(solver), state)):
            return run
        # It may need other arguments. And a wrong run is a poor guide to which peg was its goal.
        known = trial.runs[-2 if trial.turned else -1]
        if known.setup == run.setup and (known.pegs == run.pegs or not run.moves):
            return run
        state.restore()
        return known.again(n, record=True)


def _timeline_of(run: Attempt) -> Timeline:
    """The run up to its first illegal move."""
    assert run.recorder
    moves = run.moves[: len(run.walked.states)]
    events = with_moves(run.recorder.events, run.origins[: len(moves)])
    timeline = Timeline(run.recorder.calls, events, moves, run.n, run.pegs)
    if run.walked.rule:
        timeline = cut(timeline, timeline.move_steps[-1])
    return beginning(timeline, run.outcome)


def _note_on(run: Attempt) -> str:
    sentences = []
    if run.strays and run.moves:
        sentences.append(symptom(run))
    elif run.outcome.finished or run.walked.rule:
        sentences.append(ending(run.n, run.pegs, run.moves, run.walked))
    if not run.outcome.finished:
        sentences.append(what_happened(run.outcome, run.call))
    elif not run.right:
        sentences.append(f"To hear why, run diagnose({name_of(run.setup.function)}).")
    return " ".join(sentences)
