"""A run as the player shows it: its calls, and what happened in what order.

Step k is the moment after k events.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from recursion_tutor.player.folding import Function, Link, folded_functions
from recursion_tutor.player.panel import READY, Caption, Panel
from recursion_tutor.wording import counted

Definition = tuple[str, int]  # the file and line where a function begins


class Call(NamedTuple):
    """One call, with its arguments as text: a node of the tree."""

    name: str
    arguments: tuple[tuple[str, str], ...]  # each name, with its value at the call
    parent: int | None  # the caller's index in Timeline.calls
    line: int | None = None  # where the caller waits for this call
    code: str = ""  # the text of that line
    defined: Definition | None = None
    in_loop: bool = False  # the caller's line is in a loop
    is_wrapped: bool = False  # the caller is a decorator's wrapper round this function
    outer: tuple[tuple[str, str], ...] = ()  # a closure's variables that change, as it was called
    label: tuple[str, ...] | None = None  # what the tree shows, if not the arguments

    @property
    def text(self) -> str:
        """The call, as it could be typed.

        >>> Call("fib", (("n", "3"),), None).text
        'fib(n=3)'
        """
        call = f"{self.name}({_assignments(self.arguments)})"
        return f"{call} with {_assignments(self.outer)}" if self.outer else call


def _assignments(variables: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name}={value}" for name, value in variables)


class Event(NamedTuple):
    """One thing that happened. A call that was cut short has no "return" or "raise"."""

    kind: Literal["call", "return", "raise", "yield", "print", "panel"]  # "panel" is seen there
    call: int | None = None  # its index in Timeline.calls
    value: str = ""  # what was returned, raised, yielded or printed; "" for a return of None
    line: int | None = None  # the line of that call's code on which it happened


class Moment(NamedTuple):
    """A look at the frames' variables: after an event, or before a line runs."""

    step: int
    call: int | None
    line: int | None  # the line that is about to run; None after an event
    changed: dict[int, dict[str, str]]  # all the variables of each call where any has changed


@dataclass
class Timeline:
    """Everything that the player shows. To change its calls or events, make a new one."""

    calls: list[Call] = field(default_factory=list)  # in the order that they began
    events: list[Event] = field(default_factory=list)
    note: str = ""  # how the run ended, in a sentence or two
    moments: list[Moment] = field(default_factory=list)  # a long run has only its first
    sources: dict[Definition | None, list[tuple[int, str]]] = field(default_factory=dict)
    is_list: bool = False  # whether the "calls" are nodes, pushed on a list and popped from it
    labels: dict[int, str] = field(default_factory=dict)  # for the tree, in place of arguments
    dead_ends: set[int] = field(default_factory=set)  # calls that the tree crosses out
    repeats: set[int] = field(default_factory=set)  # calls whose problem was answered before
    panel: Panel | None = None

    @property
    def last(self) -> int:
        return len(self.events)

    def up_to(self, step: int) -> "Timeline":
        """The same run, cut short after a step."""
        events = self.events[:step]
        calls = self.calls[: sum(event.kind == "call" for event in events)]
        moments = [moment for moment in self.moments if moment.step <= step]
        return replace(self, calls=calls, events=events, moments=moments)

    def steps_of(self, *kinds: str) -> list[int]:
        return [step for step, event in enumerate(self.events, start=1) if event.kind in kinds]

    def event_at(self, step: int) -> Event:
        """The event that led to a step."""
        return self.events[step - 1] if step else Event("panel")

    @cached_property
    def began(self) -> list[int]:
        """The step at which each call began."""
        return self.steps_of("call")

    @cached_property
    def ended(self) -> list[int]:
        """The step at which each call ended, or one past the last if it was cut short."""
        ended = [self.last + 1] * len(self.calls)
        for step, (kind, call, _, _) in enumerate(self.events, start=1):
            if call is not None and kind in ("return", "raise"):
                ended[call] = step
        return ended

    def ending(self, call: int) -> Event:
        """How a call ended. One that was cut short gives an event with no value."""
        return self.event_at(self.ended[call] if self.ended[call] <= self.last else 0)

    @cached_property
    def depths(self) -> list[int]:
        """The size of the stack at each step."""
        levels: dict[int | None, int] = {None: 0}
        for i, call in enumerate(self.calls):
            levels[i] = levels[call.parent] + 1
        depths = [0]
        for kind, index, _, _ in self.events:
            ends = kind in ("return", "raise")
            if self.is_list:  # a node may outlast its parent here, so keep count
                depths.append(depths[-1] + (kind == "call") - ends)
            else:
                depths.append(levels[index] - ends)
        return depths

    def lineage(self, call: int | None) -> Iterator[int]:
        """A call, its caller, that one's caller, and so on."""
        while call is not None:
            yield call
            call = self.calls[call].parent

    def stack(self, step: int) -> list[int]:
        """The calls on the stack, top first."""
        return [call for call in self.lineage(self.event_at(step).call) if step < self.ended[call]]

    def running(self, step: int) -> int | None:
        if self.is_list:  # a node is popped first, and then does its work
            return self.event_at(step).call
        return next(iter(self.stack(step)), None)

    @property
    def stack_title(self) -> str:
        return "The stack: a list of nodes" if self.is_list else "The call stack"

    @cached_property
    def folded_calls(self) -> set[int]:
        """The calls that the tree leaves out."""
        functions: list[Function] = [(call.name, call.defined) for call in self.calls]
        links = {
            (functions[call.parent], function, call.in_loop, call.is_wrapped)
            for function, call in zip(functions, self.calls, strict=True)
            if call.parent is not None
        }
        folded = folded_functions({Link(*link) for link in links})
        return {i for i, function in enumerate(functions) if function in folded}

    def tree_of(self, calls: Mapping[int, Call]) -> dict[int, Call]:
        """Those of these calls that the tree shows, each under its nearest caller that it shows."""
        nearest: dict[int | None, int | None] = {None: None}
        shown = {}
        for i, call in calls.items():
            nearest[i] = nearest[call.parent]
            if i not in self.folded_calls:
                shown[i], nearest[i] = call._replace(parent=nearest[i]), i
        return shown or {i: call for i, call in calls.items() if call.parent is None}

    @cached_property
    def folded(self) -> Counter[str]:
        """How many calls of each function the tree leaves out."""
        return Counter(self.calls[i].name for i in sorted(self.folded_calls))

    @property
    def size_of_tree(self) -> str:
        return counted(len(self.calls) - self.folded.total(), "call")

    @property
    def count_of_calls(self) -> str:
        """The calls in the tree, and the helpers' apart, so that every note counts alike."""
        more = f" (and {self.folded.total():,} more of {', '.join(self.folded)})"
        return self.size_of_tree + (more if self.folded else "")

    def stops(self, way: str) -> Sequence[int]:
        """The step for each value of the slider, in one of the ways to step."""
        if self.panel and self.panel.steps and way == self.panel.step_name:
            return [0, *self.panel.steps]
        return range(self.last + 1)

    def caption(self, step: int) -> Caption:
        """What just happened, in words."""
        if self.panel and (k := self.panel.picture_at(step)) != self.panel.picture_at(step - 1):
            return self.panel.caption(k)
        kind, index, value, _ = self.event_at(step)
        if index is None:
            return self.panel.caption(0) if self.panel else READY
        call = self.calls[index].text
        if self.is_list:
            return Caption(f"Push {call}." if kind == "call" else f"Pop {call}.")
        if kind == "call":
            return Caption(f"Call {call}.")
        return Caption(f"{call} {kind}s {value}." if value else f"{call} {kind}s.")
