"""Checks for answers that are values: a number, a list, a few sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from recursion_tutor.exercises.combined_checks import with_tally
from recursion_tutor.exercises.exercise import Check, Exercise, Likely, Wrong, objection, shown
from recursion_tutor.exercises.starters import is_blank
from recursion_tutor.exercises.typed_text import as_meant, spelt_as
from recursion_tutor.feedback.failures import failure
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.packages import NAMES
from recursion_tutor.running.results import Result
from recursion_tutor.running.runner import run
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import Instance


class ValueCheck(Check):
    """Reports the answer as plain data. A subclass says what is wrong with that."""

    def require(self, value: Any) -> None:
        """Raise Wrong unless the value is right."""
        raise NotImplementedError

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        package = str(type(answer).__module__).partition(".")[0]
        if package in NAMES and not isinstance(answer, tuple):  # such as a solver's moves
            return {"made_by_kit": True}
        outcome = run(lambda: answer)  # which stops an iterator that never ends
        return {"made_by_kit": False, "result": Result.of(outcome, ()).to_json()}

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if report["made_by_kit"]:
            message = "That is what the kit's own solver gives. Work it out yourself."
            return Verdict("wrong", message, "uses-the-kit")
        result = Result.from_json(report["result"])
        return failure(result, exercise.name) or objection(self.require, result.value)


@dataclass(frozen=True)
class Equals(ValueCheck):
    """The answer is this value, in any style. A set means that the order doesn't matter."""

    expected: Any
    look: str  # where to look, since no message gives the value away
    likely: Sequence[Likely] = ()
    read: Callable[[Any], Any] | None = None  # reads further styles, and may raise Wrong

    def require(self, value: Any) -> None:
        value = self.read(value) if self.read else value
        if means(value, self.expected):
            return
        if isinstance(value, Instance) and value.kind == "function":
            raise Wrong(f"This exercise wants a value, and you gave it a function. {self.look}")
        for tag, wrong, message in self.likely:
            if means(value, wrong):
                raise Wrong(f"Your answer is {shown(value)}. {message}", tag)
        sentences = f"Your answer is {shown(value)}.", _wrong_type(value, self.expected), self.look
        raise Wrong(" ".join(filter(None, sentences)))


def means(typed: Any, wanted: Any) -> bool:
    """Whether a typed value, once it has been read, equals the wanted one.

    >>> means("b, a", {"A", "B"}), means("1,2", 12)
    (True, False)
    """
    if isinstance(wanted, set):
        meant = as_meant(list(typed) if isinstance(typed, set) else typed, wanted)
        return equal(meant, list(wanted), tuple_as_list=True, any_order=True)
    return equal(as_meant(typed, wanted), wanted, tuple_as_list=True)


def _wrong_type(value: Any, expected: Any) -> str:
    meant = as_meant(value, expected)
    if isinstance(expected, bool):
        return "" if isinstance(meant, bool) else "It should be `True` or `False`."
    if isinstance(expected, int | float) and isinstance(meant, str | list | tuple | dict | None):
        return "It should be one number."
    if isinstance(expected, list | tuple) and isinstance(meant, int | float | set | dict | None):
        return "It should be a list, in square brackets."
    return ""


@dataclass(frozen=True)
class Judged(ValueCheck):
    """Many values are right, and `custom_judge(value)` raises Wrong for the others."""

    custom_judge: Callable[[Any], None]

    def require(self, value: Any) -> None:
        self.custom_judge(value)


@dataclass(frozen=True)
class Fields(ValueCheck):
    """The answer is a dict with these keys, and each right value earns an equal share."""

    checks: Mapping[str, ValueCheck]

    def require(self, value: Any) -> None:
        if isinstance(value, list | tuple) and len(value) == len(self.checks):
            value = dict(zip(self.checks, value, strict=True))
        if not isinstance(value, dict):
            keys = ", ".join(f'"{each}": ...' for each in self.checks)
            raise Wrong(f"Your answer is {shown(value)}. It should be a dict: `{{{keys}}}`.")
        given = {spelt_as(key, self.checks): item for key, item in value.items()}
        verdicts = {key: self._verdict_on(key, given.get(key, ...)) for key in self.checks}
        if verdict := with_tally(verdicts):
            raise Wrong(verdict.message, verdict.mistake, verdict.status, verdict.score)

    def _verdict_on(self, key: str, item: Any) -> Verdict | None:
        if is_blank(item):
            return Verdict("untried", f'There is no answer for `"{key}"` yet.')
        verdict = objection(self.checks[key].require, item)
        return verdict and replace(verdict, message=f'For `"{key}"`: {verdict.message}')


@dataclass(frozen=True)
class Prose(ValueCheck):
    """The answer is a few sentences, which only a person can mark."""

    def require(self, value: Any) -> None:
        if not isinstance(value, str):
            raise Wrong(f"Your answer is {shown(value)}. Write sentences, between the quotes.")
