"""`diagnose`: chooses what to hold a function to, and gives the verdict."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from hanoi_kit.diagnosis.calls import Standard, examine
from hanoi_kit.diagnosis.calls.doctests import examine_examples, examples_of
from hanoi_kit.diagnosis.calls.standard import BadCase
from hanoi_kit.feedback import solvers
from hanoi_kit.feedback.calls import verdict_on
from hanoi_kit.feedback.failures import what_happened
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.values.text import call_text
from recursion_tutor.wording import counted

MAX_CASES = 1000


def diagnose(
    function: Callable[..., Any],
    *,
    like: Callable[..., Any] | None = None,
    cases: Iterable[Any] | None = None,
) -> Verdict:
    """Say whether a function is right. If not, name the call and the line at fault.

    It is compared with `like` on `cases`, which are tuples of arguments. With neither, it is held
    to the examples in its docstring; with none of those, it is tried as a Tower of Hanoi solver.

    >>> def total(n):
    ...     return 1 if n == 0 else n + total(n - 1)
    >>> verdict = diagnose(total, like=lambda n: sum(range(n + 1)), cases=[(4,)])
    >>> verdict.mistake, verdict.arguments
    ('wrong-base-case', (0,))
    """
    if function is ...:  # type: ignore[comparison-overlap]
        return Verdict("untried", "Put your function in place of the three dots.")
    check_function(function, "diagnose(hanoi)")
    if like is not None or cases is not None:
        verdict = _beside_reference(function, like, cases)
    else:
        verdict = _by_examples(function) or solvers.examine(function).verdict
    return verdict if verdict.function else replace(verdict, function=function)


def _beside_reference(function: Callable[..., Any], like: Any, cases: Any) -> Verdict:
    if like is None or cases is None:
        raise TypeError(
            "Give both `like`, a function that is known to be right, and `cases`, the arguments "
            "to try: diagnose(mine, like=math.factorial, cases=[(0,), (4,)])."
        )
    check_function(like, "like=math.factorial")
    try:
        with state_kept(like):
            finding = examine(function, standard := Standard(_read(cases), like))
    except BadCase as bad:
        trouble = what_happened(bad.outcome, call_text(like, bad.case)).replace("`", "")
        raise ValueError(
            f"The function given as `like` must have a result for every case. {trouble} "
            "A case is a tuple of arguments, such as (4,)."
        ) from None
    if finding:
        return verdict_on(finding)
    tried = counted(len(standard.cases), "case")
    return Verdict("right", f"`{name_of(function)}` agrees with `{name_of(like)}` on {tried}.")


def _read(cases: Any) -> list[tuple[Any, ...]]:
    if isinstance(cases, str) or not isinstance(cases, Iterable):
        raise TypeError(f"cases must be a list of tuples, like [(0,), (4,)], not {cases!r:.60}.")
    listed = list(islice(cases, MAX_CASES + 1))
    if not 0 < len(listed) <= MAX_CASES:
        raise ValueError(f"Give from 1 to {MAX_CASES:,} cases, like [(0,), (4,)].")
    listed = [case if isinstance(case, tuple) else (case,) for case in listed]
    if any(inspect.isgenerator(argument) for case in listed for argument in case):
        raise TypeError("A case is run many times, and a generator only once. Give a list instead.")
    return listed


def _by_examples(function: Callable[..., Any]) -> Verdict | None:
    name = name_of(function)
    try:
        examples = examples_of(function)
    except ValueError as error:
        return Verdict("unclear", f"The examples in the docstring can't be read: {error}")
    if not any(name in example.source for example in examples):
        return None
    if finding := examine_examples(function, examples):
        return verdict_on(finding)
    # A few examples must not pass a solver that goes wrong with more disks.
    if len(inspect.signature(function).parameters) >= 3:
        as_solver = solvers.examine(function).verdict
        if as_solver.status == "wrong" and (as_solver.n or 0) > 1:
            return as_solver
    return Verdict("right", f"`{name}` agrees with the {counted(len(examples), 'example')} in it.")
