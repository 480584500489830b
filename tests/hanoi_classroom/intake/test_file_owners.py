"""Whose file is whose, in folders and zips."""

import zipfile

import pytest

from hanoi_classroom.intake import inbox
from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.file_choice import choose
from hanoi_classroom.intake.file_owners import sort_by_student
from hanoi_classroom.intake.inbox import File
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    FULL,
    arguments,
    as_bytes,
    assignment,
    grade,
    hand_in,
    scores,
    solved,
)

WHEN = "attempt_2031-01-09-08-00"
D2L = "501-77 - Student One - Jan 9, 2031"
MOODLE = "Student One_77_assignsubmission_file"


def sort(*paths, content=b""):
    files = [File(tuple(path.split("/")), 1, lambda: content) for path in paths]
    return {student.id: student for student in sort_by_student(files, "hw1")}


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["s1.ipynb", "s.2.ipynb.txt", "007.IPYNB", "s 4.pdf"], ["s1", "s.2", "007", "s 4"]),
        (["s1/hw1.ipynb"], ["s1"]),
        (["s1/hw1.ipynb", "s1/hw1 (1).ipynb", "s1/notes.txt"], ["s1"]),
        (["s1/hw1.ipynb", "s2/work/mine.ipynb", "s3.ipynb"], ["s1", "s2", "s3"]),
        (["all/s1.ipynb", "all/s2.ipynb"], ["s1", "s2"]),
        (["all/week/s1/hw1.ipynb", "all/week/s2/hw1.ipynb"], ["s1", "s2"]),
        (["all/s1/hw1.ipynb"], ["s1"]),
        (["s1.ipynb", "s1 (2).ipynb", "s1-2.ipynb", "s2 (1).ipynb"], ["s1", "s1-2", "s2 (1)"]),
        (["s1_2031_11_20_hw1.ipynb"], ["s1_2031_11_20_hw1"]),
        (["a_12_3_hw.ipynb", "b_12_3_hw.ipynb"], ["a_12_3_hw", "b_12_3_hw"]),
        (["one_31_900_hw1.ipynb", "one_LATE_31_901_hw_1_2_x.ipynb"], ["31"]),
        (["学生_32_902_hw1.ipynb", "a_b_33_903_hw1.ipynb", "c_34_text.html"], ["32", "33", "34"]),
        (["นักเรียนหนึ่ง_35_906_hw1.ipynb", "विद्यार्थी_LATE_36_907_hw1.ipynb"], ["35", "36"]),
        (["Default team_assignsubmission_file/hw1.ipynb"], ["Default team"]),
        ([f"{D2L} 915 PM - a - b.ipynb", f"{D2L} 916 PM/hw1.ipynb", "index.html"], ["Student One"]),
        (["7-8 - Ann-Marie Two- 9 janvier 2031 21 h 15 - hw1.ipynb"], ["Ann-Marie Two"]),
        (["LATE_anon_x7_904_hw1.ipynb", "anon_12345_905_hw1.ipynb"], ["anon_x7", "anon_12345"]),
        ([f"{MOODLE}_/hw1.ipynb"], ["77"]),
        ([f"{MOODLE}/a/hw1.ipynb", f"{MOODLE}_hw1.ipynb"], ["77"]),
        ([f"x/{MOODLE}_/hw1.ipynb", "x/Student One_78_assignsubmission_file_/a"], ["77", "78"]),
        ([f"HW 1_u1_{WHEN}-00_hw1.ipynb", f"HW 1_u1_{WHEN}-00.txt"], ["u1"]),
        ([f"HW_1_u_1_{WHEN}-00_hw1.ipynb", f"HW_1_v2_{WHEN}-00.txt"], ["u_1", "v2"]),
    ],
)  # fmt: skip
def test_the_students_behind_the_names(paths, ids):
    assert list(sort(*paths)) == ids


def test_blackboards_receipt_settles_a_username_with_an_underscore():
    paths = f"HW_u_1_{WHEN}-00_hw1.ipynb", f"HW_u_1_{WHEN}-00.txt"
    students = sort(*paths, content=b"Name: Student One (u_1)\r\nAssignment: HW")
    assert [(each.id, each.name) for each in students.values()] == [("u_1", "Student One")]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("a_31_99_hw1-1.ipynb", "a_LATE_31_100_hw1.ipynb"),
        (f"HW_u_{WHEN}-01_z.ipynb", f"HW_u_{WHEN}-02_a.ipynb"),
        (f"{MOODLE}/hw1.ipynb", f"{MOODLE}/hw1 (1).ipynb"),
        (f"{D2L} 1205 AM - z.ipynb", f"{D2L} 915 AM - a.ipynb"),
        (f"{D2L} 1159 AM/hw1.ipynb", f"{D2L} 101 PM/hw1.ipynb"),
        ("501-77 - A B - Jan 31, 2031 915 PM - a.ipynb", "501-77 - A B - Feb 1, 2031 915 AM - a"),
        ("s1/hw1 (9).ipynb", "s1/hw1 (10).ipynb"),
        ("s1/hw1.ipynb", "s1/hw1-1.ipynb"),
        ("s1/hw1_v2.ipynb", "s1/hw1_v3.ipynb"),
    ],
)
def test_the_latest_attempt_comes_first(earlier, later):
    for paths in ((earlier, later), (later, earlier)):
        (student,) = sort(*paths).values()
        assert student.uploads[0].file.path == later


@pytest.mark.parametrize(
    ("untouched", "answered"),
    [
        ("s1/hw1.ipynb", "s1/hw1_final.ipynb"),
        ("s1/hw1 (1).ipynb", "s1/hw1.ipynb"),
        ("one_31_901_hw1.ipynb", "one_31_900_mine.ipynb"),
    ],
)
def test_an_answered_file_is_chosen_over_an_untouched_one(tmp_path, untouched, answered):
    hand_in(tmp_path, {untouched: assignment(), answered: solved()})
    with inbox.open_inbox(tmp_path / "in", []) as files:
        (student,) = sort_by_student(files, "hw1")
        choice = choose(student, read_assignment(tmp_path / "hw1.ipynb"))
    assert choice.best.upload.file.path == answered
    assert f"Passed over, as untouched: {untouched}." in choice.notes and not choice.flags


@pytest.mark.parametrize("sizes", [[1030 * 10**6], [10**7] * 103])
def test_the_limit_for_a_zip_is_the_documented_1024_mb(tmp_path, sizes):
    pack(tmp_path / "in.zip", {f"s{n}.ipynb": b"" for n in range(len(sizes))})
    with zipfile.ZipFile(tmp_path / "in.zip") as archive:
        for member, size in zip(archive.infolist(), sizes, strict=True):
            member.file_size = size
        with pytest.raises(ValueError, match="limit for a zip is 1,024 MB"):
            inbox.in_zip(archive, "in.zip")


def pack(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))


@pytest.mark.parametrize("source", ["in", "in.zip"])
def test_a_download_with_clutter_and_several_attempts(tmp_path, source):
    files = {
        "one_31_900_hw1.ipynb": assignment(),
        "one_LATE_31_901_hw1-1.ipynb": solved(),
        "one_LATE_31_902_hw1.pdf": b"%PDF",
        f"{MOODLE}_/a.ipynb": solved(),
        f"{MOODLE}_/b.ipynb": solved(),
        f"{MOODLE}_/.ipynb_checkpoints/a-checkpoint.ipynb": assignment(),
        f"HW_u1_{WHEN}-00.txt": b"A receipt",
        "__MACOSX/._s9.ipynb": b"\0",
        ".DS_Store": b"\0",
    }
    hand_in(tmp_path, files)
    pack(tmp_path / "in.zip", files)
    rows = grade(tmp_path, inbox=source)
    assert list(rows) == ["31", "77", "u1"]
    assert scores(rows["31"]) == scores(rows["77"]) == FULL
    for words in ("Marked one_LATE_31_901_hw1-1.ipynb", "Late.", "hw1.pdf is a PDF"):
        assert words in rows["31"]["notes"]
    assert "Student One" in rows["77"]["notes"] and "don't tell" in rows["77"]["notes"]
    assert "No file" in rows["u1"]["notes"]


def test_a_zips_paths_never_reach_the_disk(tmp_path):
    folder = tmp_path / "a" / "b"
    hand_in(folder, {})
    names = ["../../s1.ipynb", f"{tmp_path}/s2.ipynb", "..\\..\\s3.ipynb"]
    pack(folder / "in.zip", dict.fromkeys(names, solved()))
    assert [scores(row) for row in grade(folder, inbox="in.zip").values()] == [FULL] * 3
    assert list(tmp_path.rglob("*.ipynb")) == [folder / "hw1.ipynb"]


def test_one_bad_member_of_a_zip_costs_only_its_student(tmp_path):
    hand_in(tmp_path, {})
    path = tmp_path / "in.zip"
    pack(path, {"s1.ipynb": solved(), "s2.ipynb": b" " * (30 * 2**20), "s3.ipynb": solved()})
    data = path.read_bytes()
    path.write_bytes(data[:100] + b"spoiled" + data[107:])
    rows = grade(tmp_path, inbox="in.zip")
    assert "can't be read" in rows["s1"]["notes"] and "limit is 20 MB" in rows["s2"]["notes"]
    assert scores(rows["s3"]) == FULL


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [("MAX_ZIP", 100, "too large"), ("MAX_ZIP", 50_000, "too large"), ("MAX_FILES", 2, "too many")],
)
def test_an_oversized_zip_is_refused(tmp_path, monkeypatch, capsys, limit, most, words):
    hand_in(tmp_path, {})
    pack(tmp_path / "in.zip", {f"s{n}.ipynb": b" " * 20_000 for n in range(3)})
    monkeypatch.setattr(inbox, limit, most)
    assert main(arguments(tmp_path, inbox="in.zip")) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "words"),
    [("in", "no submissions"), ("nowhere", "no folder or zip"), ("hw1.ipynb", "a whole zip")],
)
def test_what_is_not_a_class_is_refused(tmp_path, capsys, name, words):
    hand_in(tmp_path, {})
    assert main(arguments(tmp_path, inbox=name)) == 2
    assert words in capsys.readouterr().err


def test_a_link_is_not_followed(tmp_path):
    hand_in(tmp_path, {"../key.ipynb": solved()})
    try:
        (tmp_path / "in" / "s1.ipynb").symlink_to(tmp_path / "key.ipynb")
    except OSError:
        pytest.skip("this account can't make links")
    row = grade(tmp_path)["s1"]
    assert row["total"] == "" and "is a link" in row["notes"]


def test_the_instructors_own_files_are_not_students(tmp_path):
    hand_in(tmp_path, {"../s1.ipynb": solved(), "../class.csv": b"id\ns1\n"})
    for _ in range(2):  # the second time, the results are in the folder too
        assert list(grade(tmp_path, "--roster", tmp_path / "class.csv", inbox=".")) == ["s1"]
