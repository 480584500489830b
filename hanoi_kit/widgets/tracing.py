"""`trace`: the calls and returns of any function, as a timeline to step through."""

import inspect
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from hanoi_kit.feedback.failures import what_happened
from hanoi_kit.running import guard
from hanoi_kit.running.stepper import PRINTED_LINES, Stepper
from hanoi_kit.solvers import ALGORITHMS
from hanoi_kit.timeline import Call, Event, Timeline
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import counted

LIMITS = guard.Limits(depth=2_500, lines=3_000_000, seconds=1.6, memory=250 * 2**20, output=10**7)
DEEP_CALLS = 24  # how much of an endless recursion is shown
FIRST_STEPS = 400  # and how much of any other runaway
BASE_CASES = 2  # a new memo may begin with this many results


class Memo(NamedTuple):
    name: str
    held: dict[Any, Any]
    size: int  # before the run


class Trace:
    """A recorded run. `result` is what the function gave back, and `calls` how many it took."""

    def __init__(self, result: Any, calls: int, timeline: Timeline) -> None:
        self.result, self.calls, self._timeline = result, calls, timeline

    def __repr__(self) -> str:
        return self._timeline.note

    @cached_property
    def _player(self) -> Any:
        from hanoi_kit.widgets.player import Player

        return Player(lambda _: self._timeline, 0, sizes=None)

    def page(self) -> str:
        """The player as one HTML page, which needs no Python and no network."""
        return str(self._player.page())

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save the player as one HTML page. A different file of that name is left alone."""
        return Path(self._player.save(path))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._player)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._player._repr_mimebundle_(**options)


def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Trace:
    """Run `function(*args)` and record every call and return. In a notebook it shows as a player.

    >>> def factorial(n):
    ...     return 1 if n == 0 else n * factorial(n - 1)
    >>> trace(factorial, 4)
    factorial(4) returned 24, after 5 calls, at most 5 deep.
    """
    check_function(function, "trace(factorial, 4)")
    call, name = call_text(function, args, kwargs), name_of(function)
    algorithm = next((ALGORITHMS[solver] for solver in ALGORITHMS if solver is function), None)
    if algorithm:  # the kit's solvers are lazy, so follow the algorithm behind them
        function(*args, **kwargs)  # which checks the arguments
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.apply_defaults()
        function, args, kwargs = algorithm, bound.args, {}
    recorder, hits = Stepper(function), _cache_hits(function)
    memos = _memos(function)
    outcome = guard.run(function, *args, kwargs=kwargs, limits=LIMITS, watcher=recorder)
    calls = [each._replace(name=name) for each in recorder.calls] if algorithm else recorder.calls
    timeline = beginning(Timeline(calls, recorder.events, moments=recorder.moments), outcome)
    if not calls:  # a cache or a built-in answered, and no Python ran
        timeline.calls = [Call(name, tuple(("value", text_of(arg)) for arg in args), None)]
        ending = Event("return", 0, text_of(outcome.value))
        timeline.events = [Event("call", 0), ending if outcome.finished else Event("raise", 0)]
    if outcome.finished:
        hits = _cache_hits(function) - hits
        timeline.note = f"{call} {_summary(outcome, timeline, len(calls), hits)}"
        timeline.note += _what_memos_spared(memos, outcome)
    else:
        timeline.note = what_happened(outcome, call).replace("`", "")
    _pass_on(outcome.printed)
    return Trace(outcome.value if outcome.finished else None, len(calls), timeline)


def beginning(timeline: Timeline, outcome: guard.Outcome) -> Timeline:
    """A runaway's first calls. A crash is kept whole, since its end is what matters."""
    if outcome.stopped in (None, "input", "exit"):
        return timeline
    steps = FIRST_STEPS
    if outcome.stopped == "depth":
        steps = next((i for i, depth in enumerate(timeline.depths) if depth == DEEP_CALLS), steps)
    return cut(timeline, min(steps, FIRST_STEPS))


def cut(timeline: Timeline, steps: int) -> Timeline:
    """The timeline up to a step."""
    events = timeline.events[:steps]
    calls = timeline.calls[: sum(event.kind == "call" for event in events)]
    moves = timeline.moves[: sum(event.kind == "move" for event in events)]
    moments = [moment for moment in timeline.moments if moment.step <= steps]
    return replace(timeline, calls=calls, events=events, moves=moves, moments=moments)


def _cache_hits(function: Any) -> int:
    return int(function.cache_info().hits) if hasattr(function, "cache_info") else 0


def _memos(function: Any) -> list[Memo]:
    """The dicts that a function can reach and that hold something already."""
    filled = ((variable.name, variable.get()) for variable in State(function).filled())
    return [Memo(name, held, len(held)) for name, held in filled if isinstance(held, dict)]


def _what_memos_spared(memos: list[Memo], outcome: guard.Outcome) -> str:
    """A memo that an earlier run filled cuts a trace short. It is the learner's, so it stays."""
    for name, held, size in memos:
        answered = not outcome.recursed and any(each is outcome.value for each in held.values())
        if answered or len(held) > size > BASE_CASES:
            return (
                f" The dict {name} already held {counted(size, 'result')}, so calls may be "
                f"missing here. To see them all, run the cell that makes {name} again."
            )
    return ""


def _summary(outcome: guard.Outcome, timeline: Timeline, calls: int, hits: int) -> str:
    gave = f"returned {text_of(outcome.value)}"
    if outcome.yielded:
        gave = f"yielded {counted(len(outcome.value), 'value')}"
    if hits and not calls:
        clear = f"{timeline.calls[0].name}.cache_clear()"
        return f"{gave} straight from its cache. To see the calls, run {clear} first."
    summary = f"{gave}, after {counted(calls or 1, 'call')}, at most {max(timeline.depths):,} deep."
    return summary + (f" Its cache answered {hits:,} more, with no need to run." if hits else "")


def _pass_on(printed: str) -> None:
    """Show what the function printed, short of a flood."""
    lines = printed.split("\n", PRINTED_LINES)
    shown = "\n".join(lines[:PRINTED_LINES])[: PRINTED_LINES * 200]
    if printed:
        print(shown.removesuffix("\n") + ("\n..." if printed[len(shown) :].strip() else ""))
