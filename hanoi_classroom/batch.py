"""Runs the notebooks whose stored results are missing or out of date."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.reports.store import Store, Submission
from recursion_tutor.packages import FOLDERS

if TYPE_CHECKING:
    from hanoi_classroom.marking.marker import Marker

MAX_JOBS = 8


def stamp_of(assignment: Assignment, exercise_files: Sequence[Path]) -> str:
    """A fingerprint of all that decides a mark, apart from the submission."""
    cells = [(cell.is_code, cell.source) for cell in assignment.cells]
    stamp = sha256(ascii((assignment.points, assignment.hidden_text, cells)).encode())
    # The source of all four packages, since the version stays the same while a clone is corrected.
    kit = sorted(path for folder in FOLDERS for path in folder.rglob("*.py"))
    for path in [*kit, *exercise_files]:
        stamp.update(path.read_bytes())
    return stamp.hexdigest()


def is_due(submission: Submission, stamp: str, seconds: float, sandbox: str | None) -> bool:
    """A lower time limit changes nothing, so that forgetting the option costs nobody a mark."""
    is_stale = submission.stamp != stamp or submission.seconds < seconds
    return bool(submission.digest) and (is_stale or sandbox not in (None, submission.sandbox))


def mark_all(due: list[Submission], marker: "Marker", store: Store, stamp: str) -> None:
    """Each result is stored as it comes, so memory stays flat."""

    def mark(submission: Submission) -> dict[str, MarkedAnswer]:
        return marker.mark(store.cells(submission))

    usable = getattr(os, "sched_getaffinity", None)
    jobs = min(MAX_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)
    with ThreadPoolExecutor(max(2, jobs)) as pool:
        try:
            running = {pool.submit(mark, submission): submission for submission in due}
            _show_progress(0, len(due))
            for done, future in enumerate(as_completed(running), 1):
                submission, answers = running.pop(future), {}
                try:
                    answers = future.result()
                    submission.stamp, submission.seconds = stamp, marker.seconds
                    submission.sandbox, submission.failure = marker.sandbox.name, ""
                except Exception as error:  # not the student's fault, so no zeros
                    submission.stamp, submission.sandbox, submission.failure = (
                        marker.sandbox.name,
                        "",
                        f"{error!r:.300}",
                    )
                store.put_answers(submission, answers)
                _show_progress(done, len(due))
        finally:
            marker.cancelled.set()
            pool.shutdown(cancel_futures=True)


def _show_progress(done: int, total: int) -> None:
    live = sys.stderr.isatty()
    if live or done * 5 // total > (done - 1) * 5 // total:  # a log gets only a few lines
        bar = f"Marking [{'#' * (30 * done // total):.<30}] {done}/{total}"
        print(bar, end="\r" if live and done < total else "\n", file=sys.stderr, flush=True)
