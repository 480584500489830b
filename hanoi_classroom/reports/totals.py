"""One row of the marks: what the checks found, and what the instructor typed."""

from dataclasses import dataclass, field

from hanoi_classroom.intake.seating import Seat
from hanoi_classroom.marking.manual import Manual, Mark
from hanoi_classroom.reports.store import Answer, Submission
from hanoi_classroom.tables import number, table


@dataclass
class Record:
    seat: Seat
    page: str  # the feedback's file
    reply: str = ""  # its name for the LMS
    scores: dict[str, float | None] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    adjustments: list[Mark] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # the answers that a person has still to mark
    notes: list[str] = field(default_factory=list)  # which the student may read
    flags: list[str] = field(default_factory=list)  # for the instructor
    is_settled: bool = True  # false while a typed mark is in doubt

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
        return f"{self.seat.name} ({self.seat.id})" if self.seat.name else self.seat.id

    @property
    def remarks(self) -> list[str]:
        """All that the instructor should know."""
        adjusted = [
            f"Adjusted by {signed(each.points)}: {' '.join(each.comment.split()).rstrip('.')}."
            for each in self.adjustments
            if each.points
        ]
        return [*self.seat.flags, *self.notes, *adjusted, *self.flags]


def signed(points: float) -> str:
    return f"{'+' if points > 0 else ''}{number(points)}"


def total_up(
    record: Record,
    submission: Submission | None,
    answers: dict[str, Answer],
    before: dict[str, str],
    manual: Manual,
) -> None:
    """Fill in a record. `before` has the work that this run replaced, by exercise."""
    student = record.seat.id
    if submission:
        _tell_of_file(record, submission)
    for id, worth in manual.points.items():
        answer = answers.get(id)
        work, wanted = (answer.work, answer.score is None) if answer else (None, False)
        mark = record.marks[id] = manual.enter(student, id, work, before.get(id, work), wanted)
        record.scores[id] = mark.points
        if mark.stale:
            record.flags.append(f"The answer to {id} has changed since it was marked by hand.")
        if mark.rescaled:
            record.flags.append(f"The mark for {id} was typed out of another number of points.")
        if answer and mark.points is None:
            record.notes += [f"In {id}: {note}" for note in answer.notes]
            record.flags += [f"In {id}: {flag}" for flag in answer.flags]
            if answer.score is None:
                record.waiting.append(id)
            else:
                record.scores[id] = round(answer.score * worth, 2)
    if record.waiting:
        record.notes.append(f"Still to be marked by hand: {', '.join(record.waiting)}.")
    record.adjustments = manual.adjustments(student)
    if student in manual.doubted:
        record.flags.append("A mark typed for this student names no exercise of the assignment.")
    record.is_settled = student not in manual.doubted and not any(
        mark.stale or mark.rescaled for mark in record.marks.values()
    )


def _tell_of_file(record: Record, submission: Submission) -> None:
    record.reply = submission.reply
    record.notes += submission.notes
    record.flags += submission.flags
    if submission.passed_over:
        record.flags += [*submission.passed_over, f"The marks are still for {submission.file}."]
    if submission.failure:
        record.flags.append(f"Not marked, because marking itself failed: {submission.failure}.")


def grades(points: dict[str, float], records: list[Record]) -> bytes:
    rows: list[list[str | float | None]] = [["student", *points, "total", "possible", "notes"]]
    for each in records:
        notes = " ".join([f"Name: {each.seat.name}."] * bool(each.seat.name) + each.remarks)
        rows.append([each.seat.id, *each.scores.values(), each.total, sum(points.values()), notes])
    return table(rows)
