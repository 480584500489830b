import bdb
import copy
import subprocess
import sys
from functools import cache

import pytest

from hanoi_kit import solve_recursive, trace
from recursion_tutor.player import tracing
from recursion_tutor.running.budgets import Budget


def story(traced):
    """Each step as text, such as "call fib 2" or "return fib 1"."""
    steps = []
    for kind, index, value, _ in traced.timeline.events:
        call = traced.timeline.calls[index]
        detail = [text for _, text in call.arguments] if kind == "call" else [value]
        steps.append(" ".join([kind, call.name, *detail]).strip())
    return steps


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def permutations(items):
    if not items:
        yield []
    for i, item in enumerate(items):
        for rest in permutations(items[:i] + items[i + 1 :]):
            yield [item, *rest]


def test_values_travel_back_up():
    traced = trace(fib, 2)
    assert (traced.result, traced.calls) == (1, 3)
    assert story(traced) == [
        *("call fib 2", "call fib 1", "return fib 1", "call fib 0", "return fib 0"),
        "return fib 1",
    ]
    assert traced.timeline.calls[1].code == "return n if n < 2 else fib(n - 1) + fib(n - 2)"


def test_mutual_recursion_and_inner_helpers():
    def is_even(n):
        def is_odd(k):
            return k != 0 and is_even(k - 1)

        return n == 0 or is_odd(n - 1)

    calls = trace(is_even, 3).timeline.calls
    assert [(c.name, c.parent) for c in calls] == [
        ("is_even", None),
        ("is_odd", 0),
        ("is_even", 1),
        ("is_odd", 2),
    ]


def test_arguments_are_shown_as_they_were_at_the_call():
    def drain(items):
        if items:
            items.pop()
            drain(items)

    assert story(trace(drain, [1, 2]))[:3] == [
        "call drain [1, 2]",
        "call drain [1]",
        "call drain []",
    ]


def test_a_comprehension_is_not_a_call():
    def total(tree):
        return sum(total(branch) for branch in tree) if isinstance(tree, list) else tree

    assert [call.parent for call in trace(total, [1, [2, 3]]).timeline.calls] == [None, 0, 0, 2, 2]


def test_a_generator_is_one_call_and_a_relayed_value_is_one_step():
    def down(n):
        if n:
            yield from down(n - 1)
        yield n

    traced = trace(down, 1)
    assert traced.result == [0, 1]
    assert story(traced) == [
        "call down 1",
        "call down 0",
        "yield down 0",
        "return down",
        "yield down 1",
        "return down",
    ]
    assert trace(permutations, [1, 2, 3]).calls == 1 + 3 + 6 + 6


def test_a_generator_that_yields_none_or_is_dropped():
    def ticks():
        yield
        yield

    def first():
        return next(ticks())

    assert story(trace(ticks)) == [
        "call ticks",
        "yield ticks None",
        "yield ticks None",
        "return ticks",
    ]
    assert story(trace(first))[-2:] == ["return ticks", "return first"]


def test_a_memoised_function_shows_only_the_calls_that_ran():
    @cache
    def quick(n):
        return n if n < 2 else quick(n - 1) + quick(n - 2)

    traced = trace(quick, 6)
    assert traced.calls == 7 and "cache answered 4 more" in repr(traced)
    assert "quick.cache_clear()" in repr(trace(quick, 6))


def test_printing_is_a_step_and_is_still_shown(capsys):
    def count(n):
        if n:
            count(n - 1)
            print(n)

    assert story(trace(count, 1))[2:] == ["return count", "print count '1'", "return count"]
    assert capsys.readouterr().out == "1\n"
    trace(count, 300)
    assert capsys.readouterr().out.endswith("\n40\n...\n")


def test_an_exception_is_followed_up_to_whoever_catches_it():
    def sink(n):
        return sink(n - 1) if n else 1 / n

    def careful():
        try:
            return sink(1)
        except ZeroDivisionError:
            return None

    assert story(trace(careful))[3:] == ["raise sink ZeroDivisionError"] * 2 + ["return careful"]
    crashed = trace(sink, 1)
    assert crashed.result is None and "ZeroDivisionError" in repr(crashed)


def test_a_runaway_shows_its_first_calls_and_says_why_it_was_stopped():
    def down(n):
        return down(n - 1)

    traced = trace(down, 3)
    assert story(traced)[:2] == ["call down 3", "call down 2"]
    assert len(traced.timeline.calls) < 30 and "one inside another" in repr(traced)


@pytest.mark.slow
def test_a_hundred_thousand_calls():
    traced = trace(fib, 24)
    assert (traced.result, traced.calls, len(traced.timeline.events)) == (46368, 150_049, 300_098)


def test_too_many_calls_are_cut_short(monkeypatch):
    monkeypatch.setattr(tracing, "TRACE", Budget(recorded_calls=1000))
    assert "Try it on something smaller" in repr(trace(fib, 100))


def test_awkward_values_are_short_and_the_same_on_every_run():
    class Broken:
        def __repr__(self):
            raise RuntimeError

    (call,) = trace(lambda *_: 0, 0).timeline.calls
    assert call.name == "function"
    for value in Broken(), object(), 10**5000, "x" * 999, fib, {1: list(range(999))}:
        ((_, text),) = trace(lambda value: 0, value).timeline.calls[0].arguments
        assert len(text) <= 40 and "0x" not in text


def test_functions_of_the_kit_and_of_libraries():
    traced = trace(solve_recursive, 3)
    assert traced.calls == 7 and solve_recursive(3) == traced.result
    assert trace(copy.deepcopy, [[1]]).calls >= 3
    assert story(trace(len, "abc")) == ["call len 'abc'", "return len 3"]
    with pytest.raises(ValueError, match="number of disks"):
        trace(solve_recursive, -1)


def test_a_result_in_place_of_the_function_is_an_error():
    with pytest.raises(TypeError, match="no brackets"):
        trace(fib(3))


def test_a_debugger_goes_on_stepping_afterwards():
    def session():
        calls = trace(fib, 3).calls
        return calls

    class Stepper(bdb.Bdb):
        def user_line(self, frame):
            if frame.f_code is session.__code__:
                lines.append(frame.f_lineno - frame.f_code.co_firstlineno)
                self.set_next(frame)

    lines, tracer = [], sys.gettrace()
    try:
        assert Stepper().runcall(session) == 5
    finally:
        sys.settrace(tracer)
    assert lines == [1, 2]


@pytest.mark.parametrize("arguments", [(fib, 6), (permutations, [1, 2, 3]), (len, "a"), (fib, "x")])
def test_it_displays_as_a_player_with_a_still(arguments):
    data, _ = trace(*arguments)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)


@pytest.mark.parametrize("fault", ["1 / 0", "input()", "exit()"])
def test_a_fault_in_a_helper_names_the_helper(fault):
    names = {}
    exec(f"def helper():\n    {fault}\ndef main():\n    return [helper() for _ in 'a']", names)
    assert "in helper, on line 2" in repr(trace(names["main"]))
    assert "in helper" not in repr(trace(names["helper"]))


def test_code_that_python_generates_is_not_the_learners():
    names = {}
    exec("from hanoi_kit import Move\ndef one():\n    return Move(1, 'A', 'C')", names)
    assert trace(names["one"]).calls == 1


def test_a_methods_call_is_labelled_with_its_object():
    class Link:
        def __init__(self, item, rest=None):
            self.item, self.rest = item, rest

        def length(self):
            return 1 + (self.rest.length() if self.rest else 0)

    assert story(trace(Link(7, Link(8)).length))[:2] == [
        "call length Link(7, Link(8, None))",
        "call length Link(8, None)",
    ]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons evaluate them at the def")
def test_annotations_are_not_evaluated():
    exec(
        "def size(items: List[int]) -> Count:\n    return len(items) and 1 + size(items[1:])",
        n := {},
    )
    assert trace(n["size"], [1, 2]).result == 2


def test_every_scene_is_plain_data_made_with_the_standard_library():
    program = """
import json, sys
before = set(sys.modules)
from hanoi_kit import explore, explore_drawing, explore_search, solve_alternating, trace

def down(n, placed):
    return len(placed) < n and down(n, placed + [0])

def direct(n, source, spare, target):
    print(source, "->", target)

for player in [
    trace(down, 2, []),
    explore(2),
    explore(2, solver=solve_alternating),
    explore(1, solver=direct),
    explore(moves="AB AD"),
    explore_search(down, 2, []),
    explore_drawing(lambda *_: [((0, 0), (1, 1))], 0, 8, target="ruler"),
]:
    assert json.dumps(player.scene(player.n, 0, 0), allow_nan=False) and player.page()
print(*sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if not name.startswith("_")] == [
        "hanoi_course",
        "hanoi_kit",
        "recursion_tutor",
    ]
