"""An assignment as nbgrader's source notebook."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from hanoi_classroom.intake.assignment import terms_of
from hanoi_classroom.intake.exercise_files import Own
from hanoi_kit.exercises.catalog import find
from hanoi_kit.exercises.cells import Cell, Notebook, label
from hanoi_kit.exercises.hidden import Hidden

HAND_IN = """\
**Hand it in.** Delete the `raise NotImplementedError()` line of each answer that you have \
written. Choose *Kernel → Restart Kernel and Run All Cells*, and save. Then submit it from \
*Nbgrader → Assignment List*, or as your instructor asks.\
"""
# nbgrader takes this out of what it releases, and puts it back to mark.
HIDDEN = """\
### BEGIN HIDDEN TESTS
from hanoi_kit.exercises.hidden import Hidden, try_hidden

hidden = {hidden!r}
verdict = hidden.settle(verdict, try_hidden({name}, hidden.questions))
### END HIDDEN TESTS
"""


def nbgrader_source(assignment: Notebook, own: Mapping[str, Own]) -> Notebook:
    source = deepcopy(assignment)
    cells = source["cells"]
    cells[0]["source"] = re.sub(r"\*\*Hand it in\.\*\*.*\Z", HAND_IN, cells[0]["source"])
    terms = terms_of(cell["source"] for cell in cells if label(cell).get("role") == "setup")
    points = terms["points"]
    for cell in cells:
        id, role = label(cell).get("exercise"), label(cell).get("role")
        if id and role == "answer":
            _answer(cell, id, points[id])
        elif id and role == "check" and find(id).kind != "explain":
            partial = terms.get("partial") or find(id).partial
            hidden = own[id].hidden_cases(partial) if id in own and own[id].hidden else None
            _test(cell, id, points[id], hidden)
        elif role:
            _describe(cell, locked=True)
    return source


def _answer(cell: Cell, id: str, worth: float) -> None:
    """The starter stays outside the part that nbgrader clears, so students still get it."""
    solution = find(id).code.partition("\n")[2]
    cell["source"] += f"\n\n\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
    by_hand = {"grade": True, "points": worth} if find(id).kind == "explain" else {}
    _describe(cell, solution=True, **by_hand)


def _test(cell: Cell, id: str, worth: float, hidden: Hidden | None) -> None:
    """nbgrader takes a test cell's value as its mark, which is how it gives partial credit."""
    cell["source"] = (
        "from hanoi_kit import check\n\n"
        f'verdict = check("{id}", {find(id).name})\n'
        f"{HIDDEN.format(name=find(id).name, hidden=hidden) if hidden else ''}"
        "display(verdict)\n"
        f"round(verdict.score * {worth:g}, 2)"
    )
    _describe(cell, grade=True, locked=True, points=worth)


def _describe(cell: Cell, **flags: Any) -> None:
    usual = {"grade": False, "locked": False, "solution": False, "task": False}
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": cell["id"]} | usual | flags
