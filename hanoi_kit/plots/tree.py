"""The recursive solver's call tree, numbered in the order of its moves."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hanoi_kit.limits import check_disks
from hanoi_kit.plots.peg_layout import disk_colours
from hanoi_kit.sliders.solver_timelines import kit_timeline
from hanoi_kit.solvers import solve_recursive
from recursion_tutor.figures.picture import one_panel
from recursion_tutor.figures.style import GREY, INK, PAPER, wrapped, write
from recursion_tutor.player.still_charts import draw_edges
from recursion_tutor.player.tree_layout import place
from recursion_tutor.wording import counted


def plot_tree(n: int, *, ax: Axes | None = None) -> Figure:
    """Draw the solver's call tree, with each call numbered by its move: left to right, in order.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 6, "A larger tree is too wide to read: explore(n) shows it without labels.")
    timeline = kit_timeline(solve_recursive, n)
    calls = dict(enumerate(timeline.calls))
    alt = (
        f"The call tree for {counted(n, 'disk')}: {counted(len(calls), 'call')}, "
        "in a row for each disk. From left to right they are numbered in the order of their moves."
    )
    figure, ax = one_panel(ax, 9.2 if n > 3 else 6.4, 0.7 * n + 0.5, alt)
    places, _ = place(calls, dict.fromkeys(calls, 1))
    draw_edges(ax, calls, places)
    ax.set(xlim=(-0.1, 1.01), ylim=(n + 0.2, -0.5))
    size = min(22, 0.8 * ax.bbox.width * 72 / figure.dpi / 2 ** (n - 1))
    movers = [event.call for event in timeline.events if event.kind == "panel"]
    for k, (i, move) in enumerate(zip(movers, solve_recursive(n), strict=True), start=1):
        x, y = places[i or 0]
        colour, ink = disk_colours(n - y)
        ax.plot(x, y, "o", ms=size, mfc=colour, mec=INK, mew=0.6)
        write(ax, x, y, k, min(11, size / 2), color=ink)
        if n - y > 1 or n < 6:
            label = f"{move.source}→{move.target}"
            write(ax, x, y + 0.4, label, 8.5 if n > 4 else 9.5, bbox={"color": PAPER, "pad": 0.5})
    for y in range(n):
        write(ax, -0.09, y, f"disk {n - y}", 9.5, ha="left", color=GREY)
    caption = "Each circle is a call. Its number says when it makes its move."
    caption = wrapped(ax, caption, 9.5) if n else "No disks, no calls."
    write(ax, 0.455, n - 0.05, caption, 9.5, color=GREY)
    return figure
