"""Reads a notebook as plain data, whether it is a lesson, a learner's copy or a submission.

nbformat is slow to import, and refuses a notebook for faults that don't matter here.
"""

import json
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]


class NotANotebook(ValueError):
    """The message is worded to follow the file's name, as in "is empty"."""


def read_notebook(data: bytes, *, errors: str = "strict") -> Notebook:
    """The notebook in a file's bytes, unchanged. `errors` is as for `bytes.decode`.

    >>> read_notebook(b'{"cells": []}')
    {'cells': []}
    """
    if data.startswith(b"%PDF"):
        raise NotANotebook("is a PDF, not a notebook")
    try:
        text = data.decode(json.detect_encoding(data), errors).lstrip("\ufeff \t\r\n")
    except UnicodeDecodeError:
        raise NotANotebook("is damaged, or not saved as UTF-8") from None
    if not text.strip("\0"):
        raise NotANotebook("is empty")
    if text.startswith("<"):
        raise NotANotebook("is an HTML page, not a notebook")
    if not text.startswith(("{", "[")):
        raise NotANotebook("is not a notebook")
    try:
        # Editors leave raw tabs inside strings, and some uploads have padding at the end.
        notebook = json.JSONDecoder(strict=False).raw_decode(text)[0]
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise NotANotebook(f"is cut off or damaged (not valid JSON{where})") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise NotANotebook("is JSON, but not a Jupyter notebook in format 4")
    return notebook


def source_of(cell: Cell) -> str:
    return joined(cell.get("source"))


def label_of(cell: Cell) -> dict[str, Any]:
    """The cell's part in an exercise, such as {"exercise": "legal-move", "role": "answer"}."""
    return dict_at(cell, "metadata", "hanoi_kit")


def joined(text: object) -> str:
    """A notebook stores text whole or as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def dict_at(value: object, *keys: str) -> dict[str, Any]:
    """The dict under these keys, or an empty one if something else is there.

    >>> dict_at({"a": {"b": 1}}, "a"), dict_at({"a": None}, "a", "b")
    ({'b': 1}, {})
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
