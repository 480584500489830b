"""manual.csv: the written answers, and the marks that the instructor gives them.

A spreadsheet may turn the id 0042 into 42, or a Chinese name into "??". So each row has a key,
made of the format's version and of fingerprints of the student and the answer.
"""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from hanoi_kit.classroom.intake.roster import plain_id
from hanoi_kit.classroom.tables import as_text, number, read_table, table

FORMAT = 1
COLUMNS = ("student", "exercise", "answer", "possible", "mark", "comment", "notes", "key")
KEY = re.compile(r"v(\d+)-(\w+)-(\w+)")
CHANGED = "The answer has changed since it was marked. Look again, then delete this note."
GONE = "No such answer in the last run. The mark is kept in case it comes back."

Row = dict[str, str]


def _fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class Mark:
    points: float | None
    comment: str
    stale: bool  # whether it was given to an earlier answer


@dataclass
class Manual:
    """The rows of the last manual.csv, by student's fingerprint and exercise."""

    columns: list[str]
    points: dict[str, float]
    old: dict[tuple[str, str], Row] = field(default_factory=dict)
    new: dict[tuple[str, str], Row] = field(default_factory=dict)

    def enter(self, student: str, exercise: str, answer: str | None) -> Mark | None:
        """List an answer for marking, and return its mark. None lists it only if it was before."""
        who, what = _fingerprint(student), _fingerprint(answer or "")
        row = self.old.pop((who, exercise), None)
        if row is None and answer is None:
            return None
        row = dict.fromkeys(self.columns, "") | (row or {})
        points, key = _parse_mark(row["mark"]), KEY.fullmatch(row["key"])
        if answer is None and key:  # an unreadable file doesn't replace what was marked
            answer, what = row["answer"], key[3]
        stale = points is not None and (CHANGED in row["notes"] or bool(key and key[3] != what))
        notes = row["notes"].replace(CHANGED, "").replace(GONE, "").strip()
        self.new[student, exercise] = row | {
            "student": student,
            "exercise": exercise,
            "answer": answer or "",
            "possible": number(self.points[exercise]),
            "mark": "" if points is None else number(points),
            "notes": f"{notes} {CHANGED}" if stale else notes,
            "key": f"v{FORMAT}-{who}-{what}",
        }
        return Mark(points, row["comment"].removeprefix("'"), stale)

    def left_over(self) -> list[Row]:
        """Rows with the instructor's work in them, whose student or exercise has gone."""
        ours = {"student", "exercise", "answer", "possible", "key"}
        return [row for row in self.old.values() if any(row[c] for c in row.keys() - ours)]

    def csv(self) -> bytes:
        order = list(self.points)  # one question at a time is the quickest way to mark
        rows = [self.new[key] for key in sorted(self.new, key=lambda k: (order.index(k[1]), k[0]))]
        for row in self.left_over():
            rows.append(row | {"notes": f"{row['notes'].replace(GONE, '').strip()} {GONE}"})
        return table([self.columns, *([row[column] for column in self.columns] for row in rows)])


def read_manual(path: Path, points: dict[str, float], students: list[str]) -> Manual:
    rows = list(enumerate(read_table(path) if path.exists() else [], 1))
    if not any(any(row) for _, row in rows):
        return Manual(list(COLUMNS), points)
    heading, body = _split(rows, path)
    manual = Manual([*COLUMNS, *(name for name in heading if name not in COLUMNS)], points)
    for line, cells in body:
        row = dict.fromkeys(manual.columns, "") | dict(zip(heading, cells, strict=False))
        row["exercise"] = row["exercise"].lower()
        try:
            _check_mark(row, points.get(row["exercise"]))
            _keep(manual, row, _who(row, students))
        except ValueError as error:
            raise ValueError(f"{path}, row {line}: {error} Nothing was changed.") from None
    return manual


def _split(
    rows: list[tuple[int, list[str]]], path: Path
) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The heading, with a name for each of the instructor's own columns, and the rows below."""
    for line, row in rows:
        if {"student", "exercise", "mark"} <= {cell.lower() for cell in row}:
            body = [(at, cells) for at, cells in rows[line:] if any(cells) and cells != row]
            used = [i for _, cells in [(line, row), *body] for i, cell in enumerate(cells) if cell]
            heading: list[str] = []
            for i, cell in enumerate((row + [""] * max(used))[: max(used) + 1]):
                name = cell.lower() if cell.lower() in COLUMNS else cell
                heading.append(name if name and name not in heading else f"column {i + 1}")
            return heading, body
    raise ValueError(
        f"{path} has no heading with the columns student, exercise and mark, so it was left "
        "alone. Put the heading back, or move the file away."
    )


def _parse_mark(text: str) -> float | None:
    return float(text.replace(",", ".")) if text else None


def _check_mark(row: Row, possible: float | None) -> None:
    text = row["mark"] = normalize("NFKC", row["mark"]).removeprefix("'")
    if text and not re.fullmatch(r"(\d+([.,]\d*)?|[.,]\d+)(E[-+]\d\d)?", text):
        raise ValueError(f"the mark {text!r:.40} is not a number like 2 or 1.5.")
    if possible is not None and (_parse_mark(text) or 0) > possible:
        raise ValueError(f"the mark {text} is more than the {number(possible)} possible.")


def _who(row: Row, students: list[str]) -> str:
    """The fingerprint of the row's student. A row that the instructor added has only an id."""
    key = KEY.fullmatch(row["key"])
    if key and int(key[1]) > FORMAT:
        raise ValueError(f"this is format {key[1]}, from a later Hanoi Kit. Upgrade the kit.")
    alike = [id for id in students if plain_id(id) == plain_id(row["student"])]
    exact = [id for id in alike if row["student"] in (id, as_text(id))]
    if key and key[2] in map(_fingerprint, alike):
        return key[2]
    # A row that was copied, and given another student's id, is that student's.
    if exact or (len(alike) == 1 and not key):
        return _fingerprint((exact or alike)[0])
    return key[2] if key else _fingerprint(row["student"])


def _keep(manual: Manual, row: Row, who: str) -> None:
    first = manual.old.setdefault((who, row["exercise"]), row)
    marks = {_parse_mark(each["mark"]) for each in (first, row)} - {None}
    if len(marks) > 1:
        raise ValueError(f"{row['student']} has two marks for {row['exercise']}. Delete one.")
    first |= {column: value for column, value in row.items() if not first[column]}
