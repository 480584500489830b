"""A function's syntax tree and its signature."""

import ast
import inspect
import linecache
import sys
from functools import lru_cache
from typing import Any

from recursion_tutor.running.source_lines import SourceLine, code_of, start_of

Definition = ast.FunctionDef | ast.Lambda


def signature_of(function: Any, follow_wrapped: bool = True) -> inspect.Signature:
    """`inspect.signature`, without working out annotations, which may name what isn't there."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(
            function, follow_wrapped=follow_wrapped, annotation_format=Format.STRING
        )
    return inspect.signature(function, follow_wrapped=follow_wrapped)


def definition_of(function: Any) -> Definition | None:
    """The function's syntax tree, or None where Python kept no source. Don't change it."""
    code = code_of(function)
    return definition_at(start_of(code)) if code else None


def definition_at(start: SourceLine) -> Definition | None:
    """The syntax tree of the function that begins on a line."""
    return _definitions("".join(linecache.getlines(start.file))).get((start.function, start.line))


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[tuple[str, int], Definition]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return {}
    found: dict[tuple[str, int], Definition] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):  # for Python, it begins at its first decorator
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            found[node.name, first] = node
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), node)
    return found
