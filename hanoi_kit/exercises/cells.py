"""An exercise's cells, read from its lesson with plain json (nbformat is slow to import)."""

import json
import re
from typing import Any

from hanoi_course.notebook_files import notebooks_folder
from hanoi_kit.exercises.catalog import Exercise, Sheet, find

Cell = dict[str, Any]
Notebook = dict[str, Any]

STARTERS_FORMAT = 1


def read_lesson(lesson: str) -> Notebook:
    """The lesson's notebook as plain data."""
    path = notebooks_folder() / f"{lesson}.ipynb"
    try:
        notebook: Notebook = json.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} is damaged ({error}). Put back a fresh copy.") from None
    if not (isinstance(notebook, dict) and "cells" in notebook):
        raise ValueError(f"{path} is not a notebook. Put back a fresh copy.")
    return notebook


def label(cell: Cell) -> dict[str, Any]:
    """The cell's part in an exercise, such as {"exercise": "legal-move", "role": "answer"}."""
    return dict(cell.get("metadata", {}).get("hanoi_kit", {}))


def text_cell(id: str, source: str, **label: str) -> Cell:
    metadata = {"hanoi_kit": label} if label else {}
    return {"cell_type": "markdown", "id": id, "metadata": metadata, "source": source}


def code_cell(id: str, source: str, **label: str) -> Cell:
    return _unrun(text_cell(id, source, **label) | {"cell_type": "code"})


def remember_starters(notebook: Notebook) -> None:
    """Copy the starters into the notebook's metadata, where a learner's saved work leaves them."""
    starters = {
        label(cell)["exercise"]: "".join(cell["source"])
        for cell in notebook["cells"]
        if label(cell).get("role") == "answer"
    }
    if starters:
        notebook["metadata"]["hanoi_kit"] = {"format": STARTERS_FORMAT, "starters": starters}


def starter(id: str) -> str:
    """The exercise's answer cell as it was before anybody worked on it."""
    exercise = find(id)
    if exercise.starter:
        return f"# exercise: {id}\n{exercise.starter}"
    return _starter(read_lesson(exercise.lesson), id)


def setup_cell(lesson: str) -> Cell:
    """The cell of imports that opens the lesson."""
    for cell in read_lesson(lesson)["cells"]:
        if label(cell).get("role") == "setup":
            return _unrun(cell)
    raise ValueError(f"{lesson}.ipynb has lost its set-up cell. Put back a fresh copy.")


def exercise_cells(id: str) -> list[Cell]:
    """The exercise's given cells, prompt, starter and check, with no outputs."""
    if sheet := find(id).sheet:
        return _cells_from(find(id), sheet)
    lesson = find(id).lesson
    notebook = read_lesson(lesson)
    by_role: dict[str, list[Cell]] = {"given": [], "prompt": [], "answer": [], "check": []}
    for cell in notebook["cells"]:
        if id in (label(cell).get("exercise"), *label(cell).get("also", ())):
            by_role[label(cell)["role"]].append(_unrun(cell))
    if not all(by_role[role] for role in ("prompt", "answer", "check")):
        raise ValueError(f"{lesson}.ipynb has lost a cell of {id!r}. Put back a fresh copy.")
    # Of a cell that somebody has duplicated, take the first.
    prompt, answer, check = (by_role[role][0] for role in ("prompt", "answer", "check"))
    return [*by_role["given"], prompt, answer | {"source": _starter(notebook, id)}, check]


def _cells_from(exercise: Exercise, sheet: Sheet) -> list[Cell]:
    id, terms = exercise.id, []
    says_so = "recurs" in re.sub(r"`.*?`", "", sheet.prompt).lower()
    if sheet.recursion and exercise.kind != "explain" and not says_so:
        terms.append("Keep it recursive." if exercise.kind == "fix" else "Use recursion.")
    if sheet.hidden:
        terms.append("Marking will try more cases than the check does.")
    parts = f"### Exercise: {exercise.title}", exercise.byline, sheet.prompt, " ".join(terms)
    sources = {
        "prompt": "\n\n".join(filter(None, parts)),
        "given": sheet.given and f"# Given: run this cell before your answer.\n{sheet.given}",
        "answer": starter(id),
        "check": f'check("{id}", {exercise.name})',
    }
    return [
        (text_cell if role == "prompt" else code_cell)(f"{id}-{role}", text, exercise=id, role=role)
        for role, text in sources.items()
        if text
    ]


def _starter(notebook: Notebook, id: str) -> str:
    try:
        return str(notebook["metadata"]["hanoi_kit"]["starters"][id])
    except KeyError:
        raise ValueError(
            f"The lesson has lost the starter of {id!r}. Put back a fresh copy."
        ) from None


def _unrun(cell: Cell) -> Cell:
    cleared: Cell = {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
    return cell | {"source": "".join(cell["source"])} | cleared
