"""What an exercise is, and the list of them all."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from textwrap import dedent
from typing import Any, Literal

from hanoi_kit.wording import counted

Kind = Literal["predict", "order", "fix", "write", "compute", "explain"]
Check = Callable[[Any], None]  # returns if the answer is right, and raises Wrong if not

CONTENT = "hanoi_kit.lessons"  # each module here may list EXERCISES

MISCONCEPTIONS = {
    "one-set-of-variables": "Recursion is a loop that jumps to the top, with one set of variables.",
    "nothing-after-call": "Nothing runs after a recursive call, or the base case ends the program.",
    "lost-return": "A returned value reaches the first caller by itself.",
    "source-is-a": "`source` always means peg A.",
    "any-base-case": "The argument needn't get smaller, or any base case will do.",
    "stack-doubles": "Twice the moves needs twice the stack.",
}


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """All of an exercise but its prompt and starter, which are in the lesson's notebook."""

    id: str
    lesson: str  # the notebook's name, without .ipynb
    title: str
    kind: Kind
    points: int
    minutes: int
    name: str  # the variable or function that the answer cell defines
    check: Check
    hints: tuple[str, ...]
    solution: str
    reasoning: str
    misconception: str | None = None  # a key of MISCONCEPTIONS

    @property
    def code(self) -> str:
        """The source of an answer cell that passes."""
        return f"# exercise: {self.id}\n{dedent(self.solution).strip()}"

    @property
    def byline(self) -> str:
        """The line under the prompt's heading."""
        points, minutes = counted(self.points, "point"), counted(self.minutes, "minute")
        return f"`{self.id}` · {self.kind} · {points} · about {minutes}"


@cache
def all_exercises() -> dict[str, Exercise]:
    """Every exercise by its id, in the order of the course."""
    found: dict[str, Exercise] = {}
    for name in sorted(module.name for module in iter_modules(import_module(CONTENT).__path__)):
        for exercise in getattr(import_module(f"{CONTENT}.{name}"), "EXERCISES", ()):
            if found.setdefault(exercise.id, exercise) is not exercise:
                raise ValueError(f"Two exercises have the id {exercise.id!r}.")
    return found


def find(id: str) -> Exercise:
    """The exercise with this id. For any other id, an error that offers the nearest."""
    if not isinstance(id, str):
        raise TypeError(
            f'An exercise\'s id comes first and goes in quotes, like "legal-move", not {id!r:.60}.'
        )
    exercises = all_exercises()
    if id in exercises:
        return exercises[id]
    typed = id.strip().lower().replace("_", "-")[:60]
    nearest = get_close_matches(typed, exercises, n=3, cutoff=0)
    raise ValueError(
        f"There is no exercise {id!r:.60}. The nearest ids are {', '.join(map(repr, nearest))}."
    )
