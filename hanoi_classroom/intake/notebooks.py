"""Reading a notebook that may have been through anything.

This uses plain json. nbformat would refuse a notebook for faults that don't matter here.
"""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from typing import Any

from hanoi_classroom.intake.inbox import Unreadable, in_zip

MAX_CELLS = 2000
MAX_CODE = 1_000_000  # characters
MAX_PRAISE = 20_000  # characters
RIGHT = re.compile(r"^Right\. .*", re.MULTILINE)  # a right verdict, as plain text
ID_COMMENT = re.compile(r"^[ \t]*#[ \t]*exercise:[ \t]*([\w-]+)", re.MULTILINE | re.IGNORECASE)
BYLINE = re.compile(r"^`([\w-]+)` · ", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    exercise: str | None  # the one that it is labelled with
    role: str | None
    praise: str = ""  # the saved outputs in which a check said that an answer is right


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    record: dict[str, Any]  # what `assign` wrote in its metadata, if that is still there


def read_notebook(data: bytes) -> Notebook:
    if data.startswith(b"PK\x03\x04"):
        data = _only_notebook(data)
    top = _parse(data)
    if not isinstance(top, dict) or not isinstance(top.get("cells"), list):
        raise Unreadable("is JSON, but not a Jupyter notebook in format 4")
    if len(top["cells"]) > MAX_CELLS:
        raise Unreadable(f"has too many cells: the limit is {MAX_CELLS:,}")
    cells = [_cell(cell) for cell in top["cells"] if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE:
        raise Unreadable(f"has too much code: the limit is {MAX_CODE:,} characters")
    return Notebook(cells, _inside(top, "metadata", "hanoi_kit", "assignment"))


def _parse(data: bytes) -> Any:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:  # an editor saved it in a code page
        text = data.decode("cp1252", "replace")
    start = text.lstrip("\ufeff \t\r\n")
    if not start.strip("\0"):
        raise Unreadable("is empty")
    if start.startswith("%PDF"):
        raise Unreadable("is a PDF, not a notebook")
    if start.startswith("<"):
        raise Unreadable("is an HTML page, not a notebook")
    if not start.startswith(("{", "[")):
        raise Unreadable("is not a notebook")
    try:
        return json.JSONDecoder(strict=False).raw_decode(start)[0]
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(f"is cut off or damaged (not valid JSON{where})") from None


def _only_notebook(data: bytes) -> bytes:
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
    source = _joined(cell.get("source"))
    source = re.sub(r"\r\n?", "\n", source.encode(errors="replace").decode()).lstrip("\ufeff")
    is_code = cell.get("cell_type") == "code"
    # What the text says outranks the metadata, which a duplicated cell carries unseen.
    praise = _praise(cell.get("outputs"))
    if found := (ID_COMMENT if is_code else BYLINE).search(source):
        return Cell(is_code, source, found[1].lower(), "answer" if is_code else "prompt", praise)
    label = {k: v for k, v in _inside(cell, "metadata", "hanoi_kit").items() if isinstance(v, str)}
    return Cell(is_code, source, label.get("exercise"), label.get("role"), praise)


def _praise(outputs: Any) -> str:
    found = []
    for output in outputs if isinstance(outputs, list) else []:
        data = _inside(output, "data")
        plain = _joined(data.get("text/plain") or _inside(output).get("text"))
        html = _joined(data.get("text/html"))
        found += RIGHT.findall(plain) or [html[:MAX_PRAISE]] * ("hanoi-right" in html)
    return "\n".join(found)[:MAX_PRAISE]


def _joined(text: Any) -> str:
    """A notebook stores text whole or as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def _inside(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
