from pathlib import Path

from hanoi_course.lessons.lesson_15 import Node, Person
from tests.hanoi_course.lessons.answers.lines import OrAGuess

HAS = """
def tree_has(tree, wanted):
    if {}:
        return False
    if tree.value == wanted:
        return True
    return {}
"""
ONE_SIDE = "tree_has(tree.left if wanted < tree.value else tree.right, wanted)"
INSERT = """
def insert(tree, value):
    if tree is None:
        return Node(value)
    if value < tree.value:
        {}
    elif value > tree.value:
        {}
    return tree
"""
PERSON = """
class Person:
    def __init__(self, name, mother=None, father=None):
        self.name = name
        self.mother = mother
        self.father = father

    def generations(self):
        known = [each for each in (self.mother, self.father) if each]
        return {}
"""
TALLEST = "1 + max([each.generations() for each in known], default=0)"
BYTES = """
def bytes_in(path):
    if {}:
        return path.stat().st_size
    return {}
"""
CHILDREN = "sum(bytes_in(child) for child in path.iterdir())"
ATOM = """
def read_atom(tokens):
    if tokens[0] != "(":
        return Node(int(tokens[0])), tokens[1:]
    tree, rest = {}
    return {}
"""
EVALUATE = """
def evaluate(tree):
    if {}:
        return tree.value
    left, right = evaluate(tree.left), {}
    return left + right if tree.value == "+" else left * right
"""
ONE_PARENT = (Person("Cy", Person("Ann")),)
BOTH_PARENTS = (Person("Cy", Person("Ann"), Person("Bob")),)

RIGHT = {
    "build-a-tree": [
        "small_tree = Node(5, Node(2), right=Node(9))\nsmall_tree.left.right = Node(4)",
    ],
    "tree-has": [HAS.format("not isinstance(tree, Node)", ONE_SIDE)],
    "fix-insert": [
        INSERT.format(
            "return Node(tree.value, insert(tree.left, value), tree.right)",
            "return Node(tree.value, tree.left, insert(tree.right, value))",
        ),
        """
        def insert(tree, value):
            if not tree:
                return Node(value)
            side = "left" if value < tree.value else "right"
            if value != tree.value and getattr(tree, side) is None:
                setattr(tree, side, Node(value))
            elif value != tree.value:
                insert(getattr(tree, side), value)
            return tree
        """,
    ],
    "tree-levels": ["levels_grown = 6"],
    "generations": [
        PERSON.format(TALLEST),
        PERSON.format("height(self)")
        + "def height(p): return 1 + max(height(p.mother), height(p.father)) if p else 0",
    ],
    "bytes-in": [
        BYTES.format("not path.is_dir()", CHILDREN),
        """
        import os
        def bytes_in(path):
            if os.path.isfile(path):
                return os.path.getsize(path)
            return sum(bytes_in(os.path.join(path, name)) for name in os.listdir(path))
        """,
    ],
    "read-atom": [
        """
        def read_atom(tokens):
            first = tokens.pop(0)
            if first.isdigit():
                return [Node(int(first)), tokens]
            tree, rest = read_sum(tokens)
            rest.remove(")")
            return [tree, rest]
        """
    ],
    "evaluate-tree": [EVALUATE.format("isinstance(tree.value, int)", "evaluate(tree.right)")],
}
WRONG = {
    "build-a-tree": [
        ("small_tree = Node(5, Node(2, None, 4), 9)", "not-a-node"),
        ("small_tree = Node(5, Node(2, Node(4)), Node(9))", "shape"),
        ("small_tree = Node(5, Node(9), Node(2, None, Node(4)))", "value"),
        ("small_tree = Node(5, Node(2), Node(9))\nsmall_tree.left.right = small_tree", "value"),
    ],
    "tree-has": [
        (HAS.format("tree.value is None", ONE_SIDE), "crash", (None, -1), 2),
        (
            HAS.format("not tree", "tree_has(tree.left, wanted) or tree_has(tree.right, wanted)"),
            "does-not-halve",
        ),
        (
            HAS.format("not tree", ONE_SIDE.replace("<", ">")),
            "wrong-step",
            (Node(5, Node(3)), 3),
            6,
        ),
        (
            HAS.format("not tree", ONE_SIDE).replace("return tree_has", "tree_has"),
            "lost-result",
            (Node(0), -1),
            6,
        ),
        (HAS.format("not tree", ONE_SIDE.replace("tree.value", "tree")), "crash", (Node(0), -1), 6),
    ],
    "fix-insert": [
        (
            INSERT.format("return insert(tree.left, value)", "return insert(tree.right, value)"),
            "wrong-step",
            (Node(0), -1),
            5,
        ),
        (
            INSERT.format("tree.left = insert(tree.left, value)", "insert(tree.right, value)"),
            "lost-result",
            (Node(0), 4),
            7,
        ),
        (
            INSERT.format("tree.left = Node(value)", "tree.right = Node(value)"),
            "wrong-step",
            (Node(5, Node(3)), 2),
            5,
        ),
        (INSERT.format("tree.left = tree", "tree.right = tree"), "wrong-step", (Node(0), -1), 5),
    ],
    "tree-levels": [("levels_grown = 3", "stays-balanced"), ("levels_grown = 7", "one-chain")],
    "generations": [
        (
            PERSON.format("1 + max(self.mother.generations(), self.father.generations())"),
            "crash",
            (Person("Ann"),),
            9,
        ),
        (
            PERSON.format("1 + sum(each.generations() for each in known)"),
            "counts-people",
            BOTH_PARENTS,
            9,
        ),
        (
            PERSON.format(TALLEST.replace("each.generations()", "generations(each)")),
            "crash",
            ONE_PARENT,
            9,
        ),
        (
            PERSON.format(TALLEST.replace("each.generations()", "self.generations(each)")),
            "crash",
            ONE_PARENT,
            9,
        ),
        (
            PERSON.format(TALLEST.replace("each.generations()", "self.generations()")),
            "endless-recursion",
            ONE_PARENT,
            9,
        ),
        (PERSON.format(TALLEST.replace("()", "")), "crash", ONE_PARENT, 9),
        (PERSON.format(TALLEST).replace("generations(self)", "generations()"), "no-self"),
        (PERSON.format(TALLEST).replace("    def generations", "def generations"), "no-method"),
        (PERSON.format(TALLEST).replace("self.father = father", "pass"), "changed-init"),
    ],
    "bytes-in": [
        (
            BYTES.format("path.is_file()", CHILDREN.replace(".iterdir()", "")),
            "crash",
            (Path("empty"),),
            4,
        ),
        (
            BYTES.format("path.is_file()", CHILDREN.replace("(child)", "(path)")),
            "endless-recursion",
            (Path("one"),),
            4,
        ),
        (
            BYTES.format("path.is_file()", "max(map(bytes_in, path.iterdir()), default=0)"),
            "wrong-step",
            (Path("two"),),
            4,
        ),
    ],
    "read-atom": [
        (ATOM.format("read_sum(tokens[1:])", "tree, rest"), "leaves-bracket", ([*"(7)"],), 5),
        (ATOM.format("read_sum(tokens)", "tree, rest[1:]"), "endless-recursion", ([*"(7)"],), 4),
        (
            ATOM.format("read_sum(tokens[1:-1])", "tree, rest"),
            "wrong-step",
            ([*"(7)*2"],),
            OrAGuess(4),
        ),
        (ATOM.format("read_atom(tokens[1:])", "tree, rest[1:]"), "wrong-step", ([*"(3+4)"],), 4),
        (ATOM.format("read_sum(tokens[1:])", "tree"), "wrong-step", ([*"(7)"],), 5),
    ],
    "evaluate-tree": [
        (
            EVALUATE.format("tree.left is None", "tree.right.value"),
            "wrong-step",
            (Node("*", Node(2), Node("+", Node(3), Node(4))),),
            OrAGuess(4),
        ),
        (EVALUATE.format("tree is None", "evaluate(tree.right)"), "crash", (Node(0),), OrAGuess(2)),
    ],
}
