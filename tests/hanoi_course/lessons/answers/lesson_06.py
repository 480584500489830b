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
        ('grandchild = (3, "B", "A", "C")', "root's pegs"),
        ('grandchild = (3, "B", "C", "A")', "right first"),
    ],
    "count-leaves": [
        (LEAVES.format(0, f"1 + {BOTH}"), "every node"),
        (LEAVES.format(1, BOTH), "each `None`"),
        (LEAVES.format(0, BOTH), "add its 1"),
    ],
    "walk-with-a-stack": [
        (
            WALK.format("stack += [tree]; yield tree[1]; tree = tree[0]", "tree = stack.pop()[2]"),
            "on the way down",
        ),
        (
            WALK.format("stack += [tree]; tree = tree[0]", "_, v, tree = stack.pop(0); yield v"),
            "oldest",
        ),
    ],
    "tree-solver": [
        (SOLVER.format(index="", child="right_child").replace("node[0]", "node"), "never `None`"),
        (SOLVER.format(index="0", child="right_child"), "2 disks"),
        (SOLVER.format(index="", child="left_child"), "2 disks"),
        ("walk_moves = solve_tree", "kit's own"),
    ],
    "tallest-stack": [
        ('tallest_stack = {"ten": 10, "eleven": 20}', "The moves double"),
        ('tallest_stack = {"ten": 1023, "eleven": 2047}', "every node"),
    ],
}
