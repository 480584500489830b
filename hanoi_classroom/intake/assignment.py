"""The instructor's copy of an assignment: the one source of its exercises and points."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from pprint import pformat
from typing import Any

from hanoi_classroom.intake.inbox import File, Unreadable
from hanoi_classroom.intake.notebooks import Cell, Notebook, read_submitted
from hanoi_course.exercises.catalog import all_exercises, as_assigned
from recursion_tutor.exercises.exercise import Exercise, check_points
from recursion_tutor.exercises.literals import MAX_LITERAL, from_literals, restored, stored
from recursion_tutor.running.results import Case
from recursion_tutor.values.equality import equal
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import counted

FORMAT = 3  # each format gives `begin_assignment` more than the one before
BEGINNING = re.compile(r"^begin_assignment\(.*", re.MULTILINE | re.DOTALL)
# What a student's check depends on. Hints, wording and hidden cases may be corrected later.
CHECKED = {
    "name": "name",
    "kind": "kind",
    "results": "set of visible cases or results",
    "checksum": "outline of calls",
    "examples": "set of doctests",
    "judge": "judge",
    "in_place": "way to give its result",
    "forbid": "`forbid`",
    "files": "set of `files`",
    "any_order": "`any_order`",
    "prints": "way to give its result",
    "recursion": "`recursion`",
    "partial": "`partial`",
}
# A gap for a student to fill, or a call of `check`; and a heading that announces an exercise.
ANSWER_LIKE = re.compile(
    r"^\s*(\.\.\.|pass|raise NotImplementedError.*)\s*(#.*)?$|= *[\"']*\.\.\.|^check\("
    r"|^@exercise|#.*(your code|your answer|BEGIN SOLUTION)",
    re.MULTILINE | re.IGNORECASE,
)
PROMPT_LIKE = re.compile(r"^(#+ *|\*\*)(exercise|question|problem|task)\b", re.MULTILINE | re.I)


@dataclass(frozen=True)
class Assignment:
    title: str
    kit: str  # the version that made it
    points: dict[str, float]
    cells: list[Cell]
    exercises: dict[str, Exercise]  # by id, as a student's notebook has them, plus hidden cases
    terms: str  # the arguments of `begin_assignment`, as a Python literal for another process
    own: tuple[Exercise, ...] = ()  # the instructor's, as their files define them

    @property
    def hidden_text(self) -> str:
        """What the hidden cases ask, in text that changes only when they do."""
        checks = {id: each.hidden for id, each in self.exercises.items() if each.hidden}
        return _steady_text(
            {
                id: stored(_binding(c.results, bool(c.accepts), c.any_order))
                for id, c in checks.items()
            }
        )

    @property
    def warnings(self) -> list[str]:
        """A sentence for each cell that looks like an exercise, and won't be marked."""
        return [
            f"Cell {number} of the assignment ({cell.source.strip().splitlines()[0][:50]!r}) "
            "looks like an exercise, but is not in `begin_assignment`, so it is not marked. To "
            "mark one of your own, write it with @exercise and give the file to `assign`."
            for number, cell in self._look_alikes()
        ]

    def _look_alikes(self) -> Iterator[tuple[int, Cell]]:
        before: Cell | None = None  # the cell above, if it was one: a run of them is one exercise
        for number, (cell, after) in enumerate(pairwise([*self.cells, self.cells[0]]), 1):
            if cell.exercise in self.points or cell.role in ("setup", "install", "given"):
                alike = False
            elif cell.role in ("prompt", "answer"):
                alike = True
            elif cell.is_code:
                alike = bool(ANSWER_LIKE.search(cell.source))
            else:
                alike = after.exercise not in self.points and bool(PROMPT_LIKE.search(cell.source))
            starts = not cell.is_code or (before and before.is_code and cell.role == "answer")
            if alike and cell.source.strip() and (starts or not before):
                yield number, cell
            before = cell if alike else None

    def differs(self, notebook: Notebook) -> bool:
        """Whether a submitted notebook records that it was handed out with other exercises."""
        return bool(_recorded(notebook)) and _recorded(notebook) != set(self.points)

    def foreign(self, notebook: Notebook) -> bool:
        """Whether a submitted notebook is some other piece of work."""
        ours, recorded = set(self.points), _recorded(notebook)
        theirs = {cell.exercise for cell in notebook.cells if cell.exercise}
        theirs = {id for id in theirs if id in ours | recorded or id in all_exercises()}
        if self.differs(notebook) and notebook.record.get("title") != self.title:
            # Unless the answers were pasted into last week's notebook.
            return not ours <= theirs or ours <= recorded
        if ours <= theirs or (ours & theirs and recorded == ours):
            return False
        if theirs:
            return len(ours & theirs) <= len(theirs - ours)
        code = "\n".join(cell.source for cell in notebook.cells if cell.is_code)
        return not any(re.search(rf"\b{self.exercises[id].name}\b", code) for id in ours)


def _recorded(notebook: Notebook) -> set[str]:
    ids = notebook.record.get("exercises")
    return set(map(str, ids)) if isinstance(ids, list) else set()


def read_assignment(path: Path, exercise_files: Iterable[Path] = ()) -> Assignment:
    notebook, terms, exercises = read_terms(path)
    in_files = _add_files(path, exercises, terms.get("own", []), list(exercise_files))
    title, kit = str(notebook.record.get("title", path.stem)), str(notebook.record.get("kit"))
    return Assignment(title, kit, terms["points"], notebook.cells, exercises, repr(terms), in_files)


def read_terms(path: Path) -> tuple[Notebook, dict[str, Any], dict[str, Exercise]]:
    """The notebook, the arguments of its `begin_assignment`, and the exercises that those give."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no assignment at {path}. It comes before SUBMISSIONS.")
    try:
        data = File((path.name,), path.stat().st_size, path.read_bytes).read()
        notebook = read_submitted(data, path.name)
    except Unreadable as error:
        raise ValueError(f"{path} {error}. Give the file that `assign` wrote.") from None
    record = notebook.record
    if not isinstance(record.get("format"), int):
        raise ValueError(f"{path} is not an assignment. Give the file that `assign` wrote.")
    if record["format"] > FORMAT:
        raise ValueError(
            f"{path} is in assignment format {record['format']}, and this kit reads format "
            f"{FORMAT}. Upgrade Hanoi Kit to version {record.get('kit')} or later."
        )
    terms = terms_of(cell.source for cell in notebook.cells if cell.is_code)
    if not (points := terms.get("points")):
        raise ValueError(
            f'{path} has lost the `begin_assignment({{"ID": POINTS}})` of its set-up cell. '
            "Put it back, or run `assign` again."
        )
    try:
        own = map(from_literals, terms.get("own", ()))
        exercises = as_assigned(points, own, terms.get("partial", False))
    except (KeyError, TypeError, SyntaxError):
        raise ValueError(f"{path} has a damaged set-up cell. Run `assign` again.") from None
    answers = {cell.exercise for cell in notebook.cells if cell.role == "answer"}
    if lost := [id for id in points if id not in answers]:
        raise ValueError(
            f"{path} has no answer cell for {lost[0]}. Put it back, or take the exercise out of "
            "`begin_assignment` in the set-up cell."
        )
    return notebook, terms, exercises


def terms_of(sources: Iterable[str]) -> dict[str, Any]:
    """The arguments of the set-up cell's `begin_assignment`, where an instructor can edit them."""
    text = next((found[0] for source in sources if (found := BEGINNING.search(source))), "")
    try:
        call: Any = ast.parse(re.sub(r"(?m)^[%!]", "#", text)).body[0]
        terms = {each.arg: ast.literal_eval(each.value) for each in call.value.keywords}
        points = dict(ast.literal_eval(call.value.args[0]))
    except (AttributeError, IndexError, SyntaxError, TypeError, ValueError):
        return {}
    return terms | {"points": {str(id): check_points(id, worth) for id, worth in points.items()}}


def _checked(literals: dict[str, Any]) -> dict[str, Any]:
    results = restored(literals.get("results", []))
    return literals | {
        "results": _binding(results, "judge" in literals, "any_order" in literals),
        "examples": literals.get("examples", {}).get("text"),
    }


def _binding(results: list[tuple[Case, Any]], has_judge: bool, any_order: bool) -> list[Any]:
    """Cases and results, less what the check leaves free, since that may vary between runs."""
    if has_judge:
        return [(case, None) for case, _ in results]
    return [
        (case, sorted(got, key=_long_text) if any_order and type(got) in (list, tuple) else got)
        for case, got in results
    ]


def _long_text(value: Any) -> str:
    return text_of(value, MAX_LITERAL)


def _steady_text(value: Any) -> str:
    """Unlike repr, a narrow pformat sorts sets, whose order differs from run to run."""
    return pformat(value, width=1)


def _add_files(
    path: Path, exercises: dict[str, Exercise], assigned: list[dict[str, Any]], files: list[Path]
) -> tuple[Exercise, ...]:
    """Add model answers and hidden cases to `exercises`, and return those that the files hold."""
    theirs = {literals["id"]: literals for literals in assigned}
    if not files:
        if needed := [id for id in theirs if id in exercises]:
            raise ValueError(
                f"{path} has {counted(len(needed), 'exercise')} of your own ({', '.join(needed)}). "
                "Add --exercises FILE.py, with the file that you gave to `assign`."
            )
        return ()
    from hanoi_classroom.intake.exercise_files import own_exercises  # most runs need none
    from hanoi_classroom.intake.exercise_literals import to_literals

    with own_exercises(files) as own:
        differences = [f"{id} is missing" for id in theirs if id in exercises and id not in own]
        for id, each in own.items():
            if id not in theirs:
                differences.append(f"{id} ({each.place}) is not in the assignment")
                continue
            now, then = _checked(to_literals(each)), _checked(theirs[id])
            if keys := [key for key in CHECKED if not equal(now.get(key), then.get(key))]:
                differences.append(f"{id} ({each.place}) has a different {CHECKED[keys[0]]}")
    if differences:
        raise ValueError(
            f"The exercises in {', '.join(map(str, files))} differ from those that {path} handed "
            f"out: {'; '.join(differences)}. Give the file as it was for `assign`. You may change "
            "its hidden cases, hints and wording. A result that varies from run to run needs "
            "`any_order` or a `judge`."
        )
    for id in own.keys() & exercises.keys():
        secrets = {key: getattr(own[id], key) for key in ("solution", "reasoning", "hidden")}
        exercises[id] = replace(exercises[id], **secrets)
    return tuple(own.values())
