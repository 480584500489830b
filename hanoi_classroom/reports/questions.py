"""An exercise's question and model answer, as text for whoever reads a student's answer."""

import ast
from itertools import takewhile
from textwrap import dedent

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.notebooks import BYLINE
from recursion_tutor.exercises.exercise import Exercise


def question(assignment: Assignment, id: str) -> str:
    """The Markdown of the prompt in the instructor's copy, below its heading and byline."""
    prompts = (e.source for e in assignment.cells if (e.exercise, e.role) == (id, "prompt"))
    lines = next(prompts, assignment.exercises[id].prompt).splitlines()
    top = takewhile(lambda line: not line or line[0] == "#" or BYLINE.match(line), lines)
    return "\n".join(lines[len(list(top)) :]).strip()


def model_answer(exercise: Exercise) -> str:
    """The solution's code, or for a written answer the text that it assigns."""
    if exercise.kind != "explain":
        return dedent(exercise.solution).strip()
    nodes = ast.walk(ast.parse(exercise.code))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return " ".join(" ".join(value for value in values if isinstance(value, str)).split())
