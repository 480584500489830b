"""A drawing beside its target, with the difference marked, drawn by matplotlib."""

from typing import Any

from matplotlib.axes import Axes

from hanoi_course.panels.drawing_panel import Comparison, DrawingPanel
from hanoi_course.segments import Segment
from recursion_tutor.figures.picture import Box, Picture
from recursion_tutor.figures.style import BLUE, FAINT, GREY, INK, RED, set_stage, write

EXTRA: dict[str, Any] = {"c": RED, "solid_capstyle": "round"}
MISSING: dict[str, Any] = {"c": INK, "ls": (0, (2, 1.2))}
HEADING, KEY = 0.32, 0.34  # in inches


def height_of(panel: DrawingPanel, width: float) -> float:
    left, right, bottom, top = panel.stage
    tallest = 3.6 if any(each.drawing or each.target for each in panel.depths) else 0.2
    drawn = min(tallest, width / (1 + panel.has_target) * (top - bottom) / (right - left))
    return drawn + (HEADING + KEY) * panel.has_target


def draw_comparison(picture: Picture, box: Box, panel: DrawingPanel, shown: Comparison) -> None:
    left, bottom, width, height = box
    inch = 1 / picture.get_figheight()
    if panel.has_target:
        _label(picture.add_axes(box, xlim=(0, 1), ylim=(0, height / inch)), height / inch)
        bottom, width, height = bottom + KEY * inch, width / 2, height - (HEADING + KEY) * inch
    weight = 0.8 if shown.is_crowded else 1.6
    yours = picture.add_axes((left, bottom, width, height))
    set_stage(yours, *panel.stage)
    _ink(yours, shown.drawing, c=BLUE, lw=weight, solid_capstyle="round")
    _ink(yours, shown.extra, lw=2 * weight, **EXTRA)
    if panel.has_target:
        wanted = picture.add_axes((left + width, bottom, width, height))
        set_stage(wanted, *panel.stage)
        _ink(wanted, shown.target, c=FAINT if shown.missing else BLUE, lw=weight)
        _ink(wanted, shown.missing, lw=weight, **MISSING)


def _ink(ax: Axes, segments: list[Segment], **look: Any) -> None:
    """One line with gaps in it: an artist for each segment would be far slower."""
    xs, ys = ([v for a, b in segments for v in (a[i], b[i], float("nan"))] for i in (0, 1))
    ax.plot(xs, ys, **look)


def _label(ax: Axes, height: float) -> None:
    ax.set_axis_off()
    ax.plot([0.5, 0.5], [0.1, height - 0.1], c=FAINT, lw=0.8)
    for x, title, key, weight, look in (
        (0.25, "Yours", "should not be there", 3.2, EXTRA),
        (0.75, "The target", "missing from yours", 1.6, MISSING),
    ):
        write(ax, x, height - HEADING / 2, title, 11)
        ax.plot([x - 0.11, x - 0.07], [KEY / 2] * 2, lw=weight, **look)
        write(ax, x - 0.06, KEY / 2, key, 10, ha="left", color=GREY)
