"""What an exercise is, and the list of them all."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from textwrap import dedent
from typing import Any, Literal

from hanoi_kit.diagnosis.calls.standard import Case, Standard
from recursion_tutor.wording import counted

Kind = Literal["predict", "order", "fix", "write", "compute", "explain"]
Check = Callable[[Any], None]  # returns if the answer is right, and raises Wrong if not

CONTENT = "hanoi_course.lessons"  # each module here lists EXERCISES, or writes them with @exercise
WRITTEN = "__exercises__"  # where @exercise lists those of a module
PRACTICE = "practice"
MAX_POINTS = 1000

MISCONCEPTIONS = {
    "one-set-of-variables": "Recursion is a loop that jumps to the top, with one set of variables.",
    "nothing-after-call": "Nothing runs after a recursive call, or the base case ends the program.",
    "lost-return": "A returned value reaches the first caller by itself.",
    "source-is-a": "`source` always means peg A.",
    "any-base-case": "The argument needn't get smaller, or any base case will do.",
    "stack-doubles": "Twice the moves needs twice the stack.",
}


@dataclass(frozen=True)
class Sheet:
    """What else the author of an `@exercise` wrote."""

    place: str  # the file and line
    prompt: str
    given: str
    standard: Standard  # the visible cases, with the model answer as their reference
    hidden: list[Case]
    judge: Callable[..., bool] | None
    recursion: bool


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A lesson's exercise has its prompt and starter in the notebook. Others carry their own."""

    id: str
    lesson: str  # the notebook's path, without .ipynb; empty for an instructor's
    title: str
    kind: Kind
    points: float
    minutes: int
    name: str  # the variable or function that the answer cell defines
    check: Check
    hints: tuple[str, ...]
    solution: str
    reasoning: str
    misconception: str | None = None  # a key of MISCONCEPTIONS
    starter: str = ""
    partial: bool = False  # whether each case passed earns a share
    hidden: bool = False  # whether marking tries more cases than the check does
    sheet: Sheet | None = None

    @property
    def code(self) -> str:
        """The source of an answer cell that passes."""
        return f"# exercise: {self.id}\n{dedent(self.solution).strip()}"

    @property
    def byline(self) -> str:
        """The line under the prompt's heading."""
        points, minutes = counted(self.points, "point"), counted(self.minutes, "minute")
        return f"`{self.id}` · {self.kind} · {points} · about {minutes}"


# Those that this process has been given: an instructor's, and the kit's as an assignment sets them.
ADDED: dict[str, Exercise] = {}


def all_exercises() -> dict[str, Exercise]:
    """Every exercise of the kit's by its id: the lessons' in order, then the practice bank's."""
    return _content("")


@cache
def _content(prefix: str) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for name in sorted(module.name for module in iter_modules(import_module(CONTENT).__path__)):
        names = vars(import_module(f"{CONTENT}.{name}")) if name.startswith(prefix) else {}
        for exercise in names.get("EXERCISES", names.get(WRITTEN, ())):
            if found.setdefault(exercise.id, exercise) is not exercise:
                raise ValueError(f"Two exercises have the id {exercise.id!r}.")
    return found


def check_points(id: str, worth: object) -> float:
    if isinstance(worth, int | float) and not isinstance(worth, bool) and 0 <= worth <= MAX_POINTS:
        return round(worth, 2)
    raise ValueError(f"The points of {id} must be from 0 to {MAX_POINTS}, not {worth!r}.")


def find(id: str) -> Exercise:
    """The exercise with this id. For any other id, an error that offers the nearest."""
    if not isinstance(id, str):
        raise TypeError(
            f'An exercise\'s id comes first and goes in quotes, like "legal-move", not {id!r:.60}.'
        )
    if found := ADDED.get(id) or _content("lesson").get(id) or all_exercises().get(id):
        return found
    exercises = all_exercises() | ADDED
    typed = id.strip().lower().replace("_", "-")[:60]
    nearest = get_close_matches(typed, exercises, n=3, cutoff=0)
    raise ValueError(
        f"There is no exercise {id!r:.60}. The nearest ids are {', '.join(map(repr, nearest))}."
    )
