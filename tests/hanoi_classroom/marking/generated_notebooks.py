"""Seeded notebooks whose marks are known in any sandbox: answers among lines that fail."""

import random

from tests.hanoi_classroom.helpers import SUM, add, bare, solved, without

POINTS = {"sum-to": 2, "deepest-stack": 4}
HELPED = (
    "def plus(a, b):\n    return a + b\ndef sum_to(n):\n    return n and plus(n, sum_to(n - 1))"
)
RIGHT_AND_WRONG = {
    "sum-to": (
        [SUM, HELPED, f"from functools import lru_cache\n@lru_cache\n{SUM}"],
        [
            "def sum_to(n):\n    return 7",
            "def sum_to(n):\n    return n + sum_to(n)",
            "def sum_to(n):\n    return n and n + sum_to(n - 1) / 0",
            "def sum_to(n):\n    return sum(range(n + 1))",
            HELPED.replace("a + b", "a * b"),
        ],
    ),
    "deepest-stack": (
        ['deepest = {"4 disks": 4, "10 disks": 10}'],
        ['deepest = {"4 disks": 15, "10 disks": 1023}', "deepest = 5"],
    ),
}
FAILING_LINES = [
    *("%run helpers.py", "%autosave 60", "%clear", "%matplotlib inline", "%cd C:\\work", "sum_to?"),
    *("!ls", "!echo it's (mine", "files = !ls", "get_ipython().system('ls')", "%timeit sum_to(3)"),
    *("1 / 0", "oops", "assert sum_to(3) == -1", "raise KeyboardInterrupt", "exit()", "input()"),
    *("import no_such_package", "from no_such_package import *", "open('notes.txt')"),
    *("total = sum_to(int(input()))", "import getpass; getpass.getuser().oops"),
    "import IPython; IPython.get_ipython().run_line_magic('clear', '')",
]


def generated(seed):
    """A notebook, and its score on each exercise. Even seeds have `sum-to` right."""
    chance = random.Random(seed)

    def failing():
        return "\n".join(chance.sample(FAILING_LINES, chance.randint(1, 3)))

    scores = {"sum-to": 1 - seed % 2, "deepest-stack": chance.randint(0, 1)}
    answers = {id: chance.choice(RIGHT_AND_WRONG[id][1 - scores[id]]) for id in POINTS}
    notebook = solved(POINTS, **{id: f"{failing()}\n{answers[id]}\n{failing()}" for id in POINTS})
    for cell in "setup", "sum-to-check", "progress":
        notebook = add(notebook, cell, failing())
    return chance.choice([notebook, bare(notebook), without(notebook, "check")]), scores
