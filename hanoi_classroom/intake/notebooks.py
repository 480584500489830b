"""What marking needs of a submitted notebook, which may have been through anything."""

import io
import re
import zipfile
from dataclasses import dataclass
from typing import Any

from hanoi_classroom.intake.inbox import Unreadable, in_zip
from hanoi_course.notebook_reader import (
    NotANotebook,
    dict_at,
    joined,
    label_of,
    read_notebook,
    source_of,
)

MAX_CELLS = 2000
MAX_CODE = 1_000_000  # characters
ID_COMMENT = re.compile(r"^[ \t]*#[ \t]*exercise:[ \t]*([\w-]+)", re.MULTILINE | re.IGNORECASE)
BYLINE = re.compile(r"^`([\w-]+)` · ", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    exercise: str | None  # the one that it is labelled with
    role: str | None
    saved_right: tuple[str, ...] = ()  # the exercises that its saved outputs call right


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    record: dict[str, Any]  # what `assign` wrote in its metadata, if that is still there


def read_submitted(data: bytes) -> Notebook:
    if data.startswith(b"PK\x03\x04"):
        data = _unzipped(data)
    try:
        notebook = read_notebook(data, errors="replace")  # one bad byte must not cost every mark
    except NotANotebook as error:
        raise Unreadable(str(error)) from None
    if len(notebook["cells"]) > MAX_CELLS:
        raise Unreadable(f"has too many cells: the limit is {MAX_CELLS:,}")
    cells = [_cell(cell) for cell in notebook["cells"] if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE:
        raise Unreadable(f"has too much code: the limit is {MAX_CODE:,} characters")
    return Notebook(cells, dict_at(notebook, "metadata", "hanoi_kit", "assignment"))


def _unzipped(data: bytes) -> bytes:
    """Some students zip their notebook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [file for file in in_zip(archive, "it") if file.path.endswith(".ipynb")]
            if len(files) == 1:
                return files[0].read()
    except Unreadable:
        raise
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Unreadable("is a zip that is damaged or too large") from None
    raise Unreadable(f"is a zip or an office document with {len(files)} notebooks in it, not one")


def _cell(cell: dict[str, Any]) -> Cell:
    source = source_of(cell).encode(errors="replace").decode()  # JSON allows lone surrogates
    source = re.sub(r"\r\n?", "\n", source).lstrip("\ufeff")
    is_code = cell.get("cell_type") == "code"
    label = {key: value for key, value in label_of(cell).items() if isinstance(value, str)}
    # What the text says outranks the metadata, which a duplicated cell carries unseen.
    if found := (ID_COMMENT if is_code else BYLINE).search(source):
        label = {"exercise": found[1].lower(), "role": "answer" if is_code else "prompt"}
    right, older = set(), []
    for output in outputs if isinstance(outputs := cell.get("outputs"), list) else []:
        if verdict := dict_at(output, "metadata", "hanoi_kit"):
            if verdict.get("status") == "right":
                right.add(str(verdict.get("exercise")))
        else:
            older += _right_verdicts_as_text(output)
    right.update(ids_in_old_verdicts("\n".join(older), source, label.get("exercise")))
    return Cell(is_code, source, label.get("exercise"), label.get("role"), tuple(sorted(right)))


def _right_verdicts_as_text(output: object) -> list[str]:
    """Up to version 1.1, `check` saved its verdict only as text and HTML."""
    data = dict_at(output, "data")
    plain = joined(data.get("text/plain") or dict_at(output).get("text"))
    html = joined(data.get("text/html"))
    return re.findall(r"(?m)^Right\. .*", plain) or ([html] if "hanoi-right" in html else [])


def ids_in_old_verdicts(verdicts: str, source: str, label: str | None) -> list[str]:
    """The exercises that a cell's right verdicts were about, where they were saved as text."""
    if not verdicts:
        return []
    named = set(re.findall(r"You have solved (?:`|<code[^<>]*>)([\w-]+)", verdicts))
    # Not every verdict named its exercise, so go by the cell's check if it has only one.
    checked = set(re.findall(r"""\bcheck\(\s*["']([\w-]+)""", source)) or {label or ""}
    return sorted((named | checked if len(checked) == 1 else named) - {""})
