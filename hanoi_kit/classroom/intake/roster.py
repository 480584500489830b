"""The class list: who should have handed something in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hanoi_kit.classroom.intake.students import Student
from hanoi_kit.classroom.tables import read_table

# Headings, in lower case with no spaces or accents. The ids are in order of preference.
IDS = (
    *("id", "identifier", "username", "userid", "studentid", "idnumber", "studentnumber"),
    *("studentno", "sisuserid", "sisloginid", "loginid", "login", "netid", "sid", "uid"),
    *("matrikelnummer", "identifiant", "matricule", "matricula", "学号", "學號", "学籍番号"),
    *("학번", "email", "emailaddress"),
)
FULL_NAMES = ("student", "name", "fullname", "studentname", "姓名", "氏名", "이름", "имя", "фио")
FIRST_NAMES = ("firstname", "givenname", "vorname", "prenom", "nombre", "nome", "imie")
LAST_NAMES = ("lastname", "surname", "familyname", "nachname", "nom", "apellidos", "nazwisko")
NAMES = (*FIRST_NAMES, *FULL_NAMES, *LAST_NAMES)
HEADINGS = {unicodedata.normalize("NFKD", heading): heading for heading in (*IDS, *NAMES)}


@dataclass(frozen=True)
class Entry:
    name: str
    ids: tuple[str, ...]  # one for each column of ids


def read_roster(path: Path, students: list[Student]) -> list[Entry]:
    words = [word for each in students for word in re.findall(r"\w+", f"{each.id} {each.name}")]
    rows = [row for row in read_table(path, [*words, *IDS, *NAMES]) if _words("".join(row))]
    known = {plain_id(text) for each in students for text in (each.id, each.name) if text}
    headings = [[HEADINGS.get("".join(_words(cell)), "") for cell in row] for row in rows[:30]]
    if any(map(any, headings)):
        top = max(range(len(headings)), key=lambda i: sum(map(bool, headings[i])))
        heading, body = headings[top], [row for row in rows[top + 1 :] if row != rows[top]]
    elif any(plain_id(cell) in known for row in rows for cell in row):
        heading, body = _without_headings(rows, known)
    else:
        raise ValueError(f"{path} has no heading that I know. Head a column `id` or `name`.")

    def cells(row: list[str], columns: list[int]) -> list[str]:
        return [row[column] if column < len(row) else "" for column in columns]

    ids = [i for wanted in IDS for i, each in enumerate(heading) if each == wanted]
    names = [i for wanted in NAMES for i, each in enumerate(heading) if each == wanted]
    ids += [  # a column under any other heading holds ids if the files are named by it
        i
        for i, each in enumerate(heading)
        if not each and 2 * sum(plain_id(cells(row, [i])[0]) in known for row in body) > len(known)
    ]
    entries = [
        Entry(" ".join(filter(None, cells(row, names))), tuple(map(_id, cells(row, ids))))
        for row in body
        if not any(cell.lower() == "points possible" for cell in row)
        and row[0].lower() not in ("total", "average")
    ]
    # Two people may share a name, but rows that share their ids are one person.
    people = {
        entry if any(entry.ids) else index: entry
        for index, entry in enumerate(entries)
        if entry.name or any(entry.ids)
    }
    if not people:
        raise ValueError(f"{path} lists no students under its heading.")
    return list(people.values())


def _without_headings(rows: list[list[str]], known: set[str]) -> tuple[list[str], list[list[str]]]:
    """A bare list. Where the ids have digits, a row with none is a title or a heading."""
    width = max(map(len, rows))
    columns = [[row[i] if i < len(row) else "" for row in rows] for i in range(width)]
    ids = max(columns, key=lambda column: sum(plain_id(cell) in known for cell in column))
    if all(re.search(r"\d", cell) for cell in ids if plain_id(cell) in known):
        rows = [row for row, id in zip(rows, ids, strict=True) if re.fullmatch(r"\S*\d\S*", id)]
    return ["id" if column is ids else "" for column in columns], rows


def _id(cell: str) -> str:
    """Moodle's grading worksheet calls student 5521 "Participant 5521"."""
    return re.sub(r"^Participante? ?(?=\d+$)", "", cell.removeprefix("'"))


@cache
def plain_id(id: str) -> str:
    """An id without what a spreadsheet may have changed in it.

    >>> plain_id("0042"), plain_id("42.0"), plain_id("JDoe@example.edu")
    ('42', '42', 'jdoe')
    """
    id = unicodedata.normalize("NFKC", id).strip().removeprefix("'").casefold()
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", id.partition("@")[0] or id)


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _spellings(name: str) -> set[str]:
    """A name with any of its words first, since "Doe, Jo", "Jo Doe" and "doejo" all occur."""
    words = _words(name)[:12]
    return {"".join(words[i:] + words[:i]) for i in range(len(words))}


def add_roster(students: list[Student], roster: list[Entry]) -> list[Student]:
    """The students, named from the roster, and then those on it who sent nothing."""
    waiting, absent = list(students), dict(enumerate(roster))

    def pair(of_student: Callable[[Student], set[str]], of: Callable[[Entry], set[str]]) -> None:
        rows = defaultdict(set)
        for row, entry in absent.items():
            for key in of(entry) - {""}:
                rows[key].add(row)
        for student in list(waiting):
            found = {row for key in of_student(student) for row in rows[key] if row in absent}
            if len(found) == 1:
                entry = absent.pop(found.pop())
                waiting.remove(student)
                if entry.name and entry.name != student.id:
                    student.name = entry.name

    def pair_ids(column: int, form: Callable[[str], str]) -> None:
        pair(lambda student: {form(student.id)}, lambda entry: {form(entry.ids[column])})

    # The column that names the files goes first: another may hold the same numbers by chance.
    sent = {plain_id(student.id) for student in students}
    columns = sorted(
        range(len(roster[0].ids)), key=lambda i: -sum(plain_id(e.ids[i]) in sent for e in roster)
    )
    for column in columns:
        pair_ids(column, str)
        pair_ids(column, plain_id)
    pair(
        lambda student: _spellings(student.name) | {"".join(_words(student.id))},
        lambda entry: {plain_id(entry.name)}.union(*map(_spellings, (entry.name, *entry.ids))),
    )
    for student in waiting:
        student.notes.append("Not found on the roster.")
    missing, taken = [], {student.id for student in students}
    for entry in absent.values():
        id = label = next(filter(None, (entry.ids[i] for i in columns)), entry.name)
        while id in taken:
            id += " (another)"
        taken.add(id)
        note = "On the roster, but no submission: sent nothing."
        missing.append(Student(id, "" if entry.name == label else entry.name, notes=[note]))
    return students + missing
