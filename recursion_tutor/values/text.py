"""Values and calls as short text, for labels and messages."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.plain import Instance, outer_layer

MAX_TEXT = 40


def text_of(value: Any, most: int = MAX_TEXT) -> str:
    """A value in at most `most` characters, as it is now.

    An object shows its fields. Its own `__repr__` is not run, since that may be what is broken.

    >>> text_of(list(range(1000)), 20), text_of({"b": 1, "a": {2, 1}})
    ('[0, 1, 2, 3, 4, ...]', "{'b': 1, 'a': {1, 2}}")
    """
    if type(value) is int and -(10**18) < value < 10**18:
        return str(value)
    text = ""
    try:
        for piece in _pieces(value, most, ()):
            if len(text := text + piece) > most:
                return text[: most - 4] + "..." + _last_character(value, text)
    except Exception:  # an object that is still being built
        return "<...>"
    return text


def _last_character(value: Any, text: str) -> str:
    if text[0] in "[{" or isinstance(outer_layer(value), tuple | Instance | set | frozenset):
        return {"[": "]", "{": "}"}.get(text[0], ")")
    return text[0] if text[0] in "'\"" else text[-1]


def _pieces(value: Any, most: int, inside: tuple[int, ...]) -> Iterator[str]:
    """The text a little at a time, so that a huge value costs no more than a small one."""
    layer = outer_layer(value)
    if id(value) in inside:  # it holds itself
        yield "..."
    elif isinstance(layer, Instance) and layer.text:
        yield " ".join(layer.text.splitlines())
    elif isinstance(layer, int) and layer.bit_length() > 2000:  # Python won't write it out
        yield "<too long to show>"
    elif not (layer and isinstance(layer, list | tuple | dict | set | frozenset | Instance)):
        yield repr(layer[:most] if isinstance(layer, str | bytes) else layer)
    else:
        opening, parts, closing = _brackets_and_parts(value, layer, most)
        yield opening
        for number, (label, part) in enumerate(parts):
            yield ", " * bool(number) + label
            yield from _pieces(part, most, (*inside, id(value)))
        yield closing


def _brackets_and_parts(
    value: Any, layer: Any, most: int
) -> tuple[str, Iterable[tuple[str, Any]], str]:
    if isinstance(layer, Instance):
        return f"{layer.kind}(", (("", part) for part in layer.fields.values()), ")"
    if isinstance(layer, dict):
        return "{", ((f"{text_of(key, most)}: ", part) for key, part in layer.items()), "}"
    if names := getattr(value, "_fields", None):  # a named tuple
        return f"{type(value).__name__}(", zip((f"{n}=" for n in names), layer, strict=True), ")"
    if isinstance(layer, list | tuple):
        opening, closing = "[]" if isinstance(layer, list) else ("(", ",)"[len(layer) > 1 :])
        return opening, (("", part) for part in layer), closing
    # A set's own order differs from one run of Python to the next.
    by_value = {*map(type, layer)} in ({int}, {str})
    return "{", (("", part) for part in sorted(layer, key=None if by_value else text_of)), "}"


def call_text(
    function: Any,
    args: Iterable[Any],
    kwargs: Mapping[str, Any] | None = None,
    most: int = MAX_TEXT,
) -> str:
    """A call as the learner would type it. `function` may be just its name."""
    name = function if isinstance(function, str) else name_of(function)
    named = (f"{key}={text_of(value, most)}" for key, value in (kwargs or {}).items())
    return f"{name}({', '.join([*(text_of(each, most) for each in args), *named])})"
