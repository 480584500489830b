from tests.hanoi_course.lessons.answers.lines import OrAGuess

FLATTEN = """
def flatten(items):
    flat = []
    for item in items:
        if isinstance(item, list):
            {}
        else:
            flat.append(item)
    return flat
"""
MERGE_SORT = """
def merge_sort(items):
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    right = merge_sort(items[middle:])
    left = {}
    return {}
"""
SUBSETS = """
def subsets(word):
    if not word:
        return {}
    rest = subsets(word[1:])
    return {}
"""
WAYS = """
def ways_to_pay(amount, coins):
    if amount <= 0:
        return int(amount == 0)
    return sum(ways_to_pay(amount - coin, {}) for i, coin in enumerate(coins))
"""

FLIP = '''flip_calls = """
flip([4,9,6]) => [6,9,4]
  flip([9,6]) => [6,9]
    flip([6]) => [6]
    flip([9]) => [9]
  flip([4]) => [4]
"""'''

RIGHT = {
    "trace-flip": [FLIP],
    "flatten": [
        FLATTEN.format("flat.extend(flatten(item))"),
        """
        def flatten(items):
            for item in items:
                yield from flatten(item) if isinstance(item, list) else [item]
        """,
    ],
    "fib-calls": ["calls_for_six = 25"],
    "merge-sort": [MERGE_SORT.format("merge_sort(items[:middle])", "merge(right, left)")],
    "subsets": [SUBSETS.format("{''}", "rest | {word[0] + each for each in rest}")],
    "ways-to-pay": [WAYS.format("coins[i:]"), WAYS.format("coins[i:]").replace("int(", "(")],
}

WRONG = {
    "trace-flip": [
        (
            FLIP.replace("[6]) => [6]\n    flip([9]) => [9]", "[9]) => [9]\n    flip([6]) => [6]"),
            "too-early",
        ),
        (FLIP.replace("flip([4]) => [4]", ""), "left-out"),
        (FLIP.replace("=> [6]", "=> 6"), "wrong-result"),
    ],
    "flatten": [
        (FLATTEN.format("flatten(item)"), "lost-return", ([[1]],), 5),
        (FLATTEN.format("flat.append(flatten(item))"), "appends-list", ([[], 0],), 5),
        (FLATTEN.format("flat.extend(item)"), "one-level", ([[[1]]],), 5),
    ],
    "fib-calls": [
        ("calls_for_six = 8", "value-not-calls"),
        ("calls_for_six = 24", "forgets-own-call"),
    ],
    "merge-sort": [
        (
            MERGE_SORT.format("merge_sort(items[:middle])", "left + right"),
            "joins-halves",
            ([2, 1],),
            7,
        ),
        (
            MERGE_SORT.format("items[:middle]", "merge(left, right)"),
            "wrong-step",
            ([2, 1, 4, 3],),
            OrAGuess(6),
        ),
        ("merge_sort = sorted", "no-recursion"),
    ],
    "subsets": [
        (
            SUBSETS.format("['']", "rest + [word[0].upper() + each for each in rest]"),
            "extra",
            ("a",),
            5,
        ),
        (
            SUBSETS.format("[]", "rest + [word[0] + each for each in rest]"),
            "empty-base-case",
            ("",),
            3,
        ),
        (SUBSETS.format("['']", "[word[0] + each for each in rest]"), "missing", ("a",), 5),
        (SUBSETS.format("['']", "rest + [each + word[0] for each in rest]"), "extra", ("ab",), 5),
        (
            SUBSETS.format("['']", "rest * 2 + [word[0] + each for each in rest]"),
            "repeats",
            ("a",),
            5,
        ),
    ],
    "ways-to-pay": [
        (
            """
            def ways_to_pay(amount, coins):
                if amount <= 0 or coins == []:
                    return int(amount == 0)
                return ways_to_pay(amount - coins[0], coins) + ways_to_pay(amount, coins[1:])
            """,
            "crash",
            (1, ()),
            4,
        ),
        (WAYS.format("coins"), "counts-orders", (3, (1, 2)), 4),
        (WAYS.format("coins[i + 1 :]"), "each-coin-once", (2, (1,)), 4),
    ],
}
