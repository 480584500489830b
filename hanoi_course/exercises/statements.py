"""Which of a notebook's top-level statements went into an answer, judged by the names in them."""

import ast
import builtins
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

ANY_NAME = "*"  # what a magic or `import *` may define
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
REPLACING = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign


@dataclass(eq=False)
class Statement:
    cell: int  # its index among the cells of the job
    first_line: int
    last_line: int
    defines: set[str]  # the global names that it sets or changes
    uses: set[str]
    failure: str = ""  # why it was skipped


def read_statement(node: ast.stmt, cell: int) -> Statement:
    """
    >>> found = read_statement(ast.parse("def f(n): return g(n)").body[0], 0)
    >>> found.defines, found.uses
    ({'f'}, {'g'})
    """
    uses, defines = set(_used(node)), set(_defined(node))
    if "get_ipython" in {*uses, *(getattr(each, "attr", "") for each in ast.walk(node))}:
        defines.add(ANY_NAME)
    first_line = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return Statement(cell, first_line, node.end_lineno or first_line, defines, uses)


def unreadable_cell(source: str, cell: int, line: int, failure: str) -> Statement:
    """A cell that can't be parsed might have defined any word in it."""
    words = set(re.findall(r"\w+", source)) - set(vars(builtins))
    return Statement(cell, line, line, words, set(), failure)


def needed_for(
    names: set[str], statements: Iterable[Statement], defined: Container[str]
) -> list[Statement]:
    """The statements that define these names, those that define what they use, and so on."""
    candidates, wanted = list(statements), set(names)
    while True:
        found = [each for each in candidates if each.defines & wanted]
        used = {name for each in found for name in each.uses}
        if any(name not in defined and name not in vars(builtins) for name in used):
            used.add(ANY_NAME)
        if used <= wanted:
            return found
        wanted |= used


def source_behind(name: str | None, found: Sequence[tuple[ast.stmt, Statement]]) -> list[str]:
    """Of these statements, those that still count in the answer of this name.

    With no name, the answer was typed into the last of them. A draft that a later definition
    replaced is left out, and so are the helpers that only it used.
    """
    kept = list(found[-1:]) if name is None else []
    wanted = [name] if name else [used for _, each in kept for used in each.uses]
    for used in wanted:
        for node, statement in reversed(found):
            if used in statement.defines:
                if (node, statement) not in kept:
                    kept.append((node, statement))
                    wanted += statement.uses
                if _replaces(node, used):
                    break
    return [ast.unparse(node) for node, statement in found if (node, statement) in kept]


def _replaces(node: ast.stmt, name: str) -> bool:
    """Not so `f = cache(f)` or `f.memo = {}`, which build on what the name held."""
    parts = ast.walk(node) if isinstance(node, ast.Assign) else ()
    reads = (n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    return isinstance(node, REPLACING) and name not in reads


def _defined(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case ast.Name(name, ast.Store() | ast.Del()):
            yield name
        case (
            ast.Subscript(inner, ctx=ast.Store())  # table[key] = ...
            | ast.Attribute(inner, ctx=ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(inner)))  # moves.append(...)
        ):
            while isinstance(inner, ast.Subscript | ast.Attribute):
                inner = inner.value
            yield from [inner.id] if isinstance(inner, ast.Name) else []
    if not isinstance(node, SCOPES + COMPREHENSIONS):
        for child in ast.iter_child_nodes(node):
            yield from _defined(child)


def _used(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield node.id
    local = local_names(node) if isinstance(node, SCOPES + COMPREHENSIONS) else set()
    for child in ast.iter_child_nodes(node):
        yield from (name for name in _used(child) if name not in local)


def local_names(scope: ast.AST) -> set[str]:
    local, declared_global = set(), set()
    for node in ast.walk(scope):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                local.add(name)
            case ast.FunctionDef() | ast.alias() if node is not scope:
                local.update(_defined(node))
            case ast.Global(names):
                declared_global.update(names)
    return local - declared_global
