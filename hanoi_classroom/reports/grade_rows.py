"""One row of the marks: what the checks found, and what the instructor typed."""

from dataclasses import dataclass, field

from hanoi_classroom.csv_files import number, table
from hanoi_classroom.intake.roster_matching import Person
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.reports.manual_marks import ManualMarks, TypedMark
from hanoi_classroom.reports.store import Submission


@dataclass
class GradeRow:
    person: Person
    page: str  # the feedback's file
    feedback_name: str = ""  # what the LMS wants that file to be called
    scores: dict[str, float | None] = field(default_factory=dict)
    marks: dict[str, TypedMark] = field(default_factory=dict)
    adjustments: list[TypedMark] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # the answers that a person has still to mark
    notes: list[str] = field(default_factory=list)  # which the student may read
    flags: list[str] = field(default_factory=list)  # for the instructor
    doubts: list[str] = field(default_factory=list)  # about typed marks, which hold back the total
    sandbox: str = ""

    @property
    def total(self) -> float | None:
        given = [score for score in self.scores.values() if score is not None]
        extra = sum(each.points or 0 for each in self.adjustments)
        return max(0, round(sum(given) + extra, 2)) if given else None

    @property
    def is_complete(self) -> bool:
        return None not in self.scores.values()

    @property
    def label(self) -> str:
        return f"{self.person.name} ({self.person.id})" if self.person.name else self.person.id

    @property
    def remarks(self) -> list[str]:
        """All that the instructor should know."""
        adjusted = [
            f"Adjusted by {signed(each.points)}: {' '.join(each.comment.split()).rstrip('.')}."
            for each in self.adjustments
            if each.points
        ]
        return [*self.person.flags, *self.notes, *adjusted, *self.flags]


def signed(points: float) -> str:
    return f"{'+' if points > 0 else ''}{number(points)}"


def total_up(
    row: GradeRow,
    submission: Submission | None,
    answers: dict[str, MarkedAnswer],
    before: dict[str, str],
    manual: ManualMarks,
    is_same_notebook: bool,
) -> None:
    """Fill in a row. `before` has the work that this run replaced, by exercise."""
    student = row.person.id
    if submission:
        _add_file_notes(row, submission)
    for id, worth in manual.points.items():
        answer = answers.get(id)
        work, wanted = (answer.work, answer.needs_person) if answer else (None, False)
        earlier = before.get(id, work)
        mark = manual.enter(student, id, work, earlier, wanted, is_same_notebook=is_same_notebook)
        row.marks[id], row.scores[id] = mark, mark.points
        if answer and mark.points is None:
            row.notes += [f"In {id}: {note}" for note in (*answer.notes, answer.referral) if note]
            row.flags += [f"In {id}: {flag}" for flag in answer.flags]
            if answer.score is None or mark.in_conflict:
                row.waiting.append(id)
            else:
                row.scores[id] = round(answer.score * worth, 2)
    if row.waiting:
        row.notes.append(f"Still to be marked by hand: {', '.join(row.waiting)}.")
    row.adjustments = manual.adjustments(student)
    row.doubts = [each.doubt for each in (*row.marks.values(), *row.adjustments) if each.doubt]
    if student in manual.sheets.unsettled:
        row.doubts.append("A mark typed for this student names no exercise of the assignment.")
    row.flags += row.doubts


def _add_file_notes(row: GradeRow, submission: Submission) -> None:
    row.feedback_name, row.sandbox = submission.feedback_name, submission.sandbox
    row.notes += submission.notes
    row.flags += submission.flags
    if submission.passed_over:
        row.flags += [*submission.passed_over, f"The marks are still for {submission.file}."]
    if submission.failure:
        row.flags.append(f"Not marked, because marking itself failed: {submission.failure}.")


def grades_csv(points: dict[str, float], rows: list[GradeRow]) -> bytes:
    lines: list[list[str | float | None]] = [["student", *points, "total", "possible", "notes"]]
    for row in rows:
        name = [f"Name: {row.person.name}."] if row.person.name else []
        notes = " ".join(name + row.remarks)
        lines.append([row.person.id, *row.scores.values(), row.total, sum(points.values()), notes])
    return table(lines)


def some_of(ids: list[str], most: int) -> str:
    """The first few ids, for a message.

    >>> some_of(["s1", "s2", "s3"], 2)
    's1, s2 and 1 more'
    """
    return ", ".join(ids[:most]) + (f" and {len(ids) - most} more" if len(ids) > most else "")
