"""Copying, comparing and measuring any arguments and results, the nodes of a tree included.

A linked list may be long and a graph may have cycles, so the walks here are loops.
"""

import sys
from collections import deque
from copy import deepcopy
from math import isclose
from typing import Any, TypeVar

from recursion_tutor.running.saved_state import SENTINELS

Value = TypeVar("Value")
ATOMS = (int, str, float, bool, type(None))
COPYING_ROOM = 12_000  # frames: `deepcopy` takes four for each node of a linked list
INSIDE = 1e-6  # what a number in a list adds to a problem's size: enough to break a tie


def fresh(value: Value) -> Value:
    """A copy that later changes can't reach; or the value itself, if it can't be copied."""
    try:
        return value if type(value) in ATOMS else deepcopy(value, dict(SENTINELS.get()))
    except RecursionError:
        return _with_more_room(value)
    except Exception:
        return value


def _with_more_room(value: Value) -> Value:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + COPYING_ROOM)
    try:
        return deepcopy(value, dict(SENTINELS.get()))
    except Exception:
        return value
    finally:
        sys.setrecursionlimit(limit)


def agree(got: Any, wanted: Any, exactly: bool = False) -> bool:
    """Equality that forgives rounding, and looks inside objects that have no `==` of their own.

    >>> agree([0.1 + 0.2], [0.3]), agree([0.1 + 0.2], [0.3], exactly=True), agree([1], (1,))
    (True, False, False)
    """
    waiting, met = [(got, wanted)], {}
    while waiting:
        pair = got, wanted = waiting.pop()
        if (id(got), id(wanted)) in met or _equal(got, wanted):
            continue
        met[id(got), id(wanted)] = pair  # kept, so that no other pair gets these ids
        mine, theirs = _opened(got), _opened(wanted)
        if isinstance(theirs, dict) and isinstance(mine, dict) and mine.keys() == theirs.keys():
            waiting += [(mine[key], theirs[key]) for key in mine]
        elif type(theirs) in (list, tuple) and type(mine) is type(theirs):
            if len(mine) != len(theirs):
                return False
            waiting += zip(mine, theirs, strict=True)
        elif not (type(got) is type(wanted) is object or not exactly and _close(mine, theirs)):
            return False
    return True


def _equal(got: Any, wanted: Any) -> bool:
    try:
        return got is wanted or bool(got == wanted)
    except Exception:  # an array has no single answer, and a learner's `__eq__` may be broken
        return False


def _close(got: Any, wanted: Any) -> bool:
    if isinstance(got, float | int) and isinstance(wanted, float) and not abs(got) > 1e308:
        return isclose(got, wanted, abs_tol=1e-12) or (got != got and wanted != wanted)
    return False


def _opened(value: Any) -> Any:
    """The outermost layer of a value as a plain list, tuple or dict, if it has parts."""
    if type(value) in ATOMS or callable(value) or isinstance(value, dict):
        return value
    if isinstance(value, list | tuple | deque):
        return tuple(value) if isinstance(value, tuple) else list(value)
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist()
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    fields = getattr(value, "__dict__", slots)
    return {type(value).__name__: fields} if fields else value


def size(case: tuple[Any, ...]) -> float:
    """How big a problem is: its numbers' magnitudes, and how many parts its structures have.

    Beside a whole number, a float is a measurement, such as a fractal's length, and adds nothing.

    >>> size((3,)) < size((-3,)) < size((4,)), size(("ab",)) < size(("abc",))
    (True, True)
    >>> size((2, 90.0)) == size((2, 30.0))
    True
    """
    counted = any(type(each) is int for each in case)
    waiting: list[tuple[Any, float]] = [(case, 1)]
    met, total = {}, 0.0
    while waiting:
        value, weight = waiting.pop()
        if not isinstance(value, (*ATOMS, tuple)) and id(value) in met:
            continue
        met[id(value)] = value
        value = _opened(value)
        if isinstance(value, int) or isinstance(value, float) and not counted:
            total += weight * (min(abs(value), 10**30) + (value < 0) / 2)
        elif isinstance(value, dict | list | tuple | str | set | frozenset | range):
            total += len(value)
        if isinstance(value, dict | list | tuple):
            parts = value.values() if isinstance(value, dict) else value
            waiting += [(part, weight if isinstance(value, tuple) else INSIDE) for part in parts]
    return total
