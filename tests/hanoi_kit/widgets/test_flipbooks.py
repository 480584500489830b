"""`explore_drawing` and `explore_search`."""

from itertools import repeat

import numpy as np
import pytest

from hanoi_kit import explore_drawing, explore_search
from hanoi_kit.plots.pages import turn_to
from recursion_tutor.figures.style import INK, RED
from tests.hanoi_course.lessons.support import built_in
from tests.hanoi_kit.plots.looks import lettering_faults


def sentences(book):
    return [text for text, _ in book._view.scene["pages"]]


def showing(book, page, panel):
    turn_to(book._still(), page)
    return [line for line in book._still().axes[panel].lines if line.get_visible()]


def short_marks(depth, left, right):
    x = (left + right) / 2
    smaller = depth and short_marks(depth - 1, left, x) + short_marks(depth - 1, x, right)
    return [((x, 1), (x, 0)), ((x, 0), (x + depth - 1, 0)), *smaller] if depth else []


def test_a_drawing_opens_at_the_first_wrong_depth_with_the_difference_marked():
    book = explore_drawing(short_marks, 0, 8, target="ruler")
    assert book._view.scene["first"] == 2 and "matches" in sentences(book)[1]
    (extra,) = (line for line in showing(book, 2, 0) if line.get_color() == RED)
    (missing,) = (line for line in showing(book, 2, 1) if line.get_color() == INK)
    np.testing.assert_allclose(extra.get_xydata(), [[4, 0], [5, 0], [np.nan] * 2])
    np.testing.assert_allclose(missing.get_xydata(), [[4, 1], [4, 2], [np.nan] * 2])
    assert lettering_faults(book._still()) == []


def test_a_right_drawing_matches_at_every_depth():
    book = explore_drawing(built_in("13_fractals").koch, (0, 0), 0, 9, target="koch")
    assert all(text.endswith("It matches the target.") for text in sentences(book))
    assert "1,024 segments" in sentences(book)[-1]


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
        (lambda *_: [((0, 0), (1e300, 1))], "should not be there"),
        (forever, "kept making calls"),
    ],
)
def test_a_broken_drawing_is_explained_beside_the_target(function, said):
    book = explore_drawing(function, 0, 8, target="ruler")
    assert said in book._still().alt and book._still().png()


def test_the_dead_ends_of_four_queens_are_marked_as_they_return():
    book = explore_search(built_in("14_backtracking").all_queens, 4, [])
    assert sentences(book)[-1].endswith("after 17 calls, with 8 dead ends.")
    assert sentences(book)[3] == "The call with a queen in row 1, column 2 returns []: a dead end."
    crosses = [sum(line.get_marker() == "X" for line in showing(book, k, 1)) for k in (2, 3, 34)]
    assert crosses == [1, 2, 9]  # one is in the key
    assert showing(book, 2, 0)[0].get_xydata().tolist() == [[0, 0], [2, 1]]


def test_a_forgotten_undo_is_named_and_its_jump_drawn():
    path = [(0, 0)]
    book = explore_search(built_in("14_backtracking").careless, ["S..E", ".###", ".###"], path)
    assert any("leaves [(0, 0), (1, 0), (2, 0)] behind" in text for text in sentences(book))
    (jump,) = (line for line in showing(book, 6, 0) if line.get_color() == RED)
    assert jump.get_xydata().tolist() == [[0, 2], [1, 0]] and path == [(0, 0)]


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


@pytest.mark.parametrize("search", [with_a_helper, with_copies])
def test_other_styles_of_search_end_on_their_solution(search):
    book = explore_search(search, 4, [])
    queens = showing(book, len(sentences(book)) - 1, 0)[0]
    assert list(queens.get_xdata()) == [1, 3, 0, 2]


@pytest.mark.parametrize(
    ("name", "n", "said"),
    [("all_queens", 6, "153 calls"), ("all_queens", 8, "first 200"), ("place_queens", 1, "[0]")],
)
def test_a_search_of_any_size_is_legible(name, n, said):
    still = explore_search(getattr(built_in("14_backtracking"), name), n, [])._still()
    assert said in still.alt and lettering_faults(still) == []


def test_a_runaway_search_shows_its_first_calls():
    assert "first 20 calls" in sentences(explore_search(forever, 4, []))[-1]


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
