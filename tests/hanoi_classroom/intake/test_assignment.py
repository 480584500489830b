"""Reading the instructor's copy, with their file of exercises."""

import json
from pathlib import Path

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_course.exercises.cells import code_cell, text_cell
from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import MINE, assign

HW, FILE = Path("hw.ipynb"), Path("mine.py")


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
    hidden = assignment.exercises["triple-up"].hidden
    assert hidden.results == [((3,), 27), ((6,), 729), ((7,), 2187)]
    assert "729" not in assignment.terms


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
