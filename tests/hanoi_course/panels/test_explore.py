import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_course.panels.given_moves import moves_timeline
from hanoi_course.solver_checks.move_origins import trace_solver
from hanoi_kit import explore, solve_alternating, solve_recursive, solve_tree, trace
from tests.hanoi_course.solver_checks.examples import EXAMPLES, define, example

QUICK = [case for case in EXAMPLES if not re.search("eight disks|callback", case.title)]


def solver_timeline(solver, n):
    return explore(n, solver=solver).timeline


@pytest.mark.parametrize("case", QUICK[::2], ids=lambda case: case.title)
def test_every_solver_gives_a_timeline_that_can_be_played(case):
    timeline = solver_timeline(define(case.source), 3)
    assert len(timeline.panel.steps) == len(timeline.panel.moves)
    assert all(timeline.caption(step).text for step in range(timeline.last + 1))
    for step in timeline.panel.steps:  # a call moves only while it is under way
        assert timeline.running(step) == timeline.event_at(step).call
    if case.mistake is None:
        assert timeline.note.startswith("Solved") and len(timeline.panel.moves) == 7


@pytest.mark.parametrize(
    "title",
    [
        "geeks style, goal second",
        "lambda",
        "one string",
        "one string with commas",
        "all on one line",
        "accumulator that defaults to None",
        "method with a reset list",
        "only n, to the middle peg",
        "debugging on the way in and out",
        "dataclass moves and enum pegs",
    ],
)
def test_each_move_is_made_by_the_call_for_its_disk(title):
    timeline = solver_timeline(example(title), 4)
    movers = [timeline.calls[event.call] for event in timeline.events if event.kind == "panel"]
    assert [call.arguments[0][1] for call in movers] == list("121312141213121")


@pytest.mark.parametrize("pegs", [("a, c, b", "b, a, c"), ("a, b, c", "a, b, c")])
@pytest.mark.parametrize(
    ("result", "movers"),
    [
        ("[(a, c)]", "3"),
        ("first + [(a, c)]", "123"),
        ("[(a, c)] + second", "321"),
        ("[(x, y) for x, y in first + [(a, c)] + second]", "1213121"),
    ],
)
def test_a_dropped_result_makes_no_move_even_if_it_equals_the_callers_own(pegs, result, movers):
    solver = define(
        "def hanoi(n, a, b, c):\n"
        "    if n == 0:\n"
        "        return []\n"
        f"    first, second = hanoi(n - 1, {pegs[0]}), hanoi(n - 1, {pegs[1]})\n"
        f"    return {result}\n"
    )
    _, tree, origins, _ = trace_solver(solver, 3)
    assert "".join(str(tree.calls[each.call].args[0]) for each in origins) == movers


@pytest.mark.parametrize("solver", [solve_recursive, solve_alternating, solve_tree])
@pytest.mark.parametrize("n", [0, 1, 4, 10])
def test_the_kits_solvers(solver, n):
    with ThreadPoolExecutor(1) as pool:  # as a slider's callback would ask for it
        timeline = pool.submit(solver_timeline, solver, n).result()
    assert solve_recursive(n) == timeline.panel.moves
    assert n == 0 or len(timeline.calls) == (0 if solver is solve_alternating else 2**n - 1)


def test_the_recursive_solver_shows_the_lines_of_its_true_source():
    first, second = solver_timeline(solve_recursive, 2).calls[1:]
    assert first.code.endswith("(n - 1, source, target, spare)") and first.line < second.line


@pytest.mark.parametrize("n", range(1, 7))
def test_the_recursive_solvers_timeline_is_what_tracing_it_gives(n):
    shown, traced = solver_timeline(solve_recursive, n), trace(solve_recursive, n).timeline
    assert [call[1:4] for call in shown.calls] == [call[1:4] for call in traced.calls]
    assert [event[:2] for event in shown.events] == [
        ("panel" if event.kind == "yield" else event.kind, event.call) for event in traced.events
    ]


def test_a_wrong_solver_plays_up_to_its_first_illegal_move():
    timeline = explore(3, solver=example("straight across")).timeline
    assert (
        timeline.panel.moves == [(1, "A", "C"), (2, "A", "C")]
        and timeline.events[-1].kind == "panel"
    )
    assert "move 2 is illegal" in timeline.note and "diagnose(hanoi)" in timeline.note


def test_a_runaway_shows_its_first_calls_and_says_why_it_was_stopped():
    timeline = solver_timeline(example("generator with no base case"), 3)
    assert [call.arguments[0][1] for call in timeline.calls[:5]] == ["3", "2", "1", "0", "-1"]
    assert len(timeline.calls) < 30 and "one inside another" in timeline.note


def test_a_memoised_solver_shows_its_calls_every_time():
    solver = example("memoised")
    assert len(solver_timeline(solver, 3).calls) == len(solver_timeline(solver, 3).calls) > 3


@pytest.mark.parametrize(
    ("n", "moves", "pegs", "note"),
    [
        (2, "AB AC BC", "ABC", "Solved: 2 disks from A to C in 3 moves, the fewest possible."),
        (2, "A->C\nA->B\nC->B", "ACB", "Solved: 2 disks from A to B"),
        (2, "a to b\nA to C\nB to c", "abC", "Solved"),
        (2, [(1, 2), (1, 3), (2, 3)], "123", "Solved"),
        (2, ["X -> Y", "X -> Z", "Y -> Z"], "XYZ", "Solved"),
        (2, solve_recursive(2, "u", "v", "w"), "uvw", "Solved"),
        (1, "left -> right", ("left", "middle", "right"), "Solved"),
        (1, "A->B, B->C", "ABC", "but it can be done in 1"),
        (1, "source -> spare", ("source", "spare", "target"), "is on spare, not on target"),
        (2, "start -> end\nstart -> shelf\nend -> shelf", ("start", "shelf", "end"), "is on shelf"),
        (2, "src -> shelf\nsrc -> dst\nshelf -> dst", ("src", "shelf", "dst"), "Solved"),
        (3, "A>C, A>Q, C>Q, A>C, Q>A, Q>C, A>C", "AQC", "Solved"),
        (2, "AB AC", "ABC", "not yet on C"),
        (2, "AC AC AB", "ABC", "move 2 is illegal"),
        (2, "B -> C\nA -> C", "BAC", "peg A is empty"),
        (2, "A->B\nA->D", "ABC", "there is no peg 'D'"),
        (3, "AB AC BC", "ABC", "try explore(2, moves=...)"),
        (3, "Hello", "ABC", "nothing here reads as a move"),
    ],
)
def test_given_moves(n, moves, pegs, note):
    timeline = moves_timeline(n, moves)
    assert tuple(timeline.panel.walk.states[0]) == tuple(pegs) and note in timeline.note


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"n": 11}, ValueError, "scrub"),
        ({"n": "3"}, TypeError, "whole number"),
        ({"solver": [("A", "C")]}, TypeError, "no brackets"),
        ({"solver": lambda: 0}, TypeError, "what to give"),
        ({"solver": solve_tree, "moves": "AC"}, ValueError, "not both"),
        ({"moves": 3}, TypeError, "list of moves"),
        ({"moves": [3]}, ValueError, "not a move"),
        ({"moves": "A -> C\nA ->"}, ValueError, "Line 2"),
        ({"moves": solve_recursive(64)}, ValueError, "slice"),
    ],
)
def test_bad_input(options, error, words):
    with pytest.raises(error, match=words):
        explore(**options)


@pytest.mark.parametrize("work", ["pass", "yield source, target", "print(source, target)"])
def test_only_the_start_of_an_endless_loop_is_recorded(work):
    exec(f"def loop(n, source, spare, target):\n    while n:\n        {work}", names := {})
    assert "after 10,000 calls and lines" in explore(3, solver=names["loop"]).timeline.note
