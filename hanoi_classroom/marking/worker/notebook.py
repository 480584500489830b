"""Runs cells as Jupyter would with nobody watching, except that a failing statement is skipped."""

import __future__

import ast
import builtins
import gc
import io
import linecache
import os
import site
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from inspect import CO_COROUTINE
from traceback import format_exception_only
from types import ModuleType
from typing import Any

from hanoi_classroom.marking.limits import MAX_OUTPUT
from hanoi_classroom.marking.worker.channel import Channel
from hanoi_course.exercises.magics import parse_cell
from hanoi_course.exercises.statements import Statement, read_statement, unreadable_cell


def do_nothing(*args: Any, **kwargs: Any) -> None:
    """Stands in for a function that only shows something."""


class Notebook:
    """One notebook's variables. It takes over the process, which must be its own."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.statements: list[Statement] = []  # those that have run, or were skipped
        self.running: Statement | None = None
        site.setquit()
        vars(builtins).update(display=do_nothing, help=do_nothing)
        self.folder, self.depth = os.getcwd(), sys.getrecursionlimit()
        self.names["__file__"] = os.path.join(self.folder, "answers.py")  # a script has one
        self.path = [*sys.path, self.folder]

    def run_cell(self, cell: int, source: str, before: Callable[[Statement], None]) -> None:
        """`before` is called with each statement that is about to run."""
        self.reset_settings()
        file = f"<cell {cell}>"
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)
        for index, (node, statement) in enumerate(self._read(cell, source, file)):
            before(statement)
            self.running = statement
            skipped = self.channel.begin(f"cell {cell}, statement {index}")
            statement.failure = skipped or self._execute(node, file)
            self.running = None
            self.statements.append(statement)

    def reset_settings(self) -> None:
        """Undo what a scratch cell commonly leaves behind, and the student never noticed."""
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(max(self.depth, sys.getrecursionlimit()))  # an answer may need more
        sys.path += [entry for entry in self.path if entry not in sys.path]
        sys.stdin = io.StringIO()
        sys.stdout = io.TextIOWrapper(_Discard(self.channel), "utf-8", "replace")
        sys.stderr = io.TextIOWrapper(_Discard(self.channel), "utf-8", "replace")
        warnings.simplefilter("ignore")
        gc.enable()
        with suppress(OSError):  # a cell may have locked it
            os.makedirs(self.folder, exist_ok=True)
            os.chdir(self.folder)

    def _read(self, cell: int, source: str, file: str) -> list[tuple[ast.stmt, Statement]]:
        line = 1
        if not (failure := self.channel.begin(f"cell {cell}")):
            try:
                return [(node, read_statement(node, cell)) for node in parse_cell(source, file)]
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                line, failure = getattr(error, "lineno", None) or 1, _raised(error)
        self.statements.append(unreadable_cell(source, cell, line, failure))
        return []

    def _execute(self, node: ast.stmt, file: str) -> str:
        """Run one statement, and return why it failed, if it did."""
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if self.names.get("annotations") is __future__.annotations:  # it lasts, as in Jupyter
            flags |= __future__.annotations.compiler_flag
        try:
            if isinstance(node, ast.Expr):
                code = compile(ast.Expression(node.value), file, "eval", flags)
            else:
                code = compile(ast.Module([node], []), file, "exec", flags)
            value = eval(code, self.names)
            if code.co_flags & CO_COROUTINE:
                import asyncio  # slow to load, and seldom needed

                value = asyncio.run(value)
        except MemoryError:
            self.channel.stop("memory")  # what it took may never be given back
        except BaseException as error:
            self.reset_settings()
            return _raised(error)
        if value is not None:
            self.names["_"] = value
        return ""


def _raised(error: BaseException) -> str:
    if isinstance(error, EOFError):
        return "it waits for `input()`"
    return f"it raised `{format_exception_only(error)[-1].strip()[:200]}`"


class _Discard(io.RawIOBase):
    """Throws a cell's output away, and gives up on a flood."""

    def __init__(self, channel: Channel) -> None:
        self.channel, self.size = channel, 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.size += len(data)
        if self.size > MAX_OUTPUT:
            self.channel.stop("output")
        return len(data)
