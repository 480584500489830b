"""A class that commit f1c2259 assigned and marked still opens whole.

That commit wrote marking-f1c2259/. Never write it again from a later one.
"""

import shutil
from pathlib import Path

import pytest

from hanoi_kit.cli import main
from tests.promises.support import read_csv

RELEASED = Path(__file__).parent / "marking-f1c2259"
SCORES = {
    "007": ["2", "2", "4"],
    "s2": ["1", "0.5", "1.5"],
    "s3": ["2", "", "2"],
    "s4": ["", "", ""],
    "s5": ["", "", ""],
}


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "class"))


def grade(inbox, *options):
    assert main(["grade", "hw1.ipynb", inbox, "-o", "marks", *options]) == 0
    rows = read_csv(Path("marks/grades.csv"))
    return {row["student"]: [row["sum-to"], row["why-trust"], row["total"]] for row in rows}


def page(student):
    return Path(f"marks/feedback/{student}.html").read_text(encoding="utf-8")


def test_marking_it_again_gives_the_same_marks_and_keeps_what_was_typed():
    assert grade("submissions", "--roster", "roster.csv") == SCORES
    typed = [
        (row["student"], row["mark"], row["comment"], row["Second marker"], row["notes"])
        for row in read_csv(Path("marks/manual.csv"))
    ]
    assert typed == [
        ("s2", "1", "On appeal.", "", ""),
        ("007", "2", "Clear.\nZażółć gęślą jaźń.", "agrees", ""),
        ("s2", "0.5", "Почему это верно?", "", ""),
        ("s3", "", "", "", ""),
    ]
    assert "Почему это верно?" in page("s2")


def test_a_late_file_joins_those_whose_files_are_no_longer_at_hand():
    Path("late").mkdir()
    Path("submissions/007.ipynb").rename("late/s5.ipynb")
    shutil.rmtree("submissions")
    assert grade("late") == SCORES | {"s5": ["2", "", "2"]}
    assert "Student Two (s2)" in page("s2") and "n + sum_to(n - 1)" in page("s2")
    assert "hanoi-right" in page("007") and "Zażółć gęślą jaźń." in page("007")
    assert "On appeal." in page("s2") and "Not right yet" not in page("s2")
    assert "is cut off" in page("s4")

    manual = Path("marks/manual.csv")
    manual.write_bytes(manual.read_bytes().replace(b"for a mark.,2,,", b"for a mark.,2,1,Good"))
    assert grade("late")["s3"] == ["2", "1", "3"]
    assert "3 of 4 points" in page("s3") and "It is still waiting" in page("s3")
    assert "changed" not in Path("marks/grades.csv").read_text(encoding="utf-8")
