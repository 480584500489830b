"""Building blocks for checks. A check returns if the answer is right, and raises Wrong if not."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

from hanoi_kit.diagnosis.calls.standard import Standard
from hanoi_kit.exercises.catalog import Check
from hanoi_kit.exercises.starters import is_blank
from hanoi_kit.exercises.values import as_meant, same, shown
from recursion_tutor.feedback.verdict import Verdict


class Wrong(Exception):
    """Why an answer does not pass. `tag` names a known mistake, for the class report."""

    held_to: tuple[Standard, bool | None] | None = None  # the cases and method, for partial credit
    as_released: Mapping[str, Any] = {}  # the status or tag that lessons 00 to 10 have always given

    def __init__(self, message: str, tag: str | None = None) -> None:
        super().__init__(message)
        self.verdict = Verdict("wrong", message.strip(), tag)

    @classmethod
    def saying(cls, verdict: Verdict) -> Self:
        wrong = cls(verdict.message)
        wrong.verdict = verdict
        return wrong


def unclear(message: str, tag: str | None = None) -> Wrong:
    """For an answer that the check can't read, and that may well be right."""
    return Wrong.saying(Verdict("unclear", message, tag))


class Likely(NamedTuple):
    """A wrong answer (a value, or a function) that has an explanation of its own."""

    tag: str
    answer: Any
    message: str


def equals(expected: Any, look: str, *likely: Likely) -> Check:
    """The answer is this value. Messages keep it secret, and `look` says where to look."""

    def check(answer: Any) -> None:
        if same(as_meant(answer, expected), expected):
            return
        if callable(answer):
            raise Wrong(f"This exercise wants a value, and you gave it a function. {look}")
        for tag, wrong, message in likely:
            if same(as_meant(answer, wrong), wrong):
                raise Wrong(f"Your answer is {shown(answer)}. {message}", tag)
        raise Wrong(f"Your answer is {shown(answer)}. {_wrong_type(answer, expected)}{look}")

    return check


def _wrong_type(answer: Any, expected: Any) -> str:
    meant = as_meant(answer, expected)
    if isinstance(expected, bool):
        return "" if isinstance(meant, bool) else "It should be `True` or `False`. "
    if isinstance(expected, int | float) and isinstance(meant, str | list | tuple | dict | None):
        return "It should be one number. "
    if isinstance(expected, list | tuple) and isinstance(meant, int | float | set | dict | None):
        return "It should be a list, in square brackets. "
    return ""


def all_of(*checks: Check) -> Check:
    """Every check passes. There is no partial credit."""

    def check(answer: Any) -> None:
        for each in checks:
            each(answer)

    return check


def parts(checks: Mapping[str, Check]) -> Check:
    """Each named check that passes earns an equal share. The first failure is explained."""

    def check(answer: Any) -> None:
        passed: list[str] = []
        failed: list[Wrong] = []
        for name, each in checks.items():
            try:
                each(answer)
                passed.append(name)
            except Wrong as wrong:
                failed.append(wrong)
                if wrong.verdict.mistake in ("endless-loop", "too-slow"):
                    break  # each one takes a second to stop, and the learner is waiting
        if failed:
            # An attempt says more than a part left blank.
            first = min(failed, key=lambda wrong: wrong.verdict.status == "untried")
            left = [name for name in checks if name not in passed]
            tally = f"Right so far: {'; '.join(passed)}. Still to do: {'; '.join(left)}."
            said = first.verdict
            first.held_to = None  # the parts are its partial credit
            first.verdict = replace(
                said,
                status="wrong" if said.status == "untried" else said.status,
                message=f"{said.message}\n\n{tally}" if passed else said.message,
                score=len(passed) / len(checks),
            )
            raise first

    return check


def fields(**checks: Check) -> Check:
    """The answer is a dict with these keys, and each right value earns an equal share."""

    def field(key: str) -> Check:
        def check(answer: Any) -> None:
            if isinstance(answer, list | tuple) and len(answer) == len(checks):
                answer = dict(zip(checks, answer, strict=True))
            if not isinstance(answer, Mapping):
                keys = ", ".join(f'"{each}": ...' for each in checks)
                raise Wrong(f"Your answer is {shown(answer)}. It should be a dict: `{{{keys}}}`.")
            value = next((answer[mine] for mine in answer if same(mine, key)), ...)
            if is_blank(value):
                raise Wrong.saying(Verdict("untried", f'There is no answer for `"{key}"` yet.'))
            try:
                checks[key](value)
            except Wrong as wrong:
                message = f'For `"{key}"`: {wrong.verdict.message}'
                raise Wrong.saying(replace(wrong.verdict, message=message)) from None

        return check

    return parts({key: field(key) for key in checks})


def prose() -> Check:
    """The answer is a few sentences, which only a person can mark."""

    def check(answer: Any) -> None:
        if not isinstance(answer, str):
            raise Wrong(f"Your answer is {shown(answer)}. Write sentences, between the quotes.")

    return check
