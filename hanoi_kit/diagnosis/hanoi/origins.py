"""Finds which call made each move, and when, so that moves and calls share one timeline."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from hanoi_kit.running.recorder import Recorder, parameters_of
from hanoi_kit.timeline import Event
from recursion_tutor.running.source_lines import SourceLine, place_of

MAX_LISTS = 6
CLOSELY = 64  # this many calls have this many of their lines noted
Pairs = list[tuple[Any, ...]]


class Origin(NamedTuple):
    step: int  # how many events came before the move
    call: int | None
    place: SourceLine | None = None


class Growth:
    """How a list, or the printed text, grew: its length at each moment, and who added to it."""

    def __init__(self, measure: Callable[[], int]) -> None:
        self.measure = measure
        self.lengths = [measure()]
        self.origins = [Origin(1, 0)]  # for what was there already

    def origin(self, at: int) -> Origin:
        return self.origins[min(bisect_right(self.lengths, at), len(self.origins) - 1)]


class SolverRecorder(Recorder):
    """Also keeps what is needed to trace a move back to its call and line."""

    room = 40_000

    def __init__(self, function: Any, on_board: list[Any]) -> None:
        super().__init__(function)
        self.moved = Growth(on_board.__len__)
        self.codes: list[CodeType] = []  # these three have one entry for each call
        self.values: list[list[Any]] = []  # the arguments themselves
        self.sites: list[tuple[SourceLine, int] | None] = []  # the line and instruction that called
        self.children: dict[int | None, list[int]] = defaultdict(list)
        self.results: dict[int, tuple[Any, int | None]] = {}  # with a list's length at the time
        self.yields: list[tuple[Any, Origin]] = []
        self.lines: dict[int, list[SourceLine]] = defaultdict(list)  # run by the first few calls
        self.lists: dict[int, tuple[str, list[Any], Growth]] = {}  # those that calls share
        self._adding: dict[int, SourceLine] = {}
        self._sizes: dict[int, tuple[int, int]] = {}
        self._growths = [self.moved]
        self._seen: dict[int, int] = defaultdict(int)
        self._line: tuple[FrameType, int, int] | None = None  # the line that is running

    def begin(self, out: Any) -> None:
        self.printed = Growth(lambda: 0 if out.closed else out.tell())
        self._growths.append(self.printed)

    def _measure(self) -> None:
        for growth in self._growths:
            if (length := growth.measure()) > growth.lengths[-1] and self._line:
                frame, line, call = self._line
                growth.lengths.append(length)
                growth.origins.append(Origin(len(self.events), call, place_of(frame, line)))

    def _now_in(self) -> None:
        if self.stack:
            frame, call = self.stack[-1]
            self._line = frame, frame.f_lineno, call

    def stepped(self, frame: FrameType) -> None:
        self._measure()
        self._now_in()
        if self.stack and len(self.calls) < CLOSELY:
            self._watch_closely(frame, self.stack[-1][1])

    def _watch_closely(self, frame: FrameType, call: int) -> None:
        """Note each line, and the one that adds to the call's own list or text with no call."""
        lines = self.lines[call]
        if len(lines) < CLOSELY:
            size = sum(len(v) for v in frame.f_locals.values() if type(v) in (list, str))
            was, step = self._sizes.get(call, (size, 0))
            if size > was and step == len(self.events):
                self._adding[call] = lines[-1]
            self._sizes[call] = size, len(self.events)
            lines.append(place_of(frame))
        else:
            lines[-1] = place_of(frame)

    def line_that_moves(self, call: int) -> SourceLine | None:
        """The line on which a call most likely put its own move into what it returned."""
        return self._adding.get(call) or next(reversed(self.lines.get(call, ())), None)

    def entered(self, frame: FrameType) -> None:
        self._measure()
        super().entered(frame)

    def left(self, frame: FrameType, value: Any) -> None:
        self._measure()
        super().left(frame, value)
        self._now_in()

    def add_call(self, frame: FrameType, variables: dict[str, Any]) -> None:
        code = frame.f_code
        caller, parent = self.stack[-1] if self.stack else (None, None)
        self.children[parent].append(len(self.calls))
        self.codes.append(code)
        self.values.append([variables.get(name) for name in parameters_of(code)])
        self.sites.append((place_of(caller), caller.f_lasti) if caller else None)
        super().add_call(frame, variables)
        self._seen[id(code)] += 1
        if self._seen[id(code)] <= 2:  # the first call may make the list that the rest share
            self._watch_lists(frame, variables)

    def _watch_lists(self, frame: FrameType, variables: dict[str, Any]) -> None:
        """Moves may be gathered in a parameter, an outer variable, a global or an attribute."""
        near = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
        near |= {**getattr(variables.get("self"), "__dict__", {}), **variables}
        for name, value in near.items():
            if type(value) is list and id(value) not in self.lists and len(self.lists) < MAX_LISTS:
                self.lists[id(value)] = name, value, (growth := Growth(value.__len__))
                self._growths.append(growth)

    def add_return(self, index: int, value: Any) -> None:
        super().add_return(index, value)
        self.results[index] = value, len(value) if type(value) is list else None

    def add_yield(self, frame: FrameType, index: int, value: Any, text: str, relayed: bool) -> None:
        super().add_yield(frame, index, value, text, relayed)
        if not relayed:
            self.yields.append((value, Origin(len(self.events), index, place_of(frame))))

    def result(self, call: int) -> Any:
        """What a call returned, without what its caller added to the same list later."""
        value, length = self.results.get(call, (None, None))
        return value if length is None else value[:length]


def origins_of_items(
    recorder: SolverRecorder, count: int, read: Callable[[Any], Pairs]
) -> list[Origin]:
    """Where each of the `count` moves that were returned or yielded came from."""
    yielded = [origin for value, origin in recorder.yields for _ in read([value])]
    if len(yielded) == count:
        return yielded
    for _, items, growth in recorder.lists.values():
        if len(growth.lengths) > 1:
            added = [growth.origin(at) for at, item in enumerate(items) for _ in read([item])]
            if len(added) == count:
                return added
    joined = _joined(recorder, read)
    return joined if len(joined) == count else [Origin(len(recorder.events), None)] * count


def _joined(recorder: SolverRecorder, read: Callable[[Any], Pairs]) -> list[Origin]:
    """A call's moves are its children's, in order, with its own in the gaps between them."""
    began = {e.call: step for step, e in enumerate(recorder.events, 1) if e.kind == "call"}
    ended = {e.call: step for step, e in enumerate(recorder.events, 1) if e.kind == "return"}
    done: dict[int, tuple[Pairs, list[Origin]]] = {}
    for call in reversed(range(len(recorder.calls))):
        moves, origins, step = read(recorder.result(call)), list[Origin](), began[call]
        for child in recorder.children.get(call, ()):
            part, its_origins = done.pop(child)
            starts = range(len(origins), len(moves) - len(part) + 1)
            # The last child's moves are looked for from the end, past any like them in the gap.
            if child == recorder.children[call][-1] and origins:
                starts = starts[::-1]
            whole = 0 if len(part) == len(moves) and not origins else None  # perhaps renamed
            start = next((i for i in starts if moves[i : i + len(part)] == part), whole)
            if part and start is not None:
                origins += [Origin(step, call)] * (start - len(origins)) + its_origins
            if part or step == began[call]:
                step = ended.get(child, step)
        done[call] = moves, origins + [Origin(step, call)] * (len(moves) - len(origins))
    return done[0][1] if done else []


def with_moves(events: list[Event], origins: list[Origin]) -> list[Event]:
    """The events, with one for each move put in its place."""
    merged: list[Event] = []
    done = 0
    for step, call, place in origins:
        if step < done:  # listed after a move that was made later
            step, call = done, merged[-1].call
        merged += events[done:step]
        if merged and merged[-1][:2] == ("yield", call):  # the move says it all
            merged.pop()
        merged.append(Event("move", call, line=place.line if place else None))
        done = step
    return merged + events[done:]
