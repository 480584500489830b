"""A learner's own copy of the course: making it, keeping it up to date, and finding it again.

Every file is written whole, and an earlier one is kept before it is replaced. So a start that is
killed loses nothing, and the next one finishes the job.
"""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from hanoi_course.jupyter.merging import (
    STAMP,
    CannotMerge,
    digest,
    is_worked_on,
    merge,
    parse,
    stamped,
)
from hanoi_course.jupyter.progress_file import MARKER, ProgressFile
from hanoi_course.notebook_files import notebooks, notebooks_folder
from hanoi_course.notebook_reader import Notebook, dict_at
from recursion_tutor.files import write_whole
from recursion_tutor.wording import counted

EARLIER = "earlier"
NEWS = {  # what can happen to a notebook, and how to say so
    "added": "{count} added",
    "replaced": "{count} updated",
    "merged": f"{{names}} updated with your work kept (the files as they were are in {EARLIER}/)",
}


class WorkFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._changed: dict[str, list[str]] = {change: [] for change in NEWS}
        self._warnings: list[str] = []

    def update(self) -> str:
        """Bring every notebook up to date, and say in one line what happened, if anything."""
        if not (self.path / MARKER).exists():
            write_whole(self.path / MARKER, b'{"format": 1}\n')
        for name in _notebook_names():
            lesson = notebooks_folder() / name
            try:
                fresh = stamped(lesson.read_bytes())
            except CannotMerge:
                self._warnings.append(
                    f"{lesson} is damaged, so restore it or install the kit again"
                )
            else:
                self._update(self.path / name, name, fresh)
        news = [
            NEWS[change].format(count=counted(len(names), "notebook"), names=_listed(names))
            for change, names in self._changed.items()
            if names
        ]
        return "; ".join(news + self._warnings)

    def _update(self, path: Path, name: str, fresh: Notebook) -> None:
        if not os.path.lexists(path):
            _write(path, fresh)
            self._changed["added"].append(path.stem)
            return
        try:
            self._merge_into(path, name, fresh)
        except CannotMerge as reason:
            beside = path.with_stem(f"{path.stem}_new")
            if not os.path.lexists(beside):
                warning = f"{path.name} left alone, as {reason} (the lesson is in {beside.name})"
                self._warnings.append(warning)
            self._update(beside, name, fresh)

    def _merge_into(self, path: Path, name: str, fresh: Notebook) -> None:
        if path.is_symlink() or not path.is_file():
            raise CannotMerge("it is not a plain file")
        before, modified = path.read_bytes(), path.stat().st_mtime
        theirs = parse(before)
        if dict_at(theirs, "metadata", STAMP) == fresh["metadata"][STAMP]:
            return
        if merged := merge(theirs, fresh, name):
            backup = self.path / EARLIER / f"{Path(name).stem}-{digest(before)}.ipynb"
            write_whole(backup, before)
            with suppress(OSError):  # not every file system has permissions
                shutil.copymode(path, backup)
        if path.read_bytes() == before:  # or another Jupyter has just saved it
            _write(path, merged or fresh)
            if merged:  # `left_off` goes by when they last saved it
                os.utime(path, (modified, modified))
            self._changed["merged" if merged else "replaced"].append(path.stem)

    def left_off(self) -> str:
        """The notebook that they last saved or checked an answer in, or else the first."""
        times = {name: _time_of_last_work(self.path / name) for name in _notebook_names()}
        progress = ProgressFile(self.path)
        for entry in list(progress.read().values())[-1:]:
            if (name := f"{entry.lesson}.ipynb") in times and (self.path / name).exists():
                times[name] = max(times[name], progress.path.stat().st_mtime)
        return max(times, key=times.__getitem__)


def _notebook_names() -> list[str]:
    return [each.relative_to(notebooks_folder()).as_posix() for each in notebooks()]


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else counted(len(names), "notebook")


def _time_of_last_work(path: Path) -> float:
    """When a notebook was last saved, or 0 if it is still as the kit wrote it."""
    with suppress(OSError, CannotMerge):
        if is_worked_on(parse(path.read_bytes())):
            return path.stat().st_mtime
    return 0


def _write(path: Path, notebook: Notebook) -> None:
    write_whole(path, f"{json.dumps(notebook, indent=1)}\n".encode())
