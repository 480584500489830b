"""Runs a learner's function so that nothing it does can hang or end the kernel.

>>> def forever():
...     while True:
...         pass
>>> run(forever, limits=Limits(lines=1000)).stopped
'lines'
>>> run(print, "hello").printed
'hello\\n'
"""

import dis
import gc
import io
import os
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from functools import partial
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NoReturn, Protocol

import psutil

from hanoi_kit.running.outcome import Limits, Outcome, Reason
from recursion_tutor.running import source_lines as places
from recursion_tutor.running.streams import captured

__all__ = ["Limits", "Outcome", "run"]

# exit() closes Python's input, and in a notebook it shuts the kernel down.
EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}
RUNNING = os.path.dirname(__file__) + os.sep, os.path.dirname(places.__file__) + os.sep
CHECK_EVERY = 0.005  # seconds between looks at the output, the memory and the processor's clock
LAST_LINES = 400  # how long a runaway is followed, to see which loop it is in
WATCHING = 80e-6  # seconds allowed for the watcher's own work on each call
HEADROOM = 100  # frames kept free below Python's recursion limit, for the guard's own use
# `while True: pass`, on one line, is a jump to itself, for which Python 3.11 reports no line.
SELF_JUMP = bytes([dis.opmap["JUMP_BACKWARD"], 1]) if sys.version_info < (3, 12) else None


class Watcher(Protocol):
    """Is told of the learner's calls as they happen."""

    full: bool  # it has no room for more calls

    def begin(self, out: io.StringIO) -> None: ...
    def entered(self, frame: FrameType) -> None: ...
    def left(self, frame: FrameType, value: Any) -> None: ...
    def raised(self, frame: FrameType, error: BaseException) -> None: ...
    def stepped(self, frame: FrameType) -> None: ...


def run(
    function: Callable[..., Any],
    *args: Any,
    kwargs: Mapping[str, Any] | None = None,
    limits: Limits | None = None,
    watcher: Watcher | None = None,
) -> Outcome:
    """Call `function(*args, **kwargs)` within limits. Only KeyboardInterrupt comes out."""
    code = places.code_of(function)
    # The function's own file is followed wherever it is installed; the kit's, only to watch it.
    followed = code and (watcher or not code.co_filename.startswith(places.KIT))
    guard = _Guard(limits or Limits(), watcher, code.co_filename if code and followed else None)
    tracer, recursion_limit = sys.gettrace(), sys.getrecursionlimit()
    if watcher:
        watcher.begin(guard.out)
    with captured(guard.out, guard.err, guard.read):
        try:
            sys.settrace(guard.on_call)
            (guard.outcome.error,) = _attempt(function, args, kwargs or {}, guard)
        finally:
            guard.active = False
            sys.settrace(tracer)
            sys.setrecursionlimit(recursion_limit)
    return guard.finish()


def _attempt(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: Mapping[str, Any], guard: "_Guard"
) -> Iterator[BaseException | None]:
    """Yields the call's error. A stop inside the learner's `except` can leave their exception
    "being handled", and a generator keeps that from the caller's later tracebacks."""
    try:
        value = guard.outcome.value = function(*args, **kwargs)
        if isinstance(value, Iterator):
            _drain(value, guard)
    except BaseException as error:
        yield error
    else:
        yield None


def _drain(iterator: Iterator[Any], guard: "_Guard") -> None:
    items = guard.outcome.value = []
    guard.outcome.yielded = True
    items.extend(islice(iterator, guard.limits.yields + 1))
    if len(items) > guard.limits.yields:
        guard.wind_down("yields")
        if isinstance(iterator, Generator):
            for _ in islice(iterator, LAST_LINES):
                pass


class _Stop(BaseException):
    """Unwinds the learner's calls. `except Exception` does not catch it."""


class _Tripwire(partial[Any]):
    """Puts the guard back after it has raised.

    Python drops a trace function that raises, which would let a bare `except` carry on
    unwatched. It drops the frame's own tracer last, so that one's finalizer can undo both.
    """

    frame: FrameType
    guard: "_Guard"

    def __del__(self) -> None:
        if self.guard.active and sys.gettrace() is None:
            sys.settrace(self.guard.on_call)
            self.frame.f_trace = self.guard.on_event


class _Guard:
    """The trace functions of one run, and what they have counted."""

    def __init__(self, limits: Limits, watcher: Watcher | None, own_file: str | None) -> None:
        self.limits, self.watcher = limits, watcher
        # "<string>" is no one file: named tuples and dataclasses get their code from there too.
        self.own_file = None if own_file == "<string>" else own_file
        self.outcome = Outcome()
        self.active = True
        self.halting = self.interrupted = False
        self.lines_left = limits.lines
        self.last_lines: Counter[tuple[int, FrameType, int]] = Counter()
        self.running: dict[int, int] = {}  # how many calls of each code are under way
        self.depth = self.checked_depth = 0
        self.out, self.err = io.StringIO(), io.StringIO()
        self.next_check = time.perf_counter() + CHECK_EVERY
        self.clock = time.thread_time()  # as it stood at the last look
        self.deadline = self.clock + limits.seconds
        self.collections, self.collected = _full_collections(), False
        self.memory_at_start: int | None = None
        self.on_event = self._on_event  # bound once: it is handed out on every line

    def is_learners(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self.own_file or places.is_learners(frame)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if code.co_filename.startswith(RUNNING):
            return None
        if code.co_filename.startswith(places.KIT):
            self.outcome.kit_calls.add(code.co_name)
        if not self.is_learners(frame):
            # A library is stopped once, like Ctrl-C, and is then free to clean up.
            if not self.halting:
                if code.co_qualname in EXITS:
                    self.halt("exit", frame)
                elif time.perf_counter() > self.next_check:
                    self.check_resources(frame)
                if self.halting:
                    self.throw(frame)
            return None
        self.depth += 1
        if self.depth > self.checked_depth:
            self.check_depth(frame)
        if self.halting:
            self.throw(frame)
        self.count_call(code)
        if SELF_JUMP and SELF_JUMP in code.co_code:
            frame.f_trace_opcodes = True
        if self.watcher:
            self.watcher.entered(frame)
            self.deadline += WATCHING
            if self.watcher.full:
                self.halt("calls", frame)
        return self.on_event

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line" or event == "opcode":
            self.lines_left -= 1
            if time.perf_counter() > self.next_check:
                self.check_resources(frame)
            if self.lines_left < 0:
                self.follow_runaway(frame)
            elif self.watcher:
                self.watcher.stepped(frame)
        elif self.halting or not self.active:
            pass
        elif event == "return":
            self.depth -= 1
            self.running[id(frame.f_code)] -= 1
            if self.watcher:
                self.watcher.left(frame, arg)
        elif isinstance(arg[1], KeyboardInterrupt):  # a bare `except` must not swallow it
            self.interrupted = True
            self.halt("time", frame)
        elif self.watcher:
            self.watcher.raised(frame, arg[1])
        return None  # which keeps the frame's tracer as it is

    def count_call(self, code: CodeType) -> None:
        running = self.running[id(code)] = self.running.get(id(code), 0) + 1
        if code.co_name not in places.COMPREHENSIONS:
            self.outcome.calls += 1
            if running > self.outcome.depth:
                self.outcome.depth = running

    def check_depth(self, frame: FrameType) -> None:
        self.checked_depth = min(self.depth + 8, self.limits.depth)
        if self.depth > self.limits.depth or not _has_room(HEADROOM):
            self.halt("depth", frame.f_back)

    def check_resources(self, frame: FrameType) -> None:
        self.check_output()
        self.read_clock()
        memory = _memory_in_use()
        importing = any("importlib._boot" in f.f_code.co_filename for f in places.outward(frame))
        if importing:  # loading a library is not the learner's work
            self.deadline = self.clock + self.limits.seconds
        if importing or self.memory_at_start is None:
            self.memory_at_start = memory
        if memory - self.memory_at_start > self.limits.memory:
            self.halt("memory", frame)
        elif self.clock > self.deadline:
            self.halt("time", frame)
        self.next_check = time.perf_counter() + CHECK_EVERY

    def read_clock(self) -> None:
        """A full garbage collection walks all that the kernel holds, so the first is not charged.

        It takes the run's own objects to bring on a second.
        """
        before, self.clock = self.clock, time.thread_time()
        if not self.collected and _full_collections() > self.collections:
            self.collected = True
            self.deadline += self.clock - before

    def wind_down(self, reason: Reason) -> None:
        self.outcome.stopped = self.outcome.stopped or reason
        self.lines_left = min(self.lines_left, -1)

    def follow_runaway(self, frame: FrameType) -> None:
        if not self.halting:
            self.check_output()
            self.wind_down("lines")
            self.last_lines[self.depth, frame, frame.f_lineno] += 1
            if self.lines_left < -LAST_LINES:
                self.halt("lines", frame)
        if self.halting and self.active:
            self.throw(frame)

    def halt(self, reason: Reason, frame: FrameType | None) -> None:
        """From now on, every line and call of the learner's raises."""
        if not self.halting:
            self.halting = True
            self.wind_down(reason)
            for each in places.outward(frame):
                if each.f_code is run.__code__:
                    break
                if self.is_learners(each):
                    self.outcome.stack.insert(0, places.place_of(each))

    def throw(self, frame: FrameType) -> NoReturn:
        wire = frame.f_trace = _Tripwire(self.on_event)
        wire.frame, wire.guard = frame, self
        del wire  # the traceback keeps this frame's variables, and the wire must be let go
        raise _Stop

    def check_output(self) -> None:
        if any(not s.closed and s.tell() > self.limits.output for s in (self.out, self.err)):
            self.wind_down("output")

    def read(self, *_: Any, **__: Any) -> NoReturn:
        self.halt("input", sys._getframe())
        raise _Stop

    def finish(self) -> Outcome:
        outcome, error = self.outcome, self.outcome.error
        if self.interrupted or isinstance(error, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        self.check_output()
        outcome.printed = "" if self.out.closed else self.out.getvalue()[: self.limits.output]
        if error and not outcome.stopped:
            steps = traceback.walk_tb(error.__traceback__)
            outcome.stack = [places.place_of(f, line) for f, line in steps if self.is_learners(f)]
            outcome.stopped = _STOPPING_ERRORS.get(type(error))
        if outcome.stopped:
            outcome.error = None
        repeated = [key for key, times in self.last_lines.items() if times > 2]
        if repeated:
            _, frame, line = min(repeated, key=lambda key: (key[0], key[2]))
            outcome.loop = places.place_of(frame, line)
        # Let go of the learner's frames now: a runaway's variables can be huge.
        self.last_lines.clear()
        if error:
            traceback.clear_frames(error.__traceback__)
        return outcome


_STOPPING_ERRORS: dict[type, Reason] = {
    SystemExit: "exit",
    RecursionError: "depth",
    MemoryError: "memory",
}


def _has_room(calls: int) -> bool:
    try:
        return calls == 0 or _has_room(calls - 1)
    except RecursionError:
        return False


def _full_collections() -> int:
    return int(gc.get_stats()[-1]["collections"])


def _memory_in_use() -> int:
    try:
        return int(psutil.Process().memory_info().rss)
    except (psutil.Error, OSError):  # a sandbox may hide it
        return 0
