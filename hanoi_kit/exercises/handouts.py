"""An instructor's exercise as a student's notebook carries it: literals, with no model answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NotRequired, TypedDict

from hanoi_kit.diagnosis.calls.standard import Case, Standard, known_results
from hanoi_kit.exercises.catalog import Exercise, Kind, find
from hanoi_kit.exercises.checks import prose
from hanoi_kit.exercises.functions import meets

Judge = Callable[..., bool]
Results = list[tuple[Case, Any]]


class Handout(TypedDict):
    """Part of assignment format 2. A key is left out where it would be false or empty."""

    id: str
    name: str
    title: str
    kind: Kind
    starter: str
    hints: NotRequired[list[str]]
    results: NotRequired[Results]  # the visible cases
    smaller: NotRequired[Results]  # calls on the way to those, so that a check can blame one
    judge: NotRequired[str]  # code that defines `judge`
    prints: NotRequired[bool]
    recursion: NotRequired[bool]
    partial: NotRequired[bool]
    hidden: NotRequired[bool]  # whether marking tries more cases


def forgiving(judge: Judge | None) -> Judge | None:
    """A judge is written for sensible results. One that trips it up is not right."""

    def accepts(result: Any, *case: Any) -> bool:
        try:
            return bool(judge and judge(result, *case))
        except Exception:
            return False

    return accepts if judge else None


def standard_of(results: Results, smaller: Results, judge: str, prints: bool) -> Standard:
    names: dict[str, Any] = {}  # its own, so that no student's variable can disturb the judge
    exec(judge, names)
    cases, reference = [case for case, _ in results], known_results(results + smaller)
    return Standard(cases, reference, forgiving(names.get("judge")), prints=prints)


def handed_out(handout: Handout) -> Exercise:
    results, smaller = handout.get("results", []), handout.get("smaller", [])
    standard = standard_of(results, smaller, handout.get("judge", ""), handout.get("prints", False))
    return Exercise(
        id=handout["id"],
        lesson="",
        title=handout["title"],
        kind=handout["kind"],
        points=0,  # the assignment says what it is worth
        minutes=0,
        name=handout["name"],
        check=meets(standard, recursion=handout.get("recursion")) if standard.cases else prose(),
        hints=tuple(handout.get("hints", ())),
        solution="",
        reasoning="",
        starter=handout["starter"],
        partial=handout.get("partial", False),
        hidden=handout.get("hidden", False),
    )


def as_assigned(
    points: Mapping[str, float],
    own: Iterable[Handout] = (),
    partial: bool = False,
    hints: bool = True,
) -> dict[str, Exercise]:
    """An assignment's exercises by id, the kit's and the instructor's alike."""
    theirs = {handout["id"]: handed_out(handout) for handout in own}
    chosen = {id: theirs.get(id) or find(id) for id in points}
    return {
        id: replace(each, partial=each.partial or partial, hints=each.hints if hints else ())
        for id, each in chosen.items()
    }
