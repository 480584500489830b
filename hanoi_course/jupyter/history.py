"""The cells that this kernel has run. Outside a kernel there are none."""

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
    error: BaseException | None = None
    unrun: str = ""  # the source from the statement that failed
    values: dict[str, int] = field(default_factory=dict)  # the `id` of each variable after that


runs: deque[CellRun] = deque(maxlen=500)


def follow(shell: Any) -> None:
    def began(info: Any) -> None:
        runs.append(CellRun(info.cell_id, info.raw_cell))

    def ended(result: Any) -> None:
        if not runs or result is None or result.success:
            return
        run, error = runs[-1], result.error_before_exec or result.error_in_exec
        frames = walk_tb(error.__traceback__)
        line = next((line for frame, line in frames if frame.f_globals is shell.user_ns), 1)
        run.error, run.unrun = error, from_statement(run.source, line)
        run.values = {name: id(value) for name, value in shell.user_ns.items()}

    with suppress(AttributeError, KeyError):  # the cell that is importing the kit has begun already
        request = shell.get_parent()
        runs.append(CellRun(request["metadata"].get("cellId"), request["content"]["code"]))
    shell.events.register("pre_run_cell", began)
    shell.events.register("post_run_cell", ended)


def from_statement(source: str, line: int) -> str:
    r"""The source from the start of the outermost statement that holds this line.

    >>> from_statement("a = 1\nb = [\n    1 / 0,\n]\nc = 3", 3)
    'b = [\n    1 / 0,\n]\nc = 3'
    """
    lines = source.lstrip("\n").split("\n")  # IPython numbers them from the first that isn't blank
    starts = [i for i, text in enumerate(lines[:line]) if re.match(r"[\w@%!]", text)]
    return "\n".join(lines[max(starts, default=0) :])


def _defines(source: str, name: str) -> bool:
    # No parser: the cell may have failed for its syntax.
    return bool(re.search(rf"(?m)^ ?def +{name}\b|^([\w ]+, *)*{name} *(,[\w, ]*)?=(?!=)", source))


def failure_to_define(name: str, value: object, heading: str) -> BaseException | None:
    """The error that left `name` at an older value, if the last cell to define it failed first.

    A cell with the line `heading` is meant to define it, however its `def` is misspelt.
    """
    for run in reversed(runs):
        if heading in run.source.splitlines() or _defines(run.source, name):
            nothing_ran = run.unrun.strip() == run.source.strip()
            missed = nothing_ran or _defines(run.unrun, name) or "\ndef " in f"\n{run.unrun}"
            return run.error if missed and run.values.get(name) == id(value) else None
    return None
