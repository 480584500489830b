"""An instructor's exercise as a student's notebook carries it: literals, with no model answer."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.exercises.value_checks import Prose
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.running.results import Case

MAX_LITERAL = 20_000  # characters of one case, or of its result


def literal(value: Any) -> str | None:
    """The value as code that needs no imports, or None if it has no such form.

    >>> literal({"a": (1, 2.5)}), literal(range(3)), literal(float("inf"))
    ("{'a': (1, 2.5)}", None, None)
    """
    try:
        text = repr(value)
        return text if len(text) <= MAX_LITERAL and ast.literal_eval(text) == value else None
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None


def cases_from(
    results: Sequence[tuple[Case, Any]],
    judge: str = "",
    prints: bool = False,
    any_order: bool = False,
) -> Cases:
    """A check from (case, result) pairs. `judge` is code that defines a function of that name."""
    names: dict[str, Any] = {}  # its own, so that no student's variable can disturb the judge
    exec(judge, names)
    cases = [case for case, _ in results]
    return Cases(
        cases, known=results, accepts=names.get("judge"), prints=prints, any_order=any_order
    )


def from_literals(own: Mapping[str, Any]) -> Exercise:
    """An entry of `own=[...]` in assignment format 2, which leaves out what is false or empty.

    results    the visible cases, as (case, result)
    smaller    the same for the calls on the way to those, so that a check can blame one
    calls      (case, the model's count of smaller calls), for the rule on real recursion
    hidden     whether marking tries more cases
    outline    for a `trace`, its calls, packed; `checksum` is of the calls themselves
    """
    check: Check = Prose()
    if results := own.get("results"):
        check = replace(
            cases_from(
                results, own.get("judge", ""), own.get("prints", False), own.get("any_order", False)
            ),
            known=[*results, *own.get("smaller", ())],
            recursion=own.get("recursion"),
            calls=own.get("calls"),
        )
    if "outline" in own:
        check = WrittenTrace.unpacked(own["outline"])
    return Exercise(
        id=own["id"],
        title=own["title"],
        kind=own["kind"],
        name=own["name"],
        check=check,
        hints=tuple(own.get("hints", ())),
        starter=own["starter"],
        partial=own.get("partial", False),
        has_hidden=own.get("hidden", False),
    )
