"""Reads the marks and feedback back from grades.csv and the pages, where there is no results.db.

Version 1.0 wrote none, and a damaged one may have been moved away.
"""

import re
from html import unescape
from pathlib import Path

from hanoi_classroom.csv_files import as_typed, read_number, read_table, squared
from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.intake.roster_matching import SENT_NOTHING, UNKNOWN
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.reports.folder import FEEDBACK, GRADES, is_ours
from hanoi_classroom.reports.manual_marks import ManualMarks
from hanoi_classroom.reports.store import Store, Submission

LABEL = re.compile(r"<p>Feedback for (.*?): <strong>", re.DOTALL)
HEADING = re.compile(r"(.*?) <small>.* of ([\d.]+)</small></h2>")
VERDICT = re.compile(r'<div role="status".*</div>', re.DOTALL)
# Notes that each run works out afresh, and notes that are not for the student.
OUTDATED = re.compile(r"Still to be marked|The answer to .* has changed|On the roster|Not found")
PRIVATE = re.compile(r"The names don't tell|Not marked, because")


def recover_marks(folder: Path, store: Store, assignment: Assignment) -> None:
    heading, *rows = squared([row for row in read_table(folder / GRADES).rows if any(row)])
    exercises = heading[1 : heading.index("total")]
    pages = _pages(folder)
    manual = ManualMarks(folder, store, assignment.points, [as_typed(r[0]) for r in rows], {})
    submissions: list[Submission] = []
    people = [["id", "name"]]
    for cells in rows:
        row = dict(zip(heading, cells, strict=True))
        id, name, page = _whose(as_typed(row["student"]), row["notes"], pages)
        if UNKNOWN not in row["notes"]:
            people.append([id, name])
        if SENT_NOTHING in row["notes"]:
            continue
        top, *sections = page.read_text(encoding="utf-8").split("<h2>") if page else [""]
        items = re.findall(r"<li>(.*?)</li>", re.sub("</?code>", "`", top), re.DOTALL)
        notes = map(unescape, items)
        submission = Submission(Student(id, name), len(submissions), id)
        for note in (note for note in notes if not OUTDATED.match(note)):
            (submission.flags if PRIVATE.match(note) else submission.notes).append(note)
        shown = dict(zip(exercises, sections, strict=False))
        answers = {}
        for each in (each for each in exercises if each in assignment.points):
            # A typed mark hides what the check gave.
            points = None if manual.has_mark(id, each) else read_number(row[each])
            if answer := _answer(points, shown.get(each, ""), assignment.points[each]):
                answers[each] = answer
        if answers:
            submission.file = "the file that was marked earlier"
            store.put_answers(submission, answers)
        submissions.append(submission)
    if len(submissions) < len(rows):  # there was a roster
        store.put("roster", people)
    store.put_submissions(submissions)
    store.put("assignment", {"title": assignment.title, "exercises": exercises})


def _pages(folder: Path) -> dict[str, Path]:
    """Each feedback page, by the "name (id)" or id at its top."""
    ours = filter(is_ours, (folder / FEEDBACK).glob("*.html"))
    labels = {page: LABEL.search(page.read_text(encoding="utf-8")) for page in ours}
    return {unescape(found[1]): page for page, found in labels.items() if found}


def _whose(id: str, notes: str, pages: dict[str, Path]) -> tuple[str, str, Path | None]:
    """A row's id, name and page. A name may hold full stops, so the page tells where it ends."""
    for label, page in pages.items():
        name = label.removesuffix(f" ({id})")
        if name != label and notes.startswith(f"Name: {name}."):
            return id, name, page
    named = re.match(r"Name: (.*?)\.(?: |$)", notes)
    return id, named[1] if named else "", pages.get(id)


def _answer(points: float | None, section: str, worth: float) -> MarkedAnswer | None:
    """From an exercise's mark and its part of the page. None if the student had no notebook."""
    if heading := HEADING.match(section):
        worth = float(heading[2])  # the points may have been changed since
    score = None if points is None else min(1, points / worth) if worth else 0
    if prose := re.search(r"<blockquote[^>]*>(.*?)</blockquote>", section, re.DOTALL):
        return MarkedAnswer(None, text=unescape(prose[1]))
    if not (verdict := VERDICT.search(section)):
        return None if section or score is None else MarkedAnswer(score)
    blocks = re.findall(r'<pre class="code">(.*?)</pre>', section, re.DOTALL)
    code = tuple(unescape(re.sub(r"</?span>", "", block)) for block in blocks)
    if "hanoi-right" in verdict[0][:60]:
        score = 1
    return MarkedAnswer(score, code=code, html=verdict[0])
