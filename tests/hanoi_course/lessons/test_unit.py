"""The code and the numbers that lessons 11 to 14 show."""

from itertools import permutations
from math import dist, gcd

import pytest

from tests.hanoi_course.lessons.support import built_in


def test_the_largest_tile_is_the_greatest_common_divisor():
    tile = built_in("11_smaller_pieces").largest_tile
    assert all(tile(a, b) == gcd(a, b) for a in range(30) for b in range(30))


@pytest.mark.parametrize(("size", "most"), [(15, 4), (1000, 10)])
def test_the_most_guesses(size, most):
    guess, numbers = built_in("12_divide_and_conquer").guess_by_halves, range(1, size + 1)
    assert max(guess(numbers, secret) for secret in numbers) == guess(numbers, 1) == most


def test_seven_items_take_from_10_to_21_comparisons():
    comparisons = built_in("12_divide_and_conquer").comparisons
    counts = [comparisons(list(order)) for order in permutations(range(7))]
    assert (min(counts), max(counts)) == (10, 21)


def test_the_lessons_fractals_have_their_known_sizes():
    lesson = built_in("13_fractals")
    curve = lesson.koch(5, (0, 0), 0, 1)
    assert len(curve) == 1024
    assert sum(dist(*segment) for segment in curve) == pytest.approx(4.214, abs=1e-3)
    assert len(lesson.branches(6, (0, 0), 90, 1)) == 127


def test_the_queens_have_their_known_counts():
    lesson = built_in("14_backtracking")
    assert [len(lesson.all_queens(n, [])) for n in range(1, 9)] == [1, 0, 0, 2, 10, 4, 40, 92]
    assert [lesson.count_calls(n, []) for n in (4, 6, 8)] == [17, 153, 2057]
    assert lesson.careless(["S.E", ".##"], [(0, 0)]) == [(0, 0), (1, 0), (0, 1), (0, 2)]
