"""Records a solver's calls, and finds which call and line made each move, and when."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from copy import copy
from itertools import accumulate
from operator import is_
from types import FrameType
from typing import Any, NamedTuple

from hanoi_course.solver_checks.attempts import Attempt, Pair
from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.disk_lists import Board
from hanoi_course.solver_checks.judge import DOUBTS
from hanoi_course.solver_checks.solver_output import pairs_in, with_moves_read
from hanoi_course.solver_checks.trials import best_calling
from recursion_tutor.running import runner
from recursion_tutor.running.budgets import BRIEF, RUNAWAY, TRACE, Budget
from recursion_tutor.running.call_recorder import Stack, Watch, record
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import SourceLine, name_of
from recursion_tutor.values.text import call_text

ENDLESS = "steps", "yields", "output"


class Origin(NamedTuple):
    step: int  # how many events came before the move
    call: int | None  # None where that can't be told
    line: SourceLine | None = None


class TracedRun(NamedTuple):
    attempt: Attempt
    tree: CallTree
    origins: list[Origin]  # one for each move
    lists: list[tuple[str, list[Any]]]  # those that its calls held, each with a name


def trace_solver(function: Callable[..., Any], n: int, watch: Watch | None = None) -> TracedRun:
    """One recorded run, for the player. What `watch` returns becomes each event's `seen`."""
    with state_kept(function) as state:
        if not (calling := best_calling(function, state)):
            raise TypeError(DOUBTS["uncallable"].format(name=name_of(function)).replace("`", ""))
        # Recording is slow, and the player shows only the beginning of a runaway.
        args, kwargs, _ = calling.arguments(n)
        with state_kept(function):
            stopped = runner.run(calling.function, *args, kwargs=kwargs, budget=TRACE).stopped
        return traced_run(calling, n, RUNAWAY if stopped in ENDLESS else TRACE, watch)


def traced_run(
    calling: Calling, n: int, budget: Budget = BRIEF, watch: Watch | None = None
) -> TracedRun:
    args, kwargs, board = calling.arguments(n)
    call = call_text(calling.function, args, kwargs)
    watcher = _GrowthWatcher(board, watch)
    tree = record(calling.function, *args, kwargs=kwargs, budget=budget, keep=_kept, watch=watcher)
    blank = Attempt(n, call, calling.pegs, tree.outcome, [])
    run = with_moves_read(blank, calling, [*args, *kwargs.values()], board)
    if board.moves:
        origins = watcher.moved
    elif run.style == "printed":
        origins = _printed(run, tree)
    else:
        origins = _yielded(run, tree) or _appended(run, tree, watcher)
        origins = origins or _joined(run, tree, watcher)
    if len(origins) < len(run.moves):
        origins = [Origin(len(tree.events), None)] * len(run.moves)
    lists = [(each.name, each.items) for each in watcher.lists.values()]
    return TracedRun(run, tree, origins[: len(run.moves)], lists)


def _kept(value: Any) -> Any:
    """A shallow copy. A deep one of the moves so far, in every call, would be slow."""
    if type(value) is tuple and len(value) == 2:  # such as a peg's list with its name
        return tuple(copy(part) if isinstance(part, list) else part for part in value)
    return copy(value) if isinstance(value, list | dict) else value


class _WatchedList(NamedTuple):
    name: str
    items: list[Any]
    origins: list[Origin]  # of each item
    held_by: set[CallRecord]


class _GrowthWatcher:
    """Notes the line that was running whenever a disk was moved, or a list or a text grew."""

    def __init__(self, board: Board, other: Watch | None) -> None:
        self.board, self.other = board, other
        self.moved: list[Origin] = []
        self.lists: dict[int, _WatchedList] = {}  # by id
        # For each call's lists and texts: the length, its calls so far, and the last line that
        # added to it without making a call.
        self.growth: dict[CallRecord, dict[str, tuple[int, int, SourceLine | None]]] = {}
        self.steps, self.running = 0, Origin(0, None)

    def __call__(self, stack: Stack) -> Any:
        call, frame = stack[-1]
        before = self.running._replace(step=self.steps)
        self.moved += [before] * (len(self.board.moves) - len(self.moved))
        for name, items in _lists_near(frame):
            each = self.lists.setdefault(id(items), _WatchedList(name, items, [], set()))
            each.origins.extend([before] * (len(items) - len(each.origins)))
            each.held_by.add(call)
        growth = self.growth.setdefault(call, {})
        for name, value in frame.f_locals.items():
            if type(value) in (list, str):
                length, calls, line = growth.get(name, (len(value), 0, None))
                grew = len(value) > length and calls == len(call.children)
                growth[name] = len(value), len(call.children), before.line if grew else line
        # After a call has ended, the next thing to run is the rest of its caller's line.
        call, frame = stack[-2] if call.ended and len(stack) > 1 else stack[-1]
        self.running = Origin(0, call.index, call.at(frame.f_lineno or call.defined.line))
        self.steps += 1
        return (self.other and self.other(stack)) or ()  # never None, so that each look is an event

    def line_that_adds(self, call: CallRecord) -> SourceLine:
        """Where a call put its own move into what it returned; or else its last line."""
        size = len(call.result) if isinstance(call.result, list | str) else None
        lines = (line for length, _, line in self.growth[call].values() if line and length == size)
        return next(lines, last_line(call))


def last_line(call: CallRecord) -> SourceLine:
    return call.at(call.lines[-1]) if call.lines else call.defined


def _lists_near(frame: FrameType) -> Iterator[tuple[str, list[Any]]]:
    """Moves may be gathered in a parameter, an outer variable, a global or an attribute."""
    near = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    near |= {**getattr(frame.f_locals.get("self"), "__dict__", {}), **frame.f_locals}
    return ((name, value) for name, value in near.items() if type(value) is list)


def _printed(run: Attempt, tree: CallTree) -> list[Origin]:
    prints = [(step, event) for step, event in enumerate(tree.events, 1) if event.kind == "print"]
    ends = list(accumulate(len(event.value) for _, event in prints))
    origins = [Origin(step, event.call.index, event.call.at(event.line)) for step, event in prints]
    return [origins[i] for each in run.found if (i := bisect_right(ends, each.at)) < len(ends)]


def _yielded(run: Attempt, tree: CallTree) -> list[Origin]:
    origins = [
        Origin(step, event.call.index, event.call.at(event.line))
        for step, event in enumerate(tree.events, 1)
        if event.kind == "yield" and not event.relayed
    ]
    if run.style == "yielded" and len(origins) == len(run.outcome.value):
        return [origins[each.at] for each in run.found]
    return origins if len(origins) == len(run.moves) else []


def _appended(run: Attempt, tree: CallTree, watcher: _GrowthWatcher) -> list[Origin]:
    """The moves were added to one list, which every call that gave any back had hold of."""
    givers = {call for call in tree.calls if isinstance(call.result, list) and call.result}
    for each in watcher.lists.values():
        if len(each.origins) == len(run.moves) and givers <= each.held_by:
            is_whole = len(tree.calls) == 1 or len(each.held_by) > 1
            if is_whole and pairs_in(each.items, run.pegs) == run.pairs:
                return each.origins
    return []


def _joined(run: Attempt, tree: CallTree, watcher: _GrowthWatcher) -> list[Origin]:
    """A call's moves are its children's, in order, with its own in the gaps between them."""
    began = {e.call: step for step, e in enumerate(tree.events) if e.kind == "call"}
    ended = {e.call: step for step, e in enumerate(tree.events) if e.kind == "return"}
    done: dict[CallRecord, tuple[list[Pair], list[Origin]]] = {}
    for call in reversed(tree.calls):
        moves, origins = pairs_in(call.result, run.pegs), list[Origin]()
        line = watcher.line_that_adds(call)
        parts = {child: done.pop(child) for child in call.children}
        by_identity = _may_have_dropped(call, moves, [part for part, _ in parts.values() if part])
        for child, (part, its_origins) in parts.items():
            starts = range(len(origins), len(moves) - len(part) + 1)
            if child is call.children[-1] and origins:  # look past any like them in the gap
                starts = starts[::-1]
            matches = (i for i in starts if moves[i : i + len(part)] == part)
            if by_identity and isinstance(child.result, list) and len(child.result) == len(part):
                matches = (i for i in matches if all(map(is_, child.result, call.result[i:])))
            start = next(matches, None)
            if part and start is not None:
                own = Origin(began[child], call.index, line)
                origins += [own] * (start - len(origins)) + its_origins
        own = Origin(ended.get(call, len(tree.events)), call.index, line)
        done[call] = moves, origins + [own] * (len(moves) - len(origins))
    return done[tree.calls[0]][1] if tree.calls else []


def _may_have_dropped(call: CallRecord, moves: list[Pair], parts: list[list[Pair]]) -> bool:
    """Its list is too short for its children's moves and its own, so equal ones may be chance."""
    is_list = isinstance(call.result, list) and len(call.result) == len(moves)
    return is_list and len(parts) > 1 and len(moves) <= sum(map(len, parts))
