"""upload.csv and feedback.zip, held to what each LMS's importer does with them."""

import csv
import zipfile

import pytest

from hanoi_classroom.sample import answered
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    SUM,
    arguments,
    assignment,
    grade,
    hand_in,
    solved,
    type_in,
)

POINTS = {"sum-to": 2.5, "why-trust": 2}
DONE = answered(assignment(POINTS), {"sum-to": SUM})  # an untouched answer needs no person
WAITING = solved(POINTS)
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),hw1 (8),Current Score
    Points Possible,,,,,10.00,4.50,(read only)
"One, Student",31,0040,u1,A,9,,90
"Two, Student",32,0041,u2,A,8,4,80
"Three, Student",33,0042,u3,A,7,1,70
"Student, Test",99,,,A,,,
"""
CANVAS_FILES = {"onestudent_LATE_31_900_hw_1.ipynb": DONE, "twostudent_32_901_hw1.ipynb": WAITING}


def upload(folder, roster, *options, files=None):
    if files:
        hand_in(folder, files, POINTS)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    grade(folder, "--roster", folder / "roster.csv", *options)
    if not (folder / "out/upload.csv").exists():
        return None
    with open(folder / "out/upload.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def returned(folder):
    with zipfile.ZipFile(folder / "out/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas(tmp_path, capsys):
    assert upload(tmp_path, CANVAS, files=CANVAS_FILES) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (8)"],
        ["One, Student", "31", "0040", "u1", "A", "2.5"],
    ]
    assert "marking isn't finished: 1 student (32)" in capsys.readouterr().out
    ((name, page),) = returned(tmp_path).items()
    assert [piece for piece in name.split("_") if piece.isdigit()][:2] == ["31", "900"]
    assert "2.5 of 4.5" in page

    # Finished, but lower than the 4 that Canvas has.
    type_in(tmp_path, {"student": "32", "exercise": "why-trust", "mark": "1"})
    assert len(upload(tmp_path, CANVAS)) == 2 and "higher mark" in capsys.readouterr().out
    assert len(upload(tmp_path, CANVAS.replace("8,4,", "8,EX,"))) == 2
    assert upload(tmp_path, CANVAS.replace("8,4,", "8,3.50,"))[2][-1] == "3.5"

    new = upload(tmp_path, CANVAS, "--column", "Recursion")
    assert [new[0][-1], new[1][0], new[1][-1]] == ["Recursion", "Points Possible", "4.5"]
    assert upload(tmp_path, CANVAS, "--column", "Final Score") is None
    assert upload(tmp_path, CANVAS.replace("Quiz", "hw1"), "--column", "hw1") is None
    assert "Give --column 'hw1 (7)' or 'hw1 (8)'" in capsys.readouterr().out
    upload(tmp_path, CANVAS, "--column", "quiz")
    assert "out of 10, but these marks are out of 4.5" in capsys.readouterr().out

    (tmp_path / "out/upload.csv").write_text("the instructor's own")
    assert main(arguments(tmp_path)) == 2 and "left alone" in capsys.readouterr().err


def test_moodle_gets_its_own_worksheet_back(tmp_path):
    heading = "ID;Vollständiger Name;Gruppe;Bewertung;Bestwertung;Zuletzt geändert;Kommentar"
    roster = f"""{heading}
Teilnehmer/in11;Student One;;;4,50;-;- schon gesagt
Teilnehmer/in12;Student Two;;3,00;4,50;-;
Teilnehmer/in13;Student Three;Team A;;4,50;-;=1+1
Teilnehmer/in17;Student Four;;;4,50;-;
"""
    sent = {"Student One_11": DONE, "Student Two_12": WAITING, "Team A_17": DONE}
    files = {f"{who}_assignsubmission_file_/a.ipynb": work for who, work in sent.items()}
    assert upload(tmp_path, roster, files=files) == [
        heading.split(";"),
        ["Teilnehmer/in11", "Student One", "", "2,5", "4,50", "-", "- schon gesagt"],
        ["Teilnehmer/in13", "Student Three", "Team A", "2,5", "4,50", "-", "=1+1"],
    ]
    assert list(returned(tmp_path)) == ["Student One_11_assignsubmission_file/feedback.html"]


MOODLE_FILES = {"A_11_assignsubmission_file/a.ipynb": DONE}


@pytest.mark.parametrize(
    "comment", ["@cache would help", "long " * 28_000 + "."], ids=["at", "long"]
)
def test_moodles_cells_go_back_unchanged(tmp_path, comment):
    roster = f"Identifier,Full name,Grade,Maximum Grade,Comments\nParticipant 11,A,,4.50,{comment}"
    assert upload(tmp_path, roster, files=MOODLE_FILES)[1][2:] == ["2.5", "4.50", comment]


@pytest.mark.parametrize("scale", ["Scale", "Шкала"])
def test_moodle_gets_no_numbers_for_a_scale(tmp_path, capsys, scale):
    roster = f'Identifier,Full name,Grade,{scale}\nParticipant 11,A,,"Fail\nPass"'
    assert upload(tmp_path, roster, files=MOODLE_FILES) is None
    assert "on a scale" in capsys.readouterr().out


def test_canvas_gets_no_column_that_it_would_ignore_even_if_it_has_one(tmp_path, capsys):
    roster, column = CANVAS.replace("Quiz", "Final Grade Booster"), "Final Grade Booster"
    assert upload(tmp_path, roster, "--column", column, files=CANVAS_FILES) is None
    assert "Canvas ignores" in capsys.readouterr().out


def test_a_mark_typed_for_a_team_stays_with_it_when_a_roster_arrives(tmp_path):
    hand_in(tmp_path, {"Team A_17_assignsubmission_file/a.ipynb": WAITING}, POINTS)
    grade(tmp_path)
    type_in(tmp_path, {"student": "17", "exercise": "why-trust", "mark": "2"})
    roster = "Identifier,Full name,Group,Grade\nParticipant 13,A,Team A,\nParticipant 17,B,,"
    for _ in range(2):
        assert upload(tmp_path, roster)[1:] == [["Participant 13", "A", "Team A", "4.5"]]
    assert grade(tmp_path)["17"]["total"] == ""


def test_blackboard_fills_a_column_that_it_has(tmp_path, capsys):
    column = "HW 1 [Total Pts: 4.5 Score] |4002"
    roster = f"""Last Name,First Name,Username,Quiz [Total Pts: 10 Score] |4001,{column}
One,Student,u1,9,Needs Grading
Two,Student,u2,8,3
"""
    files = {"HW 1_u1_attempt_2031-01-09-08-00-00_hw1.ipynb": DONE}
    assert upload(tmp_path, roster, files=files) is None
    assert "Give --column one that it has ('Quiz', 'HW 1')" in capsys.readouterr().out
    assert upload(tmp_path, roster, "--column", "HW 1") == [
        ["Last Name", "First Name", "Username", column],
        ["One", "Student", "u1", "2.5"],
    ]
    assert not (tmp_path / "out/feedback.zip").exists()


@pytest.mark.parametrize("column", ["hw1 Points Grade <Numeric MaxPoints:4.5 Weight:10>", "Email"])
def test_brightspace_gets_ids_and_no_names(tmp_path, column):
    roster = f"""OrgDefinedId,Username,Last Name,First Name,{column},End-of-Line Indicator
#0007,#u1,One,Student,,#
#0008,#u2,Two,Student,,#
"""
    files = {"501-77 - Student One - Jan 9, 2031 915 PM - hw1.ipynb": DONE}
    assert upload(tmp_path, roster, files=files) == [
        ["OrgDefinedId", "Username", "hw1 Points Grade", "End-of-Line Indicator"],
        ["#0007", "#u1", "2.5", "#"],
    ]


@pytest.mark.parametrize("name", ["u1", "0040", "Student One", "31_final"])
def test_nothing_goes_up_for_a_student_who_may_have_a_second_file(tmp_path, capsys, name):
    files = {"onestudent_31_900_hw1.ipynb": DONE, f"{name}.ipynb": DONE}
    assert upload(tmp_path, CANVAS, files=files)[1:] == []
    assert "may be theirs too: 1 student (31)" in capsys.readouterr().out


def test_a_late_notebook_can_be_given_by_itself(tmp_path):
    upload(tmp_path, CANVAS, files=CANVAS_FILES)
    hand_in(tmp_path, {"33.ipynb": DONE}, POINTS)
    rows = grade(tmp_path, inbox="in/33.ipynb")
    assert [rows[id]["sum-to"] for id in ("31", "32", "33")] == ["2.5"] * 3


def test_a_file_named_by_hand_replaces_the_lmss_beside_it_and_is_flagged(tmp_path):
    wrong = answered(assignment(POINTS), {"sum-to": "def sum_to(n):\n    return 1"})
    files = {"onestudent_31_900_hw1.ipynb": wrong, "31.ipynb": DONE}
    assert upload(tmp_path, CANVAS, files=files)[1][-1] == "2.5"
    assert "don't tell whether it is later than onestudent" in grade(tmp_path)["31"]["notes"]
