"""Which of a submission's cells answer which exercise, and when to mark each.

Reading a stranger's code can itself crash Python, so only the worker parses it.
"""

import builtins
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass

MAGIC = re.compile(r"^([ \t]*)(?:%time +|(?:%|!)(?=[%a-zA-Z]).*)", re.MULTILINE)
DEFINITION = re.compile(r"^(?:[ \t]*def +(\w+)|(\w+) *=)", re.MULTILINE)
CHECKED = re.compile(r"""\bcheck\(\s*(?:id *= *)?["']([\w-]+)["']""")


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
    return guess_definitions(source), frozenset(re.findall(r"\w+", source))


def guess_definitions(source: str) -> frozenset[str]:
    """The names that a cell seems to define, found without parsing it."""
    return frozenset("".join(groups) for groups in DEFINITION.findall(source))


def checked_ids(source: str) -> set[str]:
    return set(CHECKED.findall(source))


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


def answered_above(cell: Code, own: list[Code]) -> frozenset[str]:
    """If the cell is an untouched starter, the names that the answer's cells above it define."""
    if not (cell.is_answer and cell.is_original):
        return frozenset()
    above = [each for each in own if each.number < cell.number and not each.is_original]
    return cell.defines & frozenset().union(*(each.defines for each in above))


def moments_to_mark(cells: list[Code], own: list[Code]) -> set[int]:
    """The numbers of the cells after which an answer is complete, if it is defined at all.

    That is where the next exercise starts, whose helpers might replace this one's. It is also
    just before a line like `total = total(10)`, which uses the answer up.
    """
    if not own:
        return set()
    shared = frozenset.intersection(*(cell.defines for cell in own))
    moments = {cell.number - 1 for cell in own[1:] if _uses_up(cell, shared)}
    for cell in cells[own[-1].number :]:
        if cell.section != own[-1].section and (cell.is_answer or cell.is_original):
            return moments | {cell.number - 1}
    return moments | {len(cells)}


def _uses_up(cell: Code, names: frozenset[str]) -> bool:
    return any(re.search(rf"(?m)^{name} *=.*\b{name}\(", cell.source) for name in names)


def alone(cells: list[Code], id: str, own: list[Code]) -> list[Code]:
    """Only what an answer and its checks need, with the helpers first."""
    checks = [cell for cell in cells if id in checked_ids(cell.source)]
    mine = [cell for cell in cells if cell in own or cell in checks]
    return [*helpers(cells, mine), *mine]


def behind(
    cells: list[Code], id: str, own: list[Code], check: Code | None, run: set[int]
) -> list[Code]:
    """The cells that went into an answer, of those that have run."""
    ran = [cell for cell in cells if cell.number in run]
    mine = [cell for cell in ran if cell in own or (cell.is_answer and cell.section == id)]
    if check and not check.is_original and not _passes_on(check, id, own):
        mine.append(check)
    return sorted({*mine, *helpers(ran, mine)}, key=lambda cell: cell.number)


def _passes_on(check: Code, id: str, own: list[Code]) -> bool:
    """Whether all that a cell does for an exercise is to check the name defined elsewhere."""
    given = re.findall(rf"""["']{re.escape(id)}["'], *(\w+)\)""", check.source)
    return check not in own and any(name in cell.defines for name in given for cell in own)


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
