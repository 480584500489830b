"""A check judges only calls inside its problem, and gives only advice that fits."""

from difflib import unified_diff

import pytest

from hanoi_course.exercises.catalog import all_exercises, find
from hanoi_course.exercises.node_checks import Method
from hanoi_kit import check
from recursion_tutor.diagnosis.problem import NoAnswer
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import judge, run_answer
from recursion_tutor.exercises.model_calls import counts_of_calls, model_calls, model_of
from recursion_tutor.running.results import Result
from tests.hanoi_course.exercises.support import EXERCISES, run, verdict_on


def cases_in(check):
    if isinstance(check, Cases):
        return [check]
    parts = getattr(check, "checks", ())
    parts = parts.values() if isinstance(parts, dict) else parts
    return [cases for part in parts for cases in cases_in(part)]


def changed(id, old, new):
    assert old in find(id).code
    return verdict_on(id, find(id).code.replace(old, new))


RECURSIVE = [(each, c) for each in EXERCISES for c in cases_in(each.check) if c.recursion]


@pytest.mark.parametrize(("exercise", "cases"), RECURSIVE, ids=[each.id for each, _ in RECURSIVE])
def test_the_solution_runs_alone_grows_and_stays_inside_the_problem(exercise, cases):
    growth = cases.growth or counts_of_calls(exercise, cases.cases)
    assert len({count for _, count in growth} - {0}) >= 3
    model = model_of(exercise)
    model = getattr(model, cases.method) if isinstance(cases, Method) else model
    for case, _ in model_calls(model, cases.problem.smallest_first[:8]):
        assert cases.problem.expected(case) is not NoAnswer.REFUSED, case


@pytest.mark.parametrize(
    ("id", "case"),
    [
        ("place-queens", (2, [0, 2])),
        ("fix-all-queens", (2, [0, 2])),
        ("maze-routes", (["S.", ".E"], [(0, 0), (1, 0), (1, 1), (0, 1)])),
        ("maze-routes", (["S.E"], [(0, 0), (0, 1), (0, 0)])),
        ("maze-routes", (["S#E"], [(0, 0), (0, 1)])),
        ("fix-binary-search", ([10], 10, 0, 1)),
        ("fix-find-from", ([7], 7, 2)),
        ("fix-memo", (1, "A", "A", "B")),
        ("to-the-middle", (1, "A", "A", "B")),
        ("any-pegs", (1, ["A", "A", "B"])),
        ("gather-moves", ("A", "D")),
        ("count-ways", ("AB", "B")),
        ("moves-so-far", ({"A": (3,), "B": (), "C": ()},)),
    ],
)
def test_a_call_outside_the_problem_is_not_judged(id, case):
    assert cases_in(find(id).check)[0].problem.is_right(case, Result(value=0)) is None


@pytest.mark.parametrize(
    ("id", "old", "new", "fits"),
    [
        ("tail-to-loop", "while chain is", "while chain[1] is", False),
        ("tail-to-loop", "while chain is not None", "for _ in chain", True),
        ("fast-power", "exponent == 0", "exponent == 1", False),
        ("fast-power", "exponent // 2", "exponent / 2 + 1", True),
        ("place-queens", "= place_queens(n, queens)", "= place_queens(n, queens + column)", False),
        ("place-queens", "queens.append(column)", "queens = queens.append(column)", True),
        ("quicksort", "items[1:], pivot", "pivot, items[1:]", False),
        ("quicksort", "[pivot]", "pivot", True),
        ("linked-length", "linked_length(rest)", "linked_length(chain)", False),
        ("linked-length", "linked_length(rest)", "linked_length(chain[:])", True),
    ],
)
def test_a_tip_is_shown_only_for_its_own_mistake(id, old, new, fits):
    verdict = changed(id, old, new)
    assert not verdict.passed
    assert any(tip.text in verdict.message for tip in cases_in(find(id).check)[0].tips) == fits


def test_no_tip_rests_on_the_type_of_an_error_alone():
    tips = [
        tip for each in all_exercises().values() for c in cases_in(each.check) for tip in c.tips
    ]
    assert tips
    for tip in tips:
        assert tip.code or tip.mistake or tip.gives_none or " " in tip.error, tip.text


def test_a_question_that_quotes_code_is_asked_only_of_an_answer_that_has_it():
    look = find("tail-to-loop").check.look
    source = find("tail-to-loop").code.replace("+ 1", "+ 2")
    assert look in verdict_on("tail-to-loop", source).message
    assert look not in verdict_on("tail-to-loop", source.replace("so_far", "total")).message


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        (
            "highest-of",
            "len(numbers) == 1:\n        return numbers[0]",
            "not numbers:\n        return -10**9",
        ),
        (
            "place-queens",
            "is not None:\n            return found\n        queens.pop()\n    return None",
            ":\n            return found\n        queens.pop()\n    return False",
        ),
        ("fix-find-from", "return None", "return False"),
        ("fix-binary-search", "return None", "return False"),
    ],
)
def test_a_stand_in_for_no_answer_does_not_pass(id, old, new):
    assert changed(id, old, new).status == "wrong"


@pytest.mark.parametrize(
    ("id", "old", "new", "line"),
    [
        ("fix-branches", "angle - 30", "angle", 7),
        ("quicksort", "items[1:], pivot", "pivot, items[1:]", 6),
        ("place-queens", "queens.pop()", "pass", 6),
    ],
)
def test_the_line_that_was_changed_is_marked(id, old, new, line):
    assert changed(id, old, new).line == line


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("fix-find-from", "== target", "is target"),
        ("tail-to-loop", "== item", "is item"),
        ("runs-of", "== items[0]", "is items[0]"),
        ("way-down", "== wanted", "is wanted"),
        ("letter-tally", "== letter", "is letter"),
        ("strike-out", "== letter", "is letter"),
        ("squeeze-runs", "== text[1]", "is text[1]"),
        ("hides-word", "== word[0]", "is word[0]"),
        ("edits-between", "== new[0]", "is new[0]"),
        ("fix-lost-return", "n // 10", "int(n / 10)"),
        ("in-base-two", "n // 2", "int(n / 2)"),
        ("work-out", "a + b", "abs(a + b)"),
    ],
)
def test_an_answer_that_is_right_only_on_small_plain_values_does_not_pass(id, old, new):
    exercise = find(id)
    assert old in exercise.code
    answer = run(id, exercise.code.replace(old, new))[exercise.name]
    assert judge(exercise, run_answer(exercise, answer)).status == "wrong"


BUGGY = [each for each in all_exercises().values() if each.kind == "fix" and "def " in each.starter]


@pytest.mark.parametrize("exercise", BUGGY, ids=lambda each: each.id)
def test_a_buggy_starter_is_marked_on_a_line_that_the_solution_changes_or_moves(exercise):
    starter = exercise.starter.strip("\n")
    indent = " " * (8 if starter.startswith("class ") else 4)
    verdict = verdict_on(exercise.id, f"{starter}\n{indent}pass")
    assert verdict.status in ("wrong", "crashed")
    lines = starter.splitlines()
    assert f"-{lines[verdict.line - 1]}" in unified_diff(lines, exercise.code.splitlines())


def test_a_half_mended_drawing_is_marked_at_the_branch_that_is_still_wrong():
    source = find("fix-branches").starter.replace("1, start, angle", "1, end, angle")
    assert verdict_on("fix-branches", source).line in (7, 8)


@pytest.mark.parametrize(
    ("id", "old", "new", "line"),
    [
        (
            "alternating-solver",
            "triangle(n, source, spare, target)",
            "triangle(n, source, target, spare)",
            3,
        ),
        ("alternating-solver", "here = source", "here = spare", 5),
        ("fix-three-pairs", "n % 2 == 0", "n % 2 == 1", 4),
        ("tree-solver", "left_child(node)", "right_child(node)", 8),
    ],
)
def test_a_solver_is_marked_in_its_own_code_and_not_in_the_lessons(id, old, new, line):
    verdict = changed(id, old, new)
    assert verdict.line == line
    assert new in dict(verdict.exhibit["source"])[line]


@pytest.mark.parametrize(
    ("id", "old", "new", "untrue"),
    [
        ("tree-solver", "> 0 or", "> 0 and", "Print each move"),
        (
            "recursive-solver",
            "n == 1:\n        print",
            "n > 0:\n        return\n    if n:\n        print",
            "Print each move",
        ),
        ("yield-the-moves", "n - 1, source", "1 - n, source", "for 0 disks"),
        ("linked-length", "return 0", "return 1", "How much longer"),
    ],
)
def test_a_verdict_does_not_speak_of_another_mistake(id, old, new, untrue):
    verdict = changed(id, old, new)
    assert verdict.status == "wrong" and untrue not in verdict.message


def test_a_return_above_a_solvers_other_steps_is_named():
    verdict = changed("recursive-solver", "hanoi(n - 1, source", "return hanoi(n - 1, source")
    assert (verdict.mistake, verdict.line, verdict.certain) == ("missing-step", 6, True)
    assert "line 7" in verdict.message


def test_a_drawing_is_explained_at_a_listed_placing():
    assert changed("fix-branches", "angle - 30", "angle + 30").arguments == (1, (0, 0), 90, 1)


def test_a_check_in_its_own_words_still_has_a_call_to_step_through():
    answer = run("three-disks", "def three_disks(a, b, c): two_disks(a, b, c)")["three_disks"]
    verdict = check("three-disks", answer)
    assert (verdict.function, verdict.arguments) == (answer, ("A", "B", "C"))


def test_too_slow_gives_the_count_of_the_solution():
    source = "def count_moves(n): return n and count_moves(n - 1) + 1 + count_moves(n - 1)"
    verdict = verdict_on("count-moves", source)
    assert verdict.mistake == "too-slow"
    steps = int(verdict.message.split("model answer takes ")[1].split()[0])
    assert 60 < steps < 400  # a few lines for each of 30 to 64 disks
