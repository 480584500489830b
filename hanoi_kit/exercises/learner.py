"""What a learner calls: check, hint, solution and progress."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from numbers import Real
from pathlib import PurePath
from typing import Any, cast

from hanoi_kit import unattended
from hanoi_kit.exercises.catalog import Exercise, all_exercises, find
from hanoi_kit.exercises.judging import mark
from hanoi_kit.exercises.notes import Note, Progress, Row
from hanoi_kit.feedback.verdict import Verdict


@dataclass
class Record:
    """What has happened in this kernel."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)  # the latest of each exercise
    hints_given: Counter[str] = field(default_factory=Counter)
    assignment: dict[str, float] | None = None  # the points for each exercise


record = Record()


def check(id: str, answer: Any) -> Verdict:
    """Say whether the answer is right, and if not, where to look."""
    if unattended.marker:
        return cast(Verdict, unattended.marker(id, answer))
    verdict = mark(id, answer)
    if verdict.status == "unmarked" and record.assignment is not None:
        verdict = replace(verdict, message="Your instructor will read and mark this one.")
    record.verdicts[id] = verdict
    return verdict


def hint(id: str) -> Note:
    """Give one more hint each time: first a question, then the idea, then an outline."""
    hints = find(id).hints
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
        return Note("Solutions are off in an assignment", f'You can still use `hint("{id}")`.')
    return Note(f"One solution: {exercise.title}", exercise.reasoning, exercise.code)


def progress() -> Progress | Note:
    """List this lesson's exercises: what is solved, and what is left."""
    points = record.assignment or {each.id: each.points for each in _lesson_exercises()}
    if not points:
        return Note("Nothing checked yet", "Run one of a lesson's `check` cells, then ask again.")
    return Progress([_row(find(id), worth) for id, worth in points.items()])


def begin_assignment(points: Mapping[str, float]) -> None:
    """Turn `solution` off, and have `progress` list these exercises, with these points."""
    if not isinstance(points, Mapping):
        raise TypeError('points must be a dict, such as {"legal-move": 4}.')
    for id, worth in points.items():
        find(id)
        if not (isinstance(worth, Real) and isfinite(worth) and worth >= 0):
            raise ValueError(f"The points for {id!r} must be a number from 0 up, not {worth!r}.")
    record.assignment = dict(points)


def _lesson_exercises() -> list[Exercise]:
    """The exercises of the lessons worked on here, or else of the notebook that is open."""
    lessons = {find(id).lesson for id in [*record.verdicts, *record.hints_given]}
    notebook = PurePath(os.environ.get("JPY_SESSION_NAME", "")).name  # set by Jupyter's server
    return [
        exercise
        for exercise in all_exercises().values()
        if (exercise.lesson in lessons if lessons else notebook.startswith(exercise.lesson))
    ]


def _row(exercise: Exercise, points: float) -> Row:
    verdict = record.verdicts.get(exercise.id, Verdict("untried", ""))
    earned = None if exercise.kind == "explain" else verdict.score * points
    return Row(exercise.id, exercise.title, verdict.status, earned, points)
