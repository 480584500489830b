"""What marking needs of a submitted notebook or script, which may have been through anything."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hanoi_classroom.intake.cells import BYLINE as BYLINE
from hanoi_classroom.intake.cells import ID_COMMENT as ID_COMMENT
from hanoi_classroom.intake.cells import Cell as Cell
from hanoi_classroom.intake.cells import with_text_as_handed_out
from hanoi_classroom.intake.inbox import MAX_NOTEBOOK, Unreadable, in_zip, is_script
from hanoi_classroom.intake.script_cells import script_cells
from hanoi_classroom.intake.scripts import marked_cells, record_in, script_text
from hanoi_course.notebook_reader import (
    NotANotebook,
    dict_at,
    joined,
    label_of,
    read_notebook,
    source_of,
)

ZIP_START = b"PK\x03\x04"
MAX_CELLS = 2000
MAX_CODE = 1_000_000  # characters
NOT_CODE = re.compile(r"\s*([{<]|%PDF|\Z)")  # a notebook, a page or nothing, whatever its name


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    record: dict[str, Any]  # what `assign` wrote in its metadata, if that is still there


def read_submitted(
    data: bytes, name: str = "", handed_out: Sequence[Cell] = (), names: Mapping[str, str] = {}
) -> Notebook:
    """A notebook or, if the file's name says so, a script.

    A student's is read beside the `handed_out` cells, and the `names` that the answers set.
    """
    if data.startswith(ZIP_START):
        notebooks = [each for path, each in zipped_work(data) if not is_script(path)]
        if len(notebooks) != 1:
            count = len(notebooks)
            raise Unreadable(
                f"is a zip or an office document with {count} notebooks in it, not one"
            )
        data = notebooks[0]
    if is_script(name) and not NOT_CODE.match(text := script_text(data)):
        _refuse_too_much(0, len(text))
        if handed_out:
            cells = script_cells(text, handed_out, names)
            _refuse_too_much(len(cells), 0)
            return Notebook(cells, record_in(text))
        notebook = marked_cells(text)
    else:
        try:
            notebook = read_notebook(data, errors="replace")  # a bad byte must not cost every mark
        except NotANotebook as error:
            raise Unreadable(str(error)) from None
    _refuse_too_much(len(notebook["cells"]), 0)
    cells = [_cell(cell) for cell in notebook["cells"] if isinstance(cell, dict)]
    _refuse_too_much(0, sum(len(cell.source) for cell in cells if cell.is_code))
    record = dict_at(notebook, "metadata", "hanoi_kit", "assignment")
    return Notebook(with_text_as_handed_out(cells, handed_out), record)


def _refuse_too_much(cells: int, code: int) -> None:
    if cells > MAX_CELLS:
        raise Unreadable(f"has too many cells: the limit is {MAX_CELLS:,}")
    if code > MAX_CODE:
        raise Unreadable(f"has too much code: the limit is {MAX_CODE:,} characters")


def zipped_work(data: bytes) -> list[tuple[str, bytes]]:
    """Some students zip their work. This is the path and content of each notebook and script."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = in_zip(archive, "it")
            work = [f for f in files if f.path.endswith(".ipynb") or is_script(f.path)]
            if sum(file.size for file in work) > 2 * MAX_NOTEBOOK:
                raise ValueError
            return [(file.path, file.read()) for file in work]
    except Unreadable:
        raise
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Unreadable("is a zip that is damaged or too large") from None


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
