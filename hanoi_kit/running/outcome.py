"""What a guarded run is allowed, and what came of it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from recursion_tutor.running.source_lines import SourceLine

Reason = Literal["depth", "calls", "lines", "time", "memory", "output", "yields", "input", "exit"]


@dataclass(frozen=True)
class Limits:
    depth: int = 700  # the learner's calls, one inside another
    lines: int = 1_500_000  # lines of the learner's code
    seconds: float = 1.2  # of the processor, so a busy machine or a sleep fails nobody
    memory: int = 150 * 2**20  # bytes of growth
    output: int = 1_000_000  # characters printed
    yields: int = 200_000


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None  # a generator or other iterator is run to its end, and given as a list
    yielded: bool = False  # whether that happened
    printed: str = ""
    error: BaseException | None = None
    stopped: Reason | None = None
    stack: list[SourceLine] = field(default_factory=list)  # at the error or stop, outermost first
    loop: SourceLine | None = None  # the top of the loop that was going round at the stop
    calls: int = 0  # of the learner's functions; each resumption of a generator counts too
    depth: int = 0  # the most calls of any one function that were under way at once
    kit_calls: set[str] = field(default_factory=set)  # the kit's functions that ran, by name

    @property
    def finished(self) -> bool:
        return self.error is None and self.stopped is None

    @property
    def recursed(self) -> bool:
        """Whether a function called itself, directly or through others."""
        return self.depth > 1
