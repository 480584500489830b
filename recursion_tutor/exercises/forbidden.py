"""Whether an answer's source, with its helpers', uses what the exercise forbids."""

import ast
import keyword
import linecache
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from recursion_tutor.exercises.excerpts import defined_by, first_line
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.saved_state import State
from recursion_tutor.values.copies import globals_of

FORBIDDEN = "forbidden"
KEYWORDS: dict[str, Any] = {
    "for": ast.For | ast.AsyncFor | ast.comprehension,
    "while": ast.While,
    "if": ast.If | ast.IfExp,
    "in": ast.In | ast.NotIn,
    "and": ast.And,
    "or": ast.Or,
    "lambda": ast.Lambda,
    "yield": ast.Yield | ast.YieldFrom,
    "try": ast.Try,
    "import": ast.Import | ast.ImportFrom,
    "class": ast.ClassDef,
    "global": ast.Global,
    "nonlocal": ast.Nonlocal,
    "break": ast.Break,
    "continue": ast.Continue,
    "del": ast.Delete,
}
BUILT_IN_METHODS = {name for kind in (list, dict, set, str, deque) for name in dir(kind)}
NO_SOURCE = Verdict(
    "unclear",
    "The check can't find this answer's source, to see what it uses. Write it with `def`.",
)


def can_forbid(word: Any) -> bool:
    """False also for what looks like a name and would forbid nothing, such as "While"."""
    if not (isinstance(word, str) and word.isidentifier()):
        return False
    is_misspelt = word.lower() in (*KEYWORDS, "recursion", "loop", "loops")
    is_node = word[0].isupper() and word not in ("List", "Tuple") and hasattr(ast, word)
    is_name = not (is_misspelt or is_node or keyword.iskeyword(word))
    return is_name or word in (*KEYWORDS, "recursion")


def source_of_answer(answer: Any) -> list[str]:
    """The statements that made a function and its helpers. `grade` reads the cells instead."""
    state, found = State(answer), list[str]()
    for code in (each.__code__ for each in state.functions if hasattr(each, "__code__")):
        with suppress(SyntaxError):
            tops = ast.parse("".join(linecache.getlines(code.co_filename))).body
            above = [top for top in tops if first_line(top) <= code.co_firstlineno]
            found += map(ast.unparse, above[-1:])
    home = globals_of(answer).get("__name__")
    for variable in state.variables if found else ():  # a library's function under another name
        module, name = (getattr(variable.get(), each, "") for each in ("__module__", "__name__"))
        if all(str(each).isidentifier() for each in (module, name)) and module != home:
            found.append(f"from {module} import {name} as {variable.name}")
    return list(dict.fromkeys(found))


def verdict_on_source(exercise: Exercise, statements: Sequence[str]) -> Verdict | None:
    """Code that was handed out, and is as it was, is not the student's."""
    if not statements:
        return NO_SOURCE
    handed_out = ast.parse(exercise.handed_out or exercise.given)
    module = ast.parse("\n".join(statements))
    module.body = [top for top in module.body if not _is_unused_import(top, module)]
    same = {ast.dump(n) for n in ast.walk(handed_out) if isinstance(n, ast.FunctionDef)}
    same |= {ast.dump(top) for top in handed_out.body if not isinstance(top, ast.ImportFrom)}
    _drop(module, same)
    used = _words_in(module, handed_out)
    if "recursion" in exercise.forbid and (function := _recursive_function(module)):
        said = f"`{function}` calls itself, directly or through a helper. That is recursion, which"
    elif word := next((word for word in exercise.forbid if word in used), None):
        owner, is_comprehension = used[word]
        form = f"a comprehension, and so `{word}`" if is_comprehension else f"`{word}`"
        said = f"{owner} uses {form}, which"
    else:
        return None
    return Verdict("wrong", f"{said} this exercise forbids.", FORBIDDEN)


def _is_unused_import(top: ast.stmt, module: ast.Module) -> bool:
    loaded = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    return isinstance(top, ast.Import | ast.ImportFrom) and not defined_by(top) & loaded


def _drop(module: ast.Module, same: set[str]) -> None:
    """Take out the given code, and the annotations, which only describe."""
    holders: list[Any] = [module, *(top for top in module.body if type(top) is ast.ClassDef)]
    for holder in holders:
        holder.body = [each for each in holder.body if ast.dump(each) not in same]
    for node in ast.walk(module):
        vars(node).update(dict.fromkeys({"annotation", "returns"} & vars(node).keys()))


def _words_in(module: ast.Module, handed_out: ast.Module) -> dict[str, tuple[str, bool]]:
    """Each keyword and each name from outside: who uses it, and whether in a comprehension."""
    nodes = [*ast.walk(module), *ast.walk(handed_out)]
    fields = {n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store}
    imported = {
        alias.asname or alias.name: f"{getattr(node, 'module', '')}.{alias.name}".split(".")
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    own = {name for top in module.body for name in defined_by(top)} - imported.keys()
    own -= {name for top in handed_out.body for name in defined_by(top)}
    used: dict[str, tuple[str, bool]] = {}
    for top in module.body:
        owner = f"`{top.name}`" if hasattr(top, "name") else "Your code"
        not_from_outside = own | _bound(list(ast.walk(top)))
        for node in ast.walk(top):
            words = [word for word, kinds in KEYWORDS.items() if isinstance(node, kinds)]
            if isinstance(node, ast.comprehension) and node.ifs:
                words.append("if")
            elif isinstance(node, ast.Name) and node.id not in not_from_outside:
                words += [node.id, *imported.get(node.id, ())]
            elif isinstance(node, ast.Attribute) and node.attr not in fields:
                words.append(node.attr)
            for word in words:
                used.setdefault(word, (owner, isinstance(node, ast.comprehension)))
    return used


def _bound(nodes: Sequence[ast.AST]) -> set[str]:
    """The parameters, variables and functions that these nodes make."""
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    functions = {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    return stored | functions | {n.arg for n in nodes if isinstance(n, ast.arg)}


def _recursive_function(module: ast.Module) -> str | None:
    classes = (node for node in ast.walk(module) if isinstance(node, ast.ClassDef))
    methods = {n.name: n for kind in classes for n in kind.body if isinstance(n, ast.FunctionDef)}
    try:
        TopologicalSorter(dict(_callees(module, {}, methods))).prepare()
    except CycleError as cycle:
        return _function_name(cycle.args[1][0])
    return None


def _callees(
    scope: ast.AST, outer: Mapping[str, ast.AST], methods: Mapping[str, ast.AST]
) -> Iterator[tuple[ast.AST, list[ast.AST]]]:
    """Each function in a scope, with those that it names."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:
        nodes += [] if _function_name(node) else ast.iter_child_nodes(node)
    inner = [node for node in nodes if _function_name(node)]
    local = _bound(nodes)
    known = {name: outer[name] for name in outer if name not in local}
    known |= {_function_name(node): node for node in inner if node not in methods.values()}
    if isinstance(scope, ast.Assign):  # its target is no variable of the lambda's
        known[_function_name(scope)] = scope
    owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]  # as in `f.memo`
    names = [
        n.id for n in nodes if type(n) is ast.Name and type(n.ctx) is ast.Load and n not in owners
    ]
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)} - BUILT_IN_METHODS
    named = [known[name] for name in names if name in known]
    yield scope, named + [methods[name] for name in sorted(attributes & methods.keys())]
    for node in inner:
        yield from _callees(node, known, methods)


def _function_name(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
            return name
    return ""
