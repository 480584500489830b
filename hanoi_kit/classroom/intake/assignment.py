"""The instructor's copy of an assignment: the one source of its exercises and points."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hanoi_kit.classroom.intake.inbox import File, Unreadable
from hanoi_kit.classroom.intake.notebooks import Cell, Notebook, read_notebook
from hanoi_kit.exercises.catalog import Exercise, all_exercises, find

FORMAT = 1
MAX_POINTS = 1000
POINTS = re.compile(r"^begin_assignment\(\s*(\{.*?\})", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Assignment:
    title: str
    kit: str  # the version that made it
    points: dict[str, float]
    cells: list[Cell]

    @property
    def exercises(self) -> dict[str, Exercise]:
        """Each exercise by its id, just as a student's notebook checks it."""
        return {id: find(id) for id in self.points}

    @property
    def terms(self) -> str:
        """The arguments of `begin_assignment`, as a Python literal for another process."""
        return repr({"points": self.points})

    def differs(self, notebook: Notebook) -> bool:
        """Whether a submitted notebook records that it was handed out with other exercises."""
        return bool(_recorded(notebook)) and _recorded(notebook) != set(self.points)

    def foreign(self, notebook: Notebook) -> bool:
        """Whether a submitted notebook is some other piece of work."""
        ours, recorded = set(self.points), _recorded(notebook)
        theirs = {cell.exercise for cell in notebook.cells if cell.exercise in all_exercises()}
        if self.differs(notebook) and notebook.record.get("title") != self.title:
            # Unless the answers were pasted into last week's notebook.
            return not ours <= theirs or ours <= recorded
        if ours <= theirs or (ours & theirs and recorded == ours):
            return False
        if theirs:
            return len(ours & theirs) <= len(theirs - ours)
        code = "\n".join(cell.source for cell in notebook.cells if cell.is_code)
        return not any(re.search(rf"\b{find(id).name}\b", code) for id in ours)


def _recorded(notebook: Notebook) -> set[str]:
    ids = notebook.record.get("exercises")
    return set(map(str, ids)) if isinstance(ids, list) else set()


def read_assignment(path: Path) -> Assignment:
    if not path.is_file():
        raise FileNotFoundError(f"There is no assignment at {path}. It comes before SUBMISSIONS.")
    try:
        notebook = read_notebook(File((path.name,), path.stat().st_size, path.read_bytes).read())
    except Unreadable as error:
        raise ValueError(f"{path} {error}. Give the notebook that `assign` wrote.") from None
    record = notebook.record
    if not isinstance(record.get("format"), int):
        raise ValueError(f"{path} is not an assignment. Give the notebook that `assign` wrote.")
    if record["format"] > FORMAT:
        raise ValueError(
            f"{path} is in assignment format {record['format']}, and this kit reads format "
            f"{FORMAT}. Upgrade Hanoi Kit to version {record.get('kit')} or later."
        )
    points = points_of(cell.source for cell in notebook.cells if cell.is_code)
    if not points:
        raise ValueError(
            f'{path} has lost the `begin_assignment({{"ID": POINTS}})` of its set-up cell. '
            "Put it back, or run `assign` again."
        )
    answers = {cell.exercise for cell in notebook.cells if cell.role == "answer"}
    if lost := [id for id in points if id not in answers]:
        raise ValueError(
            f"{path} has no answer cell for {lost[0]}. Put it back, or take the exercise out of "
            "`begin_assignment` in the set-up cell."
        )
    title = str(record.get("title", path.stem))
    return Assignment(title, str(record.get("kit")), points, notebook.cells)


def points_of(sources: Iterable[str]) -> dict[str, float]:
    """The points stand in the set-up cell, where an instructor can see them and edit them."""
    calls = [found[1] for source in sources if (found := POINTS.search(source))]
    try:
        points = dict(ast.literal_eval(calls[0]))
    except (IndexError, SyntaxError, TypeError, ValueError):
        return {}
    return {find(str(id)).id: check_points(id, worth) for id, worth in points.items()}


def check_points(id: str, worth: object) -> float:
    if (
        isinstance(worth, bool)
        or not isinstance(worth, int | float)
        or not 0 <= worth <= MAX_POINTS
    ):
        raise ValueError(f"The points of {id} must be from 0 to {MAX_POINTS}, not {worth!r}.")
    return round(worth, 2)
