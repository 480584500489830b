"""New rules: neighbouring pegs, clockwise only, and more pegs."""

from functools import cache
from itertools import permutations
from typing import Any

from hanoi_course.exercises.blocks import (
    SOLVERS,
    all_of,
    calls,
    in_time,
    is_count,
    is_tower,
    judged,
    only,
    partner,
    parts,
    returns,
    satisfies,
)
from hanoi_course.exercises.games import judge_game
from hanoi_kit.rules import State, start_state
from recursion_tutor.exercises.exercise import Check, Exercise, Likely
from recursion_tutor.exercises.tips import Tip

LESSON = "09_new_rules"

SHARED_ENTRY = "Which calls share an entry in the memo? Do they have the same answer?"
TWO_PEGS_ON = "To go two pegs on, which trips does the smaller tower make, and the largest disk?"


def tower(n: int, pegs: Any, peg: str) -> State:
    """All n disks on one of the pegs."""
    return dict.fromkeys(pegs, ()) | start_state(n, [peg])


def crosses_the_row(moves: Any) -> None:
    look = "Does any move undo the one before it?"
    judge_game(moves, start_state(2), tower(2, "ABC", "C"), 8, look, {("A", "C"), ("C", "A")})


def reaches_the_middle(moves: Any, n: int, source: str, middle: str, far: str) -> None:
    if not is_tower(n, source, middle, far):
        raise ValueError("No moves can do that.")
    pegs, jumps = sorted([source, middle, far]), {(source, far), (far, source)}
    look = "The largest disk needs only one move."
    judge_game(moves, tower(n, pegs, source), tower(n, pegs, middle), 3**n // 2, look, jumps)


def count_one(n: int, extra_one: int = 1, extra_two: int = 2) -> int:
    """Moves to go one peg clockwise, if the largest disk adds these moves to each job."""
    one = two = 0
    for _ in range(n):
        one, two = 2 * two + extra_one, 2 * two + one + extra_two
    return one


def count_two(n: int) -> int:
    return count_one(n + 1) // 2


def uses_four_pegs(moves: Any) -> None:
    look = "With two spare pegs, how many disks can wait without being stacked up?"
    judge_game(moves, tower(4, "ABCD", "A"), tower(4, "ABCD", "D"), 9, look)


@cache
def landings(n: int, source: str, spare: str, target: str) -> int:
    if n == 0:
        return 0
    smaller = landings(n - 1, source, target, spare) + landings(n - 1, spare, source, target)
    return smaller + (target == "B")


@cache
def best_known(n: int, pegs: int) -> int:
    if n <= 1 or pegs == 3:
        return (1 << n) - 1
    return min(2 * best_known(k, pegs) + best_known(n - k, pegs - 1) for k in range(1, n))


def matches_best_known(moves: Any, n: int, pegs: list[str]) -> None:
    if not is_tower(n, *pegs) or (n > 1 and len(pegs) < 3):
        raise ValueError("No moves can do that.")
    if isinstance(moves, list):  # the kit's solver numbers the disks of a part of the tower from 1
        moves = [move[1:] if isinstance(move, tuple) and len(move) == 3 else move for move in moves]
    best = best_known(n, len(pegs))
    look = f"The plan takes {best}. Are you parking the best number of disks?"
    judge_game(moves, tower(n, pegs, pegs[0]), tower(n, pegs, pegs[-1]), best, look)


def solves_on(*rows: str) -> Check:
    cases = [(n, list(pegs)) for n in (1, 2, 3, 4, 5, 7, 11) for pegs in rows]
    small = [case for case in cases if case[0] <= 5]
    return all_of(
        satisfies(matches_best_known, small, allow=SOLVERS),
        in_time(
            satisfies(matches_best_known, cases[len(small) :], allow=SOLVERS),
            "`best_known` can choose how many disks to park, with no need to try the moves.",
        ),
    )


EXERCISES = [
    Exercise(
        id="next-door-by-hand",
        lesson=LESSON,
        title="Next door only",
        kind="compute",
        points=1,
        minutes=4,
        name="next_door_moves",
        check=judged(crosses_the_row),
        hints=(
            "Where must disk 1 be when disk 2 goes from A to B?",
            "And where must it be when disk 2 goes on from B to C? Disk 1 crosses three times.",
        ),
        solution="""
            there = [("A", "B"), ("B", "C")]
            back = [("C", "B"), ("B", "A")]
            next_door_moves = there + [("A", "B")] + back + [("B", "C")] + there
        """,
        reasoning="Disk 2 needs two moves, and for each of them disk 1 must be at the other end. "
        "So disk 1 crosses the row three times, at two moves each, which makes 8 in all.",
    ),
    Exercise(
        id="to-the-middle",
        lesson=LESSON,
        title="Stop in the middle",
        kind="write",
        points=3,
        minutes=10,
        name="to_middle",
        check=satisfies(
            reaches_the_middle,
            [(n, *pegs) for n in range(1, 7) for pegs in ("ABC", "CBA")],
        ),
        hints=(
            "Where must the smaller disks be when the largest moves to the middle?",
            "After that move, the smaller tower is on an end peg and has to reach the middle. "
            "Which function does that?",
            "Take n - 1 disks from end to end, move the largest, and call `to_middle` with the "
            "two ends swapped.",
        ),
        solution="""
            def to_middle(n, source, middle, far):
                if n > 0:
                    yield from end_to_end(n - 1, source, middle, far)
                    yield (source, middle)
                    yield from to_middle(n - 1, far, middle, source)
        """,
        reasoning="The smaller disks must cross to the far end before the largest can move. What "
        "remains is the same job, from the other end. It takes exactly half of the 3ⁿ − 1 moves.",
        misconception="source-is-a",
    ),
    Exercise(
        id="clockwise-counts",
        lesson=LESSON,
        title="Two counts that need each other",
        kind="write",
        points=2,
        minutes=6,
        name="count_one",
        check=parts(
            {
                "`count_one`": returns(
                    only(is_count, count_one),
                    range(9),
                    look="Check both functions. Each smaller tower's trip is a call, and "
                    "each move of the largest disk adds 1.",
                    likely=[
                        Likely(
                            "largest-moves-once",
                            lambda n: count_one(n, extra_two=1),
                            "To go two pegs on, how many moves does the largest disk make?",
                        ),
                        Likely(
                            "usual-puzzle", lambda n: 2**n - 1, "That is the usual puzzle's count."
                        ),
                    ],
                    recursion=True,
                ),
                "`count_two`": all_of(
                    partner(
                        "count_two",
                        all_of(
                            returns(only(is_count, count_two), range(9), look=TWO_PEGS_ON),
                            calls("count_one"),
                        ),
                    ),
                    calls("count_two"),
                ),
            }
        ),
        hints=(
            "How many moves does either job take with no disks?",
            "Write each sentence of the task as a sum. A trip made twice is `2 *` one call.",
            "`count_one(n)` is `2 * count_two(n - 1) + 1`. `count_two` needs both functions.",
        ),
        solution="""
            def count_one(n):
                if n == 0:
                    return 0
                return 2 * count_two(n - 1) + 1


            def count_two(n):
                if n == 0:
                    return 0
                return 2 * count_two(n - 1) + count_one(n - 1) + 2
        """,
        reasoning="Each count has the shape of its solver. Either function can be the one that "
        "reaches 0 disks, so both need a base case.",
    ),
    Exercise(
        id="four-pegs-by-hand",
        lesson=LESSON,
        title="Four disks, four pegs",
        kind="compute",
        points=2,
        minutes=5,
        name="four_peg_moves",
        check=judged(uses_four_pegs),
        hints=(
            "When disk 4 moves, the others can be spread over two pegs. Which way is cheapest?",
            "It can be done in 9 moves: four to clear the way, one for disk 4, and four more.",
        ),
        solution="""
            clear = [("A", "C"), ("A", "B"), ("C", "B"), ("A", "C")]
            rebuild = [("C", "D"), ("B", "C"), ("B", "D"), ("C", "D")]
            four_peg_moves = clear + [("A", "D")] + rebuild
        """,
        reasoning="Three disks can be cleared onto two pegs in four moves, where one peg would "
        "need more. Then disk 4 moves, and four moves bring the others back: 9 in all.",
    ),
    Exercise(
        id="fix-memo",
        lesson=LESSON,
        title="A muddled memo",
        kind="fix",
        points=2,
        minutes=5,
        name="landings",
        check=all_of(
            returns(
                only(is_tower, landings),
                [(n, *pegs) for n in range(1, 5) for pegs in permutations("ABC")],
                look=SHARED_ENTRY,
                tips=[
                    Tip(
                        f"Here, though, the memo is meant to last. {SHARED_ENTRY}",
                        mistake="shared-state",
                    )
                ],
            ),
            in_time(
                returns(landings, [(41, *"CAB"), (64, *"ABC")]),
                "Keep the memo, and check that you store and look up under the same key.",
            ),
        ),
        hints=(
            "The two recursive calls have the same n. Should they have the same answer?",
            "The key must hold everything that the answer depends on. A tuple can be a key.",
        ),
        solution="""
            known = {}


            def landings(n, source, spare, target):
                if n == 0:
                    return 0
                key = (n, source, spare, target)
                if key not in known:
                    before = landings(n - 1, source, target, spare)
                    afterwards = landings(n - 1, spare, source, target)
                    known[key] = before + afterwards
                    if target == "B":
                        known[key] = known[key] + 1
                return known[key]
        """,
        reasoning="The answer depends on which role B has, so the pegs belong in the key. Three "
        "pegs have only six orders, so the memo stays small.",
        misconception="one-set-of-variables",
    ),
    Exercise(
        id="any-pegs",
        lesson=LESSON,
        title="Any number of pegs",
        kind="write",
        points=4,
        minutes=20,
        name="solve_any",
        check=parts(
            {
                "three or four pegs": solves_on("ABCD", "ABC", "DACB"),
                "more": solves_on("ABCDE", "UVWXYZ"),
            }
        ),
        hints=(
            "For each of the plan's three steps, which peg is first in the list, which is last, "
            "and which are left out?",
            "Park on `pegs[1]`. Try each number of parked disks until the plan's cost equals "
            "`best_known(n, len(pegs))`. With three pegs, you must park all but one.",
            "One disk is the base case. Otherwise call `solve_any` three times: for the parked "
            "disks to `pegs[1]`, for the rest without `pegs[1]`, and for the parked disks again.",
        ),
        solution="""
            def disks_to_park(n, peg_count):
                if peg_count == 3:
                    return n - 1
                for parked in range(1, n):
                    rest = best_known(n - parked, peg_count - 1)
                    if 2 * best_known(parked, peg_count) + rest == best_known(n, peg_count):
                        return parked


            def solve_any(n, pegs):
                if n == 1:
                    yield (pegs[0], pegs[-1])
                elif n > 1:
                    source, park, others, target = pegs[0], pegs[1], pegs[2:-1], pegs[-1]
                    parked = disks_to_park(n, len(pegs))
                    yield from solve_any(parked, [source, target] + others + [park])
                    yield from solve_any(n - parked, [source] + others + [target])
                    yield from solve_any(parked, [park, source] + others + [target])
        """,
        reasoning="The three calls are the three steps of the plan, and the middle one loses the "
        "parking peg. With three pegs that leaves two, which is enough for one disk. So the usual "
        "solver is the case that parks all the disks but one.",
    ),
]
