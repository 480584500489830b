"""The cells that draw a learner's answer, run on answers other than the model one."""

import ast
import re

import pytest

from hanoi_course.exercises.cells import starter
from hanoi_course.exercises.lesson_files import read_lesson
from hanoi_course.jupyter import kernel_startup
from hanoi_course.notebook_reader import label_of
from hanoi_course.panels import pieces, step_button
from recursion_tutor.player.player import Player
from tests.hanoi_course.exercises.support import (
    EXERCISES,
    RIGHT,
    WRONG,
    name_of,
    run,
    run_cell,
    verdict_on,
)
from tests.hanoi_course.lessons.support import built_in

DRAWS = r"\b(trace|explore\w*|plot_pieces)\("


def cells_that_draw(exercise):
    """Those that use the answer, between its check and the next exercise."""
    cells = read_lesson(exercise.lesson)["cells"]
    after = [label_of(cell) for cell in cells].index({"exercise": exercise.id, "role": "check"}) + 1
    for cell in cells[after:]:
        if label_of(cell).get("role") == "prompt":
            return
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and re.search(DRAWS, source):
            used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
            if exercise.name in used:
                yield source


def draw(exercise, answer):
    names = run_cell(answer, vars(built_in(exercise.lesson)) | run(exercise.id, ""))
    for source in cells_that_draw(exercise):
        *before, last = map(ast.unparse, ast.parse(source).body)
        shown = eval(last, run_cell("\n".join(before), names))
        if isinstance(shown, Player):
            assert shown.scene(shown.n, 0, 0)["frames"]
        else:
            assert shown


@pytest.fixture(autouse=True)
def no_matplotlib(monkeypatch):
    """test_pieces.py tests the slow part, which is the figure itself."""
    monkeypatch.setattr(pieces, "draw_pieces", lambda shares, *_: shares)


DRAWN = [each for each in EXERCISES if any(cells_that_draw(each))]
FUNCTIONS = [each for each in DRAWN if f"def {each.name}(" in each.code]
drawn = pytest.mark.parametrize("exercise", DRAWN, ids=name_of)


@drawn
def test_every_right_answer_is_drawn(exercise):
    for answer in exercise.code, *RIGHT[exercise.id]:
        draw(exercise, answer)


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=name_of)
def test_an_answer_with_a_parameter_of_its_own_is_drawn(exercise):
    tree = ast.parse(exercise.code)
    for node in tree.body:
        if getattr(node, "name", None) == exercise.name:
            node.args.args.append(ast.arg("so_far"))
            node.args.defaults.append(ast.Constant(1))
    assert "so_far=1" in ast.unparse(tree)
    draw(exercise, ast.unparse(tree))


@drawn
def test_a_first_try_is_drawn(exercise):
    for answer in starter(exercise.id), WRONG[exercise.id][0][0]:
        draw(exercise, answer)


def test_three_disks_has_a_button_that_steps_through_it(monkeypatch):
    boxes, players = [], []
    monkeypatch.setattr(kernel_startup, "show_live_view", boxes.append)
    monkeypatch.setattr(step_button, "display", players.append)
    for answer, *_ in WRONG["three-disks"]:
        cell = type("Cell", (), {"result": verdict_on("three-disks", answer)})
        kernel_startup._offer_steps(cell)
        boxes.pop().children[0].click()
        assert players.pop().timeline.calls[0].name == "three_disks"
