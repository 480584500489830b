"""Reading a lesson's notebook, and the code that it holds for each exercise."""

from typing import Any

from hanoi_course.notebook_files import notebooks_folder
from hanoi_course.notebook_reader import (
    Cell,
    NotANotebook,
    Notebook,
    dict_at,
    label_of,
    read_notebook,
    source_of,
)

STARTERS_FORMAT = 1


def read_lesson(lesson: str) -> Notebook:
    """The lesson's notebook as plain data."""
    path = notebooks_folder() / f"{lesson}.ipynb"
    try:
        return read_notebook(path.read_bytes())
    except NotANotebook as error:
        raise ValueError(f"{path} {error}. Put back a fresh copy.") from None


def remember_starters(notebook: Notebook) -> None:
    """Copy the starters into the notebook's metadata, where a learner's saved work leaves them."""
    starters = {
        label_of(cell)["exercise"]: source_of(cell)
        for cell in notebook["cells"]
        if label_of(cell).get("role") == "answer"
    }
    if starters:
        notebook["metadata"]["hanoi_kit"] = {"format": STARTERS_FORMAT, "starters": starters}


def code_of_exercises(lesson: str) -> dict[str, dict[str, Any]]:
    """Each exercise's "starter", "given" and "setup" code, by its id. A damaged lesson has none."""
    try:
        notebook = read_lesson(lesson)
    except (OSError, ValueError):  # a check must still work
        return {}
    given = [cell for cell in notebook["cells"] if label_of(cell).get("role") == "given"]
    setup = [cell for cell in notebook["cells"] if label_of(cell).get("role") == "setup"]
    return {
        id: {
            "setup": "\n".join(map(source_of, setup)),
            "starter": str(starter).removeprefix(f"# exercise: {id}\n"),
            "given": "\n\n\n".join(source_of(cell) for cell in given if belongs_to(cell, id)),
        }
        for id, starter in dict_at(notebook, "metadata", "hanoi_kit", "starters").items()
    }


def belongs_to(cell: Cell, id: str) -> bool:
    return id in (label_of(cell).get("exercise"), *label_of(cell).get("also", ()))
