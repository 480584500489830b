"""Telling an answer that nobody has tried from one that is wrong."""

import ast
from contextlib import suppress
from inspect import isfunction, unwrap
from typing import Any

from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.running.source_trees import definition_of
from recursion_tutor.values.plain import Instance


def is_blank(answer: Any, depth: int = 3) -> bool:
    """Whether the answer is `...`, or holds nothing else.

    >>> is_blank({"first": ..., "second": [...]}), is_blank([1, ...]), is_blank([])
    (True, False, False)
    """
    if type(answer) is str:
        return not answer.strip(" .…\t\r\n")
    if type(answer) in (dict, list, tuple, set) and answer and depth:
        items = answer.values() if isinstance(answer, dict) else answer
        return all(is_blank(item, depth - 1) for item in items)
    return answer is ... or isinstance(answer, Instance) and answer.kind == "ellipsis"


def has_gap(answer: Any) -> bool:
    """Whether a function, or a list, still has a `...` where a value belongs."""
    if type(answer) in (list, tuple):
        return any(item is ... for item in answer)
    definition = _definition(answer)
    nodes = [node for each in _statements(definition) for node in ast.walk(each)]
    alone = [node.value for node in nodes if isinstance(node, ast.Expr)]
    in_types = [part for node in nodes for part in _annotation_parts(node)]
    gaps = (node for node in nodes if isinstance(node, ast.Constant) and node.value is ...)
    return any(gap not in alone + in_types for gap in gaps)


def is_untouched(exercise: Exercise, answer: Any) -> bool:
    """Whether the answer is blank, an empty function, or just as the starter had it.

    A function whose source Python has not kept counts as an attempt.
    """
    if isinstance(answer, type):
        return _has_starters_methods(exercise, answer)
    definition = _definition(answer)
    if definition is None:
        return is_blank(answer)
    if all(isinstance(each, ast.Pass) for each in _statements(definition)):
        return True
    try:
        given = [each for each in ast.parse(exercise.starter).body if type(each) is ast.FunctionDef]
    except SyntaxError:
        return False
    theirs = unwrap(answer).__globals__ | {exercise.name: answer}
    return bool(given) and all(_shape(_definition(theirs.get(g.name))) == _shape(g) for g in given)


def _has_starters_methods(exercise: Exercise, answer: type) -> bool:
    with suppress(SyntaxError):
        given = [n for n in ast.walk(ast.parse(exercise.starter)) if type(n) is ast.FunctionDef]
        theirs = (_definition(vars(answer).get(each.name)) for each in given)
        return bool(given) and list(map(_shape, theirs)) == list(map(_shape, given))
    return False


def _definition(answer: Any) -> ast.FunctionDef | None:
    node = definition_of(answer) if callable(answer) and isfunction(unwrap(answer)) else None
    return node if isinstance(node, ast.FunctionDef) else None


def _statements(node: ast.FunctionDef | None) -> list[ast.stmt]:
    """The body, without its docstring and any `...` on a line of its own."""
    return [
        each
        for each in (node.body if node else ())
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]


def _shape(node: ast.FunctionDef | None) -> list[str]:
    parts = [*node.decorator_list, node.args, *_statements(node)] if node else []
    return [ast.dump(each) for each in parts]


def _annotation_parts(node: ast.AST) -> list[ast.AST]:
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    return list(ast.walk(annotation)) if annotation else []
