"""Sets Python up for one page, and answers the requests that `worker.js` passes on."""

import builtins
import functools
import json
import os
import sys
import sysconfig
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any, NoReturn, Protocol

import hanoi_kit
from hanoi_course.exercises import catalog, learner
from hanoi_course.in_browser import views
from hanoi_course.in_browser.cell_runner import CellRunner, Output
from hanoi_course.in_browser.prerequisites import Cell, Variables, cells_to_run, note_run
from hanoi_course.jupyter import progress_file
from hanoi_course.jupyter.progress_file import Entry, read_entry
from recursion_tutor.values.freeing import free_in_turn
from recursion_tutor.values.plain import Instance


class Worker(Protocol):
    """What `worker.js` does for Python."""

    rest_of_library: Iterable[str]  # the names of its modules

    def post(self, message: str) -> None: ...
    def limit_stack(self) -> None: ...
    def fetch_rest_of_library(self, path: str) -> bool: ...


class RestOfLibrary:
    """Finds the standard modules that the kit doesn't use, and that few visitors need download."""

    def __init__(self, worker: Worker) -> None:
        self.worker, self.modules = worker, set(worker.rest_of_library)
        self.archive = f"{sysconfig.get_path('stdlib')}/rest.zip"  # so it counts as a library

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        if not (os.path.exists(self.archive) or self.worker.fetch_rest_of_library(self.archive)):
            raise ImportError(f"`{name}` could not be downloaded. Check your connection.")
        folder = "/".join([self.archive, *name.split(".")[:-1]])
        return PathFinder.find_spec(name, [folder])


class PageProgress:
    """Stands where the progress file does. The page stores the entries."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.entries: dict[str, Entry] = {}

    def load(self, stored: list[dict[str, Any]]) -> None:
        lines = (json.dumps({**each, "format": progress_file.FORMAT}).encode() for each in stored)
        self.entries = {entry.exercise: entry for entry in map(read_entry, lines) if entry}

    def read(self) -> dict[str, Entry]:
        return self.entries

    def add(self, entry: Entry) -> None:
        if self.entries.get(entry.exercise) != entry:
            self.entries[entry.exercise] = entry
            self.worker.post(json.dumps({"progress": entry._asdict()}))


class Tab:
    """It takes over the process, which must be its own."""

    def __init__(self, notebook: str, worker: Worker) -> None:
        self.worker = worker
        sys.meta_path.append(RestOfLibrary(worker))
        self.streams = sys.stdout, sys.stderr
        sys.modules["__main__"] = ModuleType("__main__")
        self.runner = CellRunner(vars(sys.modules["__main__"]), self._send)
        self.variables: Variables = {}
        self.ran: set[Cell] = set()
        self.recursion_limit = sys.getrecursionlimit()
        self.progress = progress_file.current = PageProgress(worker)
        os.environ["JPY_SESSION_NAME"] = notebook  # which tells `progress` the lesson
        learner.record.lesson_link = "../" * notebook.count("/") + "{}.html"
        vars(builtins).update(display=self.runner.display, input=_refuse_input)
        vars(hanoi_kit).update(plot_pieces=views.plot_pieces)
        if notebook[:2].isdigit():  # while the visitor reads
            catalog.find("first-check")
        vars(functools).update(_lru_cache_wrapper=_cache_in_python())
        Instance.__del__ = free_in_turn  # type: ignore[attr-defined]

    def answer(self, request: str) -> str:
        self.worker.limit_stack()
        match json.loads(request):
            case {"run": cell, "progress": stored}:
                self.progress.load(stored)
                return json.dumps(self._run(_cell(cell)))
            case {"above": above, "cell": cell}:
                cells = cells_to_run([*map(_cell, above)], _cell(cell), self.variables, self.ran)
                return json.dumps([each.id for each in cells])
            case {"view": view, "message": message}:
                return json.dumps(views.answer(view, message))
        raise ValueError(f"Not a request: {request:.80}")

    def _run(self, cell: Cell) -> dict[str, str]:
        note_run(cell, self.variables)
        self.ran.add(cell)
        # Where each request has its own stack, Pyodide forgets the room that a new limit gave.
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(self.recursion_limit)
        result = self.runner.run(*cell)
        self.recursion_limit = sys.getrecursionlimit()
        sys.setrecursionlimit(usual)
        self._flush()
        return result

    def _send(self, output: Output) -> None:
        self._flush()
        self.worker.post(json.dumps({"output": output}))

    def _flush(self) -> None:
        for stream in self.streams:
            if not stream.closed:
                stream.flush()


def _cell(cell: dict[str, Any]) -> Cell:
    return Cell(cell["id"], cell["source"])


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() can't ask for anything on this page. Put the value in the code: n = 3")


def _cache_in_python() -> Any:
    """The standard library's own fallback for `@cache`.

    A call through the usual one, in C, uses the browser's stack, which holds only a few hundred.
    """
    spec = find_spec("functools")
    assert spec and spec.loader
    in_c, copy = sys.modules["_functools"], module_from_spec(spec)
    sys.modules["_functools"] = ModuleType("_functools")
    spec.loader.exec_module(copy)
    sys.modules["_functools"] = in_c
    return copy._lru_cache_wrapper
