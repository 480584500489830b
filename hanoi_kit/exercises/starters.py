"""Telling an answer that nobody has tried from one that is wrong."""

import ast
from dis import get_instructions
from inspect import getsource, unwrap
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

from hanoi_kit.exercises.catalog import Exercise
from hanoi_kit.exercises.cells import starter
from recursion_tutor.running.saved_state import codes


def is_blank(answer: Any, depth: int = 3) -> bool:
    """Whether the answer is `...`, or holds nothing else.

    >>> is_blank({"first": ..., "second": [...]}), is_blank([1, ...]), is_blank([])
    (True, False, False)
    """
    if isinstance(answer, str):
        return not answer.strip(" .…\t\r\n")
    if isinstance(answer, dict | list | tuple | set) and answer and depth:
        items = answer.values() if isinstance(answer, dict) else answer
        return all(is_blank(item, depth - 1) for item in items)
    return answer is ...


def has_gap(answer: Any) -> bool:
    """Whether a function, or a list, still has a `...` where a value belongs."""
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    function = _function(answer)
    return function is not None and any(... in code.co_consts for code in codes(function.__code__))


def is_starter(exercise: Exercise, answer: Any) -> bool:
    """Whether the answer is an empty function, or just as the starter had it."""
    function = _function(answer)
    if function is None:
        return False
    if _is_empty(function):
        return True
    try:
        tree = ast.parse(starter(exercise.id))
    except (OSError, ValueError):  # a check must still work when its lesson has been moved
        return False
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    theirs = function.__globals__ | {exercise.name: answer}
    return bool(definitions) and all(_defines(node, theirs.get(node.name)) for node in definitions)


def _is_empty(function: FunctionType) -> bool:
    body = _body(_definition(function))
    return _steps(function.__code__) == _steps((lambda: None).__code__) and len(body) < 2


def _defines(node: ast.FunctionDef, answer: Any) -> bool:
    """Compiled code leaves out what can never run, so the source is compared too, if it is kept."""
    function = _function(answer)
    if function is None or (function is not answer) != bool(node.decorator_list):
        return False
    if (theirs := _definition(function)) and _body(theirs) != _body(node):
        return False
    module = compile(ast.Module([node], []), "starter", "exec")
    given, code = next(c for c in codes(module) if c.co_name == node.name), function.__code__
    names = (code.co_varnames, code.co_names) == (given.co_varnames, given.co_names)
    return names and _steps(code) == _steps(given)


def _definition(function: FunctionType) -> ast.FunctionDef | None:
    try:
        node = ast.parse(dedent(getsource(function))).body[0]
    except (OSError, SyntaxError, IndexError):  # `exec` keeps no source
        return None
    return node if isinstance(node, ast.FunctionDef) and node.name == function.__name__ else None


def _body(node: ast.FunctionDef | None) -> list[str]:
    """The statements, without comments, the docstring and a `...` on a line of its own."""
    return [
        ast.dump(each)
        for each in (node.body if node else ())
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]


def _function(answer: Any) -> FunctionType | None:
    inner = unwrap(answer) if callable(answer) else None
    return inner if isinstance(inner, FunctionType) else None


def _steps(code: CodeType) -> list[tuple[str, str]]:
    """What the code does, without its file, line numbers, comments and docstring."""
    return [
        (step.opname, "" if isinstance(step.argval, CodeType) else repr(step.argval))
        for each in codes(code)
        for step in get_instructions(each)
        if step.opname != "NOP"
    ]
