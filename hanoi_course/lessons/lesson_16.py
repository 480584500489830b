"""Remembering: repeated calls, recurrences, memos and tables."""

from itertools import product
from typing import Any

from hanoi_course.exercises.blocks import (
    all_of,
    equals,
    fields,
    in_time,
    is_count,
    judged,
    only,
    prose,
    returns,
    satisfies,
)
from hanoi_course.exercises.memo_check import ADVICE, Remembers
from hanoi_course.lessons.lesson_12 import grows_like
from recursion_tutor.exercises.exercise import Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.starters import is_blank
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.wording import counted

LESSON = "16_remembering"

Coins = tuple[int, ...]
PURSES = [(1,), (1, 2), (1, 3, 4), (4, 1, 3), (7, 5, 1)]
PAYMENTS = [(amount, coins) for amount in (0, 1, 2, 3, 4, 6, 7, 10) for coins in PURSES]
WORDS = [
    *product(("", "a", "b", "ab", "ba"), repeat=2),
    *[("tea", "eat"), ("ate", "a"), ("on", "noon"), ("kitten", "sitting")],
]
GREEDY = "That is what taking the largest coin first gives. Try every coin that fits."
NO_COIN_FITS = Tip(
    "`min` needs at least one value. Which amount has no coin that fits, and what is its answer?",
    error=r"min\(\) (arg|iterable)",
)


def stars_printed(n: int, calls: int = 3, own: int | None = None) -> int:
    return 1 if n == 1 else calls * stars_printed(n // 2, calls, own) + (n if own is None else own)


def is_payment(amount: Any, coins: Any, *_: Any) -> bool:
    return is_count(amount) and 1 in coins and min(coins) == 1


def fewest_for_each(amount: int, coins: Coins) -> list[int]:
    table = [0]
    for total in range(1, amount + 1):
        table.append(1 + min(table[total - coin] for coin in coins if coin <= total))
    return table


def largest_first(amount: int, coins: Coins) -> int:
    count = 0
    for coin in sorted(coins, reverse=True):
        count, amount = count + amount // coin, amount % coin
    return count


fewest = only(is_payment, lambda amount, coins: fewest_for_each(amount, coins)[-1])


def pays_with_fewest(paid: Any, amount: int, coins: Coins, table: list[int]) -> None:
    if not is_payment(amount, coins) or table[: amount + 1] != fewest_for_each(amount, coins):
        raise ValueError("No right function is asked this.")
    if not isinstance(paid, list | tuple) or not all(coin in coins for coin in paid):
        raise Wrong(f"It should be a list of coins, each one of {shown(coins)}.")
    if sum(paid) != amount:
        raise Wrong(f"Those coins add up to {sum(paid)}, not {amount}.", "wrong-total")
    if len(paid) > table[amount]:
        message = f"That is {len(paid)} coins, and the table says that {table[amount]} will do."
        raise Wrong(message, "not-fewest")


def distances(a: str, b: str) -> list[list[int]]:
    table = [[i + j for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i, j in product(range(len(a)), range(len(b))):
        diagonal = table[i][j] + (a[i] != b[j])
        table[i + 1][j + 1] = min(table[i][j + 1] + 1, table[i + 1][j] + 1, diagonal)
    return table


def require_shape(table: Any, a: str, b: str) -> None:
    if not isinstance(table, list | tuple) or not all(isinstance(r, list | tuple) for r in table):
        raise Wrong("The table should be a list of rows, and each row a list.", "table-shape")
    why = "one for each beginning of {}, and the empty beginning counts"
    if len(table) != len(a) + 1:
        has = f"The table has {counted(len(table), 'row')}, and needs {len(a) + 1}"
        raise Wrong(f"{has}: {why.format(shown(a))}.", "table-shape")
    for i, row in enumerate(table):
        if len(row) != len(b) + 1:
            has = f"Row {i} has {counted(len(row), 'cell')}, and needs {len(b) + 1}"
            raise Wrong(f"{has}: {why.format(shown(b))}.", "table-shape")


def require_cells(table: Any, a: str, b: str) -> None:
    """Name the first wrong cell in reading order. So the cells that it depends on are right."""
    right = distances(a, b)
    for i, j in product(range(len(a) + 1), range(len(b) + 1)):
        if table[i][j] == right[i][j]:
            continue
        cell = f"Row {i}, column {j} is for turning {shown(a[:i])} into {shown(b[:j])}"
        if is_blank(table[i][j]):
            raise Wrong(f"{cell}, and is still to be filled in.", "unfinished-table")
        look = "One of the two is empty. How many letters has the other?"
        if i and j:
            letters = "the same" if a[i - 1] == b[j - 1] else "different"
            look = (
                f"Above it is {right[i - 1][j]}, to its left {right[i][j - 1]}, and diagonally "
                f"{right[i - 1][j - 1]}. The last letters are {letters}. Which way is cheapest, "
                "once you add its cost?"
            )
        raise Wrong(f"{cell}. It holds {shown(table[i][j])}, which is wrong. {look}", "wrong-cell")


def is_filled_by_hand(table: Any) -> None:
    require_shape(table, "tea", "eat")
    if is_blank([row[1:] for row in table[1:]]):
        message = "Put a number in place of each `...`, run that cell, then run this check again."
        raise Wrong(message, status="untried")
    require_cells(table, "tea", "eat")


def is_edit_table(table: Any, a: str, b: str) -> None:
    require_shape(table, a, b)
    if len(table) > 1 and all(row == table[0] for row in table):
        raise Wrong("Every row is the same. Does each row have a list of its own?", "same-rows")
    require_cells(table, a, b)


EXERCISES = [
    Exercise(
        id="different-problems",
        lesson=LESSON,
        title="How many problems?",
        kind="predict",
        points=1,
        minutes=2,
        name="different_problems",
        check=equals(
            31,
            "Only the amount changes from call to call. Which amounts can come up?",
            Likely("forgets-base-call", 30, "Close. Are both 0 and 30 itself among yours?"),
            Likely("forgets-base-call", 29, "Close. Are both 0 and 30 itself among yours?"),
            Likely("result-for-calls", 8, "That is how many coins it takes. Count the problems."),
        ),
        hints=(
            "Which argument differs from one call to another?",
            "There is a coin worth 1, so no amount between 30 and the base case is skipped.",
        ),
        solution="different_problems = len(range(0, 30 + 1))",
        reasoning="The amounts are 0 to 30. All the other calls, over two million of them, ask "
        "a question that has been answered already.",
    ),
    Exercise(
        id="write-recurrence",
        lesson=LESSON,
        title="Count the stars",
        kind="write",
        points=2,
        minutes=3,
        name="star_cost",
        check=returns(
            only(lambda n: is_count(n) and n > 0, lambda n: stars_printed(n)),
            [1, 2, 3, 4, 5, 8, 11, 16, 100],
            recursion=True,
            look="How many stars do the smaller calls print, and how many does this call add?",
            tips=[
                Tip(
                    "`/` makes fractions, which can miss the base case. Halve as `stars` does.",
                    mistake="endless-recursion",
                    code=("Div",),
                )
            ],
            likely=[
                Likely(
                    "counts-calls",
                    lambda n: stars_printed(n, own=1),
                    "That counts the calls. How many stars does one call print by itself?",
                ),
                Likely(
                    "no-own-work",
                    lambda n: stars_printed(n, own=0),
                    "That leaves out the stars that the call prints by itself.",
                ),
                *(
                    Likely(
                        "too-few-calls",
                        lambda n, calls=calls: stars_printed(n, calls),
                        "How many smaller calls does `stars` make? Each one prints its share.",
                    )
                    for calls in (1, 2)
                ),
            ],
        ),
        hints=(
            "How many smaller calls are there, of what size, and what is printed besides?",
            "Trust `star_cost(n // 2)` to say what one smaller call prints.",
            "For 1, return 1. Otherwise return three times the smaller cost, plus `n`.",
        ),
        solution="""
            def star_cost(n):
                if n == 1:
                    return 1
                return 3 * star_cost(n // 2) + n
        """,
        reasoning="It is the recurrence T(n) = 3T(n/2) + n, with T(1) = 1. It has the shape of "
        "the function that it describes: the same base case, and a term for the smaller calls.",
    ),
    Exercise(
        id="solve-by-levels",
        lesson=LESSON,
        title="Solve by levels",
        kind="compute",
        points=5,
        minutes=5,
        name="by_levels",
        check=fields(
            two_total=equals(
                448,
                "How many levels are there from 64 down to 1, and what does each cost?",
                Likely("one-short", 384, "Six halvings make seven levels. The last counts too."),
                Likely("counts-calls", 127, "That counts the calls. A call of size n costs n."),
            ),
            one_levels=equals(
                [8, 4, 2, 1],
                "Each level has one call, and a call costs its size. Go from 8 down to 1.",
                Likely("one-short", [8, 4, 2], "The base case is a level too."),
                Likely("running-total", [15, 7, 3, 1], "Count only each level's own work."),
            ),
            one_growth=grows_like(
                "n",
                "Add up your levels for 8, then for 16. What happens to the total?",
                Likely("halving-is-log", "log n", "That counts the levels. The top one costs n."),
                Likely("equal-levels", "n log n", "That needs every level to cost n. Do they?"),
            ),
            four_levels=equals(
                [8, 16, 32, 64],
                "On each level, multiply the number of calls by their size. Go from 8 down to 1.",
                Likely("one-short", [8, 16, 32], "The base case is a level too."),
                Likely("counts-calls", [1, 4, 16, 64], "Those are the calls. Each costs its size."),
            ),
            four_growth=grows_like(
                "n^2",
                "The last level costs more than all the others. What is it for 8, and for 16?",
                Likely("equal-levels", "n log n", "That needs every level to cost n. Do they?"),
                Likely("doubling-is-2n", "2^n", "The levels do double, but how many are there?"),
            ),
        ),
        hints=(
            "On the second level, how many calls are there, and how large is each?",
            "From one level to the next, the size halves, and the number of calls is multiplied "
            "by the number in front of T.",
            "If the levels halve, the total is under twice the first. If they double, it is "
            "under twice the last.",
        ),
        solution="""
            by_levels = {
                "two_total": 7 * 64,
                "one_levels": [8, 4, 2, 1],
                "one_growth": "n",
                "four_levels": [8, 16, 32, 64],
                "four_growth": "n^2",
            }
        """,
        reasoning="With two calls the levels are equal, so multiply. With one they halve, and add "
        "up to 2n − 1. With four they double, up to n² on the last level, and add up to 2n² − n.",
    ),
    Exercise(
        id="coin-memo",
        lesson=LESSON,
        title="Change, remembered",
        kind="write",
        points=4,
        minutes=6,
        name="fewest_coins",
        check=all_of(
            returns(
                fewest,
                PAYMENTS,
                recursion=True,
                look="Each coin that fits leaves a smaller amount. Which of their answers is best?",
                likely=[Likely("greedy", largest_first, GREEDY)],
                tips=[
                    Tip(
                        "An answer for one set of coins is no answer for another. Either put "
                        "the coins in the key, or start a new memo for each new problem.",
                        mistake="shared-state",
                    ),
                    Tip(
                        "A dict has no value for a key until you store one. Test with `in` "
                        "first, and use one key to test, to store and to fetch.",
                        error="^KeyError",
                        code=("Subscript",),
                    ),
                    NO_COIN_FITS,
                ],
            ),
            Remembers((8, (1, 3, 4))),
            in_time(returns(fewest, [(70, (1, 3, 4)), (66, (7, 5, 1))]), ADVICE),
        ),
        hints=(
            "What must a call do before its smaller calls, and what just before it returns?",
            "Make `memo = {}`, then a helper `best(left)` inside `fewest_coins`. The helper can "
            "see both `memo` and `coins`.",
            "In the helper, return 0 for 0. If `left` is not in the memo, try each coin that "
            "fits, and store 1 more than the least answer. Return what the memo holds.",
        ),
        solution="""
            def fewest_coins(amount, coins):
                memo = {}

                def best(left):
                    if left == 0:
                        return 0
                    if left not in memo:
                        options = []
                        for coin in coins:
                            if coin <= left:
                                options.append(1 + best(left - coin))
                        memo[left] = min(options)
                    return memo[left]

                return best(amount)
        """,
        reasoning="Each amount is worked out once, by one look at each coin. The memo lasts for "
        "one problem, whose coins never change, so the amount is enough for a key.",
    ),
    Exercise(
        id="coin-table",
        lesson=LESSON,
        title="Change, from the bottom up",
        kind="write",
        points=4,
        minutes=5,
        name="coin_table",
        check=returns(
            only(is_payment, fewest_for_each),
            PAYMENTS,
            recursion=False,
            look="Which earlier cells does each cell need, and are they filled in by then?",
            likely=[
                Likely(
                    "one-short",
                    lambda amount, coins: fewest_for_each(amount, coins)[:-1],
                    "It is one cell short. There is a cell for 0, and one for the amount itself.",
                ),
                Likely(
                    "one-short",
                    lambda amount, coins: [*fewest_for_each(amount, coins)[:-1], 0],
                    "The last cell holds 0. Does your loop reach the amount itself?",
                ),
                Likely(
                    "last-cell-only",
                    fewest,
                    "That is the last cell. Return the whole list.",
                ),
                Likely(
                    "greedy",
                    lambda amount, coins: [largest_first(n, coins) for n in range(amount + 1)],
                    GREEDY,
                ),
            ],
            tips=[
                Tip(
                    "The finished list has `amount + 1` cells. A cell must exist before you "
                    "read it or assign to it, and a coin that doesn't fit has no cell to read.",
                    error="list (assignment )?index out of range",
                ),
                NO_COIN_FITS,
            ],
        ),
        hints=(
            "Where the recursion called itself on a smaller amount, where is that answer now?",
            "Start with `[0]`. For each total from 1 to `amount` itself, append one cell.",
            "That cell is the least of `1 + table[total - coin]`, over the coins that fit.",
        ),
        solution="""
            def coin_table(amount, coins):
                table = [0]
                for total in range(1, amount + 1):
                    options = []
                    for coin in coins:
                        if coin <= total:
                            options.append(1 + table[total - coin])
                    table.append(min(options))
                return table
        """,
        reasoning="The base case is the first cell, and each smaller call has become a look at "
        "an earlier cell. Going up from 0 makes sure that the cell is ready.",
    ),
    Exercise(
        id="which-coins",
        lesson=LESSON,
        title="Which coins?",
        kind="order",
        points=3,
        minutes=3,
        name="which_coins",
        check=satisfies(
            pays_with_fewest,
            [
                (n, coins, fewest_for_each(n + more, coins))
                for more in (0, 1)
                for n, coins in PAYMENTS
            ],
            tips=[
                Tip(
                    "`rest` must be given its value before any line uses it.",
                    error="local variable 'rest'",
                ),
                Tip(
                    "A coin that is too large makes `rest` negative. Skip that coin first.",
                    error="^IndexError",
                    code=("table[rest]",),
                ),
            ],
        ),
        hints=(
            "If a coin is part of a best way to pay, how many coins must the rest take?",
            "Inside the loop: work out the rest, skip a coin that is too large, and then ask "
            "the table. Being the largest coin proves nothing.",
        ),
        solution="""
            def which_coins(amount, coins, table):
                if amount == 0:
                    return []
                for coin in coins:
                    rest = amount - coin
                    if rest < 0:
                        continue
                    if table[rest] == table[amount] - 1:
                        return [coin] + which_coins(rest, coins, table)
        """,
        reasoning="A coin is a right choice if the rest takes one coin fewer. The table knows "
        "that already, so no choice is ever undone, and the calls form a chain.",
    ),
    Exercise(
        id="edit-by-hand",
        lesson=LESSON,
        title="From tea to eat",
        kind="compute",
        points=3,
        minutes=4,
        name="by_hand_table",
        check=judged(is_filled_by_hand),
        hints=(
            'The first gap is for `"t"` and `"e"`. What are its three neighbours?',
            "Those letters differ, so it is the least of 1 + 1, 1 + 1 and 0 + 1. Go on along the "
            "row. In its last cell the letters are the same, so the diagonal costs nothing.",
        ),
        solution="""
            by_hand_table = [
                [0, 1, 2, 3],
                [1, 1, 2, 2],
                [2, 1, 2, 3],
                [3, 2, 1, 2],
            ]
        """,
        reasoning='The last cell is the answer: two edits. Delete the "t" from the front, and '
        "insert one at the end.",
    ),
    Exercise(
        id="fix-edit-table",
        lesson=LESSON,
        title="Rows that move together",
        kind="fix",
        points=3,
        minutes=4,
        name="edit_table",
        check=satisfies(
            is_edit_table,
            WORDS,
            tips=[
                Tip(
                    "Row `i` is for the first `i` letters. What is the index of the last of them?",
                    error="string index out of range",
                ),
                Tip(
                    "`[row] * 3` holds one list three times over. Make a new list for each row.",
                    mistake="same-rows",
                    code=("[[0] * (len(b) + 1)] * (len(a) + 1)",),
                ),
            ],
        ),
        hints=(
            "How many lists does the second line make? And which letter is the last of `a[:i]`?",
            "`[row] * 3` repeats one list, and copies nothing. Start with an empty table, and "
            "append a new row of zeros in a loop.",
            "The first `i` letters of `a` end with `a[i - 1]`. The same goes for `b`.",
        ),
        solution="""
            def edit_table(a, b):
                table = []
                for i in range(len(a) + 1):
                    table.append([0] * (len(b) + 1))
                    for j in range(len(b) + 1):
                        if i == 0 or j == 0:
                            table[i][j] = i + j
                        else:
                            change = 0 if a[i - 1] == b[j - 1] else 1
                            above, left = table[i - 1][j], table[i][j - 1]
                            table[i][j] = min(above + 1, left + 1, table[i - 1][j - 1] + change)
                return table
        """,
        reasoning="Each row is a list of its own. And since row 0 is for the empty word, row `i` "
        "goes with the letter `a[i - 1]`.",
    ),
    Exercise(
        id="why-remember",
        lesson=LESSON,
        title="When a memo is no help",
        kind="explain",
        points=2,
        minutes=2,
        name="remember_reply",
        check=prose(),
        hints=(
            "When does a memo save a call any work?",
            "Picture merge sort's call tree for eight different numbers. Is any list in it twice?",
        ),
        solution='''
            remember_reply = """
            A memo saves work only when the same problem comes up again. Making change reaches
            the same few amounts by many routes, so nearly every call is a repeat. Merge sort
            gives each call a different part of the list, so nothing that it stores is ever
            asked for, and the memo only takes up memory.
            """
        ''',
        reasoning="A good answer says that a memo helps only with repeated problems, and that "
        "merge sort's smaller problems are all different.",
    ),
]
