"""Notes work that is somebody else's word for word. It never changes a mark.

Code is not compared, since short functions are alike by nature.
"""

from collections import defaultdict
from hashlib import sha256

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.roster import words
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.reports.grade_rows import GradeRow, some_of
from hanoi_classroom.reports.questions import model_answer
from hanoi_classroom.reports.store import Submission

MIN_LETTERS = 25  # two people may well both write "I don't know"
MAX_NAMED = 3


class CopyFinder:
    """Give it each row with `add`, and then call `flag_copies`."""

    def __init__(self, assignment: Assignment) -> None:
        written = (each for each in assignment.exercises.values() if each.kind == "explain")
        self.models = {each.id: _letters(model_answer(each)) for each in written}
        self.files: dict[str, list[GradeRow]] = defaultdict(list)
        self.texts: dict[tuple[str, bytes], list[GradeRow]] = defaultdict(list)

    def add(self, row: GradeRow, submission: Submission, answers: dict[str, MarkedAnswer]) -> None:
        if submission.digest and not submission.is_untouched:
            self.files[submission.digest].append(row)
        for id, model in self.models.items():
            text = _letters(answers[id].text) if id in answers else ""
            if len(text) < MIN_LETTERS:
                continue
            shorter, longer = sorted((text, model), key=len)
            if shorter in longer and len(shorter) >= max(MIN_LETTERS, len(model) / 2):
                row.flags.append(f"In {id}: this is the model answer, word for word.")
            else:
                self.texts[id, sha256(text.encode()).digest()].append(row)

    def flag_copies(self) -> None:
        for group in (each for each in self.files.values() if len(each) > 1):
            for row in group:
                row.flags.append(f"The file is the same as that of {_others(row, group)}.")
        for (id, _), group in self.texts.items():
            for row in group if len(group) > 1 else []:
                others = _others(row, group)
                row.flags.append(f"In {id}: the same, word for word, as the answer of {others}.")


def _letters(text: str) -> str:
    return "".join(words(text))


def _others(row: GradeRow, group: list[GradeRow]) -> str:
    return some_of([each.person.id for each in group if each is not row], MAX_NAMED)
