"""`explore_drawing` and `explore_search`."""

import re
from itertools import repeat

import numpy as np
import pytest

from hanoi_kit import explore_drawing, explore_search, trace
from recursion_tutor.figures.style import INK, RED
from recursion_tutor.player.still import still
from tests.hanoi_course.lessons.support import built_in
from tests.hanoi_kit.plots.looks import lettering_faults


def sentences(player):
    """What is said at each value of the slider."""
    scene = player.scene(0, 0, 0)
    return [scene["frames"][i]["text"] for i in scene["stops"][0]["frames"]]


def lines_at(player, k):
    """The lines in the still of the slider's value k."""
    picture = still(player.timeline, player.timeline.stops(player.ways[0])[k])
    return [line for ax in picture.axes for line in ax.lines]


def board_at(player, k):
    return player.scene(0, 0, k)["panel"]["marks"][str(k)]


def short_marks(depth, left, right):
    x = (left + right) / 2
    smaller = depth and short_marks(depth - 1, left, x) + short_marks(depth - 1, x, right)
    return [((x, 1), (x, 0)), ((x, 0), (x + depth - 1, 0)), *smaller] if depth else []


def test_a_drawing_opens_at_the_first_wrong_depth_with_the_difference_marked():
    player = explore_drawing(short_marks, 0, 8, target="ruler")
    assert player.opens_at == 2 and "matches" in sentences(player)[1]
    drawn = [line for line in lines_at(player, 2) if len(line.get_xdata()) == 3]
    (extra,) = (line for line in drawn if line.get_color() == RED)
    (missing,) = (line for line in drawn if line.get_color() == INK)
    np.testing.assert_allclose(extra.get_xydata(), [[4, 0], [5, 0], [np.nan] * 2])
    np.testing.assert_allclose(missing.get_xydata(), [[4, 1], [4, 2], [np.nan] * 2])
    assert lettering_faults(player._widget._still()) == []


def test_a_right_drawing_matches_at_every_depth():
    player = explore_drawing(built_in("13_fractals").koch, (0, 0), 0, 9, target="koch")
    assert all(text.endswith("It matches the target.") for text in sentences(player))
    assert "1,024 segments" in sentences(player)[-1]


def forever(*arguments):
    return forever(*arguments)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda *_: None, "not a list"),
        (lambda *_: [(0, 0), (1, 1)], "not a segment"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: [((0, 0), (1, 1))] * 10**4, "too many"),
        (lambda *_: repeat(((0, 0), (1, 1))), "no end"),
        (lambda *_: [((0, 0), (1e12, 1))], "should not be there"),
        (forever, "kept making calls"),
    ],
)
def test_a_broken_drawing_is_explained_beside_the_target(function, said):
    player = explore_drawing(function, 0, 8, target="ruler")
    assert said in player._widget._still().alt and player._widget._still().png()


def test_the_dead_ends_of_four_queens_are_marked_as_they_return():
    player = explore_search(built_in("14_backtracking").all_queens, 4, [])
    assert repr(player).endswith("17 calls (and 15 more of safe_columns), with 8 dead ends.")
    assert (
        sentences(player)[4] == "The call with a queen in row 1, column 2 returns []: a dead end."
    )
    marked = (
        [line for line in lines_at(player, k) if line.get_marker() == "X"] for k in (3, 4, 35)
    )
    assert [len(in_tree.get_xdata()) for in_tree, _key in marked] == [0, 1, 8]
    assert board_at(player, 3)["chosen"] == [(0, 0), (1, 2)]
    assert board_at(player, 2)["attacked"] == [(1, 0), (1, 1)]


def test_a_forgotten_undo_is_named_and_its_jump_drawn():
    path = [(0, 0)]
    player = explore_search(built_in("14_backtracking").careless, ["S..E", ".###", ".###"], path)
    assert any("leaves [(0, 0), (1, 0), (2, 0)] behind" in text for text in sentences(player))
    assert board_at(player, 6)["faults"] == [((2, 0), (0, 1))] and path == [(0, 0)]


def test_giving_the_parameter_a_new_list_is_no_forgotten_undo():
    def first_column(n, queens):
        queens = queens + [0]
        return len(queens) < n and first_column(n, queens)

    assert not any("leaves" in text for text in sentences(explore_search(first_column, 3, [])))


def with_a_helper(n, queens):
    def fill():
        for column in built_in("14_backtracking").safe_columns(n, queens):
            queens.append(column)
            if len(queens) == n or fill():
                return True
            queens.pop()

    return queens if fill() else None


def with_copies(n, queens):
    safe = built_in("14_backtracking").safe_columns(n, queens)
    return len(queens) == n or any(with_copies(n, [*queens, column]) for column in safe)


def with_yields(n, queens):
    if len(queens) == n:
        yield queens
    for column in built_in("14_backtracking").safe_columns(n, queens):
        yield from with_yields(n, [*queens, column])


@pytest.mark.parametrize("search", [with_a_helper, with_copies, with_yields])
def test_other_styles_of_search_end_on_their_solution_and_count_as_trace_does(search):
    built_in("14_backtracking")  # or loading it would be part of the run
    player = explore_search(search, 4, [])
    assert [c for _, c in board_at(player, len(sentences(player)) - 1)["chosen"]] == [1, 3, 0, 2]
    counts = {
        re.search("after (.*), (with|at)", repr(p))[1] for p in (player, trace(search, 4, []))
    }
    assert len(counts) == 1


def test_a_runaway_search_shows_its_first_calls():
    player = explore_search(forever, 4, [])
    assert len(player.timeline.calls) == 24 and "kept making calls" in repr(player)


@pytest.mark.parametrize(
    ("name", "n", "said"),
    [("all_queens", 6, "153 calls"), ("all_queens", 8, "2,057 calls"), ("place_queens", 1, "[0]")],
)
def test_a_search_of_any_size_is_legible(name, n, said):
    picture = explore_search(getattr(built_in("14_backtracking"), name), n, [])._widget._still()
    assert said in picture.alt and lettering_faults(picture) == []


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: explore_drawing(short_marks, 0, 8, target="fern"), "one of 'ruler'"),
        (lambda: explore_drawing(short_marks, 0, 8, target="koch"), "after the depth"),
        (lambda: explore_drawing([]), "not a function"),
        (lambda: explore_search(forever, ["S.", "E"], []), "one length"),
        (lambda: explore_search(forever, 50, []), "from 1 to 12"),
        (lambda: explore_search(forever, 4, None), "must be a list"),
    ],
)
def test_bad_input_names_the_way_out(attempt, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        attempt()
