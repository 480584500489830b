"""What the kit sets up when it is imported in a kernel. In a plain script, none of it happens."""

import os
from contextlib import suppress
from pathlib import Path

from IPython.core.getipython import get_ipython

from hanoi_kit.course import lessons
from hanoi_kit.jupyter import history, progress_file
from hanoi_kit.jupyter.tracebacks import fold_recursion_errors


def join_kernel() -> None:
    shell = get_ipython()
    if shell is None or not hasattr(shell, "kernel"):
        return
    fold_recursion_errors(shell)
    history.follow(shell)
    with suppress(OSError):
        if folder := _work_folder(Path.cwd()):
            progress_file.current = progress_file.ProgressFile(folder)


def _work_folder(here: Path) -> Path | None:
    # Binder opens the lessons where they are. A server names the session, and a test doesn't.
    in_place = "JPY_SESSION_NAME" in os.environ
    for folder in here, *here.parents:
        has_lessons = any((folder / lesson.name).exists() for lesson in lessons())
        if (folder / progress_file.MARKER).exists() or (has_lessons and in_place):
            return folder
    return None
