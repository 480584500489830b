"""Marking adds up, and runs a notebook only when its marks could have changed."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from hanoi_classroom import batch
from hanoi_classroom.reports.store import open_store
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    arguments,
    as_bytes,
    assignment,
    grade,
    hand_in,
    page,
    read_csv,
    snapshot,
    solved,
    type_in,
)

POINTS = {"sum-to": 2}
RIGHT, WRONG = solved(POINTS), solved(POINTS, sum_to="def sum_to(n):\n    return 1")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    hand_in(folder, {"s1.ipynb": RIGHT, "s2.ipynb": WRONG, "../late/s3.ipynb": RIGHT}, POINTS)
    (folder / "roster.csv").write_text("id,name\ns1,One\ns2,Two\ns3,Three\ns4,Four\n")
    grade(folder, "--roster", folder / "roster.csv")
    return folder


@pytest.fixture
def folder(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "class")


@pytest.fixture
def ran(monkeypatch):
    """The students whose notebooks have been run."""
    ids, mark_all = [], batch.mark_all

    def watched(due, *rest):
        ids.extend(each.id for each in due)
        mark_all(due, *rest)

    monkeypatch.setattr(batch, "mark_all", watched)
    return ids


def totals(folder, *options, inbox="in"):
    return [row["total"] for row in grade(folder, *options, inbox=inbox).values()]


def test_a_late_file_joins_the_class(folder, ran):
    before = page(folder, "s2")
    shutil.rmtree(folder / "in")
    assert totals(folder, inbox="late") == ["2", "0", "2", ""]
    assert ran == ["s3"] and page(folder, "s2") == before
    assert list(grade(folder, "--fresh", inbox="late")) == ["s3"]
    assert [each.name for each in (folder / "out/feedback").iterdir()] == ["s3.html"]


def test_a_late_students_folder_is_not_taken_for_one_round_the_class(folder):
    hand_in(folder, {"../later/s4/mine.ipynb": RIGHT}, POINTS)
    assert totals(folder, inbox="later") == ["2", "0", "", "2"]


def test_typed_marks_are_picked_up_without_running_anything(folder, ran):
    type_in(folder, {"student": "s2", "exercise": "sum-to", "mark": "1"})
    assert totals(folder, "--time-limit", "5") == ["2", "1", "", ""] and ran == []


def test_the_first_download_does_not_undo_a_later_file(folder):
    hand_in(folder, {"../late/s2.ipynb": RIGHT}, POINTS)
    assert totals(folder, inbox="late")[1] == "2"
    row = grade(folder)["s2"]
    assert row["total"] == "2" and "s2.ipynb is an earlier file" in row["notes"]


def test_an_unreadable_file_does_not_undo_the_marks(folder):
    hand_in(folder, {"s1.ipynb": b"%PDF"}, POINTS)
    row = grade(folder)["s1"]
    assert row["total"] == "2" and "is a PDF" in row["notes"]


def test_an_untouched_handout_does_not_undo_the_marks(folder, ran):
    hand_in(folder, {"../late/s1.ipynb": assignment(POINTS)}, POINTS)
    row = grade(folder, inbox="late")["s1"]
    assert row["total"] == "2" and "untouched" in row["notes"] and "s1" not in ran


def test_the_folder_remembers_its_time_limit_and_where_each_notebook_ran(folder):
    grade(folder, "--time-limit", "30")
    grade(folder, "--no-sandbox", inbox="late")
    with open_store(folder / "out/results.db") as store:
        assert [each.seconds for each in store.submissions()] == [30] * 3
        assert [each.sandbox == "none" for each in store.submissions()] == [False, False, True]
    assert "1 notebook ran <strong>with no sandbox" in (folder / "out/report.html").read_text(
        "utf-8"
    )


def test_a_changed_submission_runs_again(folder, ran):
    hand_in(folder, {"s2.ipynb": RIGHT}, POINTS)
    assert totals(folder)[:2] == ["2", "2"] and ran == ["s2"]


def test_a_changed_assignment_marks_again_even_those_whose_files_have_gone(folder, ran):
    (folder / "hw1.ipynb").write_bytes(as_bytes(assignment({"sum-to": 5})))
    assert totals(folder, inbox="late") == ["5", "0", "5", ""] and ran == ["s1", "s2", "s3"]


def test_a_changed_kit_or_more_time_marks_again(folder, ran, monkeypatch):
    grade(folder, "--time-limit", "11")
    assert ran == ["s1", "s2"]
    (folder / "kit").mkdir()
    (folder / "kit/__init__.py").write_text("# corrected")
    monkeypatch.setattr(batch, "FOLDERS", [*batch.FOLDERS, folder / "kit"])
    grade(folder)
    assert ran == ["s1", "s2"] * 2


def test_a_changed_file_of_exercises_marks_again(tmp_path, ran):
    mine = tmp_path / "mine.py"
    mine.write_text(
        "from hanoi_kit import exercise\n"
        "@exercise(cases=[(1,)], hidden=[(2,)], recursion=False)\n"
        'def twice(n):\n    """Doubling\n\n    Double n."""\n    return 2 * n\n'
    )
    assert main(["assign", str(mine), "-o", str(tmp_path / "hw1.ipynb")]) == 0
    (tmp_path / "in").mkdir()
    shutil.copy(tmp_path / "hw1.ipynb", tmp_path / "in/s1.ipynb")
    for hidden, runs in [("(2,)", 1), ("(2,)", 1), ("(3,)", 2)]:
        mine.write_text(mine.read_text().replace("(2,)", hidden))
        grade(tmp_path, "--exercises", mine)
        assert len(ran) == runs
    assert "Doubling" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def refused(folder, capsys):
    before = snapshot(folder)
    assert main(arguments(folder)) == 2 and snapshot(folder) == before
    return capsys.readouterr().err


def test_another_assignment_is_not_mixed_in(folder, capsys):
    (folder / "hw1.ipynb").write_bytes(as_bytes(assignment({"top-disk": 1})))
    assert "another assignment" in refused(folder, capsys)


def test_a_second_run_says_that_the_first_is_still_going(folder, capsys):
    with open_store(folder / "out/results.db") as store:
        assert "Another `grade`" in refused(folder, capsys)
        store.commit()  # and while it moves its files into place
        assert "Another `grade`" in refused(folder, capsys)


def test_a_store_that_cannot_be_read_is_left_alone_and_can_be_done_without(folder, capsys):
    path = folder / "out/results.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "Upgrade the kit" in refused(folder, capsys)
    path.write_bytes(b"damaged" * 100)
    assert "move it away" in refused(folder, capsys)
    path.unlink()
    assert totals(folder, inbox="late") == ["2", "0", "2", ""]
    assert "Not right yet" in page(folder, "s2")


@pytest.mark.parametrize("moves", range(8))
def test_a_run_that_ends_while_it_moves_its_files_loses_nothing(folder, monkeypatch, moves):
    type_in(folder, {"student": "s2", "exercise": "sum-to", "mark": "1"})
    left, replace = [None] * moves, os.replace

    def stopping(source, target):
        if not left:
            raise KeyboardInterrupt
        left.pop()
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", stopping)
        assert main(arguments(folder)) == 130
    assert [row["total"] for row in read_csv(folder / "out/grades.csv")] == ["2", "0", "", ""]
    assert totals(folder) == ["2", "1", "", ""]
