"""An answer's source, read from `grade`'s own copy of the cells, for `forbid`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from hanoi_classroom.marking.placed_cells import PlacedCell
from hanoi_course.exercises.magics import parse_cell
from hanoi_course.exercises.statements import read_statement, source_behind


def answer_source(
    cells: Sequence[PlacedCell], lines: Iterable[Sequence[int]], name: str | None
) -> list[str]:
    """Of the statements at these places, those that still count in the answer of this name."""
    places = {(int(cell), int(first)) for cell, first, _ in lines}
    found = []
    for cell in sorted({cell for cell, _ in places}):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            read = [(n, read_statement(n, cell)) for n in parse_cell(cells[cell].source, "cell")]
            found += [(node, each) for node, each in read if (cell, each.first_line) in places]
    return source_behind(name, found)
