"""Runs a learner's function so that nothing it does can hang or end the kernel.

A trace function counts calls and lines. That needs no signals, so it works on any thread.

>>> def forever():
...     while True:
...         pass
>>> run(forever, budget=Budget(steps=1000)).stopped
'steps'
>>> run(print, "hello").printed
'hello\\n'
"""

import dis
import io
import os
import sys
import traceback
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from time import perf_counter
from types import CodeType, FrameType, TracebackType
from typing import Any, NoReturn, Protocol

from recursion_tutor.running.backstops import Backstops
from recursion_tutor.running.budgets import CASE, Budget
from recursion_tutor.running.outcome import Error, Outcome, Reason
from recursion_tutor.running.runaway_signs import shows_a_runaway
from recursion_tutor.running.source_lines import (
    COMPREHENSIONS,
    KIT,
    code_of,
    is_learners,
    outward,
    place_of,
)
from recursion_tutor.running.streams import captured

# exit() closes Python's input, and in a notebook it shuts the kernel down.
EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}
STOPPING_ERRORS: dict[type, Reason] = {
    SystemExit: "exit",
    RecursionError: "stack",
    MemoryError: "memory",
}
TUTOR = os.path.dirname(os.path.dirname(__file__)) + os.sep
LOOK_EVERY = 0.005  # seconds between looks at the output and the backstops
FIRST_STEPS = 100  # after each of which the clock is read
STRIDE, QUICK = 12, 20e-6  # steps, and seconds: too few for a list to double into gigabytes
LAST_STEPS = 400  # how long a runaway is followed, to see which loop it is in
FRAMES_PER_CALL = 4  # of Python's own limit: a call may pass through a cache or a comprehension
LISTENING = 100  # how many times slower a step may be while it is being recorded
# Python 3.11 alone reports no line for `while True: pass` written on one line, a jump to itself.
SELF_JUMP = bytes([dis.opmap["JUMP_BACKWARD"], 1]) if sys.version_info < (3, 12) else None


class Listener(Protocol):
    """Is told of the learner's calls as they happen."""

    full: bool  # it has no room for more calls

    def begin(self, out: io.StringIO) -> None: ...
    def notify(self, frame: FrameType, event: str, arg: Any) -> None: ...


def run(
    function: Callable[..., Any],
    *args: Any,
    kwargs: Mapping[str, Any] | None = None,
    budget: Budget = CASE,
    listener: Listener | None = None,
) -> Outcome:
    """Call `function(*args, **kwargs)` within a budget. Only KeyboardInterrupt comes out."""
    guard = _Guard(budget, listener, code_of(function))
    tracer, recursion_limit = sys.gettrace(), sys.getrecursionlimit()
    items = _items_in(args)
    if listener:
        listener.begin(guard.out)
    with captured(guard.out, guard.err, guard.refuse_input):
        try:
            sys.setrecursionlimit(recursion_limit + FRAMES_PER_CALL * budget.depth)
            sys.settrace(guard.on_call)
            (error,) = _attempt(function, args, kwargs or {}, guard)
        finally:
            guard.active = False
            sys.settrace(tracer)
            sys.setrecursionlimit(recursion_limit)
    return guard.finish(error, used_up=_items_in(args) < items)


def _items_in(args: tuple[Any, ...]) -> int:
    return sum(len(each) for each in args if type(each) in (list, dict, set, deque))


def _attempt(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: Mapping[str, Any], guard: "_Guard"
) -> Iterator[BaseException | None]:
    """Yields the call's error. A stop inside the learner's `except` can leave their exception
    "being handled", and a generator keeps that from the caller's later tracebacks."""
    try:
        value = guard.outcome.value = function(*args, **kwargs)
        if isinstance(value, Iterator):
            _run_to_its_end(value, guard)
    except BaseException as error:
        yield error
    else:
        yield None


def _run_to_its_end(iterator: Iterator[Any], guard: "_Guard") -> None:
    items = guard.outcome.value = []
    guard.outcome.yielded = True
    items.extend(islice(iterator, guard.budget.yields + 1))
    if len(items) > guard.budget.yields:
        guard.stop_soon("yields")
        if isinstance(iterator, Generator):
            for _ in islice(iterator, LAST_STEPS):
                pass


class _Stop(BaseException):
    """Unwinds the learner's calls. `except Exception` does not catch it."""


class _TracerRestorer(partial[Any]):
    """Puts the trace function back after it has raised.

    Python drops a trace function that raises, which would let a bare `except` carry on
    uncounted. It drops the frame's own tracer last, so that one's finalizer can undo both.
    """

    frame: FrameType
    guard: "_Guard"

    def __del__(self) -> None:
        if self.guard.active and sys.gettrace() is None:
            sys.settrace(self.guard.on_call)
            self.frame.f_trace = self.guard.on_event


class _Guard:
    """The trace functions of one run, and what they have counted."""

    def __init__(self, budget: Budget, listener: Listener | None, own: CodeType | None) -> None:
        self.budget, self.listener = budget, listener
        self.own_file = own and own.co_filename  # counted even where it is installed as a library
        self.outcome = Outcome()
        self.out, self.err = io.StringIO(), io.StringIO()
        self.active, self.stopping, self.interrupted = True, False, False
        self.steps, self.last_step = 0, budget.steps
        self.library_calls = 0
        self.clock, self.next_check = perf_counter(), 0
        self.next_look = self.clock + LOOK_EVERY
        self.backstops: Backstops | None = None
        self.room = budget.depth  # how many more calls may be under way
        self.counted: dict[int, tuple[CodeType, bool]] = {}  # by id, which is quick to look up
        self.last_code: CodeType | None = None  # whose calls need only be counted
        self.last_lines: Counter[tuple[int, FrameType, int]] = Counter()
        self.count, self.on_event = self._count, self._on_event  # bound once, and not on each call

    def is_counted(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        # "<string>" is no one file: named tuples and dataclasses get their code from there too.
        is_own = file == self.own_file and file != "<string>" and not file.startswith(TUTOR)
        return is_own or is_learners(frame)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """This runs for every call, so a known recursive function's takes the shortest path."""
        if frame.f_code is self.last_code and self.room > 0:
            self.steps += 1
            self.room -= 1
            return self.count
        return self.on_other_call(frame, frame.f_code)

    def on_other_call(self, frame: FrameType, code: CodeType) -> Any:
        if not (self.counted.get(id(code)) or self.meet(frame))[1]:
            return self.on_library_call(frame)
        self.steps += 1
        if code.co_name not in COMPREHENSIONS:
            self.room -= 1
            if not self.outcome.recursed:
                self.outcome.recursed = self.is_under_way(code, frame.f_back)
            if self.room < 0:
                self.stop_now("depth", frame.f_back)
        if self.stopping:
            self.unwind(frame)
        if SELF_JUMP and SELF_JUMP in code.co_code:
            frame.f_trace_opcodes = True
        elif not (self.listener or code.co_name in COMPREHENSIONS):
            self.last_code = code if self.outcome.recursed else None
            return self.count
        if self.listener and not self.outcome.stopped:  # it is told of no more returns either
            self.listener.notify(frame, "call", None)
            if self.listener.full:
                self.stop_now("calls", frame)
        return self.on_event

    def is_under_way(self, code: CodeType, frame: FrameType | None) -> bool:
        while frame and frame.f_code is not code and frame.f_code is not _attempt.__code__:
            frame = frame.f_back
        return frame is not None and frame.f_code is code

    def meet(self, frame: FrameType) -> tuple[CodeType, bool]:
        """Note a function at its first call."""
        code = frame.f_code
        if code.co_filename.startswith(KIT) and not code.co_filename.startswith(TUTOR):
            self.outcome.functions.add(f"{frame.f_globals.get('__name__')}.{code.co_name}")
        known = self.counted[id(code)] = code, self.is_counted(frame)
        return known

    def on_library_call(self, frame: FrameType) -> None:
        """A library is stopped once, as by Ctrl-C, and is then free to clean up."""
        self.library_calls += 1
        if not (self.stopping or frame.f_code.co_filename.startswith(TUTOR)):
            if frame.f_code.co_qualname in EXITS:
                self.stop_now("exit", frame)
            elif perf_counter() > self.next_look:
                self.look(frame)
            if self.stopping:
                self.unwind(frame)

    def _count(self, frame: FrameType, event: str, arg: Any) -> None:
        """The tracer of a frame. Returning None keeps it so."""
        if event == "line":
            self.steps += 1
            if self.steps >= self.next_check:
                self.check(frame)
        elif event == "return":
            self.room += 1
        elif event == "opcode":
            self._count(frame, "line", arg)
        elif isinstance(arg[1], KeyboardInterrupt):  # a bare `except` must not swallow it
            self.interrupted = True
            self.stop_now("time", frame)

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        """The tracer of a frame that is recorded, or that is a comprehension and so no call."""
        if event != "return" or frame.f_code.co_name not in COMPREHENSIONS:
            self._count(frame, event, arg)
        if self.listener and not self.outcome.stopped and self.active:
            self.listener.notify(frame, event, arg)

    def check(self, frame: FrameType) -> None:
        """Reading the clock takes time too, so quick steps go by without it."""
        before, self.clock = self.clock, perf_counter()
        if self.clock > self.next_look:
            self.look(frame)
        if self.steps > self.last_step:
            self.follow_runaway(frame)
        elif self.steps > FIRST_STEPS and self.clock - before < QUICK:
            self.next_check = min(self.steps + STRIDE, self.last_step + 1)

    def look(self, frame: FrameType) -> None:
        if self.printed_too_much():
            self.stop_soon("output")
        # Library calls earn time only up to the budget, or an endless run of them would too.
        steps = self.steps + min(self.library_calls, self.budget.steps)
        importing = any("importlib._boot" in each.f_code.co_filename for each in outward(frame))
        if self.backstops is None:
            slowdown = LISTENING if self.listener else 1
            self.backstops = Backstops(steps, slowdown, self.budget.spare_seconds)
        elif reason := self.backstops.reached(steps, importing):
            self.stop_now(reason, frame)
        self.next_look = perf_counter() + LOOK_EVERY

    def printed_too_much(self) -> bool:
        return any(not s.closed and s.tell() > self.budget.output for s in (self.out, self.err))

    def stop_soon(self, reason: Reason) -> None:
        self.outcome.stopped = self.outcome.stopped or reason
        self.last_step, self.next_check = min(self.last_step, self.steps), 0

    def follow_runaway(self, frame: FrameType) -> None:
        if not self.stopping:
            self.stop_soon("steps")
            self.last_lines[-self.room, frame, frame.f_lineno] += 1
            if self.steps > self.last_step + LAST_STEPS:
                self.stop_now("steps", frame)
        if self.stopping and self.active:
            self.unwind(frame)

    def stop_now(self, reason: Reason, frame: FrameType | None) -> None:
        """From now on, every line and call of the learner's raises."""
        if not self.stopping:
            self.stopping = True
            self.last_code = None
            self.stop_soon(reason)
            self.last_step = min(self.last_step, self.steps - 1)
            for each in outward(frame):
                if each.f_code is run.__code__:
                    break
                if self.is_counted(each):
                    self.outcome.stack.insert(0, place_of(each))

    def unwind(self, frame: FrameType) -> NoReturn:
        restorer = frame.f_trace = _TracerRestorer(self.on_event)
        restorer.frame, restorer.guard = frame, self
        del restorer  # the traceback keeps this frame's variables, and the restorer must be let go
        raise _Stop

    def refuse_input(self, *_: Any, **__: Any) -> NoReturn:
        self.stop_now("input", sys._getframe())
        raise _Stop

    def finish(self, error: BaseException | None, used_up: bool) -> Outcome:
        """`used_up`: the problem got smaller in place, though its calls now all look alike."""
        outcome = self.outcome
        if self.interrupted or isinstance(error, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        outcome.steps = min(self.steps, self.budget.steps)
        outcome.printed = "" if self.out.closed else self.out.getvalue()[: self.budget.output]
        if self.printed_too_much():  # whether or not a look came in time to stop it
            outcome.stopped = "output"
        if error and not outcome.stopped:
            own = [at for at in traceback.walk_tb(error.__traceback__) if self.is_counted(at[0])]
            outcome.stack = [place_of(each, line) for each, line in own]
            outcome.stopped = STOPPING_ERRORS.get(type(error))
            if outcome.stopped == "stack" and not used_up and shows_a_runaway([*dict(own)]):
                outcome.stopped = "depth"
            outcome.error = None if outcome.stopped else Error.of(error)
        if repeated := [key for key, times in self.last_lines.items() if times > 2]:
            _, frame, line = min(repeated, key=lambda key: (key[0], key[2]))
            outcome.loop = place_of(frame, line)
        # Let go of the learner's frames now: a runaway's variables can be huge.
        self.last_lines.clear()
        if error:
            _take_apart(error.__traceback__)
        return outcome


def _take_apart(entry: TracebackType | None) -> None:
    """Innermost first. Python would free the chain by a recursion too deep for a browser."""
    entries = []
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    while entries:
        entry = entries.pop()
        entry.tb_next = None
        with suppress(RuntimeError):  # it has not finished
            entry.tb_frame.clear()
