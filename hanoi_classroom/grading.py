"""Marking a class, from the LMS's download to the files that go back to it."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from hanoi_classroom import batch
from hanoi_classroom.commands import SECONDS
from hanoi_classroom.csv_files import read_table
from hanoi_classroom.intake.assignment import Assignment, read_assignment
from hanoi_classroom.intake.file_owners import sort_by_student
from hanoi_classroom.intake.inbox import open_inbox
from hanoi_classroom.intake.roster import Roster, read_roster
from hanoi_classroom.intake.roster_matching import match_roster
from hanoi_classroom.reports import folder as results_folder
from hanoi_classroom.reports import pages
from hanoi_classroom.reports.copied_work import CopyFinder
from hanoi_classroom.reports.folder import (
    EARLIER,
    FEEDBACK,
    GRADES,
    MANUAL,
    REPORT,
    STORE,
    UPLOAD,
)
from hanoi_classroom.reports.grade_rows import GradeRow, grades_csv, some_of, total_up
from hanoi_classroom.reports.lms_upload import write_uploads
from hanoi_classroom.reports.manual_marks import ManualMarks
from hanoi_classroom.reports.recovery import recover_marks
from hanoi_classroom.reports.resubmissions import merge_submissions
from hanoi_classroom.reports.store import Store, Submission, open_store
from hanoi_classroom.reports.summary import summary
from hanoi_kit import __version__


def grade_class(
    path: Path,
    inbox: Path,
    folder: Path,
    roster: Path | None,
    seconds: float | None,
    exercise_files: Sequence[Path] = (),
    *,
    column: str | None = None,
    fresh: bool = False,
    sandbox: str | None = None,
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
    results_folder.refuse_foreign_files(folder, [GRADES, REPORT])
    own = [path, folder, *exercise_files, *([roster] if roster else [])]
    with open_inbox(inbox, leave_out=own) as files:
        if not (files or roster or ((folder / GRADES).exists() and not fresh)):
            raise ValueError(f"There are no submissions in {inbox}.")
        folder.mkdir(parents=True, exist_ok=True)
        with open_store(folder / STORE) as store, results_folder.draft_folder(folder) as draft:
            _load_earlier_marks(folder, store, assignment, fresh)
            students = sort_by_student(files, path.stem, store.get("ids", []))
            place = str(inbox.resolve())
            submissions = merge_submissions(students, place, store, assignment)
            run = _Run(assignment, folder, draft, store, submissions, roster)
            stamp = batch.stamp_of(assignment, exercise_files)
            run.mark(stamp, seconds, sandbox, place, [inbox, *own])
            lines = run.write(column)
            run.publish()
    print(*lines, sep="\n")
    print(f"In {folder}: {GRADES}, {MANUAL}, {REPORT} and a page for each student in {FEEDBACK}.")


def _load_earlier_marks(folder: Path, store: Store, assignment: Assignment, fresh: bool) -> None:
    """Make the store hold the folder's earlier marks, if those are wanted and this assignment's."""
    if fresh:
        store.forget_all_but("written", "typed")
    elif not store.get("assignment") and (folder / GRADES).exists():
        recover_marks(folder, store, assignment)
    ids = list(assignment.points)
    if earlier := store.get("assignment"):
        is_revised = earlier["title"] == assignment.title and set(ids) & set(earlier["exercises"])
        if not (is_revised or set(ids) == set(earlier["exercises"])):
            raise ValueError(
                f"{folder} holds the marks of another assignment, so it was left alone. "
                "Give -o another folder, or --fresh to start this one again."
            )
    store.put("assignment", {"title": assignment.title, "exercises": ids})


class _Run:
    """One run's steps. The roster and the typed marks come first, so that a refusal is quick."""

    def __init__(
        self,
        assignment: Assignment,
        folder: Path,
        draft: Path,
        store: Store,
        submissions: list[Submission],
        roster: Path | None,
    ) -> None:
        self.assignment, self.folder, self.draft, self.store = assignment, folder, draft, store
        self.submissions, self.roster = submissions, _roster(roster, store, submissions)
        self.people = match_roster([each.student for each in submissions], self.roster)
        renamed = {}
        for submission, person in zip(submissions, self.people, strict=False):
            if submission.id not in ("", person.id):
                renamed[submission.id] = person.id
            submission.id = person.id
        self.typed = _contents(folder / MANUAL)
        ids = [person.id for person in self.people]
        store.put("ids", ids)
        self.manual = ManualMarks(folder, store, assignment.points, ids, renamed)
        self.before: dict[str, dict[str, str]] = {}  # by student, the work that is marked again
        self.unchanged = {each.id for each in submissions if each.stamp}  # since it was last marked
        self.ran, self.is_roster_old = 0, roster is None

    def mark(
        self, stamp: str, given: float | None, wanted: str | None, inbox: str, private: list[Path]
    ) -> None:
        """`given` is the time limit, and `wanted` the sandbox, if the command named them."""
        used = max((each.seconds for each in self.submissions), default=0)  # all that format 1 has
        seconds = given or self.store.get("seconds") or used or SECONDS
        self.store.put("seconds", seconds)
        # Naming a sandbox, or none, for one late file must not run the whole class that way.
        due = [
            each
            for each in self.submissions
            if batch.is_due(each, stamp, seconds, wanted if each.inbox == inbox else None)
        ]
        if not due:
            return
        from hanoi_classroom.marking.marker import Marker
        from hanoi_classroom.marking.sandboxes.choice import choose_sandbox

        for each in due:
            self.before[each.id] = {id: a.work for id, a in self.store.answers(each).items()}
        sandbox = choose_sandbox(wanted, [*private, Path(os.path.expanduser("~"))])
        batch.mark_all(due, Marker(self.assignment, sandbox, seconds), self.store, stamp)
        self.ran = len(due)

    def write(self, column: str | None) -> list[str]:
        """Draft every file, and return what there is to say."""
        mistakes, points = pages.MistakeCounts(), self.assignment.points
        rows = self._write_feedback(mistakes)
        (self.draft / GRADES).write_bytes(grades_csv(points, rows))
        (self.draft / REPORT).write_bytes(pages.report(self.assignment, rows, mistakes))
        names = {row.person.id: row.person.name for row in rows}
        (self.draft / MANUAL).write_bytes(self.manual.csv(self.assignment, names))
        lines = list(summary(rows, self.submissions, self.ran, self.roster))
        self.store.put("column", column := column or self.store.get("column"))
        if self.roster and self.roster.export:
            title, possible = column or self.assignment.title, sum(points.values())
            lms, export = self.roster.lms, self.roster.export
            lines += write_uploads(self.draft, lms, export, rows, title, possible)
            if self.is_roster_old:
                lines.append(
                    "That follows an earlier --roster. Export anew if the LMS's marks changed."
                )
        elif column or any(each.student.lms for each in self.submissions):
            lines.append(f"For an {UPLOAD}, give the LMS's own export, unedited, as --roster.")
        return lines

    def _write_feedback(self, mistakes: pages.MistakeCounts) -> list[GradeRow]:
        """One student's answers are in memory at a time."""
        people = sorted(self.people, key=lambda person: _natural_order(person.id))
        names = results_folder.page_names([person.id for person in people])
        rows = [GradeRow(person, name) for person, name in zip(people, names, strict=True)]
        sent, copies = {e.id: e for e in self.submissions}, CopyFinder(self.assignment)
        for row in rows:
            submission = sent.get(row.person.id)
            answers = self.store.answers(submission) if submission else {}
            before, is_same = self.before.get(row.person.id, {}), row.person.id in self.unchanged
            total_up(row, submission, answers, before, self.manual, is_same)
            mistakes.count(answers)
            if submission:
                copies.add(row, submission, answers)
            page = pages.feedback(self.assignment, row, answers)
            (self.draft / FEEDBACK / row.page).write_bytes(page)
        copies.flag_copies()
        return rows

    def publish(self) -> None:
        written = set(self.store.get("written", []))
        results_folder.check_can_publish(self.draft, self.folder, written)
        if _contents(self.folder / MANUAL) != self.typed:
            raise ValueError(f"{self.folder / MANUAL} was saved during marking. Mark again.")
        # The earlier digests stay, in case this run ends before its files are in place.
        written |= results_folder.digests(self.draft)
        self.store.put("written", sorted(written))
        self.store.put_submissions(self.submissions)
        self.manual.save(self.store)
        self.store.commit()
        kept = results_folder.publish(self.draft, self.folder, written)
        for warning in self.manual.sheets.warnings:
            _warn(warning)
        if copy := kept.pop(MANUAL, None):
            _warn(
                f"{MANUAL} was read and written anew. The file as you saved it is now {copy}. If "
                f"letters came out wrong, save that one over {MANUAL} as CSV UTF-8."
            )
        if kept:
            _warn(
                f"{self.folder / EARLIER} has a copy of what may have been edited: "
                f"{some_of(sorted(kept), 3)}. Edits there are not counted. Type marks and "
                f"comments in {MANUAL}."
            )


def _roster(path: Path | None, store: Store, submissions: list[Submission]) -> Roster | None:
    """The roster that was given, or else the one that an earlier run was given."""
    if path:
        found = read_table(path)
        store.put("roster", found.rows)
        if found.guess:
            _warn(found.guess)
    if (rows := store.get("roster")) is None:
        return None
    return read_roster(rows, [each.student for each in submissions], str(path or "The roster"))


def _natural_order(id: str) -> tuple[str, str]:
    """Sorts s2 before s10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), id.casefold()), id


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _warn(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)
