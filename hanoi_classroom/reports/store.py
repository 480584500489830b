"""results.db: what the earlier runs found, so that marking adds up and no notebook runs twice.

It is an SQLite table of JSON values. One transaction spans a run, which both locks the folder
against a second run and leaves the file as it was if this one is killed.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Any

from hanoi_classroom.intake.file_owners import Student
from hanoi_classroom.intake.notebooks import Cell, ids_in_old_verdicts
from hanoi_classroom.marked_answer import MarkedAnswer

FORMAT = 2
WAIT_SECONDS = 1  # for another run to finish
OLD_MISTAKES = {"returns-none": "wrong-result"}  # format 1's tag for any result of None


@dataclass
class Submission:
    """The little that is kept in memory of what one student handed in."""

    student: Student
    slot: int  # the number under which its cells and answers are stored
    id: str = ""  # in grades.csv, at the last run
    notes: list[str] = field(default_factory=list)  # which the student may read
    flags: list[str] = field(default_factory=list)  # for the instructor
    passed_over: list[str] = field(default_factory=list)  # why a file given since didn't count
    failure: str = ""  # the error, if marking itself failed
    file: str = ""  # the one that was chosen; empty if none could be read
    inbox: str = ""  # the folder or zip that it came from
    attempt: list[int] = field(default_factory=list)  # later attempts sort higher
    digest: str = ""  # of the file
    replaced: list[str] = field(default_factory=list)  # the digests of earlier files
    is_untouched: bool = False
    feedback_name: str = ""  # what the LMS wants its feedback page to be called
    stamp: str = ""  # a hash of the assignment and kit that marked it; empty if it has yet to run
    seconds: float = 0  # the time limit that it had
    sandbox: str = ""  # the name of the one that it ran in, if that was recorded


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

    def forget_all_but(self, *keys: str) -> None:
        slots = ", ".join("?" * len(keys))
        self._database.execute(f"DELETE FROM items WHERE key NOT IN ({slots})", keys)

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
        return [Cell(**_with_tuples(each)) for each in self.get(f"cells {submission.slot}", [])]

    def put_cells(self, submission: Submission, cells: list[Cell]) -> None:
        """The notebook has to run again if its cells are not those that were here."""
        if self.cells(submission) != cells:
            self.put(f"cells {submission.slot}", list(map(vars, cells)))
            submission.stamp = ""

    def answers(self, submission: Submission) -> dict[str, MarkedAnswer]:
        stored = self.get(f"answers {submission.slot}", {})
        return {id: MarkedAnswer(**_with_tuples(each)) for id, each in stored.items()}

    def put_answers(self, submission: Submission, answers: dict[str, MarkedAnswer]) -> None:
        self.put(f"answers {submission.slot}", {id: vars(each) for id, each in answers.items()})


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(each) if isinstance(each, list) else each for name, each in fields.items()}


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    try:
        connection = sqlite3.connect(
            path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        with closing(connection) as database:
            store = _begin(database, path)
            try:
                yield store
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


def _begin(database: sqlite3.Connection, path: Path) -> Store:
    database.execute("BEGIN EXCLUSIVE")
    database.execute("PRAGMA locking_mode = EXCLUSIVE")  # held until the files are in place too
    store, version = Store(database), database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise ValueError(f"{path} is in format {version}, from a later Hanoi Kit. Upgrade the kit.")
    if version == 0:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's")
        database.execute("CREATE TABLE items (key TEXT PRIMARY KEY, json TEXT)")
    if version == 1:
        _upgrade_format_1(store)
    if version < FORMAT:
        database.execute(f"PRAGMA user_version = {FORMAT}")
    return store


def _upgrade_format_1(store: Store) -> None:
    """Its verdicts and their pictures were stored as HTML, so they need no change."""
    submissions = store.get("submissions", [])
    for each in submissions:
        each["feedback_name"] = each.pop("reply")
        each["student"]["namesake_id"] = each["student"].pop("tag")
        for cell in (cells := store.get(f"cells {each['slot']}", [])):
            verdicts = cell.pop("praise")
            cell["saved_right"] = ids_in_old_verdicts(verdicts, cell["source"], cell["exercise"])
        for answer in (answers := store.get(f"answers {each['slot']}", {})).values():
            answer["mistake"] = OLD_MISTAKES.get(answer["mistake"], answer["mistake"])
        store.put(f"cells {each['slot']}", cells)
        store.put(f"answers {each['slot']}", answers)
    store.put("submissions", submissions)
