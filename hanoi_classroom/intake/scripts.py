"""An assignment as a script: its cells one after another, with their text as comments."""

import io
import json
import re
import tokenize
from contextlib import suppress
from textwrap import wrap
from typing import Any

from hanoi_classroom.intake.inbox import Unreadable
from hanoi_course.notebook_reader import Cell, Notebook

SCRIPT_FORMAT = 1
WIDTH = 86  # of a comment's text
RECORD = re.compile(r"^# hanoi-kit: (\{.*\})[ \t]*$", re.MULTILINE)
# Editors know `# %%` as the start of a cell. Here its role and its exercise may follow.
MARKER = re.compile(r"^# %%( \[markdown\])?(?: ([a-z]+))?(?: ([\w-]+))?[ \t]*$", re.MULTILINE)
TERMINAL = """\
from hanoi_kit import print_checks

print_checks()  # shows each check in the terminal, and carries on after an error"""


def script_text(data: bytes) -> str:
    """Decoded as Python would, except that UTF-16 is read and a bad byte costs nothing."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "replace")
    if encoding == "utf-8":
        with suppress(SyntaxError, LookupError, UnicodeError):
            text = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0], "replace")
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")


def as_comments(markdown: str) -> list[str]:
    r"""
    >>> as_comments("Write `f`.\n\n    f(1)")
    ['# Write `f`.', '#', '#     f(1)']
    """
    lines, is_code = [], False
    for line in markdown.splitlines():
        is_code ^= line.startswith("```")
        is_kept = is_code or len(line) <= WIDTH or line.startswith(("|", "    "))
        parts = wrap(line, WIDTH, break_long_words=False, break_on_hyphens=False)
        lines += [line] if is_kept else parts
    return [f"# {line}".rstrip() for line in lines]


def without_hashes(comments: str) -> str:
    return re.sub(r"(?m)^# ?", "", comments)


def record_in(text: str) -> dict[str, Any]:
    """What `assign` noted of the assignment, if that line is still there."""
    with suppress(ValueError, RecursionError):
        if found := RECORD.search(text):
            return dict(json.loads(found[1]))
    return {}


def marked_cells(text: str) -> Notebook:
    """The instructor's copy, cut at its markers. Students' copies can't be trusted to keep them."""
    record = record_in(text)
    if record.get("script", SCRIPT_FORMAT) != SCRIPT_FORMAT:
        raise Unreadable(
            f"is in script format {record['script']}, and this kit reads format {SCRIPT_FORMAT}. "
            f"Upgrade Hanoi Kit to version {record.get('kit')} or later"
        )
    parts = MARKER.split(RECORD.sub("", text))[1:]
    cells: list[Cell] = []
    for is_text, role, id, source in zip(*(parts[k::4] for k in range(4)), strict=True):
        if role != "terminal":
            cell = {"source": (without_hashes(source) if is_text else source).strip("\n")}
            cell["cell_type"] = "markdown" if is_text else "code"
            cells.append(cell | {"metadata": {"hanoi_kit": {"role": role, "exercise": id}}})
    return {"cells": cells, "metadata": {"hanoi_kit": {"assignment": record}}}
