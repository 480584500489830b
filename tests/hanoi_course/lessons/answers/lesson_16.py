from tests.hanoi_course.lessons.answers.lines import OrAGuess

STARS = """
def star_cost(n):
    return 1 if n == 1 else {}
"""
LEVELS = "by_levels = [{}, {}, {!r}, [8, 16, 32, 64], {!r}]"
HELPER = """
def fewest_coins(amount, coins):
    memo = {{}}
    def best(left):
        if left == 0:
            return 0
        {}
        least = 1 + min(best(left - coin) for coin in coins if coin <= left)
        {}
        return least
    return best(amount)
"""
LOOK_UP, STORE = "if left in memo: return memo[left]", "memo[left] = least"
OUTSIDE = """
memo = {{}}
def fewest_coins(amount, coins):
    key = {}
    if key not in memo:
        options = [1 + fewest_coins(amount - c, coins) for c in coins if c <= amount]
        memo[key] = min(options, default=0)
    return memo[key]
"""
PASSED = """
def fewest_coins(amount, coins, memo={}):
    if memo is None:
        memo = {{0: 0}}
    if amount not in memo:
        options = [fewest_coins(amount - c, coins{}) for c in coins if c <= amount]
        memo[amount] = 1 + min(options)
    return memo[amount]
"""
CACHED = """
from functools import cache
{}
def fewest_coins(amount, coins):
    if amount <= 0:
        return float("inf") if amount else 0
    return {}
"""
EVERY_COIN = "1 + min(fewest_coins(amount - coin, coins) for coin in coins)"
LARGEST = "1 + fewest_coins(amount - max(c for c in coins if c <= amount), coins)"
TABLE = """
def coin_table(amount, coins):
    table = [0] * {}
    for n in range(1, {}):
        table[n] = 1 + {}
    return table
"""
BEST = "min(table[n - coin] for coin in coins if coin <= n)"
WHICH = """
def which_coins(amount, coins, table):
    for coin in sorted(coins, reverse=True):
        if coin <= amount{}:
            return {}which_coins(amount - coin, coins, table)
    return []
"""
ONE_FEWER = " and table[amount - coin] < table[amount]"
BY_HAND = "by_hand_table = [[0, 1, 2, 3], {}, [2, 1, 2, 3], [3, 2, 1, 2]]"
EDIT = """
def edit_table(a, b):
    table = {}
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                table[i][j] = i + j
            else:
                change = 0 if {} else 1
                above, left = table[i - 1][j], table[i][j - 1]
                table[i][j] = min(above + 1, left + 1, table[i - 1][j - 1] + change)
    return table
"""
OWN_ROWS = "[[None] * (len(b) + 1) for _ in range(len(a) + 1)]"
ONE_ROW = "[[0] * (len(b) + 1)] * (len(a) + 1)"
LAST_LETTERS = "a[i - 1] == b[j - 1]"

RIGHT = {
    "different-problems": ["different_problems = 31"],
    "write-recurrence": [STARS.format("n + sum(star_cost(n // 2) for _ in range(3))")],
    "solve-by-levels": [LEVELS.format(448, "'8, 4, 2, 1'", "O(n)", "n²")],
    "coin-memo": [
        HELPER.format(LOOK_UP, STORE),
        OUTSIDE.format("amount, coins"),
        OUTSIDE.format("amount, coins") + "fewest_coins(70, (1, 3, 4))",
        PASSED.format("None", ", memo"),
        CACHED.format("@cache", EVERY_COIN),
        """
        from functools import lru_cache
        def fewest_coins(amount, coins):
            @lru_cache(None)
            def best(n):
                return n and 1 + min(best(n - coin) for coin in coins if coin <= n)
            return best(amount)
        """,
        """
        def best(n, coins, known):
            if known[n] is None:
                known[n] = 1 + min(best(n - coin, coins, known) for coin in coins if coin <= n)
            return known[n]
        def fewest_coins(amount, coins):
            return best(amount, coins, [0] + [None] * amount)
        """,
    ],
    "coin-table": [
        TABLE.format("(amount + 1)", "amount + 1", BEST),
        """
        def coin_table(amount, coins):
            table = [0] + [float("inf")] * amount
            for coin in coins:
                for n in range(coin, amount + 1):
                    table[n] = min(table[n], table[n - coin] + 1)
            return table
        """,
        """
        def coin_table(amount, coins):
            best = {0: 0}
            for n in range(1, amount + 1):
                best[n] = 1 + min(best.get(n - coin, n) for coin in coins)
            return list(best.values())
        """,
    ],
    "which-coins": [WHICH.format(ONE_FEWER, "[coin] + ")],
    "edit-by-hand": [BY_HAND.format("(1, 1, 2, 2)")],
    "fix-edit-table": [EDIT.format(OWN_ROWS, LAST_LETTERS)],
}
WRONG = {
    "different-problems": [
        ("different_problems = 30", "forgets-base-call"),
        ("different_problems = 8", "result-for-calls"),
    ],
    "write-recurrence": [
        (STARS.format("3 * star_cost(n // 2) + 1"), "counts-calls", (2,), 2),
        (STARS.format("2 * star_cost(n // 2) + n"), "too-few-calls", (2,), 2),
        (STARS.format("3 * star_cost(n / 2) + n"), "endless-recursion", (3,), 2),
    ],
    "solve-by-levels": [
        (LEVELS.format(384, [8, 4, 2, 1], "n", "n^2"), "one-short"),
        (LEVELS.format(448, [8, 4, 2, 1], "log n", "n^2"), "halving-is-log"),
        (LEVELS.format(448, [8, 4, 2, 1], "n", "n log n"), "equal-levels"),
    ],
    "coin-memo": [
        (HELPER.format("", STORE), "repeats-work"),
        (HELPER.format(LOOK_UP, ""), "repeats-work"),
        (PASSED.format("None", ""), "repeats-work"),
        (CACHED.format("", EVERY_COIN), "repeats-work"),
        (OUTSIDE.format("amount"), "shared-state", (2, (1, 2)), 4),
        (PASSED.format("{0: 0}", ", memo"), "shared-state", (2, (1, 2)), 1),
        (CACHED.format("@cache", LARGEST), "greedy", (6, (1, 3, 4)), 6),
    ],
    "coin-table": [
        (TABLE.format("amount", "amount", BEST), "one-short", (0, (1,)), 2),
        (TABLE.format("(amount + 1)", "amount", BEST), "one-short", (1, (1,)), 3),
        (
            TABLE.format(
                "(amount + 1)", "amount + 1", "table[n - max(c for c in coins if c <= n)]"
            ),
            "greedy",
            (6, (1, 3, 4)),
            4,
        ),
    ],
    "which-coins": [
        (
            WHICH.format("", "[coin] + "),
            "not-fewest",
            (6, (1, 3, 4), [0, 1, 2, 1, 1, 2, 2]),
            OrAGuess(3),
        ),
        (WHICH.format(ONE_FEWER, ""), "wrong-total", (1, (1,), [0, 1]), 4),
    ],
    "edit-by-hand": [
        (BY_HAND.format("[1, 1, 2, 3]"), "wrong-cell"),
        (BY_HAND.format("[1, 1, ..., ...]"), "unfinished-table"),
        (BY_HAND.format("[1, 2, 2]"), "table-shape"),
    ],
    "fix-edit-table": [
        (EDIT.format(ONE_ROW, LAST_LETTERS), "same-rows", ("a", ""), 2),
        (EDIT.format(OWN_ROWS, "a[i] == b[j]"), "crash", ("a", "a"), 8),
    ],
}
