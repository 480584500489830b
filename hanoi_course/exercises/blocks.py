"""Short names for the checks that the lessons' exercises are built from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from textwrap import dedent
from typing import Any

from hanoi_kit.solvers import ALGORITHMS
from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.combined_checks import AllOf, Parts, SecondFunction
from recursion_tutor.exercises.exercise import Check, Likely
from recursion_tutor.exercises.probes import Names
from recursion_tutor.exercises.trace_authoring import names_from, trace_of
from recursion_tutor.exercises.value_checks import Equals, Fields, Judged, Prose, ValueCheck
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.running.results import Case
from recursion_tutor.running.source_lines import name_of

# The kit's functions that would do an exercise's work for the learner.
SOLVERS = tuple(name_of(function) for pair in ALGORITHMS.items() for function in pair)
SHORTCUTS = (*SOLVERS, "state_at", "move_at", "move_array", "best_move")
# In the error from `+` on a list and something else.
BAD_JOIN = r"can only concatenate|unsupported operand type\(s\) for \+: .*'list'"
# Equal, but two objects, so that `is` in place of `==` fails.
THOUSAND, ANOTHER_THOUSAND = 1000, int("1000")

prose, judged, parts, partner, calls = Prose, Judged, Parts, SecondFunction, Names


def equals(
    expected: Any, look: str, *likely: Likely, read: Callable[[Any], Any] | None = None
) -> Equals:
    return Equals(expected, look, likely, read)


def fields(**checks: ValueCheck) -> Fields:
    return Fields(checks)


def all_of(*checks: Check) -> AllOf:
    return AllOf(checks)


def returns(
    reference: Function | None, cases: Iterable[Any], *, forbid: str = "", **options: Any
) -> Cases:
    """The function returns what `reference` does. A case that is no tuple is one argument.

    The reference also judges the learner's smaller calls, so it must raise on senseless ones.
    `forbid` names one more of the kit's functions that may not be used.
    """
    return Cases(
        [case if isinstance(case, tuple) else (case,) for case in cases],
        reference,
        tuple_as_list=True,
        calls=(),  # the reference is not the model answer, so its calls say nothing
        off_limits=(*SHORTCUTS, forbid) if forbid else SHORTCUTS,
        **options,
    )


def prints(reference: Function, cases: Iterable[Any], **options: Any) -> Cases:
    """The function prints the lines that `reference` returns. Spacing and case are free."""
    return returns(reference, cases, prints=True, read=_words, **options)


def _words(lines: Iterable[Any]) -> list[str]:
    return " ".join(map(str, lines)).casefold().split()


def satisfies(judge: Callable[..., None], cases: Iterable[Any], **options: Any) -> Cases:
    """Where many results are right: `judge(result, *arguments)` raises Wrong for the others."""
    return returns(None, cases, custom_judge=judge, **options)


def outline(code: str, *cases: Case) -> WrittenTrace:
    """The answer is the calls of the last function in `code`, written out."""
    return trace_of([*names_from(dedent(code)).values()][-1], cases, tuple_as_list=True)


def in_time(large_cases: Cases, advice: str) -> Cases:
    """For a check that follows one on small cases: a call that has to be stopped is too slow."""
    return replace(large_cases, too_slow=advice)


def drawn(make: Callable[[Random], Case], count: int = 20) -> list[Case]:
    """Up to `count` different cases, shortest first. They are the same on every machine.

    >>> drawn(lambda dice: (dice.choice(["", "ab"]),))
    [('',), ('ab',)]
    """
    dice = Random(count)
    cases = {repr(case): case for case in (make(dice) for _ in range(count))}
    return [cases[text] for text in sorted(cases, key=lambda text: (len(text), text))]


def only(sensible: Callable[..., bool], reference: Callable[..., Any]) -> Callable[..., Any]:
    """A reference that refuses senseless arguments, so that their caller gets the blame."""

    def answer(*case: Any) -> Any:
        if not sensible(*case):
            raise ValueError(f"There is no right result for {case}.")
        return reference(*case)

    return answer


def is_tower(n: Any, *pegs: Any) -> bool:
    """A count of disks, and pegs that all differ."""
    return is_count(n) and len(set(pegs)) == len(pegs)


def is_count(n: Any, *_: Any) -> bool:
    return isinstance(n, int) and n >= 0
