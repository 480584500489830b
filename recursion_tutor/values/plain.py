"""Any value as plain data: built-in types only, with none of its author's methods.

A linked list may be long and a graph may have cycles, so the walks here are loops.

>>> from collections import Counter
>>> to_plain([Counter("aab"), range(2)])
[{'a': 2, 'b': 1}, [0, 1]]
>>> from_json(to_json({(1, 2): {3}}))
{(1, 2): {3}}
"""

import sys
from collections import deque
from collections.abc import Mapping, MappingView, Set
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any

ATOMS = frozenset({int, str, float, bool, type(None)})
CONTAINERS: dict[str, Any] = {each.__name__: each for each in (list, tuple, dict, set, frozenset)}
MAX_LAZY = 1_000_000  # a longer range or mapping makes its items on demand, and is not written out
MAX_KEY_PARTS = 10_000  # Python hashes a tuple by recursion, and a huge one can crash it

# A row is [kind, class name, *parts]. A part is an atom, or [the number of another row].
Table = list[list[Any]]


@dataclass(eq=False)
class Instance:
    """An object, by its class's name and its fields. A library's object has only its text."""

    kind: str
    fields: dict[str, Any] = field(default_factory=dict)
    text: str = ""


def outer_layer(value: Any) -> Any:
    """The value as a built-in type or an Instance. Its parts are left as they are."""
    kind = type(value)
    if kind in ATOMS or kind in (list, tuple, dict, set, frozenset, Instance, Fraction, Decimal):
        return value
    # The base class's own methods, which a subclass can't replace.
    for base, convert in _BASES:
        if issubclass(kind, base):
            return convert(value)
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return outer_layer(value.tolist()) if kind.__name__ != "longdouble" else float(value)
    if kind is range and not value[MAX_LAZY:] or issubclass(kind, MappingView):
        return list(value)
    if issubclass(kind, Mapping | Set) and len(value) <= MAX_LAZY:
        return dict(value) if issubclass(kind, Mapping) else set(value)
    return _as_instance(value)


_BASES: list[tuple[type, Any]] = [
    (int, int.__int__),
    (float, float.__float__),
    (complex, complex.__complex__),
    (str, str.__str__),
    (bytes, bytes.__bytes__),
    (list, list.copy),
    (tuple, lambda value: tuple(tuple.__iter__(value))),
    (deque, lambda value: list(deque.__iter__(value))),
    (dict, lambda value: dict(dict.items(value))),
    (set, set.copy),
    (frozenset, lambda value: frozenset(frozenset.__iter__(value))),
]


def _as_instance(value: Any) -> Instance:
    kind = type(value)
    if isinstance(value, Enum):
        return Instance(kind.__name__, text=f"{kind.__name__}.{value.name}")
    if callable(value) and hasattr(value, "__name__"):
        return Instance("function", text=f"<{value.__name__.strip('<>')}>")
    fields = dict(getattr(value, "__dict__", {}))
    package = kind.__module__.partition(".")[0]
    # A class made by `exec` claims to be from builtins, whose own objects have no fields.
    if package in sys.stdlib_module_names and not (fields and package in ("builtins", "types")):
        text = repr(value)
        return Instance(kind.__name__, text=f"<{kind.__name__}>" if text[:1] == "<" else text)
    for each in kind.__mro__:
        slots = vars(each).get("__slots__", ())
        names = [slots] if isinstance(slots, str) else slots
        fields |= {n: getattr(value, n) for n in names if n[:2] != "__" and hasattr(value, n)}
    return Instance(kind.__name__, fields)


def to_plain(value: Any) -> Any:
    """A deep copy, made of built-in types and Instances."""
    if type(value) in ATOMS:
        return value
    if type(value) in (list, tuple) and ATOMS.issuperset(map(type, value)):
        return value[:]
    return _build(to_json(value), {}, trusted=True)


def to_json(value: Any) -> Table:
    """The value as a flat table that `json.dumps` can write, however deep it is."""
    values: list[Any] = [[value]]  # each row's value, kept so that no other gets its id
    rows: dict[int, int] = {}

    def part(item: Any) -> Any:
        if type(item) in ATOMS and not (type(item) is int and item.bit_length() > 64):
            return item
        if id(item) not in rows:
            rows[id(item)] = len(values)
            values.append(item)
        return [rows[id(item)]]

    table = []
    for each in values:  # which grows as parts are met
        kind, parts = _kind_and_parts(layer := outer_layer(each))
        name = layer.kind if type(layer) is Instance else type(each).__name__
        table.append([kind, name, *map(part, parts)])
    return table


def _kind_and_parts(layer: Any) -> tuple[str, Any]:
    kind = type(layer).__name__
    match layer:
        case Instance():
            return kind, [layer.text, *(each for pair in layer.fields.items() for each in pair)]
        case dict():
            return kind, [each for pair in layer.items() for each in pair]
        case list() | tuple() | set() | frozenset():
            return kind, layer
        case bool() | float() | str() | None:
            return "atom", [layer]
        case int() | Fraction():  # in hexadecimal, since Python won't write a long decimal
            return kind, [f"{layer.numerator:x}/{layer.denominator:x}"]
    return kind, [layer.hex() if isinstance(layer, bytes) else str(layer)]


_FROM_TEXT: dict[str, Any] = {
    "atom": lambda atom: atom if type(atom) in ATOMS else None,
    "int": lambda text: int(text.partition("/")[0], 16),
    "Fraction": lambda text: Fraction(*(int(each, 16) for each in text.split("/"))),
    "Decimal": Decimal,
    "complex": complex,
    "bytes": bytes.fromhex,
}


def from_json(table: Any, classes: Mapping[str, type] | None = None) -> Any:
    """Read what `to_json` wrote. Objects of `classes` are made again, without `__init__`.

    The table may come from anybody: if it makes no sense, that is a ValueError.
    """
    try:
        return _build(table, classes or {}, trusted=False)
    except (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"That is not a stored value ({error!r:.80}).") from None


def _build(table: Table, classes: Mapping[str, Any], trusted: bool) -> Any:
    """What can change is made empty first and filled last, which lets it be part of a cycle."""
    made: dict[int, Any] = {}
    for number, (kind, name, *parts) in enumerate(table):
        own = classes.get(name)
        if kind == "Instance":
            made[number] = own.__new__(own) if own else Instance(str(name), {}, str(parts[0]))
        elif kind in ("list", "dict", "set"):
            made[number] = own.__new__(own) if own else CONTAINERS[kind]()
        elif kind not in CONTAINERS:
            made[number] = _FROM_TEXT[kind](parts[0])
    sizes: dict[int, int] = {}  # how many parts hashing a tuple would visit

    def values(parts: list[Any], hashed: bool = False) -> list[Any]:
        rows = [each[0] for each in parts if type(each) not in ATOMS]
        if hashed and not trusted and any(sizes.get(row, 0) > MAX_KEY_PARTS for row in rows):
            raise ValueError("A key in a stored value is too large.")
        return [each if type(each) in ATOMS else made[each[0]] for each in parts] if rows else parts

    for number in _unchanging_rows_in_order(table, set(made)):
        kind, name, *parts = table[number]
        base = CONTAINERS[kind]
        made[number] = base.__new__(classes.get(name, base), values(parts, base is frozenset))
        inner = sum(sizes.get(each[0], 0) for each in parts if type(each) not in ATOMS)
        sizes[number] = min(len(parts) + inner, MAX_KEY_PARTS + 1)
    # Objects come first, since a set may hash them by their fields.
    for number, (kind, _, *parts) in sorted(enumerate(table), key=lambda row: row[1][0]):
        if kind == "Instance":
            _set_fields(made[number], values(parts[1:]))
        elif kind == "dict":
            made[number].update(zip(values(parts[::2], True), values(parts[1::2]), strict=True))
        elif kind == "set":
            made[number].update(values(parts, True))
        elif kind == "list":
            made[number].extend(values(parts))
    return made[0][0]


def _unchanging_rows_in_order(table: Table, done: set[int]) -> list[int]:
    """The rows of tuples and frozen sets, each after those that it holds."""
    order, opened, waiting = [], set(), list(range(len(table)))
    while waiting:
        if (number := waiting.pop()) in done:
            continue
        needed = [p[0] for p in table[number][2:] if type(p) not in ATOMS and p[0] not in done]
        if not needed:
            done.add(number)
            order.append(number)
        elif number in opened:
            raise ValueError("A tuple in a stored value holds itself.")
        else:
            opened.add(number)
            waiting += [number, *needed]
    return order


def _set_fields(target: Any, parts: list[Any]) -> None:
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        if not isinstance(name, str):
            raise ValueError("A field in a stored value has no name.")
        if type(target) is Instance:
            target.fields[name] = value
        else:
            object.__setattr__(target, name, value)
