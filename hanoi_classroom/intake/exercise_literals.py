"""An instructor's exercise as an entry of `own=[...]`, which `from_literals` reads back."""

import ast
from inspect import isfunction
from typing import Any, NoReturn

from recursion_tutor.diagnosis.problem import BadCase
from recursion_tutor.exercises.authoring import BadExercise
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.excerpts import source_of, used_by
from recursion_tutor.exercises.exercise import Exercise, written_call
from recursion_tutor.exercises.literals import MAX_LITERAL, literal
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.running.results import Case
from recursion_tutor.values.text import text_of

MAX_SMALLER = 2000  # characters of smaller calls' results that go into the notebook


def refuse(exercise: Exercise, why: str) -> NoReturn:
    raise BadExercise(f"{exercise.place}, in {exercise.name}: {why}")


def to_literals(exercise: Exercise) -> dict[str, Any]:
    """It has no model answer and no hidden case. What is false or empty is left out."""
    fields = {key: getattr(exercise, key) for key in ("id", "name", "title", "kind", "starter")}
    fields["hints"] = list(exercise.hints)
    if isinstance(check := exercise.check, Cases):
        fields["results"] = results = storable_results(exercise, check)
        if check.problem.product == "arguments" or all(got is None for _, got in results):
            refuse(exercise, "the model answer must return its result, or print it.")
        fields |= {
            "smaller": _storable_on_the_way(exercise, check.smaller_results()),
            "calls": _storable_on_the_way(exercise, list(check.growth)),
            "judge": _judge_code(exercise, check),
            "prints": check.printed,
            "any_order": check.any_order,
            "recursion": bool(check.recursion),
            "partial": exercise.partial,
            "hidden": exercise.has_hidden,
        }
    if isinstance(exercise.check, WrittenTrace):
        fields |= exercise.check.literals() | {"partial": exercise.partial}
    return {key: value for key, value in fields.items() if value}


def storable_results(exercise: Exercise, cases: Cases) -> list[tuple[Case, Any]]:
    """Each case with the model answer's result. Both must be literals."""
    try:
        results = cases.results
    except BadCase as bad:
        error, stack = bad.result.error, bad.result.stack
        did = f"raises {error}" if error else "never ends, goes too deep or does too much work,"
        line = f" It was at line {stack[-1].line}." if stack else ""
        refuse(
            exercise, f"the model answer {did} on {written_call(exercise.name, bad.case)}.{line}"
        )
    for pair in results:
        for what, value in zip(("the case", "the result"), pair, strict=True):
            if literal(value) is None:
                refuse(
                    exercise,
                    f"{what} {text_of(value, 60)} can't be stored in a notebook. Use finite "
                    "numbers, strings, None, and plain lists, tuples, sets and dicts of them, up "
                    f"to {MAX_LITERAL:,} characters.",
                )
    return results


def _storable_on_the_way(exercise: Exercise, pairs: list[tuple[Case, Any]]) -> list[Any]:
    """The first few facts about the model's smaller calls, but none about a hidden case."""
    hidden, kept = exercise.hidden.cases if exercise.hidden else (), list[Any]()
    for pair in (pair for pair in pairs if pair[0] not in hidden):
        if literal(pair) is None or len(repr([*kept, pair])) > MAX_SMALLER:
            break
        kept.append(pair)
    return kept


def _judge_code(exercise: Exercise, check: Cases) -> str:
    """Code that defines `judge`, with all that it needs."""
    if check.accepts is None or check.reference is None:
        return ""
    source = source_of(check.reference)
    node = source.definition(check.accepts) if isfunction(check.accepts) else None
    if node is None:
        refuse(exercise, "the `judge` must be a function that is written in this file.")
    needed = [each for each in source.needs(used_by(node)) if each is not node]
    if isinstance(node, ast.Lambda):
        return f"{source.text(needed)}\njudge = {ast.unparse(node)}".strip()
    return f"{source.text([*needed, node])}\njudge = {node.name}"
