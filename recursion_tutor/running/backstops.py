"""Notices a run that takes far more time or memory than its count of steps accounts for."""

import gc
import os
import sys
import time
from pathlib import Path
from typing import Literal

from recursion_tutor.running.budgets import MEMORY_GROWTH

CALLS_PER_STEP = 30  # a counted step may take as long as this many calls of an empty function


class Backstops:
    """Made at the first look at a run, which a quick run never gets."""

    def __init__(self, steps: int, slowdown: int, spare_seconds: float) -> None:
        self.step_seconds = slowdown * CALLS_PER_STEP * _seconds_per_call()
        self.steps, self.clock, self.spare = steps, _processor_time(), spare_seconds
        self.most_spare, self.memory = spare_seconds, _memory_in_use()
        self.collections: int | None = _full_collections()

    def reached(self, steps: int, importing: bool) -> Literal["time", "memory"] | None:
        """Look at the run again. Loading a library is not counted against it."""
        clock = _processor_time()
        extra = clock - self.clock - (steps - self.steps) * self.step_seconds
        self.steps, self.clock = steps, clock
        if importing:
            self.memory = _memory_in_use()
        elif self.collections is not None and _full_collections() > self.collections:
            self.collections = None  # the first one walks through all that the kernel holds
        else:
            self.spare = min(self.spare - extra, self.most_spare)  # quick steps save nothing up
        if _memory_in_use() - self.memory > MEMORY_GROWTH:
            return "memory"
        return "time" if self.spare < 0 else None


def _processor_time() -> float:
    return time.perf_counter() if sys.platform == "emscripten" else time.thread_time()


def _seconds_per_call(batch: int = 500, ticks: int = 4) -> float:
    """This machine's speed, so that a slow one is not quicker to stop a run."""

    def empty() -> None: ...

    calls, readings = 0, {time.perf_counter()}
    while len(readings) <= ticks:  # a browser's clock is coarse, and may miss a whole batch
        for _ in range(batch):
            empty()
        calls += batch
        readings.add(time.perf_counter())
    return (max(readings) - min(readings)) / calls


def _full_collections() -> int:
    return int(gc.get_stats()[-1]["collections"])


def _memory_in_use() -> int:
    """Linux says it in a file. Elsewhere a Jupyter kernel has psutil loaded already."""
    try:
        if sys.platform == "linux":
            return int(Path("/proc/self/statm").read_bytes().split()[1]) * os.sysconf(
                "SC_PAGE_SIZE"
            )
        return int(sys.modules["psutil"].Process().memory_info().rss)
    except Exception:  # hidden by a sandbox, which then has a limit of its own
        return 0
