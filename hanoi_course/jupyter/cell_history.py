"""The cells that this kernel has run, and which of them failed. Outside a kernel there are none."""

import ast
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from traceback import walk_tb
from typing import Any


@dataclass(eq=False)
class CellRun:
    id: str | None  # not every front end sends one
    source: str
    statements: list[ast.stmt] = field(default_factory=list)  # none if the syntax is wrong
    error: BaseException | None = None
    error_line: int = 1
    value_ids: dict[str, int] = field(default_factory=dict)  # of each variable after the error


runs: deque[CellRun] = deque(maxlen=500)


def record_cells(shell: Any) -> None:
    """From now on, add each cell that IPython runs to `runs`."""

    def began(id: str | None, source: str) -> None:
        runs.append(CellRun(id, source))
        with suppress(Exception):  # IPython reports what is wrong with the cell
            python = shell.input_transformer_manager.transform_cell(source)
            runs[-1].statements = ast.parse(python).body

    def ended(result: Any) -> None:
        if runs and result is not None and not result.success:
            note_error(runs[-1], result.error_before_exec or result.error_in_exec, shell.user_ns)

    with suppress(AttributeError, KeyError):  # the cell that is importing the kit has begun already
        request = shell.get_parent()
        began(request["metadata"].get("cellId"), request["content"]["code"])
    shell.events.register("pre_run_cell", lambda info: began(info.cell_id, info.raw_cell))
    shell.events.register("post_run_cell", ended)


def standing_statements() -> list[ast.stmt]:
    """The statements of each cell's latest run. A marker never sees what an edit took out."""
    latest: dict[object, CellRun] = {}
    for run in runs:
        heading = re.match(r"# exercise: \S+", run.source)
        cell = run.id or (heading[0] if heading else run)
        latest.pop(cell, None)
        latest[cell] = run
    return [statement for run in latest.values() for statement in run.statements]


def note_error(run: CellRun, error: BaseException, variables: dict[str, Any]) -> None:
    run.error, frames = error, walk_tb(error.__traceback__)
    run.error_line = next((line for frame, line in frames if frame.f_globals is variables), 1)
    run.value_ids = {name: id(value) for name, value in variables.items()}


def failure_to_define(name: str, value: object, heading: str) -> BaseException | None:
    """The error that left `name` at an older value, if the last cell to define it failed first.

    A cell with the line `heading` is meant to define it, however its `def` is misspelt.
    """
    for run in reversed(runs):
        if heading in run.source.splitlines() or _is_meant_to_define(run, name):
            is_older = run.value_ids.get(name) == id(value) and _stopped_before(run, name)
            return run.error if is_older else None
    return None


def _is_meant_to_define(run: CellRun, name: str) -> bool:
    if run.statements:
        return any(_defines(statement, name) for statement in run.statements)
    beginnings = f"def {name}(", f"def {name} ", f"def {name}:", f"{name} = "
    return any(line.lstrip().startswith(beginnings) for line in run.source.splitlines())


def _stopped_before(run: CellRun, name: str) -> bool:
    """Whether the error came at once, or before the cell defined `name` or any function."""
    left = [each for each in run.statements if (each.end_lineno or 0) >= run.error_line]
    return left == run.statements or any(
        isinstance(each, ast.FunctionDef) or _defines(each, name) for each in left
    )


def _defines(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        targets = (node for target in statement.targets for node in ast.walk(target))
        return any(isinstance(node, ast.Name) and node.id == name for node in targets)
    return isinstance(statement, ast.FunctionDef) and statement.name == name
