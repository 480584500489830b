"""Which of a student's files to mark."""

from dataclasses import dataclass, field
from hashlib import sha256

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.file_owners import Student, Upload
from hanoi_classroom.intake.inbox import Unreadable
from hanoi_classroom.intake.notebooks import Notebook, read_submitted


@dataclass(frozen=True)
class Candidate:
    upload: Upload
    notebook: Notebook
    digest: str  # of the file
    work: int  # how many cells are not as they were handed out


@dataclass
class Choice:
    best: Candidate | None = None
    notes: list[str] = field(default_factory=list)  # what was found, which the student may read
    flags: list[str] = field(default_factory=list)  # for the instructor


def choose(student: Student, assignment: Assignment) -> Choice:
    """The latest file that is this assignment and has work in it."""
    if not student.uploads:
        return Choice(notes=["No file was attached to the submission."])
    candidates, refusals = [], {}
    for upload in student.uploads:
        try:
            candidates.append(_read(upload, assignment))
        except Unreadable as error:
            refusals[upload] = f"Not marked: {upload.file.path} {error}."
    if not candidates:
        return Choice(notes=list(refusals.values()))
    best = max(candidates, key=lambda each: (each.work > 0, each.upload.attempt, each.work))
    ahead = student.uploads[: student.uploads.index(best.upload)]
    choice = Choice(best, [refusals[upload] for upload in ahead if upload in refusals])
    if len(student.uploads) > 1:
        choice.notes.append(f"Marked {best.upload.file.path}, of {len(student.uploads)} files.")
    others = [each for each in candidates if each is not best]
    if blank := [each.upload for each in others if best.work and not each.work]:
        choice.notes.append(f"Passed over, as untouched: {_paths(blank)}.")
    rivals, chosen = (each.upload for each in others if each.work), best.upload
    if tied := [e for e in rivals if e.attempt == chosen.attempt or e.by_hand != chosen.by_hand]:
        choice.flags.append(f"The names don't tell whether it is later than {_paths(tied)}.")
    if assignment.differs(best.notebook):
        choice.notes.append("This notebook was handed out with a different set of exercises.")
    if best.upload.sender.late:
        choice.notes.append("Late.")
    return choice


def _read(upload: Upload, assignment: Assignment) -> Candidate:
    data = upload.file.read()
    notebook = read_submitted(data)
    if assignment.foreign(notebook):
        raise Unreadable("is another assignment, or has none of this one's exercises")
    handed_out = {"", *(cell.source.strip() for cell in assignment.cells)}
    work = sum(cell.source.strip() not in handed_out for cell in notebook.cells)
    return Candidate(upload, notebook, sha256(data).hexdigest(), work)


def _paths(uploads: list[Upload]) -> str:
    return ", ".join(upload.file.path for upload in uploads)
