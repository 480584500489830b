"""A timeline, read step by step: what is on the pegs and on the stack, and what just happened."""

from bisect import bisect_right
from collections.abc import Iterator

from hanoi_kit.rules import Move, State
from hanoi_kit.timeline import Call, Timeline, lineage


def signature(call: Call) -> str:
    """A call, as it could be typed.

    >>> signature(Call("fib", (("n", "3"),), None))
    'fib(n=3)'
    """
    return f"{call.name}({', '.join(f'{name}={value}' for name, value in call.arguments)})"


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
        if call == self.running(step):
            return "running"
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
