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

RIGHT = {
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
    "flatten": [
        (FLATTEN.format("flatten(item)"), "numbers are lost"),
        (FLATTEN.format("flat.append(flatten(item))"), "nesting is still there"),
        (FLATTEN.format("flat.extend(item)"), "only one level"),
    ],
    "fib-calls": [
        ("calls_for_six = 8", "Count its calls"),
        ("calls_for_six = 24", "counts itself"),
    ],
    "merge-sort": [
        (MERGE_SORT.format("merge_sort(items[:middle])", "left + right"), "Nothing has moved"),
        (MERGE_SORT.format("items[:middle]", "merge(left, right)"), "two sorted lists"),
        ("merge_sort = sorted", "without recursion"),
    ],
    "subsets": [
        (SUBSETS.format("['']", "rest + [word[0].upper() + each for each in rest]"), "belong"),
        (SUBSETS.format("[]", "rest + [word[0] + each for each in rest]"), "one subset"),
        (SUBSETS.format("['']", "[word[0] + each for each in rest]"), "`''` is missing"),
        (SUBSETS.format("['']", "rest + [each + word[0] for each in rest]"), "keep their order"),
        (SUBSETS.format("['']", "rest * 2 + [word[0] + each for each in rest]"), "only once"),
    ],
    "ways-to-pay": [
        (
            """
            def ways_to_pay(amount, coins):
                if amount <= 0 or coins == []:
                    return int(amount == 0)
                return ways_to_pay(amount - coins[0], coins) + ways_to_pay(amount, coins[1:])
            """,
            "not `[]`",
        ),
        (WAYS.format("coins"), "as two ways"),
        (WAYS.format("coins[i + 1 :]"), "at most once"),
    ],
}
