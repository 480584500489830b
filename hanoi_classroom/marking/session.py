"""Runs cells as Jupyter would, with nobody watching, and undoes what they do to Python."""

import __future__

import ast
import builtins
import gc
import io
import linecache
import os
import re
import signal
import site
import sys
import warnings
from collections.abc import Callable
from functools import cached_property
from inspect import CO_COROUTINE
from types import ModuleType
from typing import Any

from hanoi_classroom.marking.results import MAX_OUTPUT
from hanoi_kit.exercises import learner
from hanoi_kit.exercises.catalog import ADDED
from recursion_tutor.packages import NAMES

# Magics, shell commands, help, pasted prompts and an indented first line.
IPYTHON_SYNTAX = re.compile(r"(^|=)[ \t]*[%!?]|\?[ \t]*$|^[ \t]*(>>>|In \[)|\A\s", re.MULTILINE)


class Drain(io.RawIOBase):
    """Throws a cell's output away, and gives up on a flood."""

    def __init__(self, flooded: Callable[[], None]) -> None:
        self.flooded, self.size = flooded, 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.size += len(data)
        if self.size > MAX_OUTPUT:
            self.flooded()
        return len(data)


def _nothing(*args: Any, **kwargs: Any) -> None:
    """Stands in for what only displays."""


class Session:
    """One notebook's variables. It takes over the process, which must be its own."""

    def __init__(self, flooded: Callable[[], None]) -> None:
        self.flooded = flooded
        self.main = sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(self.main)
        site.setquit()
        vars(builtins).update(display=_nothing, help=_nothing, get_ipython=lambda: self.shell)
        sys.path.append(os.getcwd())
        self.restore = _checkpoint()

    @cached_property
    def shell(self) -> Any:
        """IPython takes longer to start than marking does, so it waits for the first magic."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        config = Config(HistoryManager={"enabled": False})
        shell: Any = InteractiveShell.instance(user_module=self.main, config=config)
        for magic in ("matplotlib", "pip", "conda", "debug", "pdb"):
            shell.register_magic_function(_nothing, "line", magic)
        shell.register_magic_function(_nothing, "line_cell", "timeit")  # slow, and defines nothing
        return shell

    def fresh_start(self) -> None:
        self.restore()
        sys.stdin = io.StringIO()
        sys.stdout = io.TextIOWrapper(Drain(self.flooded), "utf-8", "replace")
        sys.stderr = io.TextIOWrapper(Drain(self.flooded), "utf-8", "replace")

    def parse(self, source: str, file: str) -> list[ast.stmt]:
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)
        try:
            return ast.parse(source, file).body
        except SyntaxError:
            if not IPYTHON_SYNTAX.search(source):
                raise
            return ast.parse(str(self.shell.transform_cell(source)), file).body

    def execute(self, statement: ast.stmt, file: str) -> None:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if self.names.get("annotations") is __future__.annotations:  # it lasts, as in Jupyter
            flags |= __future__.annotations.compiler_flag
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), file, "eval", flags)
        else:
            code = compile(ast.Module([statement], []), file, "exec", flags)
        value = eval(code, self.names)
        if code.co_flags & CO_COROUTINE:
            import asyncio

            value = asyncio.run(value)
        if value is not None:
            self.names["_"] = value


def _checkpoint() -> Callable[[], None]:
    """Note how Python and the kit stand, and return the function that puts them back."""
    modules = [module for name, module in sys.modules.items() if name.startswith(NAMES)]
    spaces = [*map(vars, (builtins, sys, os, learner.record, *modules)), ADDED]
    saved = [(space, dict(space)) for space in spaces]
    own = [x for module in modules for x in vars(module).values() if isinstance(x, type)]
    classes = {each: dict(vars(each)) for each in own if each.__module__.startswith(NAMES)}
    folder, path, depth = os.getcwd(), sys.path[:], sys.getrecursionlimit()
    digits = sys.get_int_max_str_digits()

    def restore() -> None:
        for space, contents in saved:
            space.update(contents)
        sys.settrace(None)
        sys.setprofile(None)
        # A limit that was raised stays so, since an answer may need that.
        sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))
        if 0 < sys.get_int_max_str_digits() < digits:
            sys.set_int_max_str_digits(digits)
        for each, attributes in classes.items():
            for name in vars(each).keys() - attributes.keys():
                delattr(each, name)
            for name, value in attributes.items():
                if vars(each).get(name) is not value:
                    setattr(each, name, value)
        sys.path += [entry for entry in path if entry not in sys.path]
        if sys.platform != "win32":
            signal.alarm(0)
        warnings.simplefilter("ignore")
        gc.enable()
        os.makedirs(folder, exist_ok=True)
        os.chdir(folder)

    return restore
