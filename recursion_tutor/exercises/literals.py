"""An instructor's exercise as a student's notebook carries it: literals, with no model answer."""

import ast
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.exercises.value_checks import Prose
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.running.results import Case
from recursion_tutor.values.plain import from_json, to_json

MAX_LITERAL = 20_000  # characters of one case, or of its result
OF_A_CHECK = ("results", "judge", "prints", "any_order", "in_place", "examples")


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


def stored(pairs: list[tuple[Case, Any]]) -> Any:
    """Cases and facts about them, as a literal. Objects go as their classes' names and fields."""
    return (
        pairs
        if all(map(literal, (each for pair in pairs for each in pair)))
        else {"table": to_json(pairs)}
    )


def restored(data: Any) -> list[tuple[Case, Any]]:
    return list(from_json(data["table"]) if isinstance(data, dict) else data)


def cases_from(
    results: Any = (),
    judge: str = "",
    prints: bool = False,
    any_order: bool = False,
    in_place: bool = False,
    examples: Mapping[str, Any] | None = None,
) -> Cases:
    """A check from stored (case, result) pairs, or from the arguments of `Examples.of`.

    `judge` is code that defines a function of that name.
    """
    if examples:
        from recursion_tutor.exercises.examples import Examples  # `doctest` loads slowly

        return Examples.of(**examples, any_order=any_order)
    results = restored(results)
    names: dict[str, Any] = {}  # its own, so that no student's variable can disturb the judge
    exec(judge, names)
    cases = [case for case, _ in results]
    return Cases(
        cases,
        known=results,
        accepts=names.get("judge"),
        prints=prints,
        any_order=any_order,
        in_place=in_place,
    )


def from_literals(own: Mapping[str, Any]) -> Exercise:
    """An entry of `own=[...]` in assignment format 2, which leaves out what is false or empty.

    results    the visible cases, as (case, result)
    examples   in place of those, the visible doctests
    smaller    the same for the calls on the way to those, so that a check can blame one
    calls      (case, the model's count of smaller calls), for the rule on real recursion
    hidden     whether marking tries more cases
    outline    for a `trace`, its calls, packed; `checksum` is of the calls themselves
    """
    check: Check = Prose()
    if "results" in own or "examples" in own:
        cases = cases_from(**{key: own[key] for key in OF_A_CHECK if key in own})
        check = replace(
            cases,
            known=[*cases.known, *restored(own.get("smaller", ()))],
            recursion=own.get("recursion"),
            calls=restored(own.get("calls", ())),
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
        given=own.get("given", ""),
        forbid=tuple(own.get("forbid", ())),
        files=own.get("files", {}),
    )
