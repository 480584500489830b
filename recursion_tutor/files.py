"""Writing a file whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

UNFINISHED = ".hanoi-kit-unfinished-"


def write_whole(path: Path, data: bytes) -> None:
    """The file gets its name last, so an interruption leaves whatever was there before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile's, whose files stay closed to other accounts after they are moved.
    draft = path.with_name(f"{UNFINISHED}{os.urandom(4).hex()}")
    try:
        draft.write_bytes(data)
        with suppress(OSError):  # a file that is replaced keeps its permissions, if it has any
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_new(file: Path, data: bytes) -> Path:
    """Write a file that a learner asked for. A different file of that name is left alone."""
    if not file.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {file.parent}. Make it, or choose another.")
    if file.is_dir() or (file.exists() and file.read_bytes() not in (b"", data)):
        raise FileExistsError(f"{file} is already there. Choose another name, or delete it.")
    write_whole(file, data)
    return file
