"""Hidden cases. The student's process gets their arguments, and the marker keeps the results."""

from dataclasses import replace
from typing import Any

from recursion_tutor.exercises.cases import Cases, deciding, reported, run_cases, tally
from recursion_tutor.exercises.checking import UNREADABLE
from recursion_tutor.exercises.data_files import with_files
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import Budget
from recursion_tutor.running.results import Result
from recursion_tutor.values.plain import from_json


def hidden_arguments(exercise: Exercise) -> dict[str, Any]:
    """What `run_hidden` needs, in a form that JSON can hold."""
    request = (exercise.hidden or Cases([])).request(exercise.partial)
    return request | {"files": dict(exercise.files)}


def run_hidden(answer: Any, arguments: dict[str, Any]) -> list[Any]:
    """In the student's process: the results of the hidden cases."""
    with with_files(arguments["files"]):
        if "examples" in arguments:
            from recursion_tutor.exercises.examples import run_examples  # `doctest` loads slowly

            return reported(run_examples(answer, arguments))
        budgets = [Budget(steps=steps) for steps in arguments["steps"]]
        cases = from_json(arguments["cases"])
        return reported(run_cases(answer, cases, budgets, arguments["every"]))


def judge_hidden(exercise: Exercise, visible: Verdict, report: Any) -> Verdict:
    """The verdict on every case, from that on the visible ones and what `run_hidden` reported."""
    if not (visible.score and exercise.hidden and isinstance(exercise.check, Cases)):
        return visible
    hidden = exercise.hidden
    try:
        results = [Result.from_json(each) for each in report]
        missed = hidden.missed(results, every=exercise.partial)
        if not missed and visible.passed:
            return Verdict("right", "It is right on every case, the hidden ones included.")
        miss = None
        if missed:
            miss = hidden.on_miss(exercise, deciding(missed, results), results)
    except Exception:  # the report may come from anybody
        return replace(UNREADABLE, message="On a hidden case it gave something unreadable.")
    if miss and miss.status == "unclear":
        return replace(miss, message=f"A hidden case could not be judged. {miss.message}")
    shown, more = len(exercise.check.cases), len(hidden.cases)
    summary, score = "It misses a hidden case.", 0.0
    if exercise.partial:
        passed = tally(more - len(missed), results)
        summary = f"It passes {passed} of the hidden cases, out of {more}."
        score = (round(visible.score * shown) + more - len(missed)) / (shown + more)
    message = f"{summary} {miss.message}" if miss else summary
    if not visible.passed:
        return replace(visible, message=f"{visible.message}\n\n{message}", score=score)
    message = f"It is right on the cases in your notebook. {message}"
    return Verdict("wrong", message, "hidden-case", score=score)
