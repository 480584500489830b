"""Watches one run closely: each call's own arguments, lines and result."""

import inspect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from hanoi_kit.diagnosis.calls.values import fresh
from hanoi_kit.running.recorder import Recorder
from hanoi_kit.timeline import Call
from recursion_tutor.running.source_lines import SourceLine, place_of
from recursion_tutor.values.text import text_of

STUCK = 100  # a loop that is in the very same state this often will never end
NOBODY = object()


@dataclass(eq=False)
class Seen:
    """One call, with its values as they were at the time."""

    call: Call
    code: CodeType
    arguments: tuple[Any, ...]
    parent: "Seen | None"
    site: SourceLine | None  # the line that made the call
    keywords: dict[str, Any] = field(default_factory=dict)  # those that only a name can pass
    children: list["Seen"] = field(default_factory=list)
    lines: list[SourceLine] = field(default_factory=list)
    result: Any = None  # a generator's is a list
    ended: bool = False
    grown: dict[int, list[Any]] = field(default_factory=dict)  # arguments that it left longer
    elsewhere: bool = False  # the function is one object's method, and this call is on another

    @property
    def text(self) -> str:
        named = (f"{name}={text_of(value)}" for name, value in self.keywords.items())
        return f"{self.call.name}({', '.join([*map(text_of, self.arguments), *named])})"

    @property
    def given(self) -> tuple[Any, ...]:
        return *self.arguments, *self.keywords.values()

    def callers(self) -> Iterator["Seen"]:
        caller = self.parent
        while caller:
            yield caller
            caller = caller.parent

    @property
    def is_recursive(self) -> bool:
        """Whether it began while another call of the same function was under way."""
        return any(caller.code is self.code for caller in self.callers())


class Printed(NamedTuple):
    text: str
    line: SourceLine
    by: Seen
    calls_begun: int


class Handover(NamedTuple):
    """A list in a variable was put into another list, or yielded."""

    name: str
    items: list[Any]
    then: list[Any]  # what it held at that moment
    line: SourceLine
    by: Seen


class Witness(Recorder):
    room = 3_000

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        is_object = not inspect.isroutine(function)  # with `__call__`, as some decorators make
        self._owner = function if is_object else getattr(function, "__self__", NOBODY)
        self.seen: list[Seen] = []
        self._given: list[list[Any]] = []  # each call's very arguments, where `seen` has copies
        self.prints: list[Printed] = []
        self.handovers: dict[int, Handover] = {}  # the first of each list
        self._printed = self._entries = 0
        self._states: Counter[tuple[Any, ...]] = Counter()

    @property
    def stuck(self) -> bool:
        return max(self._states.values(), default=0) > STUCK

    def add_call(self, frame: FrameType, variables: dict[str, Any]) -> None:
        code = frame.f_code
        parent = self.seen[self.stack[-1][1]] if self.stack else None
        site = place_of(self.stack[-1][0]) if self.stack else None
        super().add_call(frame, variables)
        given = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
        if code.co_flags & inspect.CO_VARARGS:
            given += variables[code.co_varnames[code.co_argcount + code.co_kwonlyargcount]]
        on_owner = bool(given) and given[0] is self._owner  # a case leaves that argument out
        seen = Seen(self.calls[-1], code, tuple(map(fresh, given[on_owner:])), parent, site)
        by_name = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        seen.keywords = {name: fresh(variables.get(name)) for name in by_name}
        if self.seen and self._owner is not NOBODY:
            seen.elsewhere = code is self.seen[0].code and not on_owner
        seen.result = [] if code.co_flags & inspect.CO_GENERATOR else None
        self.seen.append(seen)
        self._given.append(given[on_owner:])
        if parent:
            parent.children.append(seen)

    def add_return(self, index: int, value: Any) -> None:
        super().add_return(index, value)
        seen = self.seen[index]
        seen.ended = True
        for i, (now, then) in enumerate(zip(self._given[index], seen.arguments, strict=True)):
            if type(now) is list and len(now) > len(then):
                seen.grown[i] = now[:]
        if not seen.code.co_flags & inspect.CO_GENERATOR:
            seen.result = fresh(value)

    def pass_up(self, frame: FrameType, index: int, value: Any) -> None:
        super().pass_up(frame, index, value)
        self.seen[index].result.append(fresh(value))

    def stepped(self, frame: FrameType) -> None:
        super().stepped(frame)
        if self.stack:
            seen = self._after_line(frame)
            seen.lines.append(place_of(frame))
            if len(seen.lines) > STUCK:
                shown = (text_of(value, 200) for value in frame.f_locals.values())
                self._states[id(seen), frame.f_lineno, *shown] += 1

    def left(self, frame: FrameType, value: Any) -> None:
        if self.stack:
            is_yield = frame.f_code.co_flags & inspect.CO_GENERATOR
            self._after_line(frame, [value] if is_yield else value)
        super().left(frame, value)

    def entered(self, frame: FrameType) -> None:
        if self.stack:
            self._after_line(self.stack[-1][0])
        super().entered(frame)
        self._entries += 1  # a value that is yielded from deep down enters every call above it
        self.full |= self._entries > 3 * self.room

    def _after_line(self, frame: FrameType, given_back: Any = None) -> Seen:
        """Note what the running call's last line printed or handed over."""
        seen = self.seen[self.stack[-1][1]]
        if not seen.lines:
            return seen
        if not self.out.closed and self.out.tell() > self._printed:
            self.out.seek(self._printed)
            self.prints.append(Printed(self.out.read(), seen.lines[-1], seen, len(self.seen)))
            self._printed = self.out.tell()
        lists = {id(value): name for name, value in frame.f_locals.items() if type(value) is list}
        outer = (frame.f_globals.get(name) for name in frame.f_code.co_names)
        for holder in (given_back, *frame.f_locals.values(), *outer) if lists else ():
            if type(holder) is list and holder and id(items := holder[-1]) in lists:
                handover = Handover(lists[id(items)], items, items[:], seen.lines[-1], seen)
                self.handovers.setdefault(id(items), handover)
        return seen
