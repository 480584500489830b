"""Fractals: functions that return line segments."""

from numbers import Real
from typing import Any

from hanoi_course.drawing_words import difference, not_a_drawing
from hanoi_course.exercises.blocks import BAD_JOIN, equals, fields, prose, satisfies
from hanoi_course.fractals import FRACTALS
from hanoi_course.segments import NotADrawing, differences, read_segments
from recursion_tutor.exercises.exercise import Check, Exercise, Likely, Wrong, shown, written_call
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.exercises.typed_text import as_meant
from recursion_tutor.exercises.value_checks import Equals

LESSON = "13_fractals"
DEEPEST = 4
JOINS_LISTS = Tip(
    "Every call returns a list of segments, and `+` joins only lists. A single segment needs a "
    "list of its own: `[segment]`.",
    error=BAD_JOIN,
)


def draws(function: str, fractal: str, look: str, *placings: tuple[Any, ...]) -> Check:
    """The function draws this fractal at each depth, for each choice of its other arguments."""

    def judge(result: Any, depth: int, *placing: Any) -> None:
        if depth not in range(DEEPEST + 1):
            raise ValueError("No drawing has that depth.")
        call = written_call(function, (depth, *placing))
        try:
            drawing = read_segments(result)
        except NotADrawing as error:
            message = f"{call} returned {shown(result)}. {not_a_drawing(error)}"
            raise Wrong(message, "not-a-drawing") from None
        if found := difference(*differences(drawing, FRACTALS[fractal](depth, *placing))):
            # Lists of coordinates tell nobody anything, so point to the picture.
            picture = ", ".join([function, *map(repr, placing), f'target="{fractal}"'])
            raise Wrong(
                f"The drawing from {call} differs from the target. {found} "
                f"{look if depth else 'Depth 0 is the base case.'}\n\n"
                f"To see the two, run `explore_drawing({picture})`.",
                "wrong-drawing",
            )

    # As floats, measurements add nothing to a case's size, and smaller calls may have them too.
    measured = [[float(v) if type(v) is int else v for v in placing] for placing in placings]
    cases = [(depth, *placing) for depth in range(DEEPEST + 1) for placing in measured]
    cases.append((DEEPEST, *placings[0]))
    return satisfies(judge, cases, recursion=True, tips=[JOINS_LISTS], own_words=True)


def about(length: float, look: str, *likely: Likely) -> Equals:
    """`equals` for a length, which may be cut short or rounded to one decimal place."""

    def nearest(answer: Any) -> Any:
        meant = as_meant(answer, length)
        known = [length, *(each.answer for each in likely)] if isinstance(meant, Real) else []
        return next((each for each in known if abs(meant - each) < 0.05), answer)

    return equals(length, look, *likely, read=nearest)


EXERCISES = [
    Exercise(
        id="ruler-marks",
        lesson=LESSON,
        title="A ruler",
        kind="write",
        points=3,
        minutes=6,
        name="ruler",
        check=draws(
            "ruler",
            "ruler",
            "A ruler is its middle mark, and a ruler of one less depth on each side of it.",
            (0, 32),
            (10, 45),
        ),
        hints=(
            "Cover the middle mark. What do you see on its left, and on its right?",
            "One smaller ruler goes from `left` to `middle`, and one from `middle` to `right`.",
            "At depth 0, return `[]`. Otherwise return the left ruler `+ [mark] +` the right one.",
        ),
        solution="""
            def ruler(depth, left, right):
                if depth == 0:
                    return []
                middle = (left + right) / 2
                mark = ((middle, 0), (middle, depth))
                return ruler(depth - 1, left, middle) + [mark] + ruler(depth - 1, middle, right)
        """,
        reasoning="This is the tower's solver: a smaller job, one step of its own, and a smaller "
        "job. So the heights of the marks, from left to right, are the disks in order of moving.",
        misconception="lost-return",
    ),
    Exercise(
        id="count-twigs",
        lesson=LESSON,
        title="Count the wood",
        kind="predict",
        points=1,
        minutes=2,
        name="twigs",
        check=equals(
            127,
            "A tree is one trunk and two trees of one less depth. Go up from depth 1.",
            Likely("tips-only", 64, "That is the number of tips. Count the wood that holds them."),
            Likely("one-short", 63, "That is depth 5. Depth 0 already has one segment."),
            Likely("steady-growth", 13, "Every tip forks, so each depth adds more than the last."),
        ),
        hints=(
            "How many segments has depth 2? How did you get that from depth 1?",
            "Each depth has twice the segments of the last, and one more: 1, 3, 7, and so on.",
        ),
        solution="twigs = 2**7 - 1",
        reasoning="Each call draws one segment, so the drawing is its own call tree. Its seven "
        "levels hold 1 + 2 + … + 64 calls, as many as there are moves for 7 disks.",
    ),
    Exercise(
        id="fix-branches",
        lesson=LESSON,
        title="A tree in a gale",
        kind="fix",
        points=3,
        minutes=5,
        name="branches",
        check=draws(
            "branches",
            "tree",
            "Where should each smaller tree begin, and which way should it point?",
            ((0, 0), 90, 1),
            ((12, -10), 200, 30),
        ),
        hints=(
            "At depth 1, which branch is missing? What is `angle` when its call is made?",
            "Turning left changed this call's `angle`, so turning right only brings it back. "
            "When that is mended, look at where the branch starts.",
            "Leave `angle` as it is. Pass `angle + 30` to one call and `angle - 30` to the other, "
            "and start both at `end`.",
        ),
        solution="""
            def branches(depth, start, angle, length):
                end = forward(start, angle, length)
                if depth == 0:
                    return [(start, end)]
                left = branches(depth - 1, end, angle + 30, length * 0.7)
                right = branches(depth - 1, end, angle - 30, length * 0.7)
                return [(start, end)] + left + right
        """,
        reasoning="A smaller call can't change this call's `angle`, but this call's own lines "
        "can. One wrong step is repeated at every fork, so mend it at the smallest depth.",
        misconception="one-set-of-variables",
    ),
    Exercise(
        id="koch-length",
        lesson=LESSON,
        title="How long is the coast?",
        kind="compute",
        points=2,
        minutes=3,
        name="koch_at_five",
        check=fields(
            segments=equals(
                1024,
                "Each step of depth turns every segment into how many?",
                Likely("adds-choices", 20, "Each depth multiplies the count. It doesn't add."),
                Likely("caret-for-power", 4 ^ 5, "Did you type `^`? In Python, a power is `**`."),
                Likely("one-short", 256, "That is depth 4. Depth 0 has one segment."),
            ),
            length=about(
                (4 / 3) ** 5,
                "How long is each of those segments?",
                Likely("same-length", 1, "The ends stay 1 apart, but the bump is a detour."),
                Likely("one-short", (4 / 3) ** 4, "That is depth 4. Depth 0 has length 1."),
            ),
        ),
        hints=(
            "At depth 1, how many segments are there, and how long is each?",
            "Each depth has 4 times the segments, each a third as long. `**` gives a power.",
        ),
        solution='koch_at_five = {"segments": 4**5, "length": (4 / 3) ** 5}',
        reasoning="Each depth multiplies the length by 4/3, so it passes any number that you "
        "name. Yet the curve never leaves the triangle made by its two ends and its first peak.",
    ),
    Exercise(
        id="koch-curve",
        lesson=LESSON,
        title="The Koch curve",
        kind="write",
        points=4,
        minutes=10,
        name="koch",
        check=draws(
            "koch",
            "koch",
            "Each of the four parts starts where the last one ended, and is a third as long. "
            "Its direction is measured from this call's `angle`.",
            ((0, 0), 0, 9),
            ((1, 2), 100, 2),
        ),
        hints=(
            "Where does the second part start? Which function can tell you?",
            "Only the base case makes a segment. Any other call makes four smaller calls, and "
            "uses `forward` to get from the start of one to the start of the next.",
            "Loop over the turns 0, 60, -60 and 0. For each, add a smaller curve at "
            "`angle + turn`, then move `start` forward at that angle by `length / 3`.",
        ),
        solution="""
            def koch(depth, start, angle, length):
                if depth == 0:
                    return [(start, forward(start, angle, length))]
                segments = []
                for turn in [0, 60, -60, 0]:
                    segments = segments + koch(depth - 1, start, angle + turn, length / 3)
                    start = forward(start, angle + turn, length / 3)
                return segments
        """,
        reasoning="However crinkled a smaller curve is, it ends where a straight line would. So "
        "you can trust it, and find the next start without looking inside.",
    ),
    Exercise(
        id="why-depth",
        lesson=LESSON,
        title="Shorter for ever",
        kind="explain",
        points=2,
        minutes=3,
        name="depth_reply",
        check=prose(),
        hints=(
            "Start at 1, and keep taking a third. When do you reach 0?",
            "What test on `length` would every chain of calls be sure to meet?",
        ),
        solution='''
            depth_reply = """
            A third of a positive length is still positive, so the calls get smaller without
            reaching 0. Rounding would make it 0 in the end, but only after hundreds of levels,
            each with four times the calls of the last. Stop when the length is too small to see,
            with a test such as length < 0.01, which every chain of calls soon meets.
            """
        ''',
        reasoning="A good answer says that getting smaller is not enough, since the base case "
        "must be reached, and offers a test with `<` in place of `==`.",
        misconception="any-base-case",
    ),
    Exercise(
        id="sierpinski",
        lesson=LESSON,
        title="The Sierpiński triangle",
        kind="write",
        points=5,
        minutes=8,
        name="sierpinski",
        check=draws(
            "sierpinski",
            "sierpinski",
            "Which three points are the corners of each smaller copy?",
            ((0, 0), (8, 0), (4, 7)),
            ((10, 50), (-20, 10), (60, 20)),
        ),
        hints=(
            "How many smaller copies can you see at depth 2? Is the hole one of them?",
            "Each copy keeps one corner of the large triangle. Its other two corners are the "
            "midpoints of the sides that meet there.",
            "At depth 0, return the three sides. Otherwise find the three midpoints, and join "
            "the lists from three smaller calls.",
        ),
        solution="""
            def sierpinski(depth, a, b, c):
                if depth == 0:
                    return [(a, b), (b, c), (c, a)]
                ab, bc, ca = midpoint(a, b), midpoint(b, c), midpoint(c, a)
                return (
                    sierpinski(depth - 1, a, ab, ca)
                    + sierpinski(depth - 1, ab, b, bc)
                    + sierpinski(depth - 1, ca, bc, c)
                )
        """,
        reasoning="Nobody draws the hole. It is what the three copies leave between them.",
    ),
]
