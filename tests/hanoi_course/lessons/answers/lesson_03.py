MOVE_TOWER = """
def move_tower(n, source, spare, target):
    if n > 0:
        move_tower(n - 1, source, target, spare)
        print(n, ":", source, "->", target)
        move_tower(n - 1, {})
"""

RIGHT = {
    "own-variables": ["printed = '3 2 1 1 2 3'", "printed = ['3', '2', '1', '1', '2', '3']"],
    "fix-lost-return": ["def digit_sum(n): return n and digit_sum(n // 10) + n % 10"],
    "frames-at-a-move": ["third_move = {'source': 'a, a, c', 'n': (3, 2, 1)}"],
    "fix-fixed-peg": [MOVE_TOWER.format("target=target, spare=source, source=spare")],
    "will-it-stop": ["stops = {'halve(10)': 'yes', 'stride(10)': 'No', 'shrink(10)': 0}"],
    "fix-never-ends": ["def count_pairs(s): return 0 if s in (0, 1) else count_pairs(s - 2) + 1"],
    "deepest-stack": ["deepest = {'10 disks': 10.0, '4 disks': '4'}"],
}

WRONG = {
    "own-variables": [
        ("printed = [3, 2, 1]", "ends one call, not the program"),
        ("printed = [3, 2, 1, 0, 0, 0]", "shared one `n`"),
        ("printed = [3, 2, 1, 0, 1, 2, 3]", "`echo(0)`"),
    ],
    "fix-lost-return": [
        ("def digit_sum(n): return n if n < 10 else digit_sum(n // 10)", "no frame adds to it"),
        ("def digit_sum(n): return n % 10", "only the last digit"),
        (
            "def digit_sum(n):\n if n < 10: return n\n n % 10 + digit_sum(n // 10)",
            "without returning",
        ),
        ("def digit_sum(n): return sum(map(int, str(n)))", "without recursion"),
    ],
    "frames-at-a-move": [
        ("third_move = {'n': [3, 2, 1], 'source': ['A', 'A', 'A']}", "Can its `source` be A"),
        ("third_move = {'n': [1, 2, 3], 'source': ['C', 'A', 'A']}", "oldest frame"),
    ],
    "fix-fixed-peg": [
        (MOVE_TOWER.format("spare, 'B', target"), "3 disks"),
        (MOVE_TOWER.format("source, spare, target"), "2 disks"),
    ],
    "will-it-stop": [
        ("stops = {'halve(10)': True, 'stride(10)': True, 'shrink(10)': False}", "exactly 0"),
        ("stops = {'halve(10)': True, 'stride(10)': False, 'shrink(10)': True}", "run by then"),
    ],
    "fix-never-ends": [
        ("def count_pairs(s): return 0 if s <= 0 else 1 + count_pairs(s - 2)", "single sock"),
        ("def count_pairs(s): return 0 if s == 1 else 1 + count_pairs(s - 2)", "count_pairs(-2)"),
        ("def count_pairs(s): return s // 2", "without recursion"),
    ],
    "deepest-stack": [
        ("deepest = {'4 disks': 6, '10 disks': 384}", "at the same time"),
        ("deepest = {'4 disks': 4, '10 disks': 1023}", "Most have returned"),
    ],
}
