"""Drawings made of straight lines, and where two of them differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import floor
from numbers import Real
from typing import Any, NamedTuple

Point = tuple[float, float]
Segment = tuple[Point, Point]
Ends = tuple[complex, complex]  # a segment in the form that is easy to turn

MAX_SEGMENTS = 5_000
BLUR = 3e-4  # as a part of a drawing's size: lines this close together are the same line
CELLS = 64  # along each side of the target; a tenth of a cell must be more than the blur
MAX_COORDINATE = 1e100  # leaves room for arithmetic, and refuses inf and nan


class NotADrawing(ValueError):
    """`stray` is the part of a result that is not a segment, or not a list of them."""

    def __init__(self, stray: Any, *, is_item: bool) -> None:
        self.stray, self.is_item = stray, is_item


def read_segments(drawing: Any) -> list[Segment]:
    """A list of pairs of points, as floats. It stops one segment past the limit.

    >>> read_segments([[(0, 0), [1, 2]]])
    [((0.0, 0.0), (1.0, 2.0))]
    """
    if not isinstance(drawing, Iterable) or isinstance(drawing, str):
        raise NotADrawing(drawing, is_item=False)
    return [_segment(item) for item in islice(drawing, MAX_SEGMENTS + 1)]


def _segment(item: Any) -> Segment:
    try:
        (a, b), (c, d) = item
        if all(
            isinstance(each, Real) and abs(float(each)) < MAX_COORDINATE for each in (a, b, c, d)
        ):
            return (float(a), float(b)), (float(c), float(d))
    except (TypeError, ValueError, OverflowError):
        pass
    raise NotADrawing(item, is_item=True)


def bounds(segments: list[Segment]) -> tuple[float, float, float, float]:
    """Left, right, bottom and top."""
    xs, ys = zip(*[point for segment in segments for point in segment] or [(0, 0)], strict=True)
    return min(xs), max(xs), min(ys), max(ys)


def differences(drawing: list[Segment], target: list[Segment]) -> tuple[list[Segment], ...]:
    """The ink that is only in the drawing, and the ink that is only in the target.

    Only the picture counts: a line may be drawn backwards, twice or in several pieces.

    >>> differences([((1, 0), (0, 0))], [((0, 0), (4, 0))])
    ([], [((1.0, 0.0), (4.0, 0.0))])
    """
    left, right, bottom, top = bounds(target)
    size = max(right - left, top - bottom) or 1
    grid = _Grid(left, bottom, size / CELLS)
    extra = _uncovered(drawing, target, grid, BLUR * size)
    missing = _uncovered(target, drawing, grid, BLUR * size)
    return list(extra), list(missing)


class _Grid(NamedTuple):
    """Square cells over the target, so that a segment is compared only with those near it."""

    left: float
    bottom: float
    side: float

    def cells(self, segment: Segment) -> Iterator[tuple[int, int]]:
        """The cells that a segment crosses or nearly touches."""
        ends = [((x - self.left) / self.side, (y - self.bottom) / self.side) for x, y in segment]
        steep = abs(ends[1][1] - ends[0][1]) > abs(ends[1][0] - ends[0][0])
        (x0, y0), (x1, y1) = sorted((y, x) if steep else (x, y) for x, y in ends)
        slope = (y1 - y0) / (x1 - x0 or 1)
        for i in range(max(floor(x0 - 0.1), -1), min(floor(x1 + 0.1), CELLS) + 1):
            y = y0 + slope * (i + 0.5 - x0)  # in the middle of the column
            for j in range(floor(y - 0.6), floor(y + 0.6) + 1):
                yield (j, i) if steep else (i, j)


def _uncovered(
    segments: list[Segment], cover: list[Segment], grid: _Grid, blur: float
) -> Iterator[Segment]:
    """The parts of the segments that no segment of the cover lies along."""
    in_cell = defaultdict(list)
    for segment in dict.fromkeys(cover):
        ends = complex(*segment[0]), complex(*segment[1])
        for cell in grid.cells(segment):
            in_cell[cell].append(ends)
    for segment in segments:
        near = {ends for cell in grid.cells(segment) for ends in in_cell.get(cell, ())}
        for a, b in _gaps(complex(*segment[0]), complex(*segment[1]), near, blur):
            yield (a.real, a.imag), (b.real, b.imag)


def _gaps(start: complex, end: complex, cover: Iterable[Ends], blur: float) -> Iterator[Ends]:
    length = abs(end - start)
    if length <= blur:
        return
    # Turn the page so that this segment runs along the x axis, from 0 to its length.
    heading = (end - start) / length

    def on_axis(point: complex) -> bool:
        # A long line may lie along a short one here and drift from it far away, as floats do.
        return abs(point.imag) <= blur * max(1, abs(point.real) / length / 100)

    turned = (((a - start) / heading, (b - start) / heading) for a, b in cover)
    spans = [sorted((a.real, b.real)) for a, b in turned if on_axis(a) and on_axis(b)]
    reached = 0.0
    for low, high in [*sorted(spans), [length, length]]:
        if min(low, length) > reached + blur:
            yield start + reached * heading, start + min(low, length) * heading
        reached = max(reached, high)
