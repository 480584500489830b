"""Real nbgrader gives the marks that we give."""

import json
import shutil

import nbformat
import pytest

from hanoi_classroom.sample import answered
from hanoi_course.exercises.catalog import all_exercises, find
from hanoi_course.exercises.cells import starter
from hanoi_course.notebook_reader import label_of
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import grade, hand_in, read_csv
from tools.nbgrader_course import nbgrader

pytestmark = pytest.mark.slow

pytest.importorskip("nbgrader")

IDS = ["recursive-solver", "fix-make-move", "count-up-order", "deepest-stack", "why-trust"]


def release(folder, *chosen):
    course = folder / "course"
    command = [
        "assign",
        *chosen,
        "-o",
        str(folder / "handout/hw1.ipynb"),
        "--nbgrader",
        str(course),
    ]
    assert main(command) == 0
    nbgrader(course, "generate_assignment", "hw1")
    return course, nbformat.read(course / "release/hw1/hw1.ipynb", as_version=4)


def test_every_exercise_is_released_with_its_starter_and_labels(tmp_path):
    _, released = release(tmp_path, *all_exercises())
    answers = {
        label_of(c)["exercise"]: c for c in released.cells if label_of(c).get("role") == "answer"
    }
    assert list(answers) == list(all_exercises())
    for id, cell in answers.items():
        assert cell.source == f"{starter(id)}\n\n\n# YOUR CODE HERE\nraise NotImplementedError()"


def test_the_same_marks_for_right_partly_right_and_untouched_work(tmp_path):
    course, released = release(tmp_path, *IDS, "--points", "count-up-order=2.5")
    work = {
        "right": answered(released, {id: find(id).code for id in IDS}),
        "half": answered(released, {"deepest-stack": 'deepest = {"4 disks": 4, "10 disks": 1}'}),
        "untouched": released,
    }
    for student, notebook in work.items():
        (course / "submitted" / student / "hw1").mkdir(parents=True)
        (course / "submitted" / student / "hw1/hw1.ipynb").write_text(json.dumps(notebook))
    nbgrader(course, "autograde", "hw1")
    nbgrader(course, "export")
    theirs = {
        row["student_id"]: (float(row["score"]), float(row["max_score"]))
        for row in read_csv(course / "grades.csv")
    }
    hand_in(tmp_path, {})
    shutil.copy(tmp_path / "handout/hw1.ipynb", tmp_path)
    rows = grade(tmp_path, inbox="course/submitted")
    ours = {id: (float(row["total"]), float(row["possible"])) for id, row in rows.items()}
    assert ours == theirs == {"right": (11.5, 13.5), "half": (1, 13.5), "untouched": (0, 13.5)}
