"""The lessons: their exercise cells match the modules."""

import ast
import re

import pytest

import hanoi_kit
from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.cells import exercise_cells, setup_cell, starter
from hanoi_course.exercises.lesson_files import read_lesson
from hanoi_course.notebook_files import lessons
from hanoi_course.notebook_reader import label_of
from recursion_tutor.exercises.trace_authoring import names_from
from tests.hanoi_course.exercises.support import EXERCISES, name_of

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
    labels = [label_of(cell) for cell in read_lesson(lesson)["cells"]]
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
        if label_of(cell).get("role") == "answer":
            remembered = starter(label_of(cell)["exercise"])
            assert "".join(cell["source"]) == remembered, "run python -m tools.refresh"


@every_lesson
def test_the_first_code_cell_only_imports_public_names(lesson):
    first = next(cell for cell in read_lesson(lesson)["cells"] if cell["cell_type"] == "code")
    assert label_of(first) == {"role": "setup"}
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
def test_the_stored_run_shows_every_exercise_as_untried(lesson):
    """nbval holds a fresh run to these outputs. tests/browser runs the lesson solved."""
    for cell in read_lesson(lesson)["cells"]:
        if label_of(cell).get("role") == "check":
            (output,) = cell["outputs"]
            assert "hanoi-untried" in "".join(output["data"]["text/html"]), cell["id"]


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if e.kind == "order"], ids=name_of)
def test_an_order_exercise_says_how_to_move_a_line(exercise):
    assert "Alt+↑" in exercise_cells(exercise.id)[-3]["source"]


SOLVERS = [
    "recursive-solver",
    "return-the-moves",
    "yield-the-moves",
    "fix-fixed-peg",
    "alternating-solver",
    "fix-three-pairs",
    "tree-solver",
    "gather-moves",
    "to-the-middle",
    "any-pegs",
]


@pytest.mark.parametrize("exercise", list(map(find, SOLVERS)), ids=name_of)
def test_a_learner_watches_each_solver_that_they_write(exercise):
    cells = read_lesson(exercise.lesson)["cells"]
    after = [label_of(cell) for cell in cells].index({"exercise": exercise.id, "role": "check"}) + 1
    code = ["".join(cell["source"]) for cell in cells[after:][:2] if cell["cell_type"] == "code"]
    assert any("explore(" in source and exercise.name in source for source in code)


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if e.kind == "trace"], ids=name_of)
def test_a_trace_is_checked_against_the_function_that_the_lesson_shows(exercise):
    names = names_from(exercise.given)
    first_call = ast.parse(exercise.check.outline.partition(" -> ")[0], mode="eval").body
    arguments = map(ast.literal_eval, first_call.args)
    shown = hanoi_kit.trace(names[first_call.func.id], *arguments).outline()
    assert exercise.check.is_right(shown)
