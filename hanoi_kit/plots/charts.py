"""Charts: the depth of the stack over time, and how counts grow."""

from collections.abc import Mapping
from itertools import cycle
from math import inf
from numbers import Real
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from hanoi_kit.limits import check_disks
from hanoi_kit.plots.peg_layout import disk_colours
from hanoi_kit.sliders.solver_timelines import kit_timeline
from hanoi_kit.solvers import solve_recursive
from recursion_tutor.figures.axes import label_axes
from recursion_tutor.figures.lettering import plain
from recursion_tutor.figures.picture import one_panel
from recursion_tutor.figures.style import BLUE, FAINT, INK, PAPER, RED, wrapped
from recursion_tutor.player.still_charts import draw_depth
from recursion_tutor.wording import counted

MAX_CURVES, MAX_POINTS = 100, 2**20


def plot_depth(n: int, *, ax: Axes | None = None) -> Figure:
    """Chart how many calls are on the stack while the recursive solver runs.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 10, "More steps than that blur together.")
    timeline = kit_timeline(solve_recursive, n)
    depths = timeline.depths
    alt = (
        f"Depth of the call stack over time for {counted(n, 'disk')}. It rises and falls through "
        f"{counted(2**n - 1, 'move')}, and is never more than {max(depths)}."
    )
    figure, ax = one_panel(ax, 8, 2.7, alt, (0.09, 0.19, 0.89, 0.76))
    draw_depth(ax, timeline, range(len(depths)))
    if n <= 5:
        ax.set_xlabel(wrapped(ax, f"{ax.get_xlabel()} (a circle is a move of that disk)", 9.5))
        for step, move in zip(timeline.steps_of("panel"), solve_recursive(n), strict=True):
            colour, ink = disk_colours(move.disk or 1)
            ring = {"boxstyle": "circle,pad=0.2", "fc": colour, "ec": INK, "lw": 0.6}
            look = {"color": ink, "fontsize": 9 if n < 5 else 7.5, "bbox": ring}
            plain(ax.text(step, depths[step], str(move.disk), look, ha="center", va="center"))
    return figure


def plot_growth(
    curves: Mapping[str, Mapping[float, float]],
    *,
    log: bool = False,
    xlabel: str = "disks",
    ylabel: str = "moves",
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Chart some counts. `curves` gives each line's name, and its points as {x: y}.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    _check_curves(curves)
    lines = {name: sorted(points.items()) for name, points in curves.items()}
    ends = "; ".join(
        f"{name} goes from " + " to ".join(f"{round(y, 6):,} at {x}" for x, y in (xy[0], xy[-1]))
        for name, xy in lines.items()
    )
    alt = f"Chart of {ylabel} against {xlabel}, on a {'log' if log else 'linear'} scale: {ends}."
    figure, ax = one_panel(ax, 6.6, 3.7, alt, (0.16, 0.14, 0.81, 0.76))
    looks = zip((BLUE, RED, "#009e73", INK, "#cc79a7"), "os^Dv", ["-", "--"] * 3, strict=False)
    drawn = []
    for line, (colour, marker, dashes) in zip(lines.values(), cycle(looks)):
        xs, ys = ([float(point[i]) for point in line] for i in (0, 1))
        every = 1 + len(line) // 33
        drawn += ax.plot(xs, ys, c=colour, ls=dashes, marker=marker, ms=4.5, markevery=every)
    if log:
        ax.set_yscale("log", nonpositive="mask")
        ax.yaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_locator(MaxNLocator(10, integer=True, steps=[1, 2, 5, 10]))
    label_axes(ax, xlabel, f"{ylabel} (log scale)" if log else ylabel, title)
    ax.grid(axis="y", color=FAINT, lw=0.5)
    legend = ax.legend(drawn, map(str, lines), fontsize=9.5, labelcolor=INK, framealpha=1)
    legend.get_frame().set(facecolor=PAPER, edgecolor=FAINT)
    for text in legend.get_texts():
        plain(text)
    return figure


def _check_curves(curves: Any) -> None:
    example = '{"moves": {1: 1, 2: 3, 3: 7}}'
    if isinstance(curves, Mapping) and len(curves) > MAX_CURVES:
        raise ValueError(f"A chart holds at most {MAX_CURVES} curves. Draw several charts.")
    if not (isinstance(curves, Mapping) and curves and all(map(_is_curve, curves.values()))):
        raise TypeError(f"curves must be a dict of numbers like {example}, not {curves!r:.60}.")
    numbers = (abs(each) for points in curves.values() for xy in points.items() for each in xy)
    if any(10**300 < number < inf for number in numbers):
        raise ValueError("A chart's numbers go up to 10**300. Chart their logarithms instead.")


def _is_curve(points: object) -> bool:
    if not isinstance(points, Mapping) or not points:
        return False
    if len(points) > MAX_POINTS:
        raise ValueError(f"A curve has at most {MAX_POINTS:,} points. Chart a sample of them.")
    return all(isinstance(x, Real) and isinstance(y, Real) for x, y in points.items())
