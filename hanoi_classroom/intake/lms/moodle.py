"""Moodle: `Jo Doe_5521_assignsubmission_file/`, and the offline grading worksheet.

The worksheet comes in the instructor's language, so it is known by its shape.
"""

import re
from collections import Counter

from hanoi_classroom.csv_files import Row, read_number
from hanoi_classroom.intake.inbox import File
from hanoi_classroom.intake.lms.common import (
    Gradebook,
    Lms,
    RosterEntry,
    Sender,
    UploadForm,
    from_heading,
)

# The team of those who are in no group has no number.
FILE = re.compile(r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:[_/]|$)")
PARTICIPANT = re.compile(r"([^\W\d_][^\d@]*?) ?(\d+)")  # "Participant 11", "Teilnehmer/in11"
KNOWN_WORDS = ("Participant", "Teilnehmer")
NAMES = ("full name", "vollständiger name", "nombre completo", "nome completo", "nom complet")
GRADES = ("grade", "bewertung", "calificación", "nota", "note", "qualificació", "ocena", "оценка")
MAXIMA = ("maximum grade", "bestwertung", "calificación máxima")
SCALES = ("scale", "skala", "escala", "barème")
LEAST_COLUMNS = 6  # of a whole worksheet


def senders(files: list[File]) -> dict[str, Sender]:
    return {file.path: _sender(found) for file in files if (found := FILE.search(file.path))}


def _sender(found: re.Match[str]) -> Sender:
    name, id = found["name"], found["id"]
    if not id:
        return Sender(name, name)
    # Moodle splits this at underscores, and skips what starts with a dot or a tilde.
    plain = re.sub(r'[_<>:"|?*\0-\x1f]', " ", name).strip(" .~")[:40] or "Participant"
    return Sender(
        id,
        name,
        namesake_id=name,
        feedback_name=f"{plain}_{id}_assignsubmission_file/feedback.html",
    )


def export(rows: list[Row]) -> Gradebook | None:
    for at, word in _numbered_columns(rows):
        first = next(i for i, row in enumerate(rows) if _number(row, at, word))
        if not first:
            continue
        heading, *body = from_heading(rows[first - 1 :], any)
        body = [row for row in body if _number(row, at, word)]
        is_whole = len(heading) >= LEAST_COLUMNS and _maximum(body) is not None
        if body and (word.startswith(KNOWN_WORDS) or (is_whole and at == 0 and len(word) > 2)):
            return _worksheet(heading, body, at, word)
    return None


def _numbered_columns(rows: list[Row]) -> list[tuple[int, str]]:
    """Each column in which most rows have the same word before a number, with that word."""
    cells = ((i, PARTICIPANT.fullmatch(c[:60])) for row in rows for i, c in enumerate(row))
    counts = Counter((i, found[1]) for i, found in cells if found)
    return sorted(key for key, count in counts.items() if 2 * count + 2 >= len(rows))


def _number(row: Row, at: int, word: str) -> str:
    """The 11 of "Participant 11", if the row's cell in that column is `word` and a number."""
    found = PARTICIPANT.fullmatch(row[at][:60])
    return found[2] if found and found[1] == word else ""


def _maximum(body: list[Row]) -> int | None:
    """The column of the maximum: the last with the same number in every row, after the grade."""
    columns = list(zip(*body, strict=True))
    fitting = [
        i
        for i in range(2, len(columns))
        if len(set(columns[i])) == 1 and read_number(columns[i][0])
        if all(not cell or read_number(cell) is not None for cell in columns[i - 1])
    ]
    return max(fitting, default=None)


def _worksheet(heading: Row, body: list[Row], at: int, word: str) -> Gradebook:
    def column(names: tuple[str, ...]) -> int | None:
        return next((i for i, cell in enumerate(heading) if cell.casefold() in names), None)

    grade, most, name = column(GRADES), column(MAXIMA) or _maximum(body), column(NAMES)
    if grade is None and most:
        grade = most - 1
    # When marking is blind there are no names, and the status follows the id.
    if name is None and len(heading) > at + 1 and (grade is None or grade > at + 2):
        name = at + 1

    def entry(row: Row) -> RosterEntry:
        others = tuple(cell for i, cell in enumerate(row) if i not in (at, name))
        return RosterEntry(
            "" if name is None else row[name], (_number(row, at, word),), row, others
        )

    def upload_form(title: str, possible: float) -> UploadForm:
        if grade is None:
            raise ValueError("The worksheet has no column of grades. Download it again.")
        # A scale stands where the maximum would, with one of its values on each line.
        after = [row[grade + 1] for row in (heading, *body) if row[grade + 1 :]]
        if after and (after[0].casefold() in SCALES or all("\n" in cell for cell in after[1:])):
            raise ValueError(
                "Moodle marks this assignment on a scale, and would skip numbers. Set its grade "
                "type to Point, and download the worksheet again."
            )
        maximum = body[0][most] if most else ""
        decimal_sign = "," if "," in maximum else "."

        def line(row: Row, mark: str) -> Row:
            # The other cells stay, since a blank comment would replace the one in Moodle.
            return [*row[:grade], mark.replace(".", decimal_sign), *row[grade + 1 :]]

        return UploadForm([heading], line, grade, read_number(maximum))

    return Gradebook(heading, list(map(entry, body)), upload_form)


LMS = Lms("Moodle", senders, export, numbers_teams=True)
