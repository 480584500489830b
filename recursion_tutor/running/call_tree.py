"""The record of a run: its calls, and what happened in what order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.text import call_text


class Parameters(NamedTuple):
    """The names in a `def` line."""

    positional: tuple[str, ...]
    rest: str | None  # *args
    keywords: tuple[str, ...]
    more_keywords: str | None  # **kwargs


@dataclass(eq=False, repr=False, slots=True)
class CallRecord:
    """One call. Its values are as the recorder's `keep` made them, at the time."""

    index: int  # calls are numbered in the order that they began
    name: str
    defined: SourceLine  # where its function begins
    parameters: Parameters
    arguments: dict[str, Any]  # as the call began, `self` included
    parent: "CallRecord | None"
    site: SourceLine | None  # the line that made the call
    is_recursive: bool  # it began while another call of its function was under way
    is_generator: bool  # then `result` is a list of what it yielded
    children: list["CallRecord"] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # that it ran, in order
    after: dict[str, Any] = field(default_factory=dict)  # the same arguments, as the call ended
    result: Any = None
    error: str | None = None  # the type of the exception that ended it
    ended: bool = False  # it returned
    is_wrapped: bool = False  # its caller is a decorator's wrapper round its function

    @property
    def args(self) -> tuple[Any, ...]:
        """The arguments that a call would pass by position."""
        positional, rest, _, _ = self.parameters
        return *(self.arguments[name] for name in positional), *self.arguments.get(rest or "", ())

    @property
    def kwargs(self) -> dict[str, Any]:
        _, _, keywords, more = self.parameters
        named = {name: self.arguments[name] for name in keywords}
        return {**named, **self.arguments.get(more or "", {})}

    @property
    def text(self) -> str:
        return call_text(self.name, self.args, self.kwargs)

    def at(self, line: int) -> SourceLine:
        """A line of this call's function."""
        return SourceLine(self.defined.function, line, self.defined.file)

    def callers(self) -> Iterator["CallRecord"]:
        caller = self.parent
        while caller:
            yield caller
            caller = caller.parent

    def descendants(self) -> Iterator["CallRecord"]:
        waiting = self.children[::-1]
        while waiting:
            yield (call := waiting.pop())
            waiting += call.children[::-1]


class Event(NamedTuple):
    """One thing that happened. A call that was cut short has no "return" or "raise"."""

    kind: Literal["call", "line", "print", "yield", "return", "raise"]
    call: CallRecord
    line: int  # for "line", the one that is about to run
    value: Any = None  # what was printed, yielded or returned; or the type of the error
    seen: Any = None  # what `watch` returned just then
    relayed: bool = False  # a yield that only hands on what a smaller call has just yielded


class CallTree(NamedTuple):
    calls: list[CallRecord]
    events: list[Event]
    outcome: Outcome

    def printed_by(self, call: CallRecord) -> list[Event]:
        """The printing of a call and of all those inside it."""
        inside = {call, *call.descendants()}
        return [event for event in self.events if event.kind == "print" and event.call in inside]
