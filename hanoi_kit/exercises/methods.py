"""Seeing how a function got its answer: by recursion or not, and by its own work or the kit's."""

from collections.abc import Collection
from contextlib import suppress
from inspect import unwrap
from types import FunctionType
from typing import Any

from hanoi_kit.exercises.checks import Wrong
from hanoi_kit.exercises.starters import codes
from hanoi_kit.running.places import name_of
from hanoi_kit.solvers import ALGORITHMS

# The kit's functions that would do an exercise's work for the learner.
SHORTCUTS = (
    *(name_of(function) for pair in ALGORITHMS.items() for function in pair),
    *("move_count", "move_at", "state_at", "move_array", "best_move"),
)


def refuse_shortcuts(kit_calls: Collection[str], allow: Collection[str]) -> None:
    """Raise Wrong if the kit did the work."""
    used = [name for name in SHORTCUTS if name in kit_calls]
    # What an allowed function calls in its turn is allowed too.
    if used and used[0] not in allow:
        raise Wrong(
            f"That gets its answer from the kit's own `{used[0]}`. Here the work is yours to do.",
            "uses-the-kit",
        )


def require_recursion(function: Any, recursed: bool, wanted: bool | None) -> None:
    """Raise Wrong unless recursion was used, or not used, as wanted. None allows either."""
    name = name_of(function)
    if wanted is False and recursed:
        raise Wrong(
            f"`{name}` gets the right results, but by recursion: a function was called while "
            "another call of it was still under way. This exercise asks you to do it without.",
            "recursion",
        )
    if wanted and not recursed and not _has_own_memo(function):
        raise Wrong(
            f"`{name}` gets the right results, but without recursion, which this exercise asks "
            "for. What smaller problem could it hand to a call of itself?",
            "no-recursion",
        )


def clear_caches(function: Any) -> None:
    """Empty any `@cache`, since a stored answer shows nothing of how it was found."""
    for each in _helpers(function):
        if hasattr(each, "cache_clear"):
            each.cache_clear()


def _has_own_memo(function: Any) -> bool:
    """Whether it can call itself, but keeps a dict that may already hold every answer."""
    for each in _helpers(function):
        used = _used_by(each)
        if any(item is each for item in used) and any(isinstance(item, dict) for item in used):
            return True
    return False


def _helpers(function: Any) -> list[Any]:
    """The function, and those of the same notebook that it uses."""
    found, home = [function], getattr(function, "__module__", None)
    for each in found:
        for item in _used_by(each):
            is_helper = callable(item) and getattr(item, "__module__", None) == home
            if is_helper and not any(item is known for known in found):
                found.append(item)
    return found


def _used_by(function: Any) -> list[Any]:
    """The values from outside that a function can reach: globals, defaults and closures."""
    used: list[Any] = []
    for layer in function, unwrap(function):
        if isinstance(layer, FunctionType):
            names = [name for code in codes(layer.__code__) for name in code.co_names]
            used += [layer.__globals__[name] for name in names if name in layer.__globals__]
            used += [*(layer.__defaults__ or ()), *vars(layer).values()]
            for cell in layer.__closure__ or ():
                with suppress(ValueError):  # a variable that has no value yet
                    used.append(cell.cell_contents)
    return used
