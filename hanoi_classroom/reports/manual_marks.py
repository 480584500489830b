"""The marks that people typed, and the next manual.csv for them to type in."""

from dataclasses import asdict, dataclass
from pathlib import Path

from hanoi_classroom.csv_files import number, read_number, table
from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.reports.folder import MANUAL
from hanoi_classroom.reports.questions import model_answer, question
from hanoi_classroom.reports.sheet_reading import COLUMNS, FORMAT, Line, Sheets
from hanoi_classroom.reports.store import Store
from hanoi_classroom.reports.typed_marks import ADJUSTMENT, CLEAR, Edit, History, fingerprint

NO_ANSWER = "0"  # in place of an answer's fingerprint


@dataclass(frozen=True)
class TypedMark:
    points: float | None = None
    comment: str = ""
    doubt: str = ""  # why somebody has to type it again
    stale: bool = False  # whether it was given to an earlier answer
    in_conflict: bool = False


class ManualMarks:
    """Reads every sheet in a folder. Then `enter` each answer, `save`, and write `csv`."""

    def __init__(
        self,
        folder: Path,
        store: Store,
        points: dict[str, float],
        students: list[str],
        renamed: dict[str, str],
    ) -> None:
        self.points, self.sheets = points, Sheets(points, students, renamed, {})
        self.lines: list[Line] = []
        for each in store.get("typed", []):
            student, edits = renamed.get(each["student"], each["student"]), each["edits"]
            history = History(**each | {"student": student, "edits": [Edit(**e) for e in edits]})
            others = self.sheets.histories.setdefault((student, history.exercise), [])
            if others and history.exercise != ADJUSTMENT:
                others[0].merge(history)
            else:
                others.append(history)
        for path in sorted(folder.iterdir()):
            if path.name.lower().startswith("manual") and path.is_file():
                if path.suffix.lower() == ".csv":
                    self.sheets.read(path)
                else:
                    self.sheets.warnings.append(f"{path} was not read. Save it as CSV UTF-8.")

    def has_mark(self, student: str, exercise: str) -> bool:
        return bool(self.sheets.history(student, exercise).text("mark"))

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

        `answer` is None if there is none to read, and `before` is the answer at the last run.
        """
        history, worth = self.sheets.history(student, exercise), number(self.points[exercise])
        now, then = (NO_ANSWER if each is None else fingerprint(each) for each in (answer, before))
        if then != now:
            same = is_same_notebook and before is not None
            history.quoted_as = sorted({*history.quoted_as, then}) if same else []
        marks = history.standing("mark")
        for edit in marks:  # a row that somebody added has no key to tell these
            edit.answer = edit.answer or (now if before is None else then)
            edit.possible = edit.possible or worth
        fitting = [e for e in marks if answer is None or e.answer in (now, *history.quoted_as)]
        mark = _typed_mark(history, fitting, worth)
        if wanted or history.edits:
            shown = fitting[-1].answer if fitting else now
            self.lines.append(_line(history, mark, shown, worth) | {"answer": answer or ""})
        return mark

    def adjustments(self, student: str) -> list[TypedMark]:
        marks = []
        for history in self.sheets.histories.get((student, ADJUSTMENT), []):
            marks.append(mark := _typed_mark(history, history.standing("mark"), ""))
            self.lines.append(_line(history, mark, NO_ANSWER, ""))
        return marks

    def _histories(self) -> list[History]:
        return [
            each for key in sorted(self.sheets.histories) for each in self.sheets.histories[key]
        ]

    def save(self, store: Store) -> None:
        store.put("typed", [asdict(e) for e in self._histories() if e.edits or e.quoted_as])

    def csv(self, assignment: Assignment, names: dict[str, str]) -> bytes:
        """One question at a time, which is the quickest way to mark."""
        lines = []
        for id in (*self.points, ADJUSTMENT):
            group = [e | {"name": names[e["student"]]} for e in self.lines if e["exercise"] == id]
            if group and id != ADJUSTMENT:
                group[0]["question"] = question(assignment, id)
                group[0]["model answer"] = model_answer(assignment.exercises[id])
            lines += group
        lines += self._set_aside(names) + self.sheets.uncounted
        typed = (edit.column for each in self._histories() for edit in each.edits)
        columns = list(dict.fromkeys([*COLUMNS, *self.sheets.own_columns, *typed]))
        body = ([_cell(line, column) for column in columns] for line in lines)
        return table([*self.sheets.above, columns, *body])

    def _set_aside(self, names: dict[str, str]) -> list[Line]:
        """The rows whose student or exercise has gone. They count again if it comes back."""
        lines = []
        for each in self._histories():
            is_counted = each.student in names and each.exercise in (*self.points, ADJUSTMENT)
            if each.edits and not is_counted:
                marks = each.standing("mark")
                answer, worth = (marks[-1].answer, marks[-1].possible) if marks else ("", "")
                line = _line(each, _typed_mark(each, marks, worth), answer or NO_ANSWER, worth)
                lines.append(line | {"status": "Not counted: its student or exercise has gone."})
        return lines


def _typed_mark(history: History, fitting: list[Edit], worth: str) -> TypedMark:
    """`fitting` has those of the standing marks that were given to the present answer."""
    marks, comment, id = history.standing("mark"), history.text("comment"), history.exercise
    again = f"Type the mark that should stand in {MANUAL}."
    if len({each.value for each in marks}) > 1:
        given = " and ".join(dict.fromkeys(f"{each.value} in {each.file}" for each in marks))
        return TypedMark(
            None, comment, f"Marks for {id} differ: {given}. {again}", in_conflict=True
        )
    if not marks or (value := marks[0].value) == CLEAR:
        return TypedMark(None, comment)
    doubt = ""
    if not fitting:
        doubt = f"The answer to {id} has changed since it was given {value}. {again}"
    elif all(each.possible != worth for each in fitting):
        doubt = f"The {value} for {id} was typed out of another number of points. {again}"
    return TypedMark(float(value), comment, doubt, stale=not fitting)


def _line(history: History, mark: TypedMark, answer: str, worth: str) -> Line:
    """A mark that is in doubt is left blank, so that typing it settles the doubt."""
    columns = dict.fromkeys(edit.column for edit in history.edits)
    is_guess = any(edit.is_guess for column in columns for edit in history.standing(column))
    guess = (
        "The encoding of what was typed here was guessed. Check its letters." if is_guess else ""
    )
    return {column: history.text(column) for column in columns} | {
        "student": history.student,
        "exercise": history.exercise,
        "possible": worth,
        "mark": "" if mark.doubt else history.text("mark"),
        "status": f"{mark.doubt} {guess}".strip(),
        "key": f"v{FORMAT}-{fingerprint(history.student)}-{answer}-{history.stamp}-{worth or 0}",
    }


def _cell(line: Line, column: str) -> str | float:
    """A mark is written as a number, so that a minus sign is not guarded as a formula."""
    mark = read_number(line.get("mark", "")) if column == "mark" else None
    return line.get(column, "") if mark is None else mark
