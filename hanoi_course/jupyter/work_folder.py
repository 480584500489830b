"""A learner's own copy of the course: making it, keeping it up to date, and finding it again.

Every file is written whole, and an earlier one is kept before it is replaced. So a start that is
killed loses nothing, and the next one finishes the job.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from hanoi_course.jupyter.clone import lesson_and_work
from hanoi_course.jupyter.merging import (
    CannotMerge,
    Notebook,
    digest,
    is_worked_on,
    merge,
    parse,
    same_edition,
    stamped,
)
from hanoi_course.jupyter.progress_file import MARKER, ProgressFile
from hanoi_course.notebook_files import notebooks, notebooks_folder
from recursion_tutor.files import write_whole
from recursion_tutor.wording import counted

EARLIER = "earlier"
NEWS = {  # what can happen to a notebook, and how to say so
    "added": "{count} added",
    "replaced": "{count} updated",
    "merged": f"{{names}} updated with your work kept (the files as they were are in {EARLIER}/)",
    "found": f"your work on {{names}} copied from notebooks/ (and kept as it was in {EARLIER}/)",
    "set aside": f"your work on {{names}} in notebooks/ copied to {EARLIER}/",
}


class WorkFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._events: dict[str, list[str]] = {event: [] for event in NEWS}
        self._troubles: list[str] = []

    def update(self) -> str:
        """Bring every notebook up to date, and say in one line what happened, if anything."""
        if not (self.path / MARKER).exists():
            self._copy_other_files()
            write_whole(self.path / MARKER, b'{"format": 1}\n')
        for source in notebooks():
            name = source.relative_to(notebooks_folder()).as_posix()
            lesson, work = lesson_and_work(source)
            for data in work:
                self._take_in(name, data, lesson)
            if lesson:
                self._update(self.path / name, name, lesson)
            elif not work:
                self._troubles.append(f"the kit's own {name} is damaged, so install the kit again")
        news = [
            NEWS[event].format(count=counted(len(names), "notebook"), names=_listed(names))
            for event, names in self._events.items()
            if names
        ]
        return "; ".join(news + self._troubles)

    @property
    def found_work(self) -> bool:
        return bool(self._events["found"] or self._events["set aside"])

    def _update(self, path: Path, name: str, lesson: bytes) -> None:
        fresh = stamped(lesson)
        if not os.path.lexists(path):
            _write(path, fresh)
            self._note("added", name)
            return
        try:
            self._merge_into(path, name, fresh)
        except CannotMerge as reason:
            beside = path.with_stem(f"{path.stem}_new")
            if not os.path.lexists(beside):
                trouble = f"{path.name} left alone, as {reason} (the lesson is in {beside.name})"
                self._troubles.append(trouble)
            self._update(beside, name, lesson)

    def _merge_into(self, path: Path, name: str, fresh: Notebook) -> None:
        if path.is_symlink() or not path.is_file():
            raise CannotMerge("it is not a plain file")
        before, modified = path.read_bytes(), path.stat().st_mtime
        theirs = parse(before)
        if same_edition(theirs, fresh):
            return
        if merged := merge(theirs, fresh, name):
            write_whole(self._earlier(name, before), before)
        if path.read_bytes() == before:  # or another Jupyter has just saved it
            _write(path, merged or fresh)
            if merged:  # `left_off` goes by when they last saved it
                os.utime(path, (modified, modified))
            self._note("merged" if merged else "replaced", name)

    def _take_in(self, name: str, work: bytes, lesson: bytes | None) -> None:
        """Make work from a clone's notebooks/ their copy, unless that has work of its own."""
        kept, path = self._earlier(name, work), self.path / name
        if kept.exists():
            return
        vacant = not os.path.lexists(path)
        with suppress(CannotMerge):
            if lesson and not vacant:
                vacant = merge(parse(path.read_bytes()), stamped(lesson), name) is None
        if vacant:
            write_whole(path, work)
        write_whole(kept, work)
        self._note("found" if vacant else "set aside", name)

    def _copy_other_files(self) -> None:
        """The notebooks, programs and pictures that a learner made in a clone's notebooks/."""
        ours = set(notebooks())
        for source in sorted(notebooks_folder().rglob("*")):
            name = source.relative_to(notebooks_folder())
            hidden = any(part.startswith((".", "__")) for part in name.parts)
            wanted = source.is_file() and not hidden and source not in ours
            if wanted and self.path not in source.parents and not os.path.lexists(self.path / name):
                write_whole(self.path / name, source.read_bytes())

    def _earlier(self, name: str, data: bytes) -> Path:
        return self.path / EARLIER / f"{Path(name).stem}-{digest(data)}.ipynb"

    def _note(self, event: str, name: str) -> None:
        if Path(name).stem not in self._events["found"]:
            self._events[event].append(Path(name).stem)

    def left_off(self) -> str:
        """The notebook that they last saved or checked an answer in, or else the first."""
        names = [each.relative_to(notebooks_folder()).as_posix() for each in notebooks()]
        times = {name: _worked_on(self.path / name) for name in names}
        progress = ProgressFile(self.path)
        for entry in list(progress.read().values())[-1:]:
            if (name := f"{entry.lesson}.ipynb") in times and (self.path / name).exists():
                times[name] = max(times[name], progress.path.stat().st_mtime)
        return max(times, key=times.__getitem__)


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else counted(len(names), "notebook")


def _worked_on(path: Path) -> float:
    """When a notebook was last saved, or 0 if it is still as we wrote it."""
    with suppress(OSError, CannotMerge):
        notebook = parse(path.read_bytes())
        if is_worked_on(notebook):
            return path.stat().st_mtime
    return 0


def _write(path: Path, notebook: Notebook) -> None:
    write_whole(path, f"{json.dumps(notebook, indent=1)}\n".encode())
