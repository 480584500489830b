"""Writing a file whole or not at all."""

import os
from pathlib import Path

UNFINISHED = ".hanoi-kit-unfinished-"


def write_whole(path: Path, data: bytes) -> None:
    """The file gets its name last, so an interruption leaves whatever was there before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile's, whose files stay closed to other accounts after they are moved.
    draft = path.with_name(f"{UNFINISHED}{os.urandom(4).hex()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
