"""A verdict depends on neither the machine's speed nor what is installed on it."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hanoi_course.exercises.catalog import all_exercises
from recursion_tutor.exercises.checking import check_answer
from tests.hanoi_course.exercises.support import RIGHT, WRONG, given, name_of, run

CLOCKS = "perf_counter", "monotonic", "process_time", "thread_time"


def hurry_the_clocks(monkeypatch):
    """Make every clock run ten times as fast, under each name that it has been imported by."""
    packages = "time", "recursion_tutor", "hanoi_"
    modules = [module for name, module in sys.modules.items() if name.startswith(packages)]
    for real in [getattr(time, name) for name in CLOCKS if hasattr(time, name)]:
        for module in modules:
            for name in [name for name, value in vars(module).items() if value is real]:
                monkeypatch.setattr(module, name, lambda real=real: 10 * real())


@pytest.mark.slow
@pytest.mark.parametrize("exercise", all_exercises().values(), ids=name_of)
def test_verdicts_are_the_same_with_the_clocks_ten_times_as_fast(exercise, monkeypatch):
    wrong = [source for source, *_ in WRONG.get(exercise.id, ())]
    sources = [exercise.code, *RIGHT.get(exercise.id, ()), *wrong]

    def verdicts():
        found = [check_answer(exercise, run(exercise.id, each)[exercise.name]) for each in sources]
        return [(v.status, v.score, v.mistake, v.arguments, v.line, v.message) for v in found]

    usual = verdicts()
    hurry_the_clocks(monkeypatch)
    assert verdicts() == usual


# -S leaves out site-packages, so that only the standard library and the kit can be imported.
SCRIPT = """
import json, sys
from hanoi_course.exercises.catalog import find, mark

for id, cells in json.load(sys.stdin).items():
    names = {"__name__": "__main__"}
    exec("from hanoi_kit import Move, move_count, replay, solve_recursive, top_disk", names)
    for cell in cells:
        exec(cell, names)
    verdict = mark(id, names[find(id).name])
    if verdict.status not in ("right", "unmarked"):
        sys.exit(f"{id}: {verdict}")
"""


def test_every_model_answer_is_checked_with_the_standard_library_alone():
    cells = {id: [*given(id), each.code] for id, each in all_exercises().items()}
    done = subprocess.run(
        [sys.executable, "-S", "-c", SCRIPT],
        input=json.dumps(cells),
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
