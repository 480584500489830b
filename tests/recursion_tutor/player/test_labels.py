"""The tree of real code: what labels a call, and what is folded away."""

import gc
from dataclasses import dataclass
from functools import wraps
from typing import NamedTuple

import pytest

from hanoi_kit import explore_search, trace


def tree(player):
    """Each node's row and label."""
    return [(row, label) for _, _, row, label, _ in player.scene(0, 0, 0)["tree"]["nodes"]]


def depth(self):
    return 1 + max([child.depth() for child in (self.left, self.right) if child], default=0)


@dataclass
class Node:
    left: object
    value: int
    right: object
    depth = depth


class Triple(NamedTuple):
    left: object
    value: int
    right: object
    depth = depth


@pytest.mark.parametrize("kind", [Node, Triple])
def test_equal_nodes_are_told_apart(kind):
    root, name = kind(kind(None, 1, None), 5, kind(None, 1, None)), kind.__name__
    labels = [f"depth({name}(5))", f"depth({name}(1))", f"depth({name}(1)#2)"]
    assert tree(trace(root.depth)) == list(zip([0, 1, 1], labels, strict=True))


def test_an_object_that_is_the_same_in_every_call_is_left_out():
    class Walker:
        def __init__(self):
            self.name = "w"

        def down(self, n):
            return n and self.down(n - 1)

    assert tree(trace(Walker().down, 1)) == [(0, "down(1)"), (1, "down(0)")]


def orders(items):
    chosen, found = [], []

    def search():
        if len(chosen) == len(items):
            found.append(chosen[:])
        for item in items:
            if item not in chosen:
                chosen.append(item)
                search()
                chosen.pop()

    search()
    return found


def test_a_closure_is_labelled_with_its_choices():
    traced = trace(orders, [1, 2])
    assert [label for _, label in tree(traced)[1:]] == [
        f"search(chosen={chosen})" for chosen in ([], [1], [1, 2], [2], [2, 1])
    ]
    assert traced.timeline.calls[4].text == "search() with chosen=[2], found=[[1, 2]]"


def test_a_second_variable_tells_apart_calls_with_the_same_choices():
    chosen, i = [], 0

    def search():
        nonlocal i
        if i == 0:
            i = 1
            search()
            chosen.append("x")
            search()
            chosen.pop()

    labels = [label for _, label in tree(trace(search))]
    assert labels == [
        "search(i=0, chosen=[])",
        "search(i=1, chosen=[])",
        "search(i=1, chosen=['x'])",
    ]


def memoised(function):
    memo = {}

    @wraps(function)
    def wrapper(*args):
        key = repr(args)
        if key not in memo:
            memo[key] = function(*args)
        return memo[key]

    return wrapper


class Memoised:
    def __init__(self, function):
        self.function, self.memo = function, {}

    def __call__(self, n):
        if n not in self.memo:
            self.memo[n] = self.function(n)
        return self.memo[n]


@pytest.mark.parametrize("decorator", [memoised, Memoised])
def test_a_wrapper_folds_away(decorator):
    @decorator
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    traced = trace(fib, 3)
    assert tree(traced) == [(0, "fib(3)"), (1, "fib(2)"), (2, "fib(1)"), (2, "fib(0)")]
    assert traced.calls == 9 and "4 calls (and 5 more" in repr(traced)


def test_a_wrapped_search_is_labelled_with_its_choices():
    @memoised
    def place(n, queens):
        return queens if len(queens) == n else place(n, [*queens, 1])

    assert tree(explore_search(place, 2, [])) == [(0, "start"), (1, "1"), (2, "1")]


def test_functions_that_call_each_other_stay():
    def ping(n):
        return n and pong(n)

    def pong(n):
        return ping(n - 1)

    assert tree(trace(ping, 1)) == [(0, "ping(1)"), (1, "pong(1)"), (2, "ping(0)")]


def test_with_no_recursion_only_constructors_and_a_loops_helpers_fold_away():
    def less(n):
        return n - 1

    def step(n):
        return less(n)

    def finish(n):
        return n

    def loop(n):
        Memoised(less)
        while n:
            n = step(n)
        return finish(n)

    traced = trace(loop, 1)
    assert tree(traced) == [(0, "loop(1)"), (1, "finish(0)")]
    assert traced.timeline.folded == {"__init__": 1, "step": 1, "less": 1}


def test_a_dict_is_shown_in_its_own_order():
    assert tree(trace(lambda folder: 0, {"b": 1, "a": 2}))[0][1].endswith("({'b': 1, 'a': 2})")


def test_garbage_collection_is_left_as_it_was():
    before = gc.get_threshold()
    with pytest.raises(TypeError):
        trace(3)
    assert gc.get_threshold() == before
