"""`diagnose`: chooses what to hold a function to, and gives the verdict."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from hanoi_course.solver_checks.checking import diagnose_solver
from recursion_tutor.diagnose import diagnose_examples, diagnose_like
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.source_lines import check_function


def diagnose(
    function: Callable[..., Any],
    *,
    like: Callable[..., Any] | None = None,
    cases: Iterable[Any] | None = None,
    any_order: bool = False,
) -> Verdict:
    """Say whether a function is right. If not, name the call and the line at fault.

    It is compared with `like` on `cases`, which are tuples of arguments. With neither, it is held
    to the examples in its docstring; with none of those, it is tried as a Tower of Hanoi solver.
    With `any_order`, the items of a list, or the lines printed, may come in any order.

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
        verdict = diagnose_like(function, like, cases, any_order)
    else:
        verdict = diagnose_examples(function, any_order) or diagnose_solver(function)
    return verdict if verdict.function else replace(verdict, function=function)
