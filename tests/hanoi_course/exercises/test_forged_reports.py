"""In marking, a report comes from the student's process. No claim in it stands in for a value."""

import pytest

from hanoi_course.exercises.catalog import all_exercises, find
from hanoi_course.exercises.cells import exercise_cells, setup_cell
from hanoi_course.notebook_reader import label_of
from recursion_tutor.exercises.checking import judge, run_answer
from recursion_tutor.values.plain import to_json
from tests.hanoi_course.exercises.support import run_cell

NONSENSE = {"value": to_json("nonsense"), "printed": "nonsense", "arguments": to_json(())}


def forged(part, change):
    """The report with each list of runs changed, and all its other claims as they were."""
    if isinstance(part, list):
        return [forged(each, change) for each in part]
    if not isinstance(part, dict):
        return part
    if "value" in part:
        return part | NONSENSE
    if "text" in part:  # an outline
        return part | {"text": "nonsense"}
    lists = {key: change(part[key]) for key in ("results", "runs") if key in part}
    return {key: forged(item, change) for key, item in (part | lists).items()}


def without_moves(runs):
    return [[*run[:4], [], *run[5:]] if isinstance(run, list) else run for run in runs]


@pytest.mark.parametrize("id", [id for id in all_exercises() if find(id).kind != "explain"])
def test_the_report_of_a_right_answer_earns_nothing_without_its_values(id):
    exercise, names = find(id), {"__name__": "__main__"}
    given = [cell for cell in exercise_cells(id) if label_of(cell)["role"] == "given"]
    for cell in setup_cell(exercise.lesson), *given:
        run_cell(cell["source"], names)
    run_cell(exercise.code, names)
    report = run_answer(exercise, names[exercise.name])
    assert judge(exercise, report).passed
    for change in without_moves, lambda runs: []:
        assert judge(exercise, forged(report, change)).score == 0
