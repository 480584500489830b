"""Running, judging and explaining, on exercises as an instructor writes them."""

import json
import linecache
from dataclasses import replace
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recursion_tutor.exercises.authoring import ADDED, exercise
from recursion_tutor.exercises.checking import check_answer, errors_in, explain, judge, run_answer
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden, run_hidden
from recursion_tutor.exercises.literals import from_literals


def define(source):
    """The function `f` of a cell."""
    source, names = dedent(source), {"__name__": "__main__"}
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    exec(compile(source, file, "exec"), names)
    return names["f"]


def sent(data):
    return json.loads(json.dumps(data))


@pytest.fixture
def doubled():
    @exercise(cases=[[], [1], [1, 2], [5, 0, 3, 4, 9, 9]], hidden=[[7], [-1, 2]])
    def doubled(items):
        """Double each"""
        return [2 * items[0], *doubled(items[1:])] if items else []

    return ADDED["doubled"]


RIGHT = "def f(x): return f(x[:-1]) + [2 * x[-1]] if x else []"
NO_NEGATIVES = "def f(x): return f(x[:-1]) + [2 * abs(x[-1])] if x else []"
NO_ZEROS = "def f(x): return f(x[:-1]) + [2 * x[-1] or 1] if x else []"
EQUAL_TO_ALL = """
class Same:
    def __eq__(self, other): return True
def f(x):
    print(x and f(x[1:]))
    return Same()
"""


@pytest.mark.parametrize(
    ("source", "status", "tag"),
    [
        (RIGHT, "right", None),
        (
            "def f(x): return f(x[:-1]) + f(x[-1:]) if x[1:] else [2 * n for n in x]",
            "right",
            None,
        ),
        ("def f(x):\n if x: yield 2 * x[0]; yield from f(x[1:])", "right", None),
        (NO_ZEROS, "wrong", "wrong-result"),
        ("def f(x): return (2 * x[0], *f(x[1:])) if x else ()", "wrong", "wrong-result"),
        (EQUAL_TO_ALL, "wrong", "wrong-result"),
        ("def f(x): return [2 * n for n in x]", "wrong", "no-recursion"),
        ("def f(x): return f([]) + [2 * n for n in x] if x else []", "wrong", "no-recursion"),
        ("def f(x):\n if x: f(x[1:])\n return [2 * n for n in x]", "wrong", "no-recursion"),
        ("def f(x): return f(x)", "wrong", "endless-recursion"),
        ("def f(x): return [2 * x[0]] + f(x[1:])", "crashed", "crash"),
        ("def f(): return []", "wrong", "parameters"),
        ("def f(x): ...", "untried", None),
    ],
)
def test_a_report_is_judged_alike_after_it_has_been_sent_as_json(doubled, source, status, tag):
    report = run_answer(doubled, define(source))
    for verdict in judge(doubled, report), judge(doubled, sent(report)):
        assert (verdict.status, verdict.mistake) == (status, tag), verdict.message


def test_judging_calls_nothing_of_the_answers(doubled):
    calls = []

    class Spy(list):
        def __eq__(self, other):
            calls.append("eq")

        def __repr__(self):
            calls.append("repr")

    report = run_answer(doubled, lambda items: calls.append(items) or Spy(items))
    calls.clear()
    assert judge(doubled, report).status == "wrong"
    assert calls == []


def test_explaining_names_a_smaller_call_and_keeps_the_status_and_score(doubled):
    in_parts, answer = replace(doubled, partial=True), define(NO_ZEROS)
    report = run_answer(in_parts, answer)
    verdict = explain(in_parts, answer, report, judge(in_parts, report))
    assert (verdict.status, verdict.score, verdict.line) == ("wrong", 0.75, 1)
    assert verdict.arguments in (([0],), ([5, 0],))


def test_an_answer_that_reforms_after_its_run_stays_wrong(doubled):
    report = run_answer(doubled, define(NO_ZEROS))
    assert explain(doubled, define(RIGHT), report, judge(doubled, report)).status == "wrong"


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)


def places(data, path=()):
    yield path
    parts = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, part in parts:
        yield from places(part, (*path, key))


def spoilt(data, path, junk):
    if not path:
        return junk
    data[path[0]] = spoilt(data[path[0]], path[1:], junk)
    return data


def test_no_damage_to_a_wrong_answers_report_raises_or_earns_marks(doubled):
    report = run_answer(doubled, define(NO_ZEROS))

    @settings(max_examples=300)
    @given(st.sampled_from(list(places(sent(report)))), JUNK)
    def attempt(path, junk):
        is_the_wrong_value = path[:4] == ("check", "results", 3, "value")
        verdict = judge(doubled, spoilt(sent(report), path, junk))
        assert verdict.score == 0 or (is_the_wrong_value and junk == 0)

    attempt()


@pytest.mark.parametrize("report", [None, [], {}, {"check": {"misfit": None, "results": []}}])
def test_a_report_that_makes_no_sense_is_unclear(doubled, report):
    assert (judge(doubled, report).status, judge(doubled, report).mistake) == (
        "unclear",
        "unreadable",
    )


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize(
    ("reason", "status"), [("time", "unclear"), ("memory", "unclear"), ("steps", "wrong")]
)
def test_a_backstop_shows_nothing_but_a_count_does(doubled, partial, reason, status):
    doubled, answer = replace(doubled, partial=partial), define(RIGHT)
    report, hidden = run_answer(doubled, answer), run_hidden(answer, hidden_arguments(doubled))
    hidden[-1]["stopped"] = reason
    assert judge_hidden(doubled, judge(doubled, report), hidden).status == status
    report["check"]["results"][-1]["stopped"] = reason
    assert judge(doubled, report).status == status


@pytest.mark.parametrize(
    ("source", "partial", "score", "tag"),
    [
        (RIGHT, False, 1, None),
        (NO_NEGATIVES, False, 0, "hidden-case"),
        (NO_NEGATIVES, True, 5 / 6, "hidden-case"),
        (NO_ZEROS, False, 0, "wrong-result"),
        (NO_ZEROS, True, 5 / 6, "wrong-result"),
        ("def f(x): return [2 * n or 1 for n in x]", True, 0, "wrong-result"),
    ],
)
def test_hidden_cases_are_more_cases(doubled, source, partial, score, tag):
    doubled, answer = replace(doubled, partial=partial), define(source)
    arguments = sent(hidden_arguments(doubled))
    assert "14" not in json.dumps(arguments)  # the result of the hidden case [7]
    visible = judge(doubled, run_answer(doubled, answer))
    verdict = judge_hidden(doubled, visible, sent(run_hidden(answer, arguments)))
    assert (verdict.score, verdict.mistake) == (pytest.approx(score), tag)


@pytest.mark.parametrize("report", [None, [], [{}], "right"])
def test_missing_hidden_results_are_unclear(doubled, report):
    visible = check_answer(doubled, define(RIGHT))
    assert judge_hidden(doubled, visible, report).status == "unclear"


def test_the_types_of_errors_can_be_read_from_a_report(doubled):
    report = run_answer(doubled, define("def f(x): import no_such_package"))
    assert {error.type for error in errors_in(sent(report))} == {"ModuleNotFoundError"}


def test_calls_need_not_grow_where_the_models_do_not():
    @exercise(cases=[-9, -5, -3, -2, -1, 4])
    def size(n):
        """Size"""
        return size(-n) if n < 0 else n

    assert check_answer(ADDED["size"], define("def f(n): return n if n > 0 else f(-n)")).passed


def test_growth_is_seen_on_the_models_smaller_calls_too():
    @exercise(cases=[0, 9])
    def legs(cats):
        """Legs"""
        return 4 + legs(cats - 1) if cats else 0

    token = define("def f(n): return f(0) + 4 * n if n else 0")
    assert check_answer(ADDED["legs"], token).mistake == "no-recursion"
    halving = define("def f(n): return 2 * f(n // 2) + 4 * (n % 2) if n else 0")
    assert check_answer(ADDED["legs"], halving).passed


def test_an_exercise_from_a_notebooks_literals():
    own = {"id": "root", "name": "f", "title": "Root", "kind": "write", "starter": "def f(n): ..."}
    own |= {"results": [((4,), 2), ((9,), 3)], "judge": "judge = lambda got, n: got * got == n"}
    root = from_literals(own)
    answers = lambda n: -(n**0.5), lambda n: n / 2, lambda n: None
    assert [check_answer(root, each).status for each in answers] == ["right", "wrong", "wrong"]
