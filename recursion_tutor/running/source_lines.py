"""Whose code a frame runs (the learner's, the kit's or a library's), and where it has got to."""

import inspect
import linecache
import os
import sysconfig
from collections.abc import Iterator
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from recursion_tutor.packages import FOLDERS

KIT = tuple(f"{folder}{os.sep}" for folder in FOLDERS)
LIBRARIES = (*KIT, sysconfig.get_path("stdlib") + os.sep, os.path.dirname(os.__file__) + os.sep)
# Python runs these as functions, but the learner wrote no call.
COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


class SourceLine(NamedTuple):
    """A line of the learner's code."""

    function: str
    line: int
    file: str

    @property
    def code(self) -> str:
        """The text of the line, or "" where Python kept no source."""
        return linecache.getline(self.file, self.line).strip()

    @property
    def indent(self) -> int:
        text = linecache.getline(self.file, self.line)
        return len(text) - len(text.lstrip())


def place_of(frame: FrameType, line: int | None = None) -> SourceLine:
    code = frame.f_code
    return SourceLine(code.co_name, line or frame.f_lineno or code.co_firstlineno, code.co_filename)


def outward(frame: FrameType | None) -> Iterator[FrameType]:
    """This frame, its caller, and so on."""
    while frame:
        yield frame
        frame = frame.f_back


def is_learners(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_filename == "<string>":  # from exec, which named tuples and dataclasses use too
        module = str(frame.f_globals.get("__name__"))
        return not (module.startswith("namedtuple_") or "__create_fn__" in code.co_qualname)
    return not _is_library(code.co_filename)


@cache
def _is_library(file: str) -> bool:
    installed = "site-packages" in file or "dist-packages" in file
    return installed or file.startswith(("<frozen ", *LIBRARIES))


def code_of(function: Any) -> CodeType | None:
    """The code behind a function, a method, a partial, a cache or a callable object."""
    while isinstance(function := inspect.unwrap(function), partial):
        function = function.func
    if not hasattr(function, "__code__") and callable(function):
        function = type(function).__call__
    code = getattr(function, "__code__", None)
    return code if isinstance(code, CodeType) else None


def name_of(function: Any) -> str:
    """What the learner calls this function."""
    while isinstance(function, partial):
        function = function.func
    name = str(getattr(function, "__name__", type(function).__name__))
    # A lambda, or what a decorator made, is known by the variable that holds it.
    body = function if hasattr(function, "__name__") else type(function).__call__
    names = getattr(body, "__globals__", {})
    if "<" in getattr(function, "__qualname__", "<"):
        name = next((k for k, v in names.items() if v is function and k[0] != "_"), name)
    return "function" if name == "<lambda>" else name


def check_function(function: Any, example: str) -> None:
    if not callable(function):
        raise TypeError(
            f"That is {function!r:.40}, not a function. Give the function's name, with no "
            f"brackets after it: {example}."
        )


def start_of(code: CodeType) -> SourceLine:
    """Where a function begins, which also tells it from any other."""
    return SourceLine(code.co_name, code.co_firstlineno, code.co_filename)
