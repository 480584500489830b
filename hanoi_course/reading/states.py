"""Moves that are never said, but show as the difference between one state and the next."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hanoi_course.reading.found import Form, Found, Reading, Unread
from hanoi_kit.rules import Move

# One peg's disks, perhaps with its name: `A: [3, 2]`, `'left': ()` or `[1]`.
STACK = re.compile(r"(?:\b(\w{1,20})['\"]? {0,9}[:=] {0,9})?(?<!\w)[\[(]([\d, ]*)[\])]")


def moves_in_states(
    states: Iterable[Any], names: Sequence[str] = "ABC", start: Any = None
) -> Reading:
    """A state is three lists of disks, or a dict of them. One with a disk in the air is skipped.

    >>> moves_in_states([([2], [1], []), ([], [1], [2])]).found[1].move
    Move(disk=2, source='A', target='C')
    """
    reading = Reading([], [])
    before = _places(start, names) if start else {}
    for at, state in enumerate(states):
        now = _places(state, names)
        if not before and now:  # the tower began where its largest disk is, unless that has moved
            before = dict.fromkeys(
                now, now[max(now)] if len(now) > 1 else [*_named(state, names)][0]
            )
        if now.keys() < before.keys() or sum(map(len, _named(state, names).values())) > len(now):
            continue
        moved = now.items() - before.items()
        if now.keys() != before.keys() or len(moved) > 1:
            reading.unread.append(Unread(at, state))
            break
        for disk, target in moved:
            size = sorted(now).index(disk) + 1  # some programs number their disks from 0
            reading.found.append(Found(Move(size, before[disk], target), at, Form.STATE))
        before = now
    return reading


def is_state(value: Any) -> bool:
    """Whether it is three lists of whole numbers, with no number twice."""
    stacks = list(value.values()) if isinstance(value, Mapping) else value
    if not isinstance(stacks, list | tuple) or len(stacks) != 3:
        return False
    if not all(isinstance(stack, list | tuple) for stack in stacks):
        return False
    disks = [disk for stack in stacks for disk in stack]
    return all(isinstance(disk, int) for disk in disks) and 0 < len(disks) == len(set(disks))


def states_in_text(text: str, names: Sequence[str]) -> Reading | None:
    """The moves, if the text shows three lists of disks after each. Otherwise None."""
    stacks = list(STACK.finditer(text))
    states, ends = [], []
    for i in range(0, len(stacks) - 2, 3):
        labels = [stack[1] for stack in stacks[i : i + 3]]
        disks = [list(map(int, re.findall(r"\d{1,9}", stack[2]))) for stack in stacks[i : i + 3]]
        named = all(labels) and len(set(labels)) == 3
        states.append(dict(zip(labels if named else names, disks, strict=True)))
        ends.append(stacks[i + 2].end() - 1)
    if not states or not is_state(states[0]) or all(states[0].values()):
        return None
    found, unread = moves_in_states(states)
    unread = [Unread(ends[at], state) for at, state in unread]
    if len(stacks) % 3:
        unread.append(Unread(stacks[-1].end() - 1, stacks[-1][0]))
    return Reading([each._replace(at=ends[each.at]) for each in found], unread)


def _named(state: Any, names: Sequence[str]) -> dict[str, Sequence[Any]]:
    pairs = state.items() if isinstance(state, Mapping) else zip(names, state, strict=True)
    return {str(name): disks for name, disks in pairs}


def _places(state: Any, names: Sequence[str]) -> dict[Any, str]:
    return {disk: name for name, disks in _named(state, names).items() for disk in disks}
