"""Picks a solver's moves out of a value: a list of tuples, strings, dicts or objects."""

from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Any

from hanoi_course.reading.line import Form, Said
from hanoi_course.reading.old_states import in_states
from hanoi_course.reading.printed import ITEM, STATE, Found, Names, in_lines, in_text
from hanoi_course.reading.roles import SOURCE, TARGET, role_of
from hanoi_kit.move_sequence import MoveSequence
from hanoi_kit.rules import Move

FILLERS = {"move", "disk", "from", "to", "->", "→"}
DISK_FIELDS = ("dis", "size", "ring")


def in_value(value: Any, pegs: Names, most: int) -> tuple[list[Found], list[Any]]:
    """The moves among a value's first `most` items, and the strays: neither moves nor remarks."""
    if isinstance(value, str):
        return in_text(value, pegs), []
    if not _is_row(value):  # a dict or an object may hold the moves
        value = tuple(_fields_of(value).values())
    found, strays, lines, items = [], [], [], list[int]()
    for at, item in enumerate(islice(value, most)):
        if isinstance(item, str):
            lines += item.splitlines()
            items += [at] * (len(lines) - len(items))
        elif said := _in_item(item):
            found.append(Found(said, ITEM, at))
        else:
            strays.append(item)
    if lines:
        found += [each._replace(at=items[each.at]) for each in in_lines(lines, pegs)]
        found.sort(key=lambda each: each.at)
    if strays and isinstance(value, tuple) and len(value) <= 8:  # such as (count, moves)
        inner = (in_value(item, pegs, most) for item in value if isinstance(item, list))
        whole = (pair for pair in inner if pair[0] and not pair[1])
        return max(whole, key=lambda pair: len(pair[0]), default=(found, strays))
    if not found and strays and _as_lists(strays[0]).count("[") >= 3:  # the pegs after each move
        shown = in_states(_as_lists(value))
        found = [Found(said, STATE, at) for at, said in enumerate(shown)]
        strays = [] if shown else strays
    return found, strays


def name_text(peg: Any) -> str:
    """What a peg is called. An enum's member, or an object that holds disks, has a name."""
    name = getattr(peg, "name", None)
    return name if isinstance(name, str) else str(peg)


def _as_lists(value: Any) -> str:
    return str(value).replace("(", "[").replace(")", "]")


def _is_row(value: Any) -> bool:
    if isinstance(value, (list, tuple, deque)) or type(value) is MoveSequence:
        return True
    return type(value).__name__ == "ndarray" and value.ndim > 0


def _in_item(item: Any) -> Said | None:
    if type(item) in (tuple, list) and len(item) < 7 and {*map(type, item)} <= {int, str}:
        return _from_parts(tuple(map(str, item)))
    fields = _fields_of(item)
    if fields and (said := _from_fields(fields)):
        return said
    parts = list(fields.values()) if fields else list(islice(item, 7)) if _is_row(item) else []
    if len(parts) == 2 and isinstance(parts[1], tuple) and not _is_row(parts[0]):
        parts = [parts[0], *parts[1]]  # (disk, (source, target))
    if any(map(_is_row, parts)):
        return None
    no_disk = len(parts) == 3 and parts[0] is None
    return _from_parts(tuple(map(name_text, parts[no_disk:])))


@lru_cache(maxsize=1024)
def _from_parts(parts: tuple[str, ...]) -> Said | None:
    """A move from values in a row. Of three numbers, the disk comes first."""
    parts = tuple(part for part in parts if part.lower() not in FILLERS)
    names = [part for part in parts if not _is_number(part)]
    numbers = [part for part in parts if _is_number(part)]
    if len(names) == 1 and len(inside := in_text(names[0], ())) == 1:  # (1, "A -> C")
        names = list(map(str, inside[0].said.move[1:]))
    elif len(names) < 2:
        names, numbers = list(parts[-2:]), [part for part in parts[:-2] if _is_number(part)]
    elif any(each.wording.form == Form.PLAIN for name in names for each in in_text(name, ())):
        return None  # a list of moves, inside the list of moves
    if len(names) != 2 or len(numbers) > 2:
        return None
    return Said(Move(int(numbers[-1]) if numbers else None, *names), bool(numbers), 0)


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 10


def _fields_of(item: Any) -> Mapping[Any, Any]:
    if isinstance(item, tuple):
        return dict(zip(getattr(item, "_fields", ()), item, strict=False))
    if isinstance(item, Mapping):
        return item
    if isinstance(item, Enum | Iterator) or callable(item):
        return {}
    slots = {name: getattr(item, name, None) for name in getattr(item, "__slots__", ())}
    return getattr(item, "__dict__", slots)


def _from_fields(fields: Mapping[Any, Any]) -> Said | None:
    """A move from a dict or an object, by the names of its fields."""
    source, target, disk = _keys_among(tuple(fields))
    if source is None or target is None:
        return None
    number: Any = fields.get(disk)
    if number is not None:
        number = int(str(number)) if _is_number(str(number)) else str(number)
    return Said(Move(number, name_text(fields[source]), name_text(fields[target])), False, 0)


@lru_cache(maxsize=64)
def _keys_among(keys: tuple[Any, ...]) -> tuple[str | None, str | None, str | None]:
    names = [key for key in keys if isinstance(key, str)]
    roles = {role_of(name): name for name in names}
    disks = (name for name in names if name.lower().startswith(DISK_FIELDS) or name in ("n", "d"))
    return roles.get(SOURCE), roles.get(TARGET), next(disks, None)
