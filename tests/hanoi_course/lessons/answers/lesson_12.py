from tests.hanoi_course.lessons.answers.lines import OrAGuess

SEARCH = """
def binary_search(items, target, low, high):
    if {}:
        return None
    middle = {}
    if items[middle] == target:
        return middle
    if target < items[middle]:
        return binary_search(items, target, low, middle - 1)
    return binary_search(items, target, {}, high)
"""
POWER = """
def fast_power(base, exponent):
    if exponent == 0:
        return 1
    return {}
"""
HALF, ODD = "fast_power(base, exponent // 2)", "(base if exponent % 2 else 1)"
ONE_LESS = "base * fast_power(base, exponent - 1)"
SORT = """
def quicksort(items):
    if not items:
        return []
    low, high = partition({}, items[0])
    return {}
"""
INDEX = """
def index_in(items, target, low=0, high=None):
    high = len(items) if high is None else high
    if {}:
        return None
    middle = {}
    if target < items[middle]:
        return index_in(items, target, low, middle)
    if target > items[middle]:
        return index_in(items, target, middle + 1, high)
    return middle
"""
MERGE_SORT = """
def join(a, b):
    if not a or not b:
        return a + b
    if a[0] == b[0] or a[0] < b[0]:
        return a[:1] + join(a[1:], b)
    return b[:1] + join(a, b[1:])

def sort_by_halves(items):
    if len(items) < 2:
        return list(items)
    cut = {}
    return {}(sort_by_halves(items[:cut]), sort_by_halves(items[cut:]))
"""
GROWTH = 'growth = dict(zip(["peel", "chop", "fork", "burst"], {!r}.split(",")))'

HALVES = '''power_calls = """
halves_power(2, 5) -> 32
 halves_power(2, 2) -> 4
  halves_power(2, 1) -> 2
  halves_power(2, 1) -> 2
 halves_power(2, 3) -> 8
  halves_power(2, 1) -> 2
  halves_power(2, 2) -> 4
   halves_power(2, 1) -> 2
   halves_power(2, 1) -> 2
"""'''

RIGHT = {
    "write-binary-search": [
        INDEX.format("low >= high", "(low + high) // 2"),
        """
        def index_in(items, target):
            assert items == sorted(items)

            def first_from(low, high):
                if low == high:
                    return low
                middle = (low + high) // 2
                if items[middle] < target:
                    return first_from(middle + 1, high)
                return first_from(low, middle)

            i = first_from(0, len(items))
            return i if items[i : i + 1] == [target] else None
        """,
    ],
    "write-merge-sort": [
        MERGE_SORT.format("(len(items) + 1) // 2", "join"),
        """
        def sort(items, low, high):
            if high - low > 1:
                middle = (low + high) // 2
                sort(items, low, middle)
                sort(items, middle, high)
                a, b = items[low:middle], items[middle:high]
                for i in range(low, high):
                    items[i] = (a if a and (not b or a[0] <= b[0]) else b).pop(0)

        def sort_by_halves(items):
            copy = items[:]
            sort(copy, 0, len(copy))
            return copy
        """,
    ],
    "trace-halves": [HALVES],
    "most-looks": ["most_looks = [10, 20]"],
    "fix-binary-search": [SEARCH.format("high < low", "(low + high + 1) // 2", "middle + 1")],
    "fast-power": [
        POWER.format(f"{HALF} ** 2 * {ODD}"),
        """
        def square(x):
            return x * x

        def is_even(n):
            return n % 2 == 0

        def fast_power(b, e):
            if e == 0:
                return 1
            return square(fast_power(b, e // 2)) if is_even(e) else b * fast_power(b, e - 1)
        """,
        POWER.format(f"fast_power(base * base, exponent // 2) * {ODD}"),
        POWER.format(f"{ONE_LESS} if exponent % 2 else {HALF} ** 2"),
    ],
    "quicksort": [SORT.format("items[1:]", "[*quicksort(low), items[0], *quicksort(high)]")],
    "quicksort-best": ["best_order = [4, 6, 2, 7, 1, 5, 3]", "best_order = (4, 2, 6, 1, 3, 5, 7)"],
    "name-the-growth": [
        GROWTH.format("O(n),O(log(n)),N,2**n"),
        GROWTH.format("linear,log2 n,o(n),O(2ⁿ)"),
    ],
}
WRONG = {
    "write-binary-search": [
        (INDEX.format("low >= high", "low"), "does-not-halve"),
        (INDEX.format("target not in items", "(low + high) // 2"), "does-not-halve"),
    ],
    "write-merge-sort": [
        (MERGE_SORT.format("len(items) // 2", "(lambda a, b: sorted(a + b))"), "other-method"),
        (MERGE_SORT.format("1", "join"), "does-not-halve"),
        (MERGE_SORT.format("len(items) - 1", "join"), "does-not-halve"),
    ],
    "trace-halves": [
        (HALVES.replace("(2, 3) -> 8", "(2, 2) -> 4"), "wrong-argument"),
        (HALVES.replace("   halves_power(2, 1) -> 2", ""), "left-out"),
    ],
    "most-looks": [
        ("most_looks = [500, 20]", "half-the-work"),
        ("most_looks = [10, 10000]", "steady-growth"),
    ],
    "fix-binary-search": [
        (
            SEARCH.format("low == high", "(low + high) // 2", "middle + 1"),
            "wrong-result",
            ([], 5, 0, -1),
            5,
        ),
        (
            SEARCH.format("low >= high", "(low + high) // 2", "middle + 1"),
            "wrong-base-case",
            ([10], 10, 0, 0),
            2,
        ),
        (
            SEARCH.format("low > high", "(low + high) // 2", "middle"),
            "endless-recursion",
            ([10], 15, 0, 0),
            9,
        ),
        (SEARCH.format("low > high", "low", "middle + 1"), "does-not-halve"),
    ],
    "fast-power": [
        ("def fast_power(b, e): return fast_power(b * b, e / 2) if e else 1", "time-or-memory"),
        (POWER.format(ONE_LESS), "does-not-halve"),
        (POWER.format(f"{HALF} * {HALF} * {ODD}"), "does-not-halve"),
        (POWER.format(f"{HALF} ** 2"), "wrong-step", (2, 1), 4),
    ],
    "quicksort": [
        ("def quicksort(x): return x and x[0] + quicksort(x[1:])", "crash", ([1],), 1),
        (
            "def quicksort(x): return x and quicksort(partition(x, x[0])[1])",
            "endless-recursion",
            ([1],),
            1,
        ),
        (SORT.format("items[1:]", "quicksort(low) + quicksort(high)"), "wrong-step", ([1],), 5),
        (
            SORT.format("items", "quicksort(low) + quicksort(high)"),
            "endless-recursion",
            ([1],),
            OrAGuess(4),
        ),
        (
            SORT.format("items[1:]", "low + items[:1] + quicksort(high)"),
            "wrong-step",
            ([3, 2, 1],),
            5,
        ),
    ],
    "quicksort-best": [
        ("best_order = [1, 2, 3, 4, 5, 6, 7]", "uneven"),
        ("best_order = [4, 1, 2, 3, 5, 6, 7]", "uneven"),
        ("best_order = [4, 2, 6]", None),
    ],
    "name-the-growth": [
        (GROWTH.format("n,log n,log n,2^n"), "halving-is-log"),
        (GROWTH.format("n,log n,n,n²"), "square-for-double"),
        (GROWTH.format("n,log n,n,2n"), None),
    ],
}
