"""Checking an answer, in three steps: run it, judge the report, and explain the verdict.

Only `judge` decides a status or a score, and it has only plain data. So marking can run an answer
in the student's process, and judge it in its own.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recursion_tutor.exercises.data_files import with_files
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.forbidden import FORBIDDEN, source_of_answer, verdict_on_source
from recursion_tutor.exercises.starters import has_gap, is_untouched
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.outcome import Error

Report = dict[str, Any]

INVITATIONS = {
    "fix": "The code still has its bug. Change it",
    "order": "The lines are as they were given. Rearrange them",
    "explain": "Write a few sentences in place of the `...`",
}
UNREADABLE = Verdict(
    "unclear",
    "The check can't make sense of this answer. Compare its form with what the exercise asks for.",
    "unreadable",
)
UNDEFINED = replace(
    UNREADABLE, message="The check needs a name that is not defined yet. Run the cell that has it."
)


def check_answer(exercise: Exercise, answer: Any) -> Verdict:
    report = run_answer(exercise, answer)
    return explain(exercise, answer, report, judge(exercise, report))


def run_answer(exercise: Exercise, answer: Any) -> Report:
    """What the answer does, in a form that JSON can hold."""
    report: Report = {}
    try:
        report |= {"untouched": is_untouched(exercise, answer), "has_gap": has_gap(answer)}
        if exercise.forbid:
            report["source"] = source_of_answer(answer)
        with with_files(exercise.files):
            return report | {"check": exercise.check.run(exercise, answer)}
    except Exception as error:  # an answer of a form that nobody foresaw
        return report | {"error": list(Error.of(error))}


def judge(exercise: Exercise, report: Any) -> Verdict:
    """The status, tag and score. A report that makes no sense gets `unclear`."""
    try:
        if "error" in report and report.get("untouched"):
            return _untried(exercise)
        if "error" in report:
            error = Error(*map(str, report["error"]))
            return replace(
                UNDEFINED if error.type == "NameError" else UNREADABLE, details=str(error)
            )
        fault = exercise.check.judge(exercise, report["check"])
        if report["untouched"] and (fault or exercise.kind == "explain"):
            return _untried(exercise)
        if exercise.forbid and (report["source"] or not fault):
            fault = verdict_on_source(exercise, report["source"]) or fault
        return _noting_gap(exercise, report, fault) if fault else _passed(exercise)
    except Exception as error:  # the report may come from anybody
        return replace(UNREADABLE, details=str(Error.of(error)))


def explain(exercise: Exercise, answer: Any, report: Report, verdict: Verdict) -> Verdict:
    """The verdict with the diagnosis's words, call and line. Its status and score stay."""
    if verdict.status not in ("wrong", "crashed") or verdict.mistake == FORBIDDEN:
        return verdict
    if (fault := exercise.check.judge(exercise, report["check"])) is None:
        return verdict
    try:
        with with_files(exercise.files):
            explained = exercise.check.explain(exercise, answer, report["check"], fault)
    except Exception:  # code that trips up the diagnosis still has its verdict
        return verdict
    explained = _noting_gap(exercise, report, explained)
    return replace(explained, status=verdict.status, score=verdict.score)


def runs_in(report: Any) -> Iterator[dict[str, Any]]:
    """The parts of a report that tell how a run ended, whichever check made it."""
    waiting = [report]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            if "error" in part:
                yield part
            waiting += [item for key, item in part.items() if key not in ("value", "arguments")]
        elif isinstance(part, list):
            waiting += part


def errors_in(report: Any) -> list[Error]:
    """The errors that the runs in a report raised."""
    errors = (run["error"] for run in runs_in(report))
    return [
        Error(*map(str, each))
        for each in errors
        if isinstance(each, list | tuple) and len(each) == 2
    ]


def _noting_gap(exercise: Exercise, report: Report, fault: Verdict) -> Verdict:
    if not report["has_gap"]:
        return fault
    message = f"`{exercise.name}` still has a `...` to fill in.\n\n{fault.message}"
    status = "wrong" if fault.status == "crashed" else fault.status
    return replace(fault, status=status, message=message)


def _untried(exercise: Exercise) -> Verdict:
    invitation = INVITATIONS.get(exercise.kind, "Put your answer in place of the `...`")
    return Verdict("untried", f"{invitation}, run that cell, then run this check again.")


def _passed(exercise: Exercise) -> Verdict:
    if exercise.kind == "explain":
        return Verdict(
            "unmarked",
            "A person has to judge this one. If you are working alone, compare yours with the "
            f'model answer: `solution("{exercise.id}")`.',
        )
    if exercise.has_hidden:
        more = "More cases, which are hidden, will be tried in marking."
        return Verdict("right", f"`{exercise.name}` is right on every case here. {more}")
    # The reasoning describes the model answer, and a function can be right by another method.
    is_function = exercise.kind in ("write", "fix", "order")
    lead = "The model answer works like this. " if is_function and exercise.reasoning else ""
    return Verdict("right", f"You have solved `{exercise.id}`. {lead}{exercise.reasoning}".strip())
