"""Start here: one exercise, to show how they work."""

from hanoi_course.exercises.blocks import equals
from recursion_tutor.exercises.exercise import Exercise, Likely

LESSON = "00_start_here"

EXERCISES = [
    Exercise(
        id="first-check",
        lesson=LESSON,
        title="Try a check",
        kind="compute",
        points=1,
        minutes=1,
        name="tower_size",
        check=equals(
            5,
            "How many disks were there, and how many did you add?",
            Likely("before-adding", 3, "That is the tower before you added to it."),
            Likely("multiplied", 6, "That is 3 times 2. The new disks go on top of the old ones."),
        ),
        hints=(
            "How many disks were there, and how many did you add?",
            "Python can do the sum for you: an answer can be any expression, such as `1 + 1`.",
        ),
        solution="tower_size = 3 + 2",
        reasoning="A check looks at the value, so `5` and `3 + 2` are equally good.",
    ),
]
