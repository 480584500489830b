"""The Python side of each widget. tests/browser drives the rest."""

import gc
import json

import ipywidgets
import matplotlib.text
import psutil
import pytest
from matplotlib.figure import Figure

from hanoi_kit import Move, explore, move_at, play, scrub, solve_alternating, solve_tree, trace
from hanoi_kit.jupyter.stills import WIDGET_VIEW
from hanoi_kit.plots.picture import Picture
from hanoi_kit.timeline import tree_timeline
from hanoi_kit.widgets.scene import tree_of
from hanoi_kit.widgets.story import Story
from tests.plots.looks import lettering_faults


def control(widget, name):
    return next(c for c in widget.children[0].children if c.description == name)


def scene(widget):
    return widget.children[1].scene


def send(widget, **message):
    widget.children[1]._handle_custom_msg(message, [])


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
    story, walk = Story(tree_timeline(4, "stack")), iter(solve_tree(4))
    for step in story.timeline.move_steps:
        next(walk)
        shown = [story.timeline.calls[call].arguments for call in story.stack(step)]
        real = [tuple(map(repr, node)) for node in reversed(walk.gi_frame.f_locals["stack"])]
        assert [tuple(value for _, value in node) for node in shown] == real
        assert story.timeline.depths[step] == len(real)


def test_eight_disks_reach_the_browser_whole():
    player = explore(8)
    control(player, "step by").value = "call and return"
    assert len(scene(player)["frames"]) == control(player, "step").max + 1 > 700


def test_each_call_is_drawn_once_however_many_stages_it_passes():
    small, large = (scene(explore(n))["tree"].count("<use") for n in (1, 8))
    assert large - small == 255 - 1


@pytest.mark.parametrize("is_on", [True, False])
def test_the_collector_rests_while_a_scene_is_drawn_and_is_left_as_found(monkeypatch, is_on):
    collecting = []
    monkeypatch.setattr(Picture, "svg", lambda _: collecting.append(gc.isenabled()))
    try:
        gc.enable() if is_on else gc.disable()
        explore(2)
        assert collecting == [False] * 3 and gc.isenabled() == is_on
    finally:
        gc.enable()


def test_a_long_run_is_sent_a_stretch_at_a_time():
    player = explore(10)
    for k in 1023, 500, 0:
        control(player, "step").value = k
        assert scene(player)["frames"][str(k)]["moves"] == k
        assert len(json.dumps(scene(player))) < 400_000


def test_changing_the_kind_of_step_keeps_the_moment():
    player = explore(3)
    control(player, "step").value = 4
    for by in "call and return", "move":
        control(player, "step by").value = by
        frame = scene(player)["frames"][str(control(player, "step").value)]
        assert frame["text"] == "Move 4 of 7: disk 3 from A to C."


@pytest.mark.parametrize(("name", "value"), [("step by", "call and return"), ("disks (n)", 2)])
def test_the_slider_moves_only_after_its_new_frames_are_sent(name, value):
    player, changes = explore(3), []
    control(player, "step").value = 7
    control(player, "step").observe(lambda _: changes.append("value"), "value")
    player.children[1].observe(lambda _: changes.append("scene"), "scene")
    control(player, name).value = value
    assert changes == ["scene", "value"]
    assert control(player, "step").max == scene(player)["last"]


@pytest.mark.parametrize("n", range(1, 11))
def test_the_player_is_legible_at_every_n(n):
    for player in explore(n), explore(n, solver=solve_alternating):
        assert lettering_faults(player._still()) == []


@pytest.mark.parametrize("n", [1, 4, 6, 12])
def test_a_trace_is_legible(n):
    assert lettering_faults(trace(fib, n)._player._still()) == []


@pytest.mark.parametrize("make", [explore, play, scrub])
def test_a_widget_leaves_a_still_and_the_same_text(make):
    data, _ = make()._repr_mimebundle_()
    assert data["image/png"] and "<img alt=" in data["text/html"]
    assert data["text/plain"] == make()._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.parametrize(
    ("command", "is_live"),
    [
        ("python /env/bin/jupyter-nbconvert --execute a.ipynb", False),
        ("python -m nbconvert --execute a.ipynb", False),
        ("/nbconvert/bin/python /nbconvert/bin/jupyter-lab", True),
        ("python /env/bin/jupyter-lab nbconvert.ipynb", True),
        ("python /env/bin/jupyter-lab nbconvert", True),
    ],
)
def test_only_nbconvert_gets_the_still_alone(monkeypatch, command, is_live):
    monkeypatch.setattr(psutil.Process, "cmdline", lambda _: command.split())
    data, _ = play()._repr_mimebundle_()
    assert (WIDGET_VIEW in data) == is_live and data["image/png"]


def test_moving_sliders_500_times_leaks_nothing():
    def alive():
        # Older matplotlib keeps the sizes of the last 4,096 labels, which is no leak.
        if cache := getattr(matplotlib.text, "_get_text_metrics_with_cache_impl", None):
            cache.cache_clear()
        gc.collect()
        things = gc.get_objects()
        return sum(issubclass(type(x), Figure | ipywidgets.Widget) for x in things), len(things)

    player = explore(3)

    def slide(times):
        for i in range(times):
            if i % 25 == 0:
                control(player, "disks (n)").value = 3 + i // 25 % 2
            control(player, "step").value = i % 8

    slide(50)
    widgets_and_figures, objects = alive()
    slide(500)
    assert alive()[0] == widgets_and_figures
    assert alive()[1] - objects < 500


@pytest.mark.parametrize("n", [1, 2, 3])
def test_the_tree_tells_two_functions_apart_however_crowded(n):
    def ping(n):
        return n and pong(n - 1) + pong(n - 1)

    def pong(n):
        return n and pong(n - 1) + ping(n - 1) + pong(n - 1)

    story = trace(ping, n)._player._story
    calls, layout = tree_of(story, range(story.last + 1))
    assert all(("pon" in layout.labels[i]) == (calls[i].name == "pong") for i in calls)


def test_the_tree_tells_apart_names_that_begin_alike():
    def merge(left, right):
        return sorted(left + right)

    def merge_sort(items):
        half = len(items) // 2
        return merge(merge_sort(items[:half]), merge_sort(items[half:])) if half else items

    story = trace(merge_sort, [5, 2, 7, 1, 8, 3])._player._story
    calls, layout = tree_of(story, range(story.last + 1))
    starts = {(calls[i].name, layout.labels[i][:4]) for i in calls}
    assert len(starts) == len({start for _, start in starts})
