"""Running an answer as an assignment would: after the set-up and given cells, and nothing else."""

import ast
import linecache
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from io import StringIO
from pathlib import Path
from textwrap import dedent

from hanoi_course.exercises.catalog import all_exercises, find, mark
from hanoi_course.exercises.cells import exercise_cells, setup_cell
from hanoi_course.notebook_reader import label_of
from tests.hanoi_course.lessons.answers.lines import OrAGuess

EXERCISES = [each for each in all_exercises().values() if not each.place]  # the lessons'
SCORED = [exercise for exercise in EXERCISES if exercise.kind != "explain"]

RIGHT, WRONG = {}, {}
for path in sorted((Path(__file__).parent.parent / "lessons" / "answers").glob("lesson_*.py")):
    answers = import_module(f"tests.hanoi_course.lessons.answers.{path.stem}")
    RIGHT |= answers.RIGHT
    WRONG |= answers.WRONG


def name_of(exercise):
    return f"{exercise.lesson}-{exercise.id}"


@cache
def given(id):
    return [cell["source"] for cell in exercise_cells(id) if label_of(cell)["role"] == "given"]


def run(id, source):
    """The names that are defined after this answer cell has run."""
    namespace = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        for cell in setup(find(id).lesson), *given(id), source:
            run_cell(cell, namespace)
    return namespace


@cache
def setup(lesson):
    return setup_cell(lesson)["source"]


def run_cell(source, namespace):
    """Keep the source, as a notebook does. Its first line that isn't blank is line 1."""
    source = dedent(source).strip("\n") + "\n"
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    exec(compile(source, file, "exec"), namespace)
    return namespace


def verdict_on(id, source):
    return mark(id, run(id, source)[find(id).name])


def assert_explained(id, source, kind, call=None, line=None):
    verdict = verdict_on(id, source)
    statuses = ("unclear",) if kind == "time-or-memory" else ("wrong", "crashed")
    assert verdict.status in statuses and verdict.score < 1, verdict.message
    assert (verdict.mistake, verdict.arguments) == (kind, call), verdict.message
    is_a_guess = isinstance(line, OrAGuess) and verdict.line and not verdict.certain
    assert verdict.line == line or is_a_guess, verdict.message


def names_defined(source):
    """The names that a cell defines at its top level."""
    names = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            found = (each for target in node.targets for each in ast.walk(target))
            names |= {each.id for each in found if isinstance(each, ast.Name)}
    return names
