"""Each model answer with one slip in it must fail its check, unless it behaves just the same."""

from copy import deepcopy
from functools import wraps
from random import Random

import pytest

from hanoi_kit.exercises import functions
from hanoi_kit.exercises.checks import Wrong
from hanoi_kit.exercises.judging import mark
from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Limits
from hanoi_kit.running.state import state_kept
from tests.exercises.support import EXERCISES, name_of, run
from tools.mutants import mutants

pytestmark = pytest.mark.slow

FUNCTIONS = [each for each in EXERCISES if f"def {each.name}(" in each.code]
LIMITS = Limits(depth=200, lines=200_000, yields=20_000)
PROBES = 150
# Slips that change the result only where the prompt allows either, or rules the arguments out.
HARMLESS = {}


@pytest.fixture
def listed(monkeypatch):
    """The cases that checks try. A failure is not explained, which would take most of the time."""
    cases = []

    def examine(function, standard):
        cases.extend(standard.cases)
        with state_kept(function):
            if not all(standard.trial(function, case, LIMITS).right for case in standard.cases):
                raise Wrong("A case failed.")

    monkeypatch.setattr(functions, "examine", examine)
    return cases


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


def behaviour(function, case):
    with state_kept(function):
        outcome = guard.run(function, *deepcopy(case), limits=LIMITS)
        return outcome.finished and repr((outcome.value, outcome.printed))


@pytest.mark.parametrize("exercise", FUNCTIONS, ids=name_of)
def test_every_slip_that_changes_the_model_answers_behaviour_is_caught(exercise, listed):
    model = run(exercise.id, exercise.code)[exercise.name]
    assert mark(exercise.id, model).passed
    cases = list(probes(listed)) if listed else [(n, *"XYZ")[-model.__code__.co_argcount:] for n in range(1, 10)]
    wanted = [(case, result) for case in cases if (result := behaviour(model, case))]
    assert wanted

    caught, missed = 0, {}
    for source, change in mutants(exercise.code):
        mutant = run(exercise.id, source)[exercise.name]
        if not behaviour(mutant, wanted[0][0]) and not listed or not mark(exercise.id, mutant).passed:
            caught += 1
        else:
            print("SURVIVOR", exercise.id, change)
            differing = (case for case, result in wanted if behaviour(mutant, case) != result)
            if case := next(differing, None):
                missed[change] = case
    print("COUNT", caught)
    assert caught and {k: v for k, v in missed.items() if k not in HARMLESS.get(exercise.id, ())} == {}
