"""`trace`: the calls and returns of any function, in the player."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.player.labels import LongText, NodeNamer
from recursion_tutor.player.outline import MAX_CALLS, MAX_VALUE, outline_of, traced_calls
from recursion_tutor.player.player import Player
from recursion_tutor.player.recording import PRINTED_LINES, VariableWatcher, timeline_of
from recursion_tutor.player.timeline import Call, Event, Timeline
from recursion_tutor.running.budgets import TRACE
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.values.text import MAX_TEXT, call_text, text_of
from recursion_tutor.wording import counted

BASE_CASES = 2  # a new memo may begin with this many results
NEW_OBJECTS = 200_000  # between one garbage collection and the next, during a trace


class Memo(NamedTuple):
    name: str
    held: dict[Any, Any]
    size: int  # before the run


class Trace(Player):
    """A recorded run. `result` is what the function gave back, and `calls` how many it took."""

    def __init__(self, timeline: Timeline, result: Any, records: list[CallRecord]) -> None:
        super().__init__(timeline)
        self.result, self.calls = result, len(records)
        self._records = records if len(records) <= MAX_CALLS else []

    def outline(self) -> str:
        """The calls as text, in the form that a `trace` exercise asks for.

        >>> def total(n):
        ...     return n and n + total(n - 1)
        >>> print(trace(total, 1).outline())
        total(1) -> 1
            total(0) -> 0
        """
        if not self._records:
            raise ValueError(f"An outline holds 1 to {MAX_CALLS:,} calls. {self.timeline.note}")
        return outline_of(traced_calls(self._records, self.timeline.folded_calls))


def _keeper() -> Callable[[Any], str]:
    """Keeps values as short text, and the first few long ones whole as well."""
    namer, long_values = NodeNamer(), count()

    def keep(value: Any) -> str:
        text = namer.text(value)
        if len(text) < MAX_TEXT or next(long_values) > 10 * MAX_CALLS:
            return text
        text = text if isinstance(text, LongText) else LongText(text)
        text.whole = text_of(value, MAX_VALUE)
        return text

    return keep


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A record is many small objects and no garbage. Searching it again and again is slow."""
    thresholds = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_rare_garbage_collection()
def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Trace:
    """Run `function(*args)` and record every call and return.

    >>> def factorial(n):
    ...     return 1 if n == 0 else n * factorial(n - 1)
    >>> trace(factorial, 4)
    factorial(4) returned 24, after 5 calls, at most 5 deep.
    """
    check_function(function, "trace(factorial, 4)")
    call, hits, memos = call_text(function, args, kwargs), _cache_hits(function), memos_of(function)
    only_call = Call(name_of(function), tuple(("value", text_of(arg)) for arg in args), None)
    keep, watch = _keeper(), VariableWatcher()
    tree = record(function, *args, kwargs=kwargs, budget=TRACE, keep=keep, watch=watch)
    outcome = tree.outcome
    if tree.calls:
        timeline = timeline_of(tree, watcher=watch)
    else:  # a cache or a built-in answered, and no Python ran
        end = Event("return", 0, text_of(outcome.value)) if outcome.finished else Event("raise", 0)
        timeline = Timeline([only_call], [Event("call", 0), end])
    if outcome.finished:
        summary = _summary(outcome, timeline, len(tree.calls), _cache_hits(function) - hits)
        timeline.note = f"{call} {summary}{what_memos_spared(memos, outcome)}"
    else:
        timeline.note = what_happened(outcome, call).replace("`", "")
    _pass_on(outcome.printed)
    return Trace(timeline, outcome.value if outcome.finished else None, tree.calls)


def _cache_hits(function: Any) -> int:
    return int(function.cache_info().hits) if hasattr(function, "cache_info") else 0


def memos_of(function: Any) -> list[Memo]:
    """The dicts that a function can reach and that hold something already."""
    filled = ((variable.name, variable.get()) for variable in State(function).filled())
    return [Memo(name, held, len(held)) for name, held in filled if isinstance(held, dict)]


def what_memos_spared(memos: list[Memo], outcome: Outcome) -> str:
    """A memo that an earlier run filled cuts a trace short. It is the learner's, so it stays."""
    for name, held, size in memos:
        answered = not outcome.recursed and any(each is outcome.value for each in held.values())
        if answered or len(held) > size > BASE_CASES:
            return (
                f" The dict {name} already held {counted(size, 'result')}, so calls may be "
                f"missing here. To see them all, run the cell that makes {name} again."
            )
    return ""


def _summary(outcome: Outcome, timeline: Timeline, calls: int, hits: int) -> str:
    gave = f"returned {text_of(outcome.value)}"
    if outcome.yielded:
        gave = f"yielded {counted(len(outcome.value), 'value')}"
    if hits and not calls:
        clear = f"{timeline.calls[0].name}.cache_clear()"
        return f"{gave} straight from its cache. To see the calls, run {clear} first."
    summary = f"{gave}, after {timeline.count_of_calls}, at most {max(timeline.depths):,} deep."
    return summary + (f" Its cache answered {hits:,} more, with no need to run." if hits else "")


def _pass_on(printed: str) -> None:
    """Show what the function printed, short of a flood."""
    lines = printed.split("\n", PRINTED_LINES)
    shown = "\n".join(lines[:PRINTED_LINES])[: PRINTED_LINES * 200]
    if printed:
        print(shown.removesuffix("\n") + ("\n..." if printed[len(shown) :].strip() else ""))
