"""The sizes, colours and alt text of pegs and disks, for matplotlib and for the browser alike.

One unit is the distance between neighbouring pegs. This file needs only the standard library.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from hanoi_kit.limits import Peg, whole_number
from hanoi_kit.rules import Move, State
from recursion_tutor.wording import counted

MAX_DRAWN = 100
DISK_COLOURS = (  # from palettes that stay apart for colour-blind readers
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2"),
    *("#d55e00", "#cc79a7", "#332288", "#bbbbbb", "#882255"),
)
DARK_COLOURS = {"#0072b2", "#332288", "#882255"}


def disk_colours(disk: int) -> tuple[str, str]:
    """A disk's own colour, and one that can be read on top of it."""
    colour = DISK_COLOURS[(disk - 1) % len(DISK_COLOURS)]
    return colour, "#ffffff" if colour in DARK_COLOURS else "#000000"


class Marks(NamedTuple):
    """How a move is marked: an arrow between two positions, and an outline where the disk lands."""

    source: int
    target: int
    disk: int | None
    level: int
    refused: bool


def marks_for(state: State, move: Move | None, refused: bool) -> Marks | None:
    pegs = list(state)
    if move is None or move.source not in pegs or move.target not in pegs:
        return None
    # A refused disk stays where it was, and the empty outline shows where it would have gone.
    disks = state[move.source if refused else move.target]
    disk = disks[-1] if disks and move.source != move.target else None
    level = len(state[move.target]) - (not refused)
    return Marks(pegs.index(move.source), pegs.index(move.target), disk, level, refused)


def check_state(state: Any) -> State:
    """Return the state with tuples of ints, or say what a state looks like."""
    if isinstance(state, Mapping) and len(state) > MAX_DRAWN:
        raise ValueError(f"A picture has room for {MAX_DRAWN} pegs, not {len(state):,}.")
    if not (
        isinstance(state, Mapping)
        and state
        and all(isinstance(disks, Iterable) for disks in state.values())
    ):
        example = "{'A': (3, 2), 'B': (), 'C': (1,)}"
        raise TypeError(f"A state is a dict like {example}, not {state!r:.60}.")
    advice = "More disks than that are too thin to see."
    # Of any more disks than MAX_DRAWN, one is too large or is a repeat.
    stacks = {peg: islice(disks, MAX_DRAWN + 1) for peg, disks in state.items()}
    clean = {
        peg: tuple(whole_number(disk, "A disk", 1, MAX_DRAWN, advice) for disk in disks)
        for peg, disks in stacks.items()
    }
    disks = [disk for stack in clean.values() for disk in stack]
    if len(set(disks)) < len(disks):
        raise ValueError(f"Each disk can be in one place only, but {state!r:.80} repeats one.")
    return clean


def largest(state: State) -> int:
    return max((disk for disks in state.values() for disk in disks), default=1)


def describe(state: State) -> str:
    """A state in words.

    >>> describe({"A": (3, 2), "B": ()})
    'Peg A holds 3, 2. Peg B is empty.'
    """
    return " ".join(
        f"Peg {peg} holds {', '.join(map(str, disks))}." if disks else f"Peg {peg} is empty."
        for peg, disks in state.items()
    )


def thickness(n: int) -> float:
    return min(0.19, (0.95 if n <= 10 else 1.6) / max(n, 1))


def peg_height(n: int) -> float:
    return max(n, 2) * thickness(n) + 0.08


def disk_width(disk: int, n: int) -> float:
    return 0.3 + min(0.16, 0.62 / max(n - 1, 1)) * (disk - 1)


def clockwise(n: int, state: State) -> tuple[Peg, Peg, Peg]:
    source, spare, target = state
    return (source, spare, target) if n % 2 == 0 else (source, target, spare)


def describe_triangle(n: int, state: State) -> str:
    order = ", ".join(map(str, clockwise(n, state)))
    return f"The pegs in a triangle for {counted(n, 'disk')}. Clockwise from the top: {order}."
