"""One try of one answer: what a worker reported of it, and the verdict that `grade` gave."""

from dataclasses import dataclass
from typing import Any

from recursion_tutor.feedback.verdict import Verdict

MAX_TEXT = 20_000  # characters kept of a text that came from a student
MAX_NOTES = 3
# What reading a worker's message raises, if it has the wrong shape.
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Attempt:
    name: str  # by which the worker knows it
    verdict: Verdict
    doubt: str  # why that verdict may not be fair to the answer, unless it is "right"
    lines: tuple[tuple[int, int, int], ...] = ()  # each statement's cell, first and last line
    definitions: int = 0  # how many of those set the exercise's name
    is_named: bool = True  # whether it is what that name held, and was not typed into a check
    replaced_builtin: str = ""  # one that it uses, and a scratch cell gave another value
    text: str = ""  # a written answer
    notes: tuple[str, ...] = ()


def read_attempt(message: dict[str, Any], verdict: Verdict, doubt: str) -> Attempt:
    """A student's code may have written the message, so this may raise any of MALFORMED."""
    if message["stopped_because"]:
        doubt = f"The answer was stopped when it was checked: {message['stopped_because']}."
    elif message["lacking"]:
        line, failure = message["lacking"][-1]
        doubt = f"The answer may need line {line} of a cell, which was skipped: {failure}."
    in_the_doubt = [] if verdict.passed else message["lacking"][-1:]
    skipped = (each for each in message["skipped"] if each not in in_the_doubt)
    notes = (f"Line {line} of a cell was skipped: {why}." for line, why in skipped)
    return Attempt(
        name=str(message["attempt"]),
        verdict=verdict,
        doubt=shortened(doubt, 400),
        lines=tuple((int(cell), int(first), int(last)) for cell, first, last in message["lines"]),
        definitions=int(message["definitions"]),
        is_named=bool(message["is_named"]),
        replaced_builtin=str(message["replaced_builtin"])[:60],
        text=shortened(str(message["text"])),
        notes=tuple(shortened(note, 400) for note in notes)[:MAX_NOTES],
    )


def shortened(text: str, most: int = MAX_TEXT) -> str:
    return text if len(text) <= most else f"{text[:most]} [cut short]"
