"""Reading a lesson's notebook, and the starters that it keeps in its metadata."""

from hanoi_course.notebook_files import notebooks_folder
from hanoi_course.notebook_reader import (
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


def starters_of(lesson: str) -> dict[str, str]:
    """Each exercise's starter, without the line that names it. A damaged lesson has none."""
    try:
        starters = dict_at(read_lesson(lesson), "metadata", "hanoi_kit", "starters")
    except (OSError, ValueError):  # a check must still work
        return {}
    return {id: str(code).removeprefix(f"# exercise: {id}\n") for id, code in starters.items()}
