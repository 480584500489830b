"""Marking a class, from the LMS's download to the four kinds of result."""

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from hanoi_kit import __version__
from hanoi_kit.classroom.intake.assignment import Assignment, read_assignment
from hanoi_kit.classroom.intake.inbox import Unreadable, open_inbox
from hanoi_kit.classroom.intake.notebooks import Notebook, read_notebook
from hanoi_kit.classroom.intake.roster import add_roster, read_roster
from hanoi_kit.classroom.intake.students import Student, sort_by_student
from hanoi_kit.classroom.marking.manual import Manual, Mark, read_manual
from hanoi_kit.classroom.marking.results import Result
from hanoi_kit.classroom.marking.runner import Runner
from hanoi_kit.classroom.marking.sandbox import find_sandbox, precompile, unprotected
from hanoi_kit.classroom.reports import folder as results_folder
from hanoi_kit.classroom.reports import pages
from hanoi_kit.classroom.reports.folder import FEEDBACK, GRADES, MANUAL, REPORT
from hanoi_kit.classroom.reports.pages import Record, Tally
from hanoi_kit.classroom.tables import table
from hanoi_kit.exercises.catalog import find
from hanoi_kit.wording import counted

MAX_JOBS = 8
DOUBT = "The names don't tell whether it is later than"


def grade_class(
    path: Path,
    inbox: Path,
    folder: Path,
    roster: Path | None,
    seconds: float,
    exercise_files: Sequence[Path] = (),
) -> None:
    assignment = read_assignment(path, exercise_files)
    for warning in assignment.warnings:
        _warn(warning)
    if assignment.kit != __version__:
        _warn(
            f"{path} was made with Hanoi Kit {assignment.kit}, and this is {__version__}. "
            "The checks are this version's, and may differ from those that students saw."
        )
    if folder.is_file() or folder.resolve() == inbox.resolve():
        raise ValueError(f"-o needs a folder of its own for the results, not {folder}.")
    results_folder.refuse_others(folder, [GRADES, REPORT])
    own = [path, folder, *exercise_files, *([roster] if roster else [])]
    with open_inbox(inbox, leave_out=own) as files:
        students = sort_by_student(files, path.stem)
        if roster:
            students = add_roster(students, read_roster(roster, students))
        if not students:
            raise ValueError(f"There are no submissions in {inbox}.")
        entered = _contents(folder / MANUAL)
        manual = read_manual(folder / MANUAL, assignment.points, [each.id for each in students])
        with results_folder.drafts(folder) as draft:
            precompile()
            if not (sandbox := find_sandbox([inbox, *own, Path(os.path.expanduser("~"))])):
                _warn(unprotected())
            batch = Batch(Runner(assignment, sandbox, seconds), manual, Tally(), draft, Lock())
            records = batch.mark_all(sorted(students, key=lambda each: _natural(each.id)))
            (draft / GRADES).write_bytes(_grades(assignment, records))
            (draft / MANUAL).write_bytes(manual.csv())
            (draft / REPORT).write_bytes(pages.report(assignment, records, batch.tally))
            if _contents(folder / MANUAL) != entered:
                raise ValueError(f"{folder / MANUAL} was saved during marking. Mark again.")
            results_folder.publish(draft, folder)
    _summarise(records, manual, folder)


@dataclass
class Batch:
    runner: Runner
    manual: Manual
    tally: Tally
    draft: Path
    lock: Lock  # over the tally, the manual marks and matplotlib

    def mark_all(self, students: list[Student]) -> list[Record]:
        """Each page is written at once and only the marks are kept, so memory stays flat."""
        usable = getattr(os, "sched_getaffinity", None)
        jobs = min(MAX_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)
        with ThreadPoolExecutor(max(2, jobs)) as pool:
            try:
                named = zip(students, _page_names(students), strict=True)
                futures = [pool.submit(self.mark, student, page) for student, page in named]
                _show_progress(0, len(futures))
                with self.lock:
                    pages.load_plots()  # while the first submissions run
                for done, future in enumerate(as_completed(futures), 1):
                    future.result()
                    _show_progress(done, len(futures))
            finally:
                self.runner.cancelled.set()
                pool.shutdown(cancel_futures=True)
        return [future.result() for future in futures]

    def mark(self, student: Student, page: str) -> Record:
        assignment, notes = self.runner.assignment, list(student.notes)
        results: dict[str, Result] = {}
        try:
            if notebook := _choose(student, assignment, notes):
                results = self.runner.run(notebook.cells)
        except Exception as error:  # not the student's fault, so no zeros, and the class goes on
            notes.append(f"Not marked, because marking itself failed: {error!r:.300}.")
        with self.lock:
            marks = {
                id: self.manual.enter(student.id, id, _prose(id, results.get(id)))
                for id in assignment.points
            }
            scores = {
                id: _score(id, worth, results.get(id), marks[id], notes)
                for id, worth in assignment.points.items()
            }
            if waiting := [id for id in scores if id in results and scores[id] is None]:
                notes.append(f"Still to be marked by hand: {', '.join(waiting)}.")
            record = Record(student.id, student.name, scores, notes, page, bool(results))
            self.tally.count(results)
            html = pages.feedback(assignment, record, results, marks)
        (self.draft / FEEDBACK / page).write_bytes(html)
        return record


def _choose(student: Student, assignment: Assignment, notes: list[str]) -> Notebook | None:
    """The latest of a student's files that is this assignment. The notes say what was found."""
    if not student.uploads and not notes:
        notes.append("No file was attached to the submission.")
    for index, upload in enumerate(student.uploads):
        try:
            notebook = read_notebook(upload.file.read())
            if assignment.foreign(notebook):
                raise Unreadable("is another assignment, or has none of this one's exercises")
        except Unreadable as error:
            notes.append(f"Not marked: {upload.file.path} {error}.")
            continue
        if len(student.uploads) > 1:
            notes.append(f"Marked {upload.file.path}, of {len(student.uploads)} files.")
        rest = (each for each in student.uploads[index + 1 :] if each.attempt == upload.attempt)
        if tied := [each.file.path for each in rest if ".ipynb" in each.file.path]:
            notes.append(f"{DOUBT} {', '.join(tied)}.")
        if assignment.differs(notebook):
            notes.append("This notebook was handed out with a different set of exercises.")
        if upload.late:
            notes.append("Late.")
        return notebook
    return None


def _prose(id: str, result: Result | None) -> str | None:
    """What the instructor reads. If the cell gave no string, its code may still hold an answer."""
    if result is None or find(id).kind != "explain":
        return None
    return result.text or ("" if result.verdict.status == "untried" else "\n\n".join(result.code))


def _score(
    id: str, worth: float, result: Result | None, mark: Mark | None, notes: list[str]
) -> float | None:
    if mark and mark.points is not None:
        if mark.stale:
            notes.append(f"The answer to {id} has changed since it was marked by hand.")
        return mark.points
    if result is None:
        return None
    if find(id).kind == "explain" and result.verdict.status != "untried":
        return None
    if trouble := pages.trouble(result):
        notes.append(f"In {id}: {trouble}.")
    return round(result.verdict.score * worth, 2)


def _grades(assignment: Assignment, records: list[Record]) -> bytes:
    possible = sum(assignment.points.values())
    rows: list[list[str | float | None]] = [
        ["student", *assignment.points, "total", "possible", "notes"]
    ]
    for each in records:
        notes = " ".join([f"Name: {each.name}."] * bool(each.name) + each.notes)
        rows.append([each.id, *each.scores.values(), each.total, possible, notes])
    return table(rows)


def _page_names(students: list[Student]) -> list[str]:
    """A file name for each student, that any system allows and that differs by more than case."""
    names, seen = [], Counter[str]()
    for student in students:
        name = re.sub(r"[^\w.@-]+", "_", student.id).strip(".-")[:60] or "student"
        name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)
        seen[name.casefold()] += 1
        again = seen[name.casefold()]
        names.append(f"{name} ({again}).html" if again > 1 else f"{name}.html")
    return names


def _natural(id: str) -> tuple[str, str]:
    """Sorts s2 before s10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), id.casefold()), id


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _warn(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)


def _show_progress(done: int, total: int) -> None:
    live = sys.stderr.isatty()
    if live or done * 5 // total > (done - 1) * 5 // total:  # a log gets only a few lines
        bar = f"Marking [{'#' * (30 * done // total):.<30}] {done}/{total}"
        print(bar, end="\r" if live and done < total else "\n", file=sys.stderr, flush=True)


def _summarise(records: list[Record], manual: Manual, folder: Path) -> None:
    marked = [each for each in records if each.ran]
    print(f"Marked {len(marked)} of {counted(len(records), 'student')}.")
    if len(marked) < len(records):
        print(f"For the other {len(records) - len(marked)}, see the notes in {GRADES}.")
    if unsure := sum(DOUBT in note for each in records for note in each.notes):
        print(f"For {counted(unsure, 'student')} with several notebooks, see which one was marked.")
    if waiting := sum(score is None for each in marked for score in each.scores.values()):
        print(
            f"{counted(waiting, 'written answer')} to mark: fill in {MANUAL}, then run this again."
        )
    if kept := len(manual.left_over()):
        print(f"Kept at the end of {MANUAL}: {counted(kept, 'row')} with no answer in this run.")
    print(f"In {folder}: {GRADES}, {MANUAL}, {REPORT} and a page for each student in {FEEDBACK}.")
