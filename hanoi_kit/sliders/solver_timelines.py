"""The runs of the kit's three solvers, for the player and the pictures."""

from functools import cache

from hanoi_kit.limits import Peg
from hanoi_kit.rules import PEGS, start_state, walk
from hanoi_kit.sliders.pegs_panel import with_pegs
from hanoi_kit.solvers import recursive_moves, solve_alternating, solve_recursive, solve_tree
from recursion_tutor.player.timeline import Call, Event, Timeline
from recursion_tutor.player.tracing import trace
from recursion_tutor.wording import counted


def kit_timeline(solver: object, n: int) -> Timeline:
    """What one of the three solvers does with n disks. They all make the same moves."""
    moves = list(solve_recursive(n))
    if solver is solve_alternating:
        timeline = Timeline(events=[Event("panel")] * len(moves))
    else:
        timeline = _walk_of_tree(n, is_list=solver is solve_tree)
    timeline.note = f"{counted(n, 'disk')} from A to C in {counted(len(moves), 'move')}."
    walked = walk(start_state(n), moves)
    return with_pegs(timeline, moves, walked, has_triangle=solver is solve_alternating)


def _walk_of_tree(n: int, is_list: bool) -> Timeline:
    """The solution as a walk of its tree, which is far quicker to write down than to trace.

    A call stays on the stack until both halves are done. The explicit stack
    drops a node as soon as the node's turn to move has come.
    """
    timeline = Timeline(is_list=is_list)
    root, first_half, second_half = [Call("node", (), None)] * 3 if is_list else _three_calls()

    def visit(n: int, source: Peg, spare: Peg, target: Peg, parent: int | None, like: Call) -> None:
        if n == 0:
            return
        node = len(timeline.calls)
        values = {"n": n, "source": source, "spare": spare, "target": target}
        arguments = tuple((name, repr(value)) for name, value in values.items())
        timeline.calls.append(Call(like.name, arguments, parent, like.line, like.code))
        timeline.events.append(Event("call", node))
        visit(n - 1, source, target, spare, node, first_half)
        if is_list:
            timeline.events.append(Event("return", node))
        timeline.events.append(Event("panel", node))
        visit(n - 1, spare, source, target, node, second_half)
        if not is_list:
            timeline.events.append(Event("return", node))

    visit(n, *PEGS, None, root)
    return timeline


@cache
def _three_calls() -> list[Call]:
    """The calls for two disks show the true lines at which a call waits.

    They take the name that the lessons use. The whole source would give away an exercise.
    """
    name = solve_recursive.__name__
    calls = trace(recursive_moves, 2, *PEGS).timeline.calls
    return [call._replace(name=name, code=call.code.replace(call.name, name)) for call in calls]
