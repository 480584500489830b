"""Copying, comparing and measuring any arguments and results, the nodes of a tree included."""

from collections import deque
from copy import deepcopy
from math import isclose
from typing import Any, TypeVar

Value = TypeVar("Value")
ATOMS = (int, str, float, bool, type(None))


def fresh(value: Value) -> Value:
    """A copy that later changes can't reach; or the value itself, if it can't be copied."""
    try:
        return value if type(value) in ATOMS else deepcopy(value)
    except Exception:
        return value


def agree(got: Any, wanted: Any) -> bool:
    """Equality that forgives rounding, and looks inside objects that have no `==` of their own.

    >>> agree([0.1 + 0.2], [0.3]), agree([1], (1,))
    (True, False)
    """
    try:
        if got == wanted:
            return True
    except Exception:  # an array has no single answer, and a learner's `__eq__` may be broken
        pass
    return _close(plain(got), plain(wanted))


def _close(got: Any, wanted: Any) -> bool:
    if isinstance(got, float | int) and isinstance(wanted, float) and abs(got) < 1e308:
        return isclose(got, wanted, abs_tol=1e-12) or (got != got and wanted != wanted)
    if isinstance(wanted, dict) and isinstance(got, dict):
        return got.keys() == wanted.keys() and all(_close(got[key], wanted[key]) for key in got)
    if isinstance(wanted, list | tuple) and type(got) is type(wanted):
        return len(got) == len(wanted) and all(map(_close, got, wanted))
    return type(got) is type(wanted) is object or (got == wanted) is True


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """A value as lists, tuples and dicts. `within` holds what it lies in, to cut cycles short."""
    if type(value) in ATOMS or callable(value):
        return value
    if id(value) in within or len(within) > 200:
        return ... if id(value) in within else id(value)
    within = (*within, id(value))
    if isinstance(value, dict):
        return {key: plain(item, within) for key, item in value.items()}
    if isinstance(value, list | tuple | deque):
        items = [plain(item, within) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist()
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    fields = getattr(value, "__dict__", slots)
    return {type(value).__name__: plain(fields, within)} if fields else value


def size(value: Any) -> float:
    """How big a problem is: a number's magnitude, or how many parts a structure has.

    >>> size((3,)) < size((-3,)) < size((4,)), size(("ab",)) < size(("abc",))
    (True, True)
    """
    return _size(plain(value), 1)


def _size(value: Any, weight: float) -> float:
    if isinstance(value, int | float):
        return weight * (min(abs(value), 10**30) + (value < 0) / 2)
    if isinstance(value, dict):
        return sum(1 + _size(item, 1e-6) for item in value.values())
    if isinstance(value, list | tuple):
        inner = weight if weight == 1 and isinstance(value, tuple) else 1e-6
        return sum(1 + _size(item, inner) for item in value)
    return len(value) if isinstance(value, str | set | frozenset | range) else 0
