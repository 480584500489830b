"""Decides whether a loss of marks was shown, or a person has to look.

A zero is final only if the answer ran and was wrong, or if the student added no possible answer.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import hanoi_kit
from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.notebooks import BYLINE, ID_COMMENT
from hanoi_classroom.marking.attempts import Attempt
from hanoi_classroom.marking.placed_cells import PlacedCell
from hanoi_course.exercises.magics import parse_cell
from recursion_tutor.exercises.exercise import Exercise

# Lines that answer nothing: imports, magics, blanks, and calls of the kit.
KIT_NAMES = "|".join(name for name in hanoi_kit.__all__ if name != "check")
ROUTINE = re.compile(rf"(import|from) \w|[%!](?!time )|(pass|\.\.\.)$|(\w+\()?({KIT_NAMES})\(")
# Lines that the form for nbgrader adds, which the instructor's copy of the assignment lacks.
FROM_NBGRADER = re.compile(
    r"#+ *YOUR CODE HERE|raise NotImplemented|\*\*Hand it in\.\*\*"
    r"|verdict = check\(\S+, \w+\)$|display\(verdict\)|round\(verdict\.score"
)
FUNCTION_WORDS = {"def", "lambda", "return", "returns", "yield", "call", "calls"}
VALUE_WORDS = {
    *("yes", "no", "true", "false", "none", "zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve", "fifteen", "twenty", "thirty"),
}


@dataclass
class Review:
    """What there is to know of one submission, once its notebook has run."""

    assignment: Assignment
    cells: list[PlacedCell]
    attempts: dict[str, list[Attempt]]
    saved_right: set[str]  # the exercises that a saved output calls right

    def reason_to_refer(self, id: str, best: Attempt) -> str:
        """Why a person must mark an answer that did not get full marks, or "" if nobody need."""
        attempts = self.attempts[id]
        if doubt := next((each.doubt for each in [best, *attempts] if each.doubt), ""):
            return doubt
        if any(each.verdict.status == "unclear" for each in [best, *attempts]):
            return "The check couldn't tell whether it is right."
        if best.verdict.status == "unmarked":
            return ""
        if self.assignment.exercises[id].kind == "explain" and best.verdict.status != "untried":
            return "The written answer did not run as a string."
        if best.verdict.status == "crashed" and best.replaced_builtin:
            return f"It crashes, and another cell has replaced Python's `{best.replaced_builtin}`."
        if not self._was_answered(id) and self._has_possible_answer(id):
            return "No answer ran, but the notebook has other writing in it."
        if self._was_answered(id) and (other := self._faulty_partner(id)):
            return f"Its doctests also call `{other}`, which is not right, and may be the cause."
        if id in self.saved_right and not any(each.verdict.passed for each in attempts):
            return "Its saved check says that it is right, but running the notebook does not."
        return ""

    def code(self) -> Iterator[ast.stmt]:
        """Every statement of the student's that can be parsed."""
        for cell in self.cells:
            if cell.is_code and not cell.is_handed_out:
                with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                    yield from parse_cell(cell.source, "cell")

    def _faulty_partner(self, id: str) -> str:
        exercises = self.assignment.exercises
        for other in exercises.values():
            is_right = any(each.verdict.passed for each in self.attempts[other.id])
            if other.name in exercises[id].needs and not is_right:
                return other.name
        return ""

    def code_of(self, id: str, attempt: Attempt) -> list[str]:
        """The answer's own cells, and the student's others that went into it."""
        used = {cell for cell, _, _ in attempt.lines}
        return [
            cell.source
            for index, cell in enumerate(self.cells)
            if (index in used and not cell.is_handed_out)
            or (cell.is_code and cell.is_answer and cell.exercise == id)
        ]

    def unused_writing(self, id: str, own_section_only: bool = False) -> list[str]:
        """The cells that might answer this exercise, with writing that is in no judged answer."""
        judged: dict[int, list[tuple[int, int]]] = {}
        for attempt in (each for attempts in self.attempts.values() for each in attempts):
            for index, first, last in attempt.lines if attempt.verdict.status != "untried" else ():
                judged.setdefault(index, []).append((first, last))
        given = {
            line.strip()
            for cell in self.assignment.cells
            if cell.exercise in (id, None) or not cell.is_code or cell.role != "answer"
            for line in cell.source.split("\n")
        }
        found = []
        for index, cell in enumerate(self.cells):
            lines = [] if cell.is_handed_out else _added_lines(cell, judged.get(index, []), given)
            elsewhere = not own_section_only and self._might_answer_another(cell, lines)
            if lines and (cell.exercise == id or elsewhere):
                is_edited_prompt = not cell.is_code and BYLINE.search(cell.source)
                found.append("\n".join(lines) if is_edited_prompt else cell.source)
        return found

    def _has_possible_answer(self, id: str) -> bool:
        """Under its own exercise any writing counts. Elsewhere it must have an answer's form."""
        exercise = self.assignment.exercises[id]
        return bool(self.unused_writing(id, own_section_only=True)) or any(
            _has_form_of_answer(text, exercise) for text in self.unused_writing(id)
        )

    def _might_answer_another(self, cell: PlacedCell, lines: list[str]) -> bool:
        """Under an exercise, that is only what it can't have needed: a function, or prose."""
        if cell.exercise is None:
            return True
        other = self.assignment.exercises[cell.exercise]
        if other.kind == "explain" or not self._was_answered(other.id):
            return False  # a person reads it as an answer to that one
        return not cell.is_code or any(line.startswith("def ") for line in lines)

    def _was_answered(self, id: str) -> bool:
        """Whether something that the student wrote for this exercise was judged."""
        judged = (each for each in self.attempts[id] if each.verdict.status != "untried")
        used = {index for attempt in judged for index, _, _ in attempt.lines}
        return any(
            index in used and not cell.is_handed_out and cell.exercise in (id, None)
            for index, cell in enumerate(self.cells)
        )


def _has_form_of_answer(text: str, exercise: Exercise) -> bool:
    """Any prose may be a written answer. A function needs code, and a value needs to be stated."""
    words = _words(text)
    if exercise.kind == "explain" or exercise.id in text or words & _words(exercise.name):
        return True
    if exercise.kind in ("write", "fix", "order"):
        return bool(words & FUNCTION_WORDS or re.search(r"\w\(|=", text))
    return bool(words & (VALUE_WORDS | _words(exercise.solution)) or re.search(r"\d", text))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _added_lines(cell: PlacedCell, judged: list[tuple[int, int]], given: set[str]) -> list[str]:
    return [
        line
        for number, line in enumerate(map(str.strip, cell.source.split("\n")), 1)
        if line
        and line not in given
        and not any(first <= number <= last for first, last in judged)
        and not (ID_COMMENT.fullmatch(line) or FROM_NBGRADER.match(line))
        and not (cell.is_code and ROUTINE.match(line))
    ]
