"""Where the lesson notebooks are."""

import json
from pathlib import Path

# Lessons and assignments name the usual kernel, and no version of Python.
KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebooks_folder() -> Path:
    """The course: inside the package when installed from a wheel, beside it in a clone."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def practice() -> list[Path]:
    """The practice notebooks, one for each topic."""
    return sorted(notebooks_folder().glob("practice/*.ipynb"))


def lessons() -> list[Path]:
    """The lesson notebooks, in order."""
    return sorted(notebooks_folder().glob("[0-9][0-9]_*.ipynb"))


def notebooks() -> list[Path]:
    """All that a learner gets: the lessons, then the practice notebooks."""
    return [*lessons(), *practice()]


def without_outputs(lesson: Path) -> str:
    """The pictures are most of a lesson, and every worker would have to load them."""
    notebook = json.loads(lesson.read_bytes())
    return json.dumps(notebook | {"cells": [cell | {"outputs": []} for cell in notebook["cells"]]})
