"""What running a notebook can't settle. It goes to the instructor, and never to a silent 0."""

import re
from dataclasses import replace

import hanoi_kit
from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.notebooks import BYLINE, ID_COMMENT, Cell
from hanoi_classroom.marking.plan import checked_ids, guess_definitions
from hanoi_classroom.marking.results import Result, cut

# Lines that answer nothing: imports, magics, calls of the kit, and what nbgrader leaves.
KIT_CALL = rf"(\w+\()?({'|'.join(hanoi_kit.__all__)})\("
ROUTINE = re.compile(rf"(import|from) \w|[%!]|{KIT_CALL}|#+ *YOUR CODE HERE|raise NotImplemented")


def with_doubts(result: Result, id: str, cells: list[Cell], assignment: Assignment) -> Result:
    """The result, sent to a person if the kit can't tell what the answer is worth."""
    status, is_prose = result.verdict.status, assignment.exercises[id].kind == "explain"
    if result.verdict.passed:
        return result
    stray = _stray_work(id, cells, assignment)
    read = [result.text] if result.text else list(result.code)
    if status == "unmarked":
        read += [cell.source for cell in stray if not cell.is_code]
    elif stray and (status == "untried" or _is_untouched(id, cells, assignment)):
        referral = "No answer ran, but there is writing under the prompt."
        result, read = replace(result, referral=referral), [cell.source for cell in stray]
    elif status == "unclear":
        result = replace(result, referral="The check couldn't tell whether it is right.")
    elif is_prose and status != "untried":
        result = replace(result, referral="The written answer did not run as a string.")
    return replace(result, text=cut("\n\n".join(read))) if result.needs_person else result


def was_shown_right(id: str, cells: list[Cell]) -> bool:
    """Whether a saved output says that this exercise is right. Anybody can paste one."""
    return any(id in cell.saved_right for cell in cells)


def _section(id: str, cells: list[Cell], handed_out: set[str]) -> list[Cell]:
    """The cells from an exercise's prompt to whatever was handed out after it."""
    found: list[Cell] = []
    inside = False
    for cell in cells:
        if cell.exercise and cell.role != "check":
            inside = cell.exercise == id
        elif cell.source.strip() in handed_out and not cell.is_code:
            inside = inside and not any(each.role == "answer" for each in found)
        if inside:
            found.append(cell)
    return found


def _stray_work(id: str, cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """The cells under a prompt with writing in them that no check has looked at."""
    handed_out = {cell.source.strip() for cell in assignment.cells} - {""}
    given = [cell for cell in assignment.cells if cell.exercise == id]
    old = {line for cell in given for line in _lines(cell)}
    names = {each.name for each in assignment.exercises.values() if each.kind != "explain"}
    stray = []
    for cell in _section(id, cells, handed_out):
        if cell.source.strip() in handed_out:
            continue
        lines = _lines(cell)
        if cell.is_code or cell.role == "prompt":
            lines = [line for line in lines if line not in old and not ROUTINE.match(line)]
        if cell.is_code and (names & guess_definitions(cell.source) or checked_ids(cell.source)):
            lines = [line for line in lines if "#" in line]  # its code has been judged
        if lines:
            stray.append(replace(cell, source="\n".join(lines)) if cell.role == "prompt" else cell)
    return stray


def _is_untouched(id: str, cells: list[Cell], assignment: Assignment) -> bool:
    """Whether the starter is the only code for an exercise. Some starters don't even run."""
    name = assignment.exercises[id].name

    def code(cells: list[Cell]) -> list[str]:
        mine = [cell for cell in cells if cell.is_code and cell.exercise in (id, None)]
        mine = [c for c in mine if c.role == "answer" or name in guess_definitions(c.source)]
        return [line for cell in mine for line in cell.source.split("\n") if _is_code(line)]

    checks = {cell.source.strip() for cell in cells if id in checked_ids(cell.source)}
    usual = {cell.source.strip() for cell in assignment.cells}
    return checks <= usual and code(cells) == code(assignment.cells)


def _is_code(line: str) -> bool:
    return bool(line.partition("#")[0].strip())


def _lines(cell: Cell) -> list[str]:
    lines = (line.strip() for line in cell.source.split("\n"))
    return [line for line in lines if line and not (BYLINE.match(line) or ID_COMMENT.match(line))]
