"""Binary: moves and states from the bits of the step."""

from random import Random

from hanoi_course.exercises.blocks import (
    all_of,
    drawn,
    equals,
    fields,
    in_time,
    parts,
    returns,
)
from hanoi_kit.formulas import state_at
from hanoi_kit.rules import State
from recursion_tutor.exercises.exercise import Exercise, Likely
from recursion_tutor.exercises.tips import Tip

LESSON = "07_binary"

HUGE_STEPS = [10**18, 2**63, 2**60 + 2, 2**64 - 1]  # a float loses the last bits of the last two


def disk_at(k: int) -> int:
    if k < 1:
        raise ValueError("Steps are numbered from 1.")
    return (k & -k).bit_length()


def gray(n: int) -> list[str]:
    return [f"{k ^ (k >> 1):0{n}b}" for k in range(2**n)] if n else [""]


def moves_of(disk: int, k: int) -> int:
    if disk < 1 or k < 0:
        raise ValueError("Disks are numbered from 1, and moves are counted from 0.")
    return (k + (1 << disk - 1)) >> disk


def moves_so_far(state: State) -> int | None:
    disks = sorted(disk for peg in "ABC" for disk in state[peg])
    if disks != list(range(1, len(disks) + 1)):
        raise ValueError("A state holds each disk once, from 1 up.")
    k, source, spare, target = 0, "A", "B", "C"
    for disk in reversed(disks):
        if disk in state[spare]:
            return None
        if disk in state[source]:
            spare, target = target, spare
        else:
            k, source, spare = k + 2 ** (disk - 1), spare, source
    return k


def any_step(dice: Random) -> tuple[int]:
    return (dice.randrange(1, 2**20) << dice.randrange(44),)


def any_state(dice: Random) -> tuple[State]:
    pegs = {disk: dice.choice("ABC") for disk in range(dice.randint(3, 6), 0, -1)}
    return ({peg: tuple(disk for disk in pegs if pegs[disk] == peg) for peg in "ABC"},)


BITS = "Take bits off with `//`, since `/` loses the last digits of a huge number."
FLOATS = "Is any value on the way a float? One is enough to spoil the rest."
WHICH_TRIP = "Has the largest disk moved yet? Which trip are the others on, then?"
NEVER_THERE = "On a tower's trip, which peg does its largest disk never visit?"
ON_THE_WAY_AFTER_ALL = (
    "If you meant that `None`, look again: the shortest solution does pass through this state. "
    "Which trip are the smaller disks on here?"
)
DISK_BY_DISK = "There are too many moves to go through. What does each disk's peg tell you?"

ON_THE_WAY = [state_at(n, k) for n in (1, 2, 3, 4) for k in range(2**n)]
FAR_ON_THE_WAY = [state_at(9, 300), state_at(64, 10**18 + 1), state_at(64, 2**64 - 1)]
OFF_THE_WAY: list[State] = [
    {"A": (), "B": (1,), "C": ()},
    {"A": (2,), "B": (), "C": (1,)},
    {"A": (3,), "B": (), "C": (2, 1)},
    {"A": (2,), "B": (1,), "C": (3,)},
    {"A": (4, 3, 2), "B": (), "C": (1,)},
]
FAR_OFF_THE_WAY = {"A": tuple(range(64, 1, -1)), "B": (), "C": (1,)}

EXERCISES = [
    Exercise(
        id="which-disk",
        lesson=LESSON,
        title="Read the ruler",
        kind="predict",
        points=1,
        minutes=2,
        name="which_disk",
        check=fields(
            **{
                "step 40": equals(
                    4,
                    "At which steps does disk 2 move? Disk 3? Which of those lists holds 40?",
                    Likely("counts-from-zero", 3, "Disk 3 moves at steps 4, 12, 20, 28, 36, 44."),
                    Likely("leftmost-bit", 6, "Disk 6 moves at step 32, and next at step 96."),
                ),
                "step 999": equals(1, "999 is odd. Which disks move at the odd steps?"),
            }
        ),
        hints=(
            "Which disk moves at every odd step? Which at twice an odd step?",
            "Doubling the step adds 1 to the disk. Start from step 5, and double up to 40.",
        ),
        solution='which_disk = {"step 40": 4, "step 999": 1}',
        reasoning="Every odd step moves disk 1, and doubling a step gives the next disk up. "
        "40 is 5 doubled three times, so it moves disk 4.",
    ),
    Exercise(
        id="disk-at-step",
        lesson=LESSON,
        title="The disk at any step",
        kind="write",
        points=2,
        minutes=6,
        name="disk_at",
        check=all_of(
            returns(
                disk_at,
                [*range(1, 17), 40, 96, 999],
                look="Count the 0s at the right-hand end.",
                likely=[
                    Likely(
                        "counts-from-zero",
                        lambda k: disk_at(k) - 1,
                        "That counts the 0s after the rightmost 1. Disks are numbered from 1.",
                    ),
                    Likely("leftmost-bit", int.bit_length, "That is the place of the leftmost 1."),
                    Likely(
                        "value-not-place",
                        lambda k: k & -k,
                        "That is what the bit is worth. Which place is it in?",
                    ),
                ],
            ),
            in_time(
                returns(
                    disk_at, [*HUGE_STEPS, *drawn(any_step, 6)], tips=[Tip(BITS, code=("Div",))]
                ),
                "There are too many steps to count through. Look at the bits of `k`.",
            ),
        ),
        hints=(
            "Which disk moves when k is odd?",
            "If k is even, its disk is one larger than the disk for `k // 2`.",
            "Return 1 if `k % 2` is 1. Otherwise add 1 to the answer for `k // 2`.",
        ),
        solution="""
            def disk_at(k):
                if k % 2 == 1:
                    return 1
                return 1 + disk_at(k // 2)
        """,
        reasoning="Each call removes one 0 from the end of k, and moves one disk up. A step below "
        "2⁶⁴ has at most 64 bits, so it takes at most 64 calls.",
    ),
    Exercise(
        id="gray-code",
        lesson=LESSON,
        title="Build a Gray code",
        kind="order",
        points=2,
        minutes=5,
        name="gray",
        check=returns(
            gray,
            range(1, 7),
            recursion=True,
            look="The code starts with all 0s. Which half comes first, and which way does it run?",
            likely=[
                Likely(
                    "plain-binary",
                    lambda n: [f"{k:0{n}b}" for k in range(2**n)],
                    "That is ordinary counting: where the halves meet, more than one bit changes.",
                )
            ],
        ),
        hints=(
            "In `gray(2)`, cover the first bit of each pattern. What is left?",
            "Where the two halves meet, only the first bit may change. So the second half has to "
            "begin with the pattern on which the first half ended.",
        ),
        solution="""
            def gray(n):
                if n == 0:
                    return [""]
                smaller = gray(n - 1)
                codes = []
                for code in smaller:
                    codes.append("0" + code)
                for code in reversed(smaller):
                    codes.append("1" + code)
                return codes
        """,
        reasoning="Inside each half, the smaller code changes one bit at a time. The second half "
        "is its mirror image, so at the join only the new bit changes. That is disk n's one move.",
    ),
    Exercise(
        id="moves-so-far",
        lesson=LESSON,
        title="How far have they got?",
        kind="write",
        points=4,
        minutes=15,
        name="moves_so_far",
        check=parts(
            {
                "states of the solution": all_of(
                    returns(
                        moves_so_far,
                        ON_THE_WAY,
                        look=WHICH_TRIP,
                        allow=["state_at"],
                        tips=[Tip(ON_THE_WAY_AFTER_ALL, gives_none=True)],
                    ),
                    in_time(
                        returns(moves_so_far, FAR_ON_THE_WAY, look=WHICH_TRIP, allow=["state_at"]),
                        DISK_BY_DISK,
                    ),
                ),
                "`None` for the others": all_of(
                    returns(
                        moves_so_far,
                        [*ON_THE_WAY[:6], *OFF_THE_WAY, *drawn(any_state)],
                        look=NEVER_THERE,
                        allow=["state_at"],
                    ),
                    in_time(
                        returns(
                            moves_so_far, [FAR_OFF_THE_WAY], look=NEVER_THERE, allow=["state_at"]
                        ),
                        DISK_BY_DISK,
                    ),
                ),
            }
        ),
        hints=(
            "If the largest disk is on the target, how many moves have been made at least?",
            "Go from the largest disk to the smallest, keeping track of the source, spare and "
            "target of the trip that it is on. It is never on that trip's spare.",
            "On the source: add nothing, and swap the spare and the target. On the target: add "
            "`2 ** (disk - 1)`, and swap the source and the spare. On the spare: return `None`.",
        ),
        solution="""
            def moves_so_far(state):
                n = len(state["A"]) + len(state["B"]) + len(state["C"])
                source, spare, target = "A", "B", "C"
                k = 0
                for disk in range(n, 0, -1):
                    if disk in state[source]:
                        spare, target = target, spare
                    elif disk in state[target]:
                        k = k + 2 ** (disk - 1)
                        source, spare = spare, source
                    else:
                        return None
                return k
        """,
        reasoning="Each disk gives one bit of k: 0 if it is on the source of its trip, and 1 if "
        "it is on the target. The bit also says which trip the smaller disks are on. A disk on "
        "its trip's spare shows that the players have left the shortest solution.",
        misconception="source-is-a",
    ),
    Exercise(
        id="first-wrong-float",
        lesson=LESSON,
        title="Where floats give out",
        kind="compute",
        points=1,
        minutes=3,
        name="first_wrong",
        check=equals(
            54,
            "Compare `2.0**n - 1` with `2**n - 1` for that n, and for the n before it.",
            Likely("last-right", 53, "That is the last n for which the float is still right."),
            Likely("float-overflows", 1024, "Floats run out there, but they round long before."),
        ),
        hints=(
            "Can a loop try each n for you?",
            "Start at n = 1, and add 1 while `2.0**n - 1 == 2**n - 1`.",
        ),
        solution="""
            first_wrong = 1
            while 2.0**first_wrong - 1 == 2**first_wrong - 1:
                first_wrong += 1
        """,
        reasoning="In binary, 2ⁿ − 1 is a row of n ones. A float keeps 53 bits, so a row of 54 "
        "ones is rounded up to 2⁵⁴.",
    ),
    Exercise(
        id="fix-lost-moves",
        lesson=LESSON,
        title="The lost move",
        kind="fix",
        points=2,
        minutes=4,
        name="moves_of",
        check=all_of(
            returns(
                moves_of,
                [(disk, k) for k in range(17) for disk in (1, 2, 3, 4)],
                look="When does this disk first move, and how long is the gap to its next move?",
                likely=[
                    Likely(
                        "no-first-move",
                        lambda disk, k: k // 2**disk,
                        "A disk's first move comes after only half of a gap.",
                    )
                ],
            ),
            in_time(
                returns(
                    moves_of,
                    [(disk, k) for k in (10**18 + 1, 2**63 - 1, 2**64 - 3) for disk in (1, 5, 64)],
                    tips=[Tip(FLOATS, code=("Div",))],
                ),
                "There are too many steps to count through. Keep the division.",
            ),
        ),
        hints=(
            "What type of number does `4 / 2` give?",
            "`/` always gives a float, and `//` keeps whole numbers whole. Look at every division.",
        ),
        solution="""
            def moves_of(disk, k):
                gap = 2**disk
                first = gap // 2
                return (k + first) // gap
        """,
        reasoning="`/` gives a float even when it divides exactly, and adding a float to k rounds "
        "k. Calling `int` afterwards can't bring the lost bits back. Both divisions need `//`.",
    ),
]
