MOVE_TOWER = """
def move_tower(n, source, spare, target):
    if n > 0:
        move_tower(n - 1, source, target, spare)
        print(n, ":", source, "->", target)
        move_tower(n - 1, {})
"""

CLIMB = '''climb_calls = """
climb(3) = 19
  climb(2) = 8
    climb(1) = 3
      climb(0) = 1
"""'''

SHIFT = '''tower_calls = """
shift(3, B, C, A)
  shift(2, B, A, C)
    shift(1, B, C, A)
    shift(1, A, B, C)
  shift(2, C, B, A)
    shift(1, C, A, B)
    shift(1, B, C, A)
"""'''

RIGHT = {
    "trace-the-tower": [SHIFT],
    "trace-results": [CLIMB],
    "own-variables": ["printed = '3 2 1 1 2 3'", "printed = ['3', '2', '1', '1', '2', '3']"],
    "fix-lost-return": ["def digit_sum(n): return n and digit_sum(n // 10) + n % 10"],
    "frames-at-a-move": ["third_move = {'source': 'a, a, c', 'n': (3, 2, 1)}"],
    "fix-fixed-peg": [MOVE_TOWER.format("target=target, spare=source, source=spare")],
    "will-it-stop": ["stops = {'halve(10)': 'yes', 'stride(10)': 'No', 'shrink(10)': 0}"],
    "fix-never-ends": ["def count_pairs(s): return 0 if s in (0, 1) else count_pairs(s - 2) + 1"],
    "deepest-stack": ["deepest = {'10 disks': 10.0, '4 disks': '4'}"],
}

WRONG = {
    "trace-the-tower": [
        (SHIFT.replace("2, C, B, A", "2, A, B, C"), "wrong-argument"),
        (SHIFT.replace("  shift(2, C", "    shift(2, C"), "wrong-depth"),
    ],
    "trace-results": [
        (CLIMB.replace("= 3", "= 2"), "wrong-result"),
        (CLIMB.replace("19", "..."), "blank"),
    ],
    "own-variables": [
        ("printed = [3, 2, 1]", "nothing-after-call"),
        ("printed = [3, 2, 1, 0, 0, 0]", "one-set-of-variables"),
        ("printed = [3, 2, 1, 0, 1, 2, 3]", "prints-zero"),
    ],
    "fix-lost-return": [
        (
            "def digit_sum(n): return n if n < 10 else digit_sum(n // 10)",
            "lost-own-digit",
            (12,),
            1,
        ),
        ("def digit_sum(n): return n % 10", "lost-return", (10,), 1),
        (
            "def digit_sum(n):\n if n < 10: return n\n n % 10 + digit_sum(n // 10)",
            "lost-result",
            (10,),
            3,
        ),
        ("def digit_sum(n): return sum(map(int, str(n)))", "no-recursion"),
    ],
    "frames-at-a-move": [
        ("third_move = {'n': [3, 2, 1], 'source': ['A', 'A', 'A']}", "source-is-a"),
        ("third_move = {'n': [1, 2, 3], 'source': ['C', 'A', 'A']}", "newest-first"),
    ],
    "fix-fixed-peg": [
        (MOVE_TOWER.format("spare, 'B', target"), "fixed-peg", (3, "A", "B", "C"), 5),
        (MOVE_TOWER.format("source, spare, target"), "wrong-pegs", (2, "A", "B", "C"), 5),
    ],
    "will-it-stop": [
        ("stops = {'halve(10)': True, 'stride(10)': True, 'shrink(10)': False}", "any-base-case"),
        ("stops = {'halve(10)': True, 'stride(10)': False, 'shrink(10)': True}", "never-smaller"),
    ],
    "fix-never-ends": [
        (
            "def count_pairs(s): return 0 if s <= 0 else 1 + count_pairs(s - 2)",
            "counts-odd-sock",
            (1,),
            1,
        ),
        (
            "def count_pairs(s): return 0 if s == 1 else 1 + count_pairs(s - 2)",
            "endless-recursion",
            (0,),
            1,
        ),
        ("def count_pairs(s): return s // 2", "no-recursion"),
    ],
    "deepest-stack": [
        ("deepest = {'4 disks': 6, '10 disks': 384}", "stack-doubles"),
        ("deepest = {'4 disks': 4, '10 disks': 1023}", "counts-all-calls"),
    ],
}
