"""Reading the instructor's copy, with their file of exercises, and settling hidden cases."""

import json
from collections import Counter, namedtuple
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_course.exercises.cells import code_cell, text_cell
from hanoi_kit.cli import main
from hanoi_kit.exercises.hidden import Hidden, try_hidden
from recursion_tutor.feedback.verdict import Verdict
from tests.hanoi_classroom.assign.own import MINE, assign

HW, FILE = Path("hw.ipynb"), Path("mine.py")
RIGHT = Verdict("right", "")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_file_is_needed():
    assign()
    with pytest.raises(ValueError, match="dashes, triple-up, why-halt.*--exercises"):
        read_assignment(HW)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("0, 1, 2, 5", "0, 1, 2, 6", "triple-up .*line 18.* visible cases"),
        ("return 3 *", "return 2 *", "visible cases or results"),
        ("partial=True", "partial=False", "`partial`"),
        ("why_halt", "why_stop", "why-halt is missing; why-stop .* is not in the assignment"),
    ],
)
def test_a_file_that_differs_is_refused(old, new, words):
    assign()
    FILE.write_text(MINE.replace(old, new))
    with pytest.raises(ValueError, match=words):
        read_assignment(HW, [FILE])


def test_hidden_cases_hints_and_wording_may_change():
    assign(MINE, "--no-hints")
    FILE.write_text(MINE.replace("[4, 31]", "[3, 6, 7]").replace("first one", "1st") + "# Done.")
    assignment = read_assignment(HW, [FILE])
    assert assignment.hidden["triple-up"].results == [((3,), 27), ((6,), 729), ((7,), 2187)]
    assert "729" not in assignment.terms + assignment.hidden["triple-up"].questions


def settled(answer, wanted, verdict=RIGHT, partial=False):
    hidden = Hidden("f", [((1,), wanted), ((2,), wanted)], 2, partial, "", False)
    replies = json.loads(json.dumps(try_hidden(answer, hidden.questions)))
    return hidden.settle(verdict, replies)


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (Counter("aa"), {"a": 2}),
        ([namedtuple("Pair", "x y")(1, 2)], [(1, 2)]),
        (numpy.int64(3), 3),
        (0.1 + 0.2, 0.3),
        (frozenset([1]), {1}),
    ],
)
def test_a_result_that_would_pass_a_visible_case_passes_a_hidden_one(got, wanted):
    assert settled(lambda n: got, wanted).passed


def test_a_result_that_cannot_travel_is_not_called_wrong():
    assert settled(lambda n: [Fraction(1, 2)], [0.5]).status == "unclear"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda n: n, "`f(2)` returned `2`, but it should be `1`"),
        (lambda n: 1 // (2 - n), "`f(2)` raised `ZeroDivisionError"),
        (lambda n: 1 if n == 1 else input(), "`f(2)` did not finish"),
    ],
)
def test_a_missed_case_is_shown_and_costs_points(answer, words):
    verdict = settled(answer, 1)
    assert (verdict.score, verdict.mistake) == (0, "hidden-case") and words in verdict.message
    assert settled(answer, 1, partial=True).score == 3 / 4
    assert settled(answer, 1, Verdict("wrong", "", score=1 / 2), partial=True).score == 2 / 4


@pytest.mark.parametrize("replies", [None, [], ["=1"], [1, 1], ["=one", "=1"], "=1"])
def test_replies_that_make_no_sense_earn_nothing(replies):
    hidden = Hidden("f", [((1,), 1), ((2,), 1)], 2, True, "", False)
    assert hidden.settle(RIGHT, replies).status == "unclear"


@pytest.mark.parametrize(
    ("added", "count"),
    [
        ([code_cell("a", "# exercise: extra\ndef extra(n):\n    return n")], 1),
        ([code_cell("a", "def extra(n):\n    # YOUR CODE HERE\n    raise NotImplementedError")], 1),
        ([text_cell("a", "### Exercise 9\nAdd up."), code_cell("b", "total = ...")], 1),
        ([code_cell("a", "def f(n):\n    pass"), code_cell("b", 'check("f", f)')], 1),
        ([code_cell("a", "# exercise: one\nx = 1"), code_cell("b", "# exercise: two\nx = 2")], 2),
        ([text_cell("a", "## Notes\nAn exercise a day."), code_cell("b", "import math")], 0),
    ],
)
def test_cells_that_look_like_an_exercise_get_a_warning(added, count):
    notebook = assign(MINE, "sum-to", "--text", "sum-to=## Question 2")
    notebook["cells"][-2:-2] = added
    HW.write_text(json.dumps(notebook))
    warnings = read_assignment(HW, [FILE]).warnings
    assert len(warnings) == count and all("not marked" in each for each in warnings)


def test_nothing_that_assign_writes_gets_a_warning():
    lessons = [str(number) for number in range(15)]
    assert main(["assign", *lessons, "practice", "-o", str(HW), "--repo", "github.com/a/b"]) == 0
    assert read_assignment(HW).warnings == []
