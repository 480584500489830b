"""Runs the worker inside Pyodide. `webassembly.mjs` calls these two functions."""

import gc
import json
import os
import pkgutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import recursion_tutor
from hanoi_classroom.marking.worker.serving import load_kit, serve


def load() -> None:
    """Do what is the same for every submission, before the snapshot is taken."""
    load_kit()
    for module in pkgutil.walk_packages(recursion_tutor.__path__, "recursion_tutor."):
        with suppress(ImportError):  # what shows things needs packages that aren't here
            import_module(module.name)
    # These fail anyway. This error tells `grade` that the sandbox is the cause, not the student.
    for owner, name in ((threading.Thread, "start"), (subprocess.Popen, "__init__")):
        setattr(owner, name, _refuse)
    vars(os).update(fork=_refuse, system=_refuse)
    gc.collect()
    gc.freeze()


def main(
    read: Callable[[], Any], write: Callable[[str], None], end_after: Callable[[float], None]
) -> None:
    requests = _lines(read)
    job = json.loads(next(requests))
    end_after(job["lifetime"])
    try:
        serve(job, requests, lambda line: write(line.decode()))
    except Exception as error:
        write(f"{error!r}\n")  # which `grade` shows, if no cell has run yet


def _lines(read: Callable[[], Any]) -> Iterator[bytes]:
    rest = b""
    while chunk := read().to_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise PermissionError("Marking in WebAssembly can't start a thread or a program.")
