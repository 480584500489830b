"""Each model answer with one slip in it must fail its check, unless it behaves just the same."""

import re
from copy import deepcopy
from random import Random

import pytest

from hanoi_course.exercises.catalog import all_exercises, mark
from hanoi_kit.exercises import functions
from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Limits
from recursion_tutor.exercises.exercise import Wrong
from recursion_tutor.running.saved_state import state_kept
from tests.hanoi_course.exercises.support import name_of, run
from tools.mutants import mutants

pytestmark = pytest.mark.slow

FUNCTIONS = [each for each in all_exercises().values() if f"def {each.name}(" in each.code]
# Counts stop a runaway, well before the clock, so that a slow machine gives the same results.
LIMITS = Limits(depth=150, lines=200_000, yields=5_000, seconds=10)
PROBES = 120
# Slips that show only on arguments that the prompt rules out.
HARMLESS = {
    "count-ways": {"twice(start, goal) -> twice(goal, start)"},  # words of two lengths
    "any-pegs": {"1 -> 0"},  # two pegs
}


@pytest.fixture
def standards(monkeypatch):
    """What checks hold a function to. Explaining each failure would take most of the time."""
    met = []

    def examine(function, standard):
        met.append(standard)
        with state_kept(function):
            if not all(standard.trial(function, case, LIMITS).right for case in standard.cases):
                raise Wrong("A case failed.")

    monkeypatch.setattr(functions, "examine", examine)
    return met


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


def observer(standards):
    """What counts as a function's behaviour, and the cases on which to look at it."""

    def result(function, case):
        outcome = guard.run(function, *deepcopy(case), limits=LIMITS)
        if outcome.finished and not standards and outcome.printed:  # a solver's wording is free
            return re.findall(r"[XYZ]|\d+", outcome.printed)
        return outcome.finished and repr((outcome.value, outcome.printed))

    def judged(function, case):  # where many results are right
        return standards[0].trial(function, case, LIMITS).right

    if not standards:
        return result, [(n, *"XYZ") for n in range(1, 10)] + [tuple("XYZ")]
    cases = [case for each in standards for case in each.cases if case]
    return judged if standards[0].judge else result, list(probes(cases))


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=name_of)
def test_every_slip_that_changes_the_model_answers_behaviour_is_caught(exercise, standards):
    model = run(exercise.id, exercise.code)[exercise.name]
    assert mark(exercise.id, model).passed
    behaviour, cases = observer(standards[:])
    with state_kept(model):
        wanted = [(case, result) for case in cases if (result := behaviour(model, case))]
    assert wanted

    missed, slips = {}, mutants(exercise.code)
    for source, change in slips:
        mutant = run(exercise.id, source)[exercise.name]
        if mark(exercise.id, mutant).passed and change not in HARMLESS.get(exercise.id, ()):
            differing = (case for case, result in wanted if behaviour(mutant, case) != result)
            if case := next(differing, None):
                missed[change] = case
    assert slips
    assert not missed, "add these cases to the check"
