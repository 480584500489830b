"""A drawing at each depth, a page for each, beside its target with the difference marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from hanoi_course.segments import Segment, bounds
from hanoi_kit.plots.pages import on_pages
from recursion_tutor.figures.picture import Picture
from recursion_tutor.figures.style import BLUE, FAINT, GREY, INK, RED, set_stage, write

EXTRA: dict[str, Any] = {"c": RED, "solid_capstyle": "round"}
MISSING: dict[str, Any] = {"c": INK, "ls": (0, (2, 1.2))}
HEADING, KEY = 0.32, 0.34  # in inches


class Comparison(NamedTuple):
    drawing: list[Segment]
    target: list[Segment]
    extra: list[Segment]
    missing: list[Segment]


def _stage(pages: Sequence[Comparison]) -> tuple[float, float, float, float]:
    """Room for every page, but a line that flies far off doesn't shrink the target to a dot."""
    wanted = [segment for page in pages for segment in page.target]
    left, right, bottom, top = bounds(wanted + [each for page in pages for each in page.drawing])
    if wanted:
        west, east, south, north = bounds(wanted)
        reach = max(east - west, north - south) / 2
        left, right = max(left, west - reach), min(right, east + reach)
        bottom, top = max(bottom, south - reach), min(top, north + reach)
    size = max(right - left, top - bottom) or 1
    x, y = (max(0.05 * size, (0.3 * size - span) / 2) for span in (right - left, top - bottom))
    return left - x, right + x, bottom - y, top + y


def _ink(ax: Axes, segments: list[Segment], page: int, **look: Any) -> None:
    """One line with gaps in it: an artist for each segment would be far slower."""
    xs, ys = ([v for a, b in segments for v in (a[i], b[i], float("nan"))] for i in (0, 1))
    on_pages(ax.plot(xs, ys, **look), page, page)


def draw_depths(pages: Sequence[Comparison], has_target: bool) -> Picture:
    left, right, bottom, top = stage = _stage(pages)
    width, columns = 8.4, 1 + has_target
    tallest = 3.6 if any(page.drawing or page.target for page in pages) else 0.2
    drawn = min(tallest, width / columns * (top - bottom) / (right - left))
    height = drawn + (HEADING + KEY) * has_target
    picture = Picture(width, height, "")
    axes = [
        picture.add_axes((i / columns, KEY * has_target / height, 1 / columns, drawn / height))
        for i in range(columns)
    ]
    for ax in axes:
        set_stage(ax, *stage)
    for page, (drawing, target, extra, missing) in enumerate(pages):
        weight = 1.6 if max(len(drawing), len(target)) < 130 else 0.8
        _ink(axes[0], drawing, page, c=BLUE, lw=weight, solid_capstyle="round")
        if has_target:
            _ink(axes[0], extra, page, lw=2 * weight, **EXTRA)
            gaps = missing if drawing else []  # with nothing drawn yet, show the target plainly
            _ink(axes[1], target, page, c=FAINT if gaps else BLUE, lw=weight)
            _ink(axes[1], gaps, page, lw=weight, **MISSING)
    if has_target:
        _label(picture.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, height)), height)
    return picture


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
