"""Recursions with one slip each, and what a diagnosis should say of them.

Whether a mutant is right is settled here, by plain runs that use none of the kit.
"""

import ast
import contextlib
import inspect
import io
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tools.mutants import mutants

NODE = """
class Node:
    def __init__(self, left=None, right=None):
        self.left, self.right = left, right
"""
BASE, STEP = "wrong-base-case", "wrong-step"
ENDLESS = {"endless-recursion", "endless-loop"}
# Slips that are not one operator for another.
HABITS = [
    (r"return (.+)", r"print(\1)", "printed-not-returned"),
    (r"\((\w+)\[:\]\)", r"(\1)", "shared-state"),
]


class Recursion(NamedTuple):
    name: str
    aside: bool
    cases: str
    source: str

    def define(self, source: str) -> tuple[Callable[..., Any], list[tuple[Any, ...]]]:
        """The function in a version of the source, and the cases, made with its own classes."""
        file, names = f"<recursion {hash(source)}>", {"__name__": "__main__"}
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)
        exec(compile(NODE, "<node>", "exec"), names)
        exec(compile(source, file, "exec"), names)
        return eval(self.name, names), eval(self.cases, names)

    def reference(self) -> Callable[..., Any]:
        function, _ = self.define(self.source)
        if "." not in self.name:
            return function
        own = function.__globals__["Node"]

        def remade(node: Any) -> Any:  # or the reference would call the mutant's method
            return node and own(remade(node.left), remade(node.right))

        return lambda node: function(remade(node))


class Slip(NamedTuple):
    source: str
    kinds: set[str]  # those that would be right to name; none for a mutant that still works
    lines: set[int]


@cache
def recursions() -> list[Recursion]:
    text = Path(__file__).with_name("recursions.txt").read_text(encoding="utf-8")
    found = re.findall(r"(?m)^== (\S+)( aside)? (.*)\n((?:(?!== ).*\n)*)", text)
    return [Recursion(name, bool(aside), cases, code.strip()) for name, aside, cases, code in found]


def slips(recursion: Recursion) -> Iterator[Slip]:
    marked = recursion.source.splitlines()
    original = ast.unparse(ast.parse(recursion.source)).splitlines()
    assert len(original) == len(marked), f"write {recursion.name} as ast.unparse would"
    changed = [(each.source, "") for each in mutants(recursion.source)]
    for i, line in enumerate(original):
        for old, new, kind in HABITS:
            if (other := re.sub(old, new, line)) != line:
                changed.append(("\n".join([*original[:i], other, *original[i + 1 :]]), kind))
    wanted = _behaviour(recursion, recursion.source)
    for source, habit in changed:
        lines = source.splitlines()
        at = next(i for i, line in enumerate(lines) if line != original[i])
        seen = _behaviour(recursion, source)
        kinds = set[str]()
        for (got, printed, left), (value, output, after) in zip(seen, wanted, strict=False):
            by_effect = all(each[0] is None for each in wanted)
            if isinstance(got, set) or ((printed, left) != (output, after) if by_effect else got != value):
                kinds |= got if isinstance(got, set) else _kinds(marked[at], lines[at], habit)
        if kinds and habit or kinds and _drops_return(marked[at], lines[at]):
            kinds |= _kinds(marked[at], lines[at], habit)
        yield Slip(source, kinds, _lines(source, at + 1))


def _drops_return(before: str, after: str) -> bool:
    return before.strip().startswith("return") and not after.strip().startswith("return")


def _kinds(before: str, after: str, habit: str) -> set[str]:
    """What the change makes of a function that still finishes."""
    is_test = before.strip().startswith("if ")
    place = {BASE, STEP} if is_test or "# either" in before else {BASE if "# base" in before else STEP}
    if habit:
        return {habit}
    return {"lost-result", *place - {STEP}} if _drops_return(before, after) else place


def _lines(source: str, changed: int) -> set[int]:
    """The changed line. A changed test, or a lost way out, shows in the lines that run after it."""
    for node in ast.walk(ast.parse(source)):
        for block in getattr(node, "body", ()), getattr(node, "orelse", ()):
            for i, statement in enumerate(block if isinstance(block, list) else ()):
                is_choice = isinstance(statement, ast.If | ast.Pass | ast.While)
                if is_choice and statement.lineno == changed:
                    return set(range(changed, (block[-1].end_lineno or changed) + 1))
                if isinstance(statement, ast.If) and statement.end_lineno == changed:
                    if isinstance(statement.body[-1], ast.Expr | ast.Pass) and block[i + 1 :]:
                        return set(range(changed, (block[-1].end_lineno or changed) + 1))
    return {changed}


def _behaviour(recursion: Recursion, source: str) -> list[tuple[Any, str, Any]]:
    """For each case: the result or a set of ways to name its failure, the output, the arguments."""
    seen = []
    function, cases = recursion.define(source)
    for case in cases:
        left, printed, tracer = deepcopy(case), io.StringIO(), sys.gettrace()
        with contextlib.redirect_stdout(printed):
            sys.settrace(_stopping_after(20_000))
            try:
                got = function(*left)
                got = list(got) if inspect.isgenerator(got) else got
            except (RecursionError, TimeoutError):
                got = ENDLESS
            except Exception:
                got = {"crash"}
            finally:
                sys.settrace(tracer)
        seen.append((got, printed.getvalue(), left if "Node" not in recursion.cases else None))
    return seen


def _stopping_after(lines: int) -> Any:
    left = iter(range(lines))

    def tracer(*_: Any) -> Any:
        if next(left, None) is None:
            raise TimeoutError
        return tracer

    return tracer
