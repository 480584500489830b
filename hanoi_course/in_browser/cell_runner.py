"""Runs cells as Jupyter would, but passes over a statement that needs a missing library."""

import __future__

import ast
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from copy import copy
from time import perf_counter
from typing import Any

import hanoi_kit
from hanoi_course.exercises.magics import parse_cell
from hanoi_course.exercises.statements import read_statement
from hanoi_course.in_browser.error_text import error_text
from hanoi_course.in_browser.views import outputs_for
from hanoi_course.jupyter import cell_history
from recursion_tutor.feedback.verdict import Verdict

# What to call each library that Jupyter may have. Any other unknown module is a mistake.
LIBRARIES = {"numpy": "NumPy", "PIL": "Pillow", "scipy": "SciPy", "sympy": "SymPy"} | {
    name: name
    for name in ("matplotlib", "pandas", "IPython", "ipywidgets", "anywidget", "traitlets")
}
LIBRARIES["hanoi_classroom"] = "the kit's marking"
LACKED = re.compile(r"No module named '(\w+)|name '(\w+)' is not defined|needs `(\w+)`, which")

Output = dict[str, Any]


class CellRunner:
    """One notebook's variables."""

    def __init__(self, names: dict[str, Any], send: Callable[[Output], None]) -> None:
        self.names, self.send = names, send
        self.unavailable: dict[str, str] = {}  # the library for want of which each name is unset
        self.count = 0

    def display(self, *values: object, **options: object) -> None:
        """Show each value under the cell."""
        for value in values:
            for output in outputs_for(value):
                self.send(output)

    def run(self, id: str, source: str) -> dict[str, str]:
        self.count += 1
        file = f"<cell {self.count}>"
        linecache.cache[file] = (len(source), None, f"{source}\n".splitlines(True), file)
        cell_history.runs.append(run := cell_history.CellRun(id, source))
        try:
            run.statements = parse_cell(source, file)
            needs = self._run_statements(run.statements, source, file)
        except BaseException as error:
            cell_history.note_error(run, error, self.names)
            self.send({"type": "error", "text": error_text(error, file)})
            return {"status": "out-of-memory" if isinstance(error, MemoryError) else "error"}
        return {"status": "needs-jupyter", "needs": needs[0]} if needs else {"status": "ok"}

    def _run_statements(self, statements: list[ast.stmt], source: str, file: str) -> list[str]:
        """Returns the libraries that were missed. Merely importing one does no harm."""
        needs, lines, began = [], source.split("\n"), perf_counter()
        for node in _one_import_each(statements):
            is_shown = node is statements[-1] and not source.rstrip().endswith(";")
            start = perf_counter()
            if library := self._run_statement(node, file, is_shown):
                self._leave_unset(node, library)
                if not isinstance(node, ast.Import | ast.ImportFrom):
                    needs.append(library)
            elif lines[node.lineno - 1].lstrip().startswith("%time "):
                _print_time(start)
        if source.lstrip().startswith("%%time") and not needs:
            _print_time(began)
        return needs

    def _run_statement(self, node: ast.stmt, file: str, is_shown: bool) -> str | None:
        try:
            value = self._evaluate(node, file)
            # An answer that a check could not run here may well be right.
            crashed = isinstance(value, Verdict) and value.status == "crashed"
            if crashed and (library := self._library_in(value.message)):
                return library
            if is_shown and value is not None:
                self.names["_"] = value
                self.display(value)
        except (ImportError, NameError) as error:
            if not (library := self._library_in(str(error))):
                raise
            return library
        return None

    def _evaluate(self, node: ast.stmt, file: str) -> Any:
        postponed = self.names.get("annotations") is __future__.annotations
        flags = __future__.annotations.compiler_flag if postponed else 0
        if isinstance(node, ast.Expr):
            return eval(compile(ast.Expression(node.value), file, "eval", flags), self.names)
        return exec(compile(ast.Module([node], []), file, "exec", flags), self.names)

    def _library_in(self, error: str) -> str | None:
        if not (found := LACKED.search(error)):
            return None
        if module := found[1]:
            return module if module in sys.stdlib_module_names else LIBRARIES.get(module)
        name = found[2] or found[3]
        return "IPython" if name == "get_ipython" else self.unavailable.get(name)

    def _leave_unset(self, node: ast.stmt, library: str) -> None:
        """So a later cell that uses what this would have made needs the library too."""
        if not isinstance(node, ast.Expr):
            for name in read_statement(node, 0).defines:
                self.names.pop(name, None)
                self.unavailable[name] = library


def _one_import_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in statements:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in _imported(node):
                single = copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


def _imported(node: ast.Import | ast.ImportFrom) -> list[ast.alias]:
    if ast.unparse(node) != "from hanoi_kit import *":
        return node.names
    return [ast.copy_location(ast.alias(name), node) for name in hanoi_kit.__all__]


def _print_time(start: float) -> None:
    seconds = perf_counter() - start
    print(f"Wall time: {seconds:.2f} s" if seconds >= 1 else f"Wall time: {1000 * seconds:.3g} ms")
