"""The instructor's own marks are taken in, and never lost."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from hanoi_classroom.reports import pages
from hanoi_classroom.reports.store import Store
from hanoi_course.exercises.catalog import find
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    arguments,
    assignment,
    grade,
    hand_in,
    page,
    read_csv,
    snapshot,
    solved,
    type_in,
)

POINTS = {"sum-to": 2, "why-trust": 3}
FORMATS = Path(__file__).parents[1] / "formats"


def saying(text):
    return solved(POINTS, why_trust=f"{find('why-trust').name} = {text!r}")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    files = {"007.ipynb": saying('=1+1\nIt "shrinks"; é'), "学生.ipynb": saying("它变小")}
    hand_in(folder, files, POINTS)
    grade(folder)
    return folder


@pytest.fixture
def folder(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "class")


def manual(folder):
    return {row["student"]: row for row in read_csv(folder / "out" / "manual.csv")}


def enter(folder, change, encoding="utf-8-sig", delimiter=","):
    rows = list(manual(folder).values())
    change(rows)
    with open(folder / "out/manual.csv", "w", encoding=encoding, errors="replace", newline="") as f:
        writer = csv.DictWriter(f, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def two_marks(rows):
    rows[0] |= {"mark": "1.5", "comment": "Très <b>bien</b>", "Second marker": "agrees"}
    rows[1]["mark"] = "0"


def test_written_answers_wait_for_the_instructor(folder):
    row = read_csv(folder / "out" / "grades.csv")[0]
    assert (row["why-trust"], row["total"], row["possible"]) == ("", "2", "5")
    assert "by hand" in row["notes"]
    assert manual(folder)["007"]["answer"] == '\'=1+1\nIt "shrinks"; é'


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_marks_survive_a_spreadsheet_and_marking_again(folder, encoding, delimiter):
    def as_excel_does(rows):
        two_marks(rows)
        rows[0] |= {"student": "7", "mark": "1,5"}
        rows.reverse()
        rows[0]["Second marker"] = ""

    enter(folder, as_excel_does, encoding, delimiter)
    rows = grade(folder)
    assert [(r["why-trust"], r["total"], r["notes"]) for r in rows.values()] == [
        ("1.5", "3.5", ""),
        ("0", "2", ""),
    ]
    assert "Très &lt;b&gt;bien" in page(folder, "007")
    assert manual(folder)["007"]["Second marker"] == "agrees"
    before = snapshot(folder)
    grade(folder)
    assert snapshot(folder) == before


def test_a_mark_waits_for_a_student_who_disappears(folder):
    enter(folder, two_marks)
    (folder / "in/007.ipynb").rename(folder / "away")
    assert list(grade(folder, "--fresh")) == ["学生"]
    assert not (folder / "out/feedback/007.html").exists()
    enter(folder, lambda rows: rows[1].update(student="7"))
    (folder / "away").rename(folder / "in/007.ipynb")
    assert grade(folder)["007"]["why-trust"] == "1.5"
    assert manual(folder)["007"]["notes"] == ""


def test_a_changed_answer_keeps_its_mark_and_is_flagged_until_seen(folder):
    enter(folder, two_marks)
    hand_in(folder, {"007.ipynb": saying("Second thoughts"), "学生.ipynb": b""}, POINTS)
    for _ in range(2):
        row = grade(folder)["007"]
        assert row["why-trust"] == "1.5" and "has changed" in row["notes"]
    assert manual(folder)["007"]["answer"] == "Second thoughts"
    assert (manual(folder)["学生"]["answer"], manual(folder)["学生"]["mark"]) == ("它变小", "0")
    enter(folder, lambda rows: rows[0].update(mark="1.5"))
    assert grade(folder)["007"]["notes"] == ""


def test_a_mark_stands_when_another_kit_quotes_more_of_the_same_notebook(folder, monkeypatch):
    def put_longer(store, submission, answers):
        longer = replace(answers["why-trust"], text=f"More. {answers['why-trust'].text}")
        put_answers(store, submission, answers | {"why-trust": longer})

    put_answers = Store.put_answers
    enter(folder, two_marks)
    monkeypatch.setattr(Store, "put_answers", put_longer)
    for _ in range(2):
        row = grade(folder, "--time-limit", "11")["007"]  # which marks every notebook again
        assert (row["why-trust"], row["notes"]) == ("1.5", "")
    assert manual(folder)["007"]["answer"].startswith("More. ")
    assert manual(folder)["007"]["notes"] == ""


def test_an_added_row_overrides_a_checks_mark(folder):
    enter(folder, lambda rows: rows.append({"student": "7", "exercise": "sum-to", "mark": "1"}))
    for _ in range(2):
        assert grade(folder)["007"]["sum-to"] == "1"


def test_an_override_replaces_the_verdict_and_notices_a_new_answer(folder):
    type_in(folder, {"student": "007", "exercise": "sum-to", "mark": "1"})
    assert "changed" not in grade(folder)["007"]["notes"]
    assert "hanoi-verdict" not in page(folder, "007") and "def sum_to" in page(folder, "007")
    hand_in(folder, {"007.ipynb": solved(POINTS, sum_to="sum_to = abs")}, POINTS)
    row = grade(folder)["007"]
    assert row["sum-to"] == "1" and "sum-to has changed" in row["notes"]
    assert "earlier version of your answer" in page(folder, "007")


def test_remarks_are_kept_and_so_is_the_previous_file(folder):
    def scribble(rows):
        rows[0] |= {"comment": "- First\n- Second", "notes": "private 1", "mark": "1"}
        rows[0]["answer"] += " private 2"
        rows[1] |= {"answer": "да", "possible": "private 4"}
        rows[1]["key"] += " private 5"
        rows.append({"student": "007", "exercise": "why-trust", "comment": "Third"})
        rows.append({"student": "private 6"})

    enter(folder, scribble, "utf-8")
    path = folder / "out/manual.csv"
    path.write_bytes(typed := b"Rubric,private 7\r\n\r\n" + path.read_bytes())
    for _ in range(2):
        assert "changed" not in grade(folder)["007"]["notes"]
        text = path.read_text(encoding="utf-8-sig")
        assert text.startswith("Rubric,private 7\n\nstudent,") and "它变小" in text
        assert [text.count(f"private {n}") for n in (1, 6, 7)] == [1] * 3
    assert "- First<br>- Second<br>Third" in page(folder, "007")
    assert "private" not in page(folder, "007") + page(folder, "学生")
    assert [each.read_bytes() for each in (folder / "out/earlier").iterdir()] == [typed]


def test_a_guessed_encoding_is_named_and_the_original_kept(folder, capsys):
    comment = "Очень хорошо, спасибо. Почему это верно? Не хватает базового случая. " * 3
    enter(folder, lambda rows: rows[0].update(comment=comment), "cp1251")
    typed = (folder / "out/manual.csv").read_bytes()
    grade(folder)
    said = capsys.readouterr().err
    assert "windows-1251" in said and "CSV UTF-8" in said and "manual-1.csv" in said
    assert (folder / "out/earlier/manual-1.csv").read_bytes() == typed
    assert "Очень хорошо, спасибо" in page(folder, "007")


def test_a_mistyped_row_is_named_and_kept_until_it_is_mended(folder, capsys):
    enter(folder, lambda rows: rows[0].update(student="0077", mark="3"))
    type_in(folder, {"student": "学生", "exercise": "sumto", "mark": "1"})
    for _ in range(2):
        assert [row["total"] for row in grade(folder).values()] == ["2", "2"]
        said = capsys.readouterr().err
        assert ": there is no student '0077' (is it 007?)" in said
        assert ": there is no exercise 'sumto' (is it sum-to?)" in said


@pytest.mark.parametrize(
    ("typed", "total"), [(["-0,5"], "1.5"), (["+1", "−0.5"], "2.5"), (["4"], "6"), (["-9"], "0")]
)
def test_adjustments_add_to_the_total(folder, typed, total):
    row = {"student": "7", "exercise": "Adjustment", "comment": "Two days late"}
    type_in(folder, *(row | {"mark": mark} for mark in typed))
    for _ in range(2):
        row = grade(folder)["007"]
        assert (row["sum-to"], row["total"]) == ("2", total) and "Two days late" in row["notes"]
    assert "Two days late" in page(folder, "007")


def test_averages_leave_out_what_is_still_to_be_marked(folder):
    enter(folder, lambda rows: rows[0].update(mark="3"))
    grade(folder)
    report = (folder / "out/report.html").read_text(encoding="utf-8")
    assert "the mean is 5 " in report and "leave out 1 student with answers still" in report


def test_an_answer_with_broken_quotes_still_reaches_the_instructor(folder):
    broken = solved(POINTS, why_trust=f"{find('why-trust').name} = 'it's smaller'")
    hand_in(folder, {"007.ipynb": broken, "s3.ipynb": assignment(POINTS)}, POINTS)
    assert [row["why-trust"] for row in grade(folder).values()] == ["", "0", ""]
    assert "it's smaller" in manual(folder)["007"]["answer"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda rows: rows[0].update(mark="good"), "row 2: the mark 'good' is not a number"),
        (lambda rows: rows[0].update(mark="01-May"), "not a number"),
        (lambda rows: rows[0].update(mark="nan"), "not a number"),
        (lambda rows: rows[1].update(mark="30"), "row 3: the mark 30 is more than the 3"),
        (lambda rows: rows.extend(rows[0] | {"mark": m} for m in "12"), "two marks"),
        (lambda rows: rows[0].update(mark="-1"), "Deduct with the exercise `adjustment`"),
        (lambda rows: rows[0].update(exercise="adjustment", mark="1"), "needs its reason"),
        (lambda rows: rows[0].update(key="v3-a-b"), "later Hanoi Kit"),
        (lambda rows: [row.pop("mark") for row in rows], "no heading"),
    ],
)
def test_a_doubtful_mark_stops_the_run_and_changes_nothing(folder, capsys, change, words):
    enter(folder, change)
    before = snapshot(folder)
    assert main(arguments(folder)) == 2
    assert words in capsys.readouterr().err and snapshot(folder) == before


def test_marks_saved_during_a_run_are_not_overwritten(folder, monkeypatch, capsys):
    monkeypatch.setattr(pages, "report", lambda *_: enter(folder, two_marks) or b"")
    assert main(arguments(folder)) == 2
    assert "saved during marking" in capsys.readouterr().err
    assert manual(folder)["007"]["mark"] == "1.5"


def test_files_in_format_1_are_still_read(folder, capsys):
    shutil.copy(FORMATS / "assignment-1.json", folder / "hw1.ipynb")
    shutil.copy(FORMATS / "manual-1.csv", folder / "out" / "manual.csv")
    row = grade(folder)["007"]
    assert list(row.values()) == ["007", "2", "2.5", "4.5", "5", ""]


def test_a_mark_typed_under_possible_is_kept_and_not_counted(folder):
    enter(folder, lambda rows: rows[0].update(possible="1.5"))
    assert grade(folder)["007"]["why-trust"] == ""
    assert read_csv(folder / "out/earlier/manual-1.csv")[0]["possible"] == "1.5"


def test_a_mark_given_out_of_other_points_is_in_doubt_until_it_is_typed_again(folder):
    enter(folder, two_marks)
    grade(folder)
    hand_in(folder, {}, POINTS | {"why-trust": 10})
    for _ in range(2):
        assert "out of another number of points" in grade(folder)["007"]["notes"]
    assert manual(folder)["007"]["status"].startswith("The 1.5 for why-trust")
    enter(folder, lambda rows: rows[0].update(mark="5", notes=""))
    row = grade(folder)["007"]
    assert (row["why-trust"], row["notes"]) == ("5", "")


def test_a_conflict_is_named_and_stays_out_of_the_upload(folder, capsys):
    roster = folder / "roster.csv"
    roster.write_text("OrgDefinedId,Username,End-of-Line Indicator\n#007,#u1,#\n")
    issued = (sheet := folder / "out/manual.csv").read_bytes()
    enter(folder, lambda rows: rows[0].update(mark="1"))
    sheet.rename(folder / "out/manual-ann.csv")
    sheet.write_bytes(issued)
    enter(folder, lambda rows: rows[0].update(mark="2"))
    assert grade(folder, "--roster", roster)["007"]["why-trust"] == ""
    assert "1 in manual-ann.csv and 2 in manual.csv" in capsys.readouterr().out
    assert read_csv(folder / "out/upload.csv") == []
    enter(folder, lambda rows: rows[0].update(mark="1"))
    grade(folder)
    assert read_csv(folder / "out/upload.csv")[0]["hw1 Points Grade"] == "3"


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "feedback/007.html"])
def test_an_edited_result_is_kept_with_a_word_on_where_to_type(folder, capsys, name):
    path = folder / "out" / name
    path.write_bytes(edited := path.read_bytes().replace(b"notes", b"notes,mine") + b"Good")
    grade(folder)
    copies = snapshot(folder / "out/earlier")
    assert list(copies.values()) == [edited]
    assert "Type marks and comments in manual.csv" in capsys.readouterr().err


def test_the_sheet_has_names_the_question_and_the_model_answer(folder):
    (folder / "roster.csv").write_text("id,name\n007,Student Seven\n")
    grade(folder, "--roster", folder / "roster.csv")
    row = manual(folder)["007"]
    assert row["name"] == "Student Seven" and row["question"].startswith("A friend objects")
    assert row["model answer"].split()[0] in find("why-trust").solution


def test_a_page_shows_the_question_and_does_not_ask_for_another_try(folder):
    hand_in(folder, {"s3.ipynb": assignment(POINTS)}, POINTS)
    grade(folder)
    html = page(folder, "s3")
    assert "<code>sum_to(n)</code>" in html and "Not answered" in html and "again" not in html
