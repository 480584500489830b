"""Beyond Hanoi: the same method on lists, numbers and words."""

from itertools import combinations
from random import Random
from typing import Any

from hanoi_course.exercises.blocks import (
    all_of,
    calls,
    drawn,
    equals,
    only,
    outline,
    returns,
    satisfies,
)
from recursion_tutor.exercises.exercise import Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.values.equality import equal

LESSON = "10_beyond_hanoi"


def flat(items: Any, levels: int = 100) -> list[Any]:
    if not isinstance(items, list) or levels < 0:
        return [items]
    return [number for item in items for number in flat(item, levels - 1)]


def nested(dice: Random, levels: int = 3) -> list[Any]:
    return [
        nested(dice, levels - 1) if levels and dice.random() < 0.5 else dice.randint(-2, 9)
        for _ in range(dice.randint(0 if levels < 3 else 2, 3))
    ]


def any_payment(dice: Random) -> tuple[int, tuple[int, ...]]:
    return dice.randint(4, 12), tuple(dice.sample(range(1, 9), dice.randint(2, 3)))


def are_all_subsets(result: Any, word: str) -> None:
    wanted = ["".join(kept) for size in range(len(word) + 1) for kept in combinations(word, size)]
    if isinstance(result, list | tuple | set) and equal(list(result), wanted, any_order=True):
        return
    if not isinstance(result, list | tuple | set) or not all(isinstance(s, str) for s in result):
        raise Wrong(f"It should return a list of strings: {shown(wanted)}.")
    if not word:
        raise Wrong(
            "It should return `['']`. An empty word has one subset, the empty string, and every "
            "longer subset is built from that one.",
            "empty-base-case",
        )
    if extra := [each for each in result if each not in wanted]:
        raise Wrong(f"{shown(extra[0])} doesn't belong. The letters keep their order.", "extra")
    if missing := [each for each in wanted if each not in result]:
        raise Wrong(f"{shown(missing[0])} is missing. Each letter can stay or go.", "missing")
    raise Wrong("Each string should be there only once. Do two choices overlap?", "repeats")


def payments(amount: int, coins: tuple[int, ...], *, reuse: bool = True) -> int:
    """The number of ways, from a table, so that it shares no mistake with a recursion."""
    if amount < 0:
        return 0
    ways = [1] + [0] * amount
    for coin in coins:
        totals = range(coin, amount + 1)
        for total in totals if reuse else reversed(totals):
            ways[total] += ways[total - coin]
    return ways[amount]


def ordered_payments(amount: int, coins: tuple[int, ...]) -> int:
    ways = [1]
    for total in range(1, amount + 1):
        ways.append(sum(ways[total - coin] for coin in coins if coin <= total))
    return ways[amount]


FLIP = """
def flip(items):
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    return flip(items[middle:]) + flip(items[:middle])
"""

EXERCISES = [
    Exercise(
        id="flatten",
        lesson=LESSON,
        title="Flatten a nested list",
        kind="write",
        points=3,
        minutes=6,
        name="flatten",
        check=returns(
            only(lambda items: isinstance(items, list), flat),
            [
                [],
                [1],
                [1, 2],
                [[1]],
                [[], 0],
                [1, [2, 3]],
                [[[1]]],
                [1, [2, [3]], 4],
                [[5, [5]], [[], [[-2, 0], 7]], 1.5],
                [[[[[[[[[[8], 6]]]]]]], 9]],
                *drawn(lambda dice: (nested(dice),), 12),
            ],
            recursion=True,
            keeps_arguments=True,
            look="What do you add to the result for a number, and what for a list?",
            likely=[
                Likely(
                    "lost-return",
                    lambda items: [item for item in items if not isinstance(item, list)],
                    "The inner lists' numbers are lost. What do you do with the list that the "
                    "smaller call returns?",
                ),
                Likely(
                    "appends-list",
                    lambda items: items,
                    "The nesting is still there. `append` adds a list as one item, while `+` "
                    "joins on the items inside it.",
                ),
                Likely(
                    "one-level",
                    lambda items: flat(items, 1),
                    "That opens only one level. An inner list may need flattening too.",
                ),
            ],
        ),
        hints=(
            "If one item is itself a nested list, which function could make it plain?",
            "Go through the items. A number goes straight into the result. A list is flattened.",
            "Start with an empty list. Use `append` for a number, and `+` to join on what the "
            "smaller call returns. Return the list after the loop.",
        ),
        solution="""
            def flatten(items):
                flat = []
                for item in items:
                    if isinstance(item, list):
                        flat = flat + flatten(item)
                    else:
                        flat.append(item)
                return flat
        """,
        reasoning="Each inner list is a smaller problem of the same kind. The base case needs no "
        "line of its own: a list with no lists inside makes no more calls.",
        misconception="lost-return",
    ),
    Exercise(
        id="fib-calls",
        lesson=LESSON,
        title="Count the calls",
        kind="predict",
        points=1,
        minutes=3,
        name="calls_for_six",
        check=equals(
            25,
            "Work out `fib(5)` first. Its tree is one call, with two trees that you know below it.",
            *(
                Likely("forgets-own-call", n, "Close. Each call counts itself, too.")
                for n in (23, 24)
            ),
            Likely("value-not-calls", 8, "That is what `fib(6)` returns. Count its calls."),
            Likely("one-short", 15, "That is the count for `fib(5)`. One more step."),
            Likely("steady-growth", 17, "The count doesn't rise by 4 each time. Draw the tree."),
            Likely(
                "assumes-memory",
                7,
                "There are 7 different problems, but `fib` doesn't remember having solved one.",
            ),
        ),
        hints=(
            "Which two calls does `fib(5)` make, and how many calls does each of those cost?",
            "A call costs 1 for itself, plus the costs of its two smaller calls.",
        ),
        solution="""
            calls_for_five = 1 + 9 + 5
            calls_for_six = 1 + calls_for_five + 9
        """,
        reasoning="The count is recursive too: one for the call itself, plus the counts of its "
        "two smaller calls. So it grows as fast as the Fibonacci numbers do.",
    ),
    Exercise(
        id="merge-sort",
        lesson=LESSON,
        title="Merge sort",
        kind="order",
        points=3,
        minutes=4,
        name="merge_sort",
        check=all_of(
            returns(
                sorted,
                [
                    [],
                    [1],
                    [2, 1],
                    [1, 3, 2],
                    [2, 1, 3],
                    [2, 1, 4, 3],
                    [4, 3, 2, 1],
                    [5, 2, 7, 2, 8, 3, 0],
                    *drawn(lambda dice: (dice.choices(range(-3, 9), k=dice.randint(3, 11)),), 10),
                ],
                recursion=True,
                look="`merge` needs two sorted lists. Are both of yours sorted when it gets them?",
                likely=[
                    Likely(
                        "joins-halves",
                        lambda items: items,
                        "Nothing has moved. `+` only puts one list after the other.",
                    )
                ],
            ),
            calls("merge"),
        ),
        hints=(
            "Which line needs a variable that another line makes? Which lists need no sorting?",
            "Both halves must be sorted, each by a smaller call, before they are combined.",
            "The base case, the middle, the two smaller calls, and then the merge.",
        ),
        solution="""
            def merge_sort(items):
                if len(items) <= 1:
                    return items
                middle = len(items) // 2
                left = merge_sort(items[:middle])
                right = merge_sort(items[middle:])
                return merge(left, right)
        """,
        reasoning="Like the tower's solver, it makes two smaller calls and does one step of its "
        "own. Here that step comes last, so all the sorting happens on the way back up.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="trace-flip",
        lesson=LESSON,
        title="Which half first?",
        kind="trace",
        points=3,
        minutes=4,
        name="flip_calls",
        check=outline(FLIP, ([4, 9, 6],)),
        hints=(
            "In `flip([9, 6])`, what is `middle`? Which slice stands on the left of the `+`?",
            "Finish `flip([9, 6])`, with both of its calls, before you go back to the first"
            " call. That one still has a second call to make.",
        ),
        solution='''
            flip_calls = """
            flip([4, 9, 6]) -> [6, 9, 4]
                flip([9, 6]) -> [6, 9]
                    flip([6]) -> [6]
                    flip([9]) -> [9]
                flip([4]) -> [4]
            """
        ''',
        reasoning="The call on the left of the `+` runs to its end, with everything under it, "
        "before the one on the right begins. Putting the back half first at every level"
        " reverses the list.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="subsets",
        lesson=LESSON,
        title="Keep it or drop it",
        kind="write",
        points=4,
        minutes=7,
        name="subsets",
        check=satisfies(are_all_subsets, ["", "a", "ab", "cat", "disk", "towers"], recursion=True),
        hints=(
            'Suppose you had the list for `"bc"`. How would you get the list for `"abc"`?',
            "Every string either drops the first letter or keeps it.",
            'For an empty word, return `[""]`. Otherwise get the list for `word[1:]`, and return '
            "each of its strings twice: as it is, and with `word[0]` in front.",
        ),
        solution="""
            def subsets(word):
                if word == "":
                    return [""]
                found = []
                for rest in subsets(word[1:]):
                    found.append(rest)
                    found.append(word[0] + rest)
                return found
        """,
        reasoning="The first letter stays or goes, and the smaller call makes all the other "
        "choices. Each letter doubles the list, much as each disk doubles the moves.",
        misconception="any-base-case",
    ),
    Exercise(
        id="ways-to-pay",
        lesson=LESSON,
        title="Ways to pay",
        kind="write",
        points=5,
        minutes=12,
        name="ways_to_pay",
        check=returns(
            payments,
            [
                (0, (1,)),
                (0, ()),
                (1, ()),
                (1, (1,)),
                (1, (2,)),
                (2, (1,)),
                (2, (1, 2)),
                (3, (1, 2)),
                (3, (5, 1)),
                (5, (1, 2, 5)),
                (7, (2, 4)),
                (12, (5, 2, 3)),
                *drawn(any_payment, 12),
                (16, (1, 10, 5, 2)),
            ],
            recursion=True,
            look="List the ways on paper. Which of them does your function miss, or count twice?",
            likely=[
                Likely(
                    "counts-orders",
                    ordered_payments,
                    "You count 1 + 2 and 2 + 1 as two ways. Once you have moved on from a kind "
                    "of coin, can a smaller call come back to it?",
                ),
                Likely(
                    "each-coin-once",
                    lambda amount, coins: payments(amount, coins, reuse=False),
                    "Each kind of coin gets used at most once. You have as many as you like.",
                ),
            ],
            tips=[
                Tip(
                    "What if no kinds of coin are left? `coins` is a tuple, so "
                    "it then has length 0 and equals `()`, not `[]`.",
                    error="index out of range",
                    arguments=lambda amount, coins: not coins,
                )
            ],
        ),
        hints=(
            "Look at the first kind of coin. Can you sort all the ways into two groups?",
            "A way either uses that coin at least once, or never. Each group is a smaller "
            "problem: one has a smaller amount, and the other has fewer kinds of coin.",
            "Paying 0 has one way. A negative amount, or no coins, has none. Otherwise add the "
            "ways to pay `amount - coins[0]` with `coins`, and `amount` with `coins[1:]`.",
        ),
        solution="""
            def ways_to_pay(amount, coins):
                if amount == 0:
                    return 1
                if amount < 0 or len(coins) == 0:
                    return 0
                with_first = ways_to_pay(amount - coins[0], coins)
                without_first = ways_to_pay(amount, coins[1:])
                return with_first + without_first
        """,
        reasoning="Every way uses the first kind of coin or doesn't, and none does both, so the "
        "two counts add up. The problem can shrink in two directions, and each needs a base case.",
    ),
]
