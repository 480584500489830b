"""What a learner has done, kept in their work folder.

Each change adds one line of JSON, and an exercise's last line counts. So kernels can share the
file with no lock, and damage costs only the lines that it touches.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

FORMAT = 1
NAME = ".hanoi-progress.jsonl"
MARKER = ".hanoi-course.json"  # the file that makes a folder a work folder


class Entry(NamedTuple):
    exercise: str
    lesson: str
    status: str
    score: float


class Store(Protocol):
    def read(self) -> dict[str, Entry]: ...
    def add(self, entry: Entry) -> None: ...


class ProgressFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME

    def read(self) -> dict[str, Entry]:
        """The latest entry for each exercise, with the newest last."""
        entries: dict[str, Entry] = {}
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                if entry := read_entry(line):
                    entries.pop(entry.exercise, None)
                    entries[entry.exercise] = entry
        return entries

    def add(self, entry: Entry) -> None:
        if self.read().get(entry.exercise) != entry:
            line = json.dumps({"format": FORMAT, **entry._asdict()})
            with suppress(OSError), self.path.open("ab") as file:
                file.write(f"\n{line}".encode())  # which also ends a line that was cut short


def read_entry(line: bytes) -> Entry | None:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {
                "format": format,
                "exercise": str(exercise),
                "lesson": str(lesson),
                "status": str(status),
                "score": int() | float() as score,
            } if format == FORMAT and 0 <= score <= 1:
                return Entry(exercise, lesson, status, score)
    return None


current: Store | None = None  # this kernel's, if it runs in a work folder or on the site
