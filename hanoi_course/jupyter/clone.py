"""Tells the lessons in a clone's notebooks/ from a learner's work there.

Version 1.0 opened that folder itself. Its learners have answers in those files, or in the stash
or the half-done merge that `git pull` sent them to. Nothing here changes the clone.
"""

import subprocess
from pathlib import Path

from hanoi_course.jupyter.merging import CannotMerge, is_worked_on, parse


def lesson_and_work(path: Path) -> tuple[bytes | None, list[bytes]]:
    """The lesson as we ship it, if that can be had, and each version with work, newest first."""
    versions = [path.read_bytes()]
    if _holds_work(versions[0]) is not False:
        places = "HEAD", "MERGE_HEAD", "REBASE_HEAD", "@{upstream}"
        versions += [_git(path.parent, "show", f"{place}:./{path.name}") for place in places]
        if versions[0] == versions[-1]:  # its author published it without a refresh
            return versions[0], []
    lesson = next((each for each in versions if _holds_work(each) is False), None)
    if path.name in _stashed(path.parent):
        versions.append(_git(path.parent, "show", f"stash:./{path.name}"))
    return lesson, [each for each in dict.fromkeys(versions) if _holds_work(each)]


def _holds_work(data: bytes) -> bool | None:
    """None for what is no notebook, such as a file with git's conflict markers."""
    try:
        return is_worked_on(parse(data))
    except CannotMerge:
        return None


def _stashed(folder: Path) -> list[str]:
    changed = _git(folder, "diff", "--name-only", "--relative", "stash^", "stash", "--")
    return changed.decode(errors="replace").splitlines()


def _git(folder: Path, *arguments: str) -> bytes:
    """What git prints. Nothing where there is no git, no clone or no such version."""
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True).stdout
    except OSError:
        return b""
