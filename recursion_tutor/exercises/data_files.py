"""The files that an exercise reads. They travel in its notebook, as text."""

import os
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, chdir, contextmanager, nullcontext, suppress
from pathlib import Path

Files = Mapping[str, str | None]  # each name's bytes in base64, or None for a folder

MAX_FILES, MAX_BYTES = 200, 500_000  # for one exercise
CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".ipynb_checkpoints", ".git"}
# What some system can't have as the name of a file. That takes in "" and "..".
UNSAFE = re.compile(r'.*[\\:*?"<>|\x00-\x1f].*|.*[. ]||(con|prn|aux|nul|(com|lpt)\d)(\..*)?', re.I)


def read_files(folder: Path, names: Iterable[str]) -> Files:
    """These files and folders, with all that is in them. Raises ValueError if they can't travel."""
    files: dict[str, str | None] = {}
    waiting, size = [Path(name).as_posix() for name in names], 0
    while waiting:
        path = folder / _checked(name := waiting.pop())
        if path.resolve() != folder.resolve() / name:
            raise ValueError(f"{name} is a link. Put a copy in its place.")
        if path.is_dir():
            files[name] = None
            waiting += [f"{name}/{each}" for each in os.listdir(path) if each not in CLUTTER]
        elif not path.is_file():
            raise ValueError(f"there is no {name} beside this file.")
        elif (size := size + path.stat().st_size) <= MAX_BYTES:
            files[name] = b64encode(path.read_bytes()).decode()
        if size > MAX_BYTES or len(files) > MAX_FILES:
            raise ValueError(f"the limit is {MAX_FILES} files, and {MAX_BYTES:,} bytes in all.")
    if len({name.casefold() for name in files}) < len(files):
        raise ValueError("two names differ only in capitals, which Windows and macOS ignore.")
    return dict(sorted(files.items()))


def _checked(name: str) -> str:
    if any(UNSAFE.fullmatch(part) for part in name.split("/")):
        raise ValueError(
            f"{name!r} must be in this file's folder, with a name that every system allows."
        )
    return name


def write_missing(files: Files) -> None:
    """Put the files in the current folder. Whatever is there already is left as it is."""
    for name, content in files.items():
        path = Path(_checked(name))
        with suppress(OSError):  # a check has its own copy, so it works even without this one
            (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
            if content is not None:
                with path.open("xb") as file:
                    file.write(b64decode(content))


def with_files(files: Files) -> AbstractContextManager[None]:
    """Where an answer is run. With no files, that is wherever its notebook is."""
    return new_folder_with(files) if files else nullcontext()


@contextmanager
def new_folder_with(files: Files) -> Iterator[None]:
    """Work in a new folder that has just these files, as they were handed out."""
    from tempfile import TemporaryDirectory  # slow to load, and few exercises need it

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        write_missing(files)
        yield
