"""Where the line to blame is only a guess, the exercise's solution may suggest a better one."""

import ast
from dataclasses import replace
from difflib import SequenceMatcher
from textwrap import dedent
from typing import Any

from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.model_calls import model_of
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_trees import definition_of
from recursion_tutor.values.copies import copy_for
from recursion_tutor.values.equality import equal


def with_better_guess(exercise: Exercise, answer: Function, finding: Finding) -> Finding:
    # These tell only where a wrong value or a wrong move came out.
    is_vague = finding.kind in ("wrong-step", "wrong-result") or "move" in finding.facts
    if finding.certain or "mended" in finding.facts or not is_vague:
        return finding
    if not finding.line or finding.line.function != exercise.name:
        return finding
    unlike = [line for line in _lines_unlike(answer, exercise) if line in finding.lines_run]
    guesses = [finding.line.line, *unlike]
    if finding.kind == "wrong-step" and (model := model_of(exercise)):
        guesses[:0] = _stray_calls(answer, model, finding.arguments or ())
    line = next(each for each in guesses if each in unlike or not unlike)
    return replace(finding, line=finding.line._replace(line=line))


def _lines_unlike(answer: Function, exercise: Exercise) -> list[int]:
    """The lines that the solution doesn't have in their place, if it has a third or more."""
    try:
        tree = ast.parse(dedent(exercise.solution))
    except SyntaxError:
        return []
    model = next((each for each in tree.body if getattr(each, "name", "") == exercise.name), None)
    mine, models = _statements(definition_of(answer)), _statements(model)
    edits = SequenceMatcher(None, [*mine.values()], [*models.values()]).get_opcodes()
    unlike = [line for edit, i, j, _, _ in edits if edit != "equal" for line in [*mine][i:j]]
    return unlike if 3 * len(unlike) <= 2 * len(mine) else []


def _statements(holder: Any, depth: int = 0) -> dict[int, tuple[int, str]]:
    """Each statement's depth and first line of code, by its number."""
    found = {}
    for each in ast.iter_child_nodes(holder) if holder else ():
        is_docstring = isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)
        if isinstance(each, ast.stmt) and not is_docstring:
            found[each.lineno] = depth, ast.unparse(each).splitlines()[0]
            found |= _statements(each, depth + 1)
    return found


def _stray_calls(answer: Function, model: Function, case: Case) -> list[int]:
    """The line of the one smaller call that the model doesn't make, if it makes the others."""
    mine, models = _smaller_calls(answer, case), _smaller_calls(model, case)
    strays = []
    for call in mine if len(mine) == len(models) > 1 else ():
        if same := next((each for each in models if equal(call.args, each.args)), None):
            models.remove(same)
        elif call.site and call.site.function == call.name:
            strays.append(call.site.line)
    return strays if len(strays) == 1 else []


def _smaller_calls(function: Function, case: Case) -> list[CallRecord]:
    with state_kept(function):
        calls = record(function, *copy_for(function, case), budget=BRIEF).calls
    return [call for call in calls[0].children if call.is_recursive] if calls else []
