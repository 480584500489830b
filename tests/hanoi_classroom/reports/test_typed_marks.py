"""Several people mark, in copies of the sheet. No notebook runs here."""

import csv
import json
import random

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.reports.manual_marks import ManualMarks
from tests.hanoi_classroom.helpers import as_bytes, assignment, read_csv

POINTS = {"why-trust": 9}
STUDENTS = ["s0", "s1", "s2", "s3"]


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    path = tmp_path_factory.mktemp("homework") / "hw1.ipynb"
    path.write_bytes(as_bytes(assignment(POINTS)))
    return read_assignment(path)


class Folder:
    def __init__(self, path, homework):
        self.path, self.homework, self.stored = path, homework, {}
        self.get = self.stored.get
        self.grade()

    def put(self, key, value):
        self.stored[key] = json.loads(json.dumps(value))

    def grade(self):
        manual = ManualMarks(self.path, self, POINTS, STUDENTS, {})
        marks = [manual.enter(id, "why-trust", "So.", "So.", True) for id in STUDENTS]
        self.adjusted = [each.points for each in manual.adjustments("s0")]
        manual.save(self)
        sheet = manual.csv(self.homework, dict.fromkeys(STUDENTS, ""))
        (self.path / "manual.csv").write_bytes(sheet)
        return marks

    def sheet(self):
        return read_csv(self.path / "manual.csv")

    def save(self, rows, name="manual.csv", encoding="utf-8-sig"):
        with open(self.path / name, "w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return self.grade()


@pytest.fixture
def folder(tmp_path, homework):
    return Folder(tmp_path, homework)


def typed(rows, at=0, **cells):
    return [row | cells if n == at else row for n, row in enumerate(rows)]


@pytest.mark.parametrize("mark", ["1.50", " 1,5", "'1.5", "１．５", "1.5E+00"])
def test_a_mark_however_it_is_typed(folder, mark):
    text = f"Marks\n\nMark;Student;Exercise\n{mark};s0;why-trust\n"
    (folder.path / "manual.csv").write_text(text, encoding="utf-8")
    assert folder.grade()[0].points == 1.5


def test_an_assistants_copy_saved_over_the_first_adds_to_it(folder):
    blank = folder.sheet()
    folder.save(typed(blank, mark="1"))
    marks = folder.save(typed(blank, 1, mark="2")[1:])
    assert [each.points for each in marks] == [1, 2, None, None]


def test_an_old_copy_does_not_undo_a_correction_or_a_clearing(folder):
    folder.save(first := typed(folder.sheet(), mark="1"), "manual-ann.csv")
    second = folder.sheet()
    for mark, points in [("2", 2), ("1", 1), ("2", 2), ("Clear", None)]:
        folder.save(typed(folder.sheet(), mark=mark))
        for old in first, second:
            found = folder.save(old)[0]
            assert (found.points, found.doubt) == (points, "")


def test_an_assistant_may_correct_their_own_file_but_going_back_is_a_doubt(folder):
    blank = folder.sheet()
    found = [folder.save(typed(blank, mark=m), "manual-ann.csv")[0] for m in "121"]
    assert [(each.points, each.in_conflict) for each in found] == [
        (1, False),
        (2, False),
        (None, True),
    ]


def test_a_penalty_counts_once_however_often_it_is_read(folder):
    late = {"student": "s0", "exercise": "adjustment", "mark": "-1", "comment": "Late"}
    first = [*folder.sheet(), late]
    for name in "manual-ann.csv", "manual.csv", "manual copy.csv":
        folder.save(first, name)
    folder.save(typed(first, 4, comment="A day late"), "manual-ann.csv")
    assert folder.adjusted == [-1]
    folder.save(
        [*typed(folder.sheet(), 4, mark="-2", comment="Two days"), late | {"comment": "PDF"}]
    )
    folder.save(first)
    assert folder.adjusted == [-2, -1]


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1252", "cp932"])
@pytest.mark.parametrize("comment", ["Хорошо", "błąd", "よい"])
def test_a_comment_that_was_not_changed_survives_any_code_page(folder, comment, encoding):
    folder.save(typed(folder.sheet(), comment=comment))
    found = folder.save(typed(folder.sheet(), mark="1"), encoding=encoding)[0]
    assert (found.points, found.comment) == (1, comment)


def test_a_guessed_comment_is_noted_and_saving_it_again_replaces_it(folder):
    rows = typed(folder.sheet(), comment="да")
    folder.save(rows, encoding="cp1251")
    assert "guessed" in folder.sheet()[0]["status"]
    assert folder.save(rows)[0].comment == "да"


def test_marks_under_two_ids_of_one_student_are_both_kept(folder):
    folder.save(typed(typed(folder.sheet(), mark="1"), 1, mark="2"))
    (folder.path / "manual.csv").unlink()
    manual = ManualMarks(folder.path, folder, POINTS, ["s0", "s2", "s3"], {"s1": "s0"})
    assert manual.enter("s0", "why-trust", "So.", "So.", True).in_conflict


@pytest.mark.parametrize("seed", range(25))
def test_no_order_of_saving_loses_a_mark(folder, seed):
    """Each mark stands or is named in a conflict, unless somebody saw it and typed over it."""
    chance, issued, saved = random.Random(seed), [(folder.sheet(), set())], []
    given, replaced = set(), set()
    for step in range(1, 13):
        if saved and chance.random() < 0.3:
            rows = chance.choice(saved)
        else:
            (rows, seen), at = chance.choice(issued), chance.randrange(4)
            saved.append(rows := typed(rows, at, mark=f"1.{step:02}"))
            given.add((at, float(rows[at]["mark"])))
            replaced |= {each for each in seen if each[0] == at}
        marks = folder.save(rows, chance.choice(["manual.csv", f"manual-{step}.csv"]))
        issued.append((folder.sheet(), set(given)))
        for at, mark in enumerate(marks):
            due = [points for whose, points in given - replaced if whose == at]
            assert mark.points == (due[0] if len(due) == 1 else None)
            assert len(due) < 2 or all(f"{points:g} in manual" in mark.doubt for points in due)
