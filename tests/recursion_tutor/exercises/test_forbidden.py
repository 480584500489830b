"""What counts as using a forbidden word, in a notebook's own check and in marking alike."""

import pytest

from hanoi_classroom.marking.answer_source import answer_source
from hanoi_classroom.marking.placed_cells import PlacedCell
from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.exercises.forbidden import source_of_answer, verdict_on_source
from tests.hanoi_course.exercises.support import run_cell

GIVEN = """\
class Bag:
    def __init__(self, items):
        self.items, self.max = [each for each in items], 0
    def size(self):
        return len(self.items) and 1 + Bag(self.items[1:]).size()
"""
USES = [
    ("for", "def f(x): return {i for i in x}"),
    ("for", "def g(x):\n for i in x: pass\ndef f(x): return g(x)"),
    ("for", "f = lambda x: [i for i in x]"),
    ("for", "def f(x): return f'{[i for i in x]}'"),
    ("while", "class H:\n def go(self):\n  while 0: pass\ndef f(x): return H().go()"),
    ("sorted", "order = sorted\ndef f(x): return order(x)"),
    ("sort", "def f(x): x.sort()"),
    ("product", "import itertools as it\ndef f(x): return it.product(x)"),
    ("product", "from itertools import product as p\ndef f(x): return p(x)"),
    ("product", "def f(x):\n from itertools import product as p\n return p(x)"),
    ("product", "from itertools import *\ndef f(x): return product(x)"),
    ("math", "from math import sqrt\ndef f(x): return sqrt(x)"),
    ("for", "from functools import cache\ndef f(x): return [i for i in x]\nf = cache(f)"),
    ("recursion", "def g(x): return f(x)\ndef f(x): return g(x)"),
    ("recursion", "def f(x): return list(map(f, x))"),
    ("recursion", "f = lambda x: x and f(x - 1)"),
    ("recursion", "class H:\n def go(self): return self.left.go()\ndef f(x): return H().go()"),
]
DOES_NOT = [
    ("for", "def f(x):\n 'for each'\n return x  # no for here"),
    ("for", "def f(x): return Bag(x)"),
    ("for", "def f(x): return x\nfor i in []: f(i)"),
    ("for", "def g(x): return [i for i in x]\ndef f(x): return g(x)\ndef f(x): return x"),
    ("for", f"{GIVEN}    def mine(self): pass\ndef f(x): return Bag(x)"),
    ("product", "def f(x):\n product = 1\n return product"),
    ("product", "def product(x): return x\ndef f(x): return product(x)"),
    ("product", "from itertools import chain, product\ndef f(x): return chain(x)"),
    ("max", "def f(x): return Bag(x).max"),
    ("list", "def f(x: list) -> list: return x"),
    ("in", "def f(x): return [i for i in x]"),
    ("recursion", "def f(x): return Bag(x).size()"),
    ("recursion", "def f(x):\n f = x\n return f"),
    ("recursion", "def f(x): return f.memo\nf.memo = {}"),
    ("recursion", "class H:\n def pop(self): return self.items.pop()\ndef f(x): return H()"),
    ("recursion", "def g():\n def h(): pass\n h()\ndef f(x):\n def h(): g()\n h()"),
]


def from_the_function(code):
    names = {"__name__": "__main__"}
    run_cell(GIVEN, names)
    run_cell(code, names)
    return source_of_answer(names["f"])


def from_the_cells(code):
    lines = [(0, line, line) for line in range(1, 20)]
    return answer_source([PlacedCell(code, True, "f", True, False)], lines, "f")


@pytest.mark.parametrize("read", [from_the_function, from_the_cells])
@pytest.mark.parametrize(("word", "code"), USES + DOES_NOT)
def test_only_a_real_use_counts(read, word, code):
    exercise = Exercise(
        id="f", title="F", kind="write", name="f", check=Check(), given=GIVEN, forbid=(word,)
    )
    verdict = verdict_on_source(exercise, read(code))
    assert (verdict and verdict.mistake) == ("forbidden" if (word, code) in USES else None)
