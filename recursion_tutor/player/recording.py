"""Turns the recorder's call tree into a timeline, with every value as short text."""

import ast
import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from textwrap import dedent
from tokenize import TokenError
from types import FrameType
from typing import Any

from recursion_tutor.player.labels import Variables, outer_variables, with_labels
from recursion_tutor.player.timeline import Call, Definition, Event, Moment, Timeline
from recursion_tutor.running import call_tree
from recursion_tutor.running.call_recorder import Stack
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.text import text_of

PRINTED_LINES = 40  # of one call of `print`
DEEP_CALLS = 24  # how much of an endless recursion is shown
FIRST_STEPS = 400  # and how much of any other runaway
FRAMES = 13  # from the top of the stack: as many as the player shows, and one that has just ended
MOST_MOMENTS, MOST_VALUES = 4_000, 60_000  # a longer run goes on, with only its calls recorded
LOOPS = ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class VariableWatcher:
    """A `watch` for the recorder, which reads the frames' variables at the start of a run.

    Waiting frames are read again each time, since a deeper call may change a list of theirs.
    """

    def __init__(self) -> None:
        self.moments = self.values = 0
        self.outer: Variables = {}  # of each closure, as it was called

    def __call__(self, stack: Stack) -> Variables | None:
        call, frame = stack[-1]
        if not call.lines and frame.f_code.co_freevars:
            self.outer[call.index] = outer_variables(frame)
        if self.moments >= MOST_MOMENTS or self.values >= MOST_VALUES:
            return None
        seen = {call.index: _own_variables(frame) for call, frame in stack[-FRAMES:]}
        self.moments += 1
        self.values += sum(map(len, seen.values()))
        return seen


def _own_variables(frame: FrameType) -> dict[str, str]:
    """Those of an enclosing function belong to its frame, and an inner `def` is not data."""
    return {
        name: text_of(value)
        for name, value in frame.f_locals.items()
        if name.isidentifier() and name not in frame.f_code.co_freevars and not callable(value)
    }


def timeline_of(
    tree: CallTree,
    *,
    as_text: Callable[[Any], str] | None = None,
    watcher: VariableWatcher | None = None,
    inserted: Iterable[tuple[int, Event]] = (),
) -> Timeline:
    """The run, or the beginning of a runaway.

    `as_text` reads the values that the recorder kept, unless they are text. `watcher` is the one
    that watched the run. Each `inserted` event goes after that many of the tree's own.
    """
    is_runaway = not (tree.outcome.finished or tree.outcome.crashed)  # a crash's end matters
    records = tree.calls[:FIRST_STEPS] if is_runaway else tree.calls
    as_text = as_text or (lambda text: text)
    calls = _calls(records, as_text)
    timeline = Timeline(with_labels(calls, watcher.outer) if watcher else calls)
    definitions = {call.defined for call in timeline.calls if call.defined}
    timeline.sources = {defined: _source_at(defined) for defined in definitions}
    extra = defaultdict(list)
    for position, event in inserted:
        extra[position].append(event)
    has_generators = any(record.is_generator for record in records)
    last_events = {e.call: e for e in tree.events if e.call.is_generator} if has_generators else {}
    known: Variables = {}
    events = timeline.events
    for position, recorded in enumerate(tree.events):
        events += extra.get(position, ())
        if is_runaway and len(events) >= FIRST_STEPS:
            break
        before = len(events)
        events += _events(recorded, as_text, last_events.get(recorded.call, recorded) is recorded)
        if watcher and recorded.seen is not None:
            timeline.moments += _moments(recorded, before, len(events), known)
    events += extra.get(len(tree.events), ())
    return _beginning(timeline, tree.outcome) if is_runaway else timeline


def _beginning(timeline: Timeline, outcome: Outcome) -> Timeline:
    timeline = timeline.up_to(FIRST_STEPS)
    if outcome.stopped in ("depth", "stack") and DEEP_CALLS in timeline.depths:
        return timeline.up_to(timeline.depths.index(DEEP_CALLS))
    return timeline


def _calls(records: list[CallRecord], as_text: Callable[[Any], str]) -> list[Call]:
    @cache
    def at_site(caller: SourceLine, site: SourceLine) -> tuple[str, bool]:
        return site.code, _is_in_loop(caller, site.line)

    calls = []
    for record in records:
        name, parent, site = record.name, record.parent, record.site
        arguments = tuple([(name, as_text(value)) for name, value in record.arguments.items()])
        defined = record.defined.file, record.defined.line
        if parent is None or site is None:
            calls.append(Call(name, arguments, None, defined=defined))
        else:
            code, in_loop = at_site(parent.defined, site)
            place = parent.index, site.line, code, defined
            calls.append(Call(name, arguments, *place, in_loop, record.is_wrapped))
    return calls


def _is_in_loop(function: SourceLine, line: int) -> bool:
    tree = definition_at(function)
    loops = [node for node in ast.walk(tree) if isinstance(node, LOOPS)] if tree else []
    return any(loop.lineno <= line <= (loop.end_lineno or 0) for loop in loops)


def _events(recorded: call_tree.Event, as_text: Callable[[Any], str], is_last: bool) -> list[Event]:
    kind, call, line = recorded.kind, recorded.call.index, recorded.line
    if kind == "line" or recorded.relayed:
        return []
    if kind == "print":
        lines = recorded.value.strip().split("\n", PRINTED_LINES)
        return [Event("print", call, text_of(each.strip()), line) for each in lines]
    if kind == "call" or kind == "raise":
        return [Event(kind, call, recorded.value or "", line)]
    text = as_text(recorded.value)
    if kind == "yield" or not is_last:  # Python reports a `yield None` as a return
        return [Event("yield", call, text, line)]
    return [Event("return", call, "" if text == "None" else text, line)]


def _moments(recorded: call_tree.Event, before: int, after: int, known: Variables) -> list[Moment]:
    """A moment for a line that is about to run, or one for each step that an event made."""
    line = recorded.line if recorded.kind == "line" else None
    moments = []
    for step in [after] if line else range(before + 1, after + 1):
        changed = {call: own for call, own in recorded.seen.items() if known.get(call) != own}
        known |= changed
        moments.append(Moment(step, recorded.call.index, line, changed))
    return moments


def _source_at(defined: Definition) -> list[tuple[int, str]]:
    """A function's numbered lines, or none where Python kept no source."""
    file, first = defined
    lines = linecache.getlines(file)[first - 1 :]
    try:
        block = inspect.getblock(lines)
    except (TokenError, SyntaxError):  # a lambda in the middle of a longer statement
        block = lines[:1]
    return list(enumerate(dedent("".join(block).expandtabs(4)).rstrip().splitlines(), first))
