"""Hanoi solvers with one change each, in many styles, for the tests and the benchmarks.

Whether a mutant solves the puzzle is settled here, by a replay that uses none of the kit.
"""

import contextlib
import io
import linecache
import re
from collections.abc import Iterator
from itertools import permutations, product, zip_longest
from typing import Any, NamedTuple

ROLES = ("source", "spare", "target")
RIGHT = {
    "first": "n - 1, source, target, spare",
    "move": "n, source, target",
    "second": "n - 1, spare, source, target",
}


class Style(NamedTuple):
    """How a solver starts, makes a smaller call, makes a move and ends."""

    start: str
    call: str
    move: str
    end: str


PRINT = "print('Move disk %s from %s to %s' % ({}))"
STYLES = {
    "prints": Style("pass", "hanoi({})", PRINT, "return"),
    "prints arrows": Style("pass", "hanoi({})", "print(*({})[1:], sep=' -> ')", "return"),
    "debugs": Style("print('in', n, source, spare, target)", "hanoi({})", PRINT, "return"),
    "lists": Style("out = []", "out += hanoi({})", "out.append(({}))", "return out"),
    "lists pairs": Style("out = []", "out.extend(hanoi({}))", "out.append(({})[1:])", "return out"),
    "one string": Style(
        "out = ''", "out += hanoi({})", "out += 'disk %s: %s to %s; ' % ({})", "return out"
    ),
    "yields": Style("yield from ()", "yield from hanoi({})", "yield {}", "return"),
}

RUNAWAYS = [
    "hanoi(n)",
    "while True: pass",
    "while True:\n  try: n += 1\n  except: pass",
    "while True: yield 'A', 'C'",
    "while True: print('A -> C')",
    "moves = [n]\n while True: moves = moves + moves",
    "moves = []\n while True: moves = moves + [n] * 100",
    "input()",
    "raise SystemExit",
]


class Mutant(NamedTuple):
    kind: str | None  # the mistake that the change makes, if the result is wrong
    source: str
    line: int | None  # the one line that was changed, if there is just one


def _changes(base: int) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Each single change to a solver whose base case is `base` disks, with its kind."""
    yield None, {}
    for step in "first", "second":
        for order in permutations(ROLES):
            yield "wrong-pegs", {step: ", ".join(["n - 1", *order])}
        for role, name in zip(ROLES, "ABC", strict=True):
            yield "fixed-peg", {step: RIGHT[step].replace(role, repr(name))}
        for size in "n", "n + 1":
            yield "endless-recursion", {step: RIGHT[step].replace("n - 1", size)}
        yield "missing-step", {"steps": [other for other in RIGHT if other != step]}
        yield "lost-result", {"dropped": step}
        yield "crash", {step: "n - 1, source"}
    for step in ["move", "base move"][: base + 1]:
        for a, b in permutations(ROLES, 2):
            yield "wrong-pegs", {step: f"n, {a}, {b}"}
        for move in "n, 'A', target", "n, source, 'C'":
            yield "fixed-peg", {step: move}
        for disk in "n - 1", "n + 1", "1":
            yield "wrong-disk", {step: f"{disk}, source, target"}
    for order in permutations(RIGHT):
        yield "wrong-order", {"steps": order}
    yield "missing-step" if base else "no-moves", {"steps": ["first", "second"]}
    yield "wrong-base-case", {"base": 1 - base}
    yield "endless-recursion", {"base": 99}


def _source(style: Style, base: int, change: dict[str, Any], goal_second: bool) -> str:
    parts = RIGHT | {"base move": RIGHT["move"]} | change

    def arguments(text: str) -> str:
        n, *pegs = text.split(", ")
        return ", ".join([n, *pegs[:1], *pegs[1:][:: -1 if goal_second else 1]])

    def line(step: str) -> str:
        if "move" in step:
            return style.move.format(parts[step])
        return ("hanoi({})" if change.get("dropped") == step else style.call).format(
            arguments(parts[step])
        )

    lines = [
        f"def hanoi({arguments('n, source, spare, target')}):",
        style.start,
        f"if n == {change.get('base', base)}:",
        f"    {line('base move') if base else 'pass'}",
        f"    {style.end}",
        *map(line, change.get("steps", RIGHT)),
        style.end,
    ]
    return "\n    ".join(lines)


def mutants() -> list[Mutant]:
    found: dict[str, Mutant] = {}
    for style, base, goal_second in product(STYLES.values(), (0, 1), (False, True)):
        unchanged = _source(style, base, {}, goal_second).split("\n")
        for kind, change in _changes(base):
            source = _source(style, base, change, goal_second)
            pairs = enumerate(zip_longest(unchanged, source.split("\n")), 1)
            lines = [number for number, (old, new) in pairs if old != new]
            found.setdefault(source, Mutant(kind, source, lines[0] if len(lines) == 1 else None))
    return list(found.values())


def define(source: str, keep_source: bool = True) -> Any:
    """The `hanoi` that some code defines, as a notebook's cell would define it."""
    file = f"<cell {hash(source)}>" if keep_source else "<string>"
    if keep_source:
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, file, "exec"), names)
    return names["hanoi"]


def _solves(hanoi: Any, n: int) -> bool:
    """A plain replay."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            moves = hanoi(n, source="A", spare="B", target="C")
            moves = moves if moves is None or isinstance(moves, str) else list(moves)
        except (RecursionError, TypeError):
            return False
    if not isinstance(moves, list):
        pattern = r"(?:disk (\S+?):? (?:from )?)?(\w) (?:to|->) (\w)"
        moves = re.findall(pattern, moves or printed.getvalue())
    pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
    for *disk, a, b in moves:
        if not pegs[a] or disk not in ([], [""], [pegs[a][-1]], [str(pegs[a][-1])]):
            return False
        if a == b or (pegs[b] and pegs[b][-1] < pegs[a][-1]):
            return False
        pegs[b].append(pegs[a].pop())
    return len(pegs["C"]) == n and len(moves) == 2**n - 1


def smallest_failure(source: str) -> int | None:
    return next((n for n in range(1, 9) if not _solves(define(source), n)), None)
