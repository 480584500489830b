"""Refuses an instructor's exercise that would not work for students, or would give itself away."""

import ast
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from hanoi_classroom.intake.exercise_literals import refuse, storable_results, to_literals
from hanoi_course.exercises.catalog import all_exercises
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import judge, run_answer
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden, run_hidden
from recursion_tutor.exercises.literals import from_literals
from recursion_tutor.running.outcome import Error
from recursion_tutor.running.runner import run

MAX_CASES = 200  # of one exercise
# The set-up cell imports the first, and grades.csv and manual.csv have the second.
TAKEN = {"begin_assignment", "check", "hint", "progress", "solution"}
TAKEN |= {"student", "total", "possible", "notes", "adjustment"}


def refuse_faults(exercise: Exercise, file: Path) -> dict[str, Any]:
    """Do with an exercise all that a student and the marking will. Return its literals."""
    if exercise.id in all_exercises() or exercise.name in TAKEN:
        refuse(exercise, f"its id, {exercise.id}, clashes with one that the kit uses. Rename it.")
    if len(_cases(exercise.check)) + len(_cases(exercise.hidden)) > MAX_CASES:
        refuse(exercise, f"it has more than {MAX_CASES} cases, which is the limit.")
    literals = to_literals(exercise)
    if exercise.hidden:
        storable_results(exercise, exercise.hidden)
    _refuse_neighbours(exercise, f"{exercise.given}\n{literals.get('judge', '')}", file.parent)
    if isinstance(exercise.check, Cases):
        _rehearse(exercise, literals)
    return literals


def refuse_leaks(exercise: Exercise, judge_code: str, own: Collection[Exercise]) -> None:
    """Students get the given code and the judge, so those must hold no exercise's secrets."""
    for what, code in ("what is `given`", exercise.given), ("the `judge`", judge_code):
        public, names = _functions(code), dict[str, Any]()
        run(exec, code, names)
        for other in own:
            # A helper may be given on purpose, but a judge that needs one works the result out.
            private = _functions(other.solution) if code is judge_code else {}
            for name in public:
                if name == other.name or public[name] == private.get(name):
                    refuse(
                        exercise,
                        f"students get {what}, and it uses `{name}`, which is part of a model "
                        "answer. Do without that.",
                    )
            for name in (name for name in names if _holds_hidden_cases(names[name], other)):
                refuse(
                    exercise,
                    f"students get {what}, and with it `{name}`, which holds the hidden cases of "
                    f"{other.id}. Keep those by themselves, on a line of their own.",
                )


def _cases(check: object) -> list[Any]:
    return list(check.cases) if isinstance(check, Cases) else []


def _functions(code: str) -> dict[str, str]:
    tops = ast.parse(code).body
    return {each.name: ast.dump(each) for each in tops if isinstance(each, ast.FunctionDef)}


def _holds_hidden_cases(value: Any, exercise: Exercise) -> bool:
    secret = [case for case in _cases(exercise.hidden) if case not in _cases(exercise.check)]
    items = list(map(repr, value)) if isinstance(value, list | tuple | set | dict) else []
    forms = ([case, *case] if len(case) == 1 else [case] for case in secret)
    return bool(secret) and all(any(repr(form) in items for form in each) for each in forms)


def _refuse_neighbours(exercise: Exercise, code: str, folder: Path) -> None:
    for node in ast.walk(ast.parse(code)):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            top = (getattr(node, "module", None) or alias.name).partition(".")[0]
            is_near = (folder / f"{top}.py").is_file() or (folder / top / "__init__.py").is_file()
            if is_near and top != "hanoi_kit":
                refuse(exercise, f"its given code or judge imports {top}, which students lack.")


def _rehearse(exercise: Exercise, literals: dict[str, Any]) -> None:
    """In a notebook that has only the literals, the key must pass and the starter must not."""
    try:
        theirs = replace(from_literals(literals), hidden=exercise.hidden)
    except Exception as error:
        refuse(exercise, f"the `judge` doesn't run by itself: {Error.of(error)}.")
    model = _function_from(exercise, exercise.solution, "the model answer")
    verdict = judge(theirs, run_answer(theirs, model))
    if verdict.passed and theirs.hidden:
        verdict = judge_hidden(theirs, verdict, run_hidden(model, hidden_arguments(theirs)))
    if verdict.mistake == "no-recursion":
        refuse(
            exercise,
            "the model answer doesn't recurse on these cases. Add larger ones, or allow any "
            "method with recursion=False.",
        )
    if not verdict.passed:
        cause = "Is the `judge` right?" if "judge" in literals else "Does it vary from run to run?"
        refuse(exercise, f"the model answer fails its own check. {cause}\n\n{verdict.message}")
    starter = _function_from(exercise, exercise.starter, "the starter")
    if judge(theirs, run_answer(theirs, starter)).passed:
        refuse(exercise, "the starter already passes. Add a visible case that it gets wrong.")


def _function_from(exercise: Exercise, code: str, what: str) -> Any:
    names: dict[str, Any] = {"__name__": "__main__"}
    outcome = run(exec, f"{exercise.given}\n{code}", names)
    if not outcome.finished:
        cause = outcome.error or "it never ends"
        refuse(exercise, f"{what} doesn't run in a student's notebook: {cause}.")
    if not callable(names.get(exercise.name)):
        refuse(exercise, f"{what} must define `{exercise.name}`.")
    return names[exercise.name]
