"""Reading a value that a learner typed, so that its style makes no difference to the equality."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

WORDS = {"yes": True, "true": True, "no": False, "false": False}


def as_meant(typed: Any, wanted: Any) -> Any:
    """The typed value in the form of `wanted`, as far as it can be read so.

    >>> as_meant("1,023", 7), as_meant("Yes", False), as_meant("3, 2 1", [0]), as_meant(" c", "C")
    (1023, True, [3, 2, 1], 'C')
    """
    if isinstance(wanted, dict) and isinstance(typed, dict):
        keyed = {spelt_as(key, wanted): item for key, item in typed.items()}
        meant = {key: as_meant(item, wanted.get(key)) for key, item in keyed.items()}
        return meant if len(meant) == len(typed) else typed
    if isinstance(wanted, list | tuple | set) and wanted:
        items = _items(typed, wanted) if isinstance(typed, str) else typed
        if not isinstance(items, list | tuple | range):
            return typed
        examples = [*wanted, *[next(iter(wanted))] * len(items)]
        if isinstance(wanted, set):
            items = [spelt_as(item, wanted) for item in items]
        return list(map(as_meant, items, examples))
    if isinstance(typed, str):
        return _text_as_meant(typed, wanted)
    if isinstance(typed, int) and isinstance(wanted, str) and wanted.isdigit():
        return wanted if typed == int(wanted) else typed
    return typed


def spelt_as(typed: Any, choices: Collection[Any]) -> Any:
    """The choice that differs from the typed text only in case and spacing, or else the text."""
    if not isinstance(typed, str) or typed in choices:
        return typed
    words = typed.casefold().split()
    texts = (each for each in choices if isinstance(each, str))
    return next((each for each in texts if each.casefold().split() == words), typed)


def _text_as_meant(text: str, wanted: Any) -> Any:
    if isinstance(wanted, bool):
        return WORDS.get(text.strip().casefold(), text)
    if isinstance(wanted, int | float):
        for number in int, float:
            with suppress(ValueError):
                return number(re.sub(r",(?=\d{3})", "", text))
    return spelt_as(text, [wanted])


def _items(text: str, wanted: Collection[Any]) -> list[str]:
    """The items of a list that was typed as text."""
    if all(isinstance(item, str) and len(item) == 1 for item in wanted):  # "AC", "A to C"
        return re.findall(r"\w", re.sub(r"\bto\b", "", text))
    is_flat = all(isinstance(item, int | float | str) and " " not in str(item) for item in wanted)
    return re.split(r"[,\s]+" if is_flat else r"[,\n]+", text.strip("[]() \n"))
