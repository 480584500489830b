"""Trees and grammars: a node class, a search tree, a method, real folders and a parser."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hanoi_course.exercises.blocks import (
    ANOTHER_THOUSAND,
    THOUSAND,
    all_of,
    equals,
    judged,
    prose,
    returns,
)
from hanoi_course.exercises.node_checks import InFolder, method
from recursion_tutor.exercises.exercise import Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.probes import Halves
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import Instance

LESSON = "15_trees_and_grammars"


@dataclass
class Node:
    value: Any
    left: Any = None
    right: Any = None


@dataclass
class Person:
    name: str
    mother: Any = None
    father: Any = None


def with_value(tree: Any, value: int) -> Node:
    if tree is None:
        return Node(value)
    left = with_value(tree.left, value) if value < tree.value else tree.left
    right = with_value(tree.right, value) if value > tree.value else tree.right
    return Node(tree.value, left, right)


def grown(values: Iterable[int]) -> Node | None:
    tree = None
    for value in values:
        tree = with_value(tree, value)
    return tree


def values_in(tree: Any) -> list[int]:
    return [] if tree is None else [*values_in(tree.left), tree.value, *values_in(tree.right)]


def same_tree(got: Any, wanted: Any, place: str = "small_tree") -> None:
    """Name the first place where a built tree differs, as the learner would reach it."""
    is_node = isinstance(got, Instance) and {"value", "left", "right"} <= set(got.fields)
    if wanted is None:
        if got is not None:
            raise Wrong(f"`{place}` is {shown(got)}, but the drawing has nothing there.", "shape")
    elif got is None:
        raise Wrong(f"`{place}` is `None`, but the drawing has a node there.", "shape")
    elif not is_node:
        raise Wrong(
            f"`{place}` is {shown(got)}, which is not a node. Every number needs a `Node(...)` of "
            "its own, even one with no children.",
            "not-a-node",
        )
    elif not equal(value := got.fields["value"], wanted.value):
        raise Wrong(f"`{place}.value` is {shown(value)}. Compare it with the drawing.", "value")
    else:
        same_tree(got.fields["left"], wanted.left, f"{place}.left")
        same_tree(got.fields["right"], wanted.right, f"{place}.right")


def levels_of(person: Any) -> int:
    parents = [each for each in (person.mother, person.father) if each is not None]
    return 1 + max(map(levels_of, parents), default=0)


def people_in(person: Any) -> int:
    return 0 if person is None else 1 + people_in(person.mother) + people_in(person.father)


def files_at(path: Path) -> list[str]:
    """The texts of the files in `FILES` that lie at this path or under it."""
    texts = [text for name, text in FILES.items() if Path(name).is_relative_to(path)]
    if not (texts and path.parts):
        raise ValueError("There is no such path.")
    return texts


def tokens_of(text: str) -> list[str]:
    return re.findall(r"\d+|\S", text)


def first_atom(tokens: list[str]) -> tuple[Node, list[str]]:
    if tokens[0] != "(":
        return Node(int(tokens[0])), tokens[1:]
    tree, rest = first_part(tokens[1:], "+*")
    if rest[0] != ")":
        raise ValueError("The bracket is never closed.")
    return tree, rest[1:]


def first_part(tokens: list[str], signs: str) -> tuple[Node, list[str]]:
    """A sum for the signs "+*", a product for "*", and an atom for none."""
    if not signs:
        return first_atom(tokens)
    left, rest = first_part(tokens, signs[1:])
    if rest[:1] != [signs[0]]:
        return left, rest
    right, rest = first_part(rest[1:], signs)
    return Node(signs[0], left, right), rest


def with_its_bracket(tokens: list[str]) -> tuple[Node, list[str]]:
    return first_part(tokens[1:], "+*") if tokens[0] == "(" else first_atom(tokens)


def worked_out(tree: Any) -> int:
    if tree.left is None:
        return int(tree.value)
    left, right = worked_out(tree.left), worked_out(tree.right)
    return left + right if tree.value == "+" else left * right


ORDERS = [[], [5], [0], [5, 3], [5, 8], [5, 3, 8], [5, 2, 3], [5, 8, 7], [1, 2, 3], [0, -4, 7]]
ORDERS += [[8, 3, 10, 1, 6, 14, 4, 7]]
SEARCHES = [
    (grown(order), value)
    for order in ORDERS
    for value in dict.fromkeys([*order, 4, 9, min(order, default=0) - 1])
] + [(grown([7, THOUSAND]), ANOTHER_THOUSAND)]
# 255 even numbers on 8 full levels: those with the most factors of 2 go in first.
FULL_TREE = grown(sorted(range(2, 512, 2), key=lambda number: -(number & -number)))

ANN, BOB = Person("Ann"), Person("Bob")
FAMILIES = [
    ANN,
    Person("Cy", ANN),
    Person("Cy", None, BOB),
    Person("Cy", ANN, BOB),
    Person("Ed", Person("Di", ANN), BOB),
    Person("Ed", ANN, Person("Cy", None, BOB)),
    Person("Flo", Person("Di", None, BOB), Person("Cy", ANN)),
    Person("Gus", Person("Flo", Person("Di", ANN, BOB), Person("Ed")), Person("Cy")),
]

FILES = {
    "note.txt": "hello",
    "empty/": "",
    "one/a.txt": "abc",
    "two/a.txt": "abc",
    "two/README": "seventeen letters",
    "nest/box/b.txt": "four",
    "deep/c.txt": "ab",
    "deep/v1.0/blank.txt": "",
    "deep/v1.0/tin/d.txt": "eleven char",
    "deep/v2.0/e.txt": "seven c",
}
PATHS = ["note.txt", "empty", "one", "two/README", "two", "nest", "deep/v1.0", "deep"]

ATOMS = ["7", "42 + 1", "(7)", "(7) * 2", "(3 + 4)", "(3 * 4) + 5", "((7))", "(1 + 2) * (3 + 4)"]
ATOMS += ["(1 + 2 * 3) * 4", "((1 + 2) * 3)", "(2 * (3 + 4) + 5) + 6"]
FORMULAS = ["7", "0", "3 + 4", "3 * 4", "2 * (3 + 4)", "(2 + 3) * 4", "2 * 3 + 4 * 5", "1 + 2 + 6"]

ON_NONE = "'NoneType' object has no attribute"

EXERCISES = [
    Exercise(
        id="build-a-tree",
        lesson=LESSON,
        title="Build a tree",
        kind="compute",
        points=1,
        minutes=2,
        name="small_tree",
        check=judged(lambda tree: same_tree(tree, grown([5, 2, 9, 4]))),
        hints=(
            "What are the two smaller trees under the 5? Could you build those first?",
            "The 4 is the right child of the 2. So the 2 needs `None` for its left child.",
        ),
        solution="small_tree = Node(5, Node(2, None, Node(4)), Node(9))",
        reasoning="Each `Node(...)` takes a value and two smaller trees. `None` holds the place of "
        "a missing left child, so that the 4 goes on the right.",
    ),
    Exercise(
        id="tree-has",
        lesson=LESSON,
        title="Is it there?",
        kind="write",
        points=3,
        minutes=5,
        name="tree_has",
        check=all_of(
            returns(
                lambda tree, wanted: wanted in values_in(tree),
                SEARCHES,
                recursion=True,
                look="If the wanted value is smaller than this node's, which side can it be on?",
                tips=[
                    Tip(
                        "The empty tree is `None`, which has no `value`, `left` or `right`. Deal "
                        "with it before any line that looks inside the node.",
                        error=ON_NONE,
                    ),
                    Tip(
                        "A node is not its number. The number is in its `value`.",
                        error="not supported between instances of .*'Node'",
                    ),
                ],
            ),
            Halves(
                {
                    "looking for 1 in a tree of 255 values": (FULL_TREE, 1),
                    "looking for 511 in a tree of 255 values": (FULL_TREE, 511),
                },
                27,
                "One comparison with a node's value rules out one of its sides.",
            ),
        ),
        hints=(
            "You are looking for 6, and this node holds 8. Which side can you ignore?",
            "There are two ways to stop: the tree is empty, or this node holds the value.",
            "Return `False` for `None`, and `True` if `tree.value == wanted`. Otherwise return "
            "the answer for `tree.left` if `wanted` is smaller, and for `tree.right` if not.",
        ),
        solution="""
            def tree_has(tree, wanted):
                if tree is None:
                    return False
                if wanted == tree.value:
                    return True
                if wanted < tree.value:
                    return tree_has(tree.left, wanted)
                return tree_has(tree.right, wanted)
        """,
        reasoning="Each call rules out one side, so the calls follow a single path down. Reaching "
        "`None` shows that the value is missing, since it could be nowhere else.",
        misconception="lost-return",
    ),
    Exercise(
        id="fix-insert",
        lesson=LESSON,
        title="The tree that won't grow",
        kind="fix",
        points=3,
        minutes=4,
        name="insert",
        check=returns(
            with_value,
            SEARCHES,
            recursion=True,
            look="A smaller call returns one side of this node, with the value in it. Which field "
            "should hold that side?",
        ),
        hints=(
            "`insert(None, 3)` makes a node and returns it. What does its caller do with it?",
            "Nothing is joined to the tree until you store it in `tree.left` or `tree.right`.",
            "Write `tree.left = insert(tree.left, value)`, and the same for the right.",
        ),
        solution="""
            def insert(tree, value):
                if tree is None:
                    return Node(value)
                if value < tree.value:
                    tree.left = insert(tree.left, value)
                elif value > tree.value:
                    tree.right = insert(tree.right, value)
                return tree
        """,
        reasoning="The deepest call makes the node, and its caller hangs it where `None` was. "
        "Each call above gets back the side that it already had, and stores it again.",
        misconception="lost-return",
    ),
    Exercise(
        id="tree-levels",
        lesson=LESSON,
        title="A different order",
        kind="predict",
        points=1,
        minutes=2,
        name="levels_grown",
        check=equals(
            6,
            "Sketch it. 2 is the root, and 7 goes on its right. Start at the root for each value.",
            Likely("stays-balanced", 3, "Only the best orders give that. No node ever moves."),
            Likely("counts-links", 5, "Close. Count the levels of nodes, with the root as one."),
            Likely("one-chain", 7, "Does every value make a new level? See where the 1 goes."),
        ),
        hints=(
            "3 is larger than 2 and smaller than 7. Where does it land? And then 6?",
            "Each of 7, 3, 6, 4 and 5 hangs from the one before it.",
        ),
        solution="""
            longest_path = [2, 7, 3, 6, 4, 5]
            levels_grown = len(longest_path)
        """,
        reasoning="A new value always becomes a leaf, and no node moves to make room. So the "
        "order of arrival fixes the shape, and this order makes a zigzag.",
    ),
    Exercise(
        id="generations",
        lesson=LESSON,
        title="How many generations?",
        kind="write",
        points=4,
        minutes=5,
        name="Person",
        check=method(
            "generations",
            returns(
                levels_of,
                FAMILIES,
                recursion=True,
                look="This person is one generation. Which parent's answer goes on top of that?",
                tips=[
                    Tip(
                        "An unknown parent is `None`, which has no methods or fields. Test each "
                        "parent before you ask it.",
                        error=ON_NONE,
                    ),
                    Tip(
                        "A method is reached through an object and a dot, as in "
                        "`self.mother.generations()`.",
                        error="name 'generations' is not defined",
                    ),
                    Tip(
                        "Inside a method, a field is reached through `self`, as in `self.mother`.",
                        error="name '(mother|father)' is not defined",
                    ),
                    Tip(
                        "The object before the dot becomes `self`, so the brackets stay empty. Put "
                        "the person that you are asking before the dot.",
                        error="takes 1 positional argument but 2",
                    ),
                    Tip(
                        "A method runs only if brackets follow its name: `generations()`.",
                        error="supported .*'method'",
                    ),
                ],
                likely=[
                    Likely(
                        "counts-people",
                        people_in,
                        "That counts the people. Only the longer of the two sides matters.",
                    )
                ],
            ),
        ),
        hints=(
            "The mother's side goes back 3 generations, and the father's 1. What is your answer?",
            "`self.mother.generations()` asks the mother. It fails if she is `None`, so test "
            "first, and count 0 for that side.",
            "Start two variables at 0. For each parent who is not `None`, set one of them to that "
            "parent's answer. Return 1 more than their `max`.",
        ),
        solution="""
            class Person:
                def __init__(self, name, mother=None, father=None):
                    self.name = name
                    self.mother = mother
                    self.father = father

                def generations(self):
                    mothers_side, fathers_side = 0, 0
                    if self.mother is not None:
                        mothers_side = self.mother.generations()
                    if self.father is not None:
                        fathers_side = self.father.generations()
                    return 1 + max(mothers_side, fathers_side)
        """,
        reasoning="Each call has its own `self`. The base case is a person with no known parents, "
        "who makes no call. This number is known as the tree's height.",
        misconception="any-base-case",
    ),
    Exercise(
        id="bytes-in",
        lesson=LESSON,
        title="How big is a folder?",
        kind="write",
        points=3,
        minutes=4,
        name="bytes_in",
        check=InFolder(
            FILES,
            returns(
                lambda path: sum(map(len, files_at(path))),
                map(Path, PATHS),
                recursion=True,
                look="A file's answer is its size. A folder's is the total of its children's "
                "answers, with nothing added for the folder itself.",
                tips=[
                    Tip(
                        "Only a folder has children. Test `path.is_file()` first, with its "
                        "brackets.",
                        error="NotADirectoryError",
                        code=("iterdir",),
                    ),
                    Tip(
                        "This path is a folder. See that your test has its brackets: without them, "
                        "`path.is_file` always counts as true.",
                        mistake="wrong-base-case",
                        code=("path.is_file",),
                        arguments=lambda path: path.as_posix() not in FILES,
                    ),
                    Tip(
                        "A path can't be looped over, but `path.iterdir()` can.",
                        error="(Path|method)' object is not iterable",
                    ),
                ],
            ),
        ),
        hints=(
            "Which kind of path can you answer for at once? What do you need for the other kind?",
            "A child may be a file or a folder. `bytes_in(child)` deals with both.",
            "For a file, return its size. Otherwise start a total at 0, add the smaller call's "
            "answer for each child, and return the total after the loop.",
        ),
        solution="""
            def bytes_in(path):
                if path.is_file():
                    return path.stat().st_size
                size = 0
                for child in path.iterdir():
                    size = size + bytes_in(child)
                return size
        """,
        reasoning="The loop goes across one folder, and the recursion goes down. An empty folder "
        "needs no case of its own, since its loop makes no calls.",
        misconception="one-set-of-variables",
    ),
    Exercise(
        id="read-atom",
        lesson=LESSON,
        title="The rule for brackets",
        kind="write",
        points=4,
        minutes=5,
        name="read_atom",
        check=returns(
            first_atom,
            map(tokens_of, ATOMS),
            look="The rule has three parts: a bracket, a sum and a bracket. Return a pair: the "
            "sum's tree, and the tokens that come after all three.",
            tips=[
                Tip(
                    'The sum starts after the `"("`. If that is still at the front, the calls '
                    "come back to `read_atom` with the very same tokens.",
                    mistake="endless-recursion",
                ),
                Tip(
                    "Every reader returns a pair: the tree, and the tokens that are left.",
                    error="cannot unpack|values to unpack",
                ),
            ],
            likely=[
                Likely(
                    "leaves-bracket",
                    with_its_bracket,
                    'The tree is right, but the `")"` is still among the tokens that are left. '
                    "`read_sum` stops in front of it, so it is yours to drop.",
                )
            ],
        ),
        hints=(
            "What does the rule allow between the brackets? Which function reads one of those?",
            'Give `read_sum` everything after the `"("`. It stops by itself at the matching '
            '`")"`, which is then the first of the tokens that it returns.',
            "Write `tree, rest = read_sum(tokens[1:])`. Return that tree, and `rest` without its "
            "first token.",
        ),
        solution="""
            def read_atom(tokens):
                if tokens[0] != "(":
                    return Node(int(tokens[0])), tokens[1:]
                tree, rest = read_sum(tokens[1:])
                return tree, rest[1:]
        """,
        reasoning="Nothing counts brackets. Each open one has a waiting call of `read_atom`, "
        "which drops its partner. The brackets need no node: they live on in the tree's shape.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="evaluate-tree",
        lesson=LESSON,
        title="Work it out",
        kind="order",
        points=2,
        minutes=3,
        name="evaluate",
        check=returns(
            worked_out,
            [first_part(tokens_of(text), "+*")[0] for text in FORMULAS],
            recursion=True,
            look="Either side may be a whole formula, whose `value` is only its sign.",
            tips=[
                Tip(
                    "A number's node has `None` on both sides. Deal with it before any line that "
                    "looks at a side.",
                    error=ON_NONE,
                )
            ],
        ),
        hints=(
            "Which nodes need no smaller call? What must be known before a sign can be used?",
            "The base case, then both sides, then the sign. `tree.right.value` could be a sign, "
            "so that is the line to delete.",
        ),
        solution="""
            def evaluate(tree):
                if tree.left is None:
                    return tree.value
                left = evaluate(tree.left)
                right = evaluate(tree.right)
                if tree.value == "+":
                    return left + right
                return left * right
        """,
        reasoning="A sign is used only after both of its calls have returned, so the lowest "
        "signs in the tree are worked out first.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="why-times-first",
        lesson=LESSON,
        title="Who says that times comes first?",
        kind="explain",
        points=2,
        minutes=3,
        name="times_reply",
        check=prose(),
        hints=(
            "Reading the right side of the `+`, how many tokens does `read_product` take?",
            "Which sign ends up lower in the tree? Which nodes get their values first?",
        ),
        solution='''
            times_reply = """
            A sum is made of products, so all of 3 * 4 is read as one product, and becomes a
            smaller tree under the +. A node is worked out only after its children, so the lower
            * is done first. The order of the rules has become the shape of the tree.
            """
        ''',
        reasoning="A good answer says that the grammar puts the product below the sum in the "
        "tree, and that children are worked out before their parent.",
    ),
]
