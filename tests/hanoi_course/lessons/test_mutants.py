"""Each model answer with one slip in it must fail its check, unless it behaves just the same."""

import re
from dataclasses import replace
from random import Random

import pytest

from hanoi_course.exercises.catalog import all_exercises
from hanoi_course.exercises.node_checks import InFolder
from recursion_tutor.diagnosis.problem import ReferenceProblem
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import judge, run_answer
from recursion_tutor.running.budgets import Budget
from recursion_tutor.running.results import result_of
from recursion_tutor.running.saved_state import state_kept
from tests.hanoi_course.exercises.support import name_of, run
from tools.mutants import mutants

pytestmark = pytest.mark.slow

FUNCTIONS = [each for each in all_exercises().values() if f"def {each.name}(" in each.code]
BUDGET = Budget(steps=200_000, depth=150, yields=5_000)  # many mutants run away
PROBES = 120
# Slips that show only on arguments that the prompt rules out.
HARMLESS = {
    "count-ways": {"twice(start, goal) -> twice(goal, start)"},  # words of two lengths
    "any-pegs": {"1 -> 0"},  # two pegs
}


def passes(exercise, answer):
    return judge(exercise, run_answer(exercise, answer)).passed


def lists_of_cases(check):
    """Those of the answer itself, and not of a second function."""
    inner = getattr(check, "checks", ())
    inner = inner.values() if isinstance(inner, dict) else inner
    return (
        [check] if isinstance(check, Cases) else [c for each in inner for c in lists_of_cases(each)]
    )


def varied(value, others, dice):
    """A value like this one, which the check's author may not have thought of."""
    if type(value) is int:
        return dice.randint(min(others), min(max(others), min(others) + 30))
    if isinstance(value, list | str) and value and dice.random() < 0.7:
        i, j = sorted(dice.choices(range(len(value) + 1), k=2))
        return value[:i] + value[j:]
    return dice.choice(others)


def probes(cases):
    dice = Random(1)
    for _ in range(PROBES):
        case = dice.choice(cases)
        i = dice.randrange(len(case))
        others = [each[i] for each in cases if type(each[i]) is type(case[i])]
        yield (*case[:i], varied(case[i], others, dice), *case[i + 1 :])


def observer(checks):
    """What counts as a function's behaviour, and the cases on which to look at it."""

    def result(function, case):
        outcome = result_of(function, case, BUDGET)
        if outcome.finished and not checks and outcome.printed:  # a solver's wording is free
            return re.findall(r"[XYZ]|\d+", outcome.printed)
        return outcome.finished and repr((outcome.value, outcome.printed))

    def judged(function, case):  # where many results are right
        return checks[0].problem.is_right(case, result_of(function, case, BUDGET))

    if not checks:
        return result, [(n, *"XYZ") for n in range(1, 10)] + [tuple("XYZ")]
    cases = [case for each in checks for case in each.cases if case]
    return judged if checks[0].problem.has_judge else result, list(probes(cases))


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=name_of)
def test_every_slip_that_changes_the_model_answers_behaviour_is_caught(
    exercise, monkeypatch, tmp_path
):
    if isinstance(exercise.check, InFolder):
        monkeypatch.chdir(tmp_path)
        exercise.check.make_files()
        exercise = replace(exercise, check=exercise.check.check)
    monkeypatch.setattr(ReferenceProblem, "budget", lambda *_: BUDGET)
    model = run(exercise.id, exercise.code)[exercise.name]
    assert passes(exercise, model)
    behaviour, cases = observer(lists_of_cases(exercise.check))
    with state_kept(model):
        wanted = [(case, result) for case in cases if (result := behaviour(model, case))]
    assert wanted

    missed, slips = {}, mutants(exercise.code)
    for source, change in slips:
        mutant = run(exercise.id, source)[exercise.name]
        if passes(exercise, mutant) and change not in HARMLESS.get(exercise.id, ()):
            differing = (case for case, result in wanted if behaviour(mutant, case) != result)
            if case := next(differing, None):
                missed[change] = case
    assert slips
    assert not missed, "add these cases to the check"
