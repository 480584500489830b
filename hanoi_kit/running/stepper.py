"""A recorder that also notes each line, what is printed, and the frames' variables."""

import time
from types import FrameType
from typing import Any

from hanoi_kit.running.recorder import Recorder
from hanoi_kit.timeline import Event, Moment
from recursion_tutor.values.text import text_of

PRINTED_LINES = 40
FRAMES = 13  # from the top of the stack: as many as the player shows, and one that has just ended
MOMENTS, SECONDS = 4_000, 0.4  # a longer run goes on, with only its calls recorded


class Stepper(Recorder):
    """Waiting frames are read again each time, since a deeper call may change a list of theirs."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self.moments: list[Moment] = []
        self._variables: dict[int, dict[str, str]] = {}  # as last seen, for each call
        self._looking, self._seconds = True, 0.0
        self._line: int | None = None  # the last that the running call began
        self._read = 0  # how much of the printed text

    def entered(self, frame: FrameType) -> None:
        self._note_printing()
        super().entered(frame)
        self._look(self.stack)

    def stepped(self, frame: FrameType) -> None:
        if self._looking and self.stack and self.stack[-1][0] is frame:
            self._note_printing()
            self._look(self.stack, frame.f_lineno)
        self._line = frame.f_lineno

    def left(self, frame: FrameType, value: Any) -> None:
        self._note_printing()
        frames = self.stack[-FRAMES:]
        super().left(frame, value)
        self._look(frames)
        self._line = self.stack[-1][0].f_lineno if self.stack else None

    def _note_printing(self) -> None:
        """Printing is a step, to show whether it comes before or after a call's own calls."""
        if self.stack and not self.out.closed and self.out.tell() > self._read:
            self.out.seek(self._read)
            lines = self.out.read().strip().split("\n", PRINTED_LINES)
            self._read = self.out.tell()
            call = self.stack[-1][1]
            self.events += [Event("print", call, text_of(s.strip()), self._line) for s in lines]

    def _look(self, frames: list[tuple[FrameType, int]], line: int | None = None) -> None:
        """Add a moment for each new event, and then one for the line that is about to run."""
        if not self._looking:
            return
        seen = self.moments[-1].step if self.moments else 0
        new: list[tuple[int, int | None, int | None]] = [
            (step, event.call, None) for step, event in enumerate(self.events[seen:], seen + 1)
        ]
        if line:
            new.append((len(self.events), frames[-1][1], line))
        if new:
            began = time.thread_time()
            self.moments.append(Moment(*new[0], self._changes(frames[-FRAMES:])))
            self.moments += [Moment(*each, {}) for each in new[1:]]
            self._seconds += time.thread_time() - began
            self._looking = len(self.moments) < MOMENTS and self._seconds < SECONDS

    def _changes(self, frames: list[tuple[FrameType, int]]) -> dict[int, dict[str, str]]:
        now = {call: _own_variables(frame) for frame, call in frames}
        changed = {call: now[call] for call in now if now[call] != self._variables.get(call)}
        self._variables |= changed
        return changed


def _own_variables(frame: FrameType) -> dict[str, str]:
    """Those of an enclosing function belong to its frame, and an inner `def` is not data."""
    return {
        name: text_of(value)
        for name, value in frame.f_locals.items()
        if name.isidentifier() and name not in frame.f_code.co_freevars and not callable(value)
    }
