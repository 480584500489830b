"""A table of answers, drawn by matplotlib."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from hanoi_course.panels.table_panel import Cell, TablePanel
from recursion_tutor.figures.style import (
    BLUE,
    FAINT,
    GREY,
    PALE_BLUE,
    PAPER,
    RED,
    points_per_unit,
    set_stage,
    write,
)

HEIGHT = 4  # of a row. The unit is the width of a letter.


def draw_table(ax: Axes, panel: TablePanel, cells: list[Cell]) -> None:
    margin, width = panel.widths
    across, down = width * len(panel.columns), HEIGHT * len(panel.rows)
    set_stage(ax, -margin - 1, across + 1, down + HEIGHT, -HEIGHT)
    size = min(11, 1.55 * points_per_unit(ax))
    write(ax, across / 2, down + HEIGHT / 2, panel.title, 9.5, color=GREY)
    for c, heading in enumerate(panel.columns):
        write(ax, (c + 0.5) * width, -HEIGHT / 3, heading, size, color=GREY)
    for r, heading in enumerate(panel.rows):
        write(ax, -0.6, (r + 0.5) * HEIGHT, heading, size, color=GREY, ha="right")
        for c in range(len(panel.columns)):
            ax.add_patch(Rectangle((c * width, r * HEIGHT), width, HEIGHT, fc=PAPER, ec=FAINT))
    for row, column, text, is_new, times in sorted(cells, key=lambda cell: cell.is_new):
        x, y = column * width, row * HEIGHT
        edge, weight = (BLUE, 2) if is_new else (FAINT, 1)
        ax.add_patch(Rectangle((x, y), width, HEIGHT, fc=PALE_BLUE, ec=edge, lw=weight))
        write(ax, x + width / 2, y + HEIGHT * (0.33 if times > 1 else 0.5), text, size)
        if times > 1:
            write(ax, x + width / 2, y + HEIGHT * 0.77, f"×{times}", 0.8 * size, color=RED)
