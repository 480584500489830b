"""Every exercise, alone: its solution, its starter, and other right and wrong answers."""

import ast
from textwrap import dedent

import pytest

from hanoi_course.exercises.catalog import find, mark
from hanoi_course.exercises.cells import starter
from tests.hanoi_course.exercises.support import (
    EXERCISES,
    RIGHT,
    SCORED,
    WRONG,
    assert_explained,
    name_of,
    run,
    verdict_on,
)

every = pytest.mark.parametrize("exercise", EXERCISES, ids=name_of)
every_scored = pytest.mark.parametrize("exercise", SCORED, ids=name_of)


def shape(source):
    return ast.dump(ast.parse(dedent(source)))


@every
def test_the_solution_passes_every_time(exercise):
    answer = run(exercise.id, exercise.code)[exercise.name]
    expected = ("unmarked", 0) if exercise.kind == "explain" else ("right", 1)
    for _ in range(2):
        verdict = mark(exercise.id, answer)
        assert (verdict.status, verdict.score) == expected, verdict.message


@every
def test_the_starter_is_untried(exercise):
    verdict = verdict_on(exercise.id, starter(exercise.id))
    assert (verdict.status, verdict.score) == ("untried", 0), verdict.message


@every_scored
def test_other_right_answers_pass(exercise):
    assert RIGHT.get(exercise.id), (
        "add a differently written answer to tests/hanoi_course/lessons/answers"
    )
    for source in RIGHT[exercise.id]:
        assert shape(source) != shape(exercise.code)
        verdict = verdict_on(exercise.id, source)
        assert verdict.passed, f"{source}\n{verdict.message}"


@pytest.mark.parametrize(("id", "number"), [(id, i) for id in WRONG for i in range(len(WRONG[id]))])
def test_a_wrong_answer_gets_its_kind_call_and_line(id, number):
    assert_explained(id, *WRONG[id][number])


@every_scored
def test_there_are_wrong_answers_to_try(exercise):
    assert len(WRONG.get(exercise.id, ())) >= 2, "add some to tests/hanoi_course/lessons/answers"


@pytest.mark.parametrize(
    ("id", "source", "words"),
    [
        ("seven-disks", "seven_disks = 63", find("seven-disks").check.likely[0].message),
        ("seven-disks", "seven_disks = 64", find("seven-disks").check.look),
        (
            "top-disk",
            "def top_disk(s, p): return s[p][-1]",
            find("top-disk").check.tips[0].text,
        ),
        (
            "sum-to",
            "def sum_to(n): return n + sum_to(n - 1) if n else 1",
            find("sum-to").check.likely[0].message,
        ),
        ("sum-to", "def sum_to(n): return n and 3 + sum_to(n - 1)", find("sum-to").check.look),
        (
            "return-the-moves",
            WRONG["return-the-moves"][0][0],
            find("return-the-moves").check.tips[0].text,
        ),
    ],
    ids=[
        "likely value",
        "look",
        "error",
        "likely function",
        "look in a function",
        "solver's error",
    ],
)
def test_the_authors_words_reach_the_learner(id, source, words):
    assert words in verdict_on(id, source).message


@every_scored
def test_an_answer_of_the_wrong_sort_earns_nothing(exercise):
    for answer in None, -987, "no idea", [], {"x": [None]}, object(), lambda *_: object():
        verdict = mark(exercise.id, answer)
        assert not verdict.passed and verdict.score == 0, answer


def test_no_answers_are_kept_for_an_exercise_that_is_gone():
    assert {*RIGHT, *WRONG} <= {exercise.id for exercise in SCORED}
