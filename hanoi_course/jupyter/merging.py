"""Carries a learner's work from their copy of a lesson into a newer edition of it.

A copy's metadata holds a stamp: the edition that it came from, and a hash of each cell as it was
then. That tells their edits from ours, and is saved in the same write as the cells.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from hanoi_course.notebook_reader import (
    Cell,
    NotANotebook,
    Notebook,
    dict_at,
    label_of,
    read_notebook,
    source_of,
)

CellHashes = dict[str, str]  # by the cell's id

STAMP = "hanoi_kit_copy"
STAMP_FORMAT = 1


class CannotMerge(ValueError):
    """The message is the reason, as a clause."""


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def parse(data: bytes) -> Notebook:
    """The notebook in a file, if it is whole enough to be merged and written back."""
    try:
        notebook = read_notebook(data)
    except NotANotebook as reason:
        raise CannotMerge(f"it {reason}") from None
    if not isinstance(notebook.get("metadata"), dict) or not all(map(_is_cell, notebook["cells"])):
        raise CannotMerge("it is damaged")
    return notebook


def _is_cell(cell: object) -> bool:
    match cell:
        case {"cell_type": str(), "source": str() | list(), **rest}:
            return isinstance(rest.get("id"), str | None)
    return False


def cell_hash(cell: Cell) -> str:
    return digest(json.dumps([cell["cell_type"], source_of(cell).rstrip()]).encode())


def stamped(lesson: bytes) -> Notebook:
    """A fresh copy of a lesson. An answer that was typed into the lesson counts as an edit."""
    copy = parse(lesson)
    hashes = {cell.get("id", ""): cell_hash(_unanswered(cell, copy)) for cell in copy["cells"]}
    copy["metadata"][STAMP] = {"format": STAMP_FORMAT, "edition": digest(lesson), "cells": hashes}
    return copy


def is_worked_on(notebook: Notebook) -> bool:
    """Whether a notebook has been answered, added to, or saved by Jupyter."""
    cells = notebook["cells"]
    answered = any(cell_hash(cell) != cell_hash(_unanswered(cell, notebook)) for cell in cells)
    added_to = len(cells) > len(dict_at(notebook, "metadata", STAMP, "cells") or cells)
    # Jupyter notes the version of Python as it saves, and the lessons come without it.
    return answered or added_to or "version" in dict_at(notebook, "metadata", "language_info")


def merge(theirs: Notebook, fresh: Notebook, name: str) -> Notebook | None:
    """The fresh copy with their work in it, or None if they have done none."""
    ours = {cell["id"]: cell for cell in fresh["cells"]}
    original = _original_hashes(theirs, fresh, name)
    ids = _match_cells(theirs["cells"], original, ours)
    if not _is_the_same_lesson(theirs, ids, ours):
        raise CannotMerge("it is another notebook of that name")

    # Each of our cells, then those of their own that follow it. "" is the top of the notebook.
    groups: dict[str, list[Cell]] = {"": []} | {id: [cell] for id, cell in ours.items()}
    used_ids, group, has_work = set(ours), "", False
    for cell, id in zip(theirs["cells"], ids, strict=True):
        was, now = original.get(id), cell_hash(ours[id]) if id in ours else None
        edited = cell_hash(cell) not in (was, now)
        has_work |= edited
        group = id if id in ours else group
        if id in ours and _replaces_ours(cell, ours[id], was, edited):
            metadata = dict_at(cell, "metadata") | ours[id]["metadata"]
            groups[id][0] = cell | {"id": id, "metadata": metadata}
        elif edited:
            own = _without_label(cell) if id else cell
            if not own.get("id") or own["id"] in used_ids:
                own = own | {"id": uuid4().hex}
            used_ids.add(own["id"])
            groups[group].append(own)
    if not has_work:
        return None
    cells = [cell for group in groups.values() for cell in group]
    kernel = {key: theirs["metadata"][key] for key in theirs["metadata"].keys() & {"kernelspec"}}
    return fresh | {"cells": cells, "metadata": theirs["metadata"] | fresh["metadata"] | kernel}


def _is_the_same_lesson(theirs: Notebook, ids: list[str], ours: dict[str, Cell]) -> bool:
    """All lessons share a few ids, such as "setup", so at least half of the cells must match."""
    if not any(ids) or dict_at(theirs, "metadata", "hanoi_kit", "assignment"):
        return False
    began_with = list(dict_at(theirs, "metadata", STAMP, "cells")) or ids
    return sum(id in ours for id in began_with) >= min(len(began_with), len(ours)) / 2


def _replaces_ours(theirs: Cell, ours: Cell, original_hash: str | None, edited: bool) -> bool:
    """Whether their cell takes the place of ours. If we both changed it, both are kept."""
    if not edited:
        return cell_hash(theirs) == cell_hash(ours)  # which keeps the output that they saw
    if exercise := _exercise_answered(ours):
        return label_of(theirs).get("exercise") in (None, exercise)
    return cell_hash(ours) == original_hash


def _original_hashes(theirs: Notebook, fresh: Notebook, name: str) -> CellHashes:
    """The cells that they began with."""
    match theirs["metadata"].get(STAMP):
        case None:
            return _unstamped_lessons().get(name) or dict_at(fresh, "metadata", STAMP, "cells")
        case {"format": format, "cells": dict(cells)} if format == STAMP_FORMAT:
            return cells
    raise CannotMerge("a newer kit made it")


@cache
def _unstamped_lessons() -> dict[str, CellHashes]:
    """The lessons of version 1.0, whose copies have no stamp."""
    stored = json.loads(Path(__file__).with_name("unstamped_lessons.json").read_bytes())
    return dict(stored["lessons"])


def _match_cells(cells: list[Cell], original: CellHashes, ours: dict[str, Cell]) -> list[str]:
    """For each of their cells, the id that it has in the lesson, or "" if they added it.

    Cutting and pasting a cell changes its id, and some editors drop them all.
    """
    unmatched = {id: cell_hash(cell) for id, cell in ours.items()} | original
    answer_ids = {name: id for id, cell in ours.items() if (name := _exercise_answered(cell))}

    def by_exercise(cell: Cell) -> str | None:
        return answer_ids.get(_exercise_answered(cell))

    def by_id(cell: Cell) -> str | None:
        id = cell.get("id")
        return id if by_exercise(cell) in (None, id) else None

    def by_text(cell: Cell) -> str | None:
        text = cell_hash(cell)
        return next((id for id in original if unmatched.get(id) == text), None)

    ids = [""] * len(cells)
    for find_id in by_id, by_exercise, by_text:
        for i, cell in enumerate(cells):
            if not ids[i] and (id := find_id(cell)) and unmatched.pop(id, None):
                ids[i] = id
    return ids


def _exercise_answered(cell: Cell) -> str:
    """The exercise's id if this is an answer's cell, and otherwise ""."""
    label = label_of(cell)
    return str(label.get("exercise")) if label.get("role") == "answer" else ""


def _unanswered(cell: Cell, notebook: Notebook) -> Cell:
    starter = dict_at(notebook, "metadata", "hanoi_kit", "starters").get(_exercise_answered(cell))
    return cell | {"source": starter} if starter else cell


def _without_label(cell: Cell) -> Cell:
    metadata = dict_at(cell, "metadata")
    return cell | {"metadata": {key: metadata[key] for key in metadata if key != "hanoi_kit"}}
