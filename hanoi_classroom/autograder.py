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
from hanoi_classroom.marking.results import Result
from hanoi_classroom.marking.runner import Runner
from hanoi_classroom.marking.sandbox import find_sandbox, unprotected
from recursion_tutor.files import write_whole

CELL_SECONDS = 10
ALL_SECONDS = 8 * 60  # after ten minutes Gradescope gives 0, with no reason
NOBODY = 65534  # the user who owns nothing
PRIVATE = ("source", "submission", "results", "submission_metadata.json")
NOT_MARKED = "Not marked, so this 0 is not your mark."


def open_runner(root: Path) -> Runner:
    """Students' code gets the sandbox if there is one, and otherwise a user with no rights."""
    listed = (root / "source/exercises.json").read_bytes()
    own = [root / "source" / name for name in json.loads(listed)]
    assignment = read_assignment(root / "source/assignment.ipynb", own)
    private = [root / name for name in PRIVATE if (root / name).exists()]
    if sandbox := find_sandbox(private):
        return Runner(assignment, sandbox, CELL_SECONDS)
    if os.geteuid():
        print(unprotected())
        return Runner(assignment, [], CELL_SECONDS)
    for path in private:
        path.chmod(path.stat().st_mode & 0o700)
    return Runner(assignment, [], CELL_SECONDS, user=NOBODY)


def mark(root: Path) -> dict[str, Any]:
    runner = open_runner(root)
    with open_inbox(root / "submission", leave_out=[]) as files:
        uploads = [Upload(file, Sender("")) for file in files]
        uploads.sort(key=lambda upload: upload.attempt, reverse=True)
        choice = choose(Student("", uploads=uploads), runner.assignment)
    if choice.best is None:
        advice = "Hand in the assignment's .ipynb file."
        return {"score": 0, "output": "\n".join([NOT_MARKED, *choice.notes, advice])}
    clock = Timer(ALL_SECONDS, runner.cancelled.set)
    clock.start()
    try:
        results = runner.run(choice.best.notebook.cells)
    finally:
        clock.cancel()
    flags = [f"In {id}: {flag}" for id, result in results.items() for flag in result.flags]
    print(*choice.flags, *flags, sep="\n")
    return _summary(runner.assignment, results, choice.notes)


def _summary(
    assignment: Assignment, results: dict[str, Result], notes: list[str]
) -> dict[str, Any]:
    tests = [_test(assignment, id, result) for id, result in results.items()]
    if waiting := [id for id in results if results[id].needs_person]:
        notes = [*notes, f"Your instructor has still to mark: {', '.join(waiting)}."]
    if hidden := list(assignment.hidden):
        notes = [*notes, f"Shown with the published marks, for hidden cases: {', '.join(hidden)}."]
    score = round(sum(test["score"] for test in tests), 2)
    return {"score": score, "output": "\n".join(notes), "tests": tests}


def _test(assignment: Assignment, id: str, result: Result) -> dict[str, Any]:
    worth = assignment.points[id]
    test = {"name": f"{assignment.exercises[id].title} ({id})", "max_score": worth}
    # A student who saw the missed case could fit it, and hand in again.
    test["visibility"] = "after_published" if id in assignment.hidden else "visible"
    if result.needs_person:
        said = f"{NOT_MARKED} Your instructor will read it. {result.referral}".strip()
        test["name"] = f"{test['name']}: to be marked by hand"
        return test | {"score": 0, "tags": ["by-hand"], "output": f"{said}\n\n{result.text}"}
    verdict = result.verdict
    code = [] if verdict.passed else map(_numbered, result.code)
    return test | {
        "score": round(verdict.score * worth, 2),
        "status": "passed" if verdict.passed else "failed",
        "output": "\n\n".join([str(verdict), *result.notes, *code]),
    }


def _numbered(source: str) -> str:
    return "\n".join(f"{number:3}  {line}" for number, line in enumerate(source.split("\n"), 1))


def main(action: str, folder: str) -> None:
    root = Path(folder)
    if action == "try":
        runner = open_runner(root)
        runner.run(runner.assignment.cells)
        return print(f"Ready to mark {runner.assignment.title}.")
    try:
        results = mark(root)
    except (Exception, KeyboardInterrupt):  # the second is how the clock stops the runner
        traceback.print_exc()
        cause = "Marking failed or ran out of time. Please tell your instructor."
        results = {"score": 0, "output": f"{NOT_MARKED} {cause}"}
    formats = {"output_format": "text", "test_output_format": "text"}
    write_whole(root / "results/results.json", json.dumps(results | formats, indent=1).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
