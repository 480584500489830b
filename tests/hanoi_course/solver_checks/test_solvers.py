import json
import re
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

import pytest
from hanoi_kit.feedback.solvers import examine

from hanoi_kit import Verdict, diagnose, solve_alternating, solve_recursive, solve_tree
from tests.hanoi_course.solver_checks.examples import EXAMPLES, define, example
from tools.solver_mutants import RUNAWAYS, mutants, smallest_failure


def kind_of(verdict):
    return verdict.mistake or ("unclear" if verdict.status == "unclear" else None)


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case.title)
def test_solvers_in_many_styles(case, capsys, clock):
    verdict = diagnose(define(case.source))
    assert kind_of(verdict) == case.mistake
    assert (verdict.status == "unclear") == (case.mistake == "unclear" or "(unclear)" in case.title)
    assert verdict.passed == (case.mistake is None)
    assert verdict.n == case.n or (case.n is None and not verdict.passed)
    assert (verdict.status == "crashed") == (case.mistake == "crash")
    assert "hanoi_kit" not in str(verdict)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "case",
    [c for c in EXAMPLES if c.mistake and "never cleared" not in c.title][::7],
    ids=lambda c: c.title,
)
def test_the_verdict_needs_no_source_and_is_the_same_a_second_time(case):
    solver = define(case.source, keep_source=False)
    assert [kind_of(diagnose(solver)) for _ in range(2)] == [case.mistake] * 2


@pytest.mark.parametrize(
    ("limit", "size"), [("time", 2), ("time", 5), ("time", 8), ("lines", 4), ("lines", 6)]
)
@pytest.mark.parametrize("title", ["lambda", "explicit stack", "alternating"])
def test_a_right_solver_that_has_to_be_stopped_is_not_called_wrong(title, limit, size, clock):
    right = example(title)

    def slow(n, source, spare, target):
        for _ in range(10**6 if n == size else 0):
            if limit == "time":
                clock.seconds += time.sleep(0.02) or 60  # the guard looks after a sleep
        return right(n, source, spare, target)

    verdict = diagnose(slow)
    assert (verdict.status, verdict.mistake, verdict.n) == ("unclear", "too-slow", size)
    assert "took too long" in verdict.message and "loop" not in verdict.message


def test_a_solver_whose_loop_changes_nothing_is_not_called_slow():
    def stuck(n):
        while n == 4:
            pass
        return solve_recursive(n)

    verdict = diagnose(stuck)
    assert (verdict.status, verdict.mistake, verdict.n) == ("wrong", "endless-loop", 4)


def test_a_solver_that_goes_on_past_its_last_move_is_not_called_slow():
    def going_on(n):
        yield from solve_recursive(n)
        while n == 4:
            yield "A", "B"
            for _ in range(1000):
                pass

    verdict = diagnose(going_on)
    assert (verdict.status, verdict.mistake, verdict.n) == ("wrong", "endless-loop", 4)


def test_mutants_are_judged_as_a_plain_replay_judges_them():
    sample = mutants()[::23]
    for kind, source in sample:
        verdict, n = diagnose(define(source)), smallest_failure(source)
        assert (verdict.mistake, verdict.n) == (kind if n else None, n), source
    assert {smallest_failure(source) for _, source in sample} >= {None, 1, 2, 3}


def test_the_docs_list_every_kind():
    page = (Path(__file__).parents[3] / "docs" / "diagnosis.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `([a-z-]+)` \|", page, flags=re.M))
    assert listed >= {case.mistake for case in EXAMPLES} - {None, "unclear"}


@pytest.mark.parametrize("solver", [solve_recursive, solve_alternating, solve_tree])
def test_the_kits_solvers_are_right_and_are_seen_to_be_the_kits(solver):
    for function in solver, lambda n: solver(n):
        exam = examine(function)
        assert "1 to 8 disks, twice" in exam.verdict.message
        assert solver.__name__ in exam.kit_calls


def test_an_exercise_can_tell_how_a_solver_works():
    exams = [examine(example(title)) for title in ("lambda", "explicit stack", "alternating")]
    assert [(e.recursed, e.style, e.numbered) for e in exams] == [
        (True, "returned", True),
        (False, "yielded", True),
        (False, "printed", False),
    ]


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_gets_a_verdict(body):
    verdict = diagnose(define(f"def hanoi(n):\n {body}"))
    assert verdict.n == 1 and "stopped" in verdict.message


@pytest.mark.parametrize(
    ("title", "pointer"),
    [
        ("second call unswapped", "`hanoi(1, 'A', 'C', 'B')` on line 3 was meant to put disk 1"),
        ("two numbered pegs, one call wrong", "`hanoi(1, 1, 3)` on line 6"),
        ("in a method with a helper", "`go(1, 'R', 'M', 'L')` on line 7"),
        ("memoised, one call wrong", "`hanoi(1, 'A', 'B', 'C')` on line 4"),
        ("in the base case", "Peg A is used on line 3"),
        ("every call written with letters", "Peg A is used on line 4"),
        ("silent base in an inner helper", "`go(1, 1, 2, 3)` is a base case"),
        ("counter never advances", "loop on line 3 (`while k < 2**n:`)"),
        ("n does not shrink", "with the same arguments"),
        ("one yield from forgotten", "on line 5 (`hanoi(n-1, spare, source, target)`)"),
        ("accumulator not passed on", "`hanoi(1, 'B', 'A', 'C', None)` on line 6"),
        ("global list", "`moves` still holds"),
        ("list never returned", "adds moves to the list `moves`"),
        ("on lists, the second call unswapped", "looks for disk 1 on peg A"),
        ("the same peg twice", "is given the same peg twice"),
        ("announces each call like a move", "`Moving 3 from A to C`"),
        ("a global board of three disks", "takes its disks from `towers`"),
        ("pegs of a class of its own", "`hanoi(n, source, spare, target)`"),
        ("misspelt name", "line 6 (`print(source, traget)`): `NameError"),
    ],
)
def test_the_message_points_at_the_call_and_the_line(title, pointer):
    assert pointer in diagnose(example(title)).message


@pytest.mark.parametrize(
    ("title", "arguments", "line", "marks"),
    [
        ("second call unswapped", (2, "A", "C", "B"), 3, "blamed right right"),
        ("moves at zero", (0, "A", "C", "B"), 3, "spoiled blamed unjudged"),
        ("in the base case", (1, "A", "C", "B"), 3, "spoiled blamed unjudged"),
        ("fresh list in each call", (2, "A", "B", "C"), 4, "blamed right right"),
        ("no middle move", (2, "A", "B", "C"), 6, "blamed right right"),
        ("in an inner helper", (2,), 8, "blamed right right"),
        ("on lists, the first call unswapped", (2, [2, 1], [], []), 3, "blamed right unjudged"),
        ("misspelt name", (2, "A", "B", "C"), 6, "blamed"),
    ],
)
def test_the_verdict_shows_the_call_and_the_line_to_blame(title, arguments, line, marks):
    verdict = diagnose(example(title))
    assert (verdict.arguments, verdict.line, verdict.exhibit["marked"]) == (arguments, line, line)
    assert [row[3] for row in verdict.exhibit["tree"]] == marks.split()


@pytest.mark.parametrize("pegs", ["b, c", "c, a", "a, c"])
@pytest.mark.parametrize(
    "wording",
    ["{} -> {}", "Move disk from {} to {}", "carry it from {} to {}", "disco 1 de {} a {}"],
)
def test_an_extra_line_that_says_a_move_is_never_dropped(wording, pegs):
    source = (
        "def hanoi(n, a, b, c):\n"
        "    if n:\n"
        "        hanoi(n - 1, a, c, b); print(f'Move disk {n} from {a} to {c}')\n"
        f"        hanoi(n - 1, b, a, c); print({wording!r}.format({pegs}))\n"
    )
    assert diagnose(define(source)).status in ("wrong", "unclear")


def test_a_solvers_own_state_is_left_as_it_was_found():
    solver = example("a global board of three disks")
    diagnose(solver)
    assert solver.__globals__["towers"] == {"A": [3, 2, 1], "B": [], "C": []}


def test_a_returned_move_is_traced_to_the_line_that_adds_it():
    source = (
        "def hanoi(n, source, spare, target):\n"
        "    if n == 0: return []\n"
        "    moves = hanoi(n - 1, source, target, spare)\n"
        "    moves.append((target, source))\n"
        "    moves += hanoi(n - 1, spare, source, target)\n"
        "    return moves\n"
    )
    assert "on line 4" in diagnose(define(source)).message


def test_the_picture_shows_the_refused_move_beside_the_needed_one():
    mine, needed = diagnose(example("two numbered pegs, one call wrong")).picture["panels"]
    assert mine[1:] == ({"1": (2,), "2": (), "3": (1,)}, (None, "1", "3"), True)
    assert needed[1:] == ({"1": (), "2": (1,), "3": (2,)}, (2, "1", "3"), False)


@pytest.mark.parametrize("mistake", sorted({c.mistake for c in EXAMPLES} - {None, "unclear"}))
def test_every_kind_draws_the_same_after_a_trip_through_json(mistake):
    verdict = diagnose(define(next(case.source for case in EXAMPLES if case.mistake == mistake)))
    assert "<img" in verdict.html()
    assert (
        Verdict(**json.loads(json.dumps(asdict(verdict) | {"function": None}))).html()
        == verdict.html()
    )


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ("hanoi = ...", "untried", "in place of"),
        ("def hanoi(n, a, b, c): ...", "untried", "does nothing yet"),
        ("def hanoi(n):\n 'Solve it.'\n pass", "untried", "does nothing yet"),
        ("def hanoi(): print('A -> C')", "unclear", "what to give `hanoi`"),
        ("def hanoi(n, a, b, c, colour): return 1", "unclear", "function of `n` alone"),
        ("class S:\n def go(self, n): return 1\nhanoi = S.go", "unclear", "sets it up"),
        ("def hanoi(n): return range(10**18)", "unclear", "Nothing there reads as a move"),
        ("from hanoi_kit import solve_tree\nhanoi = lambda n: solve_tree(64)", "wrong", "rule"),
        ("import logging\ndef hanoi(n, a, b, c): logging.info(a + c)", "unclear", "Print each"),
        ("def hanoi(n, a, b, c): return 2**n - 1", "wrong", "Print each"),
        ("hanoi = len", "unclear", "TypeError"),
    ],
)
def test_what_is_no_solver_is_told_so(source, status, words):
    verdict = diagnose(define(source))
    assert verdict.status == status and words in verdict.message


@pytest.mark.parametrize("result", [None, [("A", "C")], "A -> C"])
def test_a_result_in_place_of_the_function_is_an_error(result):
    with pytest.raises(TypeError, match="no brackets"):
        diagnose(result)


def test_a_verdict_loads_nothing_heavy_until_it_is_shown():
    script = (
        "import sys, hanoi_kit\n"
        "assert hanoi_kit.diagnose(lambda n: [('A', 'C')]).picture\n"
        "assert not {'matplotlib', 'numpy', 'ipywidgets', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
