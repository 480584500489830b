"""Lists

A list is its first item, `items[0]`, followed by a shorter list, `items[1:]`. Decide what the
shortest list should give, and how one more item changes the answer.
"""

from hanoi_course.exercises.blocks import ANOTHER_THOUSAND, THOUSAND
from recursion_tutor.exercises.authoring import exercise

LISTS = [[], [3], [0], [-2], [1, 2], [2, 1], [4, 4], [-5, -1], [1, 2, 3], [1, 3, 2], [3, 1, 2]]
LISTS += [[2, 0, 5], [-3, -7, -4], [1, 2, 2, 5], [1, 2, 4, 3], [2, 3, 1, 4], [5, 1, 6, 2, 3, 9, 4]]
LISTS += [[-3 * 10**20, -2 * 10**20]]  # lower than any number that might stand in for "none yet"


@exercise(
    cases=[(numbers,) for numbers in LISTS],
    points=1,
    minutes=2,
    hints=[
        "If you knew the product of all but the first number, what would be left to do?",
        "Multiply it by `numbers[0]`. The empty list gives 1, since 0 would wipe out the rest.",
    ],
    why="The empty list gives the value that changes nothing: 0 for a sum, and 1 for a product.",
)
def multiply_all(numbers):
    """Multiply them all

    Write `multiply_all(numbers)`. So `multiply_all([2, 3, 7])` returns `42`, and
    `multiply_all([])` returns `1`.
    """
    if not numbers:
        return 1
    return numbers[0] * multiply_all(numbers[1:])


@exercise(
    cases=[(items,) for items in [*LISTS, list("abcdef")]],
    points=1,
    minutes=3,
    hints=[
        "After you keep the first item, where does the same job start again?",
        "At `items[2:]`. A slice past the end is just empty, so one base case is enough.",
    ],
    why="A problem can shrink by more than one, as long as it can't jump over the base case.",
)
def keep_alternate(items):
    """Keep one, skip one

    Write `keep_alternate(items)`, which makes a list of the first item, the third, the fifth and so
    on. So `keep_alternate([5, 6, 7, 8, 9])` returns `[5, 7, 9]`.
    """
    if not items:
        return []
    return [items[0]] + keep_alternate(items[2:])


@exercise(
    cases=[(numbers,) for numbers in LISTS if numbers],
    starter="""
        def highest_of(numbers):
            if not numbers:
                return 0
            rest = highest_of(numbers[1:])
            if numbers[0] > rest:
                return numbers[0]
            return rest
    """,
    points=2,
    minutes=3,
    hints=[
        "Can it ever return a number that isn't in the list?",
        "An empty list has no highest number, so don't go that far. Stop at a list of one.",
    ],
    why="The base case is the smallest problem that has an answer, which isn't always empty.",
)
def highest_of(numbers):
    """The warmest night

    `highest_of(numbers)` should give the largest number in a list of at least one. Once it is
    fixed, `highest_of([-3, -1, -4])` returns `-1`. It goes wrong in winter. Fix it.
    """
    if len(numbers) == 1:
        return numbers[0]
    rest = highest_of(numbers[1:])
    if numbers[0] > rest:
        return numbers[0]
    return rest


@exercise(
    cases=[(numbers,) for numbers in [*LISTS, [-4, 0, 0, 1, 7, 7], [1, 2, 3, 4, 5, 0]]],
    points=2,
    minutes=4,
    hints=[
        "Suppose that `numbers[1:]` never falls. What one comparison is left?",
        "A list of fewer than two never falls. Any other needs its first two in order, and the "
        "rest in order too.",
    ],
    why="`and` makes the smaller call only if it is needed, so the first fall ends the search.",
)
def never_falls(numbers):
    """Is it in order?

    Write `never_falls(numbers)`, which says whether each number is at least as large as the one
    before. So `never_falls([1, 2, 2, 5])` returns `True`, and `never_falls([1, 3, 2])` returns
    `False`. An empty list never falls.
    """
    if len(numbers) < 2:
        return True
    return numbers[0] <= numbers[1] and never_falls(numbers[1:])


@exercise(
    cases=[(list(range(m)), list("abcd"[:n])) for m in range(5) for n in range(5)],
    points=2,
    minutes=5,
    hints=[
        "After the first list has had its turn, whose turn is it?",
        "Take `first[0]`, and let the lists change places in the smaller call. When `first` is "
        "empty, all that is left is `second`.",
    ],
    why="The lists swap roles in each call, just as the spare and target pegs do.",
)
def take_turns(first, second):
    """Take turns

    Write `take_turns(first, second)`, which makes one list by taking an item from each in turn.
    When one runs out, the rest of the other follows. So `take_turns([1, 2], [7, 8, 9, 10])` returns
    `[1, 7, 2, 8, 9, 10]`.
    """
    if not first:
        return second
    return [first[0]] + take_turns(second, first[1:])


@exercise(
    cases=[(numbers,) for numbers in [*LISTS, [8, 7, 6, -4, 6]]],
    starter="""
        def evens_only(numbers, found=[]):
            if not numbers:
                return found
            if numbers[0] % 2 == 0:
                found.append(numbers[0])
            return evens_only(numbers[1:], found)
    """,
    points=3,
    minutes=5,
    hints=[
        "Call it twice with the same list. Where does the second answer's extra part come from?",
        "A default value is made once, at the `def`, so every call appends to the same list.",
        "Do without `found`: put the first number, if it is even, before the smaller call's list.",
    ],
    why="A call that builds its own result from the smaller one has nothing to leave behind.",
)
def evens_only(numbers):
    """Right only once

    `evens_only(numbers)` should list the even numbers, in order. Once it is fixed,
    `evens_only([1, 2, 4, 3])` returns `[2, 4]` however often you ask. Now it is right only the
    first time. Fix it.
    """
    if not numbers:
        return []
    rest = evens_only(numbers[1:])
    return [numbers[0]] + rest if numbers[0] % 2 == 0 else rest


@exercise(
    cases=[(items,) for items in [*LISTS, [7, 7, 7], [1, 1, 2, 1], list("aabbbcaa")]]
    + [([THOUSAND, ANOTHER_THOUSAND],)],
    points=3,
    minutes=10,
    hints=[
        "Given the runs of `items[1:]`, in what two ways can `items[0]` join them?",
        "It lengthens the first run if it is the same item. If not, it is a new run of 1.",
        "Make the smaller call, and look at its first pair, if it has one. Return a list that "
        "either replaces that pair or has a new one before it.",
    ],
    why="The step can look inside the smaller call's result, and change it, before it returns.",
)
def runs_of(items):
    """Runs

    Write `runs_of(items)`, which describes each run of equal neighbours as a tuple,
    `(item, length)`. So `runs_of([7, 7, 7, 2, 7])` returns `[(7, 3), (2, 1), (7, 1)]`.
    """
    if not items:
        return []
    rest = runs_of(items[1:])
    if rest and rest[0][0] == items[0]:
        return [(items[0], rest[0][1] + 1)] + rest[1:]
    return [(items[0], 1)] + rest


@exercise(
    cases=[(numbers,) for numbers in [*LISTS, [9, 1, 2, 3], [1, 9, 2, 3], [4, 5, 6, 1, 2, 7, 3]]],
    points=5,
    minutes=15,
    hints=[
        "The first number is in the longest climb, or it isn't. What is left in each case?",
        "If you keep it, only the later numbers that are larger can follow. If you drop it, all "
        "the later ones can.",
        "Make a smaller call for each of those two lists, add 1 to the first, and take the larger.",
    ],
    why="Keeping every number that fits can spoil a longer climb, so both choices must be tried.",
)
def longest_climb(numbers):
    """The longest climb

    Cross out as few numbers as you can, so that each one left is larger than the one before. Write
    `longest_climb(numbers)`, which says how many are left. So `longest_climb([1, 9, 2, 2, 3])`
    returns `3`, for 1, 2 and 3.
    """
    if not numbers:
        return 0
    larger = [number for number in numbers[1:] if number > numbers[0]]
    return max(1 + longest_climb(larger), longest_climb(numbers[1:]))
