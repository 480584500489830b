"""Node classes

Chains and trees made of objects, as in [lesson 15](../15_trees_and_grammars.ipynb). Notice what
each problem wants: a result, new nodes, or a change to the nodes that it was given. To see what
your function does, import `draw_nodes` from `hanoi_kit`, and give it the function and its
arguments.
"""

import inspect
from textwrap import dedent

from hanoi_course.exercises.blocks import ANOTHER_THOUSAND, THOUSAND
from hanoi_course.exercises.node_checks import Method
from recursion_tutor.exercises.authoring import WRITTEN, exercise
from recursion_tutor.exercises.exercise import Exercise


class Link:
    def __init__(self, item, rest=None):
        self.item = item
        self.rest = rest


class Tree:
    def __init__(self, label, branches=()):
        self.label = label
        self.branches = list(branches)


def chain(items, kind=Link):
    return kind(items[0], chain(items[1:], kind)) if items else None


def tree(label, *branches):
    return Tree(label, [each if isinstance(each, Tree) else Tree(each) for each in branches])


LISTS = [[7], [0], [4, 9], [7, 7], [4, 7, 2], [7, 7, 0, 7], [3, -1, 4, 7, 7, 9, 2]]
TREES = [tree(5), tree(0), tree(1, 2), tree(1, 2, 3), tree(1, tree(2, 3)), tree(1, 2, 2, 4)]
TREES += [tree(1, tree(2, 0, 3), 5), tree(2, 4, tree(7, tree(-3, 0), 1), tree(1, 3))]


def method_exercise(model, method, *, cases, body, prompt, **facts):
    """An exercise whose answer is a class. `body` is what the method holds at the start."""
    solution = inspect.getsource(model)
    heading = next(line for line in solution.splitlines(True) if f"def {method}(" in line)
    lines = [" " * 8 + line for line in dedent(body).strip().splitlines()]
    made = Exercise(
        kind="write" if lines[-1].endswith("...") else "fix",
        name=model.__name__,
        check=Method(cases, getattr(model, method), recursion=True, method=method),
        solution=solution,
        starter=solution.partition(heading)[0] + heading + "\n".join(lines),
        prompt=inspect.cleandoc(prompt),
        place=__file__,
        **facts,
    )
    globals()[WRITTEN].append(made)


@exercise(
    cases=[(chain(items),) for items in LISTS],
    given=[Link],
    points=1,
    minutes=2,
    hints=[
        "How can a link tell that it is the last one?",
        "Its `rest` is `None`. Any other link has the same last item as its `rest`.",
    ],
    why="An empty chain has no last item, so the base case is one link, and not `None`.",
)
def end_of_chain(link):
    """The last link

    A `Link` has an `item`, and a `rest` that is another `Link` or `None`. Write
    `end_of_chain(link)`, which gives the item in the last link. There is at least one link. So
    `end_of_chain(Link(4, Link(9)))` returns `9`.
    """
    if link.rest is None:
        return link.item
    return end_of_chain(link.rest)


@exercise(
    cases=[(each,) for each in TREES],
    given=[Tree],
    points=2,
    minutes=4,
    hints=[
        "How many leaves has a tree with no branches? And one with some?",
        "One with no branches is a leaf, so 1. Otherwise add up the answers for its branches.",
    ],
    why="There is no `None` in this kind of tree. The base case is an empty list of branches.",
)
def leaves_on(tree):
    """Count the leaves

    A `Tree` has a `label`, and a list of `branches` that are trees. A leaf is a tree with no
    branches. Write `leaves_on(tree)`, which counts the leaves. So
    `leaves_on(Tree(1, [Tree(2), Tree(3)]))` returns `2`.
    """
    if tree.branches == []:
        return 1
    count = 0
    for branch in tree.branches:
        count += leaves_on(branch)
    return count


@exercise(
    cases=[(chain(items), 5) for items in [[], *LISTS]] + [(chain([1, 2]), 0)],
    given=[Link],
    starter="""
        def put_last(link, item):
            if link is None:
                return Link(item)
            return put_last(link.rest, item)
    """,
    points=2,
    minutes=4,
    hints=[
        "The smaller call returns the rest of the chain, with the new item. What is missing?",
        "This link. Make the smaller call's result its `rest`, and return the link.",
    ],
    why="Each call must return the whole of its own chain, so it puts its link back on the front.",
)
def put_last(link, item):
    """The lost links

    A chain is `None`, or a `Link` with an `item` and a `rest`. `put_last(link, item)` should give
    the chain with one more item, at its end. Once it is fixed, `put_last(Link(4), 9)` returns
    `Link(4, Link(9))`. Now it loses every link but the new one. Fix it.
    """
    if link is None:
        return Link(item)
    link.rest = put_last(link.rest, item)
    return link


class Part:
    def __init__(self, price, parts=()):
        self.price = price
        self.parts = list(parts)

    def full_price(self):
        total = self.price
        for part in self.parts:
            total += part.full_price()
        return total


def as_part(tree):
    return Part(abs(tree.label), map(as_part, tree.branches))


method_exercise(
    Part,
    "full_price",
    id="full-price",
    title="Parts of parts",
    prompt="""
        A `Part` of a machine has a `price` of its own, and a list of the `parts` inside it. Finish
        the method `full_price`, which adds up its own price and those of everything inside it,
        however deep. So `Part(5, [Part(2, [Part(1)])]).full_price()` returns `8`. The check writes
        `part.full_price()` as `full_price(part)`.
    """,
    cases=[(as_part(each),) for each in TREES],
    body="# Replace the dots with your code.\n...",
    points=2,
    minutes=4,
    hints=(
        "Each of `self.parts` is a `Part` too. What can you ask it?",
        "Start from `self.price`, and add `part.full_price()` for each part.",
    ),
    reasoning="A part with nothing inside makes no calls, so the loop holds the base case.",
)


class Bead:
    def __init__(self, size, rest=None):
        self.size = size
        self.rest = rest

    def has_size(self, wanted):
        if self.size == wanted:
            return True
        return self.rest is not None and self.rest.has_size(wanted)


method_exercise(
    Bead,
    "has_size",
    id="has-size",
    title="Nobody to ask",
    prompt="""
        A `Bead` on a string has a `size`, and a `rest` that is the next bead or `None`. The method
        `has_size` should say whether this bead, or one after it, has the wanted size. Once it is
        fixed, `Bead(4, Bead(9)).has_size(5)` returns `False`. Now it crashes. Fix it. The check
        writes `bead.has_size(5)` as `has_size(bead, 5)`.
    """,
    cases=[(chain(items, Bead), wanted) for items in LISTS for wanted in (7, 2, 9)]
    + [(chain([4, THOUSAND], Bead), ANOTHER_THOUSAND)],
    body="""
        if self is None:
            return False
        if self.size == wanted:
            return True
        return self.rest.has_size(wanted)
    """,
    points=3,
    minutes=5,
    hints=(
        "At the last bead, what is `self.rest`? Does that have a method `has_size`?",
        "The call on `None` never starts, so `self` is never `None`. Test `self.rest` instead, "
        "but only after this bead has had its turn.",
    ),
    reasoning="A function can be given `None`, but a method can't be called on it. So the method "
    "looks before it calls.",
)


@exercise(
    cases=[(each, amount) for each in TREES for amount in (10, -1)],
    given=[Tree],
    points=3,
    minutes=5,
    hints=[
        "Which one label is this call's own job? Who deals with the others?",
        "Assign to `tree.label`. Then make a call for each branch. There is nothing to return.",
    ],
    why="Every call is given the real node and not a copy, so its change outlasts the call.",
)
def raise_labels(tree, amount):
    """Change it in place

    A `Tree` has a `label`, and a list of `branches` that are trees. Write
    `raise_labels(tree, amount)`, which adds `amount` to every label. It changes the tree that it
    is given, makes no new one, and returns nothing. So with an amount of 10, `Tree(1, [Tree(2)])`
    becomes `Tree(11, [Tree(12)])`.
    """
    tree.label += amount
    for branch in tree.branches:
        raise_labels(branch, amount)


@exercise(
    cases=[(chain(items),) for items in [[], *LISTS]],
    given=[Link],
    starter="""
        def echo_links(link):
            if link is None:
                return
            link.rest = Link(link.item, link.rest)
            echo_links(link.rest)
    """,
    points=3,
    minutes=6,
    hints=[
        "Once the copy has been put in, which link is `link.rest`?",
        "It is the copy, so the chain that is left is no shorter. Give the smaller call the "
        "rest as it was before the copy went in.",
    ],
    why="A change in place can undo the shrinking. Ask what is smaller after the change.",
)
def echo_links(link):
    """The chain that never ends

    A chain is `None`, or a `Link` with an `item` and a `rest`. `echo_links(link)` should put a copy
    of each link just after it, in place, and return nothing. So `Link(4, Link(9))` becomes
    `Link(4, Link(4, Link(9, Link(9))))`. Now it never stops. Fix it.
    """
    if link is None:
        return
    rest = link.rest
    echo_links(rest)
    link.rest = Link(link.item, rest)


@exercise(
    cases=[(each, levels) for each in TREES for levels in (1, 2, 3)],
    given=[Tree],
    points=4,
    minutes=8,
    hints=[
        "If this tree may keep 3 levels, how many may each of its branches keep?",
        "With 1 level, only this node stays. Setting `tree = None` changes only your own variable, "
        "so change a field.",
        "If `levels` is 1, set `tree.branches` to `[]`. Otherwise trim each branch to one less.",
    ],
    why="A node can't remove itself, since the link to it is its parent's. So the parent cuts.",
)
def trim_to(tree, levels):
    """Trim a tree

    A `Tree` has a `label`, and a list of `branches` that are trees. Write `trim_to(tree, levels)`,
    which cuts off everything below the top `levels` levels. It works in place and returns nothing,
    and `levels` is at least 1. So with 2 levels, `Tree(1, [Tree(2, [Tree(3)])])` becomes
    `Tree(1, [Tree(2)])`.
    """
    assert levels >= 1
    if levels == 1:
        tree.branches = []
    for branch in tree.branches:
        trim_to(branch, levels - 1)


@exercise(
    cases=[(each, total) for each in TREES for total in (0, 3, 5, 6)],
    given=[Tree],
    any_order=True,
    points=5,
    minutes=15,
    hints=[
        "If this label is 1 and the total is 6, what must the rest of a path add up to?",
        "A leaf has one path or none. Any other tree asks each branch for its paths to the "
        "smaller total. Labels can be 0 or less, so don't stop early.",
        "At a leaf, return `[[tree.label]]` or `[]`. Otherwise put `tree.label` on the front of "
        "each path that a branch returns, and collect them all.",
    ],
    why="The total goes down the tree as an argument, and the paths are built on the way back up.",
)
def paths_worth(tree, total):
    """Paths that add up

    A `Tree` has a whole number as its `label`, and a list of `branches` that are trees. Write
    `paths_worth(tree, total)`, which lists every path from the top to a leaf whose labels add up to
    `total`, in any order. A path is a list of labels, from the top down. So
    `paths_worth(Tree(1, [Tree(2, [Tree(3)]), Tree(4), Tree(5)]), 6)` returns `[[1, 2, 3], [1, 5]]`.
    """
    if tree.branches == []:
        return [[tree.label]] if tree.label == total else []
    paths = []
    for branch in tree.branches:
        for path in paths_worth(branch, total - tree.label):
            paths.append([tree.label, *path])
    return paths
