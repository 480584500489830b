from tests.hanoi_course.lessons.answers.lines import OrAGuess

RULER = """
def ruler(depth, left, right):
    if depth == 0:
        return []
    x = (left + right) {} 2
    return ruler(depth - 1, x, right) + {} + ruler(depth - 1, left, x)
"""
TREE = """
def branches(depth, start, angle, length):
    end = forward(start, angle, length)
    wood = [(end, start)]
    for turn in {} if depth else []:
        wood += branches(depth - 1, {}, angle + turn, length * 7 / 10)
    return wood
"""
KOCH = """
def koch(depth, start, angle, length):
    if depth == 0:
        yield start, forward(start, angle, length)
        return
    for turn in {}:
        yield from koch(depth - 1, start, {}, length * {third})
        start = forward(start, angle + turn, length * {third})
"""
GASKET = """
def sierpinski(depth, a, b, c):
    sides = [(b, a), (a, c), (c, b)]
    if depth == 0:
        return sides
    ab, bc, ca = midpoint(a, b), midpoint(b, c), midpoint(c, a)
    return {} + [line for copy in {} for line in sierpinski(depth - 1, *copy)]
"""
CORNERS = "[(c, ca, bc), (ab, b, bc), (a, ca, ab)]"

RIGHT = {
    "ruler-marks": [
        RULER.format("/", "[[[x, depth], [x, 0]]]"),
        RULER.format("/", "[((x, y), (x, y + 1)) for y in range(depth)]"),
    ],
    "fix-branches": [TREE.format("(330, 30)", "end")],
    "count-twigs": ["twigs = 127"],
    "koch-curve": [
        KOCH.format("(0, 60, 300, 360)", "angle + turn", third="1 / 3"),
        KOCH.format("(0, 60, -60, 0)", "angle + turn", third="0.333333"),
    ],
    "koch-length": [
        "koch_at_five = [1024, 4.21]",
        "koch_at_five = [1024, 1024 / 243]",
        "from fractions import Fraction\nkoch_at_five = [1024, Fraction(4, 3) ** 5]",
    ],
    "sierpinski": [GASKET.format("[]", CORNERS), GASKET.format("sides", CORNERS)],
}
WRONG = {
    "ruler-marks": [
        (RULER.format("/", "((x, 0), (x, depth))"), "crash", (1, 0, 32), 5),
        (RULER.format("/", "[((x, 0), (x, 1))]"), "wrong-drawing", (2, 0, 32), 5),
        (RULER.format("//", "[((x, 0), (x, depth))]"), "wrong-drawing", (1, 10, 45), 4),
        (RULER.format("/", "[(x, 0), (x, depth)]"), "not-a-drawing", (1, 0, 32), 5),
    ],
    "fix-branches": [
        (TREE.format("(30, 0)", "end"), "wrong-drawing", (1, (0, 0), 90, 1), OrAGuess(4)),
        (TREE.format("(30, -30)", "start"), "wrong-drawing", (1, (0, 0), 90, 1), 5),
    ],
    "count-twigs": [("twigs = 64", "tips-only"), ("twigs = 63", "one-short")],
    "koch-curve": [
        (
            KOCH.format("(0, -60, 60, 0)", "angle + turn", third="1 / 3"),
            "wrong-drawing",
            (1, (0, 0), 0, 9),
            OrAGuess(5),
        ),
        (
            KOCH.format("(0, 60, -60, 0)", "turn", third="1 / 3"),
            "wrong-drawing",
            (1, (3, 0), 60, 3),
            6,
        ),
        (
            KOCH.format("(0, 60, -60, 0)", "angle + turn", third="0.3"),
            "wrong-drawing",
            (1, (0, 0), 0, 9),
            7,
        ),
    ],
    "koch-length": [
        ("koch_at_five = [4^5, 4.21]", "caret-for-power"),
        ("koch_at_five = [1024, 1]", "same-length"),
        ("koch_at_five = [1024, 3.16]", "one-short"),
        ("koch_at_five = [20, 4.21]", "adds-choices"),
    ],
    "sierpinski": [
        (
            GASKET.format("[]", f"{CORNERS} + [(ab, bc, ca)]"),
            "wrong-drawing",
            (2, (0, 0), (8, 0), (4, 7)),
            6,
        ),
        (GASKET.format("sides", "[(ab, bc, ca)]"), "wrong-drawing", (2, (0, 0), (8, 0), (4, 7)), 6),
    ],
}
