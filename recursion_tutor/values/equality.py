"""The one rule for whether a result is the one that was wanted."""

from cmath import isclose
from collections.abc import Collection
from contextlib import suppress
from numbers import Number
from typing import Any

from recursion_tutor.values.plain import Instance, to_plain
from recursion_tutor.values.text import text_of


def equal(got: Any, wanted: Any, *, tuple_as_list: bool = False, any_order: bool = False) -> bool:
    """Compare two values as plain data, so that an answer's own `==` is never asked.

    Numbers go by value, to nine digits where a float is wanted, and objects by class and fields.
    `any_order` frees the order of the outermost list.

    >>> equal([0.1 + 0.2], [0.3]), equal(0.1 + 0.9 - 1e-15, 1), equal((1, 2), [1, 2])
    (True, False, False)
    >>> equal((2, 1), [1, 2], tuple_as_list=True, any_order=True)
    True
    """
    got, wanted = to_plain(got), to_plain(wanted)
    try:
        if any_order and _are_sequences(got, wanted, tuple_as_list):
            return _same_items(got, wanted, tuple_as_list)
        return _same(got, wanted, tuple_as_list)
    except RecursionError:  # sets of objects that hold those very sets
        return False


def _same(got: Any, wanted: Any, tuple_as_list: bool) -> bool:
    with suppress(RecursionError, ArithmeticError):
        if got == wanted:
            return True
    waiting, met = [(got, wanted)], set()
    while waiting:
        got, wanted = waiting.pop()
        if (id(got), id(wanted)) in met:
            continue
        met.add((id(got), id(wanted)))
        if (pairs := _parts_to_compare(got, wanted, tuple_as_list)) is None:
            return False
        waiting += pairs
    return True


def _parts_to_compare(got: Any, wanted: Any, tuple_as_list: bool) -> list[tuple[Any, Any]] | None:
    """The pairs of parts that have to be equal in their turn, or None if the two differ already."""
    if _are_sequences(got, wanted, tuple_as_list):
        return list(zip(got, wanted, strict=True)) if len(got) == len(wanted) else None
    if isinstance(got, Instance) and isinstance(wanted, Instance):
        alike = (got.kind, got.text) == (wanted.kind, wanted.text)
        return [(got.fields, wanted.fields)] if alike else None
    if isinstance(got, dict) and isinstance(wanted, dict):
        if got.keys() == wanted.keys():
            return [(got[key], wanted[key]) for key in wanted]
        same = _same_items(got.items(), wanted.items(), tuple_as_list)
    elif isinstance(got, set | frozenset) and isinstance(wanted, set | frozenset):
        same = _same_items(got - wanted, wanted - got, tuple_as_list)
    elif isinstance(got, Number) and isinstance(wanted, Number):
        same = _same_number(got, wanted)
    else:
        same = type(got) is type(wanted) and got == wanted
    return [] if same else None


def _are_sequences(got: Any, wanted: Any, tuple_as_list: bool) -> bool:
    both = isinstance(got, list | tuple) and isinstance(wanted, list | tuple)
    return both and (tuple_as_list or type(got) is type(wanted))


def _same_number(got: Any, wanted: Any) -> bool:
    try:
        if isinstance(wanted, float | complex):
            both_nan = got != got and wanted != wanted
            return both_nan or isclose(complex(got), wanted, abs_tol=1e-12)
        return bool(got == wanted)
    except (ArithmeticError, ValueError):  # too large for a float
        return False


def _same_items(got: Collection[Any], wanted: Collection[Any], tuple_as_list: bool) -> bool:
    if len(got) != len(wanted):
        return False
    # Sorted by their text, partners nearly always meet at the first try.
    left = sorted(got, key=_long_text, reverse=True)
    for item in sorted(wanted, key=_long_text):
        places = reversed(range(len(left)))
        partner = next((i for i in places if _same(left[i], item, tuple_as_list)), None)
        if partner is None:
            return False
        del left[partner]
    return True


def _long_text(value: Any) -> str:
    return text_of(value, 200)
