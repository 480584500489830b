"""What `grade` prints when it has finished: what was done, and what is left for the instructor."""

from collections.abc import Iterator

from hanoi_classroom.intake.lms import SYSTEMS
from hanoi_classroom.intake.roster import Roster
from hanoi_classroom.reports.folder import GRADES, MANUAL
from hanoi_classroom.reports.grade_rows import GradeRow
from hanoi_classroom.reports.store import Submission
from recursion_tutor.wording import counted


def summary(
    rows: list[GradeRow], submissions: list[Submission], ran: int, roster: Roster | None
) -> Iterator[str]:
    marked = sum(each.total is not None or bool(each.waiting) for each in rows)
    yield f"Marked {marked} of {counted(len(rows), 'student')}."
    if kept := sum(bool(each.file) for each in submissions) - ran:
        yield f"The results of {counted(kept, 'notebook')} were kept from an earlier run."
    if old := sum(bool(each.file) and not each.digest for each in submissions):
        yield f"To mark {old} of those with the present checks, give the files again."
    if marked < len(rows):
        yield f"For the other {len(rows) - marked}, see the notes in {GRADES}."
    if roster:
        yield from _on_the_roster(rows)
    if flagged := sum(bool(each.flags) for each in rows):
        yield f"Worth a look: the notes on {counted(flagged, 'student')} in {GRADES}."
    for row in rows:
        yield from (f"Held back, {row.label}: {doubt}" for doubt in row.doubts)
    if waiting := sum(len(each.waiting) for each in rows):
        yield f"{counted(waiting, 'answer')} to mark by hand: fill in {MANUAL}, then mark again."


def _on_the_roster(rows: list[GradeRow]) -> Iterator[str]:
    students = [each.person.student for each in rows if each.person.student]
    unmatched = [
        row.person.student for row in rows if row.person.student and not row.person.entries
    ]
    if anonymous := sum(student.anonymous for student in unmatched):
        yield (
            f"The download is anonymous, so the roster can't tell who sent the "
            f"{counted(anonymous, 'submission')}, or who is missing."
        )
    if others := len(unmatched) - anonymous:
        yield f"Not matched on the roster: {counted(others, 'submission')}."
    if len(students) < len(rows):  # some who seem to have sent nothing may be in a group
        yield from filter(None, {SYSTEMS[each.lms].group_advice for each in students if each.lms})
