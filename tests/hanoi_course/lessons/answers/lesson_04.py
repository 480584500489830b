RIGHT = {
    "seven-disks": ['seven_disks = "127"'],
    "count-moves": ["def count_moves(k): return k if k < 2 else 1 + count_moves(k - 1) * 2"],
    "fix-times-moved": [
        "def times_moved(d, n): return 2 ** (n - 1) if d == 1 else times_moved(d - 1, n - 1)"
    ],
    "billion-moves": ["billion_disks = (10**9).bit_length()"],
    "faster-computer": ["disks_in_a_day = 36 + 10.0"],
}

WRONG = {
    "seven-disks": [("seven_disks = 63", "6 disks"), ("seven_disks = 124", "more than doubles")],
    "count-moves": [
        (
            "def count_moves(n): return n and count_moves(n - 1) + 1 + count_moves(n - 1)",
            "two calls",
        ),
        ("def count_moves(n): return 2 * count_moves(n - 1) + 1 if n else 1", "no disks"),
        ("def count_moves(n): return 2 * count_moves(n - 1) + 1 if n > 1 else 1", "no disks"),
        ("def count_moves(n): return 2**n - 1", "without recursion"),
        ("def count_moves(n): return move_count(n)", "kit's own"),
    ],
    "fix-times-moved": [
        ("def times_moved(d, n): return 2 * times_moved(d, n - 1) if n else 1", "go on past"),
        ("def times_moved(d, n): return 2 * times_moved(d - 1, n) if d > 1 else 1", "busiest"),
    ],
    "billion-moves": [("billion_disks = 29", "less than"), ("billion_disks = 20", "nine zeros")],
    "faster-computer": [
        ("disks_in_a_day = 36 * 1100", "not 1,100 times the disks"),
        ("disks_in_a_day = 47", "two days"),
    ],
}
