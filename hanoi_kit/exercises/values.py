"""Comparing a learner's value with the right one, whatever its style."""

import re
from collections.abc import Callable, Collection, Mapping, Set
from contextlib import suppress
from functools import partial
from numbers import Real
from typing import Any

from hanoi_kit.feedback.calls import quoted

WORDS = {"yes": True, "true": True, "no": False, "false": False}


def shown(value: Any) -> str:
    """The value as short code, in backticks, for a message."""
    return quoted(_plain(value))


def same(got: Any, wanted: Any, typed: bool = True) -> bool:
    """Whether `got` says what `wanted` says. A wanted set means that order doesn't matter.

    >>> same([("a", "C")], (["A", "C"],)), same(7.0, 7), same(True, 1), same([2, 1], {1, 2})
    (True, True, False, True)
    """
    got, alike = _plain(got), partial(same, typed=typed)
    if isinstance(wanted, bool):  # `stack and ...` gives an empty stack for False
        return isinstance(got, int | tuple | list) and (got or False) == wanted
    if isinstance(wanted, Real):
        return isinstance(got, Real) and not (typed and isinstance(got, bool)) and got == wanted
    if isinstance(wanted, str) and isinstance(got, str):
        return got.casefold().split() == wanted.casefold().split() if typed else got == wanted
    if isinstance(wanted, Mapping):
        return isinstance(got, Mapping) and _in_any_order(got.items(), wanted.items(), alike)
    if not isinstance(wanted, Collection) or isinstance(wanted, str):
        return got is wanted
    if not isinstance(got, Collection) or isinstance(got, str | Mapping):
        return False
    if isinstance(wanted, Set):
        return _in_any_order(got, wanted, alike)
    return not isinstance(got, Set) and len(got) == len(wanted) and all(map(alike, got, wanted))


def same_result(got: Any, wanted: Any) -> bool:
    """For what a function worked out: text must be exact, and a test may count as 1 or 0.

    >>> same_result("a", "A"), same_result(True, 1)
    (False, True)
    """
    return same(got, wanted, typed=False)


def as_meant(typed: Any, wanted: Any) -> Any:
    """Read a value that was typed as text, where `wanted` is not text.

    >>> as_meant("1,023", 7), as_meant("Yes", False), as_meant("3, 2 1", [0])
    (1023, True, [3, 2, 1])
    """
    typed = _plain(typed)
    if isinstance(wanted, Mapping):
        if not (isinstance(typed, Mapping) and wanted):
            return typed
        example = next(iter(wanted.values()))
        return {key: as_meant(item, wanted.get(key, example)) for key, item in typed.items()}
    if isinstance(wanted, list | tuple | Set) and wanted:
        example = next(iter(wanted))
        if isinstance(typed, str):
            typed = _items(typed, wanted)
        if isinstance(typed, list | tuple):
            examples = [*wanted, *[example] * len(typed)]
            return list(map(as_meant, typed, examples))
    elif isinstance(typed, str) and isinstance(wanted, bool):
        return WORDS.get(typed.strip().casefold(), typed)
    elif isinstance(typed, str) and isinstance(wanted, Real):
        digits = re.sub(r",(?=\d{3})", "", typed)
        for number in int, float:
            with suppress(ValueError):
                return number(digits)
    elif isinstance(typed, int) and isinstance(wanted, str):
        return str(typed) if wanted.isdigit() and typed.bit_length() < 1000 else typed
    return typed


def _items(text: str, wanted: Collection[Any]) -> list[str]:
    """The items of a list that was typed as text."""
    if all(isinstance(item, str) and len(item) == 1 for item in wanted):  # pegs: "AC", "A to C"
        return re.findall(r"\w", re.sub(r"\bto\b", "", text))
    is_flat = all(isinstance(item, Real | str) and " " not in str(item) for item in wanted)
    return re.split(r"[,\s]+" if is_flat else r"[,\n]+", text.strip("[]() \n"))


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's, without importing NumPy."""
    return (
        value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value
    )


def _in_any_order(
    got: Collection[Any], wanted: Collection[Any], alike: Callable[..., bool]
) -> bool:
    if len(got) != len(wanted):
        return False
    left = list(got)
    for item in wanted:
        index = next((i for i, mine in enumerate(left) if alike(mine, item)), None)
        if index is None:
            return False
        del left[index]
    return True
