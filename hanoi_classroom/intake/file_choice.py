"""Which of a student's files to mark."""

from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.file_owners import Student, Upload
from hanoi_classroom.intake.inbox import File, Unreadable, is_script
from hanoi_classroom.intake.notebooks import ZIP_START, Notebook, read_submitted, zipped_work


@dataclass(frozen=True)
class Candidate:
    upload: Upload
    notebook: Notebook
    digest: str  # of the file
    work: int  # how many cells are not as they were handed out
    is_whole: bool  # false for a script that holds only some of the exercises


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
    uploads = [each for upload in student.uploads for each in _opened(upload)]
    for upload in uploads:
        try:
            candidates.append(_read(upload, assignment))
        except Unreadable as error:
            refusals[upload] = f"Not marked: {upload.file.path} {error}."
    if not candidates:
        return Choice(notes=list(refusals.values()))
    best = max(
        candidates, key=lambda each: (each.work > 0, each.is_whole, each.upload.attempt, each.work)
    )
    ahead = uploads[: uploads.index(best.upload)]
    choice = Choice(best, [refusals[upload] for upload in ahead if upload in refusals])
    if len(uploads) > 1:
        choice.notes.append(f"Marked {best.upload.file.path}, of {len(uploads)} files.")
    others = [each for each in candidates if each is not best]
    if blank := [each.upload for each in others if best.work and not each.work]:
        choice.notes.append(f"Passed over, as untouched: {_paths(blank)}.")
    rivals, chosen = (each.upload for each in others if each.work), best.upload
    if tied := [each for each in rivals if _is_order_unknown(each, chosen)]:
        choice.flags.append(f"The names don't tell whether it is later than {_paths(tied)}.")
    if assignment.differs(best.notebook):
        choice.notes.append("This notebook was handed out with a different set of exercises.")
    if best.upload.sender.late:
        choice.notes.append("Late.")
    return choice


def _is_order_unknown(one: Upload, other: Upload) -> bool:
    """A script may be one of several files that were handed in together."""
    has_script = is_script(one.file.path) or is_script(other.file.path)
    return has_script or one.attempt == other.attempt or one.by_hand != other.by_hand


def _opened(upload: Upload) -> list[Upload]:
    """The files in a student's zip, if it has a script, since there may then be a choice."""
    if not upload.file.path.lower().endswith(".zip"):
        return [upload]
    try:
        data = upload.file.read()
        inside = zipped_work(data) if data.startswith(ZIP_START) else []
    except Unreadable:  # reading it again will say why
        return [upload]
    if not any(is_script(path) for path, _ in inside):
        return [upload]
    return [
        replace(upload, file=File((*upload.file.parts, path), len(data), partial(bytes, data)))
        for path, data in inside
    ]


def _read(upload: Upload, assignment: Assignment) -> Candidate:
    data = upload.file.read()
    names = {id: exercise.name for id, exercise in assignment.exercises.items()}
    notebook = read_submitted(data, upload.file.path, assignment.cells, names)
    answered = {cell.exercise for cell in notebook.cells if cell.role == "answer"}
    # A script that only uses the answers, as a file of tests does, is not the work.
    if assignment.foreign(notebook) or (is_script(upload.file.path) and not answered):
        raise Unreadable("is another assignment, or has none of this one's exercises")
    handed_out = {"", *(cell.source.strip() for cell in assignment.cells)}
    work = sum(cell.source.strip() not in handed_out for cell in notebook.cells)
    is_whole = not is_script(upload.file.path) or names.keys() <= answered
    return Candidate(upload, notebook, sha256(data).hexdigest(), work, is_whole)


def _paths(uploads: list[Upload]) -> str:
    return ", ".join(upload.file.path for upload in uploads)
