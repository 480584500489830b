"""Drawings made of straight lines, and where two of them differ."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import isfinite
from numbers import Real
from typing import Any

Point = tuple[float, float]
Segment = tuple[Point, Point]

MAX_SEGMENTS = 5_000
BLUR = 3e-4  # as a part of a drawing's size: lines this close together are the same line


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
        if all(isinstance(each, Real) and isfinite(each) for each in (a, b, c, d)):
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
    blur = BLUR * (max(right - left, top - bottom) or 1)
    return list(_uncovered(drawing, target, blur)), list(_uncovered(target, drawing, blur))


def _uncovered(segments: list[Segment], cover: list[Segment], blur: float) -> Iterator[Segment]:
    import numpy as np  # here, so that looking up an exercise doesn't wait for it

    ends = np.array([[complex(*a), complex(*b)] for a, b in cover], complex).reshape(-1, 2).T.copy()
    for a, b in segments:
        start, length = complex(*a), abs(complex(*b) - complex(*a))
        if length <= blur:
            continue
        # Turn the page so that this segment runs along the x axis, from 0 to its length.
        heading = (complex(*b) - start) / length
        turned = (ends - start) * heading.conjugate()
        # A long line may lie along a short one here and drift from it far away, as floats do.
        leeway = blur * np.maximum(1, abs(turned.real) / length / 100)
        in_line = turned.real[:, (abs(turned.imag) <= leeway).all(axis=0)]
        reached = 0.0
        for low, high in [*sorted(np.sort(in_line, axis=0).T.tolist()), (length, length)]:
            if min(low, length) > reached + blur:
                gap = start + reached * heading, start + min(low, length) * heading
                yield (gap[0].real, gap[0].imag), (gap[1].real, gap[1].imag)
            reached = max(reached, high)
