GATHER = """
def gather(word, peg):
    if not word:
        return []
    n, spare = len(word), third(word[0], peg)
    if word[0] == peg:
        return gather(word[1:], peg)
    return gather(word[1:], spare) + [(n, word[0], peg)] + {}
"""

WAYS = """
def count_ways(start, goal):
    while start and start[0] == goal[0]:
        start, goal = start[1:], goal[1:]
    return 1 + (start != "" and once(start, goal) {} twice(start, goal))
"""

RIGHT = {
    "count-states": ["five_disk_states = 243"],
    "farthest-states": ['farthest = {"states": 64, "distance": 63}'],
    "gather-moves": [GATHER.format("list(solve_recursive(n - 1, spare, word[0], peg))")],
    "short-cut": [
        'short_cut = ["ac", "bc", "ba", "ca", "cb"]',
        'short_cut = "A -> C\\nB -> C\\nB -> A\\nC -> A\\nC -> B"',
    ],
    "count-ways": [WAYS.format("==")],
}

WRONG = {
    "count-states": [
        ("five_disk_states = 15", "adds-choices"),
        ("five_disk_states = 5**3", "power-swapped"),
    ],
    "farthest-states": [
        ("farthest = [63, 2]", "corners-only"),
        ("farthest = [729, 64]", "counts-states"),
    ],
    "gather-moves": [
        (GATHER.format("gather(word[1:], peg)"), "illegal-move", ("AA", "C"), 7),
        (GATHER.format("[]"), "unfinished", ("AA", "C"), 7),
    ],
    "short-cut": [
        ('short_cut = ["BA", "BC", "AC", "AB", "CB", "CA", "BA"]', "not-shortest"),
        ('short_cut = [("A", "B")]', "illegal-move"),
        ("short_cut = 5", "not-moves"),
    ],
    "count-ways": [
        (WAYS.format(">="), "wrong-step", ("ABB", "BAA"), 4),
        ("def count_ways(start, goal): return 1", "wrong-result", ("AB", "BA"), 1),
    ],
}
