"""Fresh copies of arguments, so that one run can't spoil a case for the next."""

import inspect
import sys
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from recursion_tutor.running.saved_state import SENTINELS
from recursion_tutor.values.plain import ATOMS, Instance, outer_layer

COPYING_ROOM = 12_000  # frames: `deepcopy` takes four for each node of a linked list


def copy_of(value: Any, classes: Mapping[str, type] | None = None) -> Any:
    """A copy that later changes can't reach; or the value itself, if it can't be copied.

    An object whose class has the name of one in `classes` is copied as one of those.
    """
    if type(value) in ATOMS:
        return value
    if type(value) in (list, tuple) and ATOMS.issuperset(map(type, value)):
        return value[:]
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + COPYING_ROOM)
    try:
        copies = dict(SENTINELS.get())
        if classes:
            _remake_objects(value, classes, copies)
        return deepcopy(value, copies)
    except Exception:
        return value
    finally:
        sys.setrecursionlimit(limit)


def copy_for(function: Any, case: tuple[Any, ...]) -> Any:
    """A copy of a case whose objects are of the function's own classes, so `isinstance` works."""
    names = globals_of(function).items()
    return copy_of(case, {name: value for name, value in names if isinstance(value, type)})


def globals_of(function: Any) -> dict[str, Any]:
    """The variables of the notebook or file in which a function was written."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def objects_in(value: Any) -> list[tuple[Any, Instance]]:
    """Each object in a value, at any depth, beside its plain form."""
    found, waiting, met = [], [value], {}
    while waiting:
        if type(each := waiting.pop()) in ATOMS or id(each) in met:
            continue
        met[id(each)] = each  # kept, so that no other gets its id
        if isinstance(layer := outer_layer(each), Instance):
            found.append((each, layer))
            waiting += layer.fields.values()
        elif isinstance(layer, list | tuple | set | frozenset | dict):
            waiting += [*layer, *layer.values()] if isinstance(layer, dict) else layer
    return found


def _remake_objects(value: Any, classes: Mapping[str, type], copies: dict[int, Any]) -> None:
    """Add them to `copies`, which is how `deepcopy` knows what it has copied already."""
    remade = []
    for each, plain in objects_in(value):
        own = classes.get(plain.kind, type(each))
        if own is not type(each) and not plain.text and id(each) not in copies:
            # One with no fields may be the function's own marker of an end, known by `is`.
            markers = (s for s in SENTINELS.get().values() if type(s) is own and not plain.fields)
            copies[id(each)] = next(markers, object.__new__(own))
            remade.append((copies[id(each)], plain.fields))
    for target, fields in reversed(remade):
        for name, part in fields.items():
            object.__setattr__(target, name, deepcopy(part, copies))
