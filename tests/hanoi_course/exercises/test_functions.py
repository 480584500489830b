"""Checks of functions: which tag a mistake gets, and what counts as recursion."""

from dataclasses import replace

import pytest

from hanoi_course.exercises.catalog import find, mark
from recursion_tutor.exercises.checking import check_answer
from tests.hanoi_course.exercises.support import run_cell


def define(source, name="f"):
    return run_cell(source, {"__name__": "__main__"})[name]


LOST = "def f(items):\n if not items: return 1\n items[0] * f(items[1:])"


@pytest.mark.parametrize(
    ("id", "source", "tag"),
    [
        ("multiply-all", LOST, "lost-result"),
        ("multiply-all", "def f(items): print(1)", "printed-not-returned"),
        ("linked-length", "def f(c):\n if not c: return 0\n 1 + f(c[1])", "lost-result"),
        ("sum-to", "def f(n):\n if not n: return 0\n n + f(n - 1)", "lost-result"),
    ],
)
def test_a_result_of_none_gets_its_general_kind_in_every_lesson(id, source, tag):
    verdict = mark(id, define(source))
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
    assert mark("count-moves", define(source)).passed


@pytest.mark.parametrize(("last", "passes"), [("total", True), ("n * (n + 1) // 2", False)])
def test_a_helper_counts_only_if_its_result_is_used(last, passes):
    source = f"def f(n):\n def go(k): return k and k + go(k - 1)\n total = go(n)\n return {last}"
    assert mark("sum-to", define(source)).passed == passes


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
    verdict = check_answer(replace(exercise, starter=""), define(exercise.starter, exercise.name))
    assert verdict.status in ("wrong", "crashed") and untrue not in verdict.message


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
    "step", ["if found := queens.append(c) or f(n, queens):", "if found := f(n, queens.append(c)):"]
)
def test_a_list_of_choices_that_is_mishandled_is_never_blamed_on_an_innocent_line_for_certain(step):
    verdict = mark("place-queens", define(QUEENS.format(step)))
    assert verdict.status in ("wrong", "crashed")
    assert verdict.line == 6 or not verdict.certain


@pytest.mark.parametrize(
    ("step", "kind"), [("f(n // 100)", "wrong-step"), ("f(m)", "crash"), ("[f(n // 10)]", "crash")]
)
def test_a_slip_in_the_step_is_blamed_on_the_step(step, kind):
    function = define(f"def f(n):\n if n < 10: return 1\n return 1 + {step}")
    verdict = mark("how-many-digits", function)
    assert (verdict.mistake, verdict.line) == (kind, 3)
