"""Reads manual.csv and its copies, and adds what was typed in them to each row's history.

A spreadsheet may turn the id 0042 into 42, or a Chinese name into "??". So each row has a key:
the format's version, fingerprints of the student and the answer, the stamp of the row's history
and the points possible. Format 1 lacks the last two.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

from hanoi_classroom.csv_files import (
    Row,
    Table,
    as_text,
    as_typed,
    number,
    read_number,
    read_table,
    squared,
)
from hanoi_classroom.intake.roster import plain_id
from hanoi_classroom.reports.folder import MANUAL
from hanoi_classroom.reports.typed_marks import ADJUSTMENT, CLEAR, Edit, History, fingerprint

FORMAT = 2
TYPED = ("mark", "comment", "notes")
SINCE_FORMAT_2 = ("name", "status", "question", "model answer")
COLUMNS = ("student", "exercise", "answer", "possible", *TYPED, *SINCE_FORMAT_2, "key")
KEY = re.compile(r"v(\d+)-(\w+)-(\w+)(?:-(\w+)-([\d.]+))?")
# What format 1 wrote among the instructor's notes.
CHANGED = "The answer has changed since it was marked. Look again, then delete this note."
OUT_OF = "The points possible have changed since it was marked. Look again, then delete this note."
GONE = "No such answer in the last run. The mark is kept in case it comes back."

Line = dict[str, str]  # a row, by column


@dataclass
class Sheets:
    """All that has been typed. Call `read` with each file."""

    points: dict[str, float]
    students: list[str]
    renamed: dict[str, str]  # the present id of each student who had another at the last run
    histories: dict[tuple[str, str], list[History]]  # only adjustments have several
    own_columns: list[str] = field(default_factory=list)
    above: list[Row] = field(default_factory=list)  # what stands above manual.csv's heading
    uncounted: list[Line] = field(default_factory=list)  # its rows that fit no student or exercise
    unsettled: set[str] = field(default_factory=set)  # students with a mark in such a row
    warnings: list[str] = field(default_factory=list)

    def history(self, student: str, exercise: str) -> History:
        return self.histories.setdefault((student, exercise), [History(student, exercise)])[0]

    def read(self, path: Path) -> None:
        if not any(map(any, (found := read_table(path)).rows)):
            return
        top, heading = _heading(found.rows, path)
        self.own_columns += [c for c in heading if c not in (*COLUMNS, *self.own_columns)]
        self.warnings += filter(None, [found.guess])
        if path.name == MANUAL:
            self.above = found.rows[:top]
        known = dict.fromkeys([*self.students, *(student for student, _ in self.histories)])
        finder = _StudentFinder(list(known), self.renamed)
        lines: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for at, cells in enumerate(found.rows[top + 1 :], top + 2):
            if not any(cells) or cells == found.rows[top]:
                continue
            line = defaultdict(str, zip(heading, cells, strict=False))
            try:
                student, exercise = finder.find(line), line["exercise"].lower()
                is_kept = (student, exercise) in self.histories
                if student and (is_kept or exercise in (*self.points, ADJUSTMENT)):
                    self._tidy(line, exercise, lines[student, exercise])
                    lines[student, exercise].append(line)
                else:
                    self._leave_uncounted(line, student, path, at)
            except ValueError as error:
                raise ValueError(f"{path}, row {at}: {error} Nothing was changed.") from None
        for (student, exercise), rows in lines.items():
            if exercise == ADJUSTMENT:
                self._record_adjustments(student, rows, path.name, found)
            else:
                _record(self.history(student, exercise), rows, path.name, found)

    def _tidy(self, line: Line, exercise: str, others: list[Line]) -> None:
        """Spell the mark in one way, and refuse one that can't be meant."""
        text = normalize("NFKC", line["mark"]).removeprefix("'").replace("−", "-")
        if (points := read_number(text)) is None:
            if text.lower() not in ("", CLEAR):
                raise ValueError(f"the mark {text!r:.40} is not a number like 2 or 1.5.")
        elif exercise == ADJUSTMENT:
            if points and not (line["comment"] or _stamp(line).strip("0")):
                raise ValueError("an adjustment needs its reason, under `comment`.")
        elif points < 0:
            raise ValueError(
                f"the mark {text} is below 0. Deduct with the exercise `{ADJUSTMENT}`."
            )
        elif points > (most := max(float(_possible(line) or 0), self.points.get(exercise, 0))):
            raise ValueError(f"the mark {text} is more than the {number(most)} possible.")
        line["mark"] = text.lower() if points is None else number(points)
        marks = {each["mark"] for each in (*others, line) if _stamp(each) == _stamp(line)}
        if exercise != ADJUSTMENT and len(marks - {""}) > 1:
            raise ValueError(f"{line['student']} has two marks for {exercise}. Delete one.")

    def _record_adjustments(self, student: str, lines: list[Line], file: str, table: Table) -> None:
        """A row is known by its key or else by its reason, so that none counts twice."""
        histories = self.histories.setdefault((student, ADJUSTMENT), [])
        free, lines = list(histories), [each for each in lines if any(map(each.get, TYPED))]

        def has_key(history: History, line: Line) -> bool:
            return bool(history.seen_at(_stamp(line)))

        def has_reason(history: History, line: Line) -> bool:
            reasons = (each.value for each in history.edits if each.column == "comment")
            return any(table.holds(as_typed(line["comment"]), each) for each in reasons)

        def was_reworded(history: History, _: Line) -> bool:
            return file != MANUAL and history.edits[0].file == file

        for fits in (has_key, has_reason, was_reworded):
            for line in list(lines):
                if history := next((each for each in free if fits(each, line)), None):
                    _record(history, [line], file, table, may_correct=fits is not was_reworded)
                    free.remove(history)
                    lines.remove(line)
        for line in lines:
            histories.append(History(student, ADJUSTMENT))
            _record(histories[-1], [line], file, table)

    def _leave_uncounted(self, line: Line, student: str | None, path: Path, at: int) -> None:
        """A row that is mistyped, or that is just a remark."""
        column = "exercise" if student else "student"
        known = [*self.points, ADJUSTMENT] if student else self.students
        is_added = not KEY.search(line["key"])
        if line["mark"] or line["comment"] or (is_added and line["student"] and line["exercise"]):
            near = "".join(f" (is it {e}?)" for e in get_close_matches(line[column][:60], known, 1))
            self.warnings.append(
                f"{path}, row {at}: there is no {column} {line[column]!r:.60}{near}, so the row "
                "is kept but not counted."
            )
        if path.name == MANUAL and (is_added or _typed_cells(line)):
            self.uncounted.append(line)
        if student and line["mark"]:
            self.unsettled.add(student)


def _typed_cells(line: Line) -> Line:
    return {c: text for c, text in line.items() if text and (c in TYPED or c not in COLUMNS)}


def _stamp(line: Line) -> str:
    return (key[4] or "") if (key := KEY.search(line["key"])) else ""


def _possible(line: Line) -> str:
    """What the row was issued out of, if its key or its cell tells."""
    if not (key := KEY.search(line["key"])):
        return ""
    points = read_number(key[5] or line["possible"])
    return number(points) if points else ""


def _record(
    history: History, lines: list[Line], file: str, table: Table, *, may_correct: bool = True
) -> None:
    edits: dict[tuple[str, int], Edit] = {}
    for line in lines:
        seen = history.seen_at(_stamp(line))
        for column, cell in _typed_cells(line).items():
            edit = Edit(column, as_typed(cell), file, seen)
            if column != "mark":
                _read_text(edit, history.text(column, seen), table)
            elif history.exercise != ADJUSTMENT:
                _add_what_was_marked(edit, line)
            first = edits.setdefault((column, seen), edit)
            if edit.value not in first.value:  # a second row of comments
                first.value = f"{first.value}\n{edit.value}".strip()
    for edit in edits.values():
        if edit.value:
            history.record(edit, may_correct=may_correct)


def _read_text(edit: Edit, issued: str, table: Table) -> None:
    """Text that was not changed is taken from the history, whatever saving did to its letters."""
    for note in (CHANGED, OUT_OF, GONE):
        edit.value = edit.value.replace(note, "").strip()
    if edit.value.lower() == CLEAR:
        edit.value = CLEAR
    elif table.holds(edit.value, as_typed(as_text(issued))):
        edit.value = issued
    else:
        edit.is_guess = bool(table.guess) and not edit.value.isascii()


def _add_what_was_marked(edit: Edit, line: Line) -> None:
    # Version 1.0 put the fingerprint of "" in the key of a mark that overrides a check.
    if (key := KEY.search(line["key"])) and key[3] != fingerprint(""):
        edit.answer = "earlier" if CHANGED in line["notes"] else key[3]
    edit.possible = "earlier" if OUT_OF in line["notes"] else _possible(line)


def _heading(rows: list[Row], path: Path) -> tuple[int, list[str]]:
    """Where the heading is, and a name for each column, the instructor's own among them."""
    is_format_2 = any(cell.startswith("v2-") for row in rows for cell in row)
    for top, row in enumerate(rows):
        names = {cell.lower() for cell in row}
        if {"student", "exercise", "mark"} <= names:
            heading: list[str] = []
            for i, cell in enumerate(squared(rows[top:])[0]):
                name = cell.lower() if cell.lower() in COLUMNS else cell
                if name in SINCE_FORMAT_2 and not (is_format_2 or names >= {*SINCE_FORMAT_2}):
                    name = f"your {name}"
                heading.append(name if name and name not in heading else f"column {i + 1}")
            return top, heading
    raise ValueError(
        f"{path} has no heading with the columns student, exercise and mark, so it was left "
        "alone. Put the heading back, or move the file away."
    )


class _StudentFinder:
    """Finds the student of a row. One that the instructor added has only an id."""

    def __init__(self, students: list[str], renamed: dict[str, str]) -> None:
        self.students, self.renamed = students, renamed
        self.by_key = {fingerprint(id): id for id in students}
        self.by_key |= {fingerprint(former): id for former, id in renamed.items()}
        self.alike = defaultdict(list)
        for id in students:
            self.alike[plain_id(id)].append(id)

    def find(self, line: Line) -> str | None:
        key, typed = KEY.search(line["key"]), line["student"]
        if key and int(key[1]) > FORMAT:
            raise ValueError(f"this is format {key[1]}, from a later Hanoi Kit. Upgrade the kit.")
        alike = self.alike[plain_id(typed)]
        keyed = self.by_key.get(key[2]) if key else None
        if keyed in alike:
            return keyed
        if typed in self.renamed:
            return self.renamed[typed]
        # A row that was copied, and given another student's id, is that student's.
        if exact := [id for id in alike if typed in (id, as_text(id))]:
            return exact[0]
        if keyed and not _is_respelt(typed, keyed):
            return alike[0] if len(alike) == 1 else None
        return keyed if key else alike[0] if len(alike) == 1 else None


def _is_respelt(typed: str, id: str) -> bool:
    """Whether a spreadsheet, not a person, may have made this of the id: `??`, 1.2E+11 or 1-Mar."""
    return not typed or not id.isascii() or bool(re.search(r"E\+|\d[-/.,]|[-/]\d", typed))
