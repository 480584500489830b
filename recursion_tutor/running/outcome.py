"""What came of one run."""

import traceback
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from recursion_tutor.running.source_lines import SourceLine

Reason = Literal[
    "steps", "depth", "output", "yields", "calls", "time", "memory", "stack", "input", "exit"
]


class Error(NamedTuple):
    """An exception, as plain data."""

    type: str  # such as "IndexError"
    text: str  # the last line of its traceback

    @classmethod
    def of(cls, error: BaseException) -> Self:
        lines = traceback.format_exception_only(error)
        text = next((line for line in lines if not line.startswith(" ")), lines[-1])
        return cls(type(error).__name__, text.strip()[:2000])

    def __str__(self) -> str:
        return self.text if len(self.text) <= 200 else self.text[:200] + "..."


@dataclass
class Outcome:
    value: Any = None  # a generator or other iterator is run to its end, and given as a list
    yielded: bool = False  # whether that happened
    printed: str = ""
    error: Error | None = None
    stopped: Reason | None = None
    stack: list[SourceLine] = field(default_factory=list)  # at the error or stop, outermost first
    loop: SourceLine | None = None  # the top of the loop that was going round at the stop
    steps: int = 0  # calls and lines of the learner's code
    recursed: bool = False  # whether a function called itself, directly or through others
    functions: set[str] = field(default_factory=set)  # the kit's that ran, as "module.name"

    @property
    def finished(self) -> bool:
        return self.error is None and self.stopped is None

    @property
    def crashed(self) -> bool:
        return self.error is not None or self.stopped in ("input", "exit")

    @property
    def hit_backstop(self) -> bool:
        """Whether it was stopped by the machine's limits, which shows nothing about the code."""
        return self.stopped in ("time", "memory", "stack")
