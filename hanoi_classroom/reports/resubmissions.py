"""Adds what has just been handed in to what the folder already holds."""

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.file_choice import Candidate, choose
from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.reports.store import Store, Submission


def merge_submissions(
    students: list[Student], inbox: str, store: Store, assignment: Assignment
) -> list[Submission]:
    """Everybody's submission: the stored ones, brought up to date, and then the new."""
    submissions = store.submissions()
    unseen = list(submissions)
    for student in students:
        if submission := next((each for each in unseen if _belongs_to(each, student)), None):
            unseen.remove(submission)
        else:
            submissions.append(submission := Submission(student, len(submissions)))
        if student.lms:  # a file named by hand says nothing new of its student
            student.name = student.name or submission.student.name
            submission.student = student
        choice = choose(student, assignment)
        if choice.best and _is_superseded(choice.best, inbox, submission):
            submission.passed_over = [f"{choice.best.upload.file.path} is an earlier file."]
        elif (
            choice.best and not choice.best.work and _has_other_work(submission, choice.best, store)
        ):
            submission.passed_over = [f"{choice.best.upload.file.path} is the untouched handout."]
        elif choice.best:
            submission.notes, submission.flags = choice.notes, choice.flags
            _replace(submission, choice.best, inbox)
            store.put_cells(submission, choice.best.notebook.cells)
        elif submission.file:
            submission.passed_over = choice.notes
        else:
            submission.notes = choice.notes
    return submissions


def _belongs_to(submission: Submission, student: Student) -> bool:
    """A file named by hand goes by the id in grades.csv, which for a team is not its number."""
    return submission.student.is_same(student) if student.lms else submission.id == student.id


def _has_other_work(submission: Submission, new: Candidate, store: Store) -> bool:
    if submission.digest:
        return submission.digest != new.digest and not submission.is_untouched
    return any(each.score != 0 for each in store.answers(submission).values())  # no file was kept


def _is_superseded(new: Candidate, inbox: str, submission: Submission) -> bool:
    """Whether this is, say, the first download again, after a later file came from elsewhere."""
    if inbox == submission.inbox or new.digest == submission.digest:
        return False
    attempt = list(new.upload.sender.attempt)
    if attempt and submission.attempt and attempt != submission.attempt:
        return attempt < submission.attempt
    return new.digest in submission.replaced


def _replace(submission: Submission, new: Candidate, inbox: str) -> None:
    if submission.digest != new.digest:
        submission.replaced += filter(None, [submission.digest])
        submission.digest, submission.inbox = new.digest, inbox
    submission.file, submission.is_untouched = new.upload.file.path, not new.work
    submission.attempt, submission.passed_over = list(new.upload.sender.attempt), []
    submission.feedback_name = new.upload.sender.feedback_name or submission.feedback_name
