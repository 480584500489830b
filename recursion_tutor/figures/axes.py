"""The axes of a chart: their labels, ticks and colours."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter

from recursion_tutor.figures.lettering import plain
from recursion_tutor.figures.style import FAINT, GREY, INK, PAPER, is_dark


def _number(axis: Axis, value: float, _position: object) -> str:
    """A tick's label. If some on the axis are too long to write out, all become powers of ten."""
    if axis.get_view_interval()[1] >= 1e7 and abs(value) >= 10:
        digits, power = f"{value:.1e}".split("e")
        return f"${float(digits):g}\\times10^{{{int(power)}}}$".replace("$1\\times", "$")
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:g}"


def label_axes(ax: Axes, xlabel: str, ylabel: str, title: str = "") -> None:
    # The labels stand outside the white paper, on a figure that may be the user's own.
    ink, grey = (PAPER, FAINT) if is_dark(ax.figure.figure.get_facecolor()) else (INK, GREY)
    ax.set_facecolor(PAPER)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(grey)
    ax.tick_params(colors=grey, labelsize=9, length=3)
    plain(ax.set_xlabel(xlabel, fontsize=9.5, color=ink))
    plain(ax.set_ylabel(ylabel, fontsize=9.5, color=ink))
    plain(ax.set_title(title or ax.get_title(), fontsize=11, color=ink))
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_formatter(FuncFormatter(partial(_number, axis)))
        for tick in axis.get_major_ticks():  # later ticks copy these
            tick.label1.set_usetex(False)
