from functools import cache

import pytest

from hanoi_kit import plot_pieces
from tests.hanoi_kit.plots.looks import lettering_faults


def middle(word):
    return word if len(word) < 2 else middle(word[1:-1])


def halves(items):
    half = len(items) // 2
    return items if half == 0 else halves(items[half:]) + halves(items[:half])


def turn(chain, done):
    return turn(chain[1], (chain[0], done)) if chain else done


@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def total(items):
    def from_index(i):
        return sum(items[i : i + 1]) + from_index(i + 1) if i < len(items) else 0

    return from_index(0)


def texts(picture):
    return [text.get_text() for text in picture.axes[0].texts]


def test_a_piece_stands_under_the_place_it_was_cut_from():
    picture = plot_pieces(middle, "abcde")
    xs = [text.get_position()[0] for text in picture.axes[0].texts if text.get_text() == "c"]
    assert xs == pytest.approx([xs[0]] * 3) and texts(picture).count("returns 'c'") == 3


def test_each_level_of_a_tree_is_added_up():
    sums = [text for text in texts(plot_pieces(halves, [1, 2, 3, 4])) if "call" in text]
    assert sums == ["1 call, 4 items", "2 calls, 4 items", "4 calls, 4 items", "7 calls, 12 items"]


def test_an_accumulator_is_shown_as_it_grows():
    shown = [text for text in texts(plot_pieces(turn, (1, (2, None)), None)) if "done" in text]
    assert shown == ["done=None", "done=1 → None", "done=2 → 1 → None"]


def test_the_helper_that_recurses_is_drawn_and_a_cache_hides_nothing():
    assert "3 levels" in plot_pieces(total, [5, 6]).alt
    assert plot_pieces(fib, 4).alt == plot_pieces(fib, 4).alt


def test_a_list_is_drawn_as_it_was_and_left_as_it_was():
    def drain(items):
        return items and items.pop() and drain(items)

    items = [7, 8]
    assert texts(plot_pieces(drain, items)).count("7") == 2 and items == [7, 8]


def forever(word):
    return forever(word)


def first_half(numbers):
    return numbers[1:] and first_half(numbers[: (numbers.stop - numbers.start) // 1000])


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ((forever, "ab"), "only the first calls"),
        ((middle, 5), "TypeError"),
        ((middle, "w" * 21), "11 levels"),
        ((halves, list(range(1000, 1064))), "127 calls"),
        ((fib, 7), "returned 13"),
        ((first_half, range(10**20)), "8 calls"),
        ((lambda: None,), "1 call"),
    ],
)
def test_any_run_is_drawn_legibly(case, said):
    picture = plot_pieces(*case)
    assert said in picture.alt and lettering_faults(picture) == []


@pytest.mark.parametrize(
    ("case", "advice"),
    [((middle, "a" * 60), "use trace"), ((len, "a"), "nothing to draw"), ((3,), "not a function")],
)
def test_a_refusal_names_the_way_out(case, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        plot_pieces(*case)


def with_an_accumulator(base, exponent, so_far=1):
    return with_an_accumulator(base, exponent - 1, so_far * base) if exponent else so_far


def with_an_inner_helper(base, exponent):
    def times(left):
        return base * times(left - 1) if left else 1

    return times(exponent)


@pytest.mark.parametrize("power", [with_an_accumulator, with_an_inner_helper])
def test_piece_fits_a_recursion_with_more_or_fewer_parameters(power):
    shown = texts(plot_pieces(power, 9, 3, piece=lambda base, exponent: exponent))
    assert [text for text in shown if text.isdigit()] == ["3", "2", "1", "0"]
