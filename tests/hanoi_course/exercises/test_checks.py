"""What holds for every exercise, because the building blocks do it."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from hanoi_course.exercises.blocks import returns
from hanoi_course.exercises.catalog import find, mark
from hanoi_course.exercises.cells import starter
from hanoi_kit import diagnose, solve_alternating, solve_recursive, solve_tree
from recursion_tutor.exercises.checking import check_answer
from recursion_tutor.exercises.value_checks import means
from recursion_tutor.values.plain import to_plain
from tests.hanoi_course.exercises.support import run, verdict_on


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (np.int64(7), 7),
        (7.0, 7),
        (" 1,023 ", 1023),
        (np.True_, True),
        ("No", False),
        (" c", "C"),
        (np.array([[1, 2]]), [(1, 2)]),
        (range(1, 4), [1, 2, 3]),
        ("[3, 2, 1]", [3, 2, 1]),
        (["ab", "B -> C"], [("A", "B"), ("B", "C")]),
        ("a a c", ["A", "A", "C"]),
        ({"b": [], "a": [np.uint8(1)]}, {"A": (1,), "B": ()}),
        (["b", "a"], {"A", "B"}),
    ],
)
def test_style_does_not_matter(typed, wanted):
    assert means(to_plain(typed), wanted)


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (float(2**64 - 1), 2**64 - 1),
        (2, True),
        (None, False),
        ("1,2", 12),
        ([7], 7),
        ([1, 2], [2, 1]),
        ({1, 2}, [1, 2]),
        ([1, 2, 2], [1, 2]),
        (["a", "a"], {"a", "b"}),
        ({"A": (1,)}, {"A": (1,), "B": ()}),
        (0, None),
    ],
)
def test_substance_does(typed, wanted):
    assert not means(to_plain(typed), wanted)


@pytest.mark.parametrize(
    ("body", "status", "kind", "call", "line"),
    [
        ("while True: pass", "wrong", "endless-loop", (0,), 2),
        ("while True: print(n)", "wrong", "endless-loop", (0,), 2),
        ("while True: yield n", "wrong", "endless-loop", (0,), 2),
        ("return sum_to(n - 1)", "wrong", "endless-recursion", (0,), 2),
        ("return int(input())", "crashed", "crash", (0,), 2),
        ("raise SystemExit", "crashed", "crash", (0,), 2),
        ("return 1 / n", "crashed", "crash", (0,), 2),
        ("print(sum(range(n + 1)))", "wrong", "printed-not-returned", (0,), 2),
        ("return 10**9999", "wrong", "wrong-result", (0,), 2),
        ("return {0: 0, 3: 6}.get(n, 0)", "wrong", "wrong-result", (1,), 2),
        ("return str(n)", "wrong", "wrong-result", (0,), 2),
        ("pass", "untried", None, None, None),
        ("return 0 if n == 0 else n + ...", "wrong", "crash", (1,), 2),
    ],
)
def test_each_way_to_fail_has_its_own_kind(body, status, kind, call, line):
    verdict = verdict_on("sum-to", f"def sum_to(n):\n    {body}")
    assert (verdict.status, verdict.score) == (status, 0)
    assert (verdict.mistake, verdict.arguments, verdict.line) == (kind, call, line)


@pytest.mark.parametrize(
    ("body", "has_gap"),
    [("return n + ...", True), ("total: tuple[int, ...] = 1\n    ...\n    return total", False)],
)
def test_a_gap_is_named_only_where_a_value_belongs(body, has_gap):
    verdict = verdict_on("sum-to", f"def sum_to(n):\n    {body}")
    assert ("still has a `...`" in verdict.message) == has_gap


@pytest.mark.parametrize(
    ("id", "answer", "kind"),
    [
        ("sum-to", 6, None),
        ("sum-to", lambda: 6, "parameters"),
        ("sum-to", itertools.count(), None),
        ("first-check", itertools.count(), "endless-loop"),
    ],
)
def test_an_answer_of_another_sort(id, answer, kind):
    verdict = mark(id, answer)
    assert (verdict.status, verdict.mistake) == ("wrong", kind)


@pytest.mark.parametrize(
    "source",
    [
        "from functools import cache\n@cache\ndef sum_to(n): return n and n + sum_to(n - 1)",
        "from functools import cache\n@cache\ndef go(n): return n and n + go(n - 1)\n"
        "def sum_to(n): return go(n)",
        "def sum_to(n, known={0: 0}):\n"
        "    if n not in known: known[n] = n + sum_to(n - 1)\n    return known[n]",
        "def other(n): return sum_to(n - 1)\ndef sum_to(n): return n and n + other(n)",
    ],
    ids=["cache", "cached helper", "own memo", "mutual"],
)
def test_recursion_is_seen_even_after_the_learner_has_tried_the_function(source):
    function = run("sum-to", source)["sum_to"]
    function(100)
    assert mark("sum-to", function).passed


@pytest.mark.parametrize(
    "source",
    [
        "def flatten(items, flat=[]):\n    flat += items\n    return flat",
        "flat = []\ndef flatten(items):\n    flat.extend(items)\n    return flat",
    ],
)
def test_what_one_call_leaves_behind_is_named(source):
    verdict = verdict_on("flatten", source)
    assert verdict.mistake == "shared-state"
    assert "`flat` still holds" in verdict.message


def test_recursion_that_never_happens_does_not_count():
    source = "def sum_to(n): return sum_to(0) if n < 0 else sum(k for k in range(n + 1))"
    assert verdict_on("sum-to", source).mistake == "no-recursion"


def test_recursion_can_be_forbidden():
    def hidden(n):
        def inner(k):
            return k and 1 + inner(k - 1)

        return inner(n)

    by_loop = replace(find("sum-to"), check=returns(abs, [0, 1, 5], recursion=False))
    assert check_answer(by_loop, lambda n: sum(sum(1 for _ in [k]) for k in range(n))).passed
    assert check_answer(by_loop, hidden).mistake == "recursion"


@pytest.mark.parametrize("solver", [solve_recursive, solve_alternating, solve_tree])
def test_the_kits_solvers_do_not_pass(solver):
    def wrapped(n, source, spare, target):
        return list(solver(n, source, spare, target))

    for id in "recursive-solver", "return-the-moves":
        assert mark(id, solver).mistake == mark(id, wrapped).mistake == "uses-the-kit"
    assert mark("two-disks-by-hand", solver(2, "A", "C", "B")).mistake == "uses-the-kit"


@pytest.mark.parametrize(
    ("answer", "status", "score"),
    [
        ({"4 disks": ..., "10 disks": ...}, "untried", 0),
        ({"4 disks": 4, "10 disks": ...}, "wrong", 0.5),
        ({"4 disks": ..., "10 disks": 9}, "wrong", 0),
        ({"10 Disks": 10}, "wrong", 0.5),
        ((4, 10), "right", 1),
    ],
)
def test_each_stated_part_earns_its_share(answer, status, score):
    verdict = mark("deepest-stack", answer)
    assert (verdict.status, verdict.score) == (status, score)


@pytest.mark.parametrize("guess", [True, False])
def test_a_constant_earns_no_part(guess):
    assert mark("legal-move", lambda *_: guess).score == 0


def test_comments_do_not_make_a_starter_an_attempt():
    source = starter("fix-never-ends").replace(":\n", ":  # hmm\n\n")
    assert verdict_on("fix-never-ends", source).status == "untried"


def test_the_fixed_peg_starter_first_fails_where_its_prompt_says():
    verdict = diagnose(run("fix-fixed-peg", starter("fix-fixed-peg"))["move_tower"])
    assert (verdict.mistake, verdict.n) == ("fixed-peg", 3)


def test_prose_is_never_scored():
    statuses = [mark("why-trust", answer).status for answer in ("...", " ", "Because.", 3)]
    assert statuses == ["untried", "untried", "unmarked", "wrong"]
    assert mark("why-trust", "Because.").score == 0


def test_a_learners_text_stays_text():
    assert "<script>" not in mark("first-check", "<script>alert(1)</script>").html()
