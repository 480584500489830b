"""A small course to update, and a learner's edits to it."""

import json

from hanoi_course import notebook_files as course
from hanoi_course.exercises.cells import code_cell, text_cell
from hanoi_course.exercises.lesson_files import remember_starters
from hanoi_course.jupyter import work_folder

ONE, TWO = "01_one.ipynb", "02_two.ipynb"


def lesson(intro="Welcom", starter="total = ...", demo="print(1)", extra=()):
    cells = [
        text_cell("intro", intro),
        code_cell("demo", demo),
        code_cell("sum-answer", starter, exercise="sum", role="answer"),
        *extra,
        text_cell("end", "The end"),
    ]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    remember_starters(notebook)
    return notebook


def use_course(folder, monkeypatch):
    for module in course, work_folder:
        monkeypatch.setattr(module, "notebooks_folder", lambda: folder)


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))


def load(path):
    return json.loads(path.read_bytes())


def type_in(path, id, source):
    """Edit a cell, or add one after the first."""
    notebook = load(path)
    if cells := [cell for cell in notebook["cells"] if cell["id"] == id]:
        cells[0]["source"] = source
    else:
        notebook["cells"].insert(1, code_cell(id, source))
    save(path, notebook)


def sources(path):
    return ["".join(cell["source"]) for cell in load(path)["cells"]]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
