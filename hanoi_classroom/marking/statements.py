"""Runs one cell, a statement at a time, and says what kept it from its end."""

import ast
import traceback
from dataclasses import dataclass, replace
from typing import Any

from hanoi_classroom.marking.results import REASONS, failed
from hanoi_classroom.marking.session import Session
from hanoi_classroom.marking.steps import Steps
from hanoi_kit.feedback.failures import error_text
from recursion_tutor.feedback.verdict import Verdict


@dataclass(frozen=True)
class Problem:
    verdict: Verdict  # for an answer that the cell failed to make
    note: str = ""
    is_fatal: bool = False  # no check below it could have run
    is_ours: bool = False  # it may well have run for the student


def run_cell(session: Session, steps: Steps, number: int, source: str) -> Problem | None:
    """An error ends the cell, as in Jupyter, unless it comes of what marking lacks."""
    file = f"<cell {number}>"
    if reason := steps.begin(f"cell {number}"):
        return _stopped(1, reason, is_fatal=True)
    session.fresh_start()
    try:
        statements = session.parse(source, file)
    except Exception as error:
        return Problem(_crash(error, file, 1, source))
    lack: Problem | None = None
    for index, statement in enumerate(statements):
        line = statement.lineno
        if reason := steps.begin(f"cell {number}:{index}"):
            if "input" in _names(statement):  # it asks again and again for what nobody types
                lack = lack or _lack(_stopped(line, reason, False).verdict, line, "`input()`")
                continue
            # Whoever tries a function on too much interrupts it, and goes on to the check.
            tried = any(_is_students(session.names.get(name)) for name in _names(statement))
            stop = _stopped(line, reason, is_fatal=not tried)
            return replace(stop, note=f"{lack.note} {stop.note}", is_ours=True) if lack else stop
        try:
            session.execute(statement, file)
        except MemoryError:
            steps.stop("memory")  # what it took may never be given back
        except BaseException as error:
            session.fresh_start()
            verdict = _crash(error, file, line, source)
            if not (lack or _is_a_lack(error)):
                return Problem(verdict)
            cause = "`input()`" if isinstance(error, EOFError) else f"`{error_text(error)}`"
            lack = lack or _lack(verdict, line, cause)
    return lack


def _is_a_lack(error: BaseException) -> bool:
    """The student had a keyboard, packages, files, a network and a screen. Marking has none."""
    no_screen = type(error).__name__ == "TclError"  # as turtle raises; tkinter may be absent
    return no_screen or isinstance(error, EOFError | ImportError | OSError)


def _names(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _is_students(value: Any) -> bool:
    return callable(value) and getattr(value, "__module__", None) == "__main__"


def _lack(verdict: Verdict, line: int, cause: str) -> Problem:
    note = f"Line {line} of a cell can't run in marking ({cause}), and was skipped."
    return Problem(verdict, note, is_ours=True)


def _stopped(line: int, reason: str, is_fatal: bool) -> Problem:
    verdict = failed(
        f"Your answer's cell was stopped on line {line}: it {REASONS[reason]}.", reason
    )
    note = f"Line {line} of a cell {REASONS[reason]}, and was interrupted."
    return Problem(verdict, "" if is_fatal else note, is_fatal)


def _crash(error: BaseException, file: str, line: int, source: str) -> Verdict:
    steps = traceback.walk_tb(error.__traceback__)
    line = [line, *(at for frame, at in steps if frame.f_code.co_filename == file)][-1]
    unread = isinstance(error, SyntaxError)
    line = (error.lineno or line) if isinstance(error, SyntaxError) else line
    did = "has a syntax error" if unread else "raised an error"
    message = f"Your answer's cell {did} on line {line}: `{error_text(error)}`."
    quoted = "".join(source.split("\n")[line - 1 : line]).strip()
    return replace(failed(message, "syntax-error" if unread else "crash"), details=quoted)
