from tests.hanoi_course.lessons.answers.lines import OrAGuess

WALK = """
def walk(tree):
    stack = []
    while tree is not None or stack != []:
        if tree is not None:
            {}
        else:
            {}
"""

SOLVER = """
def walk_moves(n, source, spare, target):
    node, stack, moves = (n, source, spare, target), [], []
    while True:
        while node[0]:
            stack.append(node)
            node = left_child(node)
        if not stack:
            return moves
        node = stack.pop({index})
        moves.append(move_of(node))
        node = {child}(node)
"""

LEAVES = "def count_leaves(t): return {} if t is None else {}"
BOTH = "count_leaves(t[0]) + count_leaves(t[2])"

RIGHT = {
    "grandchild": ['grandchild = [3, "c", "a", "b"]'],
    "count-leaves": [LEAVES.format(0, f"max(1, {BOTH})")],
    "walk-with-a-stack": [
        WALK.format("stack += [tree]; tree = tree[0]", "_, value, tree = stack.pop(); yield value")
    ],
    "tree-solver": [SOLVER.format(index="", child="right_child")],
    "tallest-stack": ["tallest_stack = (10, 11)"],
}

WRONG = {
    "grandchild": [
        ('grandchild = (3, "B", "A", "C")', "keeps-the-roots-pegs"),
        ('grandchild = (3, "B", "C", "A")', "right-then-left"),
    ],
    "count-leaves": [
        (LEAVES.format(0, f"1 + {BOTH}"), "counts-nodes", (((None, "A", None), "B", None),), 1),
        (LEAVES.format(1, BOTH), "counts-empty-trees", (None,), 1),
        (LEAVES.format(0, BOTH), "never-counts", ((None, "A", None),), 1),
    ],
    "walk-with-a-stack": [
        (
            WALK.format("stack += [tree]; yield tree[1]; tree = tree[0]", "tree = stack.pop()[2]"),
            "root-first",
            (((None, "A", None), "B", None),),
            OrAGuess(5),
        ),
        (
            WALK.format("stack += [tree]; tree = tree[0]", "_, v, tree = stack.pop(0); yield v"),
            "wrong-step",
            (((None, "A", None), "B", None),),
            7,
        ),
    ],
    "tree-solver": [
        (
            SOLVER.format(index="", child="right_child").replace("node[0]", "node"),
            "endless-loop",
            (1, "A", "B", "C"),
            4,
        ),
        (SOLVER.format(index="0", child="right_child"), "wrong-order", (2, "A", "B", "C"), 9),
        (
            SOLVER.format(index="", child="left_child"),
            "wrong-pegs",
            (2, "A", "B", "C"),
            OrAGuess(11),
        ),
        ("walk_moves = solve_tree", "uses-the-kit"),
    ],
    "tallest-stack": [
        ('tallest_stack = {"ten": 10, "eleven": 20}', "stack-doubles"),
        ('tallest_stack = {"ten": 1023, "eleven": 2047}', "stack-holds-every-move"),
    ],
}
