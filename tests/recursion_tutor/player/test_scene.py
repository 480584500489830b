"""What the tracer shows at each step: lines, variables and the tree's labels."""

import json

import pytest

from hanoi_kit import trace
from recursion_tutor.player import recording


def merge(left, right):
    return sorted(left + right)


def merge_sort(items):
    if len(items) < 2:
        return items
    half = len(items) // 2
    left = merge_sort(items[:half])
    return merge(left, merge_sort(items[half:]))


def arrangements(rest, chosen=""):
    if not rest:
        return [chosen]
    return [
        w for i, c in enumerate(rest) for w in arrangements(rest[:i] + rest[i + 1 :], chosen + c)
    ]


def is_free(placed, column):
    return all(abs(column - c) not in (0, len(placed) - r) for r, c in enumerate(placed))


def queens(n, placed):
    found = len(placed) == n
    for column in range(n * (not found)):
        if is_free(placed, column):
            placed.append(column)
            found += queens(n, placed)
            placed.pop()
    return found


def scene_of(*arguments):
    return json.loads(json.dumps(trace(*arguments).scene(0, 0, 0)))


def labels(scene):
    return [label for _, _, _, label, _ in scene["tree"]["nodes"]]


def code_at(scene, frame):
    source = scene["sources"][scene["calls"][str(frame["subject"])]["source"]]
    return dict(source)[frame["line"]].strip()


def variables(scene, call, frame):
    history = scene["calls"][str(call)]["variables"]
    return [own for since, own in history if since <= frame["moment"]][-1]


def frame_saying(scene, text):
    return next(frame for frame in scene["frames"] if frame["text"] == text)


def test_every_line_is_a_frame_in_the_order_that_it_runs():
    def echo(n):
        if n:
            echo(n - 1)
            print(n)

    scene = scene_of(echo, 1)
    assert [(code_at(scene, f), f["text"].split()[0]) for f in scene["frames"][1:]] == [
        ("def echo(n):", "Call"),
        ("if n:", "Next"),
        ("echo(n - 1)", "Next"),
        ("def echo(n):", "Call"),
        ("if n:", "Next"),
        ("if n:", "echo(n=0)"),
        ("print(n)", "Next"),
        ("print(n)", "echo(n=1)"),
        ("print(n)", "echo(n=1)"),
    ]
    assert [stops["last"] for stops in scene["stops"]] == [5, 9]


def test_each_frame_has_its_own_variables_as_they_then_are():
    scene = scene_of(merge_sort, [4, 3, 2, 1])
    assert variables(scene, 0, frame_saying(scene, "Call merge_sort(items=[4, 3]).")) == [
        "half = 2"
    ]
    later = frame_saying(scene, "Call merge_sort(items=[2]).")
    assert variables(scene, 0, later) == ["half = 2", "left = [3, 4]"]
    assert variables(scene, scene["calls"][str(later["subject"])]["parent"], later) == ["half = 1"]


def test_a_waiting_frame_shows_what_a_deeper_call_did_to_its_list():
    scene = scene_of(queens, 4, [])
    frame = frame_saying(scene, "Call queens(n=4, placed=[1, 3, 0]).")
    assert "placed is now [1, 3, 0]" in variables(scene, 0, frame)


@pytest.mark.parametrize("count", ["MOST_MOMENTS", "MOST_VALUES"])
def test_a_long_run_keeps_its_result_and_only_its_first_variables(monkeypatch, count):
    monkeypatch.setattr(recording, count, 20)
    traced = trace(merge_sort, [8, 7, 6, 5, 4, 3, 2, 1])
    frames = traced.scene(0, 0, 0)["frames"]
    assert traced.result == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "moment" in frames[1] and "moment" not in frames[-1]


def test_labels_keep_every_argument_on_a_lessons_inputs():
    assert {"[5,2,7,1]", "[6,4]", "[3]"} < {*labels(scene_of(merge_sort, [5, 2, 7, 1, 8, 3, 6, 4]))}
    scene = scene_of(arrangements, "disk")
    assert scene["tree"]["characters"] and {"'sk','id'", "'','kids'"} < {*labels(scene)}


def test_helpers_are_folded_into_their_callers():
    scene = scene_of(queens, 4, [])
    assert len(scene["calls"]) == 77 and len(labels(scene)) == 17
    assert "is_free folded" in scene["tree"]["title"]


def test_a_run_with_no_recursion_folds_nothing():
    assert labels(scene_of(lambda: merge([2], [1]))) == ["function()", "merge([2], [1])"]


@pytest.mark.parametrize("n", [2, 3, 4])
def test_functions_that_call_each_other_are_kept_and_told_apart(n):
    def ping(n):
        return n and pong(n - 1) + pong(n - 1)

    def pong(n):
        return n and pong(n - 1) + ping(n - 1) + pong(n - 1)

    scene = scene_of(ping, n)
    for label, call in zip(labels(scene), scene["calls"].values(), strict=True):
        assert ("ping" in label) == ("ping" in call["text"])


@pytest.mark.parametrize(
    "source",
    [
        "known = {}\ndef fib(n):",
        "known = {0: 0, 1: 1}\ndef fib(n):",
        "def fib(n, known={}):",
    ],
)
def test_a_memo_that_was_filled_before_is_named_and_left_alone(source):
    body = """
    if n not in known:
        known[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return known[n]"""
    exec(source + body, names := {})
    assert "known" not in repr(trace(names["fib"], 6))
    for n, calls in (6, 1), (7, 3):
        traced = trace(names["fib"], n)
        assert traced.calls == calls and "known already held 7 results" in repr(traced)
