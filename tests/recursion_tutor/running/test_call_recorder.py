import json

import pytest

from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.results import Result, result_of
from tests.recursion_tutor.diagnosis.support import define


def story(source, *args):
    events = record(define(source)[0], *args).events
    return [(each.kind, each.call.text, each.value) for each in events if not each.relayed]


def test_a_call_has_its_arguments_before_and_after_its_lines_and_its_printing():
    function, _ = define("def f(items):\n if items:\n  print(items.pop())\n  f(items)\n return 1")
    tree = record(function, [7])
    outer, inner = tree.calls
    assert (outer.arguments, outer.after) == ({"items": [7]}, {"items": []})
    assert (outer.lines, inner.lines, inner.site.line) == ([2, 3, 4, 5], [2, 5], 4)
    assert [(each.value, each.line) for each in tree.printed_by(outer)] == [("7\n", 3)]


@pytest.mark.parametrize(
    "body",
    [
        "1 / 0",
        "try: 1 / 0\n finally: pass",
        "try: 1 / 0\n except KeyError: pass",
        "[1 / 0 for _ in 'a']",
        "with memoryview(b''): 1 / 0",
    ],
)
def test_an_escaping_error_is_never_a_return(body):
    source = f"def g():\n {body}\ndef f():\n try: g()\n except Exception: pass"
    assert [kind for kind, *_ in story(source)] == ["call", "call", "raise", "return"]
    assert story(f"def f():\n {body}")[-1] == ("raise", "f()", "ZeroDivisionError")


def test_a_generator_is_one_call_and_what_it_returns_is_not_yielded():
    source = "def f(n):\n if not n:\n  return 'done'\n yield n\n yield from f(n - 1)"
    assert story(source, 2) == [
        ("call", "f(2)", None),
        ("yield", "f(2)", 2),
        ("call", "f(1)", None),
        ("yield", "f(1)", 1),
        ("call", "f(0)", None),
        ("return", "f(0)", "done"),
        ("return", "f(1)", None),
        ("return", "f(2)", None),
    ]


def test_a_generator_that_nobody_starts_is_no_call():
    assert len(record(define("def f(n):\n if n: f(n - 1)\n yield n")[0], 1).calls) == 1


@pytest.mark.parametrize("body", ["return {n: [n]}", "1 / 0", "f(n)"])
def test_a_result_travels_as_json_without_its_files(body):
    result = result_of(define(f"def f(n): {body}")[0], (1,))
    back = Result.from_json(json.loads(json.dumps(result.to_json())))
    assert (back.value, back.error, back.stopped) == (result.value, result.error, result.stopped)
    assert {each.file for each in back.stack} <= {""}


@pytest.mark.parametrize("line", ["yield n", "(lambda: n)()"])
def test_a_loop_that_is_stopped_is_not_taken_for_a_recursion(line):
    function, _ = define(f"def f(n):\n while True:\n  for _ in range(20): pass\n  {line}")
    tree = record(function, 1)
    assert tree.outcome.stopped == "steps" and not any(call.is_recursive for call in tree.calls)
