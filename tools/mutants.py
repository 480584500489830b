"""Small slips made on purpose in right code, to see whether a check notices them."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

MIX_UPS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}


class Mutant(NamedTuple):
    source: str
    change: str  # such as "n - 1 -> n + 1"


def mutants(source: str) -> list[Mutant]:
    """Each version of the source that has one slip inside a function.

    >>> [each.change for each in mutants("def half(n): return n // 2")][:2]
    ['return n // 2 -> n // 2', 'n // 2 -> n / 2']
    """
    tree = ast.parse(source)
    found = {ast.unparse(tree): ""}
    inside = {
        id(node)
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for statement in function.body
        for node in ast.walk(statement)
    }
    for node in list(ast.walk(tree)):
        for slip in _slips(node) if id(node) in inside else ():
            changed = deepcopy(tree, {id(node): slip})  # the memo puts the slip in the node's place
            change = " -> ".join(ast.unparse(each).splitlines()[0] for each in (node, slip))
            found.setdefault(ast.unparse(changed), change)
    return [Mutant(*each) for each in found.items()][1:]


def _slips(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in MIX_UPS.get(type(op), ()))
            yield from (left, right, ast.BinOp(right, op, left))
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(other(), values) for other in MIX_UPS[type(op)])
            yield from values
        case ast.Compare(left, [op], others):
            yield from (ast.Compare(left, [other()], others) for other in MIX_UPS[type(op)])
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Call(function, [*first, one, other], keywords):
            yield ast.Call(function, [*first, other, one], keywords)
        case ast.Return(ast.expr() as value):
            yield ast.Expr(value)
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.If(orelse=[]):
            yield ast.Pass()
