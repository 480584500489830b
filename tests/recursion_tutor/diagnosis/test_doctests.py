"""`diagnose(function)` on a function whose docstring holds examples."""

import pytest

from hanoi_kit import diagnose
from tests.recursion_tutor.diagnosis.support import define

TOTAL = ">>> f(0)\n0\n>>> f(n=3)\n6"


def verdict_on(examples, body, parameters="n"):
    lines = ['"""', *examples.splitlines(), '"""', *body.splitlines()]
    function, line = define(f"def f({parameters}):\n    " + "\n    ".join(lines))
    return diagnose(function), line


@pytest.mark.parametrize(
    ("examples", "body"),
    [
        (TOTAL, "return n and n + f(n - 1)"),
        ('>>> f(2)\n"**"', "return '*' * n"),
        (">>> k = 2\n>>> sorted(f(k))\n[0, 1]", "return {*range(n)}"),
        (">>> list(f(2))\n[0, 1]", "yield from range(n)"),
        (">>> f(2)\n2\n1", "if n:\n    print(n)\n    f(n - 1)"),
        (">>> f(1)\n1", "print(n)"),
        (">>> f(-1)\nTraceback (most recent call last):\nValueError: no", "raise ValueError('no')"),
        (">>> x = [1]; f(x); x\n[]", "n.pop()"),
        (">>> f(1)\nTraceback (most recent call last):\nRecursionError: too deep", "f(n)"),
        (">>> f(1)\nrange(0, 1)", "return range(n)"),
    ],
)
def test_a_function_that_does_as_its_examples_show_is_right(examples, body):
    assert verdict_on(examples, body)[0].status == "right"


@pytest.mark.parametrize(
    ("examples", "body", "kind"),
    [
        (TOTAL, "if n == 0:\n    return 1  # here\nreturn n + f(n - 1)", "wrong-base-case"),
        (TOTAL, "if n == 0:\n    return 0\nreturn n * f(n - 1)  # here", "wrong-step"),
        (TOTAL, "return n + f(n - 1)  # here", "endless-recursion"),
        (TOTAL, "if n == 0:\n    return 0\nn + f(n - 1)  # here", "lost-result"),
        (">>> f(2)\n2\n1", "if n:\n    print(n)\n    f(n - 2)  # here", "wrong-step"),
        (">>> sorted(f(2))\n[0, 1]", "return [n]  # here", "wrong-result"),
        (">>> sorted(f(2))\n[0, 1]", "return [n / 0]  # here", "crash"),
    ],
)
def test_one_that_does_not_is_explained(examples, body, kind):
    verdict, line = verdict_on(examples, body)
    assert (verdict.mistake, verdict.line) == (kind, line), verdict.message


@pytest.mark.parametrize("step", ["n + f(n - 1)", "total = f(n - 1) + n", "print(n + f(n - 1))"])
def test_a_call_that_raised_is_never_said_to_have_returned(step):
    message = verdict_on(TOTAL, f"if n == 0:\n    return 0\n{step}")[0].message
    assert "`f(n=3)` raised an error" in message and "`f(n=3)` returned" not in message


@pytest.mark.parametrize("examples", [">>> f(unknown)\n1", ">>>f(1)\n1", ">>> f(1\n1"])
def test_a_broken_example_is_not_held_against_the_function(examples):
    assert verdict_on(examples, "return n")[0].status == "unclear"


def test_a_function_with_examples_is_held_to_those_and_not_tried_as_a_solver():
    body = "if n:\n    f(n - 1, a, b, c)\n    print(a, '->', c)\n    f(n - 1, b, a, c)"
    verdict, _ = verdict_on(">>> f(1, 'A', 'B', 'C')\nA -> C", body, "n, a, b, c")
    assert verdict.passed and verdict.message == "`f` agrees with the 1 example in it."


def test_a_function_that_only_looks_like_a_solver_is_right():
    verdict, _ = verdict_on(
        ">>> f(2, 0, 1, 2)\n[(0, 2), (0, 2)]", "return [(a, c)] * n", "n, a, b, c"
    )
    assert verdict.passed


@pytest.mark.parametrize(
    ("examples", "body"),
    [(">>> f(2)\n[1, 0]", "return [*range(n)]"), (">>> f(2)\n1\n0", "print(*range(n), sep='\\n')")],
)
def test_another_order_is_right_only_with_any_order(examples, body):
    verdict, _ = verdict_on(examples, body)
    assert (verdict.status, verdict.line) == ("wrong", None) and "order" in verdict.message
    assert diagnose(verdict.function, any_order=True).passed


def test_a_method_does_not_hide_the_built_in_of_its_name():
    source = 'class Bag:\n def sum(self):\n  """\n  >>> sum([Bag().sum()])\n  1\n  """\n  return 1'
    assert diagnose(define(source, "Bag.sum")[0]).passed
