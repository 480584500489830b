"""Which sandbox to mark in."""

import sys
from pathlib import Path

from hanoi_classroom.marking.sandboxes.bubblewrap import (
    UNPROTECTED,
    find_bubblewrap,
    why_no_bubblewrap,
)
from hanoi_classroom.marking.sandboxes.interface import Sandbox
from hanoi_classroom.marking.sandboxes.no_sandbox import NoSandbox
from hanoi_classroom.marking.sandboxes.processes import precompile
from hanoi_classroom.marking.sandboxes.webassembly import WebAssembly

NOTHING_RAN = "Students' code needs a sandbox, so none of it was run."


def choose_sandbox(wanted: str | None, private: list[Path]) -> Sandbox:
    """The one of that name, or else the fastest that works. It hides the private paths."""
    if wanted != WebAssembly.name:
        precompile()
        if wanted == NoSandbox.name:
            print(UNPROTECTED, file=sys.stderr)
            return NoSandbox()
        if bubblewrap := find_bubblewrap(private):
            return bubblewrap
        if wanted:
            raise OSError(f"{NOTHING_RAN} {why_no_bubblewrap()}")
    try:
        return WebAssembly(private)
    except OSError as error:
        raise OSError(f"{NOTHING_RAN} {error}") from None
