"""Kinds of answer that a check could misjudge, each tried on every exercise that it fits."""

import ast
import re
from textwrap import dedent, indent
from types import GeneratorType

import pytest

from hanoi_course.exercises.catalog import all_exercises, find, mark
from hanoi_course.exercises.cells import exercise_cells, starter
from tests.hanoi_course.exercises.support import name_of, run, verdict_on

FORMULA = """
    pegs = [source, spare, target] if n % 2 else [source, target, spare]
    for k in range(1, 2**n):
        yield pegs[(k & k - 1) % 3], pegs[((k | k - 1) + 1) % 3]
"""


def definition(exercise, source):
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return next((node for node in functions if node.name == exercise.name), None)


def calls_itself(exercise):
    node = definition(exercise, exercise.code)
    return node and any(getattr(each, "id", "") == node.name for each in ast.walk(node))


def prompt(exercise):
    return exercise_cells(exercise.id)[-3]["source"]


FUNCTIONS = [each for each in all_exercises().values() if definition(each, each.code)]
CACHEABLE = [e for e in FUNCTIONS if calls_itself(e) and not re.search(r"yield|print|pop", e.code)]
CACHEABLE = [e for e in CACHEABLE if "class " not in e.given]  # an object's repr is no key


@pytest.mark.parametrize("exercise", CACHEABLE, ids=name_of)
def test_a_cached_recursion_is_right_even_when_its_cache_is_full(exercise):
    names = run(exercise.id, exercise.code)
    real, memo = names[exercise.name], {}
    source = """
        def cached(function):
            from copy import deepcopy
            from functools import wraps
            @wraps(function)
            def wrapper(*args, **kwargs):
                if (key := repr((args, kwargs))) not in memo:
                    memo[key] = function(*args, **kwargs)
                return deepcopy(memo[key])
            return wrapper
    """
    names["memo"] = memo
    exec(dedent(source), names)
    names[exercise.name] = answer = names["cached"](real)
    for _ in range(2):
        assert (verdict := mark(exercise.id, answer)).passed, verdict.message


@pytest.mark.parametrize(
    ("id", "source"),
    [
        ("sum-to", "def sum_to(n): return n and sum_to(0) + sum(range(n + 1))"),
        ("count-moves", "def count_moves(n): return n and count_moves(0) + 2**n - 1"),
        ("count-moves", "def count_moves(n): return n and 0 * count_moves(n - 1) + 2**n - 1"),
        ("fix-never-ends", "def count_pairs(s):\n if s > 1: count_pairs(s - 2)\n return s // 2"),
        (
            "merge-sort",
            "def merge_sort(x):\n if x: merge_sort(x[1:])\n return merge(sorted(x), [])",
        ),
        (
            "count-up-order",
            "def count_up(n):\n if n: count_up(0)\n for k in range(n): print(k + 1)",
        ),
        ("gray-code", "def gray(n): return [f'{k ^ k >> 1:0{n}b}' for k in range(2**n)]"),
        (
            "yield-the-moves",
            "def each_move(n, source, spare, target):\n"
            f"    if n: yield from each_move(0, source, spare, target){FORMULA}",
        ),
    ],
)
def test_a_token_call_is_no_recursion(id, source):
    assert verdict_on(id, source).mistake == "no-recursion"


@pytest.mark.parametrize("id", ["alternating-solver", "tree-solver"])
def test_a_formula_is_not_the_method_that_was_asked_for(id):
    opening = starter(id).rpartition("\n")[0]
    verdict = verdict_on(id, opening + FORMULA)
    assert (verdict.status, verdict.mistake) == ("wrong", "other-method")


@pytest.mark.parametrize(
    ("stack", "push", "pop"),
    [
        ("[]", "stack = stack + [job]", "*stack, job = stack"),
        ("()", "stack = (job, *stack)", "job, stack = stack[0], stack[1:]"),
        ("deque()", "stack.appendleft(job)", "job = stack.popleft()"),
        ("Pile()", "stack.items.append(job)", "job = stack.items.pop()"),
        ("[]", "stack.append(dict(enumerate(job)))", "job = tuple(stack.pop().values())"),
    ],
)
def test_any_kind_of_stack_will_do(stack, push, pop):
    source = f"""
        from collections import deque
        class Pile:
            def __init__(self): self.items = []
            def __len__(self): return len(self.items)
        def walk_moves(n, source, spare, target):
            job, stack, moves = (n, source, spare, target), {stack}, []
            while job[0] or stack:
                if job[0]:
                    {push}
                    job = (job[0] - 1, job[1], job[3], job[2])
                else:
                    {pop}
                    moves.append((job[1], job[3]))
                    job = (job[0] - 1, job[2], job[1], job[3])
            return moves
    """
    assert (verdict := verdict_on("tree-solver", source)).passed, verdict.message


def test_each_of_two_functions_earns_its_half():
    one = "def count_one(n): return n if n < 2 else 2 * count_one(n - 1) + 2 * count_one(n - 2) + 3"
    for two in "", "def count_two(n): ...", "def count_two(n): return count_one(n + 1) // 2":
        verdict = verdict_on("clockwise-counts", f"{one}\n{two}")
        assert (verdict.status, verdict.score) == ("wrong", 0.5), two


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=name_of)
def test_a_starter_is_untried_until_any_line_of_it_changes(exercise):
    source = starter(exercise.id)
    assert verdict_on(exercise.id, source + "  # hmm").status == "untried"
    if exercise.kind == "order":
        tree = ast.parse(source)
        del tree.body[-1].body[-1]
        if len(tree.body[-1].body) > 1:
            assert verdict_on(exercise.id, ast.unparse(tree)).status != "untried"


@pytest.mark.parametrize(
    "body", ["return\nprint(n)", "if n == 0:\n    return 0\nreturn ...", "return 0"]
)
def test_a_real_attempt_is_never_untried(body):
    assert verdict_on("sum-to", f"def sum_to(n):\n{indent(body, '    ')}").status == "wrong"


def test_an_error_about_none_points_to_the_call_that_was_given_none():
    source = """
        def count_leaves(tree):
            left, _, right = tree
            return 1 if left is right is None else count_leaves(left) + count_leaves(right)
    """
    verdict = verdict_on("count-leaves", source)
    assert (verdict.status, verdict.arguments) == ("crashed", (None,))
    assert "return" not in verdict.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "source"),
    [
        (
            "count-ways",
            """
            def count_ways(start, goal):
                ways = {start: 1}
                while goal not in ways:
                    before, ways = ways, {}
                    for word, count in before.items():
                        for i, peg in ((i, peg) for i in range(len(word)) for peg in "ABC"):
                            if peg != word[i] and not {peg, word[i]} & set(word[i + 1 :]):
                                new = word[:i] + peg + word[i + 1 :]
                                ways[new] = ways.get(new, 0) + count
                return ways[goal]
            """,
        ),
        (
            "moves-so-far",
            """
            def moves(n, a, b, c):
                if n:
                    yield from moves(n - 1, a, c, b)
                    yield a, c
                    yield from moves(n - 1, b, a, c)
            def moves_so_far(state):
                n = sum(map(len, state.values()))
                now = {"A": tuple(range(n, 0, -1)), "B": (), "C": ()}
                for k, (a, c) in enumerate(moves(n, "A", "B", "C")):
                    if now == state:
                        return k
                    now[a], now[c] = now[a][:-1], now[c] + now[a][-1:]
                return 2**n - 1 if now == state else None
            """,
        ),
        (
            "fix-lost-moves",
            "def moves_of(d, k): return k and moves_of(d, k - 1) + (k % 2**d == 2**d // 2)",
        ),
    ],
)
def test_right_but_slow_is_told_just_that(id, source):
    verdict = verdict_on(id, source)
    assert (verdict.status, verdict.mistake) == ("wrong", "too-slow"), verdict.message
    assert len(re.findall(r"\d calls", verdict.message)) == 2, "its count, and the check's"
    assert "loop" not in verdict.message


@pytest.mark.parametrize(
    ("id", "source"),
    [
        ("short-cut", "short_cut = 'first the big one, and then the rest'"),
        ("gather-moves", "def gather(word, peg): return [{'von': word[0], 'nach': peg}]"),
    ],
)
def test_what_the_check_cannot_read_is_unclear(id, source):
    verdict = verdict_on(id, source)
    assert (verdict.status, verdict.score) == ("unclear", 0)
    assert '[("A", "B"), ("B", "C")]' in verdict.message


def test_a_verdict_in_parts_keeps_the_call_and_the_line():
    source = "def count_one(n):\n    if n == 0:\n        return 7\n    return count_one(n - 1)\n"
    verdict = verdict_on("clockwise-counts", source)
    assert (verdict.mistake, verdict.arguments, verdict.line) == ("wrong-base-case", (0,), 3)
    assert verdict.exhibit


QUOTED = re.compile(r"(But )?`(\w+\([^`]*\))` (?:gives|returns|is) (`[^`]+`|\d+)(?=[.,]| and)")


def quotes():
    """Each value that a prompt gives for a call. After "But", it is the starter's."""
    for exercise in FUNCTIONS:
        for but, call, value in QUOTED.findall(prompt(exercise)):
            yield pytest.param(exercise, bool(but), call, value.strip("`"), id=call)


@pytest.mark.parametrize(("exercise", "of_starter", "call", "value"), list(quotes()))
def test_a_value_that_a_prompt_quotes_is_true(exercise, of_starter, call, value):
    names = run(exercise.id, starter(exercise.id) if of_starter else exercise.code)
    got, quoted = eval(call, names), eval(value, names)
    if isinstance(got, GeneratorType):
        got, quoted = list(got), list(quoted)
    if "in any order" in prompt(exercise) and isinstance(got, list):
        got, quoted = sorted(got), sorted(quoted)
    assert got == quoted


def test_what_prompts_say_of_their_starters_in_words_is_true():
    def fresh(id):
        return run(id, starter(id))[find(id).name]

    assert "gives 2, though only the first" in prompt(find("fix-memo"))
    assert fresh("fix-memo")(2, "A", "B", "C") == 2
    assert fresh("fix-lost-return")(472) != 13
    assert [fresh("fix-times-moved")(disk, 3) for disk in (1, 2, 3)] == [4, 4, 4]
    moves_of = fresh("fix-lost-moves")
    assert moves_of(1, 10**18) == moves_of(1, 10**18 + 1)
    assert [moves_of(2, k) for k in range(8)] == [0, 0, 1, 1, 1, 1, 2, 2]
    assert fresh("fix-never-ends")(6) == 3
    with pytest.raises(RecursionError):
        fresh("fix-never-ends")(7)
    ends = [list(fresh("fix-three-pairs")(n, "A", "B", "C"))[-1][2] for n in (1, 2, 3)]
    assert ends == ["B", "C", "B"]
