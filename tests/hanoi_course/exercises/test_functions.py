"""Checks of functions: which tag a mistake gets, and what counts as recursion."""

import pytest

from hanoi_course.exercises.catalog import find, mark
from recursion_tutor.exercises.exercise import Wrong
from tests.recursion_tutor.diagnosis.support import define

LOST = "def f(items):\n if not items: return 1\n items[0] * f(items[1:])"


@pytest.mark.parametrize(
    ("id", "source", "tag"),
    [
        ("multiply-all", LOST, "lost-result"),
        ("multiply-all", "def f(items): print(1)", "printed-not-returned"),
        ("linked-length", "def f(c):\n if not c: return 0\n 1 + f(c[1])", "lost-result"),
        ("sum-to", "def f(n):\n if not n: return 0\n n + f(n - 1)", "returns-none"),
    ],
)
def test_only_the_first_lessons_keep_their_own_tag_for_none(id, source, tag):
    verdict = mark(id, define(source)[0])
    assert (verdict.status, verdict.mistake) == ("wrong", tag)


@pytest.mark.parametrize("blank", [None, 0, -1])
def test_a_table_that_is_already_filled_is_still_a_recursion(blank):
    source = f"""
        known = [{blank}] * 500
        def f(n):
            if n and known[n] == {blank}:
                known[n] = 2 * f(n - 1) + 1
            return n and known[n]
        f(200)"""
    assert mark("count-moves", define(source)[0]).passed


@pytest.mark.parametrize(("last", "passes"), [("total", True), ("n * (n + 1) // 2", False)])
def test_a_helper_counts_only_if_its_result_is_used(last, passes):
    source = f"def f(n):\n def go(k): return k and k + go(k - 1)\n total = go(n)\n return {last}"
    assert mark("sum-to", define(source)[0]).passed == passes


@pytest.mark.parametrize(
    ("id", "untrue"),
    [
        ("strike-out", "step is right"),
        ("with-commas", "base case is right"),
        ("way-down", "Is that the smaller problem"),
    ],
)
def test_a_verdict_on_a_starter_says_nothing_false(id, untrue):
    exercise = find(id)
    with pytest.raises(Wrong) as wrong:
        exercise.check(define(exercise.starter, exercise.name)[0])
    assert untrue not in wrong.value.verdict.message


QUEENS = """
def f(n, queens):
    if len(queens) == n:
        return queens
    for c in range(n):
        if all(abs(c - q) not in (0, len(queens) - r) for r, q in enumerate(queens)):
            {}
                return found
"""


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("if found := queens.append(c) or f(n, queens):  # here", "still in the list"),
        ("if found := f(n, queens.append(c)):  # here", "has no answer"),
    ],
)
def test_a_list_of_choices_that_is_mishandled_is_blamed_on_the_caller(step, words):
    function, line = define(QUEENS.format(step))
    verdict = mark("place-queens", function)
    assert verdict.line == line and words in verdict.message, verdict.message


@pytest.mark.parametrize(
    ("step", "words"),
    [("f(n / 10)", "`//`"), ("f(m)", "spelt"), ("[f(n // 10)]", "sort of value")],
)
def test_the_question_fits_the_error(step, words):
    function, _ = define(f"def f(n): return 1 if n < 10 else 1 + {step}")
    assert words in mark("how-many-digits", function).message
