from math import dist
from random import Random

import pytest

from hanoi_course.fractals import koch, ruler, sierpinski, tree
from hanoi_course.segments import NotADrawing, differences, read_segments

DRAWINGS = [
    ruler(4, 0, 32),
    tree(4, (0, 0), 90, 1),
    koch(3, (1e3, -1e3), 17, 0.01),
    sierpinski(3, (0, 0), (8e5, 0), (4e5, 7e5)),
]


@pytest.mark.parametrize("depth", range(6))
def test_the_koch_curve_has_its_known_count_and_length(depth):
    curve = koch(depth, (0, 0), 0, 1)
    assert len(curve) == 4**depth
    assert sum(dist(*segment) for segment in curve) == pytest.approx((4 / 3) ** depth)
    assert curve[-1][1] == pytest.approx((1, 0), abs=1e-9)


def test_the_rulers_marks_are_the_disks_that_move():
    assert [top for _, (_, top) in sorted(ruler(4, 0, 16))][:8] == [1, 2, 1, 3, 1, 2, 1, 4]


@pytest.mark.parametrize("target", DRAWINGS)
def test_order_direction_cuts_repeats_and_noise_make_no_difference(target):
    random, drawing = Random(1), []
    noise = 1e-5 * dist(*target[0])
    for a, b in target:
        part = random.random()
        cut = tuple(x + part * (y - x) for x, y in zip(a, b, strict=True))
        drawing += random.choice([[(a, b)], [(b, a)], [(a, cut), (b, cut)], [(a, b), (b, a)]])
    drawing = [[[x + random.uniform(-noise, noise) for x in p] for p in each] for each in drawing]
    random.shuffle(drawing)
    assert differences(read_segments(drawing), target) == ([], [])


@pytest.mark.parametrize("target", DRAWINGS)
def test_any_one_segment_left_out_is_found(target):
    for i in Random(2).sample(range(len(target)), 8):
        rest = target[:i] + target[i + 1 :]
        extra, (missing,) = differences(rest, target)
        assert extra == [] and dist(missing[0], target[i][0]) < 0.01 * dist(*target[i])
        (extra,), missing = differences(target, rest)
        assert missing == []


@pytest.mark.parametrize(
    "drawing", [None, "ab", [(0, 1)], [[((0, 0), (1, 1))]], [((0, 0), (1, float("nan")))], ["abcd"]]
)
def test_anything_else_is_not_a_drawing(drawing):
    with pytest.raises(NotADrawing):
        read_segments(drawing)


@pytest.mark.parametrize("far", [(1e9, 1e9), (-1e99, 3), (0.5, 1e50)])
def test_a_line_far_beyond_the_target_is_extra(far):
    target = [((0.0, 0.0), (1.0, 0.0))]
    extra, missing = differences([*target, ((0.5, 0.25), far)], target)
    assert missing == [] and [end for _, end in extra] == [pytest.approx(far)]
