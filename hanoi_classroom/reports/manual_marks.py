"""manual.csv: the answers that need a person, and whatever the instructor types beside them.

A spreadsheet may turn the id 0042 into 42, or a Chinese name into "??". So each row has a key,
made of the format's version and of fingerprints of the student and the answer.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from hanoi_classroom.csv_files import (
    Row,
    as_text,
    as_typed,
    number,
    read_number,
    read_table,
    squared,
    table,
)
from hanoi_classroom.intake.roster import plain_id

FORMAT = 1
COLUMNS = ("student", "exercise", "answer", "possible", "mark", "comment", "notes", "key")
KEY = re.compile(r"v(\d+)-(\w+)-(\w+)")
NO_ANSWER = "0"  # in a key
ADJUSTMENT = "adjustment"  # in place of an exercise, for points added to a total or taken from it
CHANGED = "The answer has changed since it was marked. Look again, then delete this note."
OUT_OF = "The points possible have changed since it was marked. Look again, then delete this note."
GONE = "No such answer in the last run. The mark is kept in case it comes back."  # version 1.0

Line = dict[str, str]  # a row, by column


def _fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class TypedMark:
    points: float | None = None
    comment: str = ""
    stale: bool = False  # whether it was given to an earlier answer
    rescaled: bool = False  # whether it was given out of another number of points


@dataclass
class ManualSheet:
    points: dict[str, float]
    columns: list[str] = field(default_factory=lambda: list(COLUMNS))
    above: list[Row] = field(default_factory=list)  # what stands above the heading
    guess: str = ""  # about the encoding
    # By student and exercise. `enter` moves rows from the first to the second.
    read: dict[tuple[str, str], list[Line]] = field(default_factory=dict)
    to_write: dict[tuple[str, str], list[Line]] = field(default_factory=dict)
    uncounted: list[tuple[Line, str]] = field(default_factory=list)  # each row, with the reason
    unsettled: set[str] = field(default_factory=set)  # students with a mark in such a row

    def enter(
        self,
        student: str,
        exercise: str,
        answer: str | None,
        before: str | None,
        wanted: bool,
        *,
        is_same_notebook: bool = False,
    ) -> TypedMark:
        """What was typed for an answer. It is listed if it is `wanted`, or something was typed.

        `answer` is None if there is none to read. `before` is the answer at the last run. It may
        differ even in the same notebook, since another version of the kit may quote more of it.
        """
        lines = self.read.pop((student, exercise), None) or [dict.fromkeys(self.columns, "")]
        worth = number(self.points[exercise])
        points = next((p for line in lines if (p := read_number(line["mark"])) is not None), None)
        warnings: set[str] = set()
        for line in lines:
            marked = _marked_answer(line, before)
            what = _fingerprint(answer) if answer is not None else marked
            if is_same_notebook and before is not None and marked == _fingerprint(before):
                marked = what
            rescaled = read_number(line["possible"]) not in (None, float(worth))
            # A warning stays on a marked row until the instructor deletes it.
            now = {CHANGED: marked not in ("", what), OUT_OF: rescaled}
            raised = [note for note in now if line["mark"] and (now[note] or note in line["notes"])]
            warnings.update(raised)
            notes = [_own_notes(line), *_misplaced_text(line, answer, before, worth), *raised]
            line |= {
                "student": student,
                "exercise": exercise,
                "answer": line["answer"] if answer is None else answer,
                "possible": worth,
                "notes": " ".join(filter(None, notes)),
                "key": f"v{FORMAT}-{_fingerprint(student)}-{what or NO_ANSWER}",
            }
        is_only_copy = answer is None and any(line["answer"] for line in lines)
        if wanted or is_only_copy or any(map(_has_typing, lines)):
            self.to_write[student, exercise] = lines
        comments = dict.fromkeys(as_typed(line["comment"]) for line in lines if line["comment"])
        return TypedMark(points, "\n".join(comments), CHANGED in warnings, OUT_OF in warnings)

    def has_mark(self, student: str, exercise: str) -> bool:
        return any(line["mark"] for line in self.read.get((student, exercise), []))

    def adjustments(self, student: str) -> list[TypedMark]:
        lines = self.to_write[student, ADJUSTMENT] = self.read.pop((student, ADJUSTMENT), [])
        for line in lines:
            notes = [_own_notes(line), *_misplaced_text(line, None, None, line["possible"])]
            line |= {"student": student, "exercise": ADJUSTMENT, "notes": " ".join(notes)}
            line["key"] = f"v{FORMAT}-{_fingerprint(student)}-{NO_ANSWER}"
        return [TypedMark(read_number(line["mark"]), as_typed(line["comment"])) for line in lines]

    def _counted(self) -> list[Line]:
        order = [*self.points, ADJUSTMENT]  # one question at a time is the quickest way to mark
        keys = sorted(self.to_write, key=lambda key: (order.index(key[1]), key[0]))
        return [line for key in keys for line in self.to_write[key]]

    def complaints(self) -> list[str]:
        """About each row that seems meant to count and doesn't, by its place in the new file."""
        first = len(self.above) + len(self._counted()) + 2
        return [f"row {at}: {why}" for at, (_, why) in enumerate(self.uncounted, first) if why]

    def csv(self) -> bytes:
        def cell(line: Line, column: str) -> str | float:
            mark = read_number(line[column]) if column == "mark" else None
            return line[column] if mark is None else mark

        lines = [*self._counted(), *(line for line, _ in self.uncounted)]
        body = ([cell(line, column) for column in self.columns] for line in lines)
        return table([*self.above, self.columns, *body])


def _has_typing(line: Line) -> bool:
    return any(line[c] for c in line.keys() - {"student", "exercise", "answer", "possible", "key"})


def _own_notes(line: Line) -> str:
    return line["notes"].replace(CHANGED, "").replace(OUT_OF, "").replace(GONE, "").strip()


def _marked_answer(line: Line, before: str | None) -> str:
    """The fingerprint of the answer that the instructor had in front of them, if that is known."""
    # Version 1.0 put the fingerprint of "" in the key of a mark that overrides a check.
    if (key := KEY.search(line["key"])) and key[3] != _fingerprint(""):
        return key[3]
    return "" if before is None else _fingerprint(before)


def _misplaced_text(line: Line, answer: str | None, before: str | None, worth: str) -> list[str]:
    """What the instructor typed in the columns that are about to be filled in again."""
    is_usual = worth in (line["possible"], number(read_number(line["possible"]) or 0))
    typed = {
        "answer": "" if answer is None else _added_to_answer(line, [answer, before or ""]),
        "possible": "" if is_usual else line["possible"],
        "key": KEY.sub("", line["key"]).strip(),
    }
    return [f"From the {column} column: {text}" for column, text in typed.items() if text]


def _added_to_answer(line: Line, answers: list[str]) -> str:
    """What the answer's cell holds besides one of these answers."""
    cell, written = as_text(line["answer"]), list(filter(None, map(as_text, answers)))
    if _fingerprint(as_typed(cell)) == _marked_answer(line, None):
        return ""
    if any(_is_same_after_saving(cell, each) for each in written):
        return ""
    return next((cell.replace(each, "", 1) for each in written if each in cell), cell).strip()


def _is_same_after_saving(cell: str, text: str) -> bool:
    """Whether a cell is just this text, less what a code page could not hold."""
    lasting = {re.sub(r"[^0-9A-Za-z]", "", each) for each in (cell, text)}
    return len(lasting) == 1 and len(cell) <= len(text) and set(cell) <= {*text, "?"}


def read_manual(
    path: Path, points: dict[str, float], students: list[str], renamed: dict[str, str]
) -> ManualSheet:
    """`renamed` has the present id of each student who had another at the last run."""
    if not path.exists() or not any(map(any, (found := read_table(path)).rows)):
        return ManualSheet(points)
    top, heading = _heading(found.rows, path)
    columns = [*COLUMNS, *(name for name in heading if name not in COLUMNS)]
    manual = ManualSheet(points, columns, found.rows[:top], found.guess)
    finder = _StudentFinder(students, renamed)
    for at, cells in enumerate(found.rows[top + 1 :], top + 2):
        if any(cells) and cells != found.rows[top]:
            line = dict.fromkeys(columns, "") | dict(zip(heading, cells, strict=False))
            try:
                _take_row(manual, line, finder)
            except ValueError as error:
                raise ValueError(f"{path}, row {at}: {error} Nothing was changed.") from None
    return manual


def _heading(rows: list[Row], path: Path) -> tuple[int, list[str]]:
    """Where the heading is, and a name for each column, the instructor's own among them."""
    for top, row in enumerate(rows):
        if {"student", "exercise", "mark"} <= {cell.lower() for cell in row}:
            heading: list[str] = []
            for i, cell in enumerate(squared(rows[top:])[0]):
                name = cell.lower() if cell.lower() in COLUMNS else cell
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
        self.by_key = {_fingerprint(id): id for id in students}
        self.by_key |= {_fingerprint(former): id for former, id in renamed.items()}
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


def _take_row(manual: ManualSheet, line: Line, finder: _StudentFinder) -> None:
    student, exercise = finder.find(line), line["exercise"].lower()
    mark = normalize("NFKC", line["mark"]).removeprefix("'").replace("−", "-")
    if student is None or exercise not in (*manual.points, ADJUSTMENT):
        return _keep_uncounted(manual, line, student, finder.students)
    line["mark"] = mark
    _check_mark(line, manual.points.get(exercise))
    lines = manual.read.setdefault((student, exercise), [])
    lines.append(line)
    if exercise != ADJUSTMENT and len({read_number(each["mark"]) for each in lines} - {None}) > 1:
        raise ValueError(f"{student} has two marks for {exercise}. Delete one.")


def _check_mark(line: Line, possible: float | None) -> None:
    """`possible` is None for an adjustment."""
    text, points = line["mark"], read_number(line["mark"])
    if text and points is None:
        raise ValueError(f"the mark {text!r:.40} is not a number like 2 or 1.5.")
    if possible is None:
        if points and not line["comment"]:
            raise ValueError("an adjustment needs its reason, under `comment`.")
    elif (points or 0) < 0:
        raise ValueError(f"the mark {text} is below 0. Deduct with the exercise `{ADJUSTMENT}`.")
    elif (points or 0) > possible:
        raise ValueError(f"the mark {text} is more than the {number(possible)} possible.")


def _keep_uncounted(
    manual: ManualSheet, line: Line, student: str | None, students: list[str]
) -> None:
    """A row that is mistyped, or whose student or exercise has gone, or that is just a remark."""
    column, known = ("exercise", [*manual.points, ADJUSTMENT]) if student else ("student", students)
    near = get_close_matches(line[column][:60], known, n=1)
    why = f"there is no {column} {line[column]!r:.60}{f' (is it {near[0]}?)' if near else ''}"
    if (
        line["mark"]
        or line["comment"]
        or (line["student"] and line["exercise"] and not line["key"])
    ):
        whose = f"the row for {student}" if student else "the row"
        manual.uncounted.append((line, f"{why}, so {whose} is kept but not counted."))
    elif _has_typing(line) or _added_to_answer(line, []) or not KEY.fullmatch(line["key"]):
        manual.uncounted.append((line, ""))
    if student and line["mark"] and not line["key"]:
        manual.unsettled.add(student)
