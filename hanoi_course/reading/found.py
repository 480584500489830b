"""What a reader reports: the moves that it found, and what it could not read."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from hanoi_kit.rules import Move


class Form(IntEnum):
    """How plainly a move was stated."""

    REMARK = 0  # Solving for 3 disks from A to C: two pegs, but not a move
    STATE = 1  # [2, 1] [] [], and then [2] [1] []
    BARE = 2  # A C
    SHAPED = 3  # Mueve el disco 1 de A a C
    WORDED = 4  # Move disk 1 from A to C, or any move that is given as values


class Found(NamedTuple):
    move: Move
    at: int  # its last character in a text, or its index in a list
    form: Form
    counted: bool = False  # its number came with no word for disk, so it may count steps
    doubtful: bool = False  # such as "disk n from A to C", or "from A to C via B"


class Unread(NamedTuple):
    at: int
    item: Any  # a line of the text, or an item of the list


class Reading(NamedTuple):
    found: list[Found]
    unread: list[Unread]


def moves_of(found: Sequence[Found], least: int = 3) -> list[Move]:
    """The moves. `least` bare numbers that count up are steps: no solution's disks run 1, 2, 3."""
    numbers = [each.move.disk or 0 for each in found if each.counted]
    steps = len(numbers) >= least and all(n == numbers[0] + i for i, n in enumerate(numbers))
    return [f.move._replace(disk=None) if steps and f.counted else f.move for f in found]


def with_disks_placed(found: list[Found], pegs: Sequence[str]) -> list[Found]:
    """Of three bare numbers the disk is the first, unless only the last fits a solution."""

    def fits(found: list[Found]) -> bool:
        alternates = all((each.move.disk == 1) == (i % 2 == 0) for i, each in enumerate(found))
        return alternates and (not pegs or found[0].move.source == pegs[0])

    if not found or not all(f.counted and "".join(map(str, f.move)).isdecimal() for f in found):
        return found
    turned = [f._replace(move=Move(int(f.move[2]), str(f.move[0]), f.move[1])) for f in found]
    return turned if fits(turned) and not fits(found) else found
