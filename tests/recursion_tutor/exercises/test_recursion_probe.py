"""A function uses recursion if the smaller call's result does the work."""

import pytest

from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import check_answer
from recursion_tutor.exercises.exercise import Exercise
from tests.recursion_tutor.exercises.test_checking import define


def sum_to(n):
    return n and n + sum_to(n - 1)


CHECK = Cases([(n,) for n in range(7)], sum_to, recursion=True)
SUMS = Exercise(id="sums", title="Sums", kind="write", name="f", check=CHECK)
FORMULA = "n * (n + 1) // 2"


@pytest.mark.parametrize(
    "source",
    [
        "def f(n): return n and n + f(n - 1)",
        "def f(n, acc=0): return f(n - 1, acc + n) if n else acc",
        "def f(n):\n def go(k): return k and k + go(k - 1)\n return go(n)",
        "def f(n): return go(n)\ndef go(k): return k and k + go(k - 1)",
        "def f(n): return n and n + g(n - 1)\ndef g(n): return f(n)",
        "from functools import cache\n@cache\ndef f(n): return n and n + f(n - 1)\nf(9)",
        "m = {0: 0}\ndef f(n):\n if n not in m: m[n] = n + f(n - 1)\n return m[n]\nf(9)",
        "def f(n, m={}):\n if n not in m: m[n] = n and n + f(n - 1)\n return m[n]\nf(9)",
        "def f(n):\n go(n, out := [])\n return sum(out)\n"
        "def go(n, out):\n if n:\n  out.append(n)\n  go(n - 1, out)",
        "def f(n): return sum(go(n))\ndef go(n):\n if n:\n  yield n\n  yield from go(n - 1)",
    ],
)
def test_real_recursion_counts(source):
    assert check_answer(SUMS, define(source)).passed


@pytest.mark.parametrize(
    "source",
    [
        f"def f(n): return {FORMULA}",
        f"def f(n): return n and f(0) + {FORMULA}",
        f"def f(n): return n and 0 * f(n - 1) + {FORMULA}",
        f"def f(n):\n if n: f(n - 1)\n return {FORMULA}",
        f"def f(n):\n if n < 0: f(n + 1)\n return {FORMULA}",
        f"def f(n):\n go(n)\n return {FORMULA}\ndef go(n): return n and go(n - 1)",
        f"def f(n):\n def go(k): return k and go(k - 1)\n go(n)\n return {FORMULA}",
        f"def f(n):\n def go(k): return k and go(k - 1)\n return go(2) + {FORMULA}",
        f"def f(n, again=True): return f(n, False) if again else {FORMULA}",
        f"m = {{1: 1}}\ndef f(n): return m.get(n) or {FORMULA}",
    ],
)
def test_a_token_call_does_not(source):
    assert check_answer(SUMS, define(source)).mistake == "no-recursion"
