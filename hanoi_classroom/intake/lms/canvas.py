"""Canvas: `doejo_LATE_1042_88231_hw1.ipynb`, and the gradebook's export."""

import re
from collections import defaultdict

from hanoi_classroom.csv_files import Row, number, read_number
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

# Canvas keeps a name's combining marks, which Python's \w leaves out.
FILE = re.compile(
    r"(?:(?P<name>(?:[0-9A-Za-z_]|[^\0-\x7f])*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?P<id>anon_[^\W_]+|[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_.|(?:text|link)\.html$)"
)
DATE = re.compile(r"(?<!\d)20\d\d_[01]?\d_[0-3]?\d(?!\d)")  # FILE would take 2026_3_2 for ids
COLUMN = re.compile(r"(?P<title>.+) \(\d+\)$")
RESERVED = re.compile(r"(?i)(current|final) (score|points|grade)|override (score|grade|status)")


def senders(files: list[File]) -> dict[str, Sender]:
    matches = {f.path: m for f in files if (m := FILE.match(DATE.sub("date", f.parts[-1])))}
    names = defaultdict(set)
    for found in matches.values():
        names[found["id"]].add(found["name"])
    # One id under several names is no id, and would merge those students.
    return {path: _sender(found) for path, found in matches.items() if len(names[found["id"]]) == 1}


def _sender(found: re.Match[str]) -> Sender:
    id, name, upload = found["id"], found["name"] or "", found["upload"]
    # Canvas takes the first two numbers between underscores for the user and the attachment.
    letters = re.sub(r"[\d_]", "", name)[:20] or "student"
    return Sender(
        id,
        name,
        attempt=(int(upload or 0),),
        late=bool(found["late"]),
        anonymous=id.startswith("anon_"),
        feedback_name=f"{letters}_{id}_{upload}_feedback.html" if upload else "",
    )


def export(rows: list[Row]) -> Gradebook | None:
    if not (rows := from_heading(rows, _is_heading)):
        return None
    heading, *body = rows
    id, width = heading.index("ID"), heading.index("Section") + 1
    maxima = next((row for row in body if row[0].lower().split() == ["points", "possible"]), None)

    def entry(row: Row) -> RosterEntry:
        name = ", ".join(filter(None, row[:id]))
        # In any language, the student of Student View has a random hash for a login.
        hashed = any(re.fullmatch(r"[0-9a-f]{40}", cell) for cell in row[id:width])
        is_test = name in ("Student, Test", "Test Student") or (hashed and row is body[-1])
        return RosterEntry(name, (row[id],), row, is_real=not is_test)

    def upload_form(title: str, possible: float) -> UploadForm:
        def line(row: Row, mark: str) -> Row:
            return [*row[:width], mark]  # any other column would become an assignment

        column = find_column(heading, title, COLUMN)
        if RESERVED.search(title):
            raise ValueError(
                f"Canvas ignores a column called {title!r}. Give another --column, and if the "
                "assignment has that name in Canvas, rename it there."
            )
        if column is not None:
            # With a row of points possible, Canvas would change the assignment's maximum.
            maximum = read_number(maxima[column]) if maxima else None
            return UploadForm([line(heading, heading[column])], line, column, maximum)
        top = [line(heading, title), line(["Points Possible", *[""] * width], number(possible))]
        return UploadForm(top, line, None, None)

    return Gradebook(
        heading, [entry(row) for row in body if row[id] and row is not maxima], upload_form
    )


def _is_heading(row: Row) -> bool:
    return "Section" in row and (
        row[:2] == ["Student", "ID"] or row[:3] == ["LastName", "FirstName", "ID"]
    )


LMS = Lms(
    "Canvas",
    senders,
    export,
    group_advice="For a group, Canvas sends one member's file, and the others' marks come from "
    "Canvas's group setting.",
)
