"""`diagnose(function, like=, cases=)`: each kind of mistake, in each style of recursion."""

import itertools
import math
import sys
from types import SimpleNamespace

import pytest

from recursion_tutor.diagnose import diagnose_like
from recursion_tutor.diagnosis.faults import find_fault
from recursion_tutor.diagnosis.problem import ReferenceProblem
from tests.recursion_tutor.diagnosis.support import define
from tools.recursion_mutants import recursions, slips


def diagnose(function, like=None, cases=None):
    return diagnose_like(function, like, cases)


def flat(tree):
    return [x for each in tree for x in flat(each)] if isinstance(tree, list) else [tree]


def orderings(items):
    return [list(each) for each in itertools.permutations(items)]


def length(items):
    return 1 + length(items[1:]) if items else 0


def fibonacci(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


FACTORIAL = math.factorial, [(6,), (0,), (1,), (3,)]
FIBONACCI = fibonacci, [(0,), (1,), (7,)]
FLAT = flat, [([],), ([1, [2, [3]], 4],)]
ORDERINGS = orderings, [([],), ([1, 2, 3],)]
ZEROS = (lambda items: items.count(0)), [([],), ([1, 0],)]
LENGTH = (lambda depth, length: length / 3**depth), [(0, 9.0), (2, 9.0)]
SORT = list.sort, [([],), ([1, 2],), ([3, 1, 2],)]
COUNT = (lambda n: [print(k) for k in range(n, 0, -1)] and None or None), [(0,), (3,)]

RIGHT = {
    "a loop": (FACTORIAL, "def f(n):\n r = 1\n for k in range(n): r *= k + 1\n return r"),
    "a lambda": (FACTORIAL, "f = lambda n: n * f(n - 1) if n else 1"),
    "a built-in": (FACTORIAL, "from math import factorial as f"),
    "floats": (FACTORIAL, "import math\ndef f(n): return float(round(math.gamma(n + 1)))"),
    "keywords": (FACTORIAL, "def f(n, *, acc=1): return f(n=n - 1, acc=acc * n) if n else acc"),
    "debugging prints": (FACTORIAL, "def f(n):\n print(n)\n return n * f(n - 1) if n else 1"),
    "a counter": (
        FACTORIAL,
        "c = 0\ndef f(n):\n global c\n c += 1\n return n * f(n-1) if n else 1",
    ),
    "a default memo": (
        FIBONACCI,
        "def f(n, m={0: 0, 1: 1}):\n if n not in m: m[n] = f(n - 1) + f(n - 2)\n return m[n]",
    ),
    "a generator": (
        FLAT,
        "def f(t):\n if type(t) is list:\n  for b in t: yield from f(b)\n else: yield t",
    ),
    "eats its argument": (
        FLAT,
        "def f(t):\n if type(t) is int: return [t]\n return f(t.pop(0)) + f(t) if t else []",
    ),
    "in place": (
        SORT,
        "def f(a, i=0):\n if i < len(a):\n  a.insert(i, a.pop(a.index(min(a[i:]), i))); f(a, i+1)",
    ),
    "prints": (COUNT, "def f(n):\n if n:\n  print(n)\n  f(n - 1)"),
    "deep": ((abs, [(600,)]), "def f(n): return n and 1 + f(n - 1)"),
}

# The standard, the kind, the arguments to blame, and the source.
WRONG = {
    "base value": (FACTORIAL, "wrong-base-case", (0,), """
        def f(n):
            if n == 0:
                return 0  # here
            return n * f(n - 1)"""),
    "only a large case is given": ((fibonacci, [(18,)]), "wrong-step", (3,), """
        def f(n):
            if n < 2:
                return n
            return f(n - 1) - f(n - 2)  # here"""),
    "cached": (FIBONACCI, "wrong-base-case", (0,), """
        from functools import cache
        @cache
        def f(n):
            if n < 2:
                return 1  # here
            return f(n - 1) + f(n - 2)
        f(7)"""),
    "a decorator of their own": (FACTORIAL, "wrong-step", (1,), """
        def logged(g):
            def wrapper(*args):
                return g(*args)
            return wrapper
        @logged
        def f(n):
            if n == 0:
                return 1
            return n + f(n - 1)  # here"""),
    "an accumulator": (FACTORIAL, "wrong-step", (1,), """
        def f(n, acc=1):
            if n == 0:
                return acc
            return f(n - 1, acc=acc + n)  # here"""),
    "an accumulator that the base case ignores": (FACTORIAL, "wrong-base-case", None, """
        def f(n, acc=1):
            if n == 0:
                return 1  # here
            return f(n - 1, acc * n)"""),
    "an ignored accumulator that is passed by name": (FACTORIAL, "wrong-base-case", None, """
        def f(n, *, acc=1):
            if n == 0:
                return 1  # here
            return f(n - 1, acc=acc * n)"""),
    "a memo is filled, and nothing is returned": (FIBONACCI, "lost-result", (2,), """
        memo = {0: 0, 1: 1}
        def f(n):
            if n in memo:
                return memo[n]
            memo[n] = f(n - 1) + f(n - 2)  # here"""),
    "the smallest case has nothing to print": (FLAT, "printed-not-returned", ([],), """
        def f(tree):
            for each in tree:
                if isinstance(each, list):
                    f(each)
                else:
                    print(each)  # here"""),
    "a method's result is dropped": ((len, [([1, 2],)]), "lost-result", None, """
        class Link:
            def __init__(self, items):
                self.rest = Link(items[1:]) if items else None
            def size(self):
                if self.rest is None:
                    return 0
                1 + self.rest.size()  # here
        def f(items):
            return Link(items).size()"""),
    "a helper's result is not returned": (FACTORIAL, "lost-result", (0,), """
        def f(n):
            def go(k, acc):
                return go(k - 1, acc * k) if k else acc
            go(n, 1)  # here"""),
    "returns what append gives": ((list, [([],), ([1, 2],)]), "wrong-step", ([1],), """
        def f(items):
            if not items:
                return []
            return f(items[:-1]).append(items[-1])  # here"""),
    "yields a generator": (FLAT, "lost-result", None, """
        def f(tree):
            for each in tree:
                if isinstance(each, list):
                    yield f(each)  # here
                else:
                    yield each"""),
    "a decorator that is a class": (FIBONACCI, "wrong-base-case", (0,), """
        class Logged:
            def __init__(self, g):
                self.g = g
            def __call__(self, n):
                return self.g(n)
        @Logged
        def f(n):
            if n < 2:
                return 1  # here
            return f(n - 1) + f(n - 2)"""),
    "a bound method": (FACTORIAL, "wrong-step", (1,), """
        class Solution:
            def go(self, n):
                if n == 0:
                    return 1
                return n + self.go(n - 1)  # here
        f = Solution().go"""),
    "a fractal that passes its base case": (LENGTH, "endless-recursion", (0, 9.0), """
        def f(depth, length):
            if depth == 1:  # here
                return length / 3
            return f(depth - 1, length / 3)"""),
    "a fractal whose depth stays": (LENGTH, "endless-recursion", (2, 9.0), """
        def f(depth, length):
            if depth == 0:
                return length
            return f(depth, length / 3)  # here"""),
    "a total in an object": (FACTORIAL, "shared-state", None, """
        class Box: pass
        box = Box()
        box.total = 1
        def f(n):
            box.total *= n or 1  # here
            return f(n - 1) if n else box.total"""),
    "a default list under a decorator": (FLAT, "shared-state", None, """
        @(lambda g: g)
        def f(tree, found=[]):  # here
            for each in tree:
                f(each, found) if isinstance(each, list) else found.append(each)
            return found"""),
    "an inner helper": (FACTORIAL, "wrong-base-case", (0,), """
        def f(n):
            def go(k, acc):
                if k > n:
                    return acc + 1  # here
                return go(k + 1, acc * k)
            return go(1, 1)"""),
    "mutual": (((lambda n: n % 2 == 0), [(0,), (2,), (5,)]), "wrong-base-case", (1,), """
        def f(n):
            return True if n == 0 else odd(n - 1)
        def odd(n):
            if n == 0:
                return True  # here
            return f(n - 1)"""),
    "no base case": (FACTORIAL, "endless-recursion", (0,), """
        def f(n):
            return n * f(n - 1)  # here"""),
    "steps over the base case": ((abs, [(0,), (7,)]), "endless-recursion", (1,), """
        def f(n):
            if n == 0:
                return 0
            return 2 + f(n - 2)  # here"""),
    "halves with a slash": ((int.bit_length, [(1,), (5,)]), "endless-recursion", (5,), """
        def f(n):
            if n == 1:
                return 1
            return 1 + f(n / 2)  # here"""),
    "grows": (FACTORIAL, "endless-recursion", (1,), """
        def f(n):
            if n == 0:
                return 1
            return n * f(n + 1)  # here"""),
    "a loop that is stuck": (FACTORIAL, "endless-loop", (1,), """
        def f(n):
            while n: pass  # here
            return 1"""),
    "no return": (FACTORIAL, "lost-result", (1,), """
        def f(n):
            if n == 0:
                return 1
            n * f(n - 1)  # here"""),
    "no return, so a larger call crashes": ((math.factorial, [(5,)]), "lost-result", (1,), """
        def f(n):
            print(n)
            if n == 0:
                return 1
            n * f(n - 1)  # here"""),
    "a branch runs on": (ZEROS, "lost-result", ([0],), """
        def f(items):
            if not items:
                return 0
            if items[0] == 0:
                1 + f(items[1:])  # here
            return f(items[1:])"""),
    "the wrong smaller problem": ((length, [([],), ([7, 8, 9],)]), "wrong-step", ([7, 8, 9],), """
        def f(items):
            if not items:
                return 0
            rest = items[2:]  # here
            return 1 + f(rest)"""),
    "a result is ignored": (FLAT, "lost-result", ([2, [3]],), """
        def f(tree):
            found = []
            for each in tree:
                if isinstance(each, list):
                    f(each)  # here
                else:
                    found.append(each)
            return found"""),
    "no yield from": (FLAT, "lost-result", None, """
        def f(tree):
            for each in tree:
                if isinstance(each, list):
                    f(each)  # here
                else:
                    yield each"""),
    "printed": (FACTORIAL, "printed-not-returned", (1,), """
        def f(n):
            if n == 0:
                return 1
            print(n * f(n - 1))  # here"""),
    "a default list, and one case": ((flat, [([1, [2]],)]), "shared-state", None, """
        def f(tree, found=[]):  # here
            for each in tree:
                f(each, found) if isinstance(each, list) else found.append(each)
            return found"""),
    "a global total that is already spoiled": (FACTORIAL, "shared-state", None, """
        total = 1
        def f(n):
            global total
            total *= n or 1  # here
            return f(n - 1) if n else total
        f(3)"""),
    "a memo from an earlier, wrong version": (FIBONACCI, "shared-state", None, """
        memo = {7: 99}
        def f(n):
            if n not in memo:  # here
                memo[n] = n if n < 2 else f(n - 1) + f(n - 2)
            return memo[n]"""),
    "yields the one list": (ORDERINGS, "shared-state", None, """
        def f(items, chosen=None):
            chosen = [] if chosen is None else chosen
            if len(chosen) == len(items):
                yield chosen  # here
            for item in [each for each in items if each not in chosen]:
                chosen.append(item)
                yield from f(items, chosen)
                chosen.pop()"""),
    "prints in the wrong order": (COUNT, "wrong-step", (2,), """
        def f(n):
            if n:
                f(n - 1)
                print(n)  # here"""),
    "in place": (SORT, "wrong-step", None, """
        def f(a, i=0):
            if i < len(a):
                a.insert(i, a.pop(a.index(min(a[i:]), i)))
                f(a, i + 3)  # here
            if a == [1, 3, 2]: pass"""),
    "crash": (((lambda a: max(a, default=0)), [([],), ([1, 2],)]), "crash", ([],), """
        def f(items):
            if len(items) == 1:
                return items[0]
            return max(items[0], f(items[1:]))  # here"""),
    "arguments that make no sense": ((math.factorial, [(0,), (1,), (4,)]), "crash", (1,), """
        def f(n):
            if n <= 0:
                return [1][-n]
            return n * f(n - 2)  # here"""),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_function_passes(style):
    (like, cases), source = RIGHT[style]
    verdict = diagnose(define(source)[0], like=like, cases=cases)
    assert (verdict.status, verdict.arguments, verdict.line) == ("right", None, None), verdict


@pytest.mark.parametrize("style", WRONG)
def test_a_wrong_function_gets_its_kind_call_and_line(style):
    (like, cases), kind, arguments, source = WRONG[style]
    function, line = define(source)
    verdict = diagnose(function, like=like, cases=cases)
    assert (verdict.mistake, verdict.line) == (kind, line), verdict.message
    assert verdict.status == ("crashed" if kind == "crash" else "wrong")
    assert arguments is None or verdict.arguments == arguments
    assert "# here</mark>" in verdict.html()


@pytest.mark.parametrize("style", WRONG)
def test_the_finding_is_the_same_with_the_clocks_ten_times_as_fast(style, fast_clocks):
    test_a_wrong_function_gets_its_kind_call_and_line(style)


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        ("return sum(each.size() for each in self.below)  # here", "wrong-step"),
        ("self.below[0].size()  # here\n                return 1", "lost-result"),
    ],
)
def test_a_method_is_blamed_on_the_smallest_node(step, kind):
    source = f"""
        class Node:
            def __init__(self, *below):
                self.below = below
            def size(self):
                if not self.below:
                    return 1
                {step}"""
    node, line = define(source, "Node")

    def size(tree):
        return 1 + sum(map(size, tree.below))

    verdict = diagnose(node.size, like=size, cases=[(node(node(node()), node()),)])
    assert (verdict.mistake, verdict.line, size(*verdict.arguments)) == (kind, line, 2)


LINKS = """
class Link:
    def __init__(self, rest):
        self.rest = rest
def chain(n, end=None):
    for _ in range(n):
        end = Link(end)
    return end
"""


@pytest.mark.parametrize(
    ("making", "end"),
    [("END = object()", "END"), ("END = Link(None)", "END"), ("Link.end = Link(None)", "Link.end")],
)
def test_a_sentinel_is_still_itself_in_a_copied_case(making, end):
    source = f"{LINKS}{making}\ndef f(link): return 0 if link is {end} else 1 + f(link.rest)"
    (function, link), _ = define(source, f"f, chain(3, {end})")
    assert diagnose(function, like=lambda link: 3, cases=[(link,)]).passed


def test_a_long_chain_is_copied_and_compared_to_its_end():
    source = f"{LINKS}def f(link): return link and Link(f(link.rest))"
    (function, chain), _ = define(source, "f, chain")

    def eats(link):
        link.rest = None
        return chain(300)

    assert diagnose(function, like=eats, cases=[(chain(300),)]).passed
    assert diagnose(lambda _: chain(299), like=eats, cases=[(chain(300),)]).status == "wrong"


def test_a_graph_with_many_cycles_is_walked_once():
    nodes = [SimpleNamespace() for _ in range(14)]
    for node in nodes:
        node.near = [other for other in nodes if other is not node]
    assert diagnose(lambda node: node.near, like=lambda node: node.near, cases=nodes[:1]).passed


def test_another_node_is_not_taken_for_an_argument_of_a_bound_method():
    source = """
        class Link:
            def __init__(self, item, rest=None):
                self.item, self.rest = item, rest
            def has(self, item):
                if item <= self.item:
                    return item == self.item
                self.rest.has(item)  # here"""
    function, line = define(source, "Link(1, Link(2)).has")
    verdict = diagnose(function, like=lambda item: True, cases=[(1,), (2,)])
    assert (verdict.mistake, verdict.line, verdict.arguments) == ("lost-result", line, (2,))


@pytest.mark.parametrize(
    "source",
    [
        "def f(n, acc=1): return f(n - 1, acc * n) if n else min(acc, 2)",
        "def f(n): return 1 if n == 0 else f(n // 2) * f(n - n // 2)",
    ],
)
def test_a_base_case_that_may_be_at_fault_is_not_praised(source):
    verdict = diagnose(define(source)[0], like=math.factorial, cases=FACTORIAL[1])
    assert verdict.status == "wrong" and "base case is right" not in verdict.message


def test_a_decorated_function_goes_by_the_name_that_the_learner_gave_it():
    function, _ = define("def loud(g): return lambda n: g(n)\n@loud\ndef f(n): return 0")
    assert diagnose(function, like=abs, cases=[(1,)]).message.startswith("`f(1)`")


def test_the_arguments_are_as_they_were_when_the_call_began():
    function, _ = define("def f(items):\n return items.pop() * f(items) if items else 0")
    cases = [([],), ([4, 5],)]
    assert diagnose(function, like=sum, cases=cases).arguments == ([4],)
    assert cases == [([],), ([4, 5],)]


def test_the_verdict_says_what_is_already_right_and_ticks_it():
    function, _ = define("def f(w):\n if not w:\n  return w\n return w[0] + f(w[1:])")
    verdict = diagnose(function, like=lambda w: w[::-1], cases=[("",), ("<b>",)])
    assert verdict.message.startswith("Your base case is right. `f('b>')` returned `'b>'`")
    assert "It asked for `f('>')` and got `'>'`, which is right." in verdict.message
    assert [row[1::2] for row in verdict.exhibit["tree"]] == [
        ("f('b>')", "blamed"),
        ("f('>')", "right"),
        ("f('')", "right"),
    ]
    assert "b>" not in verdict.html().replace("b&gt;", "")


@pytest.mark.parametrize(("step", "praised"), [("n * f(n - 1)", True), ("n + f(n - 1)", False)])
def test_a_step_is_praised_only_if_it_works_once_the_base_case_is_mended(step, praised):
    function, _ = define(f"def f(n):\n if n == 0: return 5\n return {step}")
    verdict = diagnose(function, like=math.factorial, cases=FACTORIAL[1])
    assert ("Your step is right" in verdict.message) == praised


@pytest.mark.parametrize(
    ("source", "like", "case", "kind"),
    [
        ("def f(n): return n if n < 2 else f(n - 1) + f(n - 2)", fibonacci, 60, "too-slow"),
        ("def f(n): return n and 1 + f(n - 1)", abs, 50_000, "too-deep"),
        ("def f(n, acc=0): return f(n - 1, acc + 2) if n else acc // 2", abs, 5_000, "too-deep"),
        ("def f(n, i=0): return f(n, i + 1) if i < n else i", abs, 5_000, "too-deep"),
    ],
)
def test_a_right_function_that_cannot_finish_is_not_called_wrong(source, like, case, kind):
    verdict = diagnose(define(source)[0], like=like, cases=[(case,)])
    assert (verdict.status, verdict.mistake) == ("unclear", kind)
    assert "loop" not in verdict.message


def test_none_is_blamed_on_a_missing_return_only_when_a_call_gave_it():
    function, _ = define("def f(tree): return 1 + f(tree[0])")
    verdict = diagnose(function, like=lambda tree: 0, cases=[(None,)])
    assert verdict.mistake == "crash" and "returning" not in verdict.message


@pytest.mark.parametrize(
    "step",
    [
        "rest = f(n - 1)\n if rest > 99: return rest\n return None",
        "rest = f(n - 1)\n return 9 if n < 2 else rest + 1",
    ],
)
def test_a_result_that_is_looked_at_is_not_lost(step):
    function, _ = define(f"def f(n):\n if n == 0: return 0\n {step}")
    verdict = diagnose(function, like=abs, cases=[(0,), (3,)])
    assert verdict.mistake == "wrong-step" and "without returning" not in verdict.message


@pytest.mark.parametrize(
    ("step", "certain"), [("n + f(n - 1)", True), ("n * n + 7 * f(n - 1) + 3", False)]
)
def test_a_line_is_certain_only_where_a_small_change_mends_it(step, certain):
    function, line = define(f"def f(n):\n if n == 0:\n  return 1\n return {step}  # here")
    code, verdict = function.__code__, diagnose(function, *FACTORIAL)
    assert (verdict.line, verdict.certain, "guess" in verdict.message) == (
        line,
        certain,
        not certain,
    )
    assert "n * f(n - 1)" not in verdict.html() and function.__code__ is code


def test_no_altered_version_is_run_of_code_that_changes_files(tmp_path):
    kept = tmp_path / "1"
    kept.touch()
    source = f"import os\ndef f(n):\n if n > 5: os.remove({str(kept)!r})\n return 7"
    assert diagnose(define(source)[0], like=abs, cases=[(1,)]).status == "wrong"
    assert kept.exists()


def test_a_backstop_never_makes_a_function_wrong():
    function, _ = define("def f(n):\n x = 'x'\n while True:\n  x += x")
    verdict = diagnose(function, like=abs, cases=[(1,)])
    assert (verdict.status, verdict.mistake) == ("unclear", "time-or-memory")


def test_fibonacci_of_27_by_two_calls_is_within_the_budget(fast_clocks):
    source = "def f(n):\n if n < 2:\n  return n\n a = f(n - 1)\n b = f(n - 2)\n return a + b"
    assert diagnose(define(source)[0], like=fibonacci, cases=[(27,)]).passed


def test_an_annotation_that_was_never_imported_is_no_fault():
    lazy = "" if sys.version_info >= (3, 14) else "from __future__ import annotations\n"
    source = "def f(n: Count, seen: List = []) -> Count:\n return n * f(n - 1) if n else {}"
    assert diagnose(define(lazy + source.format(1))[0], *FACTORIAL).passed
    assert diagnose(define(lazy + source.format(0))[0], *FACTORIAL).mistake == "wrong-base-case"


def test_the_learners_state_is_left_as_it_was():
    function, _ = define("m = {0: 0}\ndef f(n):\n m[n] = n and 1 + f(n - 1)\n return m[n]")
    assert diagnose(function, like=abs, cases=[(3,)]).passed
    assert function.__globals__["m"] == {0: 0}


def test_parameters_that_do_not_fit_are_named():
    verdict = diagnose(lambda a, b: a, like=abs, cases=[(1,)])
    assert verdict.status == "crashed" and "`def` line" in verdict.message


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"like": abs}, TypeError, "Give both"),
        ({"cases": [(1,)]}, TypeError, "Give both"),
        ({"like": 3, "cases": [(1,)]}, TypeError, "not a function"),
        ({"like": abs, "cases": 3}, TypeError, "list of tuples"),
        ({"like": sum, "cases": [(n for n in (1, 2))]}, TypeError, "Give a list"),
        ({"like": abs, "cases": []}, ValueError, "from 1 to 1,000"),
        ({"like": abs, "cases": itertools.count()}, ValueError, "from 1 to 1,000"),
        ({"like": math.factorial, "cases": [(-1,)]}, ValueError, r"factorial\(-1\) raised"),
    ],
)
def test_bad_options_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        diagnose(abs, **options)


def test_a_table_of_results_or_a_judge_will_do_for_a_reference():
    function, line = define("def f(n):\n if n == 0:\n  return 1\n return n + f(n - 1)  # here")
    table = ReferenceProblem([(0,), (3,)], known=[((0,), 1), ((3,), 6)])
    judged = ReferenceProblem([(0,), (3,)], judge=lambda got, n: got == math.factorial(n))
    found = [find_fault(function, problem) for problem in (table, judged)]
    assert [(each.kind, each.line.line, each.arguments) for each in found] == [
        ("wrong-step", line, (3,)),
        ("wrong-step", line, (1,)),
    ]


@pytest.mark.parametrize("name", ["gcd", "reverse", "leaves", "total", "countdown"])
def test_mutants_are_judged_as_plain_runs_judge_them(name):
    (recursion,) = (each for each in recursions() if each.name == name)
    for source, kinds, lines, showing in slips(recursion):
        function, cases = recursion.define(source)
        verdict = diagnose(function, like=recursion.reference(), cases=cases)
        assert verdict.passed == (not kinds), source
        assert not kinds or (verdict.mistake in kinds and verdict.line in lines | showing), source
