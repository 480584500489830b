from tests.hanoi_course.lessons.answers.lines import OrAGuess

MIDDLE = """
def to_middle(n, source, middle, far):
    moves = []
    for disk in range(n, 0, -1):
        moves += [*end_to_end(disk - 1, source, middle, far), (source, middle)]
        {}
    return moves
"""

COUNTS = """
def count_one(n): return n and 1 + 2 * count_two(n - 1)
def count_two(n): return n and {} + count_one(n - 1) + 2 * count_two(n - 1)
"""

LANDINGS = """
from functools import cache
{}
def landings(n, a, b, c):
    return n and landings(n - 1, a, c, b) + (c == "B") + landings(n - 1, b, a, c)
"""

ANY = """
def solve_any(n, pegs):
    first, *between, park, last = pegs
    if n < 2 or not between:
        return list(solve_recursive(n, first, park, last))
    def cost(k):
        return 2 * best_known(k, len(pegs)) + best_known(n - k, len(pegs) - 1)
    k = {}
    return (
        solve_any(k, [first, *between, last, park])
        + solve_any(n - k, {})
        + solve_any(k, [park, *between, first, last])
    )
"""
BEST, WITHOUT_PARK = "min(range(n - 1, 0, -1), key=cost)", "[first, *between, last]"

RIGHT = {
    "next-door-by-hand": ['next_door_moves = "ab bc ab cb ba bc ab bc".split()'],
    "to-the-middle": [MIDDLE.format("source, far = far, source")],
    "clockwise-counts": [
        COUNTS.format(2),
        COUNTS.format(2).replace("2 * count_two(n - 1)", "count_two(n - 1) + count_two(n - 1)"),
    ],
    "four-pegs-by-hand": [
        'four_peg_moves = "AD AB DB AC AD CD BA BD AD".split()',
        'four_peg_moves = "AB AD AC DC AD CA CD AD BD".split()',
    ],
    "fix-memo": [LANDINGS.format("@cache")],
    "any-pegs": [ANY.format(BEST, WITHOUT_PARK)],
}

WRONG = {
    "next-door-by-hand": [
        ('next_door_moves = ["AB", "AC", "BC"]', "forbidden-move"),
        ('next_door_moves = ["AB", "BC", "AB", "BC"]', "illegal-move"),
    ],
    "to-the-middle": [
        (MIDDLE.format("pass"), "illegal-move", (2, "A", "B", "C"), OrAGuess(5)),
        (
            "def to_middle(n, a, b, c): return end_to_end(n, a, c, b)",
            "forbidden-move",
            (1, "A", "B", "C"),
            1,
        ),
    ],
    "clockwise-counts": [
        (COUNTS.format(1), "largest-moves-once", (2,), 2),
        ("def count_one(n): return n and 2 * count_one(n - 1) + 1", "usual-puzzle", (2,), 1),
    ],
    "four-pegs-by-hand": [
        ('four_peg_moves = list(solve_recursive(4, "A", "B", "D"))', "not-shortest"),
        ('four_peg_moves = ["AB", "AC", "AD", "AD"]', "illegal-move"),
    ],
    "fix-memo": [
        (LANDINGS.format(""), "too-slow"),
        (
            """
            known = {}
            def landings(n, a, b, c):
                if n and (n, c) not in known:
                    known[n, c] = landings(n - 1, a, c, b) + (c == "B") + landings(n - 1, b, a, c)
                return known.get((n, c), 0)
            """,
            "shared-state",
            (2, "B", "A", "C"),
            3,
        ),
    ],
    "any-pegs": [
        (ANY.format("n - 1", WITHOUT_PARK), "not-shortest", (3, ["A", "B", "C", "D"]), 7),
        (ANY.format(BEST, "pegs"), "illegal-move", (3, ["A", "B", "C", "D"]), OrAGuess(10)),
    ],
}
