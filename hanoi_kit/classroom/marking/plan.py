"""Which of a submission's cells answer which exercise, and when to mark each.

Reading a stranger's code can itself crash Python, so this runs in the worker.
"""

import builtins
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass

MAGIC = re.compile(r"^([ \t]*)(?:%time +|(?:%|!)(?=[%a-zA-Z]).*)", re.MULTILINE)
DEFINITION = re.compile(r"^(?:\s*def +(\w+)|(\w+) *=)", re.MULTILINE)


@dataclass(frozen=True)
class Code:
    """One code cell."""

    number: int  # among the notebook's code cells, from 1
    source: str
    defines: frozenset[str]
    uses: frozenset[str]
    section: str | None  # the exercise that it stands under
    is_answer: bool  # whether it is labelled as that exercise's answer
    is_original: bool  # whether it is just as it was handed out


def names_in(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that a cell defines, and those that it uses.

    >>> names_in("%time total = add(1)")
    (frozenset({'total'}), frozenset({'add'}))
    """
    without_magics = MAGIC.sub(lambda found: found[1] + "pass; ", source)
    for text in (source, without_magics):
        try:
            table = symtable.symtable(text, "cell", "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        symbols = list(_globals(table))
        defines = (s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
        return frozenset(defines), frozenset(s.get_name() for s in symbols if s.is_referenced())
    guesses = ("".join(groups) for groups in DEFINITION.findall(source))
    return frozenset(guesses), frozenset(re.findall(r"\w+", source))


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals(inner)


def answer_cells(cells: list[Code], id: str, names: dict[str, str]) -> list[Code]:
    """The cells that define an exercise's answer. `names` has each exercise's name, by id."""
    rivals = {other for other in names if other != id and names[other] == names[id]}
    defining = [
        cell
        for cell in cells
        if names[id] in cell.defines
        and cell.section not in rivals
        and not (cell.is_original and not (cell.is_answer and cell.section == id))
    ]
    # Another exercise's answer that borrows the name counts only if there is nothing better.
    own = [
        cell
        for cell in defining
        if cell.section == id
        or not cell.is_answer
        or names.get(cell.section or "") not in cell.defines
    ]
    return own if not all(cell.is_original for cell in own) else defining


def moment_to_mark(cells: list[Code], own: list[Code]) -> int:
    """The number of the cell after which an answer is complete: where the next exercise starts.

    Waiting for the notebook's end would let a later answer's helpers replace this one's.
    """
    later = cells[own[-1].number :] if own else []
    for cell in later:
        if cell.section != own[-1].section and (cell.is_answer or cell.is_original):
            return cell.number - 1
    return len(cells)


def helpers(cells: list[Code], own: list[Code]) -> list[Code]:
    """The other cells that an answer needs, wherever they stand."""
    found: dict[int, Code] = {}
    settled = set(dir(builtins)).union(*(cell.defines for cell in own))
    wanted = set().union(*(cell.uses for cell in own)) - settled
    while wanted:
        settled |= wanted
        new = [cell for cell in cells if cell.defines & wanted and cell not in own]
        found |= {cell.number: cell for cell in new}
        wanted = set().union(*(cell.uses for cell in new)) - settled
    return [found[number] for number in sorted(found)]
