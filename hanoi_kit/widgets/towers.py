"""Towers that the browser can move: one drawing, and a pose for each state."""

from itertools import product
from typing import Any

from matplotlib.axes import Axes

from hanoi_kit.plots import pegs
from hanoi_kit.plots.picture import WHOLE, Picture
from hanoi_kit.plots.style import points_per_unit
from hanoi_kit.plots.triangle import describe_triangle, draw_triangle
from hanoi_kit.rules import Move, State, start_state


def row_drawing(n: int, start: State, width: float, may_refuse: bool) -> dict[str, Any]:
    """The pegs in a row, with an arrow for every move, and a cross too if it may be refused."""
    picture = Picture(width, width * pegs.stage_height(n) / 3.1, "")
    ax = picture.add_axes(WHOLE)
    spots = pegs.draw_pegs(ax, start_state(n, list(start)))
    for source, target in product(range(len(start)), repeat=2):
        if may_refuse:
            pegs.draw_cross(ax, n, source, target)
        if source != target:
            pegs.draw_arrow(ax, n, source, target)
    return _movable(picture, ax, n, [spots[peg] for peg in start])


def triangle_drawing(n: int, start: State) -> dict[str, Any]:
    """The same towers, stood in their triangle."""
    picture = Picture(4.4, 3.7, describe_triangle(n, start))
    ax = picture.add_axes(WHOLE)
    spots = draw_triangle(ax, n, start)
    return _movable(picture, ax, n, [spots[peg] for peg in start])


def _movable(
    picture: Picture, ax: Axes, n: int, spots: list[tuple[float, float]]
) -> dict[str, Any]:
    for disk in range(1, n + 1):
        pegs.draw_mark(ax, disk, n, spots[0], n - disk)
    scale, (x0, y0) = points_per_unit(ax), spots[0]
    return {
        "svg": picture.svg(),
        "alt": picture.alt,
        "spots": [[(x - x0) * scale, (y0 - y) * scale] for x, y in spots],  # y runs down in SVG
        "thickness": pegs.thickness(n) * scale,
        "top": pegs.peg_height(n) / pegs.thickness(n) + 0.3,  # the level that clears the pegs
    }


def pose(state: State, move: Move | None = None, refused: bool = False) -> dict[str, Any]:
    """Each disk's peg and level, smallest first, and what marks the move.

    >>> pose({"A": (2,), "B": (1,), "C": ()}, Move(1, "A", "B"))["places"]
    [(1, 0), (0, 0)]
    """
    places = {
        disk: (i, level)
        for i, disks in enumerate(state.values())
        for level, disk in enumerate(disks)
    }
    return {
        "places": [places[disk] for disk in sorted(places)],
        "alt": pegs.describe(state),
        "marks": pegs.marks_for(state, move, refused),
    }
