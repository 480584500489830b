"""Bytes to rows."""

import codecs

import pytest

from hanoi_classroom.csv_files import read_table

ENGLISH = "s0,Each call has one disk fewer and so the calls must reach the base case.,\r\n" * 40
COMMENTS = [
    ("cp1250", "Dobrze, ale brakuje wyjaśnienia. Proszę poprawić błąd."),
    ("cp1251", "Хорошо"),
    ("cp1251", "Почему это верно? Не хватает базового случая."),
    ("cp1252", "Très bien"),
    ("cp1252", "Schön, aber größer"),
]


def read(tmp_path, comment, encoding, above=ENGLISH):
    text = f'student,answer,comment\r\n{above}s1,It gets smaller each time.,"{comment}"\r\n'
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "a.csv")


@pytest.mark.parametrize(("encoding", "comment"), COMMENTS)
def test_comments_in_a_code_page_come_through_and_the_guess_is_named(tmp_path, encoding, comment):
    table = read(tmp_path, comment, encoding, above=f's0,"{comment}","{comment}"\r\n' * 10)
    assert table.rows[-1][-1] == comment
    named = table.guess.partition("was read as ")[2].partition(",")[0]
    assert codecs.lookup(named).name == encoding and "CSV UTF-8" in table.guess


@pytest.mark.parametrize(("encoding", "comment"), COMMENTS)
def test_one_comment_may_be_too_little_to_go_on_but_spoils_no_other_cell(
    tmp_path, encoding, comment
):
    table = read(tmp_path, comment, encoding)
    assert table.rows[1:-1] == [ENGLISH.split("\r\n")[0].split(",")] * 40
    assert table.rows[-1][:2] == ["s1", "It gets smaller each time."]
    assert "is a guess" in table.guess


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_in_a_long_file(tmp_path, encoding):
    assert read(tmp_path, "Café", encoding, ENGLISH * 100).rows[-1][-1] == "Café"


def test_a_stray_nul_does_not_spoil_utf_8(tmp_path):
    assert read(tmp_path, "José\0", "utf-8").rows[-1][-1] == "José"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("comment", ["plain", "é", "błąd ошибка 学 ✓"])
def test_unicode_is_no_guess(tmp_path, encoding, comment):
    table = read(tmp_path, comment, encoding)
    assert (table.rows[0][0], table.rows[-1][-1], table.guess) == ("student", comment, "")
