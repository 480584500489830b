"""Writes down a function's calls and returns while the guard runs it."""

import dis
import inspect
import io
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from hanoi_kit.timeline import Call, Event
from recursion_tutor.running.source_lines import COMPREHENSIONS, code_of, name_of, place_of
from recursion_tutor.values.text import text_of


@lru_cache(maxsize=256)
def parameters_of(code: CodeType) -> tuple[str, ...]:
    stars = bool(code.co_flags & inspect.CO_VARARGS) + bool(code.co_flags & inspect.CO_VARKEYWORDS)
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + stars]
    return tuple(name for name in names if name != "self" and name.isidentifier())


class Recorder:
    """A watcher for the guard. A generator is one call, however often it is resumed."""

    room = 160_000  # calls

    def __init__(self, function: Any) -> None:
        self.calls: list[Call] = []
        self.events: list[Event] = []
        self.full = False
        self._title = code_of(function), name_of(function)  # a lambda's code has no name
        self.stack: list[tuple[FrameType, int]] = []
        self._paused: dict[FrameType, int] = {}  # generators, with their calls
        self._error: tuple[BaseException, int] | None = None  # the last, and where it was met
        self._relayed: tuple[Any, str] = (None, "")  # the last value yielded
        self._relayed_to: FrameType | None = None
        self._left_at: int | None = None  # the line on which a call last returned or yielded
        self._shared: dict[Any, Any] = {}  # equal pieces are stored once

    def begin(self, out: io.StringIO) -> None:
        self.out = out

    def stepped(self, frame: FrameType) -> None:
        pass

    def entered(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name in COMPREHENSIONS and self.stack:
            return
        if dis.opname[code.co_code[frame.f_lasti]] == "RETURN_GENERATOR":
            return  # Python 3.11 is only closing a generator that nobody ever started
        self._relayed_to = None
        index = self._paused.pop(frame, None)
        if index is None:
            index = len(self.calls)
            self.add_call(frame, frame.f_locals)
        self.stack.append((frame, index))
        self.full = index >= self.room or len(self.events) >= 5 * self.room

    def add_call(self, frame: FrameType, variables: dict[str, Any]) -> None:
        code = frame.f_code
        arguments = tuple([(name, text_of(variables.get(name))) for name in parameters_of(code)])
        parent, line, text = None, None, ""
        if self.stack:
            caller, parent = self.stack[-1]
            line = caller.f_lineno
            site = (caller.f_code.co_filename, line)
            text = self._shared.get(site) or self._shared.setdefault(site, place_of(caller).code)
        anonymous = code.co_name == "<lambda>" and code is self._title[0]
        name = self._title[1] if anonymous else code.co_name
        arguments = self._shared.setdefault(arguments, arguments)
        defined = code.co_filename, code.co_firstlineno
        defined = self._shared.setdefault(("def", defined), defined)
        self.events.append(Event("call", len(self.calls), "", frame.f_lineno))
        self.calls.append(Call(name, arguments, parent, line, text, defined))

    def raised(self, frame: FrameType, error: BaseException) -> None:
        self._error = error, frame.f_lasti

    def left(self, frame: FrameType, value: Any) -> None:
        if not self.stack or self.stack[-1][0] is not frame:
            return
        _, index = self.stack.pop()
        self._left_at = frame.f_lineno
        # Python reports a return, a yield and an escaping exception alike.
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        error, met_at = self._error or (None, -1)
        thrown_in = value is None and met_at == frame.f_lasti
        if operation.startswith("RETURN"):
            self.add_return(index, value)
        elif operation in ("YIELD_VALUE", "RESUME") and not thrown_in:
            self._paused[frame] = index
            self.pass_up(frame, index, value)
        elif isinstance(error, GeneratorExit):  # its caller wanted no more
            self.events.append(Event("return", index, "", self._left_at))
        else:
            self.events.append(Event("raise", index, type(error).__name__, self._left_at))

    def add_return(self, index: int, value: Any) -> None:
        self._relayed_to = None
        text = "" if value is None else text_of(value)
        self.events.append(Event("return", index, text, self._left_at))

    def pass_up(self, frame: FrameType, index: int, value: Any) -> None:
        """A value that is only handed on from an inner generator is no new event."""
        relayed = self._relayed_to is frame
        if not (relayed and value is self._relayed[0]):
            text = text_of(value)
            if not (relayed and text == self._relayed[1]):
                self.add_yield(frame, index, value, text, relayed)
            self._relayed = value, text
        self._relayed_to = self.stack[-1][0] if self.stack else None

    def add_yield(self, frame: FrameType, index: int, value: Any, text: str, relayed: bool) -> None:
        self.events.append(Event("yield", index, text, self._left_at))
