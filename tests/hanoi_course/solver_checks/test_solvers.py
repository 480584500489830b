import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from hanoi_course.solver_checks.checking import judge_solver, run_solver
from hanoi_course.solver_checks.move_origins import trace_solver
from hanoi_course.solver_checks.pegs_picture import PegsPicture
from hanoi_kit import diagnose, solve_alternating, solve_recursive, solve_tree
from recursion_tutor.running.backstops import Backstops
from tests.hanoi_course.solver_checks.examples import EXAMPLES, define, example
from tools.solver_mutants import RUNAWAYS, mutants, smallest_failure


def kind_of(verdict):
    return verdict.mistake or ("unclear" if verdict.status == "unclear" else None)


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case.title)
def test_solvers_in_many_styles(case, capsys):
    verdict = diagnose(define(case.source))
    assert kind_of(verdict) == case.mistake
    assert (verdict.status == "unclear") == (case.mistake == "unclear" or "(unclear)" in case.title)
    assert verdict.passed == (case.mistake is None)
    assert verdict.n == case.n or (case.n is None and not verdict.passed)
    assert (verdict.status == "crashed") == (case.mistake == "crash")
    assert "hanoi_kit" not in str(verdict)
    assert capsys.readouterr() == ("", "")
    for _, call, _, mark in verdict.exhibit["tree"] if verdict.exhibit else ():
        if verdict.mistake != "lost-result":  # there the call is right, and its caller drops that
            assert mark != "right" or f"call `{call}` on line" not in verdict.message
    if verdict.picture:
        stored = json.loads(json.dumps(asdict(verdict.picture)))
        assert PegsPicture.from_json(stored).html() in verdict.html()


@pytest.mark.parametrize(
    "case",
    [c for c in EXAMPLES if c.mistake and "never cleared" not in c.title][::7],
    ids=lambda c: c.title,
)
def test_the_verdict_needs_no_source_and_is_the_same_a_second_time(case):
    solver = define(case.source, keep_source=False)
    assert [kind_of(diagnose(solver)) for _ in range(2)] == [case.mistake] * 2


@pytest.mark.parametrize("limit", ["time", "memory"])
@pytest.mark.parametrize(
    ("title", "size"), [("lambda", 2), ("explicit stack", 5), ("alternating", 8)]
)
def test_a_right_solver_that_meets_a_backstop_is_not_called_wrong(title, limit, size, monkeypatch):
    right, current = example(title), SimpleNamespace(n=0)
    monkeypatch.setattr(Backstops, "reached", lambda *_: limit if current.n == size else None)

    def slow(n, source, spare, target):
        current.n = n
        for _ in range(10**6 if n == size else 0):
            pass
        return right(n, source, spare, target)

    verdict = diagnose(slow)
    assert (verdict.status, verdict.mistake, verdict.n) == ("unclear", "too-slow", size)


def test_a_right_solver_whose_work_outgrows_the_count_is_not_called_wrong():
    def searching(n):
        for _ in range({3: 10**4, 4: 10**9}.get(n, 0)):
            pass
        return solve_recursive(n)

    verdict = diagnose(searching)
    assert (verdict.status, verdict.mistake, verdict.n) == ("unclear", "too-slow", 4)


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
    for kind, source, line in sample:
        verdict, n = diagnose(define(source)), smallest_failure(source)
        assert (verdict.mistake, verdict.n) == (kind if n else None, n), source
        assert verdict.line == line or not (line and verdict.certain and kind == "wrong-pegs")
    assert {smallest_failure(source) for _, source, _ in sample} >= {None, 1, 2, 3}


def test_the_docs_list_every_kind():
    page = (Path(__file__).parents[3] / "docs" / "diagnosis.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `([a-z-]+)` \|", page, flags=re.M))
    assert listed >= {case.mistake for case in EXAMPLES} - {None, "unclear"}


@pytest.mark.parametrize("solver", [solve_recursive, solve_alternating, solve_tree])
def test_the_kits_solvers_are_right_and_are_seen_to_be_the_kits(solver):
    for function in solver, lambda n: solver(n):
        report = run_solver(function)
        assert judge_solver("hanoi", report).passed
        assert solver.__name__ in report["kit_calls"]


def test_an_exercise_can_tell_how_a_solver_works():
    reports = [run_solver(example(title)) for title in ("lambda", "explicit stack", "alternating")]
    assert [(each["recursed"], each["style"]) for each in reports] == [
        (True, "returned"),
        (False, "yielded"),
        (False, "printed"),
    ]


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("dataclass moves and enum pegs", "right"),
        ("the letter n", "wrong"),
        ("on lists, the second call unswapped", "wrong"),
        ("misspelt name", "crashed"),
        ("says each move twice", "unclear"),
        ("moves by a callback", "unclear"),
    ],
)
def test_a_report_is_judged_from_its_json_alone(title, status):
    report = json.loads(json.dumps(run_solver(example(title))))
    assert judge_solver("hanoi", report).status == status


def test_a_report_passes_only_with_the_right_moves_for_every_size():
    report = json.loads(json.dumps(run_solver(example("lambda"))))
    for runs in [], report["runs"][:8], report["runs"][:1] * 19:
        with pytest.raises(ValueError, match="missing"):
            judge_solver("hanoi", report | {"runs": runs})
    report["runs"][15][4].pop()
    verdict = judge_solver("hanoi", report)
    assert (verdict.status, verdict.mistake, verdict.n) == ("wrong", "unfinished", 8)


@pytest.mark.parametrize("body", RUNAWAYS)
def test_a_runaway_gets_a_verdict(body):
    verdict = diagnose(define(f"def hanoi(n):\n {body}"))
    assert verdict.n == 1 and not verdict.passed
    assert verdict.mistake in ("endless-loop", "endless-recursion", "crash", "time-or-memory")


@pytest.mark.parametrize(
    ("title", "line", "certain"),
    [
        ("second call unswapped", 3, True),
        ("two numbered pegs, one call wrong", 6, True),
        ("in a method with a helper", 7, True),
        ("memoised, one call wrong", 4, True),
        ("in the base case", 3, False),
        ("every call written with letters", 4, False),
        ("silent base in an inner helper", 4, True),
        ("counter never advances", 3, False),
        ("n does not shrink", 3, True),
        ("one yield from forgotten", 5, True),
        ("accumulator not passed on", 6, True),
        ("on lists, the second call unswapped", 3, True),
        ("misspelt name", 6, True),
        ("lists with names, a debugging print and no move for one disk", 3, True),
        ("returns above its only print", 4, True),
        ("base case with no return", 3, True),
        ("never brings them back", 5, False),
    ],
)
def test_the_line_is_certain_only_on_evidence(title, line, certain):
    verdict = diagnose(example(title))
    assert (verdict.line, verdict.certain) == (line, certain)
    assert ("guessed_among" in verdict.exhibit) != certain


@pytest.mark.parametrize(
    ("title", "named"),
    [
        ("second call unswapped", "`hanoi(1, 'A', 'C', 'B')`"),
        ("in a method with a helper", "1, 'R', 'M', 'L')`"),
        ("accumulator not passed on", "`hanoi(1, 'B', 'A', 'C', None)`"),
        ("global list", "`moves`"),
        ("list never returned", "`moves`"),
        ("announces each call like a move", "`Moving 3 from A to C`"),
        ("a global board of three disks", "`towers`"),
    ],
)
def test_the_message_uses_the_learners_own_names(title, named):
    assert named in diagnose(example(title)).message


SOLVER = """def hanoi(n, source, spare, target):
    if n == 0:
        return []
    first = hanoi(n - 1, source, target, spare)
    last = hanoi(n - 1, spare, source, target)
    return first + [(source, target)] + last
"""


@pytest.mark.parametrize("result", ["[(source, target)] + last", "first + [(source, target)]"])
def test_a_line_that_keeps_a_result_is_not_blamed_for_losing_it(result):
    verdict = diagnose(define(SOLVER.replace("first + [(source, target)] + last", result)))
    assert (verdict.mistake, verdict.line) == ("lost-result", 6)


@pytest.mark.parametrize("idle", ["pass", "print('done')"])
def test_a_return_is_not_blamed_for_skipping_a_line_that_could_make_no_move(idle):
    source = SOLVER.replace("[]", f"[]\n        {idle}").replace(" + [(source, target)]", "")
    verdict = diagnose(define(source))
    assert verdict.mistake == "no-moves" and verdict.line != 3


def test_a_call_that_the_message_blames_is_not_ticked_where_it_is_made_again():
    source = re.sub(r"n - 1, .*\)", "n - 1, source, spare, target)", SOLVER)
    verdict = diagnose(define(source))
    assert "`hanoi(1, 'A', 'B', 'C')`" in verdict.message
    assert [row[3] for row in verdict.exhibit["tree"]] == ["blamed", "unjudged", "unjudged"]


def test_a_solver_with_a_print_that_never_runs_is_not_told_to_print():
    assert "Print each move" not in diagnose(example("returns above its only print")).message


@pytest.mark.parametrize(
    "title",
    [
        "drops both smaller results",
        "fresh list in each call",
        "lambda",
        "one string",
        "accumulator passed in",
        "method with a reset list",
        "only n, to the middle peg",
        "helper that prints",
        "pegs as lists",
    ],
)
def test_a_move_is_placed_where_the_call_that_made_it_is_running(title):
    run, tree, origins, _ = trace_solver(example(title), 3)
    assert len(origins) == len(run.moves) > 0
    assert [each.step for each in origins] == sorted(each.step for each in origins)
    for step, index, _ in origins:
        before = tree.events[:step]
        ended = {event.call for event in before if event.kind == "return"}
        running = [e.call for e in before if e.kind == "call" and e.call not in ended]
        assert running[-1].index == index


@pytest.mark.parametrize(
    ("title", "arguments", "line", "marks"),
    [
        ("second call unswapped", (2, "A", "C", "B"), 3, "blamed right unjudged"),
        ("moves at zero", (0, "A", "C", "B"), 3, "spoiled blamed unjudged"),
        ("in the base case", (1, "A", "C", "B"), 3, "spoiled blamed unjudged"),
        ("fresh list in each call", (2, "A", "B", "C"), 4, "blamed right right"),
        ("no middle move", (2, "A", "B", "C"), 6, "blamed right right"),
        ("in an inner helper", (2,), 8, "blamed right unjudged"),
        ("on lists, the first call unswapped", (2, [2, 1], [], []), 3, "blamed unjudged unjudged"),
        ("misspelt name", (2, "A", "B", "C"), 6, "blamed unjudged"),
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
    assert diagnose(define(source)).line == 4


def test_the_picture_shows_the_refused_move_beside_the_needed_one():
    mine, needed = diagnose(example("two numbered pegs, one call wrong")).picture.panels
    assert mine[1:] == ({"1": (2,), "2": (), "3": (1,)}, (None, "1", "3"), True)
    assert needed[1:] == ({"1": (), "2": (1,), "3": (2,)}, (2, "1", "3"), False)


def test_a_stored_picture_stays_text_or_is_refused():
    panel = ["<b>$x$", {"<i>": [1], "B": []}, [1, "<i>", "B"], True]
    html = PegsPicture.from_json({"alt": '"><u>', "panels": [panel]}).html()
    assert not re.search(r"<[biu]>|\$x\$", html)
    for data in (
        None,
        {},
        {"alt": "", "panels": [[1]]},
        {"alt": "", "panels": [["", {"A": ["<"]}, 0, 0]]},
    ):
        with pytest.raises(ValueError):
            PegsPicture.from_json(data)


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


def test_a_verdict_and_its_picture_load_nothing_heavy():
    script = (
        "import sys, hanoi_kit\n"
        "assert hanoi_kit.diagnose(lambda n: [('A', 'C')]).picture.html()\n"
        "assert not {'matplotlib', 'numpy', 'ipywidgets', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
