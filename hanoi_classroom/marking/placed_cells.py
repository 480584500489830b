"""A submission's cells, each with its place in the assignment."""

from collections.abc import Container
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the worker imports this module, and has no need of intake
    from hanoi_classroom.intake.notebooks import Cell


@dataclass(frozen=True)
class PlacedCell:
    source: str
    is_code: bool
    exercise: str | None  # the one that it stands under
    is_answer: bool  # whether it is labelled as that exercise's answer
    is_handed_out: bool  # whether it is just as it is in the assignment


def place_cells(
    submitted: "list[Cell]", handed_out: "list[Cell]", ids: Container[str]
) -> list[PlacedCell]:
    """The instructor's set-up and given cells go first, in case the student deleted any."""
    placed = [
        PlacedCell(cell.source, True, None, False, True)
        for cell in handed_out
        if cell.is_code and cell.role not in ("answer", "check", "install")
    ]
    originals = {(cell.is_code, cell.source.strip()) for cell in handed_out}
    section, is_past_answer = None, False
    for cell in submitted:
        is_original = (cell.is_code, cell.source.strip()) in originals
        is_answer = cell.role == "answer"
        # A check cell may have been moved anywhere, so it says nothing about its neighbours.
        if cell.exercise and cell.role != "check":
            is_past_answer = is_answer or (is_past_answer and cell.exercise == section)
            section = cell.exercise if cell.exercise in ids else None
        elif is_past_answer and is_original and not cell.is_code:  # the instructor's next heading
            section = None
        placed.append(PlacedCell(cell.source, cell.is_code, section, is_answer, is_original))
    return placed
