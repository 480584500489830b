"""Questions about the statements of a recorded call. Without the source, the answer is no."""

import ast
from collections.abc import Iterable

from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.running.source_trees import definition_at


def statements_around(call: CallRecord, line: int) -> list[ast.stmt]:
    """The statements of a call's function that hold a line, outermost first."""
    tree = definition_at(call.defined)
    inside = (
        (n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n is not tree) if tree else ()
    )
    return [each for each in inside if each.lineno <= line <= (each.end_lineno or 0)]


def statement_at(call: CallRecord, line: int) -> ast.stmt | None:
    return next(reversed(statements_around(call, line)), None)


def names_called(node: ast.AST | None) -> set[str]:
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)] if node else []
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in called}


def recursive_names(starts: Iterable[SourceLine]) -> set[str]:
    """Of the functions that begin at these lines, those that lead back to themselves."""
    calls = {each.function: names_called(definition_at(each)) for each in starts}
    for called in calls.values():
        for _ in calls:
            called |= {far for near in called for far in calls.get(near, ())}
    return {name for name, called in calls.items() if name in called}


def none_used(statement: ast.stmt) -> str | None:
    """The name of a list's method that gives None, if the statement takes that for a value."""
    value = getattr(statement, "value", None)
    for node in ast.walk(value) if value else ():
        match node:
            case ast.Call(ast.Attribute(attr="append" | "extend" | "sort" | "reverse" as name)):
                if not (isinstance(statement, ast.Expr) and node is value):
                    return name
    return None


def reads_a_memo(statement: ast.stmt) -> bool:
    """As `if key in memo: return memo[key]` does."""
    match statement:
        case ast.If(ast.Compare(ops=[ast.In()]), [*_, ast.Return(ast.Subscript())]):
            return True
    return False


def changes(statement: ast.stmt | None, name: str) -> bool:
    """Whether a statement assigns to a variable or to a part of it, or calls a method of it."""
    match statement:
        case ast.Assign(targets):
            changed = targets
        case ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute(target))):
            changed = [target]
        case _:
            changed = []
    return any(
        name in (getattr(n, "id", None), getattr(n, "attr", None))
        for each in changed
        for n in ast.walk(each)
    )
