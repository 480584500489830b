"""The Python side of each widget. tests/browser drives the rest."""

import gc
import json
from functools import partial
from unittest.mock import patch

import matplotlib
import pytest

from hanoi_kit import Move, explore, move_at, play, scrub, solve_alternating, solve_tree, trace
from hanoi_kit.sliders.solver_timelines import kit_timeline
from tests.hanoi_kit.plots.looks import lettering_faults


def control(shown, name):
    return next(c for c in shown._widget.children[0].children if c.description == name)


def scene(shown):
    view = shown._widget.children[1]
    return view.scene or json.loads(view.scene_text)


def send(shown, **message):
    shown._widget.children[1]._handle_custom_msg(message, [])


def move(board, *pairs):
    for source, target in pairs:
        send(board, action="move", source="ABC".index(source), target="ABC".index(target))


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def test_the_board_refuses_undoes_and_restarts():
    board, other = play(2), play(2)
    move(board, "AB", "AB")
    assert "smaller disk 1" in scene(board)["text"]
    assert (board.moves, other.moves) == ([Move(1, "A", "B")], [])
    move(board, "AC")
    send(board, action="undo")
    assert board.moves == [Move(1, "A", "B")]
    send(board, action="restart")
    send(board, action="undo")
    assert board.moves == [] and "no move to undo" in scene(board)["text"]


def test_hints_lead_home_from_a_detour():
    board = play(3)
    move(board, "AB", "AC", "BA")
    for _ in range(6):
        send(board, action="hint")
        *_, source, _, target = scene(board)["text"].strip(".").split()
        move(board, (source, target))
    assert scene(board)["text"] == "Solved in 9 moves. It can be done in 7."


@pytest.mark.parametrize("step", [1, 2**53 + 1, 10**18, 2**63, 2**64 - 2])
def test_the_scrubber_is_exact(step):
    scrubber = scrub()
    control(scrubber, "step").value = str(step)
    send(scrubber, add=1)
    assert int(scene(scrubber)["bits"], 2) == step + 1
    assert str(move_at(64, step + 1)) in scene(scrubber)["text"]
    send(scrubber, flip=64)
    assert int(scene(scrubber)["bits"], 2) == (step + 1) ^ 2**63


@pytest.mark.parametrize(
    "text", ["10^18+1", "10¹⁸ + 1", "1e18+1", "1.000000000000000001E+18", "0.1 × 10**19 + 1"]
)
def test_the_scrubber_reads_powers_exactly(text):
    scrubber = scrub()
    control(scrubber, "step").value = text
    assert int(scene(scrubber)["bits"], 2) == 1_000_000_000_000_000_001


@pytest.mark.parametrize("n", [1, 3, 10, 64])
def test_the_scrubber_reaches_both_ends_and_stops(n):
    scrubber = scrub(n)
    slider = control(scrubber, "scrub")
    slider.value = slider.max
    send(scrubber, add=1)
    assert scene(scrubber)["bits"] == "1" * n
    slider.value = 0
    send(scrubber, add=-1)
    assert scene(scrubber)["bits"] == "0" * n


@pytest.mark.parametrize(
    "text", ["", "1.5", "-1", "2**64", "9**999", "<b>", "1e20", "1.25e1", "1e-3"]
)
def test_the_scrubber_explains_a_step_that_it_cannot_use(text):
    scrubber = scrub()
    control(scrubber, "step").value = text
    assert "Type a whole number" in scene(scrubber)["text"]
    assert int(scene(scrubber)["bits"]) == 0


def test_the_explicit_stack_is_the_tree_solvers_own():
    timeline, walk = kit_timeline(solve_tree, 4), iter(solve_tree(4))
    for step in timeline.panel.steps:
        next(walk)
        shown = [timeline.calls[call].arguments for call in timeline.stack(step)]
        real = [tuple(map(repr, node)) for node in reversed(walk.gi_frame.f_locals["stack"])]
        assert [tuple(value for _, value in node) for node in shown] == real
        assert timeline.depths[step] == len(real)


def test_eight_disks_reach_the_browser_whole():
    by_move, by_call = scene(explore(8))["stops"]
    assert (len(by_move["frames"]), len(by_call["frames"])) == (256, 3 * 255 + 1)


def test_a_long_run_is_sent_a_stretch_at_a_time():
    player = explore(3)
    for k in 1023, 500, 0:
        send(player, n=10, way=0, step=k)
        stops = scene(player)["stops"][0]
        assert scene(player)["frames"][stops["frames"][k - stops["first"]]]["picture"] == k
        assert stops["last"] == 1023 and len(json.dumps(scene(player))) < 300_000


def test_the_kits_solver_is_not_given_away():
    assert scene(explore(3))["sources"] == [[]]


@pytest.mark.parametrize("n", [1, 2, 4, 5, 7, 10])
def test_the_player_is_legible_at_every_n(n):
    for player in explore(n), explore(n, solver=solve_alternating):
        assert lettering_faults(player._widget._still()) == []


@pytest.mark.parametrize("n", [1, 4, 6, 9, 12])
def test_a_trace_is_legible(n):
    assert lettering_faults(trace(fib, n)._widget._still()) == []


@pytest.mark.parametrize("make", [explore, play, scrub])
def test_a_widget_leaves_a_still_and_the_same_text(make):
    data, _ = make()._repr_mimebundle_()
    assert data["image/png"] and "<img alt=" in data["text/html"]
    assert data["text/plain"] == make()._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.parametrize("make", [explore, play, scrub, partial(trace, fib, 3)])
def test_a_widget_never_touches_matplotlibs_settings(make):
    """Even for a moment: a callback's thread and the notebook's would undo each other's."""
    with matplotlib.rc_context({"savefig.bbox": "tight"}):
        before = dict(matplotlib.rcParams.copy())
        with patch.object(matplotlib.RcParams, "__setitem__") as change:
            make()._repr_mimebundle_()
        assert dict(matplotlib.rcParams.copy()) == before and not change.called


def test_changing_n_many_times_leaks_nothing():
    def alive_after(times):
        for i in range(times):
            send(player, n=3 + i % 2, way=0, step=0)
        gc.collect()
        return len(gc.get_objects())

    player = explore(3)
    before = alive_after(10)
    assert alive_after(100) - before < 100
