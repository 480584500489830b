"""Which cells must run before another, judged by the names in them.

Each variable has a version, made from the code and the versions that went into it. A cell is ready
when all that it reads has the version that running the notebook from the top would give.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hanoi_course.exercises.magics import parse_cell
from hanoi_course.exercises.statements import SCOPES, local_names, read_statement

# These change their object or their argument, even where their result is used.
CHANGERS = {"pop", "popleft", "popitem", "setdefault", "next", "shuffle", "heappush", "heappop"}
SETTINGS = re.compile(r"^[^#\n]*(\b(setrecursionlimit|begin_assignment)\(|import \*)", re.MULTILINE)
DEFINITION = re.compile(r"^(?:def +|class +|(?=\w+ *=))(\w+)", re.MULTILINE)


class Cell(NamedTuple):
    id: str
    source: str


class Variable(NamedTuple):
    version: int = 0
    writer: Cell | None = None
    earlier: int = 0  # its version before that cell first wrote it
    uses: frozenset[str] = frozenset()  # the globals that calling it reads
    changes: frozenset[str] = frozenset()  # those that calling it changes
    changes_arguments: bool = False


Variables = dict[str, Variable]
UNSET = Variable()


def cells_to_run(above: list[Cell], cell: Cell, now: Variables, ran: set[Cell]) -> list[Cell]:
    """The cells above that must run first, in order.

    >>> above = [Cell("a", "x = 1"), Cell("b", "while True: pass"), Cell("c", "y = [x]")]
    >>> [each.id for each in cells_to_run(above, Cell("d", "print(y)"), {}, set())]
    ['a', 'c']
    """
    wanted: dict[Cell, Variables] = {}
    from_the_top: Variables = {}
    for each in *above, cell:
        wanted[each] = note_run(each, from_the_top)
    chosen = {each for each in above if each not in ran and SETTINGS.search(each.source)}
    while True:
        variables, missing = dict(now), set()
        for each in filter(chosen.__contains__, above):
            missing |= _writers_needed(wanted[each], variables, None)
            note_run(each, variables)
        missing |= _writers_needed(wanted[cell], variables, cell)
        if missing <= chosen:
            return [each for each in above if each in chosen]
        chosen |= missing


def _writers_needed(wanted: Variables, variables: Variables, again: Cell | None) -> set[Cell]:
    """A cell that is run `again` goes on from what it left, as `next(moves)` must."""
    needed = set()
    for name, right in wanted.items():
        found = variables.get(name, UNSET)
        version = found.earlier if again and found.writer == again else found.version
        if right.writer and version != right.version:
            needed.add(right.writer)
    return needed


def note_run(cell: Cell, variables: Variables) -> Variables:
    """Update the variables as running the cell would, and return those that it read."""
    before, read = dict(variables), set[str]()
    written: set[str] = set()
    in_functions: set[str] = set()
    for step in _steps(cell.source):
        called = [variables.get(name, UNSET) for name in _reached(step.uses, variables)]
        defines = set(step.defines)
        if step.is_definition:
            in_functions |= step.uses
        else:
            defines.update(*(each.changes for each in called))
            if any(each.changes_arguments for each in called):
                defines |= {n for n in step.arguments if not variables.get(n, UNSET).uses}
            read |= (_reached(step.uses, variables) | defines - step.defines) - written
        for name in step.defines - step.uses if not step.is_definition else step.defines:
            variables[name] = UNSET
        for name in step.defines:
            variables[name] = _with_functions(variables.get(name, UNSET), step, called)
        written |= defines
    read |= _reached(frozenset(in_functions), variables) - written
    inputs = {name: before.get(name, UNSET) for name in read}
    version = hash((cell, frozenset((name, each.version) for name, each in inputs.items())))
    for name in written:
        old = before.get(name, UNSET)
        earlier = old.earlier if old.writer == cell else old.version
        new = variables.get(name, UNSET)
        variables[name] = new._replace(version=version, writer=cell, earlier=earlier)
    return inputs


class Step(NamedTuple):
    """A statement, or the heading of a loop."""

    defines: frozenset[str]
    uses: frozenset[str] = frozenset()
    arguments: frozenset[str] = frozenset()  # the variables that it hands to functions
    is_definition: bool = False
    function: Variable = UNSET  # what the functions written in it do when they are called


def _with_functions(variable: Variable, step: Step, called: list[Variable]) -> Variable:
    """A value may hold any function that went into it."""
    held = [variable, step.function, *([] if step.is_definition else called)]
    return variable._replace(
        uses=frozenset().union(*(each.uses for each in held)),
        changes=variable.changes | step.function.changes,
        changes_arguments=variable.changes_arguments or step.function.changes_arguments,
    )


def _reached(names: frozenset[str], variables: Variables) -> set[str]:
    """These names, those that their functions read, and so on."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += variables.get(name, UNSET).uses
    return found


@lru_cache(maxsize=500)
def _steps(source: str) -> list[Step]:
    try:
        return [step for node in parse_cell(source, "cell") for step in _steps_of(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [Step(frozenset(DEFINITION.findall(source)))]  # running it will show the error


def _steps_of(node: ast.stmt) -> Iterator[Step]:
    match node:
        case ast.For(target, items, body, rest):
            parts = [ast.Assign([target], items, lineno=1, end_lineno=1), *body, *rest]
        case ast.While(test, body, rest):
            parts = [ast.Expr(test, lineno=1, end_lineno=1), *body, *rest]
        case _:
            yield _step(node)
            return
    for part in parts:
        yield from _steps_of(part)


def _step(node: ast.stmt) -> Step:
    statement, inside = read_statement(node, 0), list(ast.walk(node))
    defines, uses = frozenset(statement.defines), frozenset(statement.uses)
    function = UNSET
    if scopes := [each for each in inside if isinstance(each, SCOPES)]:
        changed = {name for each in inside for name in _changed_by(each)}
        declared = {name for each in inside if isinstance(each, ast.Global) for name in each.names}
        parameters = {each.arg for each in inside if isinstance(each, ast.arg)}
        function = Variable(
            uses=uses | declared,
            changes=frozenset(changed - local_names(scopes[0]) | declared),
            changes_arguments=bool(changed & parameters),
        )
    if isinstance(node, SCOPES):
        return Step(defines, uses, is_definition=True, function=function)
    defines |= {name for each in inside for name in _changed_by(each)} & uses
    if isinstance(node, ast.AugAssign | ast.If | ast.Try | ast.Delete):  # the old value counts
        uses |= defines
    calls = [each for each in inside if isinstance(each, ast.Call)]
    handed = [each for call in calls for each in (*call.args, *(k.value for k in call.keywords))]
    handed += [call.func for call in calls if isinstance(call.func, ast.Attribute)]
    arguments = uses & {name for each in handed for name in _variable_in(each)}
    return Step(defines, uses, arguments, function=function)


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return _variable_in(node)
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            return _variable_in(owner)
        case ast.Call(ast.Attribute(owner, name)) if name in CHANGERS:
            return _variable_in(owner) + [n for each in node.args[:1] for n in _variable_in(each)]
        case ast.Call(ast.Name(name), [first, *_]) if name in CHANGERS:
            return _variable_in(first)
    return []


def _variable_in(node: ast.AST) -> list[str]:
    """`pegs`, for `pegs["A"].disks`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
