"""Marks one submission on Gradescope: python -m hanoi_classroom.autograder try|mark FOLDER

What it prints is for the staff. What it writes to results.json is for the student.
"""

import json
import os
import sys
import traceback
from pathlib import Path
from threading import Timer
from typing import Any

from hanoi_classroom.intake.assignment import Assignment, read_assignment
from hanoi_classroom.intake.file_choice import choose
from hanoi_classroom.intake.file_owners import Student, Upload
from hanoi_classroom.intake.inbox import open_inbox
from hanoi_classroom.intake.lms.common import Sender
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.marking.limits import MAX_MEMORY
from hanoi_classroom.marking.marker import Marker
from hanoi_classroom.marking.sandboxes.bubblewrap import find_bubblewrap, unprotected_warning
from hanoi_classroom.marking.sandboxes.interface import Sandbox
from hanoi_classroom.marking.sandboxes.no_sandbox import NoSandbox
from recursion_tutor.files import write_whole

STATEMENT_SECONDS = 10
ALL_SECONDS = 8 * 60  # after ten minutes Gradescope gives 0, with no reason
NOBODY = 65534  # the user who owns nothing
PRIVATE = ("source", "submission", "results", "submission_metadata.json")
USUAL_MEMORY = 768 * 2**20  # bytes in Gradescope's default container
NO_LIMIT = 2**60  # what a container states is above this if it has no limit of its own
MEMORY_LIMITS = [Path("/sys/fs/cgroup", n) for n in ("memory.max", "memory/memory.limit_in_bytes")]
NOT_MARKED = "Not marked, so this 0 is not your mark."


def open_marker(root: Path) -> Marker:
    listed = (root / "source/exercises.json").read_bytes()
    own = [root / "source" / name for name in json.loads(listed)]
    assignment = read_assignment(root / "source/assignment.ipynb", own)
    private = [root / name for name in PRIVATE if (root / name).exists()]
    return Marker(assignment, _sandbox(private), STATEMENT_SECONDS, memory=memory_for_student())


def memory_for_student() -> int:
    """A container that runs out is killed, with no results, so a third is kept for marking."""
    stated = (path.read_text().strip() for path in MEMORY_LIMITS if path.is_file())
    limit = next((int(text) for text in stated if text.isdigit()), NO_LIMIT)
    return min(MAX_MEMORY, (limit if limit < NO_LIMIT else USUAL_MEMORY) * 2 // 3)


def _sandbox(private: list[Path]) -> Sandbox:
    """Students' code gets the sandbox if there is one, and otherwise a user with no rights."""
    if sandbox := find_bubblewrap(private):
        return sandbox
    if os.geteuid():
        print(unprotected_warning())
        return NoSandbox()
    for path in private:
        path.chmod(path.stat().st_mode & 0o700)
    return NoSandbox(NOBODY)


def mark(root: Path) -> dict[str, Any]:
    marker = open_marker(root)
    with open_inbox(root / "submission", leave_out=[]) as files:
        uploads = [Upload(file, Sender("")) for file in files]
        uploads.sort(key=lambda upload: upload.attempt, reverse=True)
        choice = choose(Student("", uploads=uploads), marker.assignment)
    if choice.best is None:
        advice = "Hand in the assignment's .ipynb or .py file."
        return {"score": 0, "output": "\n".join([NOT_MARKED, *choice.notes, advice])}
    clock = Timer(ALL_SECONDS, marker.cancelled.set)
    clock.start()
    try:
        answers = marker.mark(choice.best.notebook.cells)
    finally:
        clock.cancel()
    print(*choice.flags, sep="\n")
    return results_of(marker.assignment, answers, choice.notes)


def results_of(
    assignment: Assignment, answers: dict[str, MarkedAnswer], notes: list[str]
) -> dict[str, Any]:
    tests = [_test(assignment, id, answer) for id, answer in answers.items()]
    # Whether a hidden case sent an answer to a person would tell something about that case.
    hidden = [id for id, each in assignment.exercises.items() if each.hidden]
    if waiting := [id for id in answers if answers[id].needs_person and id not in hidden]:
        notes = [*notes, f"Your instructor has still to mark: {', '.join(waiting)}."]
    if hidden:
        notes = [*notes, f"Shown with the published marks, for hidden cases: {', '.join(hidden)}."]
    score = round(sum(test["score"] for test in tests), 2)
    return {"score": score, "output": "\n".join(notes), "tests": tests}


def _test(assignment: Assignment, id: str, answer: MarkedAnswer) -> dict[str, Any]:
    worth = assignment.points[id]
    test = {"name": f"{assignment.exercises[id].title} ({id})", "max_score": worth}
    # A student who saw the missed case could fit it, and hand in again.
    test["visibility"] = "after_published" if assignment.exercises[id].hidden else "visible"
    if answer.score is None:
        said = f"{NOT_MARKED} Your instructor will read it. {answer.referral}".strip()
        test["name"] = f"{test['name']}: to be marked by hand"
        return test | {"score": 0, "tags": ["by-hand"], "output": f"{said}\n\n{answer.work}"}
    code = [] if answer.score == 1 else map(_numbered, answer.code)
    return test | {
        "score": round(answer.score * worth, 2),
        "status": "passed" if answer.score == 1 else "failed",
        "output": "\n\n".join(filter(None, [answer.message, answer.details, *answer.notes, *code])),
    }


def _numbered(source: str) -> str:
    return "\n".join(f"{number:3}  {line}" for number, line in enumerate(source.split("\n"), 1))


def main(action: str, folder: str) -> None:
    root = Path(folder)
    if action == "try":
        marker = open_marker(root)
        marker.mark(marker.assignment.cells)
        return print(f"Ready to mark {marker.assignment.title}.")
    try:
        results = mark(root)
    except (Exception, KeyboardInterrupt):  # the second is how the clock stops the marker
        traceback.print_exc()
        cause = "Marking failed or ran out of time. Please tell your instructor."
        results = {"score": 0, "output": f"{NOT_MARKED} {cause}"}
    formats = {"output_format": "text", "test_output_format": "text"}
    write_whole(root / "results/results.json", json.dumps(results | formats, indent=1).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
