"""What a verdict says is run, on a sample of the mutants and of learners' shapes."""

import json
import math
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from hanoi_kit import diagnose
from recursion_tutor.diagnosis.faults import find_fault
from recursion_tutor.diagnosis.problem import ReferenceProblem
from tests.recursion_tutor.diagnosis.support import define
from tools.false_statements import false_statements
from tools.learner_shapes import score, shapes
from tools.recursion_mutants import recursions, slips

SHAPES = {shape.name: shape for shape in shapes("developed on")}
BROKEN = [name for name, shape in SHAPES.items() if shape.lines]


@pytest.mark.parametrize("name", Random(1).sample(BROKEN, 12))
def test_nothing_false_is_said_of_a_broken_shape(name):
    scored = score(SHAPES[name])
    assert not scored.verdict.passed and not scored.false_statements, scored


def test_every_right_shape_is_passed():
    assert [n for n in SHAPES if n not in BROKEN and not score(SHAPES[n]).verdict.passed] == []


@pytest.mark.parametrize("recursion", Random(2).sample(recursions(), 5), ids=lambda each: each.name)
def test_nothing_false_is_said_of_a_mutant(recursion):
    for slip in Random(3).choices(list(slips(recursion)), k=3):
        made = partial(recursion.with_options, slip.source)
        function, options = made()
        assert not false_statements(diagnose(function, **options), slip.source, made), slip.source


@pytest.mark.parametrize(
    "lie",
    [
        "`f(0)` returned `7`.",
        "`f(0)` raised an error: `KeyError: 0`.",
        "`f(0)` returned `5`, but it should return `2`.",
        "Your base case is right.",
        "Your step is right.",
        "That line prints.",
        "`f(0)` printed nothing, but it should print nothing.",
        "Look at line 1 (`return 5`).",
        {"tree": [(0, "f(1)", "6", "right")]},
    ],
)
def test_the_checker_notices_a_false_statement(lie):
    source = "def f(n):\n if n == 0:\n  return 5\n return n + f(n - 1)"

    def made():
        return define(source)[0], {"like": math.factorial, "cases": [0, 3]}

    verdict = diagnose(made()[0], **made()[1])
    assert not false_statements(verdict, source, made)
    lying = replace(verdict, **{"message" if isinstance(lie, str) else "exhibit": lie})
    assert false_statements(lying, source, made)


@pytest.mark.parametrize(
    "name",
    [
        *("digit-sum-global", "hailstone-doctest", "max-no-empty-case", "or-with-bare-value"),
        *("queens-no-unplace", "rebinds-argument", "pascal-row-edge", "height-one-side"),
        *("koch-wrong-turn", "class-level-list", "combos-no-pop", "quick-pivot-kept"),
        *("collatz-global-else", "min-depth-null", "chain-end-rebound"),
    ],
)
def test_a_fault_that_is_more_than_one_token_gets_its_line(name):
    assert score(SHAPES[name]).verdict.line in SHAPES[name].lines


def test_one_right_base_case_does_not_clear_another():
    assert "base case is right" not in score(SHAPES["two-bases-one-wrong"]).verdict.message


@pytest.mark.parametrize("name, is_told", [("return-append", True), ("combos-no-pop", False)])
def test_only_a_line_that_uses_what_append_gives_is_told_of_it(name, is_told):
    assert ("`append` changes" in score(SHAPES[name]).verdict.message) == is_told


def test_a_step_is_not_praised_where_a_wrong_test_sends_it_the_base_case():
    function, _ = define("def f(n):\n if n != 0:\n  return 1\n return n * f(n - 1)")
    verdict = diagnose(function, like=math.factorial, cases=[2, 3, 5])
    assert verdict.line == 2 and "step is right" not in verdict.message


def test_a_step_is_not_praised_where_it_runs_the_faulty_line_too():
    function, _ = define("def f(xs):\n n = 0\n for x in xs:\n  n += f(x)\n return n")
    cases = [([],), ([[]],), ([[], [[]]],)]
    verdict = diagnose(function, like=lambda xs: str(xs).count("["), cases=cases)
    assert verdict.certain and "step is right" not in verdict.message


def test_an_empty_line_too_many_is_shown():
    function, _ = define("def f(n):\n if n >= 0:\n  f(n - 1)\n  print('-' * n)")
    verdict = diagnose(function, like=lambda n: print("-") if n else None, cases=[0, 1])
    assert "printed an empty line, but it should print nothing" in verdict.message


def test_another_order_blames_no_line_and_is_right_with_any_order():
    function, options = SHAPES["subsets-alias-right"].define()
    verdict = diagnose(function, **options | {"any_order": False})
    assert (verdict.mistake, verdict.line) == ("wrong-result", None)
    assert diagnose(function, **options).passed


def test_any_order_keeps_each_argument_in_its_place():
    def onto_second(a, b):
        b.extend(a[::-1])

    def onto_first(a, b):
        a.extend(b)

    cases = [([1, 2], [3])]
    assert diagnose(onto_second, like=lambda a, b: b.extend(a), cases=cases, any_order=True).passed
    assert not diagnose(onto_first, like=onto_second, cases=cases, any_order=True).passed


def test_a_judge_is_not_asked_about_a_call_outside_the_problem():
    function, _ = define("def f(n): return f(n - 2) + 2 if n > 0 else 0")
    problem = ReferenceProblem([(0,), (3,)], judge=lambda got, n: got == n)
    finding = find_fault(function, problem)
    assert finding.arguments == (1,) and json.dumps(dict(finding.facts))


def test_a_mend_that_fits_one_case_is_not_certain():
    function, _ = define('def f(n):\n """\n >>> f(2)\n 3\n """\n return n and 1 + f(n - 1)')
    verdict = diagnose(function)
    assert verdict.line and not verdict.certain


def test_a_run_that_meets_a_backstop_shows_its_first_calls():
    verdict = score(SHAPES["power-slash"]).verdict
    assert (verdict.status, verdict.line) == ("unclear", 4) and "power(2, 0.5)" in verdict.message


def test_a_case_that_is_nested_too_deep_to_copy_is_refused():
    nested = []
    for _ in range(100_000):
        nested = [nested]
    with pytest.raises(ValueError, match="nested"):
        diagnose(len, like=len, cases=[(nested,)])
