"""The parts of an author's file that a notebook needs: a model answer, a starter, a judge."""

import ast
import inspect
import linecache
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from symtable import symtable
from textwrap import dedent
from typing import Any


class Source:
    """One file of exercises, or one cell."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.tree = ast.parse(text)

    def definition(self, function: Any) -> ast.FunctionDef | ast.Lambda | None:
        code = inspect.unwrap(function).__code__
        for nodes in self.tree.body, ast.walk(self.tree):  # it is nearly always at the top
            for node in nodes:
                is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
                name = getattr(node, "name", "<lambda>")
                if is_function and (name, first_line(node)) == (code.co_name, code.co_firstlineno):
                    return node  # type: ignore[return-value]
        return None

    def needs(self, names: Iterable[str]) -> list[ast.stmt]:
        """The statements that define these names, and those that they need in turn, in order."""
        wanted, found = list(names), []
        for name in wanted:
            for statement in self.tree.body:
                if name in defined_by(statement) and statement not in found:
                    found.append(statement)
                    wanted += used_by(statement)
        return sorted(found, key=first_line)

    def text(self, statements: Iterable[ast.stmt]) -> str:
        """The statements with their comments, but with no `@exercise` and no prompt."""
        return "\n\n\n".join(map(self._text, statements))

    def _text(self, statement: ast.stmt) -> str:
        dropped = [each for each in _decorators(statement) if _is_mark(each)]
        if dropped and isinstance(statement, ast.FunctionDef) and ast.get_docstring(statement):
            dropped.append(statement.body[0])
        numbers = _lines_of(statement) - {number for node in dropped for number in _lines_of(node)}
        return dedent("\n".join(self.lines[number - 1] for number in sorted(numbers)))


_source = lru_cache(maxsize=8)(Source)


def source_of(function: Any) -> Source:
    """Where the function was written. It is empty for one that was made by `exec`."""
    lines = linecache.getlines(inspect.unwrap(function).__code__.co_filename)
    return _source("".join(lines))


@lru_cache(maxsize=512)
def defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return _names(statement.targets)
    if isinstance(statement, ast.AnnAssign | ast.AugAssign):
        return _names([statement.target])
    return set()


def used_by(node: ast.AST) -> set[str]:
    """The names from outside that the code reads. Those in `@exercise(...)` don't count."""
    bare = copy(node)
    if isinstance(bare, ast.FunctionDef):
        bare.decorator_list = [each for each in bare.decorator_list if not _is_mark(each)]
    tables, names = [symtable(ast.unparse(bare), "source", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def is_exercise(statement: ast.stmt) -> bool:
    return any(map(_is_mark, _decorators(statement)))


def _is_mark(node: ast.AST) -> bool:
    """Whether a decorator is `@exercise(...)`, under whatever name it was imported."""
    if not isinstance(node, ast.Call):
        return ast.unparse(node).endswith("exercise")
    return _is_mark(node.func) or any(each.arg in ("cases", None) for each in node.keywords)


def _decorators(node: ast.AST) -> list[ast.expr | ast.stmt]:
    return list(getattr(node, "decorator_list", []))


def first_line(node: Any) -> int:
    return int(min(each.lineno for each in [node, *_decorators(node)]))


def _lines_of(node: ast.expr | ast.stmt) -> set[int]:
    return set(range(first_line(node), (node.end_lineno or node.lineno) + 1))
