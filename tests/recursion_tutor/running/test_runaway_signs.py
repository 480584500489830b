"""Where the stack runs out before the guard's count, only a sign of a runaway makes it endless."""

import re

import pytest

from recursion_tutor.diagnose import diagnose_like
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import judge, run_answer
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.running.runner import run
from tests.recursion_tutor.diagnosis import support

# A real stack's size depends on the Python, so `down` stands for a built-in with little room.
SMALL_STACK = """
import sys
def down(function, *args):
    frame, depth = sys._getframe(), 0
    while frame:
        frame, depth = frame.f_back, depth + (frame.f_code.co_name == "down")
    if depth > 150:
        raise RecursionError
    return function(*args)
"""

# Each counts a list's items, by calls whose own arguments don't show the problem getting smaller.
PROGRESS_OUT_OF_SIGHT = {
    "an index into an outer list": """
def f(items):
    def count(i): return i < len(items) and 1 + down(count, i + 1)
    return count(0)""",
    "an outer variable": """
def f(items):
    left = len(items)
    def count():
        nonlocal left
        left -= 1
        return left >= 0 and 1 + down(count)
    return count()""",
    "an iterator": """
def count(rest): return next(rest, 0) and 1 + down(count, rest)
def f(items): return count(iter(items))""",
    "a copy that is used up": """
def count(rest): return len(rest) and rest.pop() and 1 + down(count, rest)
def f(items): return count(list(items))""",
    "an object": """
class Reader:
    def __init__(self, left): self.left = left
    def count(self):
        self.left -= 1
        return self.left >= 0 and 1 + down(self.count)
def f(items): return Reader(len(items)).count()""",
}


def define(source):
    library, names = {}, {}
    exec(compile(SMALL_STACK, "site-packages/small_stack.py", "exec"), library)
    names["down"] = library["down"]
    exec(compile(source, "<answer>", "exec"), names)
    return names["f"]


def nested(levels):
    value = []
    for _ in range(levels):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("source", "argument"),
    [
        ("def f(n): return n and 1 + down(f, n - 1)", 200),
        ("def f(n): return n and 1 + down(f, n + 1)", -200),
        ("def f(n): return n and 1 + down(f, n - 0.25)", 50),
        ("def f(n, i=0): return down(f, n, i + 1) if i < n else i", 200),
        ("def f(n, total=0): return down(f, n - 1, total - n) if n else total", 200),
        ("def f(items): return items and down(f, items[1:])", [7] * 200),
        ("def f(items, total=0): return down(f, items[1:], total - 1) if items else 0", [7] * 200),
        ("def f(items): return items and items.pop() and down(f, items)", [7] * 160),
        ("def f(tree): return tree and down(f, tree[0])", nested(400)),
        ("def f(n): return n and down(g, n)\ndef g(n): return down(f, n - 1)", 100),
        *((source, [7] * 200) for source in PROGRESS_OUT_OF_SIGHT.values()),
    ],
)
def test_a_recursion_that_would_end_only_ran_out_of_stack(source, argument):
    assert run(define(source), argument).stopped == "stack"


@pytest.mark.parametrize(
    ("source", "argument"),
    [
        ("def f(n): return down(f, n)", 1000),
        ("def f(n): return down(f, n // 2)", 1000),
        ("def f(n): return down(f, n - 1)", 3),
        ("def f(n): return down(f, n - 1)", 140),
        ("def f(n): return n and down(f, n - 2)", 201),
        ("def f(n): return n and down(f, n + 1)", 3),
        ("def f(n, product=1): return down(f, n - 1, product * 2)", 3),
        ("def f(n, path=[]): return path.append(n) or down(f, n - 1)", 3),
        ("def f(items): return down(f, items[1:])", [1, 2]),
        ("def f(items): return items and down(f, items)", [1, 2]),
        ("def f(*items): return down(f, *items, 1)", 1),
    ],
)
def test_a_runaway_is_still_one(source, argument):
    assert run(define(source), argument).stopped == "depth"


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize(
    ("body", "status", "kind"),
    [
        ("n and 1 + down(f, n - 1)", "unclear", "too-deep"),
        ("1 + down(f, n - 1)", "wrong", "endless-recursion"),
    ],
)
def test_the_verdict_says_only_what_was_shown(body, status, kind, partial):
    answer, cases = define(f"def f(n): return {body}"), [(3,), (500,)]
    check = Cases(cases, reference=abs)
    exercise = Exercise(id="f", title="F", kind="write", name="f", check=check, partial=partial)
    checked = judge(exercise, run_answer(exercise, answer))
    for verdict in checked, diagnose_like(answer, like=abs, cases=cases):
        assert (verdict.status, verdict.mistake) == (status, kind)


@pytest.mark.parametrize("source", PROGRESS_OUT_OF_SIGHT.values(), ids=PROGRESS_OUT_OF_SIGHT)
def test_calls_that_look_alike_on_a_huge_case_are_not_called_endless(source):
    function, _ = support.define(re.sub(r"down\(([\w.]+)(?:, )?", r"\1(", source))
    assert diagnose_like(function, like=len, cases=[([7] * 30,)]).status == "right"
    verdict = diagnose_like(function, like=len, cases=[([7] * 3000,)])
    assert (verdict.status, verdict.mistake) == ("unclear", "too-deep")
