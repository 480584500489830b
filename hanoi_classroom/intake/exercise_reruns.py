"""Refuses an exercise that changes from one run of its file to the next, as its marks would.

The order of a set is fixed when Python starts, so each further run needs a process of its own.
"""

import json
import os
import subprocess
import sys
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from hanoi_classroom.intake.exercise_files import file_of, written_in
from hanoi_classroom.intake.exercise_literals import refuse
from recursion_tutor.exercises.authoring import BadExercise
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.data_files import new_folder_with
from recursion_tutor.exercises.examples import Examples
from recursion_tutor.exercises.exercise import Exercise, written_call
from recursion_tutor.packages import FOLDERS
from recursion_tutor.running.results import Result
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import from_json, to_json

SEEDS = (0, 1)  # for hashing and for `random`; students' processes have the first


def refuse_unsteady(own: Collection[Exercise]) -> None:
    """Every run must have the cases of this one, and results that pass its checks."""
    if not (files := list(dict.fromkeys(str(file_of(each)) for each in own))):
        return
    with ThreadPoolExecutor() as pool:
        reruns = list(pool.map(lambda seed: _rerun(files, seed), SEEDS))
    for exercise in own:
        for rerun in reruns:
            _compare(exercise, rerun.get(exercise.id, {}))


def _checks(exercise: Exercise) -> dict[str, Cases]:
    both = {"cases": exercise.check, "hidden cases": exercise.hidden}
    return {name: check for name, check in both.items() if isinstance(check, Cases)}


def _compare(exercise: Exercise, rerun: dict[str, Any]) -> None:
    if rerun.get("outline") != getattr(exercise.check, "outline", None):
        refuse(exercise, "its calls change from one run to the next. Sort what comes from a set.")
    for name, check in _checks(exercise).items():
        cases, results = rerun.get(name, (None, []))
        if not equal(from_json(cases), _cases_of(check)):
            refuse(
                exercise,
                f"its {name} change from one run to the next, and so would its marks. Write them "
                "out, or call `random.seed(1)` first and sort what comes from a set.",
            )
        for number in check.missed([Result.from_json(each) for each in results], every=False):
            case = _cases_of(check)[number]
            call = f"`{case}`" if isinstance(case, str) else written_call(exercise.name, case)
            refuse(
                exercise,
                f"what {call} gives in one run fails the check of another. If only its order "
                "varies, as in a list made from a set or a folder, add any_order=True. If many "
                "results are right, give a `judge`.",
            )


def _cases_of(check: Cases) -> list[Any]:
    if isinstance(check, Examples):
        return [example.source.strip() for example in check.examples]
    return list(check.cases)


def _rerun(files: list[str], seed: int) -> dict[str, Any]:
    path = os.pathsep.join([*filter(None, sys.path), str(FOLDERS[0].parent)])
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(seed), *files],
        env=os.environ | {"PYTHONHASHSEED": str(seed), "PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise BadExercise(f"{', '.join(files)} ran once, but failed when it ran again: {cause}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def _cases_and_results(exercise: Exercise, check: Cases) -> tuple[Any, list[Any]]:
    with new_folder_with(exercise.files):
        results = check.model_results
    return to_json(_cases_of(check)), [each.to_json() for each in results]


class _Entries(nullcontext[Any]):
    """What `os.scandir` returns, in an order of our choice."""

    def __init__(self, entries: list[Any]) -> None:
        super().__init__(self)
        self.entries = iter(entries)

    def __iter__(self) -> Iterator[Any]:
        return self.entries

    def __next__(self) -> Any:
        return next(self.entries)


def _list_folders_in_order(reverse: bool) -> None:
    """Each file system has an order of its own, so no result may depend on it."""
    listdir, scandir = os.listdir, os.scandir
    vars(os).update(
        listdir=lambda *path: sorted(listdir(*path), reverse=reverse),
        scandir=lambda *path: _Entries(sorted(scandir(*path), key=os.fspath, reverse=reverse)),
    )


def main(seed: str, *files: str) -> None:
    found: dict[str, dict[str, Any]] = {}
    _list_folders_in_order(reverse=bool(int(seed)))
    for file in files:
        with written_in(Path(file), int(seed)) as exercises:
            for each in exercises:
                found[each.id] = {k: _cases_and_results(each, v) for k, v in _checks(each).items()}
                found[each.id]["outline"] = getattr(each.check, "outline", None)
    print(f"\n{json.dumps(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
