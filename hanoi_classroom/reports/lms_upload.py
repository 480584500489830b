"""upload.csv and feedback.zip, for the LMS. Neither may blank or lower a mark by accident."""

import csv
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hanoi_classroom.csv_files import Row, number, read_number
from hanoi_classroom.intake.lms.common import Gradebook, RosterEntry, UploadForm
from hanoi_classroom.reports.folder import FEEDBACK, FEEDBACK_ZIP, UPLOAD
from hanoi_classroom.reports.grade_rows import GradeRow, some_of
from recursion_tutor.wording import counted

MAX_NAMED = 8
NO_MARK = ("", "-", "needs grading", "needs marking", "in progress")


def write_uploads(
    draft: Path, lms: str, export: Gradebook, rows: list[GradeRow], title: str, possible: float
) -> Iterator[str]:
    """Write what the LMS takes, and say what the instructor should know before uploading it."""
    try:
        form = export.upload_form(title, possible)
    except ValueError as error:
        yield f"There is no {UPLOAD}. {error}"
        return
    lines, returned, left_out = [], [], defaultdict(list)
    for row in (each for each in rows if each.person.student or each.total is not None):
        if not row.person.entries:
            left_out["not matched on the roster"].append(row.person.id)
        for entry in row.person.entries:
            if reason := _reason_to_hold_back(row, entry, form):
                left_out[reason].append(entry.name if row.person.is_team else row.person.id)
                continue
            lines.append(form.line(entry.row, number(row.total or 0)))
            # The LMS could take a team's number for a student's, and give them its feedback.
            student = None if row.person.is_team else row.person.student
            if row.feedback_name and student and student.lms == lms:
                returned.append(row)
    (draft / UPLOAD).write_bytes(_csv([*form.top, *lines]))
    yield f"{UPLOAD} has the marks of {counted(len(lines), 'student')}, for {lms} to import."
    for reason, ids in left_out.items():
        yield f"Left out, as {reason}: {counted(len(ids), 'student')} ({some_of(ids, MAX_NAMED)})."
    if form.column is None:
        yield f"The roster has no column {title!r}, so {lms} will make one. See --column."
    if form.maximum is not None and round(form.maximum - possible, 2):
        yield (
            f"In {lms} it is out of {number(form.maximum)}, but these marks are out of "
            f"{number(possible)} and are not scaled. Change the maximum there first."
        )
    if returned:
        _zip(draft, returned)
        yield f"{FEEDBACK_ZIP} has {counted(len(returned), 'feedback page')}, for {lms} to return."
    if any(row.person.is_team for row in rows):
        yield f"Teams' pages are not in {FEEDBACK_ZIP}. Return those from {FEEDBACK} by hand."


def _reason_to_hold_back(row: GradeRow, entry: RosterEntry, form: UploadForm) -> str:
    """Why this mark must not go up, if there is a reason."""
    if row.total is None or row.doubts or not row.is_complete:
        return "their marking isn't finished"
    if row.person.may_have_other_file:
        return "an unmatched file may be theirs too"
    if form.maximum is not None and row.total > form.maximum:
        return "the total is above the gradebook's maximum"
    cell = "" if form.column is None else entry.row[form.column]
    present = read_number(cell)
    if present is None and cell.lower().partition("(")[0].strip() not in NO_MARK:
        return "the gradebook has a mark that is not a number, such as EX"
    if present is not None and round(present, 2) > row.total:
        return "the gradebook has a higher mark (to lower it, clear that cell of the roster)"
    return ""


def _csv(lines: list[Row]) -> bytes:
    """No cell is guarded as in grades.csv, since the LMS would save the apostrophe."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(lines)
    return text.getvalue().encode(errors="replace")


def _zip(draft: Path, rows: list[GradeRow]) -> None:
    with zipfile.ZipFile(draft / FEEDBACK_ZIP, "w") as archive:
        for row in rows:
            member = zipfile.ZipInfo(
                row.feedback_name
            )  # with no date, the same pages make the same zip
            member.external_attr = 0o644 << 16
            page = (draft / FEEDBACK / row.page).read_bytes()
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
