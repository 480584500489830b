"""A timeline, read step by step: what is on the pegs and on the stack, and what just happened."""

import inspect
import linecache
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from textwrap import dedent
from tokenize import TokenError

from hanoi_kit.rules import Move, State
from hanoi_kit.timeline import Call, Timeline, lineage

Function = tuple[str, tuple[str, int] | None]  # its name, and where it is defined


def signature(call: Call) -> str:
    """A call, as it could be typed.

    >>> signature(Call("fib", (("n", "3"),), None))
    'fib(n=3)'
    """
    return f"{call.name}({', '.join(f'{name}={value}' for name, value in call.arguments)})"


def source_of(defined: tuple[str, int] | None) -> list[tuple[int, str]]:
    """A function's numbered lines, or none where Python kept no source."""
    file, first = defined or ("", 1)
    lines = linecache.getlines(file)[first - 1 :]
    try:
        block = inspect.getblock(lines)
    except (TokenError, SyntaxError):  # a lambda in the middle of a longer statement
        block = lines[:1]
    return (
        list(enumerate(dedent("".join(block).expandtabs(4)).rstrip().split("\n"), first))
        if block
        else []
    )


class Story:
    """Answers about any step of one timeline, with no replay."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.last = len(timeline.events)
        self.began = [0] * len(timeline.calls)
        self.ended = [self.last + 1] * len(timeline.calls)  # a call that was cut short never ends
        self.results: dict[int, str] = {}
        for step, (kind, call, value, _) in enumerate(timeline.events, start=1):
            if call is not None and kind == "call":
                self.began[call] = step
            elif call is not None and kind in ("return", "raise"):
                self.ended[call] = step
                if value:
                    self.results[call] = value
        self.states: list[State] = []
        self.refusal: str | None = None  # why the last move is illegal, if it is
        if timeline.n is not None:
            self.states, self.refusal = list(timeline.walk.states), timeline.walk.rule
            if self.refusal:  # that move leaves the pegs as they were
                self.states.append(self.states[-1])

    @cached_property
    def moments(self) -> dict[int, list[int]]:
        """The indices of the moments at each step."""
        at = defaultdict(list)
        for index, moment in enumerate(self.timeline.moments):
            at[moment.step].append(index)
        return at

    @cached_property
    def variables(self) -> dict[int, list[tuple[int, list[str]]]]:
        """For each call, the moments when its variables changed, and what they then were.

        A parameter that is as it was passed is left out, since the call's signature shows it.
        """
        history = defaultdict(list)
        for index, moment in enumerate(self.timeline.moments):
            for call, variables in moment.changed.items():
                passed = dict(self.timeline.calls[call].arguments)
                own = [
                    f"{name} {'is now' if name in passed else '='} {text}"
                    for name, text in variables.items()
                    if passed.get(name) != text
                ]
                history[call].append((index, own))
        return history

    @cached_property
    def helpers(self) -> set[Function]:
        """The functions that lead to no recursion, in a run that has some."""
        functions = [(call.name, call.defined) for call in self.timeline.calls]
        callees: dict[Function, set[Function]] = {function: set() for function in functions}
        for function, call in zip(functions, self.timeline.calls, strict=True):
            if call.parent is not None:
                callees[functions[call.parent]].add(function)
        helpers: set[Function] = set()
        while more := {each for each in callees.keys() - helpers if callees[each] <= helpers}:
            helpers |= more
        return helpers if len(helpers) < len(callees) else set()

    def calls_in(self, stretch: range) -> dict[int, Call]:
        """The calls that do something in these steps, with their callers."""
        seen: set[int] = set()
        for step in stretch:
            for call in lineage(self.timeline.calls, self.subject(step)):
                if call in seen:
                    break
                seen.add(call)
        return {i: self.timeline.calls[i] for i in sorted(seen)}

    def without_helpers(self, calls: dict[int, Call]) -> dict[int, Call]:
        """The calls that the tree draws."""
        return {
            i: call
            for i, call in calls.items()
            if call.parent is None or (call.name, call.defined) not in self.helpers
        }

    @property
    def stack_title(self) -> str:
        return "The stack: a list of nodes" if self.timeline.view == "stack" else "The call stack"

    def stops(self, way: str) -> Sequence[int]:
        """The step for each value of the slider."""
        by_move = way == "move" and self.timeline.moves
        return [0, *self.timeline.move_steps] if by_move else range(self.last + 1)

    def line(self, step: int) -> int | None:
        return self.timeline.events[step - 1].line if step else None

    def moves_made(self, step: int) -> int:
        return bisect_right(self.timeline.move_steps, step)

    def pegs(self, k: int) -> tuple[State, Move | None, bool]:
        """State k, the move that led to it, and whether that move was refused."""
        moves = self.timeline.moves
        return self.states[k], moves[k - 1] if k else None, bool(self.refusal) and k == len(moves)

    def subject(self, step: int) -> int | None:
        """The call that the last event happened to."""
        return self.timeline.events[step - 1].call if step else None

    def stack(self, step: int) -> Iterator[int]:
        """The calls on the stack, top first."""
        callers = lineage(self.timeline.calls, self.subject(step))
        return (call for call in callers if step < self.ended[call])

    def running(self, step: int) -> int | None:
        if self.timeline.view == "stack":  # a node is popped first, and then makes its move
            return self.subject(step)
        return next(self.stack(step), None)

    def stage(self, call: int, step: int) -> str:
        if step < self.began[call]:
            return "still to come"
        return "waiting" if step < self.ended[call] else "done"

    def sentence(self, step: int) -> str:
        """What just happened, in words."""
        if step == 0:
            return "Ready. Nothing has happened yet."
        kind, index, value, _ = self.timeline.events[step - 1]
        if kind == "move" or index is None:
            return self._move_sentence(self.moves_made(step))
        call = signature(self.timeline.calls[index])
        if self.timeline.view == "stack":
            return f"{'Push' if kind == 'call' else 'Pop'} {call}."
        return f"Call {call}." if kind == "call" else f"{call} {kind}s {value}".strip() + "."

    def _move_sentence(self, k: int) -> str:
        state, move, refused = self.pegs(k)
        if refused or move is None:
            return f"Move {k} is illegal: {self.refusal}."
        disk, total = state[move.target][-1], len(self.timeline.moves)
        sentence = f"Move {k:,} of {total:,}: disk {disk} from {move.source} to {move.target}."
        if self.timeline.view == "triangle":
            sentence += " One peg clockwise." if disk == 1 else " The only other legal move."
        return sentence
