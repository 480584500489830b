"""Partial credit, for the cases that a wrong function gets right."""

from dataclasses import replace

from hanoi_kit.diagnosis.calls.examining import cases_passed
from hanoi_kit.diagnosis.calls.method import watched
from hanoi_kit.diagnosis.calls.standard import Function, Standard
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.saved_state import state_kept


def with_credit(
    verdict: Verdict, function: Function, standard: Standard, recursion: bool | None
) -> Verdict:
    """The method still counts, or a table of results would earn more than a right loop."""
    passed = cases_passed(function, standard)
    if all(passed) or not any(passed):
        return verdict
    tally = f"It is right on {sum(passed)} of {len(passed)} cases"
    if recursion is not None and recursion != _recurses(function, standard):
        method = "with" if recursion else "without"
        message = f"{verdict.message}\n\n{tally}, but they earn points only {method} recursion."
        return replace(verdict, message=message)
    message = f"{verdict.message}\n\n{tally}, which earns part of the points."
    return replace(verdict, message=message, score=sum(passed) / len(passed))


def _recurses(function: Function, standard: Standard) -> bool:
    with state_kept(function) as state:
        runs = (watched(function, case, state) for case in standard.smallest_first)
        return any(seen.is_recursive for run in runs for seen in run.seen)
