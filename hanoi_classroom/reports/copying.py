"""Notes work that is somebody else's word for word. It never changes a mark.

Code is not compared, since short functions are alike by nature.
"""

import ast
from collections import defaultdict
from hashlib import sha256

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.roster import words
from hanoi_classroom.reports.store import Answer, Submission
from hanoi_classroom.reports.totals import Record

MIN_LETTERS = 25  # two people may well both write "I don't know"
MAX_NAMED = 3


class Likenesses:
    def __init__(self, assignment: Assignment) -> None:
        written = (each for each in assignment.exercises.values() if each.kind == "explain")
        self.models = {each.id: _letters(_prose(each.code)) for each in written}
        self.files: dict[str, list[Record]] = defaultdict(list)
        self.texts: dict[tuple[str, bytes], list[Record]] = defaultdict(list)

    def add(self, record: Record, submission: Submission, answers: dict[str, Answer]) -> None:
        if submission.digest and not submission.is_untouched:
            self.files[submission.digest].append(record)
        for id, model in self.models.items():
            text = _letters(answers[id].text) if id in answers else ""
            if len(text) < MIN_LETTERS:
                continue
            shorter, longer = sorted((text, model), key=len)
            if shorter in longer and len(shorter) >= max(MIN_LETTERS, len(model) / 2):
                record.flags.append(f"In {id}: this is the model answer, word for word.")
            else:
                self.texts[id, sha256(text.encode()).digest()].append(record)

    def note(self) -> None:
        for group in (each for each in self.files.values() if len(each) > 1):
            for record in group:
                record.flags.append(f"The file is the same as that of {_others(record, group)}.")
        for (id, _), group in self.texts.items():
            for record in group if len(group) > 1 else []:
                others = _others(record, group)
                record.flags.append(f"In {id}: the same, word for word, as the answer of {others}.")


def _prose(solution: str) -> str:
    """The text that a model answer's cell assigns."""
    values = (
        node.value for node in ast.walk(ast.parse(solution)) if isinstance(node, ast.Constant)
    )
    return " ".join(value for value in values if isinstance(value, str))


def _letters(text: str) -> str:
    return "".join(words(text))


def _others(record: Record, group: list[Record]) -> str:
    ids = [each.seat.id for each in group if each is not record]
    more = f" and {len(ids) - MAX_NAMED} more" if len(ids) > MAX_NAMED else ""
    return ", ".join(ids[:MAX_NAMED]) + more
