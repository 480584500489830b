"""Bytes to rows."""

import codecs

import pytest

from hanoi_classroom.tables import read_table

ENGLISH = "s0,Each call has one disk fewer and so the calls must reach the base case.,\r\n" * 40
COMMENTS = [
    ("cp1250", "Dobrze, ale brakuje wyjaśnienia. Proszę poprawić błąd."),
    ("cp1251", "Хорошо"),
    ("cp1251", "Почему это верно? Не хватает базового случая."),
    ("cp1252", "Très bien"),
    ("cp1252", "Schön, aber größer"),
]


def read(tmp_path, comment, encoding):
    text = f'student,answer,comment\r\n{ENGLISH}s1,It gets smaller each time.,"{comment}"\r\n'
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "a.csv")


@pytest.mark.parametrize(("encoding", "comment"), COMMENTS)
def test_one_comment_in_a_code_page_comes_through_and_the_guess_is_named(
    tmp_path, encoding, comment
):
    table = read(tmp_path, comment, encoding)
    assert table.rows[-1][-1] == comment
    named = table.guess.partition("was read as ")[2].partition(",")[0]
    assert codecs.lookup(named).name == encoding and "CSV UTF-8" in table.guess


def test_a_stray_nul_does_not_spoil_utf_8(tmp_path):
    assert read(tmp_path, "José\0", "utf-8").rows[-1][-1] == "José"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("comment", ["plain", "é", "błąd ошибка 学 ✓"])
def test_unicode_is_no_guess(tmp_path, encoding, comment):
    table = read(tmp_path, comment, encoding)
    assert (table.rows[0][0], table.rows[-1][-1], table.guess) == ("student", comment, "")
