"""What the kit sets up when it is imported in a kernel. In a plain script, none of it happens."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from hanoi_course.jupyter import cell_history, progress_file
from hanoi_course.jupyter.tracebacks import fold_recursion_errors
from hanoi_course.notebook_files import lessons
from hanoi_course.panels.step_through import blames_a_call
from recursion_tutor.player.live_view import show_live_view


def _set_up_kernel() -> None:
    """`hanoi_kit` calls this, through its table of names, as it is imported."""
    shell = get_ipython()
    if shell is None or not hasattr(shell, "kernel"):
        return
    fold_recursion_errors(shell)
    cell_history.record_cells(shell)
    shell.events.register("post_run_cell", _offer_steps)
    with suppress(OSError):
        if folder := _work_folder(Path.cwd()):
            progress_file.current = progress_file.ProgressFile(folder)


def _offer_steps(cell: Any) -> None:
    """Put a button under a cell whose value is a verdict that blames a call."""
    verdict: Any = getattr(cell, "result", None)
    if blames_a_call(verdict):
        from hanoi_course.panels.step_button import step_button  # ipywidgets is slow to import

        show_live_view(step_button(verdict))


def _work_folder(here: Path) -> Path | None:
    """The nearest work folder. Under a server, as on Binder, the lessons' own folder counts."""
    marker_files = [progress_file.MARKER]
    if "JPY_SESSION_NAME" in os.environ:  # only a server sets it
        marker_files += [lesson.name for lesson in lessons()[:1]]
    for folder in here, *here.parents:
        if any((folder / name).exists() for name in marker_files):
            return folder
    return None
