"""Blackboard: `HW 1_jdoe_attempt_2026-03-02-21-15-09_hw1.ipynb`, and its gradebook's download."""

import re
from contextlib import suppress

from hanoi_classroom.csv_files import Row, read_number
from hanoi_classroom.intake.inbox import File, Unreadable
from hanoi_classroom.intake.lms.common import (
    Gradebook,
    Lms,
    RosterEntry,
    Sender,
    UploadForm,
    find_column,
    from_heading,
)

FILE = re.compile(r"(?P<head>[^/]+_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<receipt>\.txt$)?")
COLUMN = re.compile(r"(?P<title>.+?)(?: ?\[[^\[]*?(?P<most>\d[\d.,]*)?[^\[\d]*\])? ?\|\d+$")


def senders(files: list[File]) -> dict[str, Sender]:
    matches = [(file, found) for file in files if (found := FILE.search(file.path))]
    users = _users(matches)
    return {
        file.path: Sender(
            *users[found["head"]],
            attempt=tuple(map(int, found["time"].split("-"))),
            title_and_id="" if users[found["head"]][1] else found["head"],
            receipt=bool(found["receipt"]),
        )
        for file, found in matches
    }


def _users(matches: list[tuple[File, re.Match[str]]]) -> dict[str, tuple[str, str]]:
    """The username and name for each TITLE_USERNAME. Either part can have underscores in it."""
    heads = sorted({found["head"] for _, found in matches})
    title = heads[0].rpartition("_")[0] if heads else ""
    while title and not all(head.startswith(f"{title}_") for head in heads):
        title = title.rpartition("_")[0]
    users = {head: (head.removeprefix(f"{title}_"), "") for head in heads}
    for file, found in matches:
        with suppress(Unreadable):
            receipt = file.read()[:500].decode("utf-8-sig", "replace") if found["receipt"] else ""
            named = re.match(r"[^:\n]+: (.*) \((.+)\)", receipt)
            if named and found["head"].endswith(f"_{named[2]}"):
                users[found["head"]] = named[2], named[1]
    return users


def export(rows: list[Row]) -> Gradebook | None:
    if not (rows := from_heading(rows, _is_heading)):
        return None
    heading, *body = rows
    user = heading.index("Username") if "Username" in heading else 2
    graded = {i: found for i, cell in enumerate(heading) if (found := COLUMN.match(cell))}
    width = max(user + 1, min(graded, default=len(heading)))

    def upload_form(title: str, possible: float) -> UploadForm:
        def line(row: Row, mark: str) -> Row:
            return [*row[:width], mark]

        if (column := find_column(heading, title, COLUMN)) is None:
            titles = ", ".join(repr(found["title"]) for found in graded.values()) or "none"
            raise ValueError(
                f"The roster has no column {title!r}, and Blackboard would make a new one text, "
                f"worth no points. Give --column one that it has ({titles}), or make the column "
                "in Blackboard and download the roster again."
            )
        maximum = read_number(graded[column]["most"] or "")
        return UploadForm([line(heading, heading[column])], line, column, maximum)

    entries = [
        RosterEntry(" ".join(reversed(row[:user][:2])).strip(), (row[user],), row)
        for row in body
        if row[user]
    ]
    return Gradebook(heading, entries, upload_form)


def _is_heading(row: Row) -> bool:
    graded = any(COLUMN.match(cell) for cell in row[1:] if "|" in cell)
    return (graded and len(row) > 3) or ("Username" in row and (graded or "Last Access" in row))


LMS = Lms("Blackboard", senders, export)
