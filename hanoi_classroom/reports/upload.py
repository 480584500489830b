"""upload.csv and feedback.zip, for the LMS. Neither may blank or lower a mark by accident."""

import csv
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hanoi_classroom.intake.lms.system import Entry, Export, Sheet
from hanoi_classroom.reports.folder import FEEDBACK, RETURNS, UPLOAD
from hanoi_classroom.reports.totals import Record
from hanoi_classroom.tables import Row, number, read_number
from recursion_tutor.wording import counted

MAX_NAMED = 8
NO_MARK = ("", "-", "needs grading", "needs marking", "in progress")
# Narrower than for our own files, since the LMS must get "-" or "- a comment" back as it was.
FORMULA = re.compile(r"^(?=[=@]|[+-]\S*[(|!])")


def write_uploads(
    draft: Path, lms: str, export: Export, records: list[Record], title: str, possible: float
) -> Iterator[str]:
    """Write what the LMS takes, and say what the instructor should know before uploading it."""
    try:
        sheet = export.sheet(title, possible)
    except ValueError as error:
        yield f"There is no {UPLOAD}. {error}"
        return
    rows, returned, left_out = [], [], defaultdict(list)
    for record in (each for each in records if each.seat.student or each.total is not None):
        if not record.seat.entries:
            left_out["not matched on the roster"].append(record.seat.id)
        for entry in record.seat.entries:
            if reason := _objection(record, entry, sheet):
                left_out[reason].append(entry.name if record.seat.is_team else record.seat.id)
                continue
            rows.append(sheet.line(list(entry.row), number(record.total or 0)))
            # A team's number could be taken for a student's.
            if record.reply and record.seat.student and record.seat.student.lms == lms:
                returned += [] if record.seat.is_team else [record]
    (draft / UPLOAD).write_bytes(_csv([*sheet.top, *rows]))
    yield f"{UPLOAD} has the marks of {counted(len(rows), 'student')}, for {lms} to import."
    for reason, ids in left_out.items():
        named = ", ".join(ids[:MAX_NAMED]) + (", ..." if len(ids) > MAX_NAMED else "")
        yield f"Left out, as {reason}: {counted(len(ids), 'student')} ({named})."
    if sheet.column is None:
        yield f"The roster has no column {title!r}, so {lms} will make one. See --column."
    if sheet.maximum is not None and round(sheet.maximum - possible, 2):
        yield (
            f"In {lms} it is out of {number(sheet.maximum)}, but these marks are out of "
            f"{number(possible)} and are not scaled. Change the maximum there first."
        )
    if returned:
        _zip(draft, returned)
        yield f"{RETURNS} has {counted(len(returned), 'feedback page')}, for {lms} to return."
    if any(record.seat.is_team for record in records):
        yield f"Teams' pages are not in {RETURNS}. Return those from {FEEDBACK} by hand."


def _objection(record: Record, entry: Entry, sheet: Sheet) -> str:
    """Why this mark must not go up, if there is a reason."""
    if record.total is None or not (record.is_complete and record.is_settled):
        return "their marking isn't finished"
    if record.seat.has_rival:
        return "an unmatched file may be theirs too"
    if sheet.maximum is not None and record.total > sheet.maximum:
        return "the total is above the gradebook's maximum"
    cell = "" if sheet.column is None else entry.row[sheet.column]
    present = read_number(cell)
    if present is None and cell.lower().partition("(")[0].strip() not in NO_MARK:
        return "the gradebook has a mark that is not a number, such as EX"
    if present is not None and round(present, 2) > record.total:
        return "the gradebook has a higher mark (to lower it, clear that cell of the roster)"
    return ""


def _csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    guarded = ([FORMULA.sub("'", cell) for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(guarded)
    return text.getvalue().encode(errors="replace")


def _zip(draft: Path, records: list[Record]) -> None:
    with zipfile.ZipFile(draft / RETURNS, "w") as archive:
        for record in records:
            member = zipfile.ZipInfo(record.reply)  # with no date, the same pages make the same zip
            member.external_attr = 0o644 << 16
            page = (draft / FEEDBACK / record.page).read_bytes()
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
