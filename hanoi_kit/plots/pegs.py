"""Pegs and disks. One unit is the distance between neighbouring pegs."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from hanoi_kit.limits import Peg
from hanoi_kit.plots.peg_layout import (
    Marks,
    check_state,
    describe,
    disk_colours,
    disk_width,
    largest,
    marks_for,
    peg_height,
    thickness,
)
from hanoi_kit.rules import Move, State
from recursion_tutor.figures.picture import Picture, one_panel
from recursion_tutor.figures.style import FAINT, GREY, INK, RED, points_per_unit, set_stage, write
from recursion_tutor.wording import shorten

BELOW, ABOVE = 0.34, 0.4  # room for the pegs' names, and for an arrow or a travelling disk
Spots = dict[Peg, tuple[float, float]]  # where the foot of each peg stands


class Panel(NamedTuple):
    """A state, with the move that led to it, or with a refused move that was tried in it."""

    title: str
    state: State
    move: Move | None = None
    refused: bool = False


def stage_height(n: int) -> float:
    return BELOW + peg_height(n) + ABOVE


def _slab(ax: Axes, disk: int, n: int, x: float, y: float, **look: Any) -> None:
    width = disk_width(disk, n)
    shape = f"round,pad=0,rounding_size={thickness(n) * 0.4}"
    ax.add_artist(FancyBboxPatch((x - width / 2, y), width, thickness(n), shape, **look))


def draw_towers(ax: Axes, state: State, spots: Spots) -> None:
    """Draw each peg with its name and its disks."""
    n, scale = largest(state), points_per_unit(ax)
    size = min(12, 0.85 * thickness(n) * scale)
    for peg, (x, y) in spots.items():
        ax.plot([x, x], [y, y + peg_height(n)], c=FAINT, lw=0.04 * scale, solid_capstyle="round")
        foot = [y - 0.02] * 2
        ax.plot([x - 0.47, x + 0.47], foot, c=GREY, lw=0.04 * scale, solid_capstyle="butt")
        name = shorten(str(peg), 9)
        write(ax, x, y - 0.18, name, min(12, max(0.14 * scale, 9 if len(name) < 5 else 6)))
        for level, disk in enumerate(state[peg]):
            colour, ink = disk_colours(disk)
            bottom = y + level * thickness(n)
            edge = 0.6 if size > 4 else 0
            _slab(ax, disk, n, x, bottom, fc=colour, ec=INK, lw=edge, zorder=3, gid=f"disk-{disk}")
            if size >= 5:  # any smaller, and the numbers would overlap
                middle = bottom + thickness(n) / 2
                write(ax, x, middle, disk, size, color=ink, zorder=5, gid=f"number-{disk}")


def draw_curve(ax: Axes, points: Any, **look: Any) -> None:
    """A curve with an arrowhead. Its points are complex numbers, which are easy to turn."""
    back = (points[-2] - points[-1]) / abs(points[-2] - points[-1]) * 0.1
    head = points[-1] + back * np.array([np.nan, np.exp(0.5j), 0, np.exp(-0.5j)])
    line = np.concatenate([points, head])
    ax.plot(line.real, line.imag, lw=1.5, solid_capstyle="round", **look)


def _draw_marks(ax: Axes, n: int, marks: Marks) -> None:
    """An arc over the pegs, a cross through it if the move is refused, and the disk's outline."""
    start, end, top = marks.source, marks.target, peg_height(n)
    if marks.refused:
        look: dict[str, Any] = {"ms": 15, "c": RED, "mec": "white", "zorder": 6}
        ax.plot((start + end) / 2, top + 0.265, "X", gid=f"cross-{start}-{end}", **look)
    if start != end:
        t = np.linspace(0.04, 0.96, 16)
        arc = start + (end - start) * t + 1j * (top + 0.04 + 0.9 * t * (1 - t))
        draw_curve(ax, arc, c=INK, gid=f"arrow-{start}-{end}")
    if disk := marks.disk:
        weight = min(2.2, 0.14 * thickness(n) * points_per_unit(ax) + 0.4)
        look = {"fill": False, "ec": INK, "lw": weight, "zorder": 4, "gid": f"mark-{disk}"}
        _slab(ax, disk, n, end, marks.level * thickness(n), **look)


def draw_pegs(ax: Axes, state: State, move: Move | None = None, refused: bool = False) -> Spots:
    """Draw a state in a row, with its move marked."""
    n, pegs = largest(state), list(state)
    set_stage(ax, -0.55, len(pegs) - 0.45, -BELOW, peg_height(n) + ABOVE)
    spots: Spots = {peg: (i, 0) for i, peg in enumerate(pegs)}
    draw_towers(ax, state, spots)
    if marks := marks_for(state, move, refused):
        _draw_marks(ax, n, marks)
    return spots


def draw_panels(picture: Picture, panels: Sequence[Panel | str], columns: int) -> None:
    """Draw titled states in a grid, and make the picture tall enough. A string is a gap."""
    states = [panel.state for panel in panels if isinstance(panel, Panel)]
    width = picture.get_figwidth() / columns
    titles = [fill(p.title, int(width * 12)) if isinstance(p, Panel) else "" for p in panels]
    heading = 0.16 + 0.18 * max(title.count("\n") + 1 for title in titles)
    drawing = 0.88 * width * stage_height(max(map(largest, states))) / (len(states[0]) + 0.1)
    rows = -(-len(panels) // columns)
    height = rows * (heading + drawing)
    picture.set_figheight(height)
    for i, (panel, title) in enumerate(zip(panels, titles, strict=True)):
        row, column = divmod(i, columns)
        box = ((column + 0.06) / columns, 1 - (row + 1) / rows, 0.88 / columns, drawing / height)
        ax = picture.add_axes(box)
        if isinstance(panel, str):
            ax.set_axis_off()
            write(ax, 0.5, 0.5, panel, color=GREY)
        else:
            draw_pegs(ax, *panel[1:])
            write(ax, 0.5, 1, title, 10, va="bottom", transform=ax.transAxes)


def side_by_side(panels: Sequence[Panel], alt: str) -> Picture:
    """A few states in one row, to compare."""
    picture = Picture(min(8.4, 3.6 * len(panels)), 1, alt)
    draw_panels(picture, panels, len(panels))
    return picture


def plot_pegs(state: State, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Draw one state, with up to 100 pegs.

    To keep the picture, call `.savefig("name.png")` on the result.

    >>> plot_pegs({"A": (2,), "B": (1,), "C": ()})
    Picture: Peg A holds 2. Peg B holds 1. Peg C is empty.
    """
    state = check_state(state)
    n = largest(state)
    inches = min(1.5, 9 / len(state))
    height = inches * stage_height(n)
    alt = f"{title}: {describe(state)}" if title else describe(state)
    figure, ax = one_panel(ax, inches * (len(state) + 0.1), height, alt)
    draw_pegs(ax, state)
    title = fill(shorten(str(title), 100), 16 * len(state))
    write(ax, (len(state) - 1) / 2, peg_height(n) + ABOVE / 2, title, 11, va="center")
    return figure
