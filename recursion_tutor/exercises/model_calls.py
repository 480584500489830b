"""Running a model answer, to learn the problems that it meets and the calls that it makes."""

from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import Any

from recursion_tutor.diagnosis.problem import Function, Problem, key_of
from recursion_tutor.exercises.excerpts import Source
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.values.copies import copy_for

MAX_PROBLEMS = 200


def model_of(exercise: Exercise) -> Function | None:
    """The function in the exercise's solution. None if it has none, or its lesson is damaged."""
    names: dict[str, Any] = {"__name__": "model_answer"}
    try:
        source = Source("\n".join([exercise.setup, exercise.given, dedent(exercise.solution)]))
        exec(compile(source.text(source.needs([exercise.name])), "<model answer>", "exec"), names)
    except Exception:
        return None
    return names.get(exercise.name)


def counts_of_calls(exercise: Exercise, cases: Sequence[Case]) -> Iterator[tuple[Case, int]]:
    """Each case with the solution's count of recursive calls. Nothing runs until it is read."""
    if model := model_of(exercise):
        for case in cases:
            yield (
                case,
                sum(call.is_recursive for call in record(model, *copy_for(model, case)).calls),
            )


def model_calls(model: Function, cases: Sequence[Case]) -> Iterator[tuple[Case, int]]:
    """Each case and each smaller call once, with the count of recursive calls inside it."""
    met: set[str] = set()
    for case in cases:
        with state_kept(model):
            calls, _, _ = record(model, *copy_for(model, case))
        for call in reversed(calls):
            inner = Problem().case_of(call, calls[0], case) if call.ended else None
            if inner is not None and (key := key_of(inner)) not in met:
                met.add(key)
                yield inner, sum(each.is_recursive for each in call.descendants())
                if len(met) == MAX_PROBLEMS:
                    return
