"""The check for a function: its cases, what each should give, and the method asked for."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any

from recursion_tutor.diagnosis.problem import Function, NoAnswer, ReferenceProblem
from recursion_tutor.exercises import recursion_probe
from recursion_tutor.exercises.exercise import (
    Check,
    Exercise,
    Likely,
    objection,
    shown,
    written_call,
)
from recursion_tutor.exercises.missed_cases import diagnosed, verdict_on_miss
from recursion_tutor.exercises.model_calls import counts_of_calls, model_calls
from recursion_tutor.exercises.probes import by_the_kit, misfit_of, verdict_on_misfit
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import BRIEF, Budget
from recursion_tutor.running.results import Case, Result, result_of
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.values.copies import copy_for, globals_of, objects_in
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import Instance, to_json

RUNAWAYS = 3  # after so many have used up their budget, the other cases get a brief one


@dataclass(frozen=True)
class Cases(Check):
    """A right result is the reference's or the `known` one, unless there is a custom judge."""

    cases: Sequence[Case]
    reference: Function | None = None
    _: KW_ONLY
    known: Sequence[tuple[Case, Any]] = ()
    custom_judge: Callable[..., None] | None = None  # given a result and its case, raises Wrong
    accepts: Callable[..., bool] | None = None  # an instructor's judge, which says yes or no
    read: Callable[[Any], Any] | None = None  # takes the style out of a result, before the equality
    prints: bool = False  # the printed lines are the result, and the reference may return them
    in_place: bool = False  # what it leaves in its arguments is the result
    visible: "Cases | None" = None  # for hidden cases: those whose way to give a result they share
    tuple_as_list: bool = False
    any_order: bool = False

    recursion: bool | None = None  # required, forbidden or free
    calls: Sequence[tuple[Case, int]] | None = None  # the model's counts, where it isn't at hand
    keeps_arguments: bool = False
    off_limits: Sequence[str] = ()  # the kit's functions that would do the work
    allow: Collection[str] = ()  # those of them that may be used here

    look: str = ""  # where to look for a wrong value, when no likely mistake or tip fits
    likely: Sequence[Likely] = ()
    tips: Sequence[Tip] = ()
    too_slow: str = ""  # advice, where the cases are large on purpose
    own_words: bool = False  # the custom judge's messages name the call, and stand alone

    @cached_property
    def problem(self) -> ReferenceProblem:
        judge = self._is_accepted if self.custom_judge or self.accepts or self.read else None
        problem = ReferenceProblem(
            self.cases,
            self.reference,
            self.known,
            judge,
            self.prints,
            self.tuple_as_list,
            self.any_order,
        )
        problem.has_judge = bool(self.custom_judge or self.accepts)
        problem.order_is_asked = True  # an exercise that leaves it free says `any_order`
        if self.visible or self.in_place:
            problem.product = self.visible.problem.product if self.visible else "arguments"
        return problem

    @property
    def results(self) -> list[tuple[Case, Any]]:
        """Each case with what it should give. BadCase is raised if the reference fails on one."""
        return [(case, self.problem.expected(case)) for case in self.cases]

    @property
    def model_results(self) -> list[Result]:
        return [result for case in self.cases if (result := self.problem.model_result(case))]

    @property
    def arguments(self) -> Sequence[Case]:
        """What the answer is called with."""
        return self.cases

    def request(self, every: bool) -> dict[str, Any]:
        """What another process needs to run the cases. It doesn't say what they should give."""
        steps = [self.problem.budget(case).steps for case in self.cases]
        return {"cases": to_json(list(self.cases)), "steps": steps, "every": every}

    @property
    def printed(self) -> bool:
        return self.problem.product == "lines"

    @cached_property
    def growth(self) -> Sequence[tuple[Case, int]]:
        """Some problems on which the model answer recurses, with its counts of smaller calls."""
        if self.calls is not None or self.reference is None:
            return self.calls or ()
        return recursion_probe.growth_of(self.reference, self.problem.smallest_first)

    def smaller_results(self) -> list[tuple[Case, Any]]:
        """The model's calls of itself on the way to the cases, with their results."""
        calls = model_calls(self.reference, self.problem.smallest_first) if self.reference else ()
        smaller = (case for case, _ in calls if not any(equal(case, own) for own in self.cases))
        return [(case, self.problem.expected(case)) for case in smaller]

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        if misfit := misfit_of(answer, self.cases[0]):
            return {"misfit": misfit}
        stored = (each for each, _ in objects_in(list(self.cases)) if type(each) is Instance)
        require({each.kind for each in stored}, answer)
        budgets = [self.problem.budget(case) for case in self.cases]
        results = run_cases(answer, self.cases, budgets, exercise.partial)
        report = {"misfit": None, "results": reported(results)}
        if self.recursion and (exercise.partial or results[-1].finished):
            problems = [case for case, _ in self.growth]
            cases = self.problem.smallest_first
            return report | {"recursion": recursion_probe.probe(answer, problems, cases)}
        return report

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if report["misfit"]:
            return verdict_on_misfit(exercise.name, self.cases[0], report["misfit"])
        results = [Result.from_json(each) for each in report["results"]]
        kit_calls = {name.rpartition(".")[2] for each in results for name in each.functions}
        if shortcut := by_the_kit(exercise.name, kit_calls, self.off_limits, self.allow):
            return shortcut
        missed = self.missed(results, exercise.partial)
        if not missed:
            return self._wrong_method(exercise, results, report)
        verdict = self.on_miss(exercise, deciding(missed, results), results)
        if verdict.status == "unclear" or not exercise.partial:
            return verdict
        return self._with_credit(verdict, results, len(self.cases) - len(missed))

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        if report["misfit"] or verdict.mistake in ("uses-the-kit", "too-slow"):
            return verdict
        results = [Result.from_json(each) for each in report["results"]]
        if not (missed := self.missed(results, exercise.partial)):
            return verdict
        plain = self.on_miss(exercise, missed[0], results)
        better = self.diagnosed(exercise, answer, missed[0], results, plain)
        credit = verdict.message.removeprefix(plain.message)
        return replace(better, message=better.message + credit)

    def on_miss(self, exercise: Exercise, number: int, results: list[Result]) -> Verdict:
        return verdict_on_miss(self, exercise, number, results)

    def diagnosed(
        self, exercise: Exercise, answer: Any, number: int, results: list[Result], plain: Verdict
    ) -> Verdict:
        self.problem.given = exercise.given_functions
        return diagnosed(self, exercise, answer, number, results, plain)

    def missed(self, results: list[Result], every: bool) -> list[int]:
        """The numbers of the cases that were not shown right: all of them, or only the first."""
        found = []
        for number, case in enumerate(self.cases):
            if not self.problem.is_right(case, results[number]):
                found.append(number)
                if not every or results[number].hit_backstop:
                    break
        return found

    def _is_accepted(self, got: Any, *case: Any) -> bool | None:
        try:
            if self.custom_judge:
                return objection(self.custom_judge, got, *case) is None
            if self.accepts:
                return bool(self.accepts(*copy_for(self.accepts, (got, *case))))
            wanted = self.problem.expected(case)
            return None if isinstance(wanted, NoAnswer) else self.is_same(got, wanted)
        except Exception:
            if self.accepts:  # it is written for sensible results, so one that trips it up is wrong
                return False
            if case in self.cases:
                raise
            return None  # a smaller call that makes no sense is its caller's fault

    def is_same(self, got: Any, wanted: Any) -> bool:
        if self.read:
            got, wanted = self.read(got), self.read(wanted)
        return equal(got, wanted, tuple_as_list=self.tuple_as_list, any_order=self.any_order)

    def _wrong_method(
        self, exercise: Exercise, results: list[Result], report: Any
    ) -> Verdict | None:
        name = exercise.name
        if self.recursion is False and any(result.recursed for result in results):
            return recursion_probe.by_recursion(name)
        for case, result in zip(self.cases, results, strict=True):
            if self.keeps_arguments and not equal(left := result.arguments, case):
                return Verdict(
                    "wrong",
                    f"{written_call(name, case)} returned the right value, but it changed what it "
                    f"was given to {shown(left[0] if len(left) == 1 else left)}. Build a new "
                    "value instead.",
                    "changes-arguments",
                )
        if self.recursion:
            growth = self.growth or counts_of_calls(exercise, self.problem.smallest_first)
            return recursion_probe.judge(name, report["recursion"], growth)
        return None

    def _with_credit(self, verdict: Verdict, results: list[Result], passed: int) -> Verdict:
        """The method still counts, or a table of results would earn more than a right loop."""
        if not passed:
            return verdict
        count = tally(passed, results)
        opening = f"{verdict.message}\n\nIt is right on {count} of {len(self.cases)} cases"
        if self.recursion is not None and self.recursion != any(r.recursed for r in results):
            method = "with" if self.recursion else "without"
            return replace(
                verdict, message=f"{opening}, but they earn points only {method} recursion."
            )
        message = f"{opening}, which earns part of the points."
        return replace(verdict, message=message, score=passed / len(self.cases))


def require(names: Iterable[str], answer: Any) -> None:
    """Raises NameError unless the answer's notebook has these, which its cases are made with."""
    if missing := sorted(set(names) - globals_of(answer).keys()):
        raise NameError(f"name {missing[0]!r} is not defined")


def was_cut_short(result: Result) -> bool:
    """Whether a case was stopped on a brief budget, which shows it neither right nor wrong."""
    return result.stopped == "steps" and result.steps <= BRIEF.steps


def reported(results: list[Result]) -> list[dict[str, Any]]:
    return [result.to_json() | {"cut_short": was_cut_short(result)} for result in results]


def tally(passed: int, results: list[Result]) -> str:
    return f"at least {passed}" if any(map(was_cut_short, results)) else str(passed)


def deciding(missed: list[int], results: list[Result]) -> int:
    """The miss to report: the first, unless a backstop has left the score in doubt."""
    first, last = results[missed[0]], results[missed[-1]]
    is_one_runaway = (first.stopped, last.stopped) == ("depth", "stack")  # seen on a smaller case
    return missed[-1] if last.hit_backstop and not is_one_runaway else missed[0]


def run_cases(
    function: Function, cases: Sequence[Case], budgets: Sequence[Budget], every: bool
) -> list[Result]:
    """Run the cases in turn: every one, or only as far as the first that doesn't finish."""
    results: list[Result] = []
    runaways = 0
    with state_kept(function):
        for case, budget in zip(cases, budgets, strict=True):
            results.append(result_of(function, case, budget if runaways < RUNAWAYS else BRIEF))
            runaways += results[-1].stopped == "steps"
            if results[-1].hit_backstop or not (every or results[-1].finished):
                break
    return results
