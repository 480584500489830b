"""Brightspace: `13394-80551 - Jo Doe - Mar 2, 2026 915 PM - hw1.ipynb`, and the grades' export."""

import re

from hanoi_classroom.csv_files import Row, read_number
from hanoi_classroom.intake.inbox import File
from hanoi_classroom.intake.lms.common import (
    Gradebook,
    Lms,
    RosterEntry,
    Sender,
    UploadForm,
    find_column,
    from_heading,
)

FILE = re.compile(
    r"(?:^|/)(?P<user>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:(?! - )[^/])*?\b20\d\d\b[^/]*?)(?: - |/)"
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
TIME = re.compile(rf"({'|'.join(MONTHS)})\w* (\d+), (\d+) (\d\d?)\D?(\d\d)\s([ap])m")
COLUMN = re.compile(r"(?P<title>.+?) Points Grade(?: ?<.*?MaxPoints:(?P<most>[\d.,]+).*)?")
IDS = ("orgdefinedid", "username")
END = "End-of-Line Indicator"


def senders(files: list[File]) -> dict[str, Sender]:
    found = {file.path: _sender(m) for file in files if (m := FILE.search(file.path))}
    if found:  # the download comes with a table of contents
        indexes = (file.path for file in files if file.parts[-1] == "index.html")
        found = dict.fromkeys(indexes, Sender("", receipt=True)) | found
    return found


def _sender(found: re.Match[str]) -> Sender:
    # The number is in no export, so it only tells namesakes apart.
    return Sender(found["name"], namesake_id=found["user"], attempt=_sortable_time(found["time"]))


def _sortable_time(text: str) -> tuple[int, ...]:
    """Year, month, day, hour and minute, or nothing if the time is not in English.

    >>> _sortable_time("Mar 2, 2026 1205 AM"), _sortable_time("Mar 2, 2026 915 PM")
    ((2026, 3, 2, 0, 5), (2026, 3, 2, 21, 15))
    """
    if not (found := TIME.match(text.lower())):
        return ()
    day, year, hour, minute = map(int, found.group(2, 3, 4, 5))
    return year, MONTHS.index(found[1]) + 1, day, hour % 12 + 12 * (found[6] == "p"), minute


def export(rows: list[Row]) -> Gradebook | None:
    if not (rows := from_heading(rows, _is_heading)):
        return None
    heading, *body = rows
    lower = [cell.lower() for cell in heading]
    ids = [i for i, cell in enumerate(lower) if cell in IDS]
    names = [lower.index(each) for each in ("first name", "last name") if each in lower]

    def line(row: Row, mark: str) -> Row:
        return [*(row[i] for i in ids), mark, "#"]

    def upload_form(title: str, possible: float) -> UploadForm:
        title = title.removesuffix(" Points Grade")
        column = find_column(heading, title, COLUMN)
        found = None if column is None else COLUMN.match(heading[column])
        item = found["title"] if found else title
        top = [*(heading[i] for i in ids), f"{item} Points Grade", END]
        return UploadForm([top], line, column, read_number(found["most"] or "") if found else None)

    def entry(row: Row) -> RosterEntry:
        name = " ".join(row[i] for i in names).strip()
        return RosterEntry(name, tuple(row[i].removeprefix("#") for i in ids), row)

    entries = [each for each in map(entry, body) if any(each.ids)]
    return Gradebook(heading, entries, upload_form)


def _is_heading(row: Row) -> bool:
    lower = [cell.lower() for cell in row]
    return "orgdefinedid" in lower or ("username" in lower and END.lower() in lower)


LMS = Lms("Brightspace", senders, export, names_only=True)
