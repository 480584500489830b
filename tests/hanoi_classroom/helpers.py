"""An assignment, ways to fill it in, and a way to mark the results."""

import csv
import json
import os
import sys
from copy import deepcopy

import pytest

from hanoi_classroom.assign import assigning
from hanoi_classroom.marking.sandboxes import choice
from hanoi_classroom.marking.sandboxes.bubblewrap import find_bubblewrap
from hanoi_classroom.sample import answered
from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_reader import label_of
from hanoi_kit.cli import main

POINTS = {"sum-to": 2, "top-disk": 3, "deepest-stack": 4}
FULL = ["2", "3", "4"]
SUM = "def sum_to(n):\n    return n and n + sum_to(n - 1)"

needs_sandbox = pytest.mark.skipif(
    not (os.environ.get("HANOI_KIT_REQUIRE_SANDBOX") or find_bubblewrap([])),
    reason="bubblewrap doesn't work here",
)


def without_sandbox(monkeypatch):
    monkeypatch.setattr(choice, "find_bubblewrap", lambda private: choice.NoSandbox())


def assignment(points=POINTS, title="hw1"):
    return assigning.build(title, points, [])


def solved(points=POINTS, **answers):
    """Right answers, but for those given by keyword (sum_to=SOURCE for sum-to)."""
    given = {id.replace("_", "-"): source for id, source in answers.items()}
    given = {id: f"# exercise: {id}\n{source}" for id, source in given.items()}
    return answered(assignment(points), {id: find(id).code for id in points} | given)


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}


def add(notebook, after, *sources):
    """The notebook with new code cells after the cell that has this id."""
    notebook = deepcopy(notebook)
    at = [cell.get("id") for cell in notebook["cells"]].index(after) + 1
    notebook["cells"][at:at] = map(code, sources)
    return notebook


def without(notebook, *roles):
    cells = [cell for cell in notebook["cells"] if label_of(cell).get("role") not in roles]
    return notebook | {"cells": cells}


def bare(notebook):
    cells = [{**cell, "metadata": {}, "id": f"c{i}"} for i, cell in enumerate(notebook["cells"])]
    return notebook | {"cells": cells, "metadata": {}}


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()


def hand_in(folder, files, points=POINTS):
    """Write the instructor's hw1.ipynb, and these files under in/."""
    (folder / "in").mkdir(parents=True, exist_ok=True)
    (folder / "hw1.ipynb").write_bytes(as_bytes(assignment(points)))
    for name, content in files.items():
        if isinstance(content, dict):  # two students' files are the same only if one was copied
            content = content | {"saved as": name}
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_bytes(as_bytes(content))


def arguments(folder, *options, inbox="in"):
    paths = [folder / "hw1.ipynb", folder / inbox, "-o", folder / "out", *options]
    return ["grade", *map(str, paths)]


def grade(folder, *options, inbox="in"):
    """Mark the class, and return the rows of grades.csv by student."""
    assert main(arguments(folder, *options, inbox=inbox)) == 0
    rows = read_csv(folder / "out" / "grades.csv")
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(row):
    return list(row.values())[1:-3]


def page(folder, student):
    return (folder / "out" / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def type_in(folder, *rows):
    """Add these rows at the end of manual.csv."""
    path = folder / "out" / "manual.csv"
    columns = path.read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    with path.open("a", encoding="utf-8", newline="") as file:
        csv.DictWriter(file, columns).writerows(rows)


# An instructor's own exercises, and answers to them.
MINE = '''
from hanoi_kit import exercise
from my_cases import HIDDEN

@exercise(cases=[("",), ("a",), ("ab",)], hidden=HIDDEN, points=4)
def doubled(word):
    """Doubling

    Write `doubled(word)`, which says each letter twice.
    """
    return word and word[0] + word[0] + doubled(word[1:])
'''
DOUBLED = "def doubled(word):\n    return word and 2 * word[0] + doubled(word[1:])"
FITTED = DOUBLED.replace("word[1:]", "word[1:2]")  # right for up to two letters


def assign_own(folder, *options):
    """Write mine.py and hw1.ipynb, and return the assignment."""
    folder.mkdir(exist_ok=True)
    (folder / "mine.py").write_text(MINE)
    (folder / "my_cases.py").write_text('HIDDEN = [("xy",), ("qrs",)]')
    sys.modules.pop("my_cases", None)
    chosen = [folder / "mine.py", "sum-to", "why-trust"]
    assert main(["assign", *map(str, [*chosen, "-o", folder / "hw1.ipynb", *options])]) == 0
    return json.loads((folder / "hw1.ipynb").read_bytes())
