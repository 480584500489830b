"""Values and calls as short text, for labels and messages."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from recursion_tutor.running.source_lines import name_of

MAX_TEXT = 40


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out an int with thousands of digits.
        return super().repr_int(x, level) if x.bit_length() < 2000 else "<too long to show>"

    def repr_instance(self, x: Any, level: int) -> str:
        """An object with no `repr` of its own shows its parts, and never its address."""
        if getattr(x, "__dict__", None) and repr(x) == object.__repr__(x):
            parts = (self.repr1(part, level - 1) for part in vars(x).values())
            return f"{type(x).__name__}({', '.join(parts) if level > 0 else '...'})"
        text = super().repr_instance(x, level)
        if text.startswith("<") and text.endswith(">"):
            return f"<{name_of(x) if callable(x) else type(x).__name__}>"
        return text


_short = _Short()
_short.maxlist = _short.maxtuple = _short.maxset = _short.maxdeque = 12
_short.maxdict = 6
_short.maxlevel = 5
_short.maxstring = _short.maxother = _short.maxlong = 200


def text_of(value: Any, most: int = MAX_TEXT) -> str:
    """A value in at most `most` characters, as it is now.

    >>> text_of(list(range(1000)), 20)
    '[0, 1, 2, 3, 4, ...]'
    """
    if type(value) is int and -(10**18) < value < 10**18:
        return str(value)
    if type(value) is str and len(value) < most - 2 and value.isprintable():
        return repr(value)
    try:
        flat = type(value) in (list, tuple) and len(value) <= 12 and {*map(type, value)} <= {int}
        text = repr(value) if flat else _short.repr(value)  # reprlib is slow
    except Exception:  # an integer too long to write, or an object that is still being built
        text = "<...>"
    text = " ".join(text.splitlines())
    return text if len(text) <= most else text[: most - 4] + "..." + text[-1]


def call_text(
    function: Any,
    args: Iterable[Any],
    kwargs: Mapping[str, Any] | None = None,
    most: int = MAX_TEXT,
) -> str:
    """A call as the learner would type it."""
    named = (f"{key}={text_of(value, most)}" for key, value in (kwargs or {}).items())
    return f"{name_of(function)}({', '.join([*(text_of(each, most) for each in args), *named])})"
