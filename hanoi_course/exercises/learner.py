"""What a learner calls: check, hint, solution and progress."""

import ast
import builtins
import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import isfinite
from numbers import Real
from pathlib import Path, PurePath
from typing import Any, cast, get_args

from hanoi_course.exercises.catalog import ADDED, all_exercises, as_assigned, find
from hanoi_course.exercises.notes import Checked, CourseMap, Note, Progress, Row
from hanoi_course.exercises.statements import ANY_NAME, read_statement, source_behind
from hanoi_course.exercises.unrun_cells import unrun_cell
from hanoi_course.jupyter import progress_file
from hanoi_course.jupyter.cell_history import failure_to_define, runs, standing_statements
from hanoi_course.jupyter.progress_file import Entry, Store
from hanoi_course.notebook_files import lessons as lesson_files
from hanoi_kit.solver_source import Source, source_of_solver
from recursion_tutor.exercises.checking import explain, judge, run_answer
from recursion_tutor.exercises.data_files import write_missing
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.literals import from_literals
from recursion_tutor.exercises.written_trace import not_written_out
from recursion_tutor.feedback.verdict import Status, Verdict
from recursion_tutor.running.outcome import Error


@dataclass
class Record:
    """What has happened in this kernel."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)  # the one that counts, for each
    sources: dict[str, list[str]] = field(default_factory=dict)  # behind each, in an assignment
    hints_given: Counter[str] = field(default_factory=Counter)
    assignment: dict[str, float] | None = None  # the points for each exercise
    lesson_link: str = ""  # on the site: a page's address, with {} for its lesson


record = Record()


def check(id: str, answer: Any) -> Verdict:
    """Say whether the answer is right, and if not, where to look."""
    exercise = find(id)
    if failed := _failed_cell(exercise, answer):
        return failed  # it says nothing about their answer, so it isn't recorded
    report = run_answer(exercise, answer)
    if exercise.forbid and answer is getattr(sys.modules["__main__"], exercise.name, None):
        # Marking also reads the statements around a function, such as a table built by a loop.
        report["source"] = list(dict.fromkeys([*report.get("source", ()), *_source(exercise)]))
    verdict = judge(exercise, report)
    if not verdict.passed and (unrun := unrun_cell(exercise, report)):
        return unrun
    verdict = explain(exercise, answer, report, verdict)
    if record.assignment is not None and runs:  # as marking will
        verdict = not_written_out(exercise, verdict, standing_statements()) or verdict
        verdict = (verdict.score and _lost_definition(exercise)) or verdict
    if verdict.status == "unmarked" and record.assignment is not None:
        verdict = replace(verdict, message="Your instructor will read and mark this one.")
    _keep(exercise, verdict)
    if verdict.status in ("right", "unmarked"):
        return Checked(**vars(verdict), exercise=id)
    if verdict.n is not None:  # a solver, which the button under the verdict will play
        verdict = replace(verdict, function=verdict.function or answer)
    return Checked(**vars(verdict), exercise=id, hints=exercise.hints)


def _source(exercise: Exercise) -> list[str]:
    """The statements that made the answer, as the cells now have them."""
    found = [(node, read_statement(node, 0)) for node in standing_statements()]
    return source_behind(exercise.name, found)


def _lost_definition(exercise: Exercise) -> Verdict | None:
    """The verdict on an answer that works only because Python remembers what a cell once held."""
    once = _defined_in(statement for run in runs for statement in run.statements)
    standing = _defined_in(standing_statements())
    lost = once - standing - vars(builtins).keys() if ANY_NAME not in standing else set()
    code = ast.parse("\n".join([exercise.name, *_source(exercise)])).body
    for name in sorted(lost & {name for node in code for name in read_statement(node, 0).uses}):
        return Verdict(
            "unclear",
            f"`{name}` is left over from an earlier run, and no cell defines it now. Marking "
            "starts afresh, so it would not find it. Put it back, then run this check again.",
        )
    return None


def _defined_in(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for node in statements for name in read_statement(node, 0).defines}


def _keep(exercise: Exercise, verdict: Verdict) -> None:
    """A lesson keeps the best result. An assignment is marked as it stands, so keeps the latest."""
    earlier = _verdicts().get(exercise.id)
    if earlier and record.assignment is None:
        verdict = max(verdict, earlier, key=_merit)
    record.verdicts[exercise.id] = verdict
    if record.assignment is not None:
        record.sources[exercise.id] = _source(exercise)
    if (memory := _memory()) and verdict.status != "untried":
        memory.add(Entry(exercise.id, exercise.lesson, verdict.status, verdict.score))


def _merit(verdict: Verdict) -> tuple[float, bool, bool]:
    return verdict.score, verdict.status == "unmarked", verdict.status != "untried"


def _verdicts() -> dict[str, Verdict]:
    """This kernel's results, or better ones from the progress file."""
    stored = _remembered()
    return stored | {
        id: max(mine, stored.get(id, mine), key=_merit) for id, mine in record.verdicts.items()
    }


def _standing_verdicts() -> dict[str, Verdict]:
    """An assignment's results, less those on code that has since been edited."""
    code = set(map(ast.unparse, standing_statements()))
    verdicts = record.verdicts.items()
    return {id: each for id, each in verdicts if code.issuperset(record.sources.get(id, ()))}


def _failed_cell(exercise: Exercise, answer: Any) -> Verdict | None:
    error = failure_to_define(exercise.name, answer, f"# exercise: {exercise.id}")
    if error is None:
        return None
    return Verdict(
        "crashed",
        f"The last cell that sets `{exercise.name}` stopped with `{Error.of(error)}`, so "
        f"`{exercise.name}` is still an older version, and was not checked. Fix your answer's "
        "cell and run it, then run this check again.",
        "cell-failed",
    )


def hint(id: str) -> Note:
    """Give one more hint each time: first a question, then the idea, then an outline."""
    hints = find(id).hints
    if not hints:
        return Note("No hints", "This exercise comes without hints.")
    count = record.hints_given[id] = min(record.hints_given[id] + 1, len(hints))
    # The earlier hints stay, since running a cell again wipes out what it showed.
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:count], start=1)]
    if count < len(hints):
        lines.append("Run this again for another hint.")
    elif record.assignment is None:
        lines.append(f'That was the last hint. `solution("{id}")` shows an answer.')
    return Note(f"Hint {count} of {len(hints)}", "\n\n".join(lines))


def solution(id: str) -> Note:
    """Show an answer and its reasoning. `.code` is the source of a cell that passes."""
    exercise = find(id)
    if record.assignment is not None:
        advice = f'You can still use `hint("{id}")`.' if exercise.hints else ""
        return Note("Solutions are off in an assignment", advice)
    return Note(f"One solution: {exercise.title}", exercise.reasoning, exercise.code)


def show_source(solver: object) -> Source | Note:
    """The algorithm behind one of the kit's three solvers."""
    if record.assignment is not None:
        return Note("The solvers' source is off in an assignment", "")
    return source_of_solver(solver)


def progress(*, course: bool = False) -> Progress | CourseMap | Note:
    """List this lesson's exercises: what is solved, and what is left.

    With `course=True`, show how much of each lesson is done.
    """
    verdicts = _verdicts() if record.assignment is None else _standing_verdicts()
    if course:
        lessons: dict[str, list[Row]] = {}
        for each in all_exercises().values():
            if each.lesson:  # an instructor's own exercise is in no lesson
                lessons.setdefault(each.lesson, []).append(_row(each, each.points, verdicts))
        link = record.lesson_link or _way_up() + "{}.ipynb"
        return CourseMap({lesson: Progress(rows) for lesson, rows in lessons.items()}, link)
    points = record.assignment or {each.id: each.points for each in _lesson_exercises()}
    if not points:
        return Note("Nothing checked yet", "Run one of a lesson's `check` cells, then ask again.")
    rows = [_row(find(id), worth, verdicts) for id, worth in points.items()]
    if record.assignment and points.keys() - verdicts.keys():
        return Progress(
            rows,
            "This counts only the checks that have run since the kernel started, on answers that "
            "have not changed since. To count the rest, choose Run All Cells.",
        )
    return Progress(rows)


def begin_assignment(
    points: Mapping[str, float],
    *,
    hints: bool = True,
    partial: bool = False,
    own: Sequence[Mapping[str, Any]] = (),
) -> None:
    """Turn `solution` and `show_source` off, and have `progress` list these exercises.

    `assign` writes the rest: whether hints are on, whether each case passed earns a share, and
    the instructor's own exercises.
    """
    if not isinstance(points, Mapping):
        raise TypeError('points must be a dict, such as {"legal-move": 4}.')
    for id, worth in points.items():
        if not (isinstance(worth, Real) and isfinite(worth) and worth >= 0):
            raise ValueError(f"The points for {id!r} must be a number from 0 up, not {worth!r}.")
    ADDED.update(as_assigned(points, map(from_literals, own), partial, hints))
    for id in points:
        write_missing(find(id).files)
    record.assignment = dict(points)


def _way_up() -> str:
    """The start of a link from this notebook's folder to the lessons' folder."""
    names = [lesson.name for lesson in lesson_files()]
    with suppress(OSError):
        for levels, folder in enumerate([Path.cwd(), *Path.cwd().parents]):
            if any((folder / name).exists() for name in names):
                return "../" * levels
    return ""


def _memory() -> Store | None:
    """None in an assignment, where only the answers in the notebook count, and so in marking."""
    return progress_file.current if record.assignment is None else None


def _remembered() -> dict[str, Verdict]:
    entries = memory.read().values() if (memory := _memory()) else ()
    return {
        each.exercise: Verdict(cast(Status, each.status), "", score=each.score)
        for each in entries
        if each.status in get_args(Status)
    }


def _lesson_exercises() -> list[Exercise]:
    """The exercises of the lessons worked on here, else of the open notebook, else the latest."""
    exercises = all_exercises().values()
    notebook = PurePath(os.environ.get("JPY_SESSION_NAME", "")).name  # set by Jupyter's server
    named = {each.lesson for each in exercises if notebook.startswith(PurePath(each.lesson).name)}
    latest = list(_remembered())[-1:]
    lessons = (
        {find(id).lesson for id in [*record.verdicts, *record.hints_given]}
        or named - {""}
        or {each.lesson for each in exercises if each.id in latest}
    )
    return [each for each in exercises if each.lesson in lessons]


def _row(exercise: Exercise, points: float, verdicts: dict[str, Verdict]) -> Row:
    verdict = verdicts.get(exercise.id, Verdict("untried", ""))
    earned = None if exercise.kind == "explain" else verdict.score * points
    return Row(exercise.id, exercise.title, verdict.status, earned, points, exercise.has_hidden)
