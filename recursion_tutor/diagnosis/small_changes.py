"""The small changes that might mend a function: each undoes a slip that people make."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import combinations
from typing import Any, Literal, NamedTuple

from recursion_tutor.running.source_trees import Definition

# What a change would show, if it mends the function.
Sign = Literal["lost-result", "printed-not-returned", "shared-state", "not-undone", "other"]
# The more changes of a sort there are, the likelier it is that one works by chance.
TELLING, USUAL, LOOSE, LOOSEST, DOUBLE = range(5)

OPERATORS: list[list[type]] = [
    [ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div],
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.And, ast.Or],
    [ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
]
LOOKALIKES = [{"append", "extend"}, {"min", "max"}, {"any", "all"}]
WAYS_OUT = ["break", "continue", "return"]
PLAIN_VALUES = ["0", "1", "-1", "True", "False", "None", "''", "[]", "[[]]", "['']"]


class Change(NamedTuple):
    """Put `new` in a field of `node`."""

    node: Any
    field: str
    new: Any
    line: int
    looseness: int
    sign: Sign = "other"
    in_test: bool = False  # whether it alters which way an `if` or a `while` goes


class Names(NamedTuple):
    variables: list[str]
    attributes: list[str]
    keys: set[str]  # what is looked for with `in`
    parts: list[str]  # such as `node.value` and `items[0]`


Replacement = tuple[Any, int, Sign]


def small_changes(function: Definition, lines: set[int] | None) -> Iterator[Change]:
    """Every change to the statements on these lines. No other line can have made the run fail."""
    names = _names_in(function)
    if isinstance(function, ast.Lambda):
        yield from _inside(function, "body", names)
        return
    for owner in ast.walk(function):
        for field in "body", "orelse":
            block = getattr(owner, field, None)
            for i, statement in enumerate(block if isinstance(block, list) else []):
                is_declaration = isinstance(statement, ast.Global)  # which is never seen to run
                if lines is None or is_declaration or lines & _own_lines(statement):
                    yield from _in_block(owner, field, i, names)
                    for part in ("value", "test", "iter", "targets", "target"):
                        for change in _inside(statement, part, names):
                            yield change._replace(in_test=part == "test")


def _own_lines(statement: Any) -> set[int]:
    """A statement's lines, without those of the block that it opens."""
    inner = getattr(statement, "body", None)
    last = max(statement.lineno, inner[0].lineno - 1) if inner else statement.end_lineno
    return set(range(statement.lineno, last + 1))


def _names_in(function: Definition) -> Names:
    nodes = list(ast.walk(function))
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    called = {id(n.func) for n in nodes if isinstance(n, ast.Call)}
    fields = {n.attr for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called}
    fields |= {"left", "right"} if fields & {"left", "right"} else set()
    variables = {*stored, *(n.arg for n in nodes if isinstance(n, ast.arg))}
    parts = (n for n in nodes if isinstance(n, ast.Attribute | ast.Subscript))
    texts = {ast.unparse(n) for n in parts if id(n) not in called}
    tests = (n for n in nodes if isinstance(n, ast.Compare))
    keys = {ast.unparse(n.left) for n in tests if isinstance(n.ops[0], ast.In | ast.NotIn)}
    return Names(sorted(variables), sorted(fields), keys, sorted(texts))


def _made(template: str, **parts: ast.AST) -> Any:
    """A statement from a template, with nodes in place of some of its names."""

    return _Filler(parts).visit(ast.parse(template).body[0])


class _Filler(ast.NodeTransformer):
    def __init__(self, parts: dict[str, ast.AST]) -> None:
        self.parts = parts

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self.parts.get(node.id, node)


def _with(node: Any, **fields: Any) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _in_block(owner: ast.AST, field: str, i: int, names: Names) -> Iterator[Change]:
    """Changes to a whole statement, and to its place."""
    block = getattr(owner, field)
    this, before, after = block[i], block[:i], block[i + 1 :]
    for statements, looseness, sign in _other_statements(this, names):
        if isinstance(statements[0], ast.Return) and after and _calls_alike(this, after[0]):
            looseness, sign = LOOSE, "other"  # it only cuts off the next call
        yield Change(owner, field, [*before, *statements, *after], this.lineno, looseness, sign)
    if after and not isinstance(this, ast.FunctionDef):
        # Of two neighbours, a `print` or a simple statement is the likelier to be out of place.
        prints = ast.unparse(after[0]).startswith(("print(", "yield "))
        moved = after[0] if prints or hasattr(this, "body") else this
        looseness = TELLING if _is_undo(this) and isinstance(after[0], ast.If) else LOOSE
        yield Change(owner, field, [*before, after[0], this, *after[1:]], moved.lineno, looseness)
    if isinstance(this, ast.If | ast.For | ast.While):
        part = "orelse" if this.orelse else "body"
        *kept, last = getattr(this, part)
        shorter = _with(this, **{part: kept or [ast.Pass()]})
        is_last_return = isinstance(last, ast.Return) and not after and (kept or this.orelse)
        looseness = TELLING if is_last_return else USUAL
        yield Change(owner, field, [*before, shorter, last, *after], last.lineno, looseness)
        if after:
            longer = _with(this, **{part: [*kept, last, after[0]]})
            yield Change(owner, field, [*before, longer, *after[1:]], after[0].lineno, LOOSE)
    if isinstance(this, ast.If) and after and not isinstance(this.body[-1], ast.Return):
        ended = _with(this, body=[*this.body, ast.Return()])
        yield Change(owner, field, [*before, ended, *after], this.body[-1].lineno, USUAL)
    match this:
        case ast.If(orelse=[ast.If() as second]):  # `elif`, where both may apply
            apart = [*before, _with(this, orelse=[]), second, *after]
            yield Change(owner, field, apart, second.lineno, USUAL)
        case ast.If(orelse=[]) if after and isinstance(after[0], ast.If):  # and the reverse
            joined = [*before, _with(this, orelse=after[:1]), *after[1:]]
            yield Change(owner, field, joined, after[0].lineno, USUAL)
    for other in _other_base_cases(this, names):
        yield Change(owner, field, [*before, other, *after], this.lineno, DOUBLE, in_test=True)
    if isinstance(owner, ast.FunctionDef) and not after and not isinstance(this, ast.Return):
        for name in names.variables:
            ending = [*block, _made(f"return {name}")]
            yield Change(owner, field, ending, this.lineno, USUAL, "lost-result")
    yield from _undoings(owner, field, i)


def _calls_alike(first: ast.stmt, second: ast.stmt) -> bool:
    match first, second:
        case ast.Expr(ast.Call(one)), ast.Expr(ast.Call(other)):
            return ast.unparse(one) == ast.unparse(other)
    return False


def _is_undo(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="pop" | "remove" | "discard"))):
            return True
    return False


def _other_base_cases(statement: ast.stmt, names: Names) -> Iterator[ast.stmt]:
    """A base case for a problem one size away needs another test and another result at once."""
    match statement:
        case ast.If(test, [ast.Return(ast.Constant() | ast.Name() | ast.List())]):
            tested = sorted(
                {n.id for n in ast.walk(test) if isinstance(n, ast.Name)} & {*names.variables}
            )
            for name in tested[:1]:
                results = "0", "1", "[]", "[[]]", "''", f"{name}[0]", f"str({name})", f"[{name}]"
                for small in f"not {name}", f"{name} <= 1", f"len({name}) <= 1":
                    for result in *results, *names.variables:
                        made = _made(f"if {small}: return {result}")
                        yield _with(statement, test=made.test, body=made.body)


def _undoings(owner: ast.AST, field: str, i: int) -> Iterator[Change]:
    """A choice that was noted is taken back, further down its block."""
    block = getattr(owner, field)
    for undo in _opposites(block[i]):
        for end in range(i + 2, len(block) + 1):
            undone = [*block[:end], undo, *block[end:]]
            yield Change(owner, field, undone, block[i].lineno, USUAL, "not-undone")


def _opposites(statement: ast.stmt) -> Iterator[ast.stmt]:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(held, "append" | "add" as verb), [item])):
            yield _made("X.pop()" if verb == "append" else "X.remove(Y)", X=held, Y=item)
        case ast.Assign([ast.Tuple()], ast.Tuple()):  # a swap
            yield statement
        case ast.Assign([ast.Subscript() as place]):
            yield from (_made(f"X = {blank}", X=place) for blank in ("0", "None", "'.'"))
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.List()):
            yield _made(f"{name}.pop()")
        case ast.AugAssign(op=ast.Add() | ast.Sub() as op):
            yield _with(statement, op=ast.Sub() if isinstance(op, ast.Add) else ast.Add())


def _other_statements(statement: ast.stmt, names: Names) -> Iterator[Replacement]:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, shown])):
            yield [ast.Return(shown)], TELLING, "printed-not-returned"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [value])):  # `==` for `=`
            if isinstance(left, ast.Name | ast.Attribute | ast.Subscript):
                yield [ast.Assign([_with(left, ctx=ast.Store())], value)], TELLING, "other"
        case ast.Expr(ast.Yield(ast.expr() as value)):
            yield [ast.Expr(ast.YieldFrom(value))], TELLING, "lost-result"
        case ast.Expr(value) if not isinstance(value, ast.YieldFrom):
            for template in "return X", "yield from X", "if __got := X: return __got":
                yield [_made(template, X=value)], TELLING, "lost-result"
            for name in names.variables if isinstance(value, ast.Call | ast.BinOp) else ():
                for template in "{} = X", "{} += X", "{}.append(X)":
                    yield [_made(template.format(name), X=value)], USUAL, "lost-result"
        case ast.Return(ast.expr() as value):
            yield [ast.Expr(value)], LOOSE, "other"
            for template in "yield from X", "yield X":  # only a generator can take these
                yield [_made(template, X=value)], TELLING, "lost-result"
            if ast.unparse(value).partition("(")[0].endswith("Error"):
                yield [ast.Raise(value)], TELLING, "other"
            for test in "(__got := X)", "(__got := X) is not None", "not (__got := X)":
                yield [_made(f"if {test}: return __got", X=value)], USUAL, "other"
        case ast.Return(None):
            for text in *names.variables, *PLAIN_VALUES:
                yield [_made(f"return {text}")], USUAL, "lost-result"
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            yield [ast.AugAssign(target, ast.Add(), value)], USUAL, "other"
            if isinstance(target, ast.Name):  # a new list, where the caller's was to be changed
                yield [_made(f"{target.id}[:] = X", X=value)], USUAL, "other"
        case ast.AugAssign(target, op, value):
            yield [ast.Assign([target], value)], USUAL, "other"
            for other in _other_operators(op):
                yield [ast.AugAssign(target, other, value)], USUAL, "other"
        case ast.If():
            yield [ast.While(statement.test, statement.body, statement.orelse)], LOOSEST, "other"
        case ast.While():
            yield [ast.If(statement.test, statement.body, statement.orelse)], USUAL, "other"
    if isinstance(statement, ast.Break | ast.Continue | ast.Return):
        yield from (([_made(word)], LOOSE, "other") for word in WAYS_OUT)
    if not isinstance(statement, ast.FunctionDef):
        yield [ast.Pass()], LOOSE, "other"


def _inside(node: ast.AST, field: str, names: Names) -> Iterator[Change]:
    """Changes to the expressions in one field of a node, and to those inside them."""
    held = getattr(node, field, None)
    for i, part in enumerate(held if isinstance(held, list) else [held]):
        if isinstance(part, ast.expr):
            for new, looseness, sign in _other_expressions(part, node, field, names):
                whole = [*held[:i], new, *held[i + 1 :]] if isinstance(held, list) else new
                yield Change(node, field, whole, part.lineno, looseness, sign)
        if isinstance(part, ast.expr | ast.keyword | ast.comprehension):
            for inner in part._fields:
                yield from _inside(part, inner, names)


def _other_operators(op: ast.AST) -> list[Any]:
    family = next((each for each in OPERATORS if type(op) in each), OPERATORS[0][:3])
    return [each() for each in family if each is not type(op)]


def _other_expressions(
    node: ast.expr, parent: ast.AST, field: str, names: Names
) -> Iterator[Replacement]:
    if isinstance(node, ast.Constant) and isinstance(parent, ast.Expr):  # a docstring
        return
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    for new, looseness in _edits(node, field == "func", names):
        is_renamed_loop = field == "target" and isinstance(parent, ast.For)
        yield new, LOOSEST if is_renamed_loop else looseness, "other"
    if is_read and field != "func" and not isinstance(node, ast.Slice | ast.Starred):
        yield from _wrappings(node, parent, field, names)


def _edits(node: ast.expr, is_called: bool, names: Names) -> Iterator[tuple[Any, int]]:
    """Another constant, name, operator or order, or a part left out."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value), USUAL
        case ast.Constant(int(value)):
            yield from ((ast.Constant(value + step), USUAL) for step in (1, -1))
        case ast.Name(name) | ast.Attribute(attr=name):
            alike = next((each for each in LOOKALIKES if name in each), set())
            usual = names.variables if isinstance(node, ast.Name) else names.attributes
            for other in sorted(alike if is_called else usual if name in usual else ()):
                if other != name:
                    yield _with(node, id=other, attr=other), USUAL if is_called else LOOSE
        case ast.BinOp(left, op, right):
            yield from ((_with(node, op=other), USUAL) for other in _other_operators(op))
            yield from ((ast.BinOp(right, op, left), USUAL), (left, LOOSE), (right, LOOSE))
        case ast.BoolOp(op, values):
            yield from ((_with(node, op=other), USUAL) for other in _other_operators(op))
            yield from ((each, LOOSE) for each in values)
            match values:
                case [ast.Compare() as first, ast.Constant() as bare]:  # `n == 0 or 1`
                    yield _with(node, values=[first, _with(first, comparators=[bare])]), TELLING
        case ast.Compare(ops=[op, *more]):
            yield from ((_with(node, ops=[other, *more]), USUAL) for other in _other_operators(op))
        case ast.UnaryOp(_, operand) | ast.List([operand], ast.Load()):
            yield operand, USUAL
        case ast.List([first, second], ast.Load()) | ast.Tuple([first, second], ast.Load()):
            for template in "[X] + Y", "X + [Y]", "X + Y":  # nested, where they were to be joined
                yield _made(template, X=first, Y=second).value, LOOSE
        case ast.Slice(lower, upper):
            yield _with(node, lower=upper, upper=lower), USUAL
        case ast.Subscript(slice=index, ctx=ast.Load()) if not isinstance(index, ast.Slice):
            for part in ast.Slice(lower=index), ast.Slice(upper=index):
                yield _with(node, slice=part), LOOSE
        case ast.Call(ast.Attribute(held, "append"), [item]):  # which gives None
            yield _made("X + [Y]", X=held, Y=item).value, USUAL
            yield item, LOOSE
        case ast.Call(args=args):
            for i, k in combinations(range(len(args)), 2):
                swapped = [*args[:i], args[k], *args[i + 1 : k], args[i], *args[k + 1 :]]
                yield _with(node, args=swapped), USUAL
            for name in names.variables:
                yield _with(node, args=[*args, ast.Name(name, ast.Load())]), LOOSE
            if len(args) == 1 and not isinstance(args[0], ast.Starred):
                yield args[0], LOOSE


def _wrappings(node: ast.expr, parent: ast.AST, field: str, names: Names) -> Iterator[Replacement]:
    """The expression with something added, or another value in its place."""

    def made(templates: list[str], looseness: int, sign: Sign = "other") -> list[Replacement]:
        return [(_made(each, X=node).value, looseness, sign) for each in templates]

    is_whole = isinstance(parent, ast.Return | ast.Assign | ast.Yield | ast.IfExp | ast.keyword)
    is_handed_on = field == "args" or is_whole and field != "test"
    if field in ("test", "ifs") or isinstance(parent, ast.BoolOp):
        yield from made(["not X"], USUAL)
    if field == "iter" and isinstance(node, ast.Name | ast.Attribute):
        yield from made(["X[1:]", "X[:-1]", "list(X)", "X.values()"], LOOSE)
    if isinstance(node, ast.Name | ast.Attribute) and (is_handed_on or field == "elts"):
        verb = getattr(getattr(parent, "func", None), "attr", "")
        is_kept = isinstance(parent, ast.Return | ast.Yield | ast.List) or verb == "append"
        yield from made(["X.copy()"], TELLING if is_kept else USUAL, "shared-state")
    if is_handed_on and isinstance(node, ast.Constant | ast.List | ast.UnaryOp):
        yield from made(PLAIN_VALUES, USUAL)
        yield from made(names.variables, LOOSE)
    elif isinstance(parent, ast.Return):
        yield from made(PLAIN_VALUES, LOOSE)
    if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.BinOp):
        if is_handed_on or isinstance(parent, ast.Slice | ast.Compare) or field == "slice":
            yield from made(["X + 1", "X - 1"], LOOSE)
        if isinstance(parent, ast.Compare) or field == "args":
            yield from made(["X // 2", "len(X)"], LOOSEST)
        if is_handed_on or isinstance(parent, ast.BinOp):
            yield from made(["[X]"], LOOSE)
            yield from made(["X[1:]", "X[:-1]", "X[0]", "str(X)", "int(X)"], LOOSEST)
        if field == "args" and isinstance(node, ast.Name):
            yield from made(names.parts, LOOSEST)
        for name in names.variables if is_handed_on else ():
            if isinstance(parent, ast.Assign) and ast.unparse(parent.targets[0]) in names.keys:
                yield from made([f"(X, {name})"], TELLING)  # a memo's key that leaves something out
            if getattr(node, "id", None) != name:  # which would double with each call
                yield from made(
                    [f"X + {name}", f"{name} + X", f"X * {name}", f"X - {name}"], LOOSEST
                )
