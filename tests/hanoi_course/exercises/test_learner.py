"""check, hint, solution and progress, as a learner meets them."""

import json
import re
import subprocess
import sys

import pytest

from hanoi_course.exercises import catalog, cells, learner, lesson_files
from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.notes import Progress, Row
from hanoi_course.notebook_reader import label_of
from hanoi_kit import Verdict, begin_assignment, check, hint, progress, solution
from tests.hanoi_course.exercises.support import run, verdict_on


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(learner, "record", learner.Record())
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)


def test_hints_come_one_at_a_time_and_then_stay():
    first, second, third = find("legal-move").hints
    shown = [repr(hint("legal-move")) for _ in range(4)]
    assert first in shown[0] and second not in shown[0]
    assert second in shown[1] and third not in shown[1]
    assert third in shown[2] and shown[3] == shown[2]


def test_hints_are_folded_one_inside_another_under_a_verdict_that_needs_them():
    verdict = check("first-check", 4)
    shown, _ = verdict._repr_mimebundle_()
    count = len(find("first-check").hints)
    assert isinstance(verdict, Verdict) and "Hint" not in shown["text/plain"] + verdict.html()
    assert re.findall("</?details", shown["text/html"])[-2 * count :] == (
        ["<details"] * count + ["</details"] * count
    )
    assert "Hint" not in check("first-check", 5)._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize(("answer", "status"), [(5, "right"), (4, "wrong"), (..., "untried")])
def test_a_saved_verdict_says_in_its_metadata_what_was_found(answer, status):
    _, metadata = check("first-check", answer)._repr_mimebundle_()
    assert metadata == {"hanoi_kit": {"exercise": "first-check", "status": status}}


def test_a_solution_has_code_that_passes_and_its_reasoning():
    note = solution("legal-move")
    assert check("legal-move", run("legal-move", note.code)["is_legal"]).passed
    assert find("legal-move").reasoning in repr(note)
    assert "moving &lt; below" in note._repr_html_()


@pytest.mark.parametrize("ask", [hint, solution, lambda id: check(id, 1)])
def test_an_unknown_id_is_refused_and_not_recorded(ask):
    with pytest.raises(ValueError, match="'legal-move'"):
        ask("legal-mov")
    assert "Nothing checked yet" in repr(progress())


def test_progress_lists_this_lesson_with_its_verdicts():
    check("own-variables", [3, 2, 1])
    check("own-variables", [3, 2, 1, 1, 2, 3])
    check("deepest-stack", {"4 disks": 4, "10 disks": 512})
    text = repr(progress())
    assert text.startswith("1 of 10 exercises done, 2 of 19 points (a person marks 2 more")
    assert "deepest-stack | not right yet | 1 of 2" in text
    assert "will-it-stop | to do | 0 of 3" in text
    assert "legal-move" not in text


def test_in_an_assignment_the_latest_try_counts():
    begin_assignment({"first-check": 1})
    check("first-check", 5)
    check("first-check", 4)
    assert repr(progress()).startswith("0 of 1 ")


def test_progress_knows_the_open_notebook_before_any_check(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "course/01_the_puzzle-Copy1.ipynb")
    assert "legal-move | to do" in repr(progress())
    assert "sum-to" not in repr(progress())


def test_an_assignment_has_its_own_points_and_no_solutions():
    begin_assignment({"first-check": 2.5, "legal-move": 10, "why-trust": 3})
    check("first-check", 5)
    assert repr(progress()).startswith("1 of 3 exercises done, 2.5 of 12.5 points (a person")
    assert solution("legal-move").code == ""
    assert "solution(" not in "".join(repr(hint("legal-move")) for _ in range(3))
    assert "solution(" not in check("why-trust", "It is a ladder.").message


@pytest.mark.parametrize("points", [{"nope": 1}, {"sum-to": -1}, {"sum-to": "2"}, ["sum-to"]])
def test_a_bad_assignment_changes_nothing(points):
    with pytest.raises((TypeError, ValueError)):
        begin_assignment(points)
    assert solution("sum-to").code


def test_a_check_loads_nothing_heavy():
    script = (
        "import sys; from hanoi_kit import check, solution\n"
        "exec(solution('recursive-solver').code)\n"
        "assert check('recursive-solver', hanoi).passed\n"
        "assert not {'matplotlib', 'numpy', 'ipywidgets', 'nbformat'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


WRONG_FIX = """
def count_pairs(socks):
    return 0 if socks <= 0 else 1 + count_pairs(socks - 2)
"""


@pytest.fixture
def move_lessons(monkeypatch, tmp_path):
    """Call this to have the lessons read afresh, from `tmp_path`."""

    def move():
        monkeypatch.setattr(lesson_files, "notebooks_folder", lambda: tmp_path)
        catalog._content.cache_clear()

    yield move
    catalog._content.cache_clear()


def test_saving_over_a_lesson_does_not_change_its_starters(move_lessons, tmp_path):
    original, notebook = (
        cells.starter("fix-never-ends"),
        lesson_files.read_lesson("03_the_call_stack"),
    )
    for cell in notebook["cells"]:
        if label_of(cell).get("role") == "answer":
            cell["source"] = WRONG_FIX
    (tmp_path / "03_the_call_stack.ipynb").write_text(json.dumps(notebook))
    move_lessons()
    assert verdict_on("fix-never-ends", WRONG_FIX).status == "wrong"
    assert verdict_on("fix-never-ends", original).status == "untried"
    assert cells.exercise_cells("fix-never-ends")[-2]["source"] == original


@pytest.mark.parametrize("contents", [None, "", '{"cells": [', "[]", '{"cells": []}'])
def test_checks_outlive_a_missing_or_damaged_lesson(move_lessons, tmp_path, contents):
    answer = run("fix-never-ends", WRONG_FIX)["count_pairs"]
    if contents is not None:
        (tmp_path / "03_the_call_stack.ipynb").write_text(contents)
    move_lessons()
    assert check("fix-never-ends", answer).mistake == "counts-odd-sock"
    with pytest.raises((OSError, ValueError), match="03_the_call_stack"):
        cells.exercise_cells("fix-never-ends")


def test_a_reopened_assignment_says_what_to_run():
    begin_assignment({"sum-to": 2})
    assert "Run All Cells" in repr(progress()) and "Run All Cells" in progress()._repr_html_()
    check("sum-to", lambda n: 0)
    assert "Run All Cells" not in repr(progress())


def test_progress_promises_no_points_that_hidden_cases_may_take():
    text = repr(Progress([Row("mine", "Mine", "right", 5, 5, has_hidden=True)]))
    assert text.count("up to 5 of 5") == 2 and "solved" not in text
