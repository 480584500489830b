"""Whether a smaller call matters: the function is run again, with made-up results for it."""

import ast
import inspect
from typing import Any

from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.results import Case, result_of
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, code_of, start_of
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import ATOMS


def does_work(
    function: Function, case: Case, call: CallRecord, state: State, has_effects: bool
) -> bool:
    """Whether the recursive calls of `call`'s function make any difference to this case."""
    state.restore()
    variables = [each for each in state.variables if _begins_at(each.get(), call.defined)]
    if not variables:  # an inner function, which is made afresh in each run
        return has_effects or not _is_idle(call)
    real, usual = variables[0].get(), _behaviour(function, case)
    for made_up in other_results(call.result):
        state.restore()
        stand_in = _StandIn(real, made_up)
        for each in variables:
            if each.set and each.get() is real:
                each.set(stand_in)
        entry = stand_in if _begins_at(function, call.defined) else function
        if not equal(_behaviour(entry, case), usual):
            return True
    return False


def other_results(result: Any) -> list[Any]:
    """Results of the same type that differ, to see whether a caller takes any notice.

    >>> other_results(True), other_results("ab")
    ([True, False], ['', 'ab?'])
    """
    if isinstance(result, bool):
        return [True, False]
    if isinstance(result, int | float):
        return [result + 1, 10**6, -(10**6)]
    if isinstance(result, str):
        return ["", result + "?"]
    if type(result) is tuple and result and all(type(each) in ATOMS for each in result):
        return [tuple(other_results(each)[0] for each in result), ()]
    if type(result) in (list, tuple):
        return [type(result)(), result * 2 or type(result)([0])]
    return [None, *([type(result)()] if type(result) in (dict, set) else []), 0]


class _StandIn:
    """Takes a recursive function's place. It lets only the outermost call through."""

    def __init__(self, real: Function, made_up: Any) -> None:
        self.real, self.made_up, self.inside = real, made_up, False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.inside:
            return copy_of(self.made_up)
        self.inside = True
        try:
            result = self.real(*args, **kwargs)
            return iter(list(result)) if inspect.isgenerator(result) else result
        finally:
            self.inside = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)  # such as a memo that is kept on the function


def _begins_at(value: Any, start: SourceLine) -> bool:
    code = code_of(value) if callable(value) else None
    return code is not None and start_of(code) == start


def _behaviour(function: Function, case: Case) -> list[Any]:
    result = result_of(function, case, BRIEF)
    return [result.finished, result.value, result.printed, result.arguments]


def _is_idle(call: CallRecord) -> bool:
    """An inner function that can change nothing, and whose result its caller never reads."""
    first = [each for each in (call, *call.callers()) if each.defined == call.defined][-1]
    helper = definition_at(first.defined)
    outer = first.parent and definition_at(first.parent.defined)
    if not (helper and outer) or any(type(each) not in ATOMS for each in call.args):
        return False
    inside = set(ast.walk(helper))
    nodes = [node for node in ast.walk(outer) if node not in inside]
    outer_variables = _names(nodes, ast.Store) | set(first.parent.arguments if first.parent else ())
    if (_names(inside, ast.Load) | _names(inside, ast.Store)) - set(
        call.arguments
    ) & outer_variables:
        return False
    read = _names(nodes, ast.Load)
    dropped = [
        node.value
        for node in nodes
        if isinstance(node, ast.Expr)
        or isinstance(node, ast.Assign)
        and all(isinstance(each, ast.Name) and each.id not in read for each in node.targets)
    ]
    calls = [
        node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == call.name
    ]
    return bool(calls) and all(each in dropped for each in calls)


def _names(nodes: Any, use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
