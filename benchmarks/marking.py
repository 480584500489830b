"""`hanoi-kit grade` beside `nbgrader autograde`, and as a class grows: python -m benchmarks.marking

Both mark the same submissions of three exercises. A third of the answers are wrong, and explained.
Each is timed as a whole command, start-up included.
"""

import csv
import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from hanoi_classroom import sample
from hanoi_classroom.assign import assigning
from hanoi_classroom.marking.sandboxes.choice import choose_sandbox
from hanoi_course.exercises.catalog import find
from tools.nbgrader_course import nbgrader

GRADE = [sys.executable, "-m", "hanoi_kit", "grade", "hw1.ipynb", "submitted", "-o", "marks"]
# For each exercise, changes that make its solution wrong. They are dealt out in turn.
SLIPS = {
    "sum-to": [("return n +", "n +"), ("(n - 1)", "(n)"), ("return 0", "return 1")],
    "recursive-solver": [
        ("source, target, spare)", "source, spare, target)"),
        ("spare, source, target)", "source, spare, target)"),
    ],
    "deepest-stack": [(": 10}", ": 1023}"), (': 4, "10 disks": 10', ': 6, "10 disks": 438')],
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the command and its workers together


def answers_of(student: int) -> dict[str, str]:
    """Right answers, but for one."""
    turn, wrong = divmod(student, len(SLIPS))
    answers, id = {id: find(id).code for id in SLIPS}, list(SLIPS)[wrong]
    return answers | {id: answers[id].replace(*SLIPS[id][turn % len(SLIPS[id])])}


def make_course(course: Path, students: int) -> None:
    """An nbgrader course, with submissions of the notebook that nbgrader itself releases."""
    assignment = assigning.build("hw1", assigning.choose(list(SLIPS), []), [])
    assigning.save(assignment, course / "hw1.ipynb", None, course, force=False)
    nbgrader(course, "generate_assignment", "hw1")
    released = json.loads((course / "release/hw1/hw1.ipynb").read_bytes())
    for number in range(students):
        folder = course / "submitted" / f"s{number:03}" / "hw1"
        folder.mkdir(parents=True)
        notebook = sample.answered(released, answers_of(number))
        (folder / "hw1.ipynb").write_text(json.dumps(notebook))


def grade(course: Path) -> Cost:
    quiet = subprocess.DEVNULL
    start, peak = time.perf_counter(), 0
    with psutil.Popen(GRADE, cwd=course, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                # A worker that is still being started would count the command's memory again.
                workers = [p for p in process.children(recursive=True) if p.cmdline() != GRADE]
                family = [process, *workers]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"hanoi-kit grade failed with status {process.returncode}.")
    seconds = time.perf_counter() - start
    _totals(course / "marks/grades.csv", "student", "total")  # failing fast is not speed
    return Cost(seconds, peak / 1e6)


def _totals(path: Path, student: str, total: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    if unmarked := [row for row in rows if not row[total]]:
        raise RuntimeError(f"A submission was not marked: {unmarked[0]}")
    if any(float(row[total]) == sum(find(id).points for id in SLIPS) for row in rows):
        raise RuntimeError("A submission with a wrong answer got full marks.")
    return {row[student]: float(row[total]) for row in rows}


def against_nbgrader(students: int = 30) -> tuple[float, float, float]:
    """Seconds for `grade`, for it in WebAssembly, and for nbgrader. Every total must agree."""
    choose_sandbox("webassembly", [])  # fetching and preparing it happen only once
    with TemporaryDirectory() as folder:
        course = Path(folder)
        make_course(course, students)
        ours = _seconds(course)  # with no watch on its memory, as nbgrader has none
        totals = _totals(course / "marks/grades.csv", "student", "total")
        shutil.rmtree(course / "marks")
        in_webassembly = _seconds(course, "--sandbox", "webassembly")
        start = time.perf_counter()
        nbgrader(course, "autograde", "hw1")
        theirs = time.perf_counter() - start
        nbgrader(course, "export")
        expected = _totals(course / "grades.csv", "student_id", "score")
        if not totals == expected == _totals(course / "marks/grades.csv", "student", "total"):
            raise RuntimeError("grade and nbgrader gave different marks.")
    return ours, in_webassembly, theirs


def picking_up(students: int = 30) -> tuple[float, float]:
    """Seconds for a run that only picks up a typed mark, and for the first run."""
    with TemporaryDirectory() as folder:
        course = Path(folder)
        make_course(course, students)
        first = _seconds(course)
        with (course / "marks/manual.csv").open("a", encoding="utf-8") as manual:
            manual.write("s000,adjustment,,,100,A typed mark\n")
        again = _seconds(course)
        if _totals(course / "marks/grades.csv", "student", "total")["s000"] < 100:
            raise RuntimeError("The typed mark was not picked up.")
    return again, first


def _seconds(course: Path, *options: str) -> float:
    start = time.perf_counter()
    subprocess.run([*GRADE, *options], cwd=course, capture_output=True, check=True)
    return time.perf_counter() - start


def by_class_size(sizes: tuple[int, ...] = (30, 300)) -> dict[int, Cost]:
    costs = {}
    for students in sizes:
        with TemporaryDirectory() as folder:
            make_course(Path(folder), students)
            costs[students] = grade(Path(folder))
    return costs


def main() -> None:
    ours, in_webassembly, theirs = against_nbgrader()
    print(f"30 submissions: grade {ours:.1f} s, nbgrader {theirs:.1f} s, {theirs / ours:.1f} times")
    print(f"In WebAssembly: {in_webassembly:.1f} s, {theirs / in_webassembly:.1f} times")
    for students, cost in by_class_size().items():
        each = 1000 * cost.seconds / students
        print(f"{students:3} submissions: {cost.seconds:.1f} s, {each:.0f} ms each", end=", ")
        print(f"peak {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
