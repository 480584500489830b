"""A class that commit 0a577fe assigned and marked, with an instructor's own exercises.

That commit wrote class-0a577fe/, but for the inputs: mine.py, the roster and the answers. The
download's path in results.db was then shortened. Never write it again from a later commit.
"""

import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from hanoi_kit.cli import main
from tests.promises.support import HERE, read_csv, read_json, sources
from tools.nbgrader_course import nbgrader

pytestmark = pytest.mark.slow

COLUMNS = [
    "count-stars",
    "find-lowest",
    "print-steps",
    "why-it-stops",
    "sum-to",
    "return-the-moves",
    "recursive-solver",
    "total",
]
CHECKED = {  # Ben misses a hidden case in each of the first two.
    "ada": ["4", "3", "2", "", "2", "3", "5", "19"],
    "ben": ["3.33", "0", "0", "", "0", "0", "0", "3.33"],
    "cy": ["0", "0", "2", "", "0", "0", "0", "2"],
    "dee": ["0"] * 8,
}
WITH_TYPED_MARKS = CHECKED | {
    "ada": ["4", "3", "2", "2", "2", "3", "5", "19.5"],
    "ben": ["3.33", "0", "0", "0.5", "1", "0", "0", "4.83"],
    "eve": [""] * 8,
}


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "class-0a577fe", tmp_path / "class"))


def grade(submissions, folder="marks"):
    assert main(["grade", "hw1.ipynb", submissions, "-o", folder, "--exercises", "mine.py"]) == 0
    rows = read_csv(f"{folder}/grades.csv")
    return {row["student"]: [row[column] for column in COLUMNS] for row in rows}


def page(name):
    return Path(f"marks/{name}.html").read_text(encoding="utf-8")


def test_the_assignment_gives_the_same_marks():
    assert grade("submissions.zip", "new marks") == CHECKED


def test_the_assignments_checks_work_for_a_student():
    import nbclient
    import nbformat

    answers = read_json("answers.json")
    setup = next(source for source in sources("hw1.ipynb") if "begin_assignment(" in source)
    cells = [setup]
    for student in "ada", "ben":
        for id in COLUMNS[:3]:
            check = f"check({id!r}, {id.replace('-', '_')})"
            cells.append(f"{answers[student][id]}\nprint({check}.status)")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in cells])
    shown = [cell.outputs[-1].text.strip() for cell in nbclient.execute(notebook).cells[1:]]
    assert shown == ["right"] * 5 + ["wrong"]  # a student's check has no hidden cases


def test_marking_again_keeps_the_roster_and_all_that_was_typed():
    assert grade("submissions.zip") == WITH_TYPED_MARKS
    typed = {
        (row["student"], row["exercise"], row["mark"], row["comment"], row["notes"])
        for row in read_csv("marks/manual.csv")
    }
    assert typed == {
        ("ada", "why-it-stops", "2", "Clear.\nZażółć gęślą jaźń.", ""),
        ("ada", "adjustment", "-1.5", "Two days late.", ""),
        ("ben", "why-it-stops", "0.5", "What gets smaller?", "ask in class"),
        ("ben", "sum-to", "1", "On appeal.", ""),
        ("cy", "why-it-stops", "", "", ""),
    }
    assert "Zażółć gęślą jaźń." in page("feedback/ada") and "Student Ada" in page("feedback/ada")


def test_a_late_file_joins_those_that_only_results_db_holds():
    with ZipFile("submissions.zip") as download:
        Path("eve.ipynb").write_bytes(download.read("ada.ipynb"))
    Path("submissions.zip").unlink()
    assert grade("eve.ipynb") == WITH_TYPED_MARKS | {"eve": CHECKED["ada"]}
    assert re.search('role="img"[^>]*Peg A holds', page("feedback/ben"))  # his solver's picture
    assert "On appeal." in page("feedback/ben")
    counted = set(re.findall(r">([a-z-]+)<", page("report")))
    assert {"wrong-pegs", "lost-result", "hidden-case"} <= counted
    assert "returns-none" not in counted  # stored for Cy's `sum_to`, and since retired


def test_real_nbgrader_gives_the_same_marks_for_the_released_source():
    course = Path("course").resolve()
    (course / "source/hw1").mkdir(parents=True)
    shutil.copy("hw1-for-nbgrader.ipynb", course / "source/hw1/hw1.ipynb")
    nbgrader(course, "generate_assignment", "hw1")
    for student, answers in read_json("answers.json").items():
        notebook = read_json(course / "release/hw1/hw1.ipynb")
        for cell in notebook["cells"]:
            label = cell["metadata"].get("hanoi_kit", {})
            if label.get("role") == "answer":
                cell["source"] = answers.get(label["exercise"], cell["source"])
        (course / "submitted" / student / "hw1").mkdir(parents=True)
        (course / "submitted" / student / "hw1/hw1.ipynb").write_text(json.dumps(notebook))
    nbgrader(course, "autograde", "hw1")
    nbgrader(course, "export")
    scores = {row["student_id"]: float(row["score"]) for row in read_csv(course / "grades.csv")}
    assert scores == {"ada": 19, "ben": 3.33, "cy": 2, "dee": 0}
