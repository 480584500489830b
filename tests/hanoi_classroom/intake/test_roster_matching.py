"""A file's marks go to the right person on an LMS's roster, or to nobody."""

import csv

import pytest

from hanoi_classroom.intake.file_owners import sort_by_student
from hanoi_classroom.intake.inbox import File
from hanoi_classroom.intake.roster import read_roster
from hanoi_classroom.intake.roster_matching import SENT_NOTHING, match_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
"One, Student",31,40,u1,A
"Two, Student",32,41,u2,A
"Student, Test",99,,,A"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator
#501,#u2,Two,Student,#
#0007,#u1,One,Student,#"""


def matched(roster, *paths):
    """Whom on the roster each row is for (None if they sent nothing), and all the flags."""
    students = sort_by_student([File(tuple(path.split("/")), 1, bytes) for path in paths], "hw1")
    rows = list(csv.reader(roster.splitlines()))
    people = match_roster(students, read_roster(rows, students, "roster.csv"))
    return {
        person.id: None
        if SENT_NOTHING in person.flags
        else [entry.ids[0] for entry in person.entries]
        for person in people
    }, " ".join(flag for person in people for flag in person.flags)


def worksheet(heading="Identifier,Full name,Status,Group,Grade,Maximum Grade", word="Participant "):
    people = [(11, "Student One", "Team 2"), (12, "Student Two", "Team 2"), (17, "Student 3", "")]
    lines = [f'{word}{id},{name},Sent,{team},,"9,00"' for id, name, team in people]
    return "\n".join([heading, *lines])


def test_canvass_test_student_is_not_missing():
    assert matched(CANVAS, "onestudent_31_900_hw1.ipynb")[0] == {"31": ["31"], "32": None}


def test_a_canvas_id_is_not_taken_for_somebody_elses_other_id():
    assert matched(CANVAS, "gone_40_900_hw1.ipynb")[0] == {"40": [], "31": None, "32": None}


def test_a_late_file_may_be_named_after_any_id():
    assert matched(CANVAS, "onestudent_31_900_hw1.ipynb", "u2.ipynb")[0]["u2"] == ["32"]


def test_an_anonymous_download_lists_nobody_as_missing():
    assert matched(CANVAS, "anon_a1B2c_900_hw1.ipynb") == ({"anon_a1B2c": []}, "")


def test_a_canvas_groups_file_is_its_members():
    people, flags = matched(CANVAS, "bluegroup_31_900_hw1.ipynb")
    assert people["31"] == ["31"] and "group setting" in flags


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
    people, _ = matched(worksheet(heading, word), "Student Two_12_assignsubmission_file/a.ipynb")
    assert people == {"12": ["12"], "11": None, "17": None}


def test_a_plain_list_is_not_taken_for_a_worksheet():
    roster = "id,name,grade\nstudent1,A,\nstudent2,B,"
    assert matched(roster, "student1.ipynb")[0] == {"student1": ["student1"], "student2": None}


def test_a_moodle_teams_marks_go_to_its_members():
    people, _ = matched(worksheet(), "Team 2_17_assignsubmission_file/a.ipynb")
    assert people == {"Team 2": ["11", "12"], "17": None}


@pytest.mark.parametrize("roster", [worksheet().replace("Team 2", ""), "id,name\n17,Student 3"])
def test_a_teams_number_is_never_a_participants(roster):
    people, flags = matched(roster, "Team 2_17_assignsubmission_file/a.ipynb")
    assert people["Team 2"] == [] and "team's number" in flags and "sent nothing" not in flags


def test_blind_marking_in_moodle_needs_no_names():
    roster = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Sent,,9.00"
    assert matched(roster, "Participant_11_assignsubmission_file/a.ipynb")[0] == {"11": ["11"]}


def test_brightspace_goes_by_name_and_not_by_its_number():
    people, _ = matched(BRIGHTSPACE, "501-77 - Student One - Jan 9, 2031 915 PM - hw1.ipynb")
    assert people == {"Student One": ["0007"], "501": None}


def test_namesakes_in_brightspace_are_kept_apart_and_not_guessed():
    paths = (f"{user}-77 - Student One - Jan 9, 2031 915 PM - hw1.ipynb" for user in (5, 6))
    people, _ = matched(BRIGHTSPACE, *paths)
    assert people["Student One"] == people["Student One (6)"] == []


def test_a_late_blackboard_file_with_no_receipt_goes_to_the_longest_username_that_fits():
    file = File(("HW_1_st_one_attempt_2026-04-01-10-00-00_hw1.ipynb",), 1, bytes)
    assert [each.id for each in sort_by_student([file], "hw1", ["one", "st_one"])] == ["st_one"]
