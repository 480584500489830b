BOTH_WAYS = """
def same_both_ways(word):
    if {}:
        return True
    return {}
"""
LENGTH = """
def linked_length(chain):
    return 0 if chain is None else {}
"""
FIND = """
def find_from(items, target, start):
    if start >= len(items){}:
        return None
    return start if items[start] == target else {}
"""
BACKWARDS = """
def linked_backwards(chain, done):
    if not chain:
        return {}
    return {}
"""
TIMES = """
def times_in(chain, item):
    times = 0
    while {}:
        first, chain = chain
        times += first == item
    return times
"""
MIDDLE = "word[0] == word[-1] and same_both_ways(word[1:-1])"
ONWARD = "find_from(items, target, start + 1)"

RIGHT = {
    "same-both-ways": [
        BOTH_WAYS.format("word == ''", MIDDLE),
        """
        def same_both_ways(word):
            def between(i, j):
                return i >= j or (word[i] == word[j] and between(i + 1, j - 1))
            return between(0, len(word) - 1)
        """,
    ],
    "euclid-calls": ["calls_for_tiles = 5"],
    "linked-length": [LENGTH.format("linked_length(chain[1]) + 1")],
    "fix-find-from": [FIND.format("", ONWARD)],
    "linked-backwards": [BACKWARDS.format("done", "linked_backwards(chain[1], (chain[0], done))")],
    "tail-to-loop": [TIMES.format("chain")],
}
WRONG = {
    "same-both-ways": [
        (BOTH_WAYS.format("len(word) == 1", MIDDLE), "crash", ("",), 4),
        (BOTH_WAYS.format("len(word) < 2", "word[0] == word[-1]"), "ends-only", ("oono",), 4),
        (BOTH_WAYS.format("len(word) < 2", "word == word[::-1]"), "no-recursion"),
    ],
    "euclid-calls": [
        ("calls_for_tiles = 10", "result-for-calls"),
        ("calls_for_tiles = 4", "forgets-base-call"),
        ("calls_for_tiles = 28", "one-square-a-call"),
    ],
    "linked-length": [
        (LENGTH.format("1 + linked_length(chain[1:])"), "endless-recursion", ((0, None),), 2),
        (LENGTH.format("chain[0] + linked_length(chain[1])"), "adds-items", ((0, None),), 2),
        (LENGTH.format("len(chain)"), "wrong-result", ((0, None),), 2),
    ],
    "fix-find-from": [
        (FIND.format(" - 1", ONWARD), "wrong-base-case", ([7], 7, 0), 2),
        (FIND.format("", f"1 + {ONWARD}"), "crash", ([7, 0, 7], 0, 0), 4),
    ],
    "linked-backwards": [
        (
            BACKWARDS.format("done", "linked_backwards(chain[1], done + chain[0])"),
            "crash",
            ((0, None), None),
            4,
        ),
        (
            BACKWARDS.format("None", "linked_backwards(chain[1], (chain[0], done))"),
            "drops-accumulator",
            (None, (0, None)),
            3,
        ),
        (
            BACKWARDS.format("done", "(chain[0], linked_backwards(chain[1], done))"),
            "same-order",
            ((4, (9, None)), None),
            4,
        ),
    ],
    "tail-to-loop": [
        ("def times_in(chain, item): return sum(x == item for x in chain)", "crash", (None, 0), 1),
        (TIMES.format("chain and chain[1]"), "wrong-result", ((0, None), 0), 3),
        (
            """
            def times_in(chain, item):
                return (chain[0] == item) + times_in(chain[1], item) if chain else 0
            """,
            "recursion",
        ),
    ],
}
