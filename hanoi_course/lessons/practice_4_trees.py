"""Nested data and trees

Here the data is recursive itself: a list holds lists, a folder holds folders, and a tree is made
of smaller trees. Give the function the same shape as the data, with one call for each part.
"""

from hanoi_course.exercises.blocks import ANOTHER_THOUSAND, THOUSAND
from recursion_tutor.exercises.authoring import exercise

NESTED = [[], [4], [[]], [1, 2], [[3]], [1, [2]], [[1], 2], [[], []], [[1, 2], [3]], [0, [[-5]], 2]]
NESTED += [[[1], [[2]], [3]], [[[7, 7]], 7, [1]], [1, [2, [3, [4, [5]]]], [[6], 7]]]


def leaf(value):
    return (None, value, None)


TREES = [None, leaf(5), leaf(0), (leaf(1), 2, None), (None, 2, leaf(3)), (leaf(2), 1, None)]
TREES += [(None, 3, leaf(2)), (leaf(2), 2, None), (None, 2, leaf(2)), (leaf(1), 2, leaf(3))]
TREES += [((None, 1, leaf(7)), 5, None), (None, 5, (leaf(3), 8, None))]
TREES += [((leaf(-3), -2, leaf(0)), 4, (leaf(5), 6, (None, 7, leaf(9))))]
TREES += [(((leaf(1), 2, None), 3, leaf(4)), 6, leaf(8)), ((leaf(3), 2, None), 6, leaf(8))]


@exercise(
    cases=[(tree,) for tree in TREES],
    points=1,
    minutes=2,
    hints=[
        "If you knew the totals of the left and right trees, what would be left to do?",
        "`None` adds up to 0. Otherwise unpack `left, value, right = tree`, and add three numbers.",
    ],
    why="A tree is empty or has two smaller trees, so the function has a base case and two calls.",
)
def add_up_tree(tree):
    """Add up a tree

    A tree is `None`, if it is empty, or a tuple `(left, value, right)`, where `left` and `right`
    are trees. Write `add_up_tree(tree)`, the sum of its values. So
    `add_up_tree(((None, 1, None), 2, None))` returns `3`.
    """
    if tree is None:
        return 0
    left, value, right = tree
    return add_up_tree(left) + value + add_up_tree(right)


@exercise(
    cases=[(items,) for items in NESTED],
    starter="""
        def numbers_inside(items):
            count = 0
            for item in items:
                if isinstance(item, list):
                    numbers_inside(item)
                else:
                    count += 1
            return count
    """,
    points=2,
    minutes=3,
    hints=[
        "The smaller call counts an inner list correctly. Where does its answer go?",
        "Each call has a `count` of its own. Add what the smaller call returns to this one's.",
    ],
    why="Calls share no variables. A result gets back only by being returned, and then used.",
)
def numbers_inside(items):
    """The uncounted numbers

    `numbers_inside(items)` should count the numbers in a list, and in the lists inside it, however
    deep. Once it is fixed, `numbers_inside([1, [2, [3]], 4])` returns `4`. It misses some. Fix it.
    """
    count = 0
    for item in items:
        if isinstance(item, list):
            count += numbers_inside(item)
        else:
            count += 1
    return count


@exercise(
    cases=[(tree,) for tree in TREES],
    points=2,
    minutes=4,
    hints=[
        "Is it enough to swap `left` and `right` at the top?",
        "Each side must be mirrored as well. Build a new tuple from the two smaller results.",
    ],
    why="Each call swaps one pair of branches, and between them the calls swap every pair.",
)
def in_a_mirror(tree):
    """A tree in a mirror

    A tree is `None` or a tuple `(left, value, right)`. Write `in_a_mirror(tree)`, which gives the
    tree with left and right swapped everywhere. So `in_a_mirror(((None, 1, None), 2, None))`
    returns `(None, 2, (None, 1, None))`.
    """
    if tree is None:
        return None
    left, value, right = tree
    return (in_a_mirror(right), value, in_a_mirror(left))


@exercise(
    cases=[(items,) for items in NESTED],
    points=2,
    minutes=5,
    hints=[
        "If you knew how deep each inner list goes, which of them would matter?",
        "Only the deepest. This list is one level more than that, or just 1 if it holds no lists.",
    ],
    why="The base case has no `if` of its own: with no inner lists, the loop makes no calls.",
)
def levels_deep(items):
    """How deep does it go?

    Write `levels_deep(items)`, the most brackets that are open at once in a list of numbers and
    other such lists. So `levels_deep([])` returns `1`, and `levels_deep([1, [2, [3]], [4]])`
    returns `3`. `isinstance(item, list)` tells you whether an item is a list.
    """
    deepest = 0
    for item in items:
        if isinstance(item, list):
            deepest = max(deepest, levels_deep(item))
    return 1 + deepest


@exercise(
    cases=[
        ({},),
        ({"a.txt": 3},),
        ({"old": {}},),
        ({"b.txt": 0, "a.txt": 5},),
        ({"work": {"a.py": 2}},),
        ({"a.txt": 1, "work": {"b.py": 2, "c.py": 4}, "z.txt": 1},),
        ({"x": {"y": {"z": {"deep.txt": 9}}, "n.txt": 1}, "w": {"n.txt": 2}, "v": {}},),
    ],
    points=3,
    minutes=7,
    hints=[
        "A smaller call lists the paths inside one folder. What do those paths still lack?",
        'That folder\'s own name, and a `"/"`, in front of each.',
        "Loop over `folder.items()`. For a dict, add each of the smaller call's paths with the "
        "name in front. For a file, add the name.",
    ],
    why="No call knows where its folder is. The paths are built on the way back up.",
)
def paths_in(folder):
    """Every file's path

    A folder is a dict from names to contents: a number for a file's size, or a dict for another
    folder. Write `paths_in(folder)`, which lists the path of every file, in the dicts' own order.
    So `paths_in({"a.txt": 1, "work": {"b.py": 2}})` returns `["a.txt", "work/b.py"]`.
    `for name in folder` goes through the names, and `isinstance(folder[name], dict)` spots a
    folder.
    """
    paths = []
    for name, contents in folder.items():
        if isinstance(contents, dict):
            paths += [name + "/" + path for path in paths_in(contents)]
        else:
            paths.append(name)
    return paths


@exercise(
    cases=[(7,), (0,), *(((a, sign, b),) for sign in "+-*" for a, b in [(5, 3), (2, 9), (-4, 1)])]
    + [(((1, "+", 2), "*", 4),), ((9, "-", (5, "-", 1)),)]
    + [((((2, "*", 3), "-", 10), "*", (-1, "+", (4, "*", 2))),)],
    points=3,
    minutes=7,
    hints=[
        "What must you know before you can apply the sign in the middle?",
        "The values of both sides, which are formulas too. A plain number is its own value.",
    ],
    why="The nesting already says what comes first. Python works out your own code in this way.",
)
def work_out(formula):
    """A calculator

    A formula is a whole number, or a tuple `(left, sign, right)` of two formulas with `"+"`, `"-"`
    or `"*"` between them. Write `work_out(formula)`, which gives its value. So
    `work_out(((1, "+", 2), "*", 4))` returns `12`. `isinstance(formula, tuple)` tells the two
    kinds apart.
    """
    if not isinstance(formula, tuple):
        return formula
    left, sign, right = formula
    a, b = work_out(left), work_out(right)
    if sign == "+":
        return a + b
    return a - b if sign == "-" else a * b


@exercise(
    cases=[(tree, wanted) for tree in TREES[:5] + TREES[9:] for wanted in (1, 3, 5, 9)]
    + [((None, 2, leaf(THOUSAND)), ANOTHER_THOUSAND)],
    starter="""
        def way_down(tree, wanted):
            if tree is None:
                return None
            left, value, right = tree
            if value == wanted:
                return ""
            for turn, branch in [("L", left), ("R", right)]:
                way = way_down(branch, wanted)
                if way:
                    return turn + way
            return None
    """,
    points=3,
    minutes=6,
    hints=[
        "What does the smaller call return when the value is at the very top of that branch?",
        'It returns `""`, which means found. But `if way` treats `""` just as it treats `None`.',
    ],
    why="An empty answer and no answer are different things, so test with `is not None`.",
)
def way_down(tree, wanted):
    """Found, and lost again

    A tree is `None` or a tuple `(left, value, right)`. `way_down(tree, wanted)` should give the
    turns that lead to a value, such as `"LR"` for left and then right, or `None` if it isn't there.
    Once it is fixed, `way_down(((None, 1, None), 2, None), 1)` returns `"L"`. Now it finds only
    the value at the top. Fix it.
    """
    if tree is None:
        return None
    left, value, right = tree
    if value == wanted:
        return ""
    for turn, branch in [("L", left), ("R", right)]:
        way = way_down(branch, wanted)
        if way is not None:
            return turn + way
    return None


def between(tree, low, high):
    if tree is None:
        return True
    left, value, right = tree
    return low < value < high and between(left, low, value) and between(right, value, high)


@exercise(
    cases=[(tree,) for tree in [*TREES, (leaf(-(10**20)), 0, leaf(10**20))]],
    points=5,
    minutes=15,
    hints=[
        "Each value can be in order with its two children, and the tree still be wrong. How?",
        "A value deep in the left tree may be larger than the top. A smaller call needs to be "
        "told the range that its values must lie in.",
        "Write a helper with `low` and `high`, which start as minus and plus `float('inf')`. "
        "Going left, the value becomes `high`. Going right, it becomes `low`.",
    ],
    why="When a smaller call's answer isn't enough, ask a more general question in a helper.",
)
def fit_to_search(tree):
    """Is it a search tree?

    A tree is `None` or a tuple `(left, value, right)`. In a search tree, each value is larger than
    every value to its left, however far down, and smaller than every value to its right.

    Write `fit_to_search(tree)`, which says whether it is one. An empty tree is. But
    `fit_to_search(((None, 1, (None, 7, None)), 5, None))` returns `False`, since 7 is to the left
    of 5. You may write a helper.
    """
    return between(tree, float("-inf"), float("inf"))
