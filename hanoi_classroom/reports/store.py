"""results.db: what the earlier runs found, so that marking adds up and no notebook runs twice.

It is an SQLite file. One transaction spans a run, which both locks the folder against a second
run and leaves the file as it was if this one is killed.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Any

from hanoi_classroom.intake.notebooks import Cell
from hanoi_classroom.intake.students import Student

FORMAT = 1
PATIENCE = 1  # seconds to wait for another run


@dataclass(frozen=True)
class Answer:
    """What marking found of one answer, ready for a page."""

    score: float | None  # from 0 to 1; None if a person has to give it
    text: str = ""  # for that person to read
    code: list[str] = field(default_factory=list)
    html: str = ""  # the verdict, with its picture drawn
    mistake: str = ""  # its kind, if the answer was wrong
    message: str = ""
    notes: list[str] = field(default_factory=list)  # which the student may read
    flags: list[str] = field(default_factory=list)  # for the instructor

    @property
    def work(self) -> str:
        return self.text or "\n\n".join(self.code)


@dataclass
class Submission:
    """The little that is kept in memory of what one student handed in."""

    student: Student
    slot: int  # where its cells and answers are stored
    id: str = ""  # of its row at the last run
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # why a file given since didn't count
    failure: str = ""  # if marking itself failed
    file: str = ""  # the one that was chosen; empty if none could be read
    inbox: str = ""  # where that came from
    attempt: list[int] = field(default_factory=list)
    digest: str = ""
    replaced: list[str] = field(default_factory=list)  # the digests of earlier files
    is_untouched: bool = False
    reply: str = ""  # the name of its feedback for the LMS
    stamp: str = ""  # of the assignment and kit that marked it; empty if it has still to run
    seconds: float = 0  # the time limit that it had


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._lock = database, Lock()

    def get(self, key: str, default: Any = None) -> Any:
        with self._lock:
            row = self._database.execute("SELECT json FROM items WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def put(self, key: str, value: object) -> None:
        text = json.dumps(value)
        if json.dumps(self.get(key)) != text:  # a run with no news leaves the file as it is
            with self._lock:
                self._database.execute("REPLACE INTO items VALUES (?, ?)", [key, text])

    def forget_all_but(self, key: str) -> None:
        self._database.execute("DELETE FROM items WHERE key != ?", [key])

    def commit(self) -> None:
        """Keep what has been put, and go on holding the lock."""
        self._database.execute("COMMIT")

    def submissions(self) -> list[Submission]:
        stored = self.get("submissions", [])
        return [Submission(**each | {"student": Student(**each["student"])}) for each in stored]

    def put_submissions(self, submissions: list[Submission]) -> None:
        light = (replace(each, student=replace(each.student, uploads=[])) for each in submissions)
        self.put("submissions", list(map(asdict, light)))

    def cells(self, submission: Submission) -> list[Cell]:
        return [Cell(**each) for each in self.get(f"cells {submission.slot}", [])]

    def put_cells(self, submission: Submission, cells: list[Cell]) -> None:
        """The notebook has to run again if its cells are not those that were here."""
        fields = json.loads(json.dumps(list(map(vars, cells))))
        if self.get(f"cells {submission.slot}") != fields:
            self.put(f"cells {submission.slot}", fields)
            submission.stamp = ""

    def answers(self, submission: Submission) -> dict[str, Answer]:
        stored = self.get(f"answers {submission.slot}", {})
        return {id: Answer(**each) for id, each in stored.items()}

    def put_answers(self, submission: Submission, answers: dict[str, Answer]) -> None:
        self.put(f"answers {submission.slot}", {id: vars(each) for id, each in answers.items()})


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    try:
        connection = sqlite3.connect(
            path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        with closing(connection) as database:
            _begin(database, path)
            try:
                yield Store(database)
            finally:
                database.rollback()
                if not database.execute("PRAGMA user_version").fetchone()[0]:
                    database.close()
                    path.unlink()  # a first run that was refused leaves nothing behind
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise OSError(
                f"Another `grade` is marking into {path.parent}. Run this when that has finished."
            ) from None
        raise OSError(
            f"{path} can't be used ({error}), so it was left alone. If it is damaged, move it "
            "away and mark again: the marks are then taken from the other files."
        ) from None


def _begin(database: sqlite3.Connection, path: Path) -> None:
    database.execute("BEGIN EXCLUSIVE")
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # held until the files are in place too
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise ValueError(f"{path} is in format {version}, from a later Hanoi Kit. Upgrade the kit.")
    if not version:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's")
        database.execute("CREATE TABLE items (key TEXT PRIMARY KEY, json TEXT)")
        database.execute(f"PRAGMA user_version = {FORMAT}")
