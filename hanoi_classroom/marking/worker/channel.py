"""The worker's end of the line to `grade`, which hears of every step before it is taken.

If the worker dies or overruns, `grade` starts another, and tells it to skip that step.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

from hanoi_classroom.marking.limits import REASONS


class Channel:
    def __init__(
        self, requests: Iterable[bytes], send_line: Callable[[bytes], None], skip: dict[str, str]
    ) -> None:
        self.requests: Iterator[dict[str, Any]] = map(json.loads, requests)
        self.send_line = send_line
        self.skip = skip  # for each step that an earlier worker was stopped in, the reason
        self.step = ""

    def send(self, **message: Any) -> None:
        self.send_line(f"{json.dumps(message)}\n".encode())

    def begin(self, step: str) -> str:
        """Announce a step, unless it must be skipped. Then return why."""
        if step in self.skip:
            return f"it {REASONS[self.skip[step]]}"
        self.step = step
        self.send(step=step)
        return ""

    def stop(self, reason: str) -> NoReturn:
        """Ask `grade` to end this worker, and wait for that. A cell could catch an exception."""
        self.send(stopped=reason)
        next(self.requests, None)
        raise SystemExit
