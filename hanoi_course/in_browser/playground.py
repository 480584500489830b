"""What the playground and the front page do with a visitor's code."""

import ast
import inspect
import linecache
import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from textwrap import dedent
from types import ModuleType
from typing import Any

from hanoi_course.diagnose import diagnose
from hanoi_course.exercises.notes import Note
from hanoi_course.solver_checks.checking import diagnose_solver
from hanoi_kit.sliders.trace import trace
from recursion_tutor.diagnose import diagnose_examples
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.player.tracing import Trace
from recursion_tutor.running.runner import run

MODULE = "playground"
MAX_PRINTED = 5000  # characters, from each statement outside a function
NO_FUNCTION = "There is no function here yet. Begin one with a line such as `def total(n):`."
NO_DOCTESTS = """\
`{name}` has no doctests that call it, so there is nothing to hold it to. Under its `def` line, \
between triple quotes, write a call after `>>> `, and on the next line what it should give.\
"""
LAYOUT = '''\
def {name}(...):
    """
    >>> {name}(...)
    the right result
    """\
'''
_files = (f"<your code {number}>" for number in count(1))  # an earlier player keeps its own


class Slip(Exception):
    """Why nothing could be tried, in words for a newcomer."""

    def __init__(self, message: str, code: str = "") -> None:
        self.note = Note("Not tried yet", message, code)


def examine(code: str, call: str, task: str) -> Verdict | Trace | Note:
    """Do one of TASKS. The code starts from nothing, so what was deleted from it has gone."""
    try:
        return TASKS[task](_load(dedent(code)), call.strip().removeprefix(">>>").strip())
    except Slip as slip:
        return slip.note


def _load(code: str) -> dict[str, Any]:
    module = sys.modules[MODULE] = ModuleType(MODULE)  # a dataclass looks for its module there
    file, names = next(_files), vars(module)
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    for statement in _parsed(code, file).body:
        compiled = compile(ast.Module([statement], []), file, "exec")
        outcome = run(exec, compiled, names)
        cut = "\n(The rest is not shown.)\n" * (len(outcome.printed) > MAX_PRINTED)
        print(outcome.printed[:MAX_PRINTED], end=cut)
        if not outcome.finished:  # often a trial call of the very function that needs help
            trouble = what_happened(outcome, ast.unparse(statement).partition("\n")[0], ask=False)
            if isinstance(statement, ast.Import | ast.ImportFrom):
                raise Slip(f"{trouble} This page has only Python's standard library.")
            print(f"Line {statement.lineno} was skipped. {trouble}".replace("`", ""))
    if not _functions(names):
        raise Slip(NO_FUNCTION)
    return names


def _parsed(code: str, file: str) -> ast.Module:
    try:
        compile(code, file, "exec")  # this also finds a `return` outside a function
        return ast.parse(code)
    except SyntaxError as error:
        line = "".join(code.splitlines()[(error.lineno or 1) - 1 :][:1])
        advice = " Take out the `>>>` that came with it." * line.startswith(">>>")
        message = f"Python can't read line {error.lineno or 1}: {error.msg.rstrip('.')}.{advice}"
        raise Slip(message.replace("?.", "?"), line) from None


def _functions(names: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    """Those that the code itself defines, after the methods of its classes."""
    own = {name: each for name, each in names.items() if getattr(each, "__module__", "") == MODULE}
    methods = {
        f"{name}.{method}": each
        for name, kind in own.items()
        if inspect.isclass(kind)
        for method, each in vars(kind).items()
        if not method.startswith("__")
    }
    return {name: each for name, each in (methods | own).items() if inspect.isroutine(each)}


def _trace_call(names: dict[str, Any], call: str) -> Trace:
    name, function = _main_function(names, call)
    form = f"{name}({', '.join(inspect.signature(function).parameters)})"
    advice = f"Write a call in the form `{form}`, with values between the brackets."
    if not call:
        raise Slip(f"There is no call to trace yet. {advice}")
    if not (node := _read_call(call)):
        raise Slip(f"Python can't read `{call[:200]}` as one call. {advice}")
    node.func, node.args = ast.Name("__parts__"), [node.func, *node.args]
    parts = {"__parts__": lambda function, /, *args, **kwargs: (function, args, kwargs)}
    outcome = run(eval, ast.unparse(node), names, parts)
    if not outcome.finished:
        defined = ", ".join(f"`{each}`" for each in _functions(names))
        if outcome.error and outcome.error.type == "NameError":
            raise Slip(
                f"The call can't be made: `{outcome.error}`. Your code defines {defined}. "
                "Text goes in quotes, and each argument needs a value."
            )
        raise Slip(f"The call can't be made. {what_happened(replace(outcome, stack=[]), call)}")
    function, args, kwargs = outcome.value
    if not callable(function):
        raise Slip(f"`{call[:200]}` does not call a function. {advice}")
    return trace(function, *args, **kwargs)


def _read_call(text: str) -> ast.Call | None:
    """The call, without a `print` around it."""
    try:
        node = ast.parse(text, mode="eval").body
    except SyntaxError:
        return None
    match node:
        case ast.Call(ast.Name("print"), [ast.Call() as inner]):
            return inner
    return node if isinstance(node, ast.Call) else None


def _main_function(names: dict[str, Any], call: str) -> tuple[str, Callable[..., Any]]:
    """The one in the call. Failing that, the last one that no other calls."""
    functions, node = _functions(names), _read_call(call)
    if node and (name := ast.unparse(node.func)) in functions:
        return name, functions[name]
    codes = {name: getattr(inspect.unwrap(f), "__code__", None) for name, f in functions.items()}
    helpers = {n for name, code in codes.items() if code for n in code.co_names if n != name}
    name = [*functions, *(each for each in functions if each not in helpers)][-1]
    return name, functions[name]


def _check_doctests(names: dict[str, Any], call: str) -> Verdict:
    """Every function's, down the page, until one is not right."""
    passed = []
    for function in _functions(names).values():
        if verdict := diagnose_examples(function):
            if not verdict.passed:
                return replace(verdict, function=verdict.function or function)
            passed.append(verdict.message)
    if not passed:
        name, _ = _main_function(names, call)
        raise Slip(NO_DOCTESTS.format(name=name), LAYOUT.format(name=name))
    return Verdict("right", " ".join(dict.fromkeys(passed)))


def _check_solver(names: dict[str, Any], call: str) -> Verdict:
    _, function = _main_function(names, call)
    verdict = diagnose_solver(function)
    return replace(verdict, function=verdict.function or function)


def _check_backwards(names: dict[str, Any], call: str) -> Verdict:
    """The front page's example."""

    def the_word_reversed(word: str) -> str:
        return word[::-1]

    if not callable(names.get("backwards")):
        raise Slip("Keep the name `backwards`. The playground takes any function.")
    verdict = diagnose(names["backwards"], like=the_word_reversed, cases=[("",), ("tower",)])
    if verdict.passed:
        return Verdict("right", "`backwards` gives `''` for `''`, and `'rewot'` for `'tower'`.")
    return verdict


TASKS: dict[str, Callable[[dict[str, Any], str], Verdict | Trace]] = {
    "trace": _trace_call,
    "doctests": _check_doctests,
    "solver": _check_solver,
    "backwards": _check_backwards,
}
