"""A run as plain data: the calls that were made, and what happened in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from hanoi_kit.limits import Peg
from hanoi_kit.rules import PEGS, Move, State, Walk, broken_rule, start_state, walk

Ways = frozenset[tuple[str, str]]  # the (source, target) pairs that a disk may take, in lower case


class Call(NamedTuple):
    """One call of a function: a node of the call tree."""

    name: str
    arguments: tuple[tuple[str, str], ...]  # each name, with its value as text at the call
    parent: int | None  # the caller's index in Timeline.calls
    line: int | None = None  # where the caller waits for this call
    code: str = ""  # the text of that line
    defined: tuple[str, int] | None = None  # the file and line where its function begins


def lineage(calls: Sequence[Call], call: int | None) -> Iterator[int]:
    """A call, its caller, that one's caller, and so on."""
    while call is not None:
        yield call
        call = calls[call].parent


class Event(NamedTuple):
    """One thing that happened. A call that was cut short has no "return" or "raise"."""

    kind: Literal["call", "return", "raise", "yield", "print", "move"]
    call: int | None  # its index in Timeline.calls; None for a move that no call made
    value: str = ""  # what was returned, raised, yielded or printed; "" for a return of None
    line: int | None = None  # the line of that call's code on which it happened


class Moment(NamedTuple):
    """A look at the frames' variables: after an event, or before a line runs."""

    step: int  # how many events came before
    call: int | None
    line: int | None  # the line that is about to run; None after an event
    changed: dict[int, dict[str, str]]  # all the variables of each call where any has changed


@dataclass
class Timeline:
    """Everything that the player shows. The k-th "move" event makes the k-th move."""

    calls: list[Call] = field(default_factory=list)  # in the order that they began
    events: list[Event] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # only the last one may be illegal
    n: int | None = None  # the number of disks; None for a run that has no pegs
    pegs: tuple[Peg, Peg, Peg] = PEGS  # source, spare, target
    note: str = ""  # how the run ended, in a sentence or two
    view: Literal["calls", "stack", "triangle"] = "calls"  # what the solver works with
    moments: list[Moment] = field(default_factory=list)  # a long run has only its first
    start: State | None = None  # where the disks begin, if not as a tower on the first of `pegs`
    allowed: Ways | None = None  # None for the usual rules

    @cached_property
    def walk(self) -> Walk:
        """The states that the moves pass through."""
        return walk(self.start or start_state(self.n or 0, self.pegs), self.moves, self._broken)

    def _broken(self, state: State, move: Move) -> str | None:
        way = str(move.source).casefold(), str(move.target).casefold()
        if (rule := broken_rule(state, move)) or self.allowed is None or way in self.allowed:
            return rule
        return f"these rules don't let a disk go straight from {move.source} to {move.target}"

    # Steps are counted like moves: step k is the moment after k events.

    @cached_property
    def move_steps(self) -> list[int]:
        """The step at which each move is made."""
        return [step for step, event in enumerate(self.events, start=1) if event.kind == "move"]

    @cached_property
    def depths(self) -> list[int]:
        """The size of the stack at each step."""
        levels: dict[int | None, int] = {None: 0}
        for i, call in enumerate(self.calls):
            levels[i] = levels[call.parent] + 1
        depths = [0]
        for kind, index, _, _ in self.events:
            ends = kind in ("return", "raise")
            if self.view == "stack":  # a node may outlast its parent here, so keep count
                depths.append(depths[-1] + (kind == "call") - ends)
            else:
                depths.append(levels[index] - ends)
        return depths


def tree_timeline(n: int, view: Literal["calls", "stack"]) -> Timeline:
    """The solution as a walk of its tree, by recursive calls or with an explicit stack.

    A call stays on the stack until both halves are done. The explicit stack
    drops a node as soon as the node's turn to move has come.
    """
    timeline = Timeline(n=n, view=view)

    def visit(n: int, source: Peg, spare: Peg, target: Peg, parent: int | None) -> None:
        if n == 0:
            return
        node = len(timeline.calls)
        values = {"n": n, "source": source, "spare": spare, "target": target}
        arguments = tuple((name, repr(value)) for name, value in values.items())
        timeline.calls.append(Call("node" if view == "stack" else "solve", arguments, parent))
        timeline.events.append(Event("call", node))
        visit(n - 1, source, target, spare, node)
        if view == "stack":
            timeline.events.append(Event("return", node))
        timeline.events.append(Event("move", node))
        timeline.moves.append(Move(n, source, target))
        visit(n - 1, spare, source, target, node)
        if view == "calls":
            timeline.events.append(Event("return", node))

    visit(n, *PEGS, None)
    return timeline
