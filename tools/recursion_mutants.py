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
import traceback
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

    def with_options(self, source: str) -> tuple[Callable[..., Any], dict[str, Any]]:
        """The function in a version of the source, and the options for `diagnose`."""
        function, cases = self.define(source)
        return function, {"like": self.reference(), "cases": cases}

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
    lines: set[int]  # where the slip is
    showing: set[int]  # where it shows: lines that raise an error, or make the endless calls


class Run(NamedTuple):
    result: Any
    printed: str
    left: Any  # of the arguments
    failure: set[str]  # the ways to name it
    lines: set[int]  # where it failed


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
        failing = [
            run
            for run, right in zip(_behaviour(recursion, source), wanted, strict=True)
            if _differs(run, right, wanted)
        ]
        kinds = {kind for run in failing for kind in run.failure}
        if (
            any(not run.failure for run in failing)
            or failing
            and _drops_return(marked[at], lines[at])
        ):
            kinds |= _kinds(marked[at], lines[at], habit)
        yield Slip(source, kinds, _lines(source, at + 1), {n for run in failing for n in run.lines})


def _differs(run: Run, right: Run, wanted: list[Run]) -> bool:
    if all(each.result is None for each in wanted):  # it prints, or works in place
        return bool(run.failure) or (run.printed, run.left) != (right.printed, right.left)
    return bool(run.failure) or run.result != right.result


def _drops_return(before: str, after: str) -> bool:
    return before.strip().startswith("return") and not after.strip().startswith("return")


def _kinds(before: str, after: str, habit: str) -> set[str]:
    """What the change makes of a function that still finishes."""
    is_test = before.strip().startswith("if ")
    place = (
        {BASE, STEP} if is_test or "# either" in before else {BASE if "# base" in before else STEP}
    )
    if habit:
        return {habit}
    return {"lost-result", *place - {STEP}} if _drops_return(before, after) else place


def _lines(source: str, changed: int) -> set[int]:
    """The changed line. A changed test, or a lost way out, shows in the lines that run after it."""
    for node in ast.walk(ast.parse(source)):
        for block in getattr(node, "body", []), getattr(node, "orelse", []):
            for statement in block if isinstance(block, list) else ():
                chooses = isinstance(statement, ast.If | ast.Pass | ast.While)
                runs_on = isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Expr)
                if (chooses, changed) == (True, statement.lineno) or (
                    runs_on and statement.end_lineno == changed
                ):
                    return set(range(changed, (block[-1].end_lineno or changed) + 1))
    return {changed}


def _behaviour(recursion: Recursion, source: str) -> list[Run]:
    function, cases = recursion.define(source)
    return [_run(function, deepcopy(case)) for case in cases]


def _run(function: Callable[..., Any], case: tuple[Any, ...]) -> Run:
    printed, tracer = io.StringIO(), sys.gettrace()
    with contextlib.redirect_stdout(printed):
        sys.settrace(_stopping_after(20_000))
        try:
            got = function(*case)
            got = list(got) if inspect.isgenerator(got) else got
        except Exception as error:
            sys.settrace(tracer)
            steps = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in steps if frame.f_code.co_filename[0] == "<"]
            if isinstance(error, RecursionError | TimeoutError):
                return Run(None, "", None, ENDLESS, set(lines[-3:-1] or lines))
            return Run(None, "", None, {"crash"}, set(lines[-1:]))
        finally:
            sys.settrace(tracer)
    return Run(got, printed.getvalue(), case, set(), set())


def _stopping_after(lines: int) -> Any:
    left = iter(range(lines))

    def tracer(*_: Any) -> Any:
        if next(left, None) is None:
            raise TimeoutError
        return tracer

    return tracer
