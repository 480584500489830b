"""All the course's exercises, and those that an assignment adds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from hanoi_course.exercises.blocks import SHORTCUTS
from hanoi_course.exercises.lesson_files import code_of_exercises
from recursion_tutor.exercises.authoring import ADDED as ADDED
from recursion_tutor.exercises.authoring import WRITTEN
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.checking import check_answer
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.feedback.verdict import Verdict

CONTENT = "hanoi_course.lessons"  # each module here lists EXERCISES, or writes them with @exercise
PRACTICE = "practice"

MISCONCEPTIONS = {
    "one-set-of-variables": "Recursion is a loop that jumps to the top, with one set of variables.",
    "nothing-after-call": "Nothing runs after a recursive call, or the base case ends the program.",
    "lost-return": "A returned value reaches the first caller by itself.",
    "source-is-a": "`source` always means peg A.",
    "any-base-case": "The argument needn't get smaller, or any base case will do.",
    "stack-doubles": "Twice the moves needs twice the stack.",
}


def all_exercises() -> dict[str, Exercise]:
    """Every exercise of the kit's by its id: the lessons' in order, then the practice bank's."""
    return _content("lesson") | _content(PRACTICE)


@cache
def _content(prefix: str) -> dict[str, Exercise]:
    names = sorted(module.name for module in iter_modules(import_module(CONTENT).__path__))
    return {each.id: each for name in names if name.startswith(prefix) for each in written_in(name)}


def written_in(module: str) -> Iterator[Exercise]:
    """The exercises of one module of the content, such as "lesson_02" or "practice_3_lists"."""
    names = vars(import_module(f"{CONTENT}.{module}"))
    if module.startswith(PRACTICE):
        for each in names[WRITTEN]:
            lesson = f"{PRACTICE}/{module.rpartition('_')[2]}"
            yield replace(_with(each, tuple_as_list=True, off_limits=SHORTCUTS), lesson=lesson)
    else:
        code = code_of_exercises(names["LESSON"])
        yield from (replace(each, **code.get(each.id, {})) for each in names["EXERCISES"])


def _with(exercise: Exercise, **options: Any) -> Exercise:
    if isinstance(exercise.check, Cases):
        return replace(exercise, check=replace(exercise.check, **options))
    return exercise


def find(id: str) -> Exercise:
    """The exercise with this id. For any other id, an error that offers the nearest."""
    if not isinstance(id, str):
        raise TypeError(
            f'An exercise\'s id comes first and goes in quotes, like "legal-move", not {id!r:.60}.'
        )
    if found := ADDED.get(id) or _content("lesson").get(id) or _content(PRACTICE).get(id):
        return found
    exercises = all_exercises() | ADDED
    typed = id.strip().lower().replace("_", "-")[:60]
    nearest = get_close_matches(typed, exercises, n=3, cutoff=0)
    raise ValueError(
        f"There is no exercise {id!r:.60}. The nearest ids are {', '.join(map(repr, nearest))}."
    )


def mark(id: str, answer: Any) -> Verdict:
    """The verdict on one answer to one exercise, with nothing displayed and nothing recorded.

    >>> mark("first-check", 5).status, mark("first-check", ...).status
    ('right', 'untried')
    """
    return check_answer(find(id), answer)


def as_assigned(
    points: Mapping[str, float],
    own: Iterable[Exercise] = (),
    partial: bool = False,
    hints: bool = True,
) -> dict[str, Exercise]:
    """An assignment's exercises by id, the kit's and the instructor's alike."""
    theirs = {each.id: _with(each, off_limits=SHORTCUTS) for each in own}
    chosen = {id: theirs.get(id) or find(id) for id in points}
    for id, each in chosen.items():
        if each.forbid:
            names = (f"{other.name} = ..." for other in chosen.values() if other.name != each.name)
            code = "\n".join([*(other.given for other in chosen.values()), *names])
            chosen[id] = replace(each, handed_out=code)
    return {
        id: replace(each, partial=each.partial or partial, hints=each.hints if hints else ())
        for id, each in chosen.items()
    }
