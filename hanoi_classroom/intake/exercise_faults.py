"""Refuses an instructor's exercise that would not work for students, or would give itself away."""

import ast
import linecache
from base64 import b64decode
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hanoi_classroom.intake.exercise_literals import check_literals, refuse, to_literals
from hanoi_course.exercises.catalog import as_assigned
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import errors_in, judge, run_answer
from recursion_tutor.exercises.data_files import new_folder_with, with_files
from recursion_tutor.exercises.examples import Examples
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.forbidden import FORBIDDEN
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden, run_hidden
from recursion_tutor.exercises.literals import from_literals
from recursion_tutor.running.outcome import Error
from recursion_tutor.running.runner import run
from recursion_tutor.values.copies import globals_of
from recursion_tutor.values.text import text_of

KEY = "<key>"  # the file in which a model answer is tried
MAX_CASES = 200  # of one exercise
# The set-up cell imports the first, and grades.csv and manual.csv have the second.
TAKEN = {"begin_assignment", "check", "hint", "progress", "solution"}
TAKEN |= {"student", "total", "possible", "notes", "adjustment"}


def refuse_faults(exercise: Exercise, file: Path) -> dict[str, Any]:
    """Do with an exercise all that a student and the marking will. Return its literals."""
    if exercise.name in TAKEN:
        refuse(exercise, f"its id, {exercise.id}, clashes with one that the kit uses. Rename it.")
    if len(_cases(exercise.check)) + len(_cases(exercise.hidden)) > MAX_CASES:
        refuse(exercise, f"it has more than {MAX_CASES} cases, which is the limit.")
    for name, content in exercise.files.items():
        if name.endswith(".py") and b"@exercise" in b64decode(content or ""):
            refuse(exercise, f"students get its `files`, and {name} has model answers in it.")
    literals = to_literals(exercise)
    if exercise.hidden:
        check_literals(exercise, exercise.hidden)
    examples = (each.source for check in _doctests(exercise) for each in check.examples)
    code = "\n".join([exercise.given, literals.get("judge", ""), *examples])
    _refuse_neighbours(exercise, code, file.parent)
    if isinstance(exercise.check, Cases):
        with new_folder_with(exercise.files):
            _rehearse(exercise, literals)
    return literals


def refuse_leaks(exercise: Exercise, judge_code: str, own: Collection[Exercise]) -> None:
    """Students get the given code and the judge, so those must hold no exercise's secrets."""
    for what, code in ("what is `given`", exercise.given), ("the `judge`", judge_code):
        public, names = _functions(code), dict[str, Any]()
        with with_files(exercise.files):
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


def _doctests(exercise: Exercise) -> list[Examples]:
    return [each for each in (exercise.check, exercise.hidden) if isinstance(each, Examples)]


def _functions(code: str) -> dict[str, str]:
    tops = ast.parse(code).body
    return {each.name: ast.dump(each) for each in tops if isinstance(each, ast.FunctionDef)}


def _holds_hidden_cases(value: Any, exercise: Exercise) -> bool:
    if not (exercise.hidden and isinstance(exercise.check, Cases)):
        return False
    if isinstance(exercise.hidden, Examples) and isinstance(value, str):
        return all(each.source.partition("\n")[0] in value for each in exercise.hidden.examples)
    shown = list(map(_text, exercise.check.arguments))
    secret = [case for case in exercise.hidden.arguments if _text(case) not in shown]
    items = list(map(_text, value)) if isinstance(value, list | tuple | set | dict) else []
    forms = ([case, *case] if len(case) == 1 else [case] for case in secret)
    return bool(secret) and all(any(_text(form) in items for form in each) for each in forms)


def _text(value: Any) -> str:
    return text_of(value, 2000)


def _refuse_neighbours(exercise: Exercise, code: str, folder: Path) -> None:
    for top in neighbours_in(exercise, code, folder):
        refuse(exercise, f"it imports {top}, which students lack. Add that to `files`.")


def neighbours_in(exercise: Exercise, code: str | bytes, folder: Path) -> Iterator[str]:
    """The author's own modules that the code imports, unless they are among the `files`."""
    for node in ast.walk(ast.parse(code)):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            top = (getattr(node, "module", None) or alias.name).partition(".")[0]
            is_near = (folder / f"{top}.py").is_file() or (folder / top / "__init__.py").is_file()
            if is_near and top != "hanoi_kit" and not {top, f"{top}.py"} & exercise.files.keys():
                yield top


def _rehearse(exercise: Exercise, literals: dict[str, Any]) -> None:
    """In a notebook that has only the literals, the key must pass and the starter must not."""
    try:
        assigned = as_assigned({exercise.id: 1}, [from_literals(literals)])
        theirs = replace(assigned[exercise.id], hidden=exercise.hidden)
    except Exception as error:
        refuse(exercise, f"the `judge` doesn't run by itself: {Error.of(error)}.")
    model = _function_from(exercise, exercise.solution, "the model answer")
    verdict = judge(theirs, report := run_answer(theirs, model))
    if verdict.passed and theirs.hidden:
        verdict = judge_hidden(theirs, verdict, run_hidden(model, hidden_arguments(theirs)))
    if verdict.mistake == "no-recursion":
        refuse(
            exercise,
            "the model answer doesn't recurse on these cases. Add larger ones, or allow any "
            "method with recursion=False.",
        )
    if verdict.mistake == FORBIDDEN:
        refuse(exercise, f"the model answer breaks its own rule. {verdict.message}")
    if not verdict.passed:
        cause = "Is the `judge` right?" if "judge" in literals else "Does it vary from run to run?"
        if any(error.type == "FileNotFoundError" for error in errors_in(report)):
            cause = "List what it reads under `files`."
        elif _doctests(exercise):
            cause = "Are the doctests right?"
        refuse(exercise, f"the model answer fails its own check. {cause}\n\n{verdict.message}")
    starter = _function_from(exercise, exercise.starter, "the starter")
    for name in exercise.needs - globals_of(starter).keys():  # other exercises' answers
        globals_of(starter)[name] = globals_of(model).get(name)
    if judge(theirs, run_answer(theirs, starter)).passed:
        refuse(exercise, "the starter already passes. Add a visible case that it gets wrong.")


def _function_from(exercise: Exercise, code: str, what: str) -> Any:
    names: dict[str, Any] = {"__name__": "__main__"}
    text = f"{exercise.given}\n{code}"
    linecache.cache[KEY] = len(text), None, text.splitlines(True), KEY  # `forbid` reads it
    outcome = run(lambda: exec(compile(text, KEY, "exec"), names))
    if not outcome.finished:
        cause = outcome.error or "it never ends"
        refuse(exercise, f"{what} doesn't run in a student's notebook: {cause}.")
    if not callable(names.get(exercise.name)):
        refuse(exercise, f"{what} must define `{exercise.name}`.")
    return names[exercise.name]
