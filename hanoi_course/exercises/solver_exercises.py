"""The check for a solver of the puzzle: its moves, and the method that the exercise asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from hanoi_course.exercises.blocks import SHORTCUTS
from recursion_tutor.exercises import recursion_probe
from recursion_tutor.exercises.checking import errors_in
from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.exercises.probes import by_the_kit, misfit_of, verdict_on_misfit
from recursion_tutor.exercises.tips import Tip, advised
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.runner import run
from recursion_tutor.running.saved_state import state_kept

TOWERS = [(n, "A", "B", "C") for n in range(1, 6)]
GROWTH = [(tower, 2 ** tower[0] - 1) for tower in TOWERS]  # the usual solver's calls
NOT_GIVEN_AS = {
    "list": "printing only shows them. This exercise asks for the moves as a returned list.",
    "generator": "this exercise asks you to hand them over one at a time, with `yield`.",
}


@dataclass(frozen=True, kw_only=True)
class Solves(Check):
    recursion: bool | None = None  # required, forbidden or free
    gives: Literal["list", "generator"] | None = None
    tips: Sequence[Tip] = ()

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        from hanoi_course.solver_checks.checking import run_solver  # only solvers need to load it

        if misfit := misfit_of(answer):
            return {"misfit": misfit}
        solver = run_solver(answer)
        probed = self.recursion and solver["recursed"] and _takes_the_usual_arguments(answer)
        recursion = recursion_probe.probe(answer, [], TOWERS) if probed else None
        return {"misfit": None, "solver": solver, "recursion": recursion}

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        from hanoi_course.solver_checks.checking import judge_solver

        name = exercise.name
        if report["misfit"]:
            return verdict_on_misfit(name, (), report["misfit"])
        solver = report["solver"]
        ran = {each.rpartition(".")[2] for each in solver["kit_calls"]}
        if shortcut := by_the_kit(name, ran, SHORTCUTS):
            return shortcut
        if not (verdict := judge_solver(name, solver)).passed:
            return replace(verdict, status="wrong") if verdict.status == "untried" else verdict
        return self._wrong_method(name, report) or self._wrong_style(name, solver["style"])

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        from hanoi_course.solver_checks.checking import explain_solver, judge_solver

        if report["misfit"] or verdict.mistake == "uses-the-kit":
            return verdict
        if judge_solver(exercise.name, report["solver"]).passed:
            return verdict
        found = explain_solver(answer, report["solver"], verdict, exercise)
        return advised(found, answer, Outcome(error=next(iter(errors_in(report)), None)), self.tips)

    def _wrong_method(self, name: str, report: Any) -> Verdict | None:
        recursed = report["solver"]["recursed"]
        if self.recursion is False and recursed:
            return recursion_probe.by_recursion(name)
        if self.recursion and not recursed:
            return recursion_probe.without_recursion(name)
        return (
            recursion_probe.judge(name, report["recursion"], GROWTH)
            if report["recursion"]
            else None
        )

    def _wrong_style(self, name: str, style: str) -> Verdict | None:
        if not self.gives or style == "yielded" or (self.gives == "list" and style != "printed"):
            return None
        did = "prints" if style == "printed" else "returns"
        message = f"`{name}` {did} the right moves, but {NOT_GIVEN_AS[self.gives]}"
        return Verdict("wrong", message, f"{did}-instead")


def _takes_the_usual_arguments(solver: Any) -> bool:
    with state_kept(solver):
        outcome = run(solver, *TOWERS[-1], budget=BRIEF)
    return outcome.finished and (outcome.value is not None or bool(outcome.printed))
