"""The lessons: their exercise cells match the modules, and they run untouched and solved."""

import ast
import re

import nbformat
import pytest

import hanoi_kit
from hanoi_kit.course import lessons
from hanoi_kit.exercises.catalog import find
from hanoi_kit.exercises.cells import exercise_cells, label, read_lesson, setup_cell, starter
from tests.exercises.support import EXERCISES, name_of
from tools.refresh import execute

every_lesson = pytest.mark.parametrize("lesson", [path.stem for path in lessons()])


@pytest.mark.parametrize("exercise", EXERCISES, ids=name_of)
def test_the_cells_match_the_module(exercise):
    *_, prompt, answer, check = (cell["source"] for cell in exercise_cells(exercise.id))
    assert prompt.startswith(f"### Exercise: {exercise.title}\n\n{exercise.byline}\n\n")
    assert not re.search(r"\b(as we saw|(cell|code|picture|exercise|function) above)\b", prompt)
    assert answer.splitlines()[0] == f"# exercise: {exercise.id}"
    assert check == f'check("{exercise.id}", {exercise.name})'


@every_lesson
def test_each_exercise_is_three_cells_in_a_row_after_its_given_cells(lesson):
    labels = [label(cell) for cell in read_lesson(lesson)["cells"]]
    prompts = {each["exercise"]: i for i, each in enumerate(labels) if each.get("role") == "prompt"}
    assert list(prompts) == [each.id for each in EXERCISES if each.lesson == lesson]
    for id, i in prompts.items():
        roles = "prompt", "answer", "check"
        assert labels[i : i + 3] == [{"exercise": id, "role": role} for role in roles]
    for i, each in enumerate(labels):
        if each.get("role") == "given":
            assert all(i < prompts[id] for id in (each["exercise"], *each.get("also", ())))


@every_lesson
def test_the_remembered_starters_are_current(lesson):
    for cell in read_lesson(lesson)["cells"]:
        if label(cell).get("role") == "answer":
            remembered = starter(label(cell)["exercise"])
            assert "".join(cell["source"]) == remembered, "run python -m tools.refresh"


@every_lesson
def test_the_first_code_cell_only_imports_public_names(lesson):
    first = next(cell for cell in read_lesson(lesson)["cells"] if cell["cell_type"] == "code")
    assert label(first) == {"role": "setup"}
    assert len(setup_cell(lesson)["source"].splitlines()) <= 2
    for node in ast.parse(setup_cell(lesson)["source"]).body:
        assert isinstance(node, ast.Import | ast.ImportFrom)
        if "hanoi_kit" in ast.unparse(node):
            assert node.module == "hanoi_kit"
            assert {each.name for each in node.names} <= set(hanoi_kit.__all__)


@every_lesson
def test_every_tool_that_the_learner_is_told_to_run_is_imported(lesson):
    text = "\n".join("".join(cell["source"]) for cell in read_lesson(lesson)["cells"])
    text += "".join(hint for each in EXERCISES if each.lesson == lesson for hint in each.hints)
    named = set(re.findall(r"`(\w+)\(", text)) & set(hanoi_kit.__all__)
    if "solver=" in text:
        named.add("diagnose")  # the player suggests it for a wrong solver
    imports = "\n".join(re.findall(r"from hanoi_kit import (.*)", text))
    assert named <= set(re.findall(r"\w+", imports))


@pytest.mark.parametrize("exercise", EXERCISES, ids=name_of)
def test_a_starter_leaves_room_to_type_below_its_def(exercise):
    """Under `def f(): ...`, an indented line is an IndentationError."""
    assert not re.search(r"^def .*: \.\.\.$", starter(exercise.id), re.MULTILINE)


@every_lesson
@pytest.mark.parametrize("solved", [False, True], ids=["untouched", "solved"])
def test_the_lesson_runs_from_top_to_bottom(lesson, solved):
    notebook = nbformat.from_dict(read_lesson(lesson))
    for cell in notebook.cells:
        is_solved = solved and label(cell).get("role") == "answer"
        cell.source = find(label(cell)["exercise"]).code if is_solved else "".join(cell.source)
    execute(notebook)

    count = sum(each.lesson == lesson for each in EXERCISES)
    for cell in notebook.cells:
        if label(cell).get("role") == "check":
            is_prose = find(label(cell)["exercise"]).kind == "explain"
            status = "untried" if not solved else "unmarked" if is_prose else "right"
            (output,) = cell.outputs
            assert f"hanoi-{status}" in output.data["text/html"], output.data["text/plain"]
        elif "raises-exception" in cell.metadata.get("tags", ()):
            assert cell.outputs[-1].output_type == "error", cell.source
    (summary,) = next(c.outputs for c in reversed(notebook.cells) if c.source == "progress()")
    assert summary.data["text/plain"].startswith(f"{count * solved} of {count} exercise")
