"""Picks a solver's moves out of a value: a list of tuples, strings, dicts, objects or states."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import accumulate
from typing import Any

from hanoi_course.reading.found import Form, Found, Reading, Unread, with_disks_placed
from hanoi_course.reading.peg_names import SOURCE, TARGET, role_of
from hanoi_course.reading.states import is_state, moves_in_states
from hanoi_course.reading.text import moves_in_text
from hanoi_kit.move_sequence import MoveSequence
from hanoi_kit.rules import Move
from recursion_tutor.values.plain import Instance

FILLERS = {"move", "disk", "from", "to", "->", "→"}
DISK_FIELDS = ("dis", "size", "ring")
MAX_PARTS = 8  # of one move, or of a result such as (count, moves)


def moves_in_value(value: Any, pegs: Sequence[str] = ()) -> Reading:
    """The moves among a value's items, and the items that are neither moves nor remarks.

    >>> moves_in_value([(1, "A", "B"), {"from": "A", "to": "C"}]).found[1].move
    Move(disk=None, source='A', target='C')
    """
    if isinstance(value, str):
        return moves_in_text(value, pegs)
    if not _is_row(value):  # a dict or an object may hold the moves
        value = tuple(_fields_of(value).values())
    if len(value) and all(map(is_state, value)) and not all(_stacks(value[0])):
        return moves_in_states(value, pegs if len(pegs) == 3 else "ABC")
    reading = _in_items(value, pegs)
    if reading.unread and isinstance(value, tuple) and len(value) <= MAX_PARTS:
        inner = (moves_in_value(item, pegs) for item in value if isinstance(item, list))
        whole = (each for each in inner if each.found and not each.unread)
        return max(whole, key=lambda each: len(each.found), default=reading)
    return reading


def peg_name(peg: Any) -> str:
    """What a peg is called. An enum's member, or an object that holds disks, has a name."""
    if isinstance(peg, Instance):
        return str(peg.fields.get("name", peg.text.removeprefix(f"{peg.kind}.") or peg.kind))
    name = getattr(peg, "name", None)
    return name if isinstance(name, str) else str(peg)


def _in_items(items: Any, pegs: Sequence[str]) -> Reading:
    # The strings are read as one text, since other lines may be needed to tell the pegs' names.
    rows = [item + "\n" if isinstance(item, str) else "" for item in items]
    ends = list(accumulate(map(len, rows)))
    said = moves_in_text("".join(rows), pegs)
    found = [each._replace(at=bisect_right(ends, each.at)) for each in said.found]
    unread = [each._replace(at=bisect_right(ends, each.at)) for each in said.unread]
    for at, item in enumerate(items):
        if isinstance(item, str):
            continue
        if move := _from_fields(_fields_of(item)):
            found.append(Found(move, at, Form.WORDED))
        elif move := _from_parts(_parts_of(item)):
            found.append(Found(move, at, Form.WORDED, counted=move.disk is not None))
        else:
            unread.append(Unread(at, item))
    found.sort(key=lambda each: each.at)
    unread.sort(key=lambda each: each.at)
    return Reading(found if said.found else with_disks_placed(found, pegs), unread)


def _stacks(state: Any) -> Any:
    return state.values() if isinstance(state, Mapping) else state


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple | deque | MoveSequence) or getattr(value, "ndim", 0) > 0


def _fields_of(item: Any) -> Mapping[Any, Any]:
    if isinstance(item, Instance):
        return item.fields
    if isinstance(item, tuple):
        return dict(zip(getattr(item, "_fields", ()), item, strict=False))
    if isinstance(item, Mapping):
        return item
    if isinstance(item, Enum | Iterator) or callable(item):
        return {}
    slots = {name: getattr(item, name, None) for name in getattr(item, "__slots__", ())}
    return getattr(item, "__dict__", slots)


def _from_fields(fields: Mapping[Any, Any]) -> Move | None:
    """A move from a dict or an object, by the names of its fields."""
    names = [key for key in fields if isinstance(key, str)]
    roles = {role_of(name): fields[name] for name in names}
    disks = [fields[n] for n in names if n.lower().startswith(DISK_FIELDS) or n in ("n", "d")]
    disk = str(disks[0]) if disks and disks[0] is not None else None
    if SOURCE not in roles or TARGET not in roles or not (disk is None or _is_number(disk)):
        return None
    return Move(
        None if disk is None else int(disk), peg_name(roles[SOURCE]), peg_name(roles[TARGET])
    )


def _parts_of(item: Any) -> tuple[str, ...]:
    """An item's values in a row, as text; [] if it has rows inside it."""
    parts = list(item if _is_row(item) else _fields_of(item).values())
    if len(parts) == 2 and isinstance(parts[1], tuple) and not _is_row(parts[0]):
        parts = [parts[0], *parts[1]]  # (disk, (source, target))
    if len(parts) > MAX_PARTS or any(map(_is_row, parts)):
        return ()
    names = map(peg_name, parts[1:] if len(parts) == 3 and parts[0] is None else parts)
    return tuple(name for name in names if name.lower() not in FILLERS)


@lru_cache(maxsize=1024)
def _from_parts(parts: tuple[str, ...]) -> Move | None:
    """A move from two pegs, perhaps with the numbers of a step and a disk."""
    names = [part for part in parts if not _is_number(part)]
    numbers = [part for part in parts if _is_number(part)]
    inside = [each.move for name in names if len(name) > 1 for each in moves_in_text(name).found]
    if len(names) == len(inside) == 1:  # (1, "A -> C")
        names = [str(inside[0].source), str(inside[0].target)]
    elif inside:  # a list of moves, inside the list of moves
        return None
    elif len(names) < 2:
        names, numbers = list(parts[-2:]), [part for part in parts[:-2] if _is_number(part)]
    if len(names) != 2 or len(numbers) > 2:
        return None
    return Move(int(numbers[-1]) if numbers else None, *names)


def _is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 10
