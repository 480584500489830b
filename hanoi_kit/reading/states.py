"""Moves that are never said, but show as the difference between one state and the next."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hanoi_kit.reading.line import Said
from hanoi_kit.rules import PEGS, Move

Places = dict[Any, str]  # each disk, with the peg that holds it

# One peg's disks, perhaps with its name: `A: [3, 2]`, `'left': []` or `[1]`.
STACK = re.compile(r"(?:\b(\w{1,20})['\"]? {0,9}[:=] {0,9})?\[([\d, ]*)\]")


def places_in(stacks: Mapping[str, Iterable[Any]]) -> Places:
    return {disk: peg for peg, disks in stacks.items() for disk in disks}


def moves_between(before: Places, then: Places) -> Iterator[Move]:
    """
    >>> list(moves_between({1: "A", 2: "A"}, {1: "C", 2: "A"}))
    [Move(disk=1, source='A', target='C')]
    """
    return (Move(disk, peg, then[disk]) for disk, peg in before.items() if then[disk] != peg)


def in_states(text: str) -> list[Said]:
    """The moves, if a text shows three lists of disks after each one. The start may be left out."""
    found = list(STACK.finditer(text))
    said: list[Said] = []
    before: Places = {}
    for three in zip(found[::3], found[1::3], found[2::3], strict=False):
        labels = [each[1] for each in three]
        names = list(map(str, labels if all(labels) and len(set(labels)) == 3 else PEGS))
        stacks = [re.findall(r"\d{1,9}", each[2]) for each in three]
        ranks = {disk: k for k, disk in enumerate(sorted(sum(stacks, []), key=int), start=1)}
        ranked = (map(ranks.get, disks) for disks in stacks)
        then = places_in(dict(zip(names, ranked, strict=True)))
        before = before or dict.fromkeys(
            then, then.get(len(then), "") if len(then) > 1 else names[0]
        )
        moves = list(moves_between(before, then)) if then.keys() == before.keys() else None
        if moves is None or len(moves) > 1:
            return []
        said += [Said(move, False, three[2].end()) for move in moves]
        before = then
    return said if len(found) % 3 == 0 else []
