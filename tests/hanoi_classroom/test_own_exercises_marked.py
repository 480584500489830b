"""From an instructor's file to the marks, with `grade` and with nbgrader."""

import json
from pathlib import Path

import pytest

from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import (
    DASHES,
    FITTED_DASHES,
    FITTED_TRIPLE,
    MINE,
    TRIPLE,
    assign,
    filled,
)
from tests.hanoi_classroom.helpers import read_csv, snapshot
from tools.nbgrader_course import nbgrader

GRADE = ["grade", "hw.ipynb", "in", "-o", "out"]
WORK = {
    "right": {"dashes": DASHES, "triple_up": TRIPLE},
    "fitted": {"dashes": FITTED_DASHES, "triple_up": FITTED_TRIPLE},
    "nearly": {"triple_up": TRIPLE.replace("* 3", "* (3 if n < 5 else 4)")},
    "untouched": {},
}
# 4 points for dashes, all or nothing. 6 for triple-up, a point for each of its cases.
TOTALS = {"right": 10, "fitted": 5, "nearly": 4, "untouched": 0}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(notebook, place="in/{}.ipynb"):
    for student, answers in WORK.items():
        path = Path(place.format(student))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(filled(notebook, **answers)))


def totals():
    assert main([*GRADE, "--exercises", "mine.py"]) == 0
    return {row["student"]: float(row["total"]) for row in read_csv(Path("out/grades.csv"))}


def test_hidden_cases_count_and_can_be_corrected(tmp_path, capsys):
    notebook = assign(MINE, "sum-to")
    hand_in(notebook)
    prose = filled(notebook, why_halt='why_halt = "It runs out of letters."')
    Path("in/writer.ipynb").write_text(json.dumps(prose))
    assert totals() == TOTALS | {"writer": 0}
    page = Path("out/feedback/fitted.html").read_text("utf-8")
    assert "well-to-do-ish" in page and "triple_up(31)" in page and "secret_rest" not in page
    assert "Powers of three" in Path("out/report.html").read_text("utf-8")
    assert "It runs out of letters." in Path("out/manual.csv").read_text("utf-8")

    Path("mine.py").write_text(MINE.replace("well-to-do-ish", "to-do"))
    assert totals() == TOTALS | {"writer": 0, "fitted": 9}

    Path("mine.py").write_text(MINE.replace("a-b", "a-c"))
    before = snapshot(tmp_path)
    for options, words in ([], "--exercises"), (["--exercises", "mine.py"], "differ"):
        assert main([*GRADE, *options]) == 2 and words in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_a_student_who_edits_the_cases_in_the_set_up_cell_gains_nothing():
    text = json.dumps(filled(assign(), triple_up=TRIPLE.replace("return 1", "return 0")))
    for result in 1, 3, 9, 243:
        text = text.replace(f",), {result})", ",), 0)")
    Path("in").mkdir()
    Path("in/editor.ipynb").write_text(text)
    assert totals() == {"editor": 0}


def test_the_key_earns_full_marks_whatever_the_file_needs():
    text = """
        from __future__ import annotations
        from dataclasses import dataclass
        from functools import cache
        import hanoi_kit

        @dataclass
        class Link:
            rest: Link | None

        @hanoi_kit.exercise(cases=[0, 1, 4], hidden=[9], given=Link)
        def links(n: int) -> int:
            "Links"
            return n and links(n - 1) + (Link(None).rest is None)

        @cache
        @hanoi_kit.exercise(cases=[0, 1, 4], hidden=[30], judge=lambda got, n: got != n % 2)
        def even(n):
            "Even"
            return n == 0 or odd(n - 1)

        def odd(n):
            return n != 0 and even(n - 1)

        @hanoi_kit.exercise(cases=[0, 1, 4], hidden=[6])
        def shout(n):
            "Shout"
            if n:
                print("!" * n)
                shout(n - 1)
    """
    assign(text, "--key", "in/key.ipynb")
    assert totals() == {"key": 9}


@pytest.mark.slow
def test_nbgrader_releases_no_secret_and_gives_the_same_marks(tmp_path):
    assign(MINE, "--nbgrader", "course")
    nbgrader(tmp_path / "course", "generate_assignment", "hw")
    released = Path("course/release/hw/hw.ipynb").read_text("utf-8")
    assert not any(secret in released for secret in ("secret_rest", "well-to", "(31,)", "shorter"))
    hand_in(json.loads(released), "course/submitted/{}/hw/hw.ipynb")
    nbgrader(tmp_path / "course", "autograde", "hw")
    nbgrader(tmp_path / "course", "export")
    rows = read_csv(Path("course/grades.csv"))
    assert {row["student_id"]: float(row["score"]) for row in rows} == TOTALS
    nbgrader(tmp_path / "course", "generate_feedback", "hw")
    right, fitted = (
        Path(f"course/feedback/{student}/hw/hw.html").read_text("utf-8")
        for student in ("right", "fitted")
    )
    assert "well-to-do" not in right and str(3**31) not in right and "well-to-do" in fitted
