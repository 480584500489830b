"""Writes down a function's calls while it runs.

>>> def total(n):
...     return n and n + total(n - 1)
>>> [(call.text, call.result) for call in record(total, 2).calls]
[('total(2)', 3), ('total(1)', 1), ('total(0)', 0)]
"""

import ast
import inspect
import io
from collections.abc import Callable, Mapping
from types import CodeType, FrameType
from typing import Any

from recursion_tutor.running.budgets import BRIEF, Budget
from recursion_tutor.running.call_tree import CallRecord, CallTree, Event, Parameters
from recursion_tutor.running.runner import run
from recursion_tutor.running.source_lines import (
    COMPREHENSIONS,
    SourceLine,
    code_of,
    name_of,
    start_of,
)
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.plain import ATOMS

Stack = list[tuple[CallRecord, FrameType]]  # the calls that are under way, outermost first
Watch = Callable[[Stack], Any]

# A `yield from` ends with a StopIteration, and a caller that wants no more closes a generator.
HARMLESS = StopIteration, GeneratorExit, type(None)


def record(
    function: Callable[..., Any],
    *args: Any,
    kwargs: Mapping[str, Any] | None = None,
    budget: Budget = BRIEF,
    keep: Callable[[Any], Any] = copy_of,
    watch: Watch | None = None,
) -> CallTree:
    """Run the function, and record each call of the learner's. A generator is one call.

    `keep` turns each argument and result into what is stored, such as a copy or a short text.
    `watch` sees the stack at each event, and what it returns is that event's `seen`. A line is an
    event only if `watch` returns something for it.
    """
    recorder = _Recorder(function, budget, keep, watch)
    outcome = run(function, *args, kwargs=kwargs, budget=budget, listener=recorder)
    recorder.note_printing()
    if outcome.error and recorder.just_ended:
        recorder.raised(outcome.error.type)
    return CallTree(recorder.calls, recorder.events, outcome)


class _Recorder:
    """Python reports a return, a yield and an escaping exception alike, as "return"."""

    def __init__(
        self, function: Any, budget: Budget, keep: Callable[[Any], Any], watch: Watch | None
    ) -> None:
        self.keep, self.watch, self.room = keep, watch, budget.recorded_calls
        self.own_code, self.own_name = code_of(function), name_of(function)
        self.calls: list[CallRecord] = []
        self.events: list[Event] = []
        self.stack: Stack = []
        self.full = False
        self.functions: dict[int, tuple[CodeType, SourceLine, Parameters, set[int]]] = {}
        self.under_way: dict[SourceLine, int] = {}
        self.given: dict[CallRecord, dict[str, Any]] = {}  # the very arguments, and not copies
        self.paused: dict[FrameType, CallRecord] = {}  # generators
        self.error: BaseException | None = None  # raised since the last line began
        self.just_ended: tuple[FrameType, int] | None = None  # with None, at that event's index
        self.last_yield: tuple[CallRecord | None, Any] = None, None  # who was handed what
        self.printed = 0

    def begin(self, out: io.StringIO) -> None:
        self.out = out

    def notify(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.out.closed or self.out.tell() > self.printed:
            self.note_printing()
        if event == "line" and self.stack and self.stack[-1][1] is frame:
            self.began_line(frame)
        elif event == "exception":
            self.error, inner = arg[1], arg[2] and arg[2].tb_next
            if inner and self.just_ended and inner.tb_frame is self.just_ended[0]:
                self.raised(arg[0].__name__)  # by way of a `finally`, which looks like a return
        elif frame.f_code.co_name in COMPREHENSIONS and self.stack:
            self.error = self.error if event == "return" else None
        elif event == "call":
            self.entered(frame)
        elif event == "return" and self.stack and self.stack[-1][1] is frame:
            self.left(frame, arg)

    def add(self, kind: Any, line: int, value: Any = None, relayed: bool = False) -> None:
        seen = self.watch(self.stack) if self.watch else None
        if kind != "line" or seen is not None:
            self.events.append(Event(kind, self.stack[-1][0], line, value, seen, relayed))

    def began_line(self, frame: FrameType) -> None:
        self.error = self.just_ended = None
        self.stack[-1][0].lines.append(frame.f_lineno)
        if self.watch:
            self.add("line", frame.f_lineno)

    def note_printing(self) -> None:
        if self.stack and not self.out.closed and self.out.tell() > self.printed:
            self.out.seek(self.printed)
            call, text = self.stack[-1][0], self.out.read()
            self.printed = self.out.tell()
            self.add("print", call.lines[-1] if call.lines else call.defined.line, text)

    def entered(self, frame: FrameType) -> None:
        resumed = self.paused.pop(frame, None)
        call = resumed or self.new_call(frame)
        self.stack.append((call, frame))
        self.under_way[call.defined] = self.under_way.get(call.defined, 0) + 1
        self.error, self.last_yield = None, (None, None)
        if not resumed:
            self.add("call", frame.f_lineno)
        self.full = len(self.calls) > self.room or len(self.events) > 5 * self.room + BRIEF.steps

    def new_call(self, frame: FrameType) -> CallRecord:
        code = frame.f_code
        if id(code) not in self.functions:
            self.functions[id(code)] = code, start_of(code), _parameters(code), _yield_lines(code)
        _, defined, parameters, _ = self.functions[id(code)]
        positional, rest, keywords, more = parameters
        variables = frame.f_locals
        given = {n: variables.get(n) for n in (*positional, rest, *keywords, more) if n}
        parent, caller = self.stack[-1] if self.stack else (None, frame)
        is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        call = CallRecord(
            index=len(self.calls),
            name=self.own_name if code is self.own_code and "<" in code.co_name else code.co_name,
            defined=defined,
            parameters=parameters,
            arguments={name: self.keep(value) for name, value in given.items()},
            parent=parent,
            site=parent.at(caller.f_lineno) if parent else None,
            is_recursive=bool(self.under_way.get(defined)),
            is_generator=is_generator,
            result=[] if is_generator else None,
        )
        self.calls.append(call)
        self.given[call] = given
        if parent:
            parent.children.append(call)
        return call

    def left(self, frame: FrameType, value: Any) -> None:
        call, line = self.stack[-1][0], frame.f_lineno or frame.f_code.co_firstlineno
        if value is None and not isinstance(self.error, HARMLESS):
            call.error = type(self.error).__name__
            self.add("raise", line, call.error)
        elif call.is_generator and not call.lines:  # it is being closed, and never began
            self.forget(call)
        elif call.is_generator and value is not None and self.may_yield(frame):
            self.yielded(call, frame, value)
        else:
            self.returned(call, frame, line, value)
        self.stack.pop()
        self.under_way[call.defined] -= 1
        self.error = None

    def may_yield(self, frame: FrameType) -> bool:
        lines = self.functions[id(frame.f_code)][3]
        return not lines or frame.f_lineno in lines

    def forget(self, call: CallRecord) -> None:
        self.calls.pop()
        self.events.pop()
        if call.parent:
            call.parent.children.pop()

    def yielded(self, call: CallRecord, frame: FrameType, value: Any) -> None:
        self.paused[frame] = call
        call.result.append(self.keep(value))
        relayed = self.last_yield[0] is call and self.last_yield[1] is value
        self.add("yield", frame.f_lineno, call.result[-1], relayed)
        self.last_yield = self.stack[-2][0] if len(self.stack) > 1 else None, value

    def returned(self, call: CallRecord, frame: FrameType, line: int, value: Any) -> None:
        call.ended, kept = True, self.keep(value)
        given = self.given.pop(call, {})
        changeable = [name for name in given if type(given[name]) not in ATOMS]
        call.after = call.arguments | {name: self.keep(given[name]) for name in changeable}
        if call.is_generator:
            self.paused[frame] = call  # in case that was a `yield None`, and it goes on
        else:
            call.result = kept
        self.add("return", line, kept)
        self.just_ended = (frame, len(self.events) - 1) if value is None else None

    def raised(self, error: str) -> None:
        """The call that just seemed to return None was ended by an exception."""
        assert self.just_ended
        event = self.events[self.just_ended[1]]
        event.call.ended, event.call.error = False, error
        self.events[self.just_ended[1]] = event._replace(kind="raise", value=error)
        self.just_ended = None


def _parameters(code: CodeType) -> Parameters:
    named = code.co_argcount + code.co_kwonlyargcount
    starred = iter(code.co_varnames[named:])
    rest = next(starred) if code.co_flags & inspect.CO_VARARGS else None
    more = next(starred) if code.co_flags & inspect.CO_VARKEYWORDS else None
    return Parameters(
        code.co_varnames[: code.co_argcount], rest, code.co_varnames[code.co_argcount : named], more
    )


def _yield_lines(code: CodeType) -> set[int]:
    """The lines on which a generator yields, or none where Python kept no source."""
    tree = definition_at(start_of(code)) if code.co_flags & inspect.CO_GENERATOR else None
    nodes = ast.walk(tree) if tree else ()
    return {node.lineno for node in nodes if isinstance(node, ast.Yield | ast.YieldFrom)}
