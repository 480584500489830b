"""Checks of functions: which tag a mistake gets, and what counts as recursion."""

import pytest

from hanoi_kit.exercises.judging import mark
from tests.diagnosis.calls.support import define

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
