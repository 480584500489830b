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
        (BOTH_WAYS.format("len(word) == 1", MIDDLE), "same_both_ways('')"),
        (BOTH_WAYS.format("len(word) < 2", "word[0] == word[-1]"), "about the middle"),
        (BOTH_WAYS.format("len(word) < 2", "word == word[::-1]"), "recursion"),
    ],
    "euclid-calls": [
        ("calls_for_tiles = 10", "size of the tile"),
        ("calls_for_tiles = 4", "last call"),
        ("calls_for_tiles = 28", "at once"),
    ],
    "linked-length": [
        (LENGTH.format("1 + linked_length(chain[1:])"), "a slice doesn't"),
        (LENGTH.format("chain[0] + linked_length(chain[1])"), "adds up the items"),
        (LENGTH.format("len(chain)"), "How much longer"),
    ],
    "fix-find-from": [
        (FIND.format(" - 1", ONWARD), "find_from([7], 7, 0)"),
        (FIND.format("", f"1 + {ONWARD}"), "find_from([7"),
    ],
    "linked-backwards": [
        (BACKWARDS.format("done", "linked_backwards(chain[1], done + chain[0])"), "new pair"),
        (BACKWARDS.format("None", "linked_backwards(chain[1], (chain[0], done))"), "used up"),
        (BACKWARDS.format("done", "(chain[0], linked_backwards(chain[1], done))"), "unchanged"),
    ],
    "tail-to-loop": [
        ("def times_in(chain, item): return sum(x == item for x in chain)", "Use `while`"),
        (TIMES.format("chain and chain[1]"), "returned `0`"),
        (
            """
            def times_in(chain, item):
                return (chain[0] == item) + times_in(chain[1], item) if chain else 0
            """,
            "without",
        ),
    ],
}
