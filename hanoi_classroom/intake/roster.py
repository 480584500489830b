"""The class list: who should have handed something in."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

from hanoi_classroom.csv_files import Row, squared
from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.intake.lms import SYSTEMS
from hanoi_classroom.intake.lms.common import Gradebook, RosterEntry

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
class Roster:
    entries: list[RosterEntry]
    lms: str = ""  # a key of SYSTEMS, if it is that one's export
    export: Gradebook | None = None


def read_roster(rows: list[Row], students: list[Student], name: str) -> Roster:
    """The people in these rows. The students help to tell which column holds the ids."""
    rows = squared([row for row in rows if words("".join(row))])
    known = {plain_id(text) for each in students for text in (each.id, each.name) if text}
    exports = ((lms.name, found) for lms in SYSTEMS.values() if (found := lms.export(rows)))
    system, export = next(exports, ("", None))
    entries = _of_export(export, known) if export else _of_list(rows, known, name)
    # Two people may share a name, but rows that share their ids are one person.
    people = {
        (entry.name, entry.ids) if any(entry.ids) else index: entry
        for index, entry in enumerate(entries)
        if entry.name or any(entry.ids)
    }
    if not people:
        raise ValueError(f"{name} lists no students under its heading.")
    return Roster(list(people.values()), system, export)


def _of_export(export: Gradebook, known: set[str]) -> list[RosterEntry]:
    """With the other ids too, since a late file may be named by hand after any of them."""
    entries = export.entries
    columns = _id_columns(_headings(export.heading), [each.row for each in entries], known)
    return [replace(each, ids=(*each.ids, *_ids(each.row, columns))) for each in entries]


def _of_list(rows: list[Row], known: set[str], name: str) -> list[RosterEntry]:
    """The people in a CSV file that no LMS exported. `known` has the files' ids and names."""
    headings = list(map(_headings, rows[:30]))
    if any(map(any, headings)):
        top = max(range(len(headings)), key=lambda i: sum(map(bool, headings[i])))
        heading, body = headings[top], [row for row in rows[top + 1 :] if row != rows[top]]
    elif any(plain_id(cell) in known for row in rows for cell in row):
        heading, body = _without_headings(rows, known)
    else:
        raise ValueError(f"{name} has no heading that I know. Head a column `id` or `name`.")
    if set(heading) & {*FULL_NAMES, *LAST_NAMES} - {"student"}:
        # Beside a column of names, `student` holds ids, as it does in grades.csv.
        heading = ["studentid" if each == "student" else each for each in heading]
    ids = _id_columns(heading, body, known)
    names = [i for wanted in NAMES for i, each in enumerate(heading) if each == wanted]
    return [
        RosterEntry(" ".join(row[i] for i in names if row[i]), _ids(row, ids))
        for row in body
        if not any(cell.lower() == "points possible" for cell in row)
        and row[0].lower() not in ("total", "average")
    ]


def _headings(row: Row) -> Row:
    return [HEADINGS.get("".join(words(cell)), "") for cell in row]


def _id_columns(heading: Row, body: list[Row], known: set[str]) -> list[int]:
    """Those that are headed as ids, and then any that holds most of the files' ids."""

    def names_the_files(column: int) -> bool:
        return 2 * sum(plain_id(row[column]) in known for row in body) > len(known)

    headed = [i for wanted in IDS for i, each in enumerate(heading) if each == wanted]
    return headed + [i for i, each in enumerate(heading) if not each and names_the_files(i)]


def _ids(row: Row, columns: list[int]) -> tuple[str, ...]:
    return tuple(row[column].removeprefix("'") for column in columns)


def _without_headings(rows: list[Row], known: set[str]) -> tuple[Row, list[Row]]:
    """A bare list. Where the ids have digits, a row with none is a title or a heading."""
    columns = list(zip(*rows, strict=True))
    ids = max(columns, key=lambda column: sum(plain_id(cell) in known for cell in column))
    if all(re.search(r"\d", cell) for cell in ids if plain_id(cell) in known):
        rows = [row for row, id in zip(rows, ids, strict=True) if re.fullmatch(r"\S*\d\S*", id)]
    return ["id" if column is ids else "" for column in columns], rows


@cache
def plain_id(id: str) -> str:
    """An id without what a spreadsheet may have changed in it.

    >>> plain_id("0042"), plain_id("42.0"), plain_id("JDoe@example.edu")
    ('42', '42', 'jdoe')
    """
    id = unicodedata.normalize("NFKC", id).strip().removeprefix("'").casefold()
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", id.partition("@")[0] or id)


def words(text: str) -> list[str]:
    """The words of a name or a heading, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
