"""From an answer to a verdict, with nothing displayed and nothing recorded."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hanoi_kit.exercises.catalog import Exercise, find
from hanoi_kit.exercises.checks import Wrong
from hanoi_kit.exercises.credit import with_credit
from hanoi_kit.exercises.functions import call
from hanoi_kit.exercises.starters import has_gap, is_blank, is_starter
from hanoi_kit.feedback.failures import error_text
from hanoi_kit.runs import Run
from recursion_tutor.feedback.verdict import Verdict

# What a check runs into when an answer has a form that nobody foresaw.
MISFITS = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)

RELEASED = ("0", "10")  # the lessons whose tags are older than the general kinds

INVITATIONS = {
    "fix": "The code still has its bug. Change it",
    "order": "The lines are as they were given. Rearrange them",
    "explain": "Write a few sentences in place of the `...`",
}


def mark(id: str, answer: Any) -> Verdict:
    """The verdict on one answer to one exercise.

    >>> mark("first-check", 5).status, mark("first-check", ...).status
    ('right', 'untried')
    """
    return judge_answer(find(id), answer)


def judge_answer(exercise: Exercise, answer: Any) -> Verdict:
    if is_blank(answer):
        return _untried(exercise)
    verdict = _run_check(exercise, answer)
    if verdict.passed:
        return verdict
    if is_starter(exercise, answer):
        return _untried(exercise)
    if has_gap(answer):
        message = f"`{exercise.name}` still has a `...` to fill in.\n\n{verdict.message}"
        verdict = replace(verdict, status="wrong", message=message)
    return replace(verdict, status="wrong") if verdict.status == "untried" else verdict


def _run_check(exercise: Exercise, answer: Any) -> Verdict:
    try:
        if isinstance(answer, Run):
            raise Wrong(
                "That is what the kit's own solver gives. Work it out yourself.", "uses-the-kit"
            )
        if isinstance(answer, Iterator):  # it may never end, so read it under the guard
            exercise.check(call(lambda: answer).value)
        else:
            exercise.check(answer)
    except Wrong as wrong:
        if exercise.lesson.startswith(RELEASED):
            wrong.verdict = replace(wrong.verdict, **wrong.as_released)
        if exercise.partial and wrong.held_to and not wrong.verdict.score:
            return with_credit(wrong.verdict, answer, *wrong.held_to)
        return wrong.verdict
    except MISFITS as error:
        return Verdict(
            "unclear",
            f"The check can't make sense of this answer (`{error_text(error)}`). "
            "Compare its form with what the exercise asks for.",
            "unreadable",
        )
    if exercise.kind == "explain":
        return Verdict(
            "unmarked",
            "A person has to judge this one. If you are working alone, compare yours with the "
            f'model answer: `solution("{exercise.id}")`.',
        )
    if exercise.hidden:
        more = "More cases, which are hidden, will be tried in marking."
        return Verdict("right", f"`{exercise.name}` is right on every case here. {more}")
    # The reasoning describes the model answer, and a function can be right by another method.
    lead = "The model answer works like this. " if callable(answer) and exercise.reasoning else ""
    return Verdict("right", f"You have solved `{exercise.id}`. {lead}{exercise.reasoning}".strip())


def _untried(exercise: Exercise) -> Verdict:
    invitation = INVITATIONS.get(exercise.kind, "Put your answer in place of the `...`")
    return Verdict("untried", f"{invitation}, run that cell, then run this check again.")
