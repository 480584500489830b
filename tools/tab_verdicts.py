"""Compares a browser tab's verdicts with CPython's, on the model answers and the tested ones."""

import linecache
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from runpy import run_path
from textwrap import dedent
from typing import Any, NamedTuple

from hanoi_course.exercises.catalog import all_exercises, find, mark
from hanoi_course.exercises.cells import exercise_cells, setup_cell
from hanoi_course.notebook_reader import label_of
from tools.tab import Tab

TESTED = Path(__file__).parent.parent / "tests/hanoi_course/lessons/answers"
FACTS = "str([verdict.status, verdict.mistake, verdict.line])"  # words differ by Python's version


class Answer(NamedTuple):
    sort: str  # "model", "right" or "wrong"
    id: str
    source: str


def answers() -> list[Answer]:
    found = [Answer("model", id, each.code) for id, each in all_exercises().items()]
    for lesson in (run_path(str(path)) for path in sorted(TESTED.glob("lesson_*.py"))):
        found += [Answer("right", id, r) for id, rs in lesson["RIGHT"].items() for r in rs]
        found += [Answer("wrong", id, w[0]) for id, some in lesson["WRONG"].items() for w in some]
    return found


def differences(tab: Tab, answers: list[Answer]) -> list[tuple[Answer, str, str]]:
    """Each answer whose status, kind or line differs, with CPython's and then the tab's."""
    both = ((each, _in_cpython(each), _in_the_tab(each, tab)) for each in answers)
    return [each for each in both if each[1] != each[2]]


def _cells(answer: Answer) -> list[str]:
    given = [cell for cell in exercise_cells(answer.id) if label_of(cell)["role"] == "given"]
    above = [cell["source"] for cell in (setup_cell(find(answer.id).lesson), *given)]
    return [*above, dedent(answer.source).strip("\n") + "\n"]


def _in_cpython(answer: Answer) -> str:
    names: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        for source in _cells(answer):
            file = f"<cell {hash(source)}>"
            linecache.cache[file] = len(source), None, source.splitlines(True), file
            exec(compile(source, file, "exec"), names)
    return str(eval(FACTS, {"verdict": mark(answer.id, names[find(answer.id).name])}))


def _in_the_tab(answer: Answer, tab: Tab) -> str:
    tab.forget_variables()
    for number, source in enumerate(_cells(answer)):
        if (ran := tab.run(source, str(number))).status != "ok":
            return str(ran)
    ran = tab.run(f"verdict = check({answer.id!r}, {find(answer.id).name})\nprint({FACTS})")
    return ran.text.strip() if ran.status == "ok" else str(ran)
