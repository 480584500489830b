"""An assignment as nbgrader's source notebook."""

import re
from copy import deepcopy
from textwrap import fill
from typing import Any

from hanoi_classroom.assign.nbgrader_tests import pack
from hanoi_classroom.intake.assignment import terms_of
from hanoi_classroom.intake.exercise_literals import check_literals
from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_reader import Cell, Notebook, label_of

HAND_IN = """\
**Hand it in.** Delete the `raise NotImplementedError()` line of each answer that you have \
written. Choose *Kernel → Restart Kernel and Run All Cells*, and save. Then submit it from \
*Nbgrader → Assignment List*, or as your instructor asks.\
"""
# nbgrader takes this out of what it releases, and puts it back to mark.
HIDDEN = '''\
### BEGIN HIDDEN TESTS
from hanoi_kit import check_hidden

verdict = check_hidden("{id}", {name}, verdict, """
{packed}
""")
### END HIDDEN TESTS
'''


def nbgrader_source(assignment: Notebook) -> Notebook:
    source = deepcopy(assignment)
    cells = source["cells"]
    cells[0]["source"] = re.sub(r"\*\*Hand it in\.\*\*.*\Z", HAND_IN, cells[0]["source"])
    terms = terms_of(cell["source"] for cell in cells if label_of(cell).get("role") == "setup")
    points = terms["points"]
    for cell in cells:
        id, role = label_of(cell).get("exercise"), label_of(cell).get("role")
        if id and role == "answer":
            _answer(cell, id, points[id])
        elif id and role == "check" and find(id).kind != "explain":
            _test(cell, id, points[id], _hidden_tests(id, terms.get("partial", False)))
        elif role:
            _describe(cell, locked=True)
    return source


def _answer(cell: Cell, id: str, worth: float) -> None:
    """The starter stays outside the part that nbgrader clears, so students still get it."""
    solution = find(id).code.partition("\n")[2]
    cell["source"] += f"\n\n\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
    by_hand = {"grade": True, "points": worth} if find(id).kind == "explain" else {}
    _describe(cell, solution=True, **by_hand)


def _test(cell: Cell, id: str, worth: float, hidden_tests: str) -> None:
    """nbgrader takes a test cell's value as its mark, which is how it gives partial credit."""
    cell["source"] = (
        "from hanoi_kit import check\n\n"
        f'verdict = check("{id}", {find(id).name})\n'
        f"{hidden_tests}"
        "display(verdict)\n"
        f"round(verdict.score * {worth:g}, 2)"
    )
    _describe(cell, grade=True, locked=True, points=worth)


def _hidden_tests(id: str, partial: bool) -> str:
    exercise = find(id)
    if not exercise.hidden:
        return ""
    options = check_literals(exercise, exercise.hidden) | {"partial": partial or exercise.partial}
    return HIDDEN.format(id=id, name=exercise.name, packed=fill(pack(**options), 80))


def _describe(cell: Cell, **flags: Any) -> None:
    usual = {"grade": False, "locked": False, "solution": False, "task": False}
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": cell["id"]} | usual | flags
