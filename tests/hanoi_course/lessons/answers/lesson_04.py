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
    "seven-disks": [("seven_disks = 63", "six-disks"), ("seven_disks = 124", "only-doubles")],
    "count-moves": [
        (
            "def count_moves(n): return n and count_moves(n - 1) + 1 + count_moves(n - 1)",
            "too-slow",
        ),
        (
            "def count_moves(n): return 2 * count_moves(n - 1) + 1 if n else 1",
            "base-case-one",
            (0,),
            1,
        ),
        (
            "def count_moves(n): return 2 * count_moves(n - 1) + 1 if n > 1 else 1",
            "base-case-one",
            (0,),
            1,
        ),
        ("def count_moves(n): return 2**n - 1", "no-recursion"),
        ("def count_moves(n): return move_count(n)", "uses-the-kit"),
    ],
    "fix-times-moved": [
        (
            "def times_moved(d, n): return 2 * times_moved(d, n - 1) if n else 1",
            "stops-at-zero",
            (1, 1),
            1,
        ),
        (
            "def times_moved(d, n): return 2 * times_moved(d - 1, n) if d > 1 else 1",
            "upside-down",
            (1, 2),
            1,
        ),
    ],
    "billion-moves": [("billion_disks = 29", "last-below"), ("billion_disks = 20", "a-million")],
    "faster-computer": [
        ("disks_in_a_day = 36 * 1100", "disks-times-speed"),
        ("disks_in_a_day = 47", "rounds-up"),
    ],
}
