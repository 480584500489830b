"""Every exercise, alone: its solution, its starter, and other right and wrong answers."""

import ast
from textwrap import dedent

import pytest

from hanoi_course.exercises.catalog import mark
from hanoi_course.exercises.cells import starter
from tests.hanoi_course.exercises.support import (
    EXERCISES,
    RIGHT,
    SCORED,
    WRONG,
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
        "add a differently written answer to tests/hanoi_course/exercises/answers"
    )
    for source in RIGHT[exercise.id]:
        assert shape(source) != shape(exercise.code)
        verdict = verdict_on(exercise.id, source)
        assert verdict.passed, f"{source}\n{verdict.message}"


@every_scored
def test_wrong_answers_are_explained(exercise):
    assert len(WRONG.get(exercise.id, ())) >= 2, (
        "add wrong answers to tests/hanoi_course/exercises/answers"
    )
    for source, phrase in WRONG[exercise.id]:
        verdict = verdict_on(exercise.id, source)
        assert verdict.status in ("wrong", "crashed"), f"{source}\n{verdict.message}"
        assert verdict.score < 1 and verdict.mistake != "unreadable", verdict.message
        assert phrase and phrase in verdict.message, source


@every_scored
def test_an_answer_of_the_wrong_sort_earns_nothing(exercise):
    for answer in None, -987, "no idea", [], {"x": [None]}, object(), lambda *_: object():
        verdict = mark(exercise.id, answer)
        assert not verdict.passed and verdict.score == 0, answer


def test_no_answers_are_kept_for_an_exercise_that_is_gone():
    assert {*RIGHT, *WRONG} <= {exercise.id for exercise in SCORED}
