"""Nothing endless or huge hangs a picture."""

from collections.abc import Mapping
from itertools import count, cycle, repeat

import pytest

import hanoi_kit as kit

ENDLESS = {
    "ones": lambda: repeat(1),
    "numbers": count,
    "range": lambda: range(1, 10**30),
    "run": lambda: kit.solve_tree(64),
    "moves": lambda: cycle([("A", "B"), ("B", "A")]),
    "table": lambda: Squares(),
}
PLACES = {
    "state": kit.plot_pegs,
    "peg": lambda it: kit.plot_pegs({"A": it}),
    "path": lambda it: kit.plot_frames(1, path=it),
    "move": lambda it: kit.plot_frames(1, path=[it]),
    "peg on a path": lambda it: kit.plot_states(1, path=[{"A": it}]),
    "start": lambda it: kit.plot_states(1, start={"A": it}),
    "curves": kit.plot_growth,
    "curve": lambda it: kit.plot_growth({"a": it}),
    "n": kit.plot_tree,
    "ax": lambda it: kit.plot_depth(1, ax=it),
    "gif": lambda it: kit.save_gif(1, it),
    "board": lambda it: kit.explore_search(max, it, []),
    "choices": lambda it: kit.explore_search(max, 4, it),
}


class Squares(Mapping):
    def __getitem__(self, key):
        return key * key

    def __iter__(self):
        return count()

    def __len__(self):
        return 10**18


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("endless", ENDLESS)
def test_it_is_refused(endless, place):
    with pytest.raises((TypeError, ValueError)):
        PLACES[place](ENDLESS[endless]())


def test_a_number_too_large_to_chart_is_refused():
    with pytest.raises(ValueError, match="logarithms"):
        kit.plot_growth({"moves": {2000: 2**2000}})
