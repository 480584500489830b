"""Hidden tests in a notebook for nbgrader, in both of their stored forms."""

from collections import Counter, namedtuple
from fractions import Fraction

import numpy
import pytest

from hanoi_course.exercises.catalog import ADDED
from hanoi_kit import Verdict, check_hidden
from hanoi_kit.exercises.hidden import Hidden, try_hidden
from recursion_tutor.exercises.literals import from_literals

RIGHT = Verdict("right", "")


@pytest.fixture(params=[1, 2], ids=["format 1", "format 2"])
def settled(request, monkeypatch):
    """Judges an answer on two hidden cases, of an exercise that has two visible ones."""
    own = {"id": "my-f", "name": "my_f", "title": "F", "kind": "write", "starter": ""}
    monkeypatch.setitem(ADDED, "my-f", from_literals(own | {"results": [((8,), 1), ((9,), 1)]}))

    def settle(answer, wanted, verdict=RIGHT, partial=False):
        cases = {"results": [((1,), wanted), ((2,), wanted)], "partial": partial}
        if request.param == 2:
            return check_hidden("my-f", answer, verdict, **cases)
        hidden = Hidden(name="my_f", visible=2, judge="", prints=False, **cases)
        return hidden.settle(verdict, try_hidden(answer, hidden.questions))

    return settle


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (Counter("aa"), {"a": 2}),
        ([namedtuple("Pair", "x y")(1, 2)], [(1, 2)]),
        (numpy.int64(3), 3),
        (0.1 + 0.2, 0.3),
        (frozenset([1]), {1}),
        ([Fraction(1, 2)], [0.5]),
    ],
)
def test_a_result_that_would_pass_a_visible_case_passes_a_hidden_one(settled, got, wanted):
    assert settled(lambda n: got, wanted).passed


@pytest.mark.parametrize(
    "answer", [lambda n: n, lambda n: 1 // (2 - n), lambda n: 1 if n == 1 else input()]
)
def test_a_missed_case_is_shown_and_costs_points(settled, answer):
    verdict = settled(answer, 1)
    assert (verdict.score, verdict.mistake) == (0, "hidden-case") and "my_f(2)" in verdict.message
    assert settled(answer, 1, partial=True).score == 3 / 4
    assert settled(answer, 1, Verdict("wrong", "", score=1 / 2), partial=True).score == 2 / 4


@pytest.mark.parametrize("answer", [..., lambda n: 1])
def test_hidden_cases_earn_nothing_without_a_visible_one(settled, answer):
    assert settled(answer, 1, Verdict("untried", ""), partial=True).score == 0
