"""The pegs stood in a triangle, as the alternating solver sees them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hanoi_kit.limits import check_disks
from hanoi_kit.plots.peg_layout import clockwise, describe_triangle, peg_height
from hanoi_kit.plots.pegs import BELOW, Spots, draw_curve, draw_towers
from hanoi_kit.rules import State, start_state
from recursion_tutor.figures.picture import one_panel
from recursion_tutor.figures.style import BLUE, points_per_unit, set_stage, write

RADIUS = 1.3


def draw_triangle(ax: Axes, n: int, state: State) -> Spots:
    """Draw the towers on a circle, with arrows that run clockwise between them."""
    half = (peg_height(n) + BELOW) / 2
    set_stage(ax, -1.8, 1.8, min(-0.65 - half, -RADIUS) - 0.12, RADIUS + half + 0.1)
    spots: Spots = {}
    for peg, degrees in zip(clockwise(n, state), (90, -30, -150), strict=True):
        centre = RADIUS * np.exp(1j * np.radians(degrees))
        spots[peg] = (centre.real, centre.imag - half + BELOW)
        arc = np.radians(np.linspace(degrees - 34, degrees - 86, 20))
        draw_curve(ax, RADIUS * np.exp(1j * arc), c=BLUE)
    draw_towers(ax, state, spots)
    words = f"n = {n} ({'odd' if n % 2 else 'even'})\nDisk 1 follows\nthe arrows."
    write(ax, 0, 0.1, words, min(11, points_per_unit(ax) / 7), color=BLUE, va="center")
    return spots


def plot_triangle(n: int, *, ax: Axes | None = None) -> Figure:
    """Draw the triangle of pegs, with the arrow that disk 1 follows.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 10, "Only whether n is odd or even matters, so try 3 and 4.")
    state = start_state(n)
    figure, ax = one_panel(ax, 4, 3.8, describe_triangle(n, state))
    draw_triangle(ax, n, state)
    return figure
