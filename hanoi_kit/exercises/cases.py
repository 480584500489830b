"""Cases for a check: random ones, to catch what a list forgot, and senseless ones."""

from collections.abc import Callable
from random import Random
from typing import Any

Case = tuple[Any, ...]


def drawn(make: Callable[[Random], Case], count: int = 20) -> list[Case]:
    """Up to `count` different cases, shortest first. They are the same on every machine.

    >>> drawn(lambda dice: (dice.choice(["", "ab"]),))
    [('',), ('ab',)]
    """
    dice = Random(count)
    cases = {repr(case): case for case in (make(dice) for _ in range(count))}
    return [cases[text] for text in sorted(cases, key=lambda text: (len(text), text))]


def only(sensible: Callable[..., bool], reference: Callable[..., Any]) -> Callable[..., Any]:
    """A reference that refuses senseless arguments, so that their caller gets the blame."""

    def answer(*case: Any) -> Any:
        if not sensible(*case):
            raise ValueError(f"There is no right result for {case}.")
        return reference(*case)

    return answer


def is_count(n: Any, *_: Any) -> bool:
    return isinstance(n, int) and n >= 0
