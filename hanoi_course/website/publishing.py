"""Puts a site's files in a folder, and replaces only what an earlier build left there."""

import json
import os
from hashlib import sha256
from pathlib import Path

from recursion_tutor.files import write_whole

RECORD, FORMAT = ".hanoi-kit-site.json", 1


def check_folder(folder: Path) -> None:
    if blocked := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise NotADirectoryError(f"{blocked} is a file. Name a folder for the site.")
    if "index.html" not in _ours(folder):  # the usual clash, caught before the slow part
        _refuse_others(folder, {"index.html": b""}, set())


def publish(files: dict[str, bytes], folder: Path) -> None:
    ours = _ours(folder)
    _refuse_others(folder, files, set(ours))
    digests = {name: _digest(data) for name, data in files.items()}
    # Until all is written, a file may be of either build.
    _record(folder, [*ours.items(), *digests.items()])
    for name, data in files.items():
        write_whole(folder / name, data)
    for name in ours.keys() - files.keys():
        (folder / name).unlink()
    _record(folder, list(digests.items()))


def _ours(folder: Path) -> dict[str, str]:
    """The files that are still just as a build wrote them."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        listed = [(name, folder / name, digest) for name, digest in record["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    inside = (each for each in listed if each[1].resolve().is_relative_to(folder.resolve()))
    return {
        name: digest
        for name, path, digest in inside
        if path.is_file() and _digest(path.read_bytes()) == digest
    }


def _refuse_others(folder: Path, files: dict[str, bytes], ours: set[str]) -> None:
    for name in files.keys() - ours:
        if os.path.lexists(folder / name):
            raise FileExistsError(
                f"{folder / name} is not as `site` wrote it, so nothing was changed. "
                "Move it away, or name another folder."
            )


def _record(folder: Path, digests: list[tuple[str, str]]) -> None:
    write_whole(folder / RECORD, json.dumps({"format": FORMAT, "files": digests}).encode())


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
