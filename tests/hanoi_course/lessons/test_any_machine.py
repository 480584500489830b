"""A verdict depends on neither the machine's speed nor what is installed on it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hanoi_course.exercises.catalog import all_exercises
from tests.hanoi_course.exercises.support import (
    RIGHT,
    WRONG,
    assert_explained,
    given,
    name_of,
    verdict_on,
)


@pytest.mark.slow
@pytest.mark.parametrize("exercise", all_exercises().values(), ids=name_of)
def test_verdicts_are_the_same_with_the_clocks_ten_times_as_fast(exercise, fast_clocks):
    for source in exercise.code, *RIGHT.get(exercise.id, ()):
        verdict = verdict_on(exercise.id, source)
        assert verdict.status == ("unmarked" if exercise.kind == "explain" else "right"), source
    for entry in WRONG.get(exercise.id, ()):
        assert_explained(exercise.id, *entry)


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
