"""Telling a function that is right but slow from one that never ends."""

from typing import Any

from hanoi_kit.exercises.catalog import Check
from hanoi_kit.exercises.checks import Wrong

# On a huge case, a method that takes one step at a time runs out of time or out of stack.
RUNAWAYS = ("endless-loop", "too-slow", "endless-recursion", "too-deep")


def in_time(large_cases: Check, advice: str) -> Check:
    """For a check that follows one on small cases: a call that has to be stopped is too slow."""

    def check(function: Any) -> None:
        try:
            large_cases(function)
        except Wrong as wrong:
            if wrong.verdict.mistake not in RUNAWAYS:
                raise
            raise Wrong(
                f"It is right on the small cases, but too slow to finish a large one. {advice}",
                "too-slow",
            ) from None

    return check
