"""Make the practice notebooks from the bank: python -m tools.practice"""

import inspect
import json
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

import nbformat

from hanoi_course import lessons
from hanoi_course.exercises.catalog import PRACTICE, written_in
from hanoi_course.exercises.cells import code_cell, exercise_cells, text_cell
from hanoi_course.exercises.lesson_files import remember_starters
from hanoi_course.notebook_files import KERNEL_METADATA, notebooks_folder
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.files import write_whole

HOW = """\
These {count} problems climb from a two-minute drill to an exam question. You need lessons \
[2](../02_recursion.ipynb) and [3](../03_the_call_stack.ipynb), and \
[10](../10_beyond_hanoi.ipynb) helps with the harder ones. Each problem stands alone, so start \
where it stops being easy. Run the next cell first.\
"""
AFTER = """\
## How did it go?

When you have solved one, compare yours with `solution("{id}")`, using its own id. To watch the \
calls that a function makes, give it to `trace`, followed by its arguments.\
"""


def topics() -> list[ModuleType]:
    names = sorted(module.name for module in iter_modules(lessons.__path__))
    return [import_module(f"{lessons.__name__}.{n}") for n in names if n.startswith(PRACTICE)]


def problems(topic: ModuleType) -> list[Exercise]:
    return list(written_in(topic.__name__.rpartition(".")[2]))


def title(topic: ModuleType) -> str:
    return (topic.__doc__ or "").partition("\n")[0]


def notebook_for(topic: ModuleType) -> str:
    """It is stored unrun, since all that it could show is "not tried yet"."""
    about = " ".join(inspect.cleandoc(topic.__doc__ or "").partition("\n")[2].split())
    how = HOW.format(count=len(problems(topic)))
    others = ", ".join(
        f"[{title(other).lower()}]({problems(other)[0].lesson.partition('/')[2]}.ipynb)"
        for other in topics()
        if other is not topic
    )
    cells = [
        text_cell("start", f"# Practice: {title(topic).lower()}\n\n{about}\n\n{how}"),
        code_cell(
            "setup", "from hanoi_kit import check, hint, progress, solution, trace", role="setup"
        ),
        text_cell("problems", "## The problems"),
        *(cell for problem in problems(topic) for cell in exercise_cells(problem.id)),
        text_cell("finish", AFTER.format(id=problems(topic)[0].id)),
        code_cell("progress", "progress()"),
        text_cell("more", f"More practice: {others}."),
    ]
    notebook = {"cells": cells, "metadata": {**KERNEL_METADATA}, "nbformat": 4, "nbformat_minor": 5}
    remember_starters(notebook)
    return f"{nbformat.writes(nbformat.reads(json.dumps(notebook), as_version=4))}\n"


def main() -> None:
    for topic in topics():
        path = notebooks_folder() / f"{problems(topic)[0].lesson}.ipynb"
        write_whole(path, notebook_for(topic).encode())
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
