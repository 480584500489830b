"""Which sandbox to mark in."""

from collections.abc import Callable
from pathlib import Path

from hanoi_classroom.marking.sandboxes.bubblewrap import find_bubblewrap, unprotected_warning
from hanoi_classroom.marking.sandboxes.interface import Sandbox
from hanoi_classroom.marking.sandboxes.no_sandbox import NoSandbox
from hanoi_classroom.marking.sandboxes.processes import precompile


def best_sandbox(private: list[Path], warn: Callable[[str], None]) -> Sandbox:
    """One that hides the private paths, or else none, with a warning."""
    precompile()
    if bubblewrap := find_bubblewrap(private):
        return bubblewrap
    warn(unprotected_warning())
    return NoSandbox()
