"""Moves that are never said, but show as the difference between one state and the next."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from hanoi_course.reading.line import Said
from hanoi_kit.rules import Move

Places = dict[Any, str]  # each disk, with the peg that holds it

# One peg's disks, perhaps with its name: `A: [3, 2]`, `'left': []` or `[1]`.
STACK = re.compile(r"(?:\b(\w{1,20})['\"]? {0,9}[:=] {0,9})?\[([\d, ]*)\]")


def places_in(stacks: Iterable[Iterable[Any]], names: Iterable[str]) -> Places:
    places: Places = {}
    for disks, name in zip(stacks, names, strict=True):
        places |= dict.fromkeys(disks, name)
    return places


def moves_between(before: Places, then: Places) -> list[Move]:
    """
    >>> moves_between({1: "A", 2: "A"}, {1: "C", 2: "A"})
    [Move(disk=1, source='A', target='C')]
    """
    return [Move(disk, before[disk], peg) for disk, peg in sorted(then.items() - before.items())]


def in_states(text: str) -> list[Said]:
    """The moves, if a text shows three lists of disks after each one. The start may be left out."""
    found = list(STACK.finditer(text))
    said: list[Said] = []
    before: Places = {}
    for a, b, c in zip(found[::3], found[1::3], found[2::3], strict=False):
        labels = a[1], b[1], c[1]
        names = labels if all(labels) and len(set(labels)) == 3 else "ABC"
        then = places_in(map(_disks_in, (a[2], b[2], c[2])), names)
        if not before and then:  # the tower began where its largest disk is, unless that has moved
            before = dict.fromkeys(then, then[max(then)] if len(then) > 1 else names[0])
        if then.keys() != before.keys() or len(moves := moves_between(before, then)) > 1:
            return []
        for disk, source, target in moves:
            size = sorted(then).index(disk) + 1  # some programs number their disks from 0
            said.append(Said(Move(size, source, target), False, c.end()))
        before = then
    return said if len(found) % 3 == 0 else []


@lru_cache(maxsize=1024)
def _disks_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", text)))
