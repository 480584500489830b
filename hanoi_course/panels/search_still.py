"""A search's board, drawn by matplotlib."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from hanoi_course.panels.search_board import Board, Marks, Square, rows_of
from recursion_tutor.figures.style import (
    BLUE,
    FAINT,
    GREY,
    INK,
    PALE_BLUE,
    PAPER,
    RED,
    points_per_unit,
    set_stage,
    write,
)

CROWN = [(-4, -4), (4, -4), (5, 3), (2, -1), (0, 4), (-2, -1), (-5, 3), (-4, -4)]


def draw_board(ax: Axes, board: Board, marks: Marks) -> None:
    def plot(squares: Sequence[Square], *style: Any, **look: Any) -> None:
        ax.plot([c for _, c in squares], [r for r, _ in squares], *style, **look)

    side = _grid(ax, rows_of(board), PALE_BLUE if isinstance(board, int) else GREY)
    if isinstance(board, int):
        plot(marks.chosen, ls="", marker=CROWN, ms=0.66 * side, c=INK, zorder=4)
    else:
        plot(marks.chosen, "o-", ms=0.2 * side, c=BLUE, lw=2)
        plot(marks.chosen[-1:], "s", ms=0.36 * side, mfc="#f0e442", mec=INK, zorder=4)
    plot(marks.attacked, "x", ms=0.22 * side, c=GREY, mew=1.4)
    for pair in marks.faults:
        plot(pair, c=RED, lw=2.4, ls=(0, (2, 2)), gapcolor=PAPER)


def _grid(ax: Axes, rows: list[str], dark: str) -> float:
    """Draw the squares, with their numbers and letters. Return a square's side, in points."""
    height, width = len(rows), len(rows[0])
    margin = 0.1 * max(height, width, 4)
    set_stage(ax, -0.5 - margin, width - 0.45, height - 0.45, -0.5 - margin)
    edges = [[k - 0.5 for k in range(count + 1)] for count in (width, height)]
    shades = [[square == "#" for square in row] for row in rows]
    colours = ListedColormap([PAPER, dark])
    ax.pcolormesh(*edges, shades, cmap=colours, vmin=0, vmax=1, ec=FAINT, lw=0.6)
    side = points_per_unit(ax)
    size = min(10, 0.65 * side)
    for c in range(width):
        write(ax, c, -0.5 - margin / 2, c, size, color=GREY)
    for r, row in enumerate(rows):
        write(ax, -0.5 - margin / 2, r, r, size, color=GREY)
        for c, letter in enumerate(row):
            if letter.isalpha():
                write(ax, c - 0.29, r - 0.27, letter, min(13, 0.36 * side), weight="bold")
    return side
