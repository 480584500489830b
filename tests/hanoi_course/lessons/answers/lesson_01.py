from tests.hanoi_course.lessons.answers.lines import OrAGuess

IS_LEGAL = """
def is_legal(state, source, target):
    if not state[source]:
        return False
    return not state[target] or {}
"""
MAKE_MOVE = """
def make_move(state, source, target):
    new = {}
    disk = state[source][{}]
    new[source] = state[source][{}]
    new[target] = state[target] + (disk,)
    return new
"""

RIGHT = {
    "read-a-state": ["after_three = {'c': [2, 1], 'b': [], 'a': [3]}"],
    "stack-predict": ["right_at_end = (1, 2, 3)", "right_at_end = '1 2 3'"],
    "top-disk": ["def top_disk(s, p): return min(s[p], default=None)"],
    "legal-move": [
        "def is_legal(s, a, b): return bool(s[a]) and top_disk(s, a) < (top_disk(s, b) or 99)",
        "def is_legal(s, a, b): return s[a] and (not s[b] or s[a][-1] < s[b][-1])",
        "def is_legal(s, a, b): return min(s[a], default=99) < min(s[b], default=99)",
    ],
    "fix-make-move": [
        "def make_move(s, a, b): return {**s, a: list(s[a][:-1]), b: [*s[b], s[a][-1]]}"
    ],
    "two-disks-by-hand": [
        "moves_to_b = ['ac', 'ab', 'cb']",
        "moves_to_b = ((1, 'A', 'C'), (2, 'A', 'B'), (1, 'C', 'B'))",
        "moves_to_b = 'A to C, A to B, C to B'",
    ],
    "largest-disk-moment": ["just_before = dict(A=[4], B=range(3, 0, -1), C=[])"],
}

WRONG = {
    "read-a-state": [
        ("after_three = {'A': (3,), 'B': (), 'C': (1, 2)}", "top-first"),
        ("after_three = {'A': (3), 'B': (), 'C': (2, 1)}", "missing-comma"),
    ],
    "stack-predict": [
        ("right_at_end = [3, 2, 1]", "order-kept"),
        ("right_at_end = [1, 2]", None),
    ],
    "top-disk": [
        ("from hanoi_kit import top_disk", "uses-the-kit"),
        (
            "def top_disk(s, p): return None if s[p] == [] else s[p][-1]",
            "crash",
            ({"A": (1,), "B": (), "C": ()}, "B"),
            1,
        ),
        (
            "def top_disk(s, p): return s[p][0] if s[p] else None",
            "bottom-disk",
            ({"A": (2, 1), "B": (), "C": ()}, "A"),
            1,
        ),
        ("def top_disk(s, p): return s[p][-1]", "crash", ({"A": (1,), "B": (), "C": ()}, "B"), 1),
        (
            "def top_disk(s, p): return s[p][-1] if s[p] else 0",
            "wrong-result",
            ({"A": (1,), "B": (), "C": ()}, "B"),
            1,
        ),
    ],
    "legal-move": [
        (
            "def is_legal(s, a, b): return top_disk(s, a) < top_disk(s, b)",
            "crash",
            ({"A": (1,), "B": (), "C": ()}, "A", "B"),
            1,
        ),
        (
            "def is_legal(s, a, b): return s[b] == [] or s[a][-1] < s[b][-1]",
            "crash",
            ({"A": (1,), "B": (), "C": ()}, "A", "B"),
            1,
        ),
        (
            IS_LEGAL.format("state[source][-1] > state[target][-1]"),
            "backwards",
            ({"A": (2,), "B": (1,), "C": ()}, "A", "B"),
            4,
        ),
        (
            IS_LEGAL.format("state[source][-1] <= state[target][-1]"),
            "same-peg",
            ({"A": (1,), "B": (), "C": ()}, "A", "A"),
            4,
        ),
        (
            IS_LEGAL.format("state[source][0] < state[target][0]"),
            "bottom-disk",
            ({"A": (3, 1), "B": (2,), "C": ()}, "A", "B"),
            4,
        ),
        (
            "def is_legal(s, a, b): return s[a][-1] < s[b][-1]",
            "crash",
            ({"A": (1,), "B": (), "C": ()}, "A", "B"),
            1,
        ),
    ],
    "fix-make-move": [
        (
            MAKE_MOVE.format("dict(state)", "0", "1:"),
            "wrong-result",
            ({"A": (2, 1), "B": (), "C": ()}, "A", "B"),
            OrAGuess(3),
        ),
        (MAKE_MOVE.format("state", "-1", ":-1"), "changes-arguments"),
    ],
    "two-disks-by-hand": [
        ("moves_to_b = [('A', 'B'), ('A', 'C'), ('B', 'C')]", "wrong-target"),
        ("moves_to_b = [('A', 'B'), ('A', 'B')]", "illegal-move"),
        ("moves_to_b = ['AB', 'BC', 'AB', 'CB']", "not-shortest"),
        ("moves_to_b = [('A', 'C')]", "unfinished"),
        ("moves_to_b = 3", "not-moves"),
    ],
    "largest-disk-moment": [
        ("just_before = {'A': (4,), 'B': (), 'C': (3, 2, 1)}", "tower-on-target"),
        ("just_before = {'A': (), 'B': (3, 2, 1), 'C': (4,)}", "after-the-move"),
    ],
}
