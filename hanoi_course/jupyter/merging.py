"""Carries a learner's work from their copy of a lesson into a newer edition of it.

A copy's metadata holds a stamp: the edition that it came from, and a fingerprint of each cell as
it was then. That tells their edits from ours, and is saved in the same write as the cells.
"""

import json
from copy import deepcopy
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

Cell = dict[str, Any]
Notebook = dict[str, Any]
Fingerprints = dict[str, str]  # by the cell's id

STAMP = "hanoi_kit_copy"
STAMP_FORMAT = 1


class CannotMerge(ValueError):
    """The message is the reason, as a clause."""


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def parse(data: bytes) -> Notebook:
    """The notebook in a file, once every part that merging reads has been tried."""
    try:
        notebook: Notebook = json.loads(data)
        is_worked_on(notebook)
        for cell in notebook["cells"]:
            hash((fingerprint(cell), cell.get("id"), _label(cell).get("exercise")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CannotMerge("it can't be read as a notebook") from None
    return notebook


def fingerprint(cell: Cell) -> str:
    return digest(json.dumps([cell["cell_type"], "".join(cell["source"]).rstrip()]).encode())


def fingerprints(notebook: Notebook) -> Fingerprints:
    return {cell["id"]: fingerprint(cell) for cell in notebook["cells"]}


def stamped(lesson: bytes) -> Notebook:
    """A fresh copy of a lesson."""
    copy = parse(lesson)
    stamp = {"format": STAMP_FORMAT, "edition": digest(lesson), "cells": fingerprints(copy)}
    copy["metadata"][STAMP] = stamp
    return copy


def same_edition(theirs: Notebook, fresh: Notebook) -> bool:
    return bool(theirs["metadata"].get(STAMP) == fresh["metadata"][STAMP])


def _holds_answers(notebook: Notebook) -> bool:
    """Whether an answer cell differs from the starter that the notebook remembers."""
    starters = notebook["metadata"].get("hanoi_kit", {}).get("starters", {})
    answers = (cell for cell in notebook["cells"] if _label(cell).get("role") == "answer")
    return any(
        "".join(cell["source"]) != starters.get(_label(cell).get("exercise")) for cell in answers
    )


def is_worked_on(notebook: Notebook) -> bool:
    """Whether a notebook has been answered, added to, or saved by Jupyter."""
    metadata = notebook["metadata"]
    added_to = len(notebook["cells"]) > len(metadata.get(STAMP, {}).get("cells", notebook["cells"]))
    # Jupyter notes the version of Python as it saves, and `refresh` takes that out.
    return _holds_answers(notebook) or added_to or "version" in metadata.get("language_info", {})


def merge(theirs: Notebook, fresh: Notebook, name: str) -> Notebook | None:
    """The fresh copy with their work in it, or None if they have done none."""
    new = {cell["id"]: cell for cell in fresh["cells"]}
    given = _given(theirs, fresh, name)
    ids = _identify(theirs["cells"], given, new)
    if not any(ids):
        raise CannotMerge("it has none of the lesson's cells")

    merged: dict[str, list[Cell]] = {"": []} | {id: [cell] for id, cell in new.items()}
    taken = set(new)
    place, worked = "", False  # their own cells follow the last of ours that is still there
    for cell, id in zip(theirs["cells"], ids, strict=True):
        was, now = given.get(id), fingerprint(new[id]) if id in new else None
        edited = fingerprint(cell) not in (was, now)
        worked |= edited
        place = id if id in new else place
        if id in new and _theirs_stands(cell, new[id], was, edited):
            metadata = cell.get("metadata", {}) | new[id]["metadata"]
            merged[id][0] = cell | {"id": id, "metadata": metadata}
        elif edited:
            own = _unlabelled(cell) if id else cell
            if not own.get("id") or own["id"] in taken:
                own = own | {"id": uuid4().hex}
            taken.add(own["id"])
            merged[place].append(own)
    if not worked:
        return None
    cells = [cell for group in merged.values() for cell in group]
    kernel = {key: theirs["metadata"][key] for key in theirs["metadata"].keys() & {"kernelspec"}}
    return fresh | {"cells": cells, "metadata": theirs["metadata"] | fresh["metadata"] | kernel}


def _theirs_stands(theirs: Cell, ours: Cell, given: str | None, edited: bool) -> bool:
    """Whether their cell takes the place of ours. If we both changed it, both are kept."""
    if not edited:
        return fingerprint(theirs) == fingerprint(ours)  # which keeps the output that they saw
    if _label(ours).get("role") == "answer":
        return _label(theirs).get("exercise") in (None, _label(ours)["exercise"])
    return fingerprint(ours) == given


def _given(theirs: Notebook, fresh: Notebook, name: str) -> Fingerprints:
    """The cells that they began with."""
    match theirs["metadata"].get(STAMP):
        case None:
            return _unstamped().get(name) or fingerprints(fresh)
        case {"format": format, "cells": dict(cells)} if format == STAMP_FORMAT:
            return cells
    raise CannotMerge("a newer kit made it")


@cache
def _unstamped() -> dict[str, Fingerprints]:
    """The lessons of version 1.0, whose copies have no stamp."""
    stored = json.loads(Path(__file__).with_name("unstamped_lessons.json").read_bytes())
    return dict(stored["lessons"])


def _identify(cells: list[Cell], given: Fingerprints, new: dict[str, Cell]) -> list[str]:
    """For each of their cells, the id of the one of ours that it is. Empty for their own.

    Cutting and pasting a cell changes its id, and some editors drop them all.
    """
    unclaimed = fingerprints({"cells": new.values()}) | given
    answers = {
        _label(cell)["exercise"]: id
        for id, cell in new.items()
        if _label(cell).get("role") == "answer"
    }

    def by_exercise(cell: Cell) -> str | None:
        label = _label(cell)
        return answers.get(label.get("exercise")) if label.get("role") == "answer" else None

    def by_id(cell: Cell) -> str | None:
        id = cell.get("id")
        return id if by_exercise(cell) in (None, id) else None

    def by_text(cell: Cell) -> str | None:
        text = fingerprint(cell)
        return next((id for id in given if unclaimed.get(id) == text), None)

    ids = [""] * len(cells)
    for recognise in by_id, by_exercise, by_text:
        for i, cell in enumerate(cells):
            if not ids[i] and (id := recognise(cell)) and unclaimed.pop(id, None):
                ids[i] = id
    return ids


def _label(cell: Cell) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("hanoi_kit", {}))


def _unlabelled(cell: Cell) -> Cell:
    own = deepcopy(cell)
    own.setdefault("metadata", {}).pop("hanoi_kit", None)
    return own
