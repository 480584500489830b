"""An instructor's exercise as an entry of `own=[...]`, which `from_literals` reads back."""

import ast
from inspect import isfunction
from typing import Any, NoReturn

from recursion_tutor.diagnosis.problem import BadCase
from recursion_tutor.exercises.authoring import BadExercise
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.data_files import new_folder_with
from recursion_tutor.exercises.examples import Examples
from recursion_tutor.exercises.excerpts import defined_by, source_of, used_by
from recursion_tutor.exercises.exercise import Exercise, written_call
from recursion_tutor.exercises.literals import MAX_LITERAL, literal, stored
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.running.outcome import Error
from recursion_tutor.running.results import Case
from recursion_tutor.values.copies import objects_in
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import to_json
from recursion_tutor.values.text import text_of

MAX_SMALLER = 2000  # characters of smaller calls' results that go into the notebook


def refuse(exercise: Exercise, why: str) -> NoReturn:
    raise BadExercise(f"{exercise.place}, in {exercise.name}: {why}")


def to_literals(exercise: Exercise) -> dict[str, Any]:
    """It has no model answer and no hidden case. What is false or empty is left out."""
    fields = {key: getattr(exercise, key) for key in ("id", "name", "title", "kind", "starter")}
    fields["hints"] = list(exercise.hints)
    if isinstance(check := exercise.check, Cases):
        fields |= check_literals(exercise, check)
        if "results" in fields and all(got is None for _, got in check.results):
            refuse(exercise, "the model answer must return its result, print it, or work in place.")
        with new_folder_with(exercise.files):
            fields |= {
                "smaller": _storable_on_the_way(exercise, check.smaller_results()),
                "calls": _storable_on_the_way(exercise, list(check.growth)),
                "recursion": bool(check.recursion),
                "partial": exercise.partial,
                "hidden": exercise.has_hidden,
                "forbid": list(exercise.forbid),
                "given": exercise.given,
                "files": dict(exercise.files),
            }
    if isinstance(exercise.check, WrittenTrace):
        fields |= exercise.check.literals() | {"partial": exercise.partial}
    return {key: value for key, value in fields.items() if value}


def check_literals(exercise: Exercise, check: Cases) -> dict[str, Any]:
    """The arguments of `cases_from`, for the visible cases or the hidden ones."""
    fields: dict[str, Any] = {"any_order": check.any_order}
    # The model answer finds only the files that a student's will.
    with new_folder_with(exercise.files):
        if isinstance(check, Examples):
            keys = ("text", "name", "needs", "own_errors")
            fields["examples"] = {key: getattr(check, key) for key in keys}
            fields["examples"]["steps"] = check.request(every=False)["steps"]
            if len(check.text) > MAX_LITERAL:
                refuse(exercise, f"its doctests are over {MAX_LITERAL:,} characters long.")
        else:
            fields["results"] = stored(_storable_results(exercise, check))
            fields["judge"], fields["prints"] = _judge_code(exercise, check), check.printed
            fields["in_place"] = check.problem.product == "arguments"
    return {key: value for key, value in fields.items() if value}


def _storable_results(exercise: Exercise, cases: Cases) -> list[tuple[Case, Any]]:
    """Each case with the model answer's result."""
    try:
        results = cases.results
    except BadCase as bad:
        error, stack = bad.result.error, bad.result.stack
        did = f"raises {error}" if error else "never ends, goes too deep or does too much work,"
        line = f" It was at line {stack[-1].line}." if stack else ""
        call = written_call(exercise.name, bad.case)
        refuse(exercise, f"the model answer {did} on {call}.{line}{advice_on(error)}")
    for pair in results:
        for what, value in zip(("the case", "the result"), pair, strict=True):
            if not _is_storable(exercise, value):
                refuse(
                    exercise,
                    f"{what} {text_of(value, 60)} can't be stored in a notebook. Use finite "
                    "numbers, strings, None, objects of `given` classes, and plain lists, tuples, "
                    f"sets and dicts of them, up to {MAX_LITERAL:,} characters. A doctest can "
                    "have any value.",
                )
    return results


def advice_on(error: Error | None) -> str:
    if error and error.type == "FileNotFoundError":
        return " List what it reads under `files`."
    return " A case that should raise an error must be a doctest." if error else ""


def _is_storable(exercise: Exercise, value: Any) -> bool:
    if not (objects := [plain for _, plain in objects_in(value)]):
        return literal(value) is not None
    given = {name for top in ast.parse(exercise.given).body for name in defined_by(top)}
    are_given = all(each.kind in given and not each.text for each in objects)
    return are_given and literal(to_json(value)) is not None


def _storable_on_the_way(exercise: Exercise, pairs: list[tuple[Case, Any]]) -> Any:
    """The first few facts about the model's smaller calls, but none about a hidden case."""
    hidden, kept = exercise.hidden.arguments if exercise.hidden else (), list[Any]()
    for pair in pairs:
        if not _is_storable(exercise, pair) or len(repr(stored([*kept, pair]))) > MAX_SMALLER:
            break
        # A recorded call has the default values too.
        if not any(equal(pair[0][: len(case)], case) for case in hidden):
            kept.append(pair)
    return stored(kept)


def _judge_code(exercise: Exercise, check: Cases) -> str:
    """Code that defines `judge`, with all that it needs."""
    if check.accepts is None or check.reference is None:
        return ""
    source = source_of(check.reference)
    node = source.definition(check.accepts) if isfunction(check.accepts) else None
    if node is None:
        refuse(exercise, "the `judge` must be a function that is written in this file.")
    classes = {plain.kind for _, plain in objects_in(check.results)}
    needed = [each for each in source.needs(used_by(node) | classes) if each is not node]
    if isinstance(node, ast.Lambda):
        return f"{source.text(needed)}\njudge = {ast.unparse(node)}".strip()
    return f"{source.text([*needed, node])}\njudge = {node.name}"
