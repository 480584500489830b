"""Towers for the browser to draw: their shapes once, and a pose for each state."""

from pathlib import Path
from typing import Any

from hanoi_kit.plots import peg_layout
from hanoi_kit.plots.peg_layout import clockwise, describe_triangle, disk_colours
from hanoi_kit.rules import Move, State
from recursion_tutor.wording import shorten

BROWSER = Path(__file__).parent / "browser"
TOWERS = BROWSER / "towers.css", BROWSER / "towers.js"
UNIT = 100  # the distance between neighbouring pegs. In the browser, y runs down.


def row_drawing(start: State) -> dict[str, Any]:
    """The pegs in a row, with the same shapes and colours as in the still pictures."""
    n = sum(map(len, start.values()))
    height = UNIT * peg_layout.peg_height(n)
    return {
        "names": [shorten(str(peg), 9) for peg in start],
        "spots": [(UNIT * i, 0) for i in range(len(start))],  # the foot of each peg
        "box": [-55, -height - 34, UNIT * len(start) + 10, height + 60],
        "disks": [(UNIT * peg_layout.disk_width(k, n), *disk_colours(k)) for k in range(1, n + 1)],
        "thickness": UNIT * peg_layout.thickness(n),
        "height": height,
        "top": peg_layout.peg_height(n) / peg_layout.thickness(n)
        + 0.3,  # the level that clears the pegs
    }


def triangle_drawing(n: int, start: State) -> dict[str, Any]:
    """The same towers, stood in their triangle."""
    row = row_drawing(start)
    height = row["height"]
    corners = dict(zip(clockwise(n, start), [(0, -110), (115, 0), (-115, 0)], strict=True))
    return row | {
        "spots": [corners[peg] for peg in start],
        "box": [-175, -height - 120, 350, height + 175],
        "guides": [  # arrows from the first point to the last, bending towards the second
            [(55, -height - 85), (115, -height - 75), (115, -height - 12)],
            [(75, 22), (0, 70), (-75, 22)],
            [(-115, -height - 12), (-115, -height - 75), (-55, -height - 85)],
        ],
        "alt": describe_triangle(n, start),
        "caption": f"n = {n} ({'odd' if n % 2 else 'even'}). Disk 1 follows the arrows.",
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
        "alt": peg_layout.describe(state),
        "marks": peg_layout.marks_for(state, move, refused),
    }
