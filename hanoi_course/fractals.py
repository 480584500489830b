"""The drawings that the lesson on fractals asks for. Each takes the depth first."""

from collections.abc import Callable
from math import cos, radians, sin

from hanoi_course.segments import Point, Segment


def forward(point: Point, angle: float, length: float) -> Point:
    return point[0] + length * cos(radians(angle)), point[1] + length * sin(radians(angle))


def midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def ruler(depth: int, left: float, right: float) -> list[Segment]:
    if depth == 0:
        return []
    middle = (left + right) / 2
    mark = (middle, 0), (middle, depth)
    return [*ruler(depth - 1, left, middle), mark, *ruler(depth - 1, middle, right)]


def tree(depth: int, start: Point, angle: float, length: float) -> list[Segment]:
    end = forward(start, angle, length)
    segments = [(start, end)]
    if depth > 0:
        for turn in 30, -30:
            segments += tree(depth - 1, end, angle + turn, 0.7 * length)
    return segments


def koch(depth: int, start: Point, angle: float, length: float) -> list[Segment]:
    if depth == 0:
        return [(start, forward(start, angle, length))]
    segments = []
    for turn in 0, 60, -60, 0:
        segments += koch(depth - 1, start, angle + turn, length / 3)
        start = forward(start, angle + turn, length / 3)
    return segments


def sierpinski(depth: int, a: Point, b: Point, c: Point) -> list[Segment]:
    if depth == 0:
        return [(a, b), (b, c), (c, a)]
    ab, bc, ca = midpoint(a, b), midpoint(b, c), midpoint(c, a)
    corners = (a, ab, ca), (ab, b, bc), (ca, bc, c)
    return [segment for corner in corners for segment in sierpinski(depth - 1, *corner)]


FRACTALS: dict[str, Callable[..., list[Segment]]] = {
    "ruler": ruler,
    "tree": tree,
    "koch": koch,
    "sierpinski": sierpinski,
}
