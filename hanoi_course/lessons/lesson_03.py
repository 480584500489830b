"""The call stack: frames, returns, base cases and depth."""

from hanoi_course.exercises.blocks import (
    drawn,
    equals,
    fields,
    is_count,
    only,
    outline,
    prose,
    returns,
)
from hanoi_course.exercises.solver_exercises import Solves
from recursion_tutor.exercises.exercise import Exercise, Likely

LESSON = "03_the_call_stack"

ONE_AT_A_TIME = "Are a call's two smaller calls ever on the stack at the same time?"
COUNT_A_CHAIN = "Follow one chain of calls, from the first down to the base case. How long is it?"

CLIMB = """
def climb(n):
    if n == 0:
        return 1
    below = climb(n - 1)
    return 2 * below + n
"""

SHIFT = """
def shift(n, source, spare, target):
    if n > 1:
        shift(n - 1, source, target, spare)
    print("Move disk", n, "from", source, "to", target)
    if n > 1:
        shift(n - 1, spare, source, target)
"""

EXERCISES = [
    Exercise(
        id="own-variables",
        lesson=LESSON,
        title="Echo",
        kind="predict",
        points=1,
        minutes=2,
        name="printed",
        check=equals(
            [3, 2, 1, 1, 2, 3],
            "Draw a frame for each call. When a call ends, which line does the one below run next?",
            Likely(
                "nothing-after-call",
                [3, 2, 1],
                "That is the way down. The base case ends one call, not the program: three "
                "frames are still waiting, and each has a line left to run.",
            ),
            *(
                Likely(
                    "one-set-of-variables",
                    [3, 2, 1, *rest],
                    "That would be so if the calls shared one `n`. Each frame has its own, and "
                    "`n - 1` gives a value to the new frame without changing the old one.",
                )
                for rest in ([0], [1], [0, 0, 0], [1, 1, 1], [0, 1, 2])
            ),
            Likely(
                "oldest-first",
                [3, 2, 1, 3, 2, 1],
                "The right numbers, but which of the waiting frames is on top, and so goes first?",
            ),
            Likely(
                "does-not-wait",
                [3, 3, 2, 2, 1, 1],
                "A frame can't reach its second `print` until its smaller call has finished.",
            ),
            *(
                Likely("prints-zero", [3, 2, 1, *zeros, 1, 2, 3], "Does `echo(0)` print anything?")
                for zeros in ([0], [0, 0])
            ),
        ),
        hints=(
            "What does `echo(1)` print?",
            "`echo(2)` prints 2, then all that `echo(1)` prints, then its own `n` again.",
        ),
        solution="printed = [3, 2, 1, 1, 2, 3]",
        reasoning="Each frame prints once on the way down and once on the way back. Its `n` has "
        "not changed in between, and the newest frame is the first to carry on.",
        misconception="one-set-of-variables",
    ),
    Exercise(
        id="fix-lost-return",
        lesson=LESSON,
        title="The lost digits",
        kind="fix",
        points=2,
        minutes=3,
        name="digit_sum",
        check=returns(
            lambda n: sum(map(int, str(n))),
            [
                0,
                7,
                9,
                10,
                12,
                35,
                100,
                472,
                10**20 - 1,  # too many digits for a float
                *drawn(lambda dice: (dice.randrange(10 ** dice.randint(3, 9)),), 12),
            ],
            recursion=True,
            look="What does the smaller call return, and what becomes of that value?",
            likely=[
                Likely(
                    "lost-return",
                    lambda n: n % 10,
                    "That is only the last digit. The smaller call adds up the others, but its "
                    "value is lost unless this frame uses it.",
                ),
                Likely(
                    "lost-own-digit",
                    lambda n: int(str(n)[0]),
                    "The base case's value now comes all the way back, but no frame adds to it.",
                ),
            ],
        ),
        hints=(
            "Run `trace(digit_sum, 472)`. What does each frame return, and who uses it?",
            "A call on a line by itself runs, and then its value is thrown away.",
            "Return the last digit plus the value of the smaller call.",
        ),
        solution="""
            def digit_sum(n):
                if n < 10:
                    return n
                last = n % 10
                return last + digit_sum(n // 10)
        """,
        reasoning="A value travels back one frame at a time. Each frame has to take it, add its "
        "own digit, and return the result.",
        misconception="lost-return",
    ),
    Exercise(
        id="trace-results",
        lesson=LESSON,
        title="On the way back",
        kind="trace",
        points=2,
        minutes=3,
        name="climb_calls",
        check=outline(CLIMB, (3,)),
        hints=(
            "Which call finishes first? Which call was waiting for it?",
            "Work from the bottom up. A call's `below` is the result on the line under it, "
            "and its `n` is its own argument.",
        ),
        solution='''
            climb_calls = """
            climb(3) -> 19
                climb(2) -> 8
                    climb(1) -> 3
                        climb(0) -> 1
            """
        ''',
        reasoning="The calls begin from the top down, and finish from the bottom up. Each result "
        "goes back one frame, to a call that still has its own `n`.",
        misconception="one-set-of-variables",
    ),
    Exercise(
        id="frames-at-a-move",
        lesson=LESSON,
        title="Read the stack",
        kind="compute",
        points=2,
        minutes=4,
        name="third_move",
        check=fields(
            n=equals(
                [3, 2, 1],
                "Which call makes this move? Which call made that one, and so on back?",
                Likely("newest-first", [1, 2, 3], "Start with the oldest frame: the first call."),
                Likely("only-running", [1], "That frame is running. Which ones are waiting?"),
                Likely("keeps-finished", [3, 2, 1, 1], "A call that has returned has no frame."),
            ),
            source=equals(
                ["A", "A", "C"],
                "For each frame, ask which tower it is moving, and where that tower started.",
                Likely(
                    "source-is-a",
                    ["A", "A", "A"],
                    "The top frame is moving a disk from C. Can its `source` be A?",
                ),
                Likely(
                    "one-set-of-variables",
                    ["C", "C", "C"],
                    "Each frame keeps its own `source`. A new call changes none of the old ones.",
                ),
                Likely("newest-first", ["C", "A", "A"], "Start with the oldest frame."),
            ),
        ),
        hints=(
            "Disk 3 has not moved yet. So what is the first call waiting for?",
            "The first call waits while two disks go from A to B. The third move ends that job.",
        ),
        solution='third_move = {"n": [3, 2, 1], "source": ["A", "A", "C"]}',
        reasoning="The first call is taking 3 disks from A to C. It waits for a call that takes "
        "2 from A to B, which waits for a call that takes 1 from C to B.",
        misconception="source-is-a",
    ),
    Exercise(
        id="fix-fixed-peg",
        lesson=LESSON,
        title="Right for two, wrong for three",
        kind="fix",
        points=2,
        minutes=4,
        name="move_tower",
        check=Solves(recursion=True),
        hints=(
            "Step to the first wrong move. Do all the frames have three different pegs?",
            "One argument is the same peg in every call, whatever that call's own pegs are.",
        ),
        solution="""
            def move_tower(n, source, spare, target):
                if n > 0:
                    move_tower(n - 1, source, target, spare)
                    print("Move disk", n, "from", source, "to", target)
                    move_tower(n - 1, spare, source, target)
        """,
        reasoning='The smaller tower has to wait on this frame\'s `spare`. That is `"B"` in '
        "the first frame, but not in all the others.",
        misconception="source-is-a",
    ),
    Exercise(
        id="trace-the-tower",
        lesson=LESSON,
        title="Whose spare?",
        kind="trace",
        points=3,
        minutes=4,
        name="tower_calls",
        check=outline(SHIFT, (3, "B", "C", "A")),
        hints=(
            "Which call makes the missing one? In that caller's frame, which pegs are "
            "`source`, `spare` and `target`?",
            "Write those three names over the caller's three pegs. Its first smaller call "
            "swaps the last two pegs, and its second swaps the first two.",
        ),
        solution='''
            tower_calls = """
            shift(3, 'B', 'C', 'A') -> None
                shift(2, 'B', 'A', 'C') -> None
                    shift(1, 'B', 'C', 'A') -> None
                    shift(1, 'A', 'B', 'C') -> None
                shift(2, 'C', 'B', 'A') -> None
                    shift(1, 'C', 'A', 'B') -> None
                    shift(1, 'B', 'C', 'A') -> None
            """
        ''',
        reasoning="Each line is worked out from its own caller's line, and from no other. The "
        "calls in between change nothing in that caller's frame.",
        misconception="source-is-a",
    ),
    Exercise(
        id="will-it-stop",
        lesson=LESSON,
        title="Will it stop?",
        kind="predict",
        points=3,
        minutes=3,
        name="stops",
        check=fields(
            **{
                "halve(10)": equals(True, "`//` rounds down. List the values of `n`, from 10."),
                "stride(10)": equals(
                    False,
                    "List the values of `n`, from 10.",
                    Likely("any-base-case", True, "`n` does get smaller. Is it ever exactly 0?"),
                ),
                "shrink(10)": equals(
                    False,
                    "Which value does the new call get?",
                    Likely(
                        "never-smaller",
                        True,
                        "Which value does the new call get? Has `n = n - 1` run by then?",
                    ),
                ),
            }
        ),
        hints=(
            "For each function, what are the first five values of `n`?",
            "The base case is when the `if` is false. Does one of your values make it so?",
        ),
        solution='stops = {"halve(10)": True, "stride(10)": False, "shrink(10)": False}',
        reasoning="`halve` goes 10, 5, 2, 1 and stops. `stride` goes 10, 7, 4, 1, -2, stepping "
        "over 0. `shrink` passes on the same 10 every time, and never reaches its last line.",
        misconception="any-base-case",
    ),
    Exercise(
        id="fix-never-ends",
        lesson=LESSON,
        title="The odd sock",
        kind="fix",
        points=2,
        minutes=3,
        name="count_pairs",
        check=returns(
            only(is_count, lambda socks: socks // 2),
            [*range(8), *drawn(lambda dice: (dice.randint(8, 60),), 8)],
            recursion=True,
            look="Which numbers of socks are too few for a pair, and what should they return?",
            likely=[
                Likely(
                    "counts-odd-sock",
                    lambda socks: (socks + 1) // 2,
                    "It stops now, but one call too late: a single sock has counted as a pair.",
                )
            ],
        ),
        hints=(
            "What is the smallest number for which it never stops? Try `trace` on that.",
            "Going down in twos can end in two places. The base case catches only one of them.",
        ),
        solution="""
            def count_pairs(socks):
                if socks < 2:
                    return 0
                return 1 + count_pairs(socks - 2)
        """,
        reasoning="An odd number steps from 1 to -1, and never equals 0. The base case has to "
        "cover every problem that is too small for the recursive case.",
        misconception="any-base-case",
    ),
    Exercise(
        id="deepest-stack",
        lesson=LESSON,
        title="Twice the moves",
        kind="predict",
        points=2,
        minutes=2,
        name="deepest",
        check=fields(
            **{
                "4 disks": equals(
                    4,
                    COUNT_A_CHAIN,
                    *(
                        Likely("stack-doubles", n, f"The moves double. {ONE_AT_A_TIME}")
                        for n in (6, 7, 8)
                    ),
                    Likely("counts-all-calls", 15, "That is all the calls. Most have returned."),
                ),
                "10 disks": equals(
                    10,
                    COUNT_A_CHAIN,
                    *(
                        Likely("stack-doubles", n, f"The moves double. {ONE_AT_A_TIME}")
                        for n in (384, 511, 512)
                    ),
                    Likely("counts-all-calls", 1023, "That is all the calls. Most have returned."),
                ),
            }
        ),
        hints=(ONE_AT_A_TIME, "Each frame on the stack has an `n` one less than the frame below."),
        solution='deepest = {"4 disks": 4, "10 disks": 10}',
        reasoning="The stack holds one chain of calls, with one frame for each size of tower. "
        "The second smaller call reuses the room that the first gave back.",
        misconception="stack-doubles",
    ),
    Exercise(
        id="not-a-loop",
        lesson=LESSON,
        title="Not a loop",
        kind="explain",
        points=2,
        minutes=3,
        name="what_happens",
        check=prose(),
        hints=(
            "What happens to the caller's `n` while the smaller call runs?",
            "Think of a function that uses `n` after its recursive call. Which value does it see?",
        ),
        solution='''
            what_happens = """A call makes a new frame with its own n, while the old frame waits
            with its n unchanged. When the new call returns, the old one carries on after it.
            That is how a solver can still move disk n after its first smaller call: a jump to
            the top would have lost both the old n and the place to go back to."""
        ''',
        reasoning="A full answer has a separate frame for each call, a caller that waits and "
        "carries on, and an example of work done after the recursive call.",
        misconception="one-set-of-variables",
    ),
]
