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
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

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
# In its last few dozen levels of stack, Pyodide puts off freeing things, and later frees them by
# one recursion. Recording makes enough of them for that to end Pyodide, so it keeps clear.
SPARE_LEVELS, LOOK_EVERY = 60, 4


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


class _Function(NamedTuple):
    """What is worked out once for each function, and not at each call."""

    code: CodeType
    name: str
    defined: SourceLine
    parameters: Parameters
    names: list[str]  # of all its parameters
    yield_lines: set[int]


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
        self.safe_depth = SPARE_LEVELS
        self.functions: dict[int, _Function] = {}
        self.site = cache(lambda defined, line: defined._replace(line=line))  # calls share them
        self.under_way: dict[SourceLine, int] = {}
        self.given: dict[CallRecord, dict[str, Any]] = {}  # the very arguments that can change
        self.paused: dict[FrameType, CallRecord] = {}  # generators
        self.error: BaseException | None = None  # raised since the last line began
        self.just_ended: tuple[FrameType, int] | None = None  # with None, at that event's index
        self.last_yield: tuple[CallRecord | None, Any] = None, None  # who was handed what
        self.printed = 0

    def begin(self, out: io.StringIO) -> None:
        self.out = out

    def notify(self, frame: FrameType, event: str, arg: Any) -> None:
        """This runs at every line, so that case makes no call that it can do without."""
        if self.out.closed or self.out.tell() > self.printed:
            self.note_printing()
        if event == "line":
            self.error = None
            if self.stack and (top := self.stack[-1])[1] is frame:
                self.just_ended = None
                top[0].lines.append(frame.f_lineno)
                if self.watch and (seen := self.watch(self.stack)) is not None:
                    self.events.append(Event("line", top[0], frame.f_lineno, seen=seen))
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
        self.events.append(Event(kind, self.stack[-1][0], line, value, seen, relayed))

    def note_printing(self) -> None:
        if self.stack and not self.out.closed and self.out.tell() > self.printed:
            self.out.seek(self.printed)
            call, text = self.stack[-1][0], self.out.read()
            self.printed = self.out.tell()
            self.add("print", call.lines[-1] if call.lines else call.defined.line, text)

    def entered(self, frame: FrameType) -> None:
        if len(self.stack) > self.safe_depth:
            _need_stack(SPARE_LEVELS)
            self.safe_depth += LOOK_EVERY
        resumed = self.paused.pop(frame, None)
        call = resumed or self.new_call(frame)
        self.stack.append((call, frame))
        self.under_way[call.defined] = self.under_way.get(call.defined, 0) + 1
        self.error, self.last_yield = None, (None, None)
        if not resumed:
            self.add("call", frame.f_lineno)
        self.full = len(self.calls) > self.room or len(self.events) > 5 * self.room + BRIEF.steps

    def meet(self, code: CodeType) -> _Function:
        name = self.own_name if code is self.own_code and "<" in code.co_name else code.co_name
        positional, rest, keywords, more = parameters = _parameters(code)
        names = [each for each in (*positional, rest, *keywords, more) if each]
        function = _Function(code, name, start_of(code), parameters, names, _yield_lines(code))
        return self.functions.setdefault(id(code), function)

    def new_call(self, frame: FrameType) -> CallRecord:
        code = frame.f_code
        _, name, defined, parameters, names, _ = self.functions.get(id(code)) or self.meet(code)
        variables, given, kept = frame.f_locals, {}, {}
        for each in names:
            value = variables.get(each)
            kept[each] = self.keep(value)
            if type(value) not in ATOMS:
                given[each] = value
        parent, caller = self.stack[-1] if self.stack else (None, frame)
        site = self.site(parent.defined, caller.f_lineno) if parent else None
        is_recursive = bool(self.under_way.get(defined))
        is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        call = CallRecord(
            len(self.calls),
            name,
            defined,
            parameters,
            kept,
            parent,
            site,
            is_recursive,
            is_generator,
        )
        if is_generator:
            call.result = []
        self.calls.append(call)
        if given:
            self.given[call] = given
        if parent:
            parent.children.append(call)
            call.is_wrapped = caller.f_code is not code and _wraps(caller, code)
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
        lines = self.functions[id(frame.f_code)].yield_lines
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
        call.after = call.arguments
        if given := self.given.pop(call, None):
            call.after = call.arguments | {name: self.keep(each) for name, each in given.items()}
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


def _need_stack(levels: int) -> None:
    """Raises RecursionError unless there is room for so many more calls through a built-in."""
    if levels:
        next(map(_need_stack, [levels - 1]))


def _wraps(caller: FrameType, code: CodeType) -> bool:
    """A decorator's wrapper holds its function under a name of its own, such as `func`."""
    outer = caller.f_code
    if outer.co_name == "__call__":
        held = getattr(caller.f_locals.get("self"), "__dict__", {})
    elif outer.co_freevars:
        held = {name: caller.f_locals.get(name) for name in outer.co_freevars}
    else:
        return False
    return any(
        type(each) is FunctionType
        and each.__code__ is code
        and name not in (each.__name__, code.co_name, outer.co_name)
        for name, each in held.items()
    )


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
