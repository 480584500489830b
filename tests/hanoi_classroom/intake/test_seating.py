"""A file's marks go to the right person on an LMS's roster, or to nobody."""

import csv

import pytest

from hanoi_classroom.intake.inbox import File
from hanoi_classroom.intake.roster import read_roster
from hanoi_classroom.intake.seating import SENT_NOTHING, seat_class
from hanoi_classroom.intake.students import sort_by_student

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
"One, Student",31,40,u1,A
"Two, Student",32,41,u2,A
"Student, Test",99,,,A"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator
#501,#u2,Two,Student,#
#0007,#u1,One,Student,#"""


def seated(roster, *paths):
    """Whom on the roster each row is for (None if they sent nothing), and all the flags."""
    students = sort_by_student([File(tuple(path.split("/")), 1, bytes) for path in paths], "hw1")
    rows = list(csv.reader(roster.splitlines()))
    seats = seat_class(students, read_roster(rows, students, "roster.csv"))
    return {
        seat.id: None if SENT_NOTHING in seat.flags else [entry.ids[0] for entry in seat.entries]
        for seat in seats
    }, " ".join(flag for seat in seats for flag in seat.flags)


def worksheet(heading="Identifier,Full name,Status,Group,Grade,Maximum Grade", word="Participant "):
    people = [(11, "Student One", "Team 2"), (12, "Student Two", "Team 2"), (17, "Student 3", "")]
    lines = [f'{word}{id},{name},Sent,{team},,"9,00"' for id, name, team in people]
    return "\n".join([heading, *lines])


def test_canvass_test_student_is_not_missing():
    assert seated(CANVAS, "onestudent_31_900_hw1.ipynb")[0] == {"31": ["31"], "32": None}


def test_a_canvas_id_is_not_taken_for_somebody_elses_other_id():
    assert seated(CANVAS, "gone_40_900_hw1.ipynb")[0] == {"40": [], "31": None, "32": None}


def test_a_late_file_may_be_named_after_any_id():
    assert seated(CANVAS, "onestudent_31_900_hw1.ipynb", "u2.ipynb")[0]["u2"] == ["32"]


def test_an_anonymous_download_lists_nobody_as_missing():
    assert seated(CANVAS, "anon_a1B2c_900_hw1.ipynb") == ({"anon_a1B2c": []}, "")


def test_a_canvas_groups_file_is_its_members():
    seats, flags = seated(CANVAS, "bluegroup_31_900_hw1.ipynb")
    assert seats["31"] == ["31"] and "group setting" in flags


@pytest.mark.parametrize(
    ("heading", "word"),
    [
        ("ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung", "Teilnehmer/in"),
        ("Identificador,Nombre completo,Estado,Grupo,Calificación,Máxima", "Participante"),
        ("Tunniste,Koko nimi,Tila,Ryhmä,Arviointi,Maksimi", "Osallistuja "),
        ("登録ID,フルネーム,ステータス,グループ,評点,最大評点", "参加者"),
    ],
)
def test_moodles_worksheet_in_any_language(heading, word):
    seats, _ = seated(worksheet(heading, word), "Student Two_12_assignsubmission_file/a.ipynb")
    assert seats == {"12": ["12"], "11": None, "17": None}


def test_a_plain_list_is_not_taken_for_a_worksheet():
    roster = "id,name,grade\nstudent1,A,\nstudent2,B,"
    assert seated(roster, "student1.ipynb")[0] == {"student1": ["student1"], "student2": None}


def test_a_moodle_teams_marks_go_to_its_members():
    seats, _ = seated(worksheet(), "Team 2_17_assignsubmission_file/a.ipynb")
    assert seats == {"Team 2": ["11", "12"], "17": None}


@pytest.mark.parametrize("roster", [worksheet().replace("Team 2", ""), "id,name\n17,Student 3"])
def test_a_teams_number_is_never_a_participants(roster):
    seats, flags = seated(roster, "Team 2_17_assignsubmission_file/a.ipynb")
    assert seats["Team 2"] == [] and "team's number" in flags and "sent nothing" not in flags


def test_blind_marking_in_moodle_needs_no_names():
    roster = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Sent,,9.00"
    assert seated(roster, "Participant_11_assignsubmission_file/a.ipynb")[0] == {"11": ["11"]}


def test_brightspace_goes_by_name_and_not_by_its_number():
    seats, _ = seated(BRIGHTSPACE, "501-77 - Student One - Jan 9, 2031 915 PM - hw1.ipynb")
    assert seats == {"Student One": ["0007"], "501": None}


def test_namesakes_in_brightspace_are_kept_apart_and_not_guessed():
    paths = (f"{user}-77 - Student One - Jan 9, 2031 915 PM - hw1.ipynb" for user in (5, 6))
    seats, _ = seated(BRIGHTSPACE, *paths)
    assert seats["Student One"] == seats["Student One (6)"] == []


def test_a_late_blackboard_file_with_no_receipt_goes_to_the_longest_username_that_fits():
    file = File(("HW_1_st_one_attempt_2026-04-01-10-00-00_hw1.ipynb",), 1, bytes)
    assert [each.id for each in sort_by_student([file], "hw1", ["one", "st_one"])] == ["st_one"]
