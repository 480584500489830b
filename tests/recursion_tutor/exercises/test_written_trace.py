"""Outlines of calls: every style of a right one passes, and a wrong one gets a true reason."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from hanoi_kit import exercise, trace
from recursion_tutor.exercises.authoring import ADDED, BadExercise
from recursion_tutor.exercises.checking import check_answer, judge, run_answer
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.trace_authoring import trace_of
from recursion_tutor.exercises.written_trace import WrittenTrace

FIB = """\
fib(3) -> 2
    fib(2) -> 1
        fib(1) -> 1
        fib(0) -> 0
    fib(1) -> 1"""
LINES = FIB.splitlines()


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def spell(word, so_far=""):
    if word:
        spell(word[1:], so_far + word[0])


def twice(n):
    return 2 * n


def power(n):
    return twice(power(n - 1)) if n else 1


def drain(items, *more, step=1, **named):
    return items.pop() + drain(items, step, 2, step=2, flag=True) if items else 0


class Link:
    def __init__(self, item, rest=None):
        self.item, self.rest = item, rest


def links(word):
    return Link(word[0], links(word[1:])) if word else None


class Point(NamedTuple):
    x: int
    y: int = 0


def origin():
    return Point(0)


def apply(step, count):
    return step(apply(step, count - 1)) if count else -0.1


def careful(n):
    if n == 0:
        raise KeyError(n)
    try:
        return careful(n - 1)
    except KeyError:
        return {n: {1.5, float("inf")}, "set": set()}


def is_even(n):
    return n == 0 or is_odd(n - 1)


def is_odd(n):
    return n != 0 and is_even(n - 1)


def asking(function, *cases):
    check = WrittenTrace.unpacked(trace_of(function, cases).literals()["outline"])
    return Exercise(id="t", title="T", kind="trace", name="calls", check=check)


def verdict_on(text, function=fib, case=(3,)):
    return check_answer(asking(function, case), text)


def test_an_outline_is_a_line_for_each_call():
    assert trace(fib, 3).outline() == FIB
    assert trace(power, 1).outline() == "power(1) -> 2\n    power(0) -> 1"
    with pytest.raises(ValueError, match="1,000 calls"):
        trace(fib, 16).outline()


@pytest.mark.parametrize(
    "function, case",
    [
        (fib, (6,)),
        (spell, ("a) -> '#\\\n…“<b>?",)),
        (spell, ("ab" * 30,)),
        (drain, (list(range(20)),)),
        (links, ("recursion",)),
        (apply, (abs, 2)),
        (apply, (lambda x: x / 3, 2)),
        (careful, (2,)),
        (is_even, (3,)),
    ],
)
def test_the_tracers_own_outline_passes(function, case):
    asked = asking(function, case)
    assert check_answer(asked, trace(function, *case).outline()).passed


@pytest.mark.parametrize(
    "old, new",
    [
        *(("    ", indent) for indent in (" ", "  ", "\t", "\xa0\xa0", "|   ", "- ", " " * 7)),
        *((" -> ", arrow) for arrow in ("->", " => ", " → ", " --> ", " = ", ": ", " returns ")),
        *(("\n", end) for end in ("\r\n", "\n\n", "  \n", "  # why (not)?\n", "\n# a note\n")),
        ("        ", "\t"),
        ("        ", "      "),
        ("(", " ( n = "),
        ("-> 2", "-> 2.0"),
    ],
)
def test_style_is_free(old, new):
    assert verdict_on(FIB.replace(old, new)).passed


@pytest.mark.parametrize(
    "text, function, case",
    [
        ('spell("a")\n spell("", so_far="a") -> None', spell, ("a",)),
        ("spell(‘a’, ‘’) -> nothing\n spell(“”, a)", spell, ("a",)),
        ("power(1) -> 2\n power(0) -> 1\n twice(1) -> 2", power, (1,)),
        ("links('a') -> Link(item='a')\n links('')", links, ("a",)),
        ("links('a') -> Link(rest=None, item=a)\n links('')", links, ("a",)),
        ("origin() -> Point(0)", origin, ()),
        ("apply(abs, 0) -> −0.10", apply, (abs, 0)),
        ("      fib(2) -> 1\n        fib(1) -> 1\n        fib(0) -> 0", fib, (2,)),
    ],
)
def test_values_count_and_not_their_spelling(text, function, case):
    assert verdict_on(text, function, case).passed


def lines(*numbers):
    return "\n".join(LINES[each] if isinstance(each, int) else each for each in numbers)


@pytest.mark.parametrize(
    "text, status, mistake, words",
    [
        (lines(0, 1, 2, 4), "wrong", "left-out", "2nd call, `fib(2)`, has another call"),
        (lines(0, 1, 4), "wrong", "left-out", "2nd call, `fib(2)`, has a call"),
        (lines(0, 1, 3, 4), "wrong", "left-out", "after your 2nd"),
        (lines(0, 1, 2, 3), "wrong", "left-out", "1st call, `fib(3)`,"),
        (lines(0, 4, 1, 2, 3), "wrong", "too-early", "Your 2nd"),
        (lines(0, 1, 4, 2, 3), "wrong", "too-early", "Your 3rd"),
        (lines(0, 1, 2, " " * 12 + "fib(0) -> 0", 3, 4), "wrong", "never-made", "has no calls"),
        (lines(0, 1, 2, 3, 4, "    fib(0) -> 0"), "wrong", "never-made", "no more calls"),
        (FIB + "\nfib(0) -> 0", "wrong", "extra-start", "Your 6th"),
        (lines(0, 1, 2, 2, 3, 4), "wrong", "repeated", "Your 4th"),
        (lines(0, 1, 2, "    " + LINES[3], 4), "wrong", "wrong-depth", "too far"),
        (FIB.replace("    ", ""), "wrong", "wrong-depth", "too little"),
        (FIB.replace("fib(0)", "fib(-1)"), "wrong", "wrong-argument", "for `n`"),
        (FIB.replace("fib(3)", "fib(4)"), "wrong", "wrong-start", "Start with `fib(3)`"),
        (FIB.replace("-> 0", "-> 1").replace("-> 2", "-> 3"), "wrong", "wrong-result", "Your 4th"),
        (FIB.replace("-> 2", "-> '2'"), "wrong", "wrong-result", "calls under it are right"),
        (FIB.replace(" -> 0", ""), "wrong", "no-result", "Your 4th"),
        *(
            (FIB.replace("-> 0", f"-> {x}"), "wrong", "blank", "Your 4th")
            for x in ("...", "?", "__")
        ),
        (FIB.replace("fib(0)", "fib(...)"), "wrong", "blank", "Your 4th"),
        (lines(0, "    ..."), "wrong", "blank", "Your 2nd"),
        (FIB.replace("fib(0)", "fib(0"), "unclear", "unreadable", "Your 4th"),
        (FIB.replace("-> 2", "-> 1 + 1"), "unclear", "unreadable", "Your 1st"),
        (FIB.replace("fib(0)", "Fib(0)"), "unclear", "other-function", "calls of `fib`"),
        (FIB.replace("fib(0)", "fib(0, 1)"), "unclear", "misfit", "`n`"),
        (FIB.replace("fib(0)", " fib(0)"), "unclear", "not-lined-up", "Your 4th"),
        ("(" * 5000 + ")" * 5000, "unclear", "unreadable", "Your 1st"),
        (["fib(3)"], "unclear", None, "triple quotes"),
        ("\n...\n", "untried", None, ""),
    ],
    ids=lambda each: str(each)[:14],
)
def test_the_first_difference_is_named(text, status, mistake, words):
    verdict = verdict_on(text)
    assert (verdict.status, verdict.mistake, verdict.score) == (status, mistake, 0)
    assert words in verdict.message


def test_a_changed_outline_never_passes_and_is_never_shown_a_call_that_it_lacks():
    asked, right, dice = asking(fib, (5,)), trace(fib, 5).outline().splitlines(), random.Random(1)
    for _ in range(300):
        changed = right[:]
        line = changed.pop(dice.randrange(1, len(changed)))
        line = dice.choice([line, "    " + line, line[4:], line + ".5", line.replace("(", "(9")])
        changed.insert(dice.randrange(1, len(right)), line * dice.randrange(2))
        if (changed := [each for each in changed if each]) == right:
            continue
        verdict = judge(asked, json.loads(json.dumps(run_answer(asked, "\n".join(changed)))))
        # Only a line that is indented two steps at once can still mean the same tree.
        if verdict.passed:
            assert [each.strip() for each in changed] == [each.strip() for each in right]
            continue
        assert verdict.status == "wrong"
        drawn = [node.call for node in verdict.picture.nodes if node.call != "?"]
        assert drawn == [each.split()[0] for each in changed[: len(drawn)]]
        assert drawn[:-1] == [each.split()[0] for each in right[: len(drawn) - 1]]


def test_an_objects_fields_go_by_their_names():
    text = "links('a') -> Link(rest='a')\n links('')"
    assert verdict_on(text, links, ("a",)).mistake == "wrong-result"


def test_the_tree_stops_at_the_fault():
    verdict = verdict_on(lines(0, 1, 2, "        fib(7) -> 0", 4))
    assert str(verdict).splitlines()[-4:] == [
        "fib(3)  waiting",
        "    fib(2)  waiting",
        "        fib(1)  → 1 ✓",
        "        fib(7)  ✗",
    ]
    assert "fib(0)" not in verdict.html() and verdict.html().count("<rect") == 4


def test_the_students_text_stays_text():
    html = verdict_on(lines(0, "    fib('\"><script>$x$')")).html()
    svg = ElementTree.fromstring(re.search("<svg.*</svg>", html, re.DOTALL)[0])
    assert "<script>$x$" in "".join(svg.itertext()) and "<script" not in html


def test_each_case_can_earn_a_share():
    asked = asking(fib, (1,), (3,))
    assert check_answer(asked, f"fib(1) -> 1\n{FIB}").passed
    assert check_answer(asked, f"{FIB}\nfib(1) -> 1").passed
    assert "`fib(3)` are still" in check_answer(asked, "fib(1) -> 1").message
    assert check_answer(asked, f"fib(1) -> 0\n{FIB}").score == 0
    assert check_answer(replace(asked, partial=True), f"fib(1) -> 0\n{FIB}").score == 0.5


def halve(n):
    """Halves"""
    return n and 1 + halve(n // 2)


@cache
def cached(n):
    """Cached"""
    return n and cached(n - 1)


def test_the_decorator_shows_the_function_and_keeps_a_partly_filled_starter():
    exercise(cases=[1], trace=True, starter="\n  halve(1) -> 1\n    ...\n  ")(halve)
    made = ADDED.pop("halve")
    assert (made.kind, made.name) == ("trace", "halve_calls") and "def halve" in made.given
    assert made.starter == 'halve_calls = """\nhalve(1) -> 1\n  ...\n"""'
    assert check_answer(made, "\nhalve(1) -> 1\n  ...\n").status == "untried"


@pytest.mark.parametrize(
    "function, options, words",
    [
        (halve, {"cases": [1], "hidden": [2]}, "see them all"),
        (halve, {"cases": [2**120]}, "limit is 100"),
        (halve, {"cases": [10**300]}, "limit|too many"),
        (halve, {"cases": ["a"]}, "raises TypeError"),
        (halve, {"cases": [0], "starter": "halve(0) -> 0"}, "already passes"),
        (cached, {"cases": [2]}, "has a cache"),
    ],
)
def test_what_cannot_be_traced_by_hand_is_refused(function, options, words):
    with pytest.raises(BadExercise, match=words):
        exercise(trace=True, **options)(function)
