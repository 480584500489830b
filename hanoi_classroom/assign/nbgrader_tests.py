"""What the hidden tests in a notebook for nbgrader call. They run in the student's own kernel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hanoi_course.exercises.catalog import find
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden, run_hidden
from recursion_tutor.exercises.literals import cases_from
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.results import Case


def check_hidden(
    id: str,
    answer: Any,
    verdict: Verdict,
    *,
    results: Sequence[tuple[Case, Any]],
    judge: str = "",
    prints: bool = False,
    partial: bool = False,
) -> Verdict:
    """The verdict on every case, given `check`'s. `assign --nbgrader` writes the call."""
    if not verdict.score:
        return verdict
    exercise = replace(find(id), partial=partial, hidden=cases_from(results, judge, prints))
    return judge_hidden(exercise, verdict, run_hidden(answer, hidden_arguments(exercise)))
