from tests.hanoi_course.lessons.answers.lines import OrAGuess

ALTERNATE = """
def alternate(n, source, spare, target):
    turn = triangle({size}, source, spare, target)
    stacks, here, moves = new_stacks(n, source, spare, target), source, []
    for step in range({steps}):
        if step % 2 == 0:
            moves.append(move_top(stacks, here, turn[here]))
            here = turn[here]
        else:
            moves.append(move_between(stacks, *(peg for peg in stacks if peg != here)))
    return moves
"""

PAIRS = """
def three_pairs(n, source, spare, target):
    if {swap}:
        spare, target = target, spare
    stacks = {{source: list(range(n, 0, -1)), spare: [], target: []}}
    pairs = [(source, spare), (source, target), (spare, target)]
    return [move_between(stacks, *pairs[step % 3]) for step in range(2**n - 1)]
"""

RECURSIVE = """
def {name}(n, source, spare, target):
    if n:
        yield from {name}(n - 1, source, target, spare)
        yield n, source, target
        yield from {name}(n - 1, spare, source, target)
"""

RIGHT = {
    "first-landing": ['first_landing = ["c", "b", "c"]'],
    "other-moves": [
        'other_moves = ("c", "a")',
        'other_moves = ["C", "A"]',
        'other_moves = [(2, "C", "A")]',
        'other_moves = ["CA"]',
        'other_moves = {("C", "A")}',
    ],
    "alternating-solver": [
        ALTERNATE.format(size="n", steps=steps) for steps in ("2**n - 1", "move_count(n)")
    ],
    "fix-three-pairs": [PAIRS.format(swap="n % 2")],
}

WRONG = {
    "first-landing": [
        ('first_landing = {"one": "B", "two": "B", "nine": "C"}', None),
        ('first_landing = {"one": "C", "two": "B", "nine": "A"}', "stays-put"),
    ],
    "other-moves": [
        ('other_moves = [("A", "C"), ("C", "A")]', "both-ways"),
        ('other_moves = [("C", "A"), ("C", "B")]', "onto-disk-one"),
    ],
    "alternating-solver": [
        (ALTERNATE.format(size="2", steps="2**n - 1"), "parity", (1, "A", "B", "C"), 2),
        (ALTERNATE.format(size="n", steps="2**n"), "crash", (1, "A", "B", "C"), OrAGuess(4)),
        (RECURSIVE.format(name="alternate"), "recursion"),
        ("alternate = solve_alternating", "uses-the-kit"),
    ],
    "fix-three-pairs": [
        (PAIRS.format(swap="True"), "parity", (2, "A", "B", "C"), OrAGuess(2)),
        (RECURSIVE.format(name="three_pairs"), "recursion"),
    ],
}
