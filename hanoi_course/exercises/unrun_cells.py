"""Telling an answer that crashed from one that needs a cell which hasn't been run."""

import ast
import re
from contextlib import suppress

from recursion_tutor.exercises.checking import Report, errors_in
from recursion_tutor.exercises.excerpts import defined_by
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.feedback.verdict import Verdict


def unrun_cell(exercise: Exercise, report: Report) -> Verdict | None:
    """The verdict if the answer lacked a name that the set-up or a given cell defines."""
    for error in errors_in(report):
        missing = re.match(r"NameError: name '(\w+)' is not defined", error.text)
        if missing and (cell := _cell_that_defines(exercise, missing[1])):
            message = (
                f"`{exercise.name}` needs `{missing[1]}`, which is not defined yet, so it was not "
                f"checked. Run {cell}, then run this check again."
            )
            return Verdict("crashed", message, "cell-not-run")
    return None


def _cell_that_defines(exercise: Exercise, name: str) -> str | None:
    with suppress(SyntaxError):  # in a lesson that somebody has saved over
        for statement in ast.parse(exercise.given).body:
            if name in defined_by(statement):
                return f"the cell above that has `{ast.unparse(statement).splitlines()[0]:.80}`"
        if any(name in defined_by(each) for each in ast.parse(exercise.setup).body):
            return "the cell of imports at the top of the notebook"
    return None
