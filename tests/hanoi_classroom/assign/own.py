"""An instructor's file, and ways to hand it out and to work in the notebook."""

import json
from pathlib import Path
from textwrap import dedent

from hanoi_classroom.sample import answered
from hanoi_kit.cli import main
from tests.hanoi_course.exercises.support import run_cell

MINE = '''\
from functools import cache

from hanoi_kit import exercise


@exercise(cases=[("",), ("x",), ("a-b",), ("--",)], hidden=[("well-to-do-ish",)], points=4,
          hints=["Is the first one a dash?"], why="One character at a time.")
def dashes(text):
    """Dashes

    Write `dashes(text)`, which counts them."""
    secret_rest = dashes(text[1:]) if text else 0  # only the key has this
    return secret_rest + text.startswith("-")


@exercise(cases=[0, 1, 2, 5], hidden=[4, 31], partial=True, points=6)
@cache
def triple_up(n: int) -> int:
    """Powers of three

    Write `triple_up(n)`."""
    return 3 * triple_up(n - 1) if n else 1


@exercise(points=2)
def why_halt():
    """Why it halts

    Say why."""
    return 'The text gets "shorter"'
'''
DASHES = "def dashes(t):\n    return (t[0] == '-') + dashes(t[1:]) if t else 0"
TRIPLE = "def triple_up(n):\n    return 1 if n == 0 else triple_up(n - 1) * 3"
# Right on every visible case, and on no large one.
FITTED_DASHES = DASHES.replace("if t else", "if 0 < len(t) < 9 else")
FITTED_TRIPLE = TRIPLE.replace("n == 0", "n == 0 or n > 9")


def assign(text=MINE, *options):
    """In the current folder: write mine.py, and return the assignment made from it."""
    Path("mine.py").write_text(dedent(text), encoding="utf-8")
    assert main(["assign", "mine.py", *options, "-o", "hw.ipynb"]) == 0
    return json.loads(Path("hw.ipynb").read_bytes())


def filled(notebook, **answers):
    ids = {name.replace("_", "-"): source for name, source in answers.items()}
    return answered(notebook, {id: f"# exercise: {id}\n{source}" for id, source in ids.items()})


def run(notebook):
    """Run every cell, and return the names that they define."""
    names = {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            run_cell("".join(cell["source"]), names)
    return names
