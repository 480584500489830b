import pytest

from hanoi_course.in_browser.prerequisites import Cell, cells_to_run, note_run


def first(sources, ran=(), target=-1):
    """`ran` holds the indexes of cells that have run, or an index with the source it had then."""
    cells = [Cell(str(index), source) for index, source in enumerate(sources)]
    history = [cells[each] if isinstance(each, int) else Cell(*each) for each in ran]
    variables = {}
    for cell in history:
        note_run(cell, variables)
    found = cells_to_run(cells[:target], cells[target], variables, set(history))
    return [int(cell.id) for cell in found]


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["n = 0\nwhile True: n += 1", "for n in range(3): print(n)"], []),
        (["def f(): return g()", "def g(): return 1", "f()"], [0, 1]),
        (["def f(): return f()", "def f(): return f()", "f()"], [1]),
        (["def g(): 1", "def f(): g()", "def g(): 2", "f()"], [0, 1, 2]),
        (["def f(): 1", "f = cache(f)", "f()"], [0, 1]),
        (["class A:\n def m(self): g()", "a = A()", "def g(): 1", "a.m()"], [0, 1, 2]),
        (["x = 1", "x += 1", "print(x)", "x"], [0, 1]),
        (["x = 1", "if c: x = 2", "x"], [0, 1]),
        (["x = []", "x.append(1)", "y = x.pop()", "del x[0]", "len(x)", "x"], [0, 1, 2, 3]),
        (["x = g()", "next(x)", "list(x)"], [0, 1]),
        (["x = []", "def add(to): to.append(1)", "add(x)", "x"], [0, 1, 2]),
        (["n = 0", "def f():\n global n\n n += 1", "f()", "n"], [0, 1, 2]),
        (["memo = {}", "def f(n): memo[n] = 1", "f(1)", "memo"], [0, 1, 2]),
        (["def f(n): return f(n)", "f(1)", "f(2)"], [0]),
        (["from k import check", "def f(n)\n check", "check(f)"], [0, 1]),
        (["import sys\nsys.setrecursionlimit(5000)", "from math import *", "1"], [0, 1]),
        (["%time x = 1", "x"], [0]),
    ],
)
def test_what_a_cell_needs_at_first_and_that_it_then_needs_nothing(sources, expected):
    assert first(sources) == expected
    assert first(sources, expected) == []
    assert first(sources, [*expected, len(sources) - 1]) == []


def test_an_edited_cell_runs_again_with_what_was_made_from_it():
    assert first(["x = 2", "y = x", "z = 1", "y + z"], [("0", "x = 1"), 1, 2]) == [0, 1]


def test_an_edited_change_starts_from_a_fresh_value():
    assert first(["x = []", "x.append(2)", "x"], [0, ("1", "x.append(1)")]) == [0, 1]


def test_a_name_that_a_cell_below_took_is_defined_again():
    assert first(["def f(): 1", "f()", "def f(): 2"], [0, 2], target=1) == [0]


def test_a_cell_that_is_run_again_goes_on_until_a_cell_above_changes():
    assert first(["x = g(1)", "next(x)"], [0, 1, 1]) == []
    assert first(["x = g(2)", "next(x)"], [("0", "x = g(1)"), 1, 1]) == [0]
