"""Runs an instructor's own files of exercises."""

import linecache
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from hanoi_classroom.intake.exercise_faults import refuse_faults, refuse_leaks
from hanoi_classroom.intake.exercise_literals import refuse
from recursion_tutor.exercises.authoring import ADDED, WRITTEN, BadExercise
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.running.budgets import MODEL
from recursion_tutor.running.runner import run

MODULE = "instructors_exercises"
OWN_SEED = 2  # so that a chance which the further runs happen to miss still changes no mark


@contextmanager
def own_exercises(files: Iterable[Path]) -> Iterator[dict[str, Exercise]]:
    """The files' exercises by id, tried out. Until the block ends, `find` knows them too."""
    before, own, judges = dict(ADDED), dict[str, Exercise](), dict[str, str]()
    try:
        for file in {file.resolve(): file for file in files}.values():
            with written_in(file) as exercises:
                for exercise in exercises:
                    if earlier := own.get(exercise.id):
                        refuse(exercise, f"its id, {exercise.id}, clashes with {earlier.place}.")
                    judges[exercise.id] = refuse_faults(exercise, file).get("judge", "")
                    own[exercise.id] = ADDED[exercise.id] = exercise
        for id, exercise in own.items():
            refuse_leaks(exercise, judges[id], own.values())
        yield own
    finally:
        ADDED.clear()
        ADDED.update(before)


def file_of(exercise: Exercise) -> Path:
    return Path(exercise.place.rpartition(", line ")[0])


@contextmanager
def written_in(file: Path, seed: int = OWN_SEED) -> Iterator[list[Exercise]]:
    """Run the file. Until the block ends `random` is seeded, and its neighbours can be imported."""
    path, chance = sys.path[:], random.getstate()
    sys.path.append(str(file.resolve().parent))  # last, since it may hold a numbers.py
    random.seed(seed)
    try:
        yield _run(file)
    finally:
        sys.path[:] = path
        random.setstate(chance)


def _run(file: Path) -> list[Exercise]:
    if not file.is_file() or file.suffix.lower() != ".py":
        raise FileNotFoundError(f"There is no file of exercises at {file}. It must end in .py.")
    linecache.checkcache(str(file))  # it may have changed since this process last read it
    module = sys.modules[MODULE] = ModuleType(MODULE)  # a dataclass looks for its module there
    module.__file__, names = str(file), vars(module)
    try:
        code = compile(file.read_bytes(), str(file), "exec", dont_inherit=True)
    except SyntaxError as error:
        garbled = "\ufffd" in file.read_text("utf-8", "replace")
        advice = " Save the file as UTF-8." * garbled
        raise BadExercise(f"{file}, line {error.lineno or 1}: {error.msg}.{advice}") from None
    refusals: list[BadExercise] = []

    def load() -> None:
        try:
            exec(code, names)
        except BadExercise as refusal:  # which names its own file and line
            refusals.append(refusal)

    outcome = run(load, budget=MODEL)
    if refusals:
        raise refusals[0]
    if not outcome.finished:
        lines = [place.line for place in outcome.stack if place.file == str(file)] or [1]
        cause = outcome.error or "the file never runs to its end."
        raise BadExercise(f"{file}, line {lines[-1]}: {cause}")
    if WRITTEN not in names:
        raise BadExercise(f"{file} has no function with `@exercise(cases=[...])` above it.")
    return list(names[WRITTEN])
