"""Divide and conquer: binary search, fast powers, quicksort and big O."""

import re
from itertools import permutations
from typing import Any

from hanoi_course.exercises.blocks import (
    ANOTHER_THOUSAND,
    BAD_JOIN,
    THOUSAND,
    all_of,
    equals,
    fields,
    judged,
    outline,
    prose,
    returns,
)
from hanoi_course.exercises.comparison_counts import FewComparisons, OwnSorting
from recursion_tutor.exercises.exercise import Check, Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.probes import Halves
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.exercises.typed_text import as_meant
from recursion_tutor.exercises.value_checks import Equals

LESSON = "12_divide_and_conquer"

GROWTHS = {  # each name, and how people write it
    "1": r"1|constant",
    "log n": r"(log|lg|ln)[2₂]?n|logarithmic",
    "n": r"n|linear",
    "n log n": r"n[*×·x]?(log|lg|ln)[2₂]?n",
    "n^2": r"n(\^2|\*\*2|²|2|[*×]n|squared)|quadratic",
    "2^n": r"2(\^n|\*\*n|ⁿ)|exponential",
}
TO_SORT = [
    *(list(order) for size in range(4) for order in permutations(range(1, size + 1))),
    *[[2, 2], [3, 1, 3], [4, 3, 2, 1], [5, 2, 7, 2, 8, 3, 0], [0, -4, 9, -1, 6, 9, 1]],
]
REACH_ZERO = "The exponent has to reach 0. Halving with `//` gets there, but `/` makes fractions."


def place_between(items: list[int], target: int, low: int, high: int) -> int | None:
    if low < 0 or high >= len(items):
        raise ValueError("No right search looks outside the list.")
    return next((i for i in range(low, high + 1) if items[i] == target), None)


def place_of(items: list[int], target: int) -> int | None:
    return place_between(items, target, 0, len(items) - 1)


def power(base: int, exponent: int) -> int:
    if exponent < 0 or exponent % 1:
        raise ValueError("The exponent must be a whole number, from 0 up.")
    return int(base**exponent)


def halves(reference: Any, cases: dict[str, tuple[Any, ...]], most: int, look: str) -> Check:
    """The function needs no more calls than halving would. Each case has words to name it."""
    return all_of(Halves(cases, most, look), returns(reference, list(cases.values())))


def comparisons(items: list[int]) -> int:
    if len(items) <= 1:
        return 0
    sides = [each for each in items if each < items[0]], [each for each in items if each > items[0]]
    return len(items) - 1 + sum(map(comparisons, sides))


def splits_evenly(answer: Any) -> None:
    numbers = list(range(1, 8))
    order = as_meant(answer, numbers)
    if not (
        isinstance(order, list | tuple) and len(order) == 7 and all(n in order for n in numbers)
    ):
        raise Wrong(f"Your answer is {shown(answer)}. It should list 1 to 7, each of them once.")
    if (cost := comparisons(list(order))) > 10:
        look = (
            "The first split is even. Which numbers are the pivots of the two sides?"
            if order[0] == 4
            else "Which first pivot would leave as many numbers on one side as on the other?"
        )
        raise Wrong(f"That order takes {cost} comparisons, and 10 can be done. {look}", "uneven")


def as_growth(answer: Any) -> str:
    """The name of a big O, however it is written."""
    typed = re.sub(r"^o(?=\()|[\s()_]", "", str(answer).strip().lower())
    for name, ways in GROWTHS.items():
        if re.fullmatch(ways, typed):
            return name
    choices = ", ".join(f'`"{name}"`' for name in GROWTHS)
    raise Wrong(f"Your answer is {shown(answer)}. Choose one of {choices}.")


def grows_like(name: str, look: str, *likely: Likely) -> Equals:
    return equals(name, look, *likely, read=as_growth)


HALVES_POWER = """
def halves_power(base, exponent):
    if exponent == 0:
        return 1
    if exponent == 1:
        return base
    half = exponent // 2
    return halves_power(base, half) * halves_power(base, exponent - half)
"""

EXERCISES = [
    Exercise(
        id="most-looks",
        lesson=LESSON,
        title="A thousand times as many",
        kind="predict",
        points=2,
        minutes=2,
        name="most_looks",
        check=fields(
            thousand=equals(
                10,
                "Each extra guess doubles the range, and adds one: 15, 31, 63, and so on.",
                Likely("half-the-work", 500, "The range is halved at every guess, not just once."),
                Likely("one-short", 9, "Nine guesses are enough for only 511 numbers."),
            ),
            million=equals(
                20,
                "How many halvings bring a million down to a thousand?",
                Likely("steady-growth", 10_000, "Twice the numbers costs only one more guess."),
                Likely("half-the-work", 500_000, "The range is halved at every guess."),
                Likely("one-short", 19, "Nineteen guesses are enough for only 524,287 numbers."),
            ),
        ),
        hints=(
            "If 4 guesses are enough for 15 numbers, how many numbers can 5 guesses handle?",
            "With k guesses you can handle 2ᵏ − 1 numbers: the tower's count of moves.",
        ),
        solution='most_looks = {"thousand": 10, "million": 20}',
        reasoning="Ten guesses handle 1,023 numbers, and twenty handle 1,048,575. This is the "
        "tower in reverse: there one more disk doubles the work, and here doubling the problem "
        "adds one step.",
    ),
    Exercise(
        id="write-binary-search",
        lesson=LESSON,
        title="Binary search",
        kind="write",
        points=4,
        minutes=8,
        name="index_in",
        check=all_of(
            returns(
                place_of,
                [
                    *(
                        (list(range(10, 10 * size + 1, 10)), target)
                        for size in (0, 1, 2, 3, 4, 7, 12)
                        for target in range(5, 10 * size + 10, 5)
                    ),
                    ([-4, 0, THOUSAND], ANOTHER_THOUSAND),
                    ([-4, 0, THOUSAND], 0),
                ],
                recursion=True,
                keeps_arguments=True,
                tips=[
                    Tip(
                        "A smaller call may find nothing. What then?", error="for \\+: .*'NoneType'"
                    ),
                    Tip(
                        "An index in a slice counts from the start of that slice.",
                        mistake="wrong-result",
                        code=("Slice",),
                    ),
                ],
            ),
            FewComparisons(
                {
                    "finding 1 among 500 items": lambda number: ([*range(500)], number(1)),
                    "finding 170 among 500 items": lambda number: ([*range(500)], number(170)),
                    "finding 498 among 500 items": lambda number: ([*range(500)], number(498)),
                },
                18,
                "Each look should rule out half of what is left. `in` and `.index` compare the "
                "target with one item after another.",
            ),
        ),
        hints=(
            "If the middle item is too small, where can the target be? When is nothing left?",
            "A smaller call on the right half gives an index in that half, or `None`. How many "
            "items come before that half?",
            "An empty list gives `None`. Compare the middle item with the target, and search one "
            "side. Add `middle + 1` to an index from the right side, but never to `None`.",
        ),
        solution="""
            def index_in(items, target):
                if len(items) == 0:
                    return None
                middle = len(items) // 2
                if items[middle] == target:
                    return middle
                if target < items[middle]:
                    return index_in(items[:middle], target)
                found = index_in(items[middle + 1 :], target)
                if found is None:
                    return None
                return middle + 1 + found
        """,
        reasoning="Only one half is searched, and the middle is in neither. A slice starts again "
        "at index 0, so an index from the right half has to be moved along.",
    ),
    Exercise(
        id="fix-binary-search",
        lesson=LESSON,
        title="Stuck in the middle",
        kind="fix",
        points=3,
        minutes=5,
        name="binary_search",
        check=all_of(
            returns(
                place_between,
                [
                    (list(range(10, 10 * size + 1, 10)), target, 0, size - 1)
                    for size in (1, 0, 2, 3, 4, 7)
                    for target in range(5, 10 * size + 10, 5)
                ],
                recursion=True,
                look="Both `low` and `high` are still in the running. Is `middle`?",
                tips=[
                    Tip(
                        "Once `low` has passed `high`, how many items are left?",
                        error="index out of range",
                        arguments=lambda items, target, low, high: low > high,
                    )
                ],
            ),
            halves(
                place_between,
                {
                    f"finding {target} among 400 items": (list(range(400)), target, 0, 399)
                    for target in (1, 133, 398)
                },
                27,
                "Each call should rule out half of what is left.",
            ),
        ),
        hints=(
            "When `low` is 0 and `high` is 1, what is `middle`? What is the next call?",
            "`middle` has been looked at, so neither smaller call needs it. And when `low` "
            "equals `high`, one item is still to be looked at.",
            "Give up only when `low > high`, and go right from `middle + 1`.",
        ),
        solution="""
            def binary_search(items, target, low, high):
                if low > high:
                    return None
                middle = (low + high) // 2
                if items[middle] == target:
                    return middle
                if items[middle] < target:
                    return binary_search(items, target, middle + 1, high)
                return binary_search(items, target, low, middle - 1)
        """,
        reasoning="Both bugs live in the smallest pieces. Half of two items, with the middle "
        "kept, can be the same two items. And a piece with `low == high` is not empty.",
        misconception="any-base-case",
    ),
    Exercise(
        id="trace-halves",
        lesson=LESSON,
        title="Both halves",
        kind="trace",
        points=3,
        minutes=4,
        name="power_calls",
        check=outline(HALVES_POWER, (2, 5)),
        hints=(
            "When the exponent is 5, what is `half`? What are the exponents of the two "
            "smaller calls?",
            "The call on the left of the `*` finishes before the other begins. An exponent "
            "of 1 makes no calls. A call that comes up twice runs twice, so write it twice.",
        ),
        solution='''
            power_calls = """
            halves_power(2, 5) -> 32
                halves_power(2, 2) -> 4
                    halves_power(2, 1) -> 2
                    halves_power(2, 1) -> 2
                halves_power(2, 3) -> 8
                    halves_power(2, 1) -> 2
                    halves_power(2, 2) -> 4
                        halves_power(2, 1) -> 2
                        halves_power(2, 1) -> 2
            """
        ''',
        reasoning="That is nine calls to multiply five twos. `halves_power(2, 2)` is worked out "
        "twice, since no call remembers what another has found.",
    ),
    Exercise(
        id="fast-power",
        lesson=LESSON,
        title="Fast powers",
        kind="write",
        points=4,
        minutes=7,
        name="fast_power",
        check=all_of(
            returns(
                power,
                [
                    *((base, exponent) for exponent in range(12) for base in (2, 3)),
                    *[(0, 0), (0, 3), (1, 9), (-2, 5), (-3, 6), (10, 21), (7, 45)],
                ],
                recursion=True,
                look="`exponent // 2` rounds down. What does an odd exponent lose by that?",
                tips=[
                    Tip(REACH_ZERO, mistake=tag, code=("Div",))
                    for tag in ("endless-recursion", "time-or-memory")
                ],
            ),
            halves(
                power,
                {"an exponent of 256": (5, 256), "an exponent of 255": (6, 255)},
                30,
                "Make one smaller call, on half the exponent, and keep its result in a variable.",
            ),
        ),
        hints=(
            "If somebody handed you 3⁵, how would you get 3¹⁰? And 3¹¹?",
            "Call once with `exponent // 2`, name the result, and multiply it by itself.",
            "An exponent of 0 gives 1. Otherwise square the half, and if `exponent % 2` is 1, "
            "multiply by `base` once more.",
        ),
        solution="""
            def fast_power(base, exponent):
                if exponent == 0:
                    return 1
                half = fast_power(base, exponent // 2)
                if exponent % 2 == 0:
                    return half * half
                return half * half * base
        """,
        reasoning="The two halves are the same problem, so one call serves for both. Write the "
        "call twice, and each level has twice the calls of the last, which undoes the saving.",
    ),
    Exercise(
        id="quicksort",
        lesson=LESSON,
        title="Quicksort",
        kind="write",
        points=4,
        minutes=7,
        name="quicksort",
        check=returns(
            sorted,
            TO_SORT,
            recursion=True,
            keeps_arguments=True,
            look="Is each side sorted before you join them? Is the pivot there exactly once?",
            tips=[
                Tip(
                    "Each side must be shorter than `items`. Is the pivot "
                    "left out of the list that you partition?",
                    mistake="endless-recursion",
                    code=("partition(items, pivot)",),
                ),
                Tip(
                    "`+` joins only lists. The pivot is one item, and `[pivot]` is a list.",
                    error=BAD_JOIN,
                ),
            ],
        ),
        hints=(
            "If both sides were already sorted, where would the pivot go?",
            "Partition `items[1:]`, not `items`. With the pivot left out, both sides are sure "
            "to be smaller than the list.",
            "Return a list of one item or none as it is. Otherwise return the sorted smaller "
            "side, `+ [pivot] +` the sorted other side.",
        ),
        solution="""
            def quicksort(items):
                if len(items) <= 1:
                    return items
                pivot = items[0]
                smaller, others = partition(items[1:], pivot)
                return quicksort(smaller) + [pivot] + quicksort(others)
        """,
        reasoning="Merge sort splits without looking and works on the way back. Quicksort works "
        "on the way down, and then has only to join. Leaving the pivot out is what makes it stop.",
        misconception="any-base-case",
    ),
    Exercise(
        id="quicksort-best",
        lesson=LESSON,
        title="The kindest order",
        kind="compute",
        points=2,
        minutes=3,
        name="best_order",
        check=judged(splits_evenly),
        hints=(
            "Which of the seven numbers would you like as the first pivot?",
            "Then each side is the same puzzle, with three numbers. Which of them must come first?",
        ),
        solution="best_order = [4, 2, 1, 3, 6, 5, 7]",
        reasoning="The middle number must come first, and on each side its middle number must "
        "come before the other two. That costs 6 + 2 + 2 comparisons. Sorted order costs 21.",
    ),
    Exercise(
        id="name-the-growth",
        lesson=LESSON,
        title="Name the growth",
        kind="predict",
        points=4,
        minutes=4,
        name="growth",
        check=fields(
            peel=grows_like("n", "How many levels are there, and how many calls on each?"),
            chop=grows_like(
                "log n",
                "How many times can n be halved?",
                Likely("half-the-work", "n", "It halves at every call, not just once."),
            ),
            fork=grows_like(
                "n",
                "Add up the levels for n = 8: 1 call, then 2, then 4, then how many?",
                Likely("halving-is-log", "log n", "That counts the levels. Each has more calls."),
                Likely("two-calls-double", "2^n", "The calls double, but on only log n levels."),
                Likely("like-merge-sort", "n log n", "Only the last level has as many as n calls."),
            ),
            burst=grows_like(
                "2^n",
                "How many calls does each level have? Where have you met this shape?",
                Likely("square-for-double", "n^2", "Each level doubles the one before it."),
            ),
        ),
        hints=(
            "For n = 8, how many levels has each tree? How many calls are on each level?",
            "One less gives about n levels, and half gives about log n. With two calls, each "
            "level has twice the calls of the one before.",
        ),
        solution='growth = {"peel": "n", "chop": "log n", "fork": "n", "burst": "2^n"}',
        reasoning="`peel` and `chop` are chains, of n and log n calls. `burst` is the tower. "
        "`fork` doubles too, but only log n times: 1 + 2 + 4 + … + n is less than 2n.",
    ),
    Exercise(
        id="why-half",
        lesson=LESSON,
        title="Two calls each",
        kind="explain",
        points=2,
        minutes=3,
        name="half_reply",
        check=prose(),
        hints=(
            "How many levels has the tree for 64 disks? And the tree for 64 items, split evenly?",
            "In both trees the calls double from level to level. How often do they get to double?",
        ),
        solution='''
            half_reply = """
            In both trees the number of calls doubles at each level, so what matters is how many
            levels there are. The solver's calls are smaller by only one, so 64 disks make 64
            levels and about 2^64 calls. Even splits halve the list, so 64 items make about 6
            levels, and no level holds more than 64 items.
            """
        ''',
        reasoning="A good answer compares the numbers of levels, n and log n, and links them to "
        "how much smaller each call's problem is.",
    ),
    Exercise(
        id="write-merge-sort",
        lesson=LESSON,
        title="Merge sort, from blank",
        kind="write",
        points=5,
        minutes=10,
        name="sort_by_halves",
        check=all_of(
            returns(
                sorted,
                TO_SORT,
                recursion=True,
                keeps_arguments=True,
                look="Are both halves sorted before you merge them? When one runs out, what "
                "becomes of the rest of the other?",
            ),
            FewComparisons(
                {
                    "sorting 256 items that were in order": lambda n: ([*map(n, range(256))],),
                    "sorting 256 items in reverse order": lambda n: ([*map(n, range(256, 0, -1))],),
                },
                1024,
                "Is each list cut in the middle? Does merging go through the halves just once?",
            ),
            OwnSorting(),
        ),
        hints=(
            "Which lists need no sorting? Given two sorted lists, where is their smallest item?",
            "Write the merge first, and try it alone. Keep an index into each list, and take the "
            "smaller front item until one list runs out. Then add what is left of the other.",
            "Return a list of one item or none as it is. Otherwise merge the sorted "
            "`items[:middle]` with the sorted `items[middle:]`.",
        ),
        solution="""
            def merge_halves(left, right):
                merged = []
                i = 0
                j = 0
                while i < len(left) and j < len(right):
                    if left[i] <= right[j]:
                        merged.append(left[i])
                        i = i + 1
                    else:
                        merged.append(right[j])
                        j = j + 1
                return merged + left[i:] + right[j:]


            def sort_by_halves(items):
                if len(items) <= 1:
                    return items
                middle = len(items) // 2
                left = sort_by_halves(items[:middle])
                right = sort_by_halves(items[middle:])
                return merge_halves(left, right)
        """,
        reasoning="The cut never looks at the items, so there are about log n levels in whatever "
        "order they come. The merges on a level handle each item once, which makes O(n log n).",
    ),
]
