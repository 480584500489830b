"""Checks that are made of other checks."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.feedback.verdict import Verdict


@dataclass(frozen=True)
class AllOf(Check):
    """Every check passes. One that follows a failure is not run."""

    checks: tuple[Check, ...]

    def run(self, exercise: Exercise, answer: Any) -> list[Any]:
        reports = []
        for check in self.checks:
            reports.append(check.run(exercise, answer))
            if check is not self.checks[-1] and check.judge(exercise, reports[-1]):
                break
        return reports

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        verdicts = (check.judge(exercise, report[i]) for i, check in enumerate(self.checks))
        return next(filter(None, verdicts), None)

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        return self.checks[len(report) - 1].explain(exercise, answer, report[-1], verdict)


@dataclass(frozen=True)
class Parts(Check):
    """Each named check that passes earns an equal share, and no case earns one by itself."""

    checks: Mapping[str, Check]

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        whole = replace(exercise, partial=False)
        return {name: check.run(whole, answer) for name, check in self.checks.items()}

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        return with_tally(self._verdicts(exercise, report))

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        verdicts = self._verdicts(exercise, report)
        name, first = next((name, each) for name, each in verdicts.items() if each)
        whole = replace(exercise, partial=False)
        verdicts[name] = self.checks[name].explain(whole, answer, report[name], first)
        return with_tally(verdicts) or verdict

    def _verdicts(self, exercise: Exercise, report: Any) -> dict[str, Verdict | None]:
        whole = replace(exercise, partial=False)
        return {name: check.judge(whole, report[name]) for name, check in self.checks.items()}


def with_tally(verdicts: Mapping[str, Verdict | None]) -> Verdict | None:
    """The first failure among the parts, with their score. A part that passed has None."""
    failed = {name: verdict for name, verdict in verdicts.items() if verdict}
    if not failed:
        return None
    # A part in doubt puts the score in doubt, and an attempt says more than a blank.
    first = min(failed.values(), key=lambda v: (v.status != "unclear", v.status == "untried"))
    passed = [name for name in verdicts if name not in failed]
    tally = f"Right so far: {'; '.join(passed)}. Still to do: {'; '.join(failed)}."
    return replace(
        first,
        status="wrong" if first.status == "untried" else first.status,
        message=f"{first.message}\n\n{tally}" if passed else first.message,
        score=len(passed) / len(verdicts),
    )


@dataclass(frozen=True)
class SecondFunction(Check):
    """Another function that the exercise asks for, which stands beside the answer."""

    name: str
    check: Check

    def run(self, exercise: Exercise, answer: Any) -> Any:
        other = self._beside(answer)
        return self.check.run(replace(exercise, name=self.name), other) if callable(other) else None

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if report is None:
            message = f"There is no function `{self.name}` yet, and the exercise asks for it too."
            return Verdict("wrong", message)
        return self.check.judge(replace(exercise, name=self.name), report)

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        if report is None:
            return verdict
        second = replace(exercise, name=self.name)
        return self.check.explain(second, self._beside(answer), report, verdict)

    def _beside(self, answer: Any) -> Any:
        return getattr(inspect.unwrap(answer), "__globals__", {}).get(self.name)
