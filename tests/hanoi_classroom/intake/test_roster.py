"""Rosters, as an LMS exports them and a spreadsheet saves them again."""

import csv
import io

import pytest

from hanoi_classroom.csv_files import read_table
from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.intake.roster import read_roster
from hanoi_classroom.intake.roster_matching import match_roster
from tests.hanoi_classroom.helpers import FULL, grade, hand_in, scores, solved

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework (8)"],
    ["", "", "", "", "", "Manual Posting"],
    ["    Points Possible", "", "", "", "", "9,00"],
    ["Un, Élève", "31", "32", "u1", "A", ""],
    ["Zwei, Schüler", "32", "0099", "u2", "A", ""],
]


def matched(tmp_path, data, *students):
    """Each student's name by id, and the ids of those who sent nothing."""
    path = tmp_path / "roster.csv"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    sent = [Student(*each.split("|")) for each in students]
    everyone = match_roster(sent, read_roster(read_table(path).rows, sent, path.name))
    assert all(each.entries for each in everyone), "somebody was not found"
    return {each.id: each.name for each in everyone}, [each.id for each in everyone[len(sent) :]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], [["Class list, term 1"], []]])
def test_however_it_was_saved(tmp_path, encoding, delimiter, above):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([*above, *CANVAS, [], [""] * 6])
    names, missing = matched(tmp_path, text.getvalue().encode(encoding), "31|uneleve")
    assert (names, missing) == ({"31": "Un, Élève", "32": "Zwei, Schüler"}, ["32"])


@pytest.mark.parametrize(
    ("encoding", "heading", "one", "two"),
    [
        ("gbk", "学号,姓名", "学生一", "学生二"),
        ("cp932", "学籍番号,氏名", "学生一", "学生二"),
        ("cp949", "학번,이름", "학생일", "학생이"),
        ("cp950", "學號,姓名", "學生一", "學生二"),
        ("gbk", "id,name", "学生一", "学生二"),
        ("cp1252", "id,name", "Première Élève Française", "Deuxième Élève"),
        ("cp1252", "id,name", "Étudiante Numéro Un", "Schüler Zwei"),
        ("cp1252", "id,name", "Niño Número Uno", "Student Two"),
        ("cp1251", "id,name", "Первый Студент", "Второй Студент"),
        ("cp1250", "id,name", "Uczeń Pierwszy", "Uczeń Drugi"),
    ],
)
def test_code_pages(tmp_path, encoding, heading, one, two):
    data = f"{heading}\r\n1,{one}\r\n2,{two}\r\n".encode(encoding)
    assert matched(tmp_path, data, "1") == ({"1": one, "2": two}, ["2"])


@pytest.mark.parametrize("names", [("Élève Numéro Un", "Schüler Zwei"), ("Più Studenti", "Two")])
def test_names_too_few_to_tell_the_code_page_still_match_and_the_guess_is_named(tmp_path, names):
    data = "id,name\r\n1,{}\r\n2,{}\r\n".format(*names).encode("cp1252")
    assert matched(tmp_path, data, "1")[1] == ["2"]
    assert "is a guess" in read_table(tmp_path / "roster.csv").guess


@pytest.mark.parametrize(
    ("text", "student", "missing"),
    [
        ("id\n0042\n0043", "0042", "0043"),
        ("id\n0042\n0043", "42", "0043"),
        ("id\n42\n43", "0042", "43"),
        ('id\n="0042"\n="0043"', "0042", "0043"),
        ("id\nS1\nS2\nS2", "s1", "S2"),
        ("s2\ns1", "s1", "s2"),
        ("Kennung;Gruppe\ns1;A\ns2;A", "s1", "s2"),
        ("student,name\ns1,One\ns2,Two", "s1", "s2"),
        ("First name,Last name,Student\nA,B,s1\nC,D,s2", "s1", "s2"),
        ("Name,Badge\nOne,s1\nTwo,s2", "s1", "s2"),
        ("Identifier,Full name\nParticipant 7,A B\nParticipant 8,A B", "7|A B", "8"),
        ("Last Name,First Name,Username,Student ID\nA,B,u1,5\nC,D,u2,6", "u1", "u2"),
        ("Email\nu1@example.edu\nu2@example.edu", "u1", "u2@example.edu"),
        ('name\n"Un, Élève"\n学生二', "7|Eleve Un", "学生二"),
        ("First name,Last name\nÉlève,Un\nStudent,Two", "31|unélève", "Student Two"),
        ("name\nStudent One\nStudent Two", "student_one", "Student Two"),
        ("ID,Student\n,Points Possible\ns1,A\ns2,B\n---,---\nTotal,2", "s1", "s2"),
        ("id,name\ns1,A\0\ns2,B", "s1", "s2"),
        ("sep=;\nid;name\ns1;A\ns2;B", "s1", "s2"),
        ("Student ID,Name\ns1,A\n,Only A Name", "s1", "Only A Name"),
    ],
)
def test_who_is_missing(tmp_path, text, student, missing):
    assert matched(tmp_path, text, student)[1] == [missing]


def test_namesakes_both_get_a_row(tmp_path):
    assert len(matched(tmp_path, "name\nA B\nA B\nC D", "C D")[1]) == 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no heading"),
        (b"colour,size\nred,3", "Head a column"),
        (b"id,name\n", "no students"),
        (b"PK\x03\x04...", "Save it as CSV"),
        (b'id,name\ns1,"A\ns2,B\ns3,C\n', "quotation mark"),
    ],
)
def test_what_is_not_a_roster_is_refused(tmp_path, data, words):
    with pytest.raises(ValueError, match=words):
        matched(tmp_path, data, "s1")


def test_nobody_is_dropped(tmp_path):
    hand_in(tmp_path, {"s1.ipynb": solved(), "guest.ipynb": solved()})
    (tmp_path / "roster.csv").write_text("id,name\ns1,One\ns2,Two\n")
    rows = grade(tmp_path, "--roster", tmp_path / "roster.csv")
    assert scores(rows["s1"]) == scores(rows["guest"]) == FULL
    assert "Not found on the roster" in rows["guest"]["notes"]
    assert (scores(rows["s2"]), rows["s2"]["total"]) == (["", "", ""], "")
    assert "sent nothing" in rows["s2"]["notes"]
