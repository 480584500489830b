"""Brightspace: `13394-80551 - Jo Doe - Mar 2, 2026 915 PM - hw1.ipynb`, and the grades' export."""

import re

from hanoi_classroom.intake.inbox import File
from hanoi_classroom.intake.lms.system import (
    Entry,
    Export,
    Lms,
    Sender,
    Sheet,
    find_column,
    from_heading,
)
from hanoi_classroom.tables import Row, read_number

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
    return Sender(found["name"], tag=found["user"], attempt=_moment(found["time"]))


def _moment(text: str) -> tuple[int, ...]:
    """A time that sorts, or nothing if it is in another language.

    >>> _moment("Mar 2, 2026 1205 AM"), _moment("Mar 2, 2026 915 PM")
    ((2026, 3, 2, 0, 5), (2026, 3, 2, 21, 15))
    """
    if not (found := TIME.match(text.lower())):
        return ()
    day, year, hour, minute = map(int, found.group(2, 3, 4, 5))
    return year, MONTHS.index(found[1]) + 1, day, hour % 12 + 12 * (found[6] == "p"), minute


def export(rows: list[Row]) -> Export | None:
    if not (rows := from_heading(rows, _is_heading)):
        return None
    heading, *body = rows
    lower = [cell.lower() for cell in heading]
    ids = [i for i, cell in enumerate(lower) if cell in IDS]
    names = [lower.index(each) for each in ("first name", "last name") if each in lower]

    def line(row: Row, mark: str) -> Row:
        return [*(row[i] for i in ids), mark, "#"]

    def sheet(title: str, possible: float) -> Sheet:
        column = find_column(heading, title.removesuffix(" Points Grade"), COLUMN)
        found = None if column is None else COLUMN.match(heading[column])
        item = found["title"] if found else title.removesuffix(" Points Grade")
        top = [*(heading[i] for i in ids), f"{item} Points Grade", END]
        return Sheet([top], line, column, read_number(found["most"] or "") if found else None)

    entries = [
        Entry(
            " ".join(row[i] for i in names).strip(),
            tuple(row[i].removeprefix("#") for i in ids),
            tuple(row),
        )
        for row in body
        if any(row[i].strip("#") for i in ids)
    ]
    return Export(heading, entries, sheet)


def _is_heading(row: Row) -> bool:
    lower = [cell.lower() for cell in row]
    return "orgdefinedid" in lower or ("username" in lower and END.lower() in lower)


LMS = Lms("Brightspace", senders, export, names_only=True)
