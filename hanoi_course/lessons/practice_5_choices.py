"""Choices

Make the first choice in every way that you can, and let a smaller call make the rest. Then add
the answers up, join them together, or keep the best.
"""

from itertools import combinations, product

from recursion_tutor.exercises.authoring import exercise


@exercise(
    cases=[(stairs,) for stairs in range(11)],
    points=1,
    minutes=3,
    hints=[
        "What can your first stride be, and how many stairs does each leave?",
        "Add the ways for `stairs - 1` and `stairs - 3`. No stairs left is one way, and fewer "
        "than none is no way.",
    ],
    why="Every way starts with exactly one of the strides, so adding counts each way once.",
)
def ways_upstairs(stairs):
    """Short and long strides

    Each stride takes you up 1 stair or 3. Write `ways_upstairs(stairs)`, the number of ways to land
    exactly at the top. So `ways_upstairs(4)` returns `3`, for 1 1 1 1, 1 3 and 3 1. Standing still
    is a way too: `ways_upstairs(0)` returns `1`.
    """
    if stairs < 0:
        return 0
    if stairs == 0:
        return 1
    return ways_upstairs(stairs - 1) + ways_upstairs(stairs - 3)


@exercise(
    cases=[(east, north) for east in range(5) for north in range(5)],
    starter="""
        def routes_across(east, north):
            if east == 0 and north == 0:
                return 1
            return routes_across(east - 1, north) + routes_across(east, north - 1)
    """,
    points=2,
    minutes=3,
    hints=[
        "Which calls does `routes_across(0, 1)` make? Do both get nearer to the base case?",
        "Once either distance is 0, there is no choice left: the one route is straight on.",
    ],
    why="Every branch must reach a base case. It isn't enough that one of them does.",
)
def routes_across(east, north):
    """Across town

    You must walk some blocks east and some north, in any order. `routes_across(east, north)` should
    count the routes. Once it is fixed, `routes_across(2, 1)` returns `3`. Now it walks off the map.
    Fix it.
    """
    if east == 0 or north == 0:
        return 1
    return routes_across(east - 1, north) + routes_across(east, north - 1)


def is_every_toss(result, n):
    return sorted(result) == ["".join(tosses) for tosses in product("HT", repeat=n)]


@exercise(
    cases=[(n,) for n in range(6)],
    judge=is_every_toss,
    points=2,
    minutes=5,
    hints=[
        "Given every outcome of `n - 1` tosses, how do you make those of `n`?",
        'Put `"H"` before each, and then `"T"`. No tosses have one outcome, the empty string.',
    ],
    why='The base case is `[""]`. With `[]` there would be nothing to build on, at any size.',
)
def coin_outcomes(n):
    """Heads and tails

    Write `coin_outcomes(n)`, which lists every outcome of `n` tosses, in any order. So
    `coin_outcomes(2)` returns `["HH", "HT", "TH", "TT"]`, and `coin_outcomes(0)` returns `[""]`.
    """
    if n == 0:
        return [""]
    shorter = coin_outcomes(n - 1)
    return ["H" + rest for rest in shorter] + ["T" + rest for rest in shorter]


@exercise(
    cases=[(w, t) for w in ([], [2], [1, 3], [4, 2, 3], [5, 3, 3, 8]) for t in range(8)]
    + [([5, 3, 3, 8], total) for total in (9, 11, 12, 19, 20)],
    points=3,
    minutes=7,
    hints=[
        "You use the first weight or you don't. What must the others add up to in each case?",
        "`total - weights[0]`, or still `total`. It is enough that either smaller call succeeds.",
        "With no weights left, the answer is whether `total` is 0.",
    ],
    why="Take it or leave it: two calls for each item try every selection, and `or` stops early.",
)
def can_weigh(weights, total):
    """Make the weight

    Write `can_weigh(weights, total)`, which says whether some of the weights, each used at most
    once, add up to exactly `total`. So `can_weigh([4, 2, 3], 5)` returns `True`, and
    `can_weigh([4, 2, 3], 8)` returns `False`. Using none of them makes 0.
    """
    if not weights:
        return total == 0
    return can_weigh(weights[1:], total - weights[0]) or can_weigh(weights[1:], total)


def is_every_team(result, players, size):
    return sorted(result) == sorted("".join(team) for team in combinations(players, size))


@exercise(
    cases=[("ABCDE"[:count], size) for count in range(6) for size in range(4)],
    judge=is_every_team,
    starter="""
        def pick_teams(players, size):
            if players == "":
                return []
            if size == 0:
                return [""]
            with_first = []
            for team in pick_teams(players[1:], size - 1):
                with_first.append(players[0] + team)
            return with_first + pick_teams(players[1:], size)
    """,
    points=3,
    minutes=6,
    hints=[
        "What is the call that follows picking the last player to complete a team?",
        'It is `pick_teams("", 0)`, which fits both base cases. Which of the two is right for it?',
    ],
    why="Where two base cases overlap, the first one wins, so their order is part of the answer.",
)
def pick_teams(players, size):
    """Never picked

    Each letter of `players` is a player. `pick_teams(players, size)` should list every team of that
    size, each with its letters in the order given. Once it is fixed, `pick_teams("ABC", 2)` returns
    `["AB", "AC", "BC"]`. Now the last player is never picked. Fix it.
    """
    if size == 0:
        return [""]
    if players == "":
        return []
    with_first = []
    for team in pick_teams(players[1:], size - 1):
        with_first.append(players[0] + team)
    return with_first + pick_teams(players[1:], size)


@exercise(
    cases=[([], 0), ([], 3), ([(2, 5)], 1), ([(2, 5)], 2), ([(2, 5)], 4), ([(1, 1), (1, 4)], 1)]
    + [([(3, 7), (2, 4), (2, 4)], room) for room in range(8)]
    + [([(5, 9), (1, 1), (4, 8), (3, 5), (2, 5)], room) for room in (4, 6, 7, 9, 15)],
    points=4,
    minutes=10,
    hints=[
        "If you pack the first thing, what problem is left? And if you don't?",
        "The other things, with less room or with the same room. Packing is a choice only if "
        "the thing fits.",
        "With no things the value is 0. Otherwise work out both choices, and return the larger.",
    ],
    why="It is take it or leave it again, with `max` to choose between the two answers.",
)
def best_bagful(things, room):
    """Pack the bag

    Each thing is a tuple `(weight, value)`, and your bag holds a weight of `room`. Write
    `best_bagful(things, room)`, the greatest value that you can carry. So
    `best_bagful([(3, 7), (2, 4), (2, 4)], 4)` returns `8`: the most valuable thing stays at home.
    """
    if not things:
        return 0
    weight, value = things[0]
    without = best_bagful(things[1:], room)
    if weight > room:
        return without
    return max(without, value + best_bagful(things[1:], room - weight))


WORDS = ["a", "an", "ant", "the", "then", "them", "hem", "me", "men", "end"]


def can_be_spelt(text, words):
    ends = {0}
    for start in range(len(text)):
        if start in ends:
            ends |= {start + len(word) for word in words if text.startswith(word, start)}
    return len(text) in ends


def is_a_spacing(result, text, words):
    if result is None:
        return not can_be_spelt(text, words)
    return isinstance(result, list) and set(result) <= set(words) and "".join(result) == text


@exercise(
    cases=[(text, WORDS) for text in ("", "a", "x", "an", "ax", "ant", "anthem", "theend")]
    + [(text, WORDS) for text in ("themen", "thenend", "anthemx", "themend", "meanant")],
    judge=is_a_spacing,
    points=4,
    minutes=12,
    hints=[
        "A word fits at the start, but the rest can't be split. What should happen next?",
        "Go on to the next word. Give up only when every word has been tried.",
        "An empty text gives `[]`. For each word that the text starts with, split the rest, and "
        "return at once if that is not `None`. After the loop, return `None`.",
    ],
    why="This is backtracking: `None` tells the caller to take its choice back and try another.",
)
def put_in_spaces(text, words):
    """Put the spaces back

    Write `put_in_spaces(text, words)`, which splits the text into a list of words from `words`, or
    gives `None` if it can't be done. A word may be used again, and any split that works is right.
    So `put_in_spaces("anthem", ["a", "an", "them"])` returns `["an", "them"]`, and an empty text
    gives `[]`.
    """
    if text == "":
        return []
    for word in words:
        if text.startswith(word):
            rest = put_in_spaces(text[len(word) :], words)
            if rest is not None:
                return [word] + rest
    return None


def is_every_bracketing(result, pairs):
    wanted = {""}
    for _ in range(pairs):
        wanted = {each[:at] + "()" + each[at:] for each in wanted for at in range(len(each) + 1)}
    return sorted(result) == sorted(wanted)


@exercise(
    cases=[(pairs,) for pairs in range(6)],
    judge=is_every_bracketing,
    points=5,
    minutes=15,
    hints=[
        "The first bracket closes somewhere. What can stand inside that pair, and what after it?",
        "Both parts are balanced strings, and between them they have `pairs - 1` pairs.",
        "For each way to share out `pairs - 1`, join every inside to every after, as "
        '`"(" + inside + ")" + after`. No pairs give `[""]`.',
    ],
    why="Each string splits in just one way at its first pair, so none is missed or made twice.",
)
def balanced_strings(pairs):
    """Every way to balance

    In a balanced string, each `(` is closed by a later `)`, and no bracket is left over. Write
    `balanced_strings(pairs)`, which lists every such string with that many pairs, once each and in
    any order. So `balanced_strings(2)` returns `["()()", "(())"]`, and `balanced_strings(0)`
    returns `[""]`.
    """
    if pairs == 0:
        return [""]
    found = []
    for within in range(pairs):
        for inside in balanced_strings(within):
            for after in balanced_strings(pairs - 1 - within):
                found.append("(" + inside + ")" + after)
    return found
