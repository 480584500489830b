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
        ('first_landing = {"one": "B", "two": "B", "nine": "C"}', "one move"),
        ('first_landing = {"one": "C", "two": "B", "nine": "A"}', "starts on A"),
    ],
    "other-moves": [
        ('other_moves = [("A", "C"), ("C", "A")]', "disk 4 on disk 2"),
        ('other_moves = [("C", "A"), ("C", "B")]', "on top of disk 1"),
    ],
    "alternating-solver": [
        (ALTERNATE.format(size="2", steps="2**n - 1"), "odd"),
        (ALTERNATE.format(size="n", steps="2**n"), "after the tower has arrived"),
        (RECURSIVE.format(name="alternate"), "do it without"),
        ("alternate = solve_alternating", "kit's own"),
    ],
    "fix-three-pairs": [
        (PAIRS.format(swap="True"), "even"),
        (RECURSIVE.format(name="three_pairs"), "do it without"),
    ],
}
