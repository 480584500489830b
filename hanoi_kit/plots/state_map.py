"""The map of the puzzle: a dot for each state, and a line for each move."""

from collections.abc import Iterable, Sequence
from itertools import permutations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hanoi_kit.limits import Peg, check_disks
from hanoi_kit.plots.paths import states_along
from hanoi_kit.rules import PEGS, State
from recursion_tutor.figures.lettering import plain
from recursion_tutor.figures.picture import one_panel
from recursion_tutor.figures.style import (
    BLUE,
    FAINT,
    GREY,
    INK,
    PAPER,
    RED,
    set_stage,
    wrapped,
    write,
)
from recursion_tutor.wording import counted, shorten

Address = Sequence[int]  # the peg that each disk is on, as 0, 1 or 2, largest disk first
CORNERS = (0.5 + 0.866j, 0j, 1 + 0j)  # points are complex numbers: x + yj


def position(address: Address) -> complex:
    """The largest disk picks one of three triangles, the next one of the three inside it, ..."""
    corners, point = list(CORNERS), 0j
    for peg in address:
        point = 2 * point + corners[peg]
        # This disk can leave for one peg only when the smaller ones are all on the other.
        corners[peg - 1], corners[peg - 2] = corners[peg - 2], corners[peg - 1]
    return complex(point / max(2 ** len(address) - 1, 1))


def edges(n: int) -> list[tuple[Address, Address]]:
    """Every move, once: a disk goes from a to b while all the smaller ones are on c."""
    return [
        ((*larger, a, *[c] * (disk - 1)), (*larger, b, *[c] * (disk - 1)))
        for disk in range(1, n + 1)
        for larger in product(range(3), repeat=n - disk)
        for a, b, c in permutations(range(3))
        if a < b
    ]


def _address(state: State, pegs: Sequence[Peg]) -> Address:
    peg_of = {disk: pegs.index(peg) for peg, disks in state.items() for disk in disks}
    return [peg_of[disk] for disk in sorted(peg_of, reverse=True)]


def _draw_path(ax: Axes, points: Any, n: int) -> None:
    moves = counted(len(points) - 1, "move")
    ax.plot(points.real, points.imag, c=RED, lw=3.5 if n < 5 else 2, label=moves, zorder=3)
    for point, marker, word in (points[0], "o", "start"), (points[-1], "s", "end"):
        size = (30 if n <= 3 else 11) + 4 * (word == "end")
        ax.plot(point.real, point.imag, marker, ms=size, mfc="none", mec=INK, mew=1.6, label=word)
    legend = ax.legend(loc="upper left", frameon=False, labelcolor=INK, labelspacing=0.9)
    for key in legend.get_lines():
        key.set_markersize(10)
    for text in legend.get_texts():
        plain(text)


def plot_states(
    n: int,
    *,
    path: Iterable[Any] | None = None,
    start: State | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw all 3**n states, with `path` on top: a list of states, or of moves from `start`.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 6, "A larger map has more states than the picture has room for.")
    is_bare = path is None and start is None
    states = [] if is_bare else states_along(n, [] if path is None else path, start)
    pegs = list(states[0] if states else PEGS)
    if len(pegs) != 3:
        raise ValueError(f"The map has three pegs, and this path has {len(pegs)}: use plot_frames.")
    alt = f"The {3**n} states of {counted(n, 'disk')}, joined into triangles within triangles."
    if states:
        alt += f" A path of {counted(len(states) - 1, 'move')} is drawn on it."
    inches = 4.6 if n < 3 else 6.4
    figure, ax = one_panel(ax, inches, inches * 0.95, alt)
    set_stage(ax, -0.12, 1.12, -0.2, 0.98)
    lines = np.array([[position(a), position(b), np.nan] for a, b in edges(n)]).ravel()
    ax.plot(lines.real, lines.imag, c=GREY if n > 4 else FAINT, lw=0.5 if n > 4 else 1.3)
    addresses = list(product(range(3), repeat=n))
    dots = np.array([position(address) for address in addresses])
    if n <= 3:
        ax.plot(dots.real, dots.imag, "o", ms=26, mfc=PAPER, mec=BLUE, mew=0.8, zorder=4)
        for address, dot in zip(addresses, dots, strict=True):
            name = "".join(str(pegs[i])[:1] for i in address)
            write(ax, dot.real, dot.imag, name, 9, family="monospace", zorder=5)
        caption = wrapped(ax, "Each label gives every disk's peg, largest first.", 9.5)
        write(ax, 0.5, -0.165, caption, 9.5, color=GREY)
    else:
        ax.plot(dots.real, dots.imag, "o", ms=40 / 1.7**n, c=BLUE, mew=0, zorder=4)
    for peg, corner in zip(pegs, CORNERS, strict=True):
        y = corner.imag + (0.08 if corner.imag else -0.09)
        write(ax, corner.real, y, f"all on {shorten(str(peg), 7)}")
    if states:
        _draw_path(ax, np.array([position(_address(state, pegs)) for state in states]), n)
    return figure
