"""Counting moves: recurrences, induction and exponential growth."""

from hanoi_course.exercises.blocks import (
    all_of,
    drawn,
    equals,
    in_time,
    is_count,
    only,
    prose,
    returns,
)
from recursion_tutor.exercises.exercise import Exercise, Likely
from recursion_tutor.exercises.tips import Tip

LESSON = "04_counting_moves"

MOVE_COUNT = only(is_count, lambda n: 2**n - 1)
NO_DISKS = "How many moves do no disks take?"

EXERCISES = [
    Exercise(
        id="seven-disks",
        lesson=LESSON,
        title="Seven disks",
        kind="predict",
        points=1,
        minutes=1,
        name="seven_disks",
        check=equals(
            127,
            "How do you get from 7 to 15, and from 15 to 31? Do the same twice more.",
            Likely("six-disks", 63, "That is the count for 6 disks. Go one step further."),
            Likely("only-doubles", 124, "The count a little more than doubles. How much more?"),
            Likely("one-too-many", 128, "Close, but look at the counts so far: all are odd."),
        ),
        hints=(
            "How does each count compare with twice the one before?",
            "Double and add 1. Do that for 6 disks, and again for 7.",
        ),
        solution="seven_disks = 127",
        reasoning="Each count is twice the one before, plus 1: 31, then 63, then 127.",
    ),
    Exercise(
        id="count-moves",
        lesson=LESSON,
        title="Count without moving",
        kind="write",
        points=2,
        minutes=5,
        name="count_moves",
        check=all_of(
            returns(
                MOVE_COUNT,
                range(9),
                look="A tower takes the smaller tower's moves twice, and how many more?",
                likely=[
                    Likely("base-case-one", lambda n: 2 ** (n + 1) - 1, NO_DISKS),
                    Likely("base-case-one", lambda n: 2**n - 1 or 1, NO_DISKS),
                    Likely("one-smaller-tower", lambda n: n, "The smaller tower moves twice."),
                    Likely("no-largest-disk", lambda n: 0, "The largest disk's move counts too."),
                ],
                recursion=True,
                forbid="move_count",
            ),
            in_time(
                returns(
                    MOVE_COUNT,
                    [*drawn(lambda dice: (dice.randint(30, 63),), 3), 64],
                    tips=[Tip("Keep to whole numbers.", code=("Div",))],
                ),
                "If each call makes two calls, counting the moves is as slow as making them. "
                "Do those two calls ever give different answers?",
            ),
        ),
        hints=(
            "For which n do you know the count with no more work?",
            "Both smaller towers take the same number of moves, so one call is enough.",
            "If n is 0, return 0. Otherwise double the count for n - 1, and add the last move.",
        ),
        solution="""
            def count_moves(n):
                if n == 0:
                    return 0
                return 2 * count_moves(n - 1) + 1
        """,
        reasoning="The two smaller towers take the same number of moves, so one call can be "
        "doubled. That makes 65 calls for 64 disks. With two calls in each call, there would be "
        "more calls than moves.",
    ),
    Exercise(
        id="broken-proof",
        lesson=LESSON,
        title="A broken proof",
        kind="explain",
        points=2,
        minutes=4,
        name="broken_proof",
        check=prose(),
        hints=(
            "What does the friend's formula say for 0 disks, or for 1?",
            "Induction has two parts. Which has your friend given?",
        ),
        solution='''
            broken_proof = """
            The proof has a step but no base case. The step only passes truth from one size to
            the next, and the claim is never true to begin with: for 0 disks it gives 2 moves.
            It is like a recursive function with a missing or wrong base case, where each call
            trusts a smaller one and none of them is ever right.
            """
        ''',
        reasoning="A good answer says that the base case is missing, shows that it fails, and "
        "links that to a recursive function's base case.",
        misconception="any-base-case",
    ),
    Exercise(
        id="fix-times-moved",
        lesson=LESSON,
        title="One disk's share",
        kind="fix",
        points=2,
        minutes=4,
        name="times_moved",
        check=returns(
            only(lambda disk, n: 1 <= disk <= n, lambda disk, n: 2 ** (n - disk)),
            [(disk, n) for n in (1, 2, 3, 4, 5, 9) for disk in range(1, n + 1)],
            look="In a tower of what size does this disk move exactly once?",
            likely=[
                Likely(
                    "stops-at-zero",
                    lambda disk, n: 2**n,
                    "The calls go on past the tower in which this disk is the largest.",
                ),
                Likely(
                    "upside-down",
                    lambda disk, n: 2 ** (disk - 1),
                    "You have the large disks moving most. Disk 1 is the smallest and busiest.",
                ),
            ],
            recursion=True,
        ),
        hints=(
            "The function never uses `disk`. Where should it matter?",
            "A disk moves once in the tower where it is the largest. Stop there.",
        ),
        solution="""
            def times_moved(disk, n):
                if n == disk:
                    return 1
                return 2 * times_moved(disk, n - 1)
        """,
        reasoning="A disk moves once in the tower where it is the largest, so that is the base "
        "case. Each larger disk makes that whole tower move twice as often.",
        misconception="any-base-case",
    ),
    Exercise(
        id="billion-moves",
        lesson=LESSON,
        title="A billion moves",
        kind="compute",
        points=1,
        minutes=3,
        name="billion_disks",
        check=equals(
            30,
            "Work out `2**n - 1` for that n, and for one disk fewer. Which pass a billion?",
            Likely("last-below", 29, "That is the last tower that takes less than a billion."),
            Likely("a-million", 20, "That passes a million. A billion has nine zeros."),
            Likely("moves-not-disks", 2**30 - 1, "That is its moves. How many disks has it?"),
        ),
        hints=(
            "Ten more disks multiply the moves by about how much?",
            "Start at n = 1, and add 1 while `2**n - 1` is not more than `10**9`.",
        ),
        solution="""
            billion_disks = 1
            while 2**billion_disks - 1 <= 10**9:
                billion_disks += 1
        """,
        reasoning="Ten more disks multiply the moves by about a thousand. So 10 disks pass a "
        "thousand, 20 pass a million, and 30 pass a billion.",
    ),
    Exercise(
        id="faster-computer",
        lesson=LESSON,
        title="A faster computer",
        kind="predict",
        points=1,
        minutes=2,
        name="disks_in_a_day",
        check=equals(
            46,
            "Each extra disk doubles the time. How many doublings fit into 1,100?",
            Likely(
                "disks-times-speed",
                36 * 1100,
                "The computer makes 1,100 times the moves, not 1,100 times the disks. "
                "What does one more disk do to the moves?",
            ),
            Likely("rounds-up", 47, "That needs 2,048 times the speed, so nearly two days."),
            Likely("extra-only", 10, "That is how many more disks. How many is it in all?"),
        ),
        hints=(
            "How much faster must a computer be to manage one more disk in the day?",
            "Double 1 until the next doubling would pass 1,100, and count the doublings.",
        ),
        solution="disks_in_a_day = 46",
        reasoning="Ten more disks take about 1,024 times the moves, and eleven take 2,048 times. "
        "Multiplying the speed only adds to the number of disks.",
    ),
]
