"""An answer's source, read from `grade`'s own copy of the cells, for `forbid`."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hanoi_classroom.marking.placed_cells import PlacedCell
from hanoi_classroom.marking.worker.magics import parse_cell
from hanoi_classroom.marking.worker.statements import read_statement

REPLACING = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign


def answer_source(
    cells: Sequence[PlacedCell], lines: Iterable[Sequence[int]], name: str | None
) -> list[str]:
    """Of the statements at these places, those that still count in the answer of this name.

    With no name, the answer was typed into the last of them. A draft that a later definition
    replaced is left out, and so are the helpers that only it used.
    """
    places = {(int(cell), int(first)) for cell, first, _ in lines}
    found = []
    for cell in sorted({cell for cell, _ in places}):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            read = [(n, read_statement(n, cell)) for n in parse_cell(cells[cell].source, "cell")]
            found += [(node, each) for node, each in read if (cell, each.first_line) in places]
    kept = found[-1:] if name is None else []
    wanted = [name] if name else [used for _, each in kept for used in each.uses]
    for used in wanted:
        for node, statement in reversed(found):
            if used in statement.defines:
                if (node, statement) not in kept:
                    kept.append((node, statement))
                    wanted += statement.uses
                if _replaces(node, used):
                    break
    return [ast.unparse(node) for node, statement in found if (node, statement) in kept]


def _replaces(node: ast.stmt, name: str) -> bool:
    """Not so `f = cache(f)` or `f.memo = {}`, which build on what the name held."""
    parts = ast.walk(node) if isinstance(node, ast.Assign) else ()
    reads = (n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    return isinstance(node, REPLACING) and name not in reads
