"""The tree: nodes, in-order walks and the explicit stack."""

from random import Random
from typing import Any

from hanoi_course.exercises.blocks import (
    all_of,
    drawn,
    equals,
    fields,
    prose,
    returns,
)
from hanoi_course.exercises.list_history import WalksWithAStack
from hanoi_course.exercises.solver_exercises import Solves
from recursion_tutor.exercises.exercise import Exercise, Likely
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.exercises.value_checks import Equals

LESSON = "06_the_tree"

Tree = tuple[Any, str, Any] | None


def grow(letters: str) -> Tree:
    """The first letter is the root. Earlier letters go to its left, and later to its right."""
    if not letters:
        return None
    earlier = "".join(letter for letter in letters if letter < letters[0])
    later = "".join(letter for letter in letters if letter > letters[0])
    return (grow(earlier), letters[0], grow(later))


def nodes(tree: Tree) -> list[tuple[Any, str, Any]]:
    """Every node, in order."""
    return [*nodes(tree[0]), tree, *nodes(tree[2])] if tree else []


def root_first(tree: Tree) -> list[str]:
    return [tree[1], *root_first(tree[0]), *root_first(tree[2])] if tree else []


def down_and_up(tree: Tree) -> list[str]:
    return [tree[1], *down_and_up(tree[0]), tree[1], *down_and_up(tree[2])] if tree else []


def any_tree(dice: Random) -> tuple[Tree]:
    return (grow("".join(dice.sample("ABCDEFGHIJ", dice.randint(4, 10)))),)


SHAPES = ["A", "", "BA", "AB", "BAC", "DBACE", "CBA", "DBFACEG", "ABC", "CAB", "ACBD", "DBAC"]
TREES = [*((grow(letters),) for letters in SHAPES), *drawn(any_tree, 15)]


def tallest(n: int) -> Equals:
    return equals(
        n,
        "The stack is tallest after going left from the root all the way down. How far is that?",
        Likely(
            "stack-holds-every-move",
            2**n - 1,
            "That is every node of the tree. Are they ever all on the stack together?",
        ),
        Likely("counts-empty-tree", n + 1, "A node with no disks is never pushed."),
        Likely(
            "stack-doubles",
            20,
            "The moves double, but the left tree's nodes are all gone before the right tree's "
            "arrive. How much taller does one more disk make the tree?",
        ),
    )


EXERCISES = [
    Exercise(
        id="grandchild",
        lesson=LESSON,
        title="Left, then right",
        kind="predict",
        points=1,
        minutes=2,
        name="grandchild",
        check=equals(
            (3, "C", "A", "B"),
            "Write down the left child first. What are its own source, spare and target?",
            Likely(
                "keeps-the-roots-pegs",
                (3, "B", "A", "C"),
                "You used the root's pegs for the second step. The left child has its own source, "
                "spare and target.",
            ),
            Likely("right-then-left", (3, "B", "C", "A"), "That is right first, and then left."),
            Likely("one-level", (4, "C", "A", "B"), "The pegs are right. Each step drops a disk."),
        ),
        hints=(
            "Which two pegs trade places when you go left? And when you go right?",
            'The left child is `(4, "A", "C", "B")`. Now swap its first two pegs.',
        ),
        solution='grandchild = (3, "C", "A", "B")',
        reasoning="Going left swaps the last two pegs, which gives A, C, B. Going right swaps the "
        "first two of those. Each node has its own roles, so here the source is C.",
        misconception="source-is-a",
    ),
    Exercise(
        id="count-leaves",
        lesson=LESSON,
        title="Count the leaves",
        kind="write",
        points=2,
        minutes=6,
        name="count_leaves",
        check=returns(
            lambda tree: sum(node[0] is None and node[2] is None for node in nodes(tree)),
            TREES,
            look="There are three kinds of tree: an empty one, a leaf, and any other.",
            likely=[
                Likely(
                    "counts-nodes",
                    lambda tree: len(nodes(tree)),
                    "That counts every node. A node with a child is not a leaf.",
                ),
                Likely(
                    "counts-empty-trees",
                    lambda tree: len(nodes(tree)) + 1,
                    "That counts each `None`. An empty tree has no leaves.",
                ),
                Likely("never-counts", lambda tree: 0, "Where does a leaf add its 1?"),
            ],
            recursion=True,
        ),
        hints=(
            "How many leaves has an empty tree? How many has a leaf?",
            "Any other tree has the leaves of its left tree and the leaves of its right tree.",
            "Return 0 for `None`. Return 1 if both trees are `None`. Otherwise add two calls.",
        ),
        solution="""
            def count_leaves(tree):
                if tree is None:
                    return 0
                left_tree, value, right_tree = tree
                if left_tree is None and right_tree is None:
                    return 1
                return count_leaves(left_tree) + count_leaves(right_tree)
        """,
        reasoning="The function has the shape of the data: one call for each smaller tree. It "
        "needs two base cases, because a node with one child has an empty tree on its other side.",
        misconception="any-base-case",
    ),
    Exercise(
        id="walk-with-a-stack",
        lesson=LESSON,
        title="Walk with a stack",
        kind="order",
        points=2,
        minutes=5,
        name="walk",
        check=returns(
            lambda tree: [node[1] for node in nodes(tree)],
            TREES,
            look="Which node is the first to come back to: the oldest on the stack, or the newest?",
            likely=[
                Likely(
                    "root-first",
                    root_first,
                    "Each value comes out on the way down. It should wait for its left tree.",
                ),
                Likely(
                    "yields-twice",
                    down_and_up,
                    "Each value comes out twice. Should it be yielded at the push, or at the pop?",
                ),
            ],
            recursion=False,
        ),
        hints=(
            "Once you have gone left, can you still push the node that you came from?",
            "A value is yielded after its left tree is done, and that is when its node is popped.",
            "At a node: push, then go left. At an empty tree: pop the newest, yield, go right.",
        ),
        solution="""
            def walk(tree):
                stack = []
                while tree is not None or stack != []:
                    if tree is not None:
                        stack.append(tree)
                        tree = tree[0]
                    else:
                        tree = stack.pop()
                        yield tree[1]
                        tree = tree[2]
        """,
        reasoning="A push stands for the first recursive call, and a pop for its return. The "
        "lines after the pop are the ones that ran after that call: yield, then go right.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="tree-solver",
        lesson=LESSON,
        title="The tree solver",
        kind="write",
        points=4,
        minutes=10,
        name="walk_moves",
        check=all_of(
            Solves(
                recursion=False,
                tips=[
                    Tip(
                        "`left_child` always makes another node, and never `None`. "
                        "How does your loop tell that it has reached an empty tree?",
                        mistake="endless-loop",
                        code=("left_child", "None"),
                    )
                ],
            ),
            WalksWithAStack(),
        ),
        hints=(
            "In a stored tree you test for `None`. What is the same test for a node here?",
            "While the node has disks, push it and go to its left child. When it has none, pop a "
            "node, yield its move, and go to its right child.",
            "Loop while `node[0] > 0` or the stack is not empty, with one `if` and one `else` "
            "inside for those two rules.",
        ),
        solution="""
            def walk_moves(n, source, spare, target):
                node = (n, source, spare, target)
                stack = []
                while node[0] > 0 or stack != []:
                    if node[0] > 0:
                        stack.append(node)
                        node = left_child(node)
                    else:
                        node = stack.pop()
                        yield move_of(node)
                        node = right_child(node)
        """,
        reasoning="This is the in-order walk, with each child made when it is needed. The stack "
        "holds the nodes that have gone left and still owe their move.",
    ),
    Exercise(
        id="tallest-stack",
        lesson=LESSON,
        title="The tallest stack",
        kind="predict",
        points=1,
        minutes=2,
        name="tallest_stack",
        check=fields(ten=tallest(10), eleven=tallest(11)),
        hints=(
            "How many nodes are pushed before the very first move?",
            "The stack never holds two nodes with the same number of disks.",
        ),
        solution='tallest_stack = {"ten": 10, "eleven": 11}',
        reasoning="The stack holds at most one node from each level of the tree. One more disk "
        "doubles the nodes, but adds only one level.",
        misconception="stack-doubles",
    ),
    Exercise(
        id="which-to-keep",
        lesson=LESSON,
        title="What the loop buys",
        kind="explain",
        points=2,
        minutes=4,
        name="which_to_keep",
        check=prose(),
        hints=(
            "What is the list in the tree solver for? How many moves does each solver make?",
            "What does Python do when calls go about a thousand deep? Does a list have that limit?",
        ),
        solution='''
            which_to_keep = """
            The tree solver does need a stack: its list holds the same waiting nodes that the
            call stack would, up to n of them. It also makes the same 2**n - 1 moves, so at best
            it is a few times faster, and neither will ever finish 64 disks. The real gain is
            that a list can grow far beyond Python's limit on the depth of calls, so the same
            method can walk a very deep tree.
            """
        ''',
        reasoning="A good answer says that the stack has only moved into a list, that the number "
        "of moves sets the time, and gives a real gain, such as no limit on the depth.",
    ),
]
