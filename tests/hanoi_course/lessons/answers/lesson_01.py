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
        ("after_three = {'A': (3,), 'B': (), 'C': (1, 2)}", "starts at the bottom"),
        ("after_three = {'A': (3), 'B': (), 'C': (2, 1)}", "needs a comma"),
    ],
    "stack-predict": [
        ("right_at_end = [3, 2, 1]", "first to leave"),
        ("right_at_end = [1, 2]", "after each line"),
    ],
    "top-disk": [
        ("from hanoi_kit import top_disk", "kit's own `top_disk`"),
        ("def top_disk(s, p): return None if s[p] == [] else s[p][-1]", "not `[]`"),
        ("def top_disk(s, p): return s[p][0] if s[p] else None", "bottom disk"),
        ("def top_disk(s, p): return s[p][-1]", "IndexError"),
        ("def top_disk(s, p): return s[p][-1] if s[p] else 0", "should return `None`"),
    ],
    "legal-move": [
        ("def is_legal(s, a, b): return top_disk(s, a) < top_disk(s, b)", "`None` has no size"),
        ("def is_legal(s, a, b): return s[b] == [] or s[a][-1] < s[b][-1]", "not `[]`"),
        (IS_LEGAL.format("state[source][-1] > state[target][-1]"), "wrong way round"),
        (IS_LEGAL.format("state[source][-1] <= state[target][-1]"), "different peg"),
        (IS_LEGAL.format("state[source][0] < state[target][0]"), "bottom disks"),
        ("def is_legal(s, a, b): return s[a][-1] < s[b][-1]", "Right so far: moves between"),
    ],
    "fix-make-move": [
        (MAKE_MOVE.format("dict(state)", "0", "1:"), "Which disk left the source"),
        (MAKE_MOVE.format("state", "-1", ":-1"), "changed what it was given"),
    ],
    "two-disks-by-hand": [
        ("moves_to_b = [('A', 'B'), ('A', 'C'), ('B', 'C')]", "should end on B"),
        ("moves_to_b = [('A', 'B'), ('A', 'B')]", "Move 2, from A to B, is illegal"),
        ("moves_to_b = ['AB', 'BC', 'AB', 'CB']", "fewer"),
        ("moves_to_b = [('A', 'C')]", "the goal is"),
        ("moves_to_b = 3", "list of pairs"),
    ],
    "largest-disk-moment": [
        ("just_before = {'A': (4,), 'B': (), 'C': (3, 2, 1)}", "what would it land on"),
        ("just_before = {'A': (), 'B': (3, 2, 1), 'C': (4,)}", "just after"),
    ],
}
