"""The check for a function whose cases are doctests."""

import doctest
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from recursion_tutor.diagnosis.doctests import (
    ExamplesProblem,
    as_result,
    examples_in,
    is_as_shown,
    is_reordered,
    run_example,
    wanted_text,
)
from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises import recursion_probe
from recursion_tutor.exercises.cases import RUNAWAYS, Cases, reported, require
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.exercises.probes import misfit_of
from recursion_tutor.feedback.explanations import shown_answer, verdict_on
from recursion_tutor.feedback.failures import failure
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import BRIEF, CASE, MODEL, Budget, budget_for
from recursion_tutor.running.results import Case, Result, result_of
from recursion_tutor.running.runner import run
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_trees import signature_of
from recursion_tutor.values.copies import copy_of, globals_of, objects_in
from recursion_tutor.values.size import size_of


@dataclass(frozen=True, kw_only=True)
class Examples(Cases):
    """A case is an example that shows something, with the lines that set it up.

    There is a result for each example, and a miss is known by its example's number.
    """

    name: str  # by which the examples call the answer
    needs: Sequence[str] = ()  # the other names that they take from the notebook
    own_errors: Sequence[str] = ()  # the types whose messages count: Python's own change
    steps: int = CASE.steps  # for each example, where the model answer isn't at hand

    @classmethod
    def of(cls, text: str, name: str, **options: Any) -> Self:
        """Raises ValueError if the examples are badly laid out."""
        cases: list[list[doctest.Example]] = [[]]
        is_called = False
        for example in examples_in(text):
            cases[-1].append(example)
            is_called = is_called or name in example.source
            if example.want and is_called:
                cases.append([])
        if len(cases) > 1:
            left_over = cases.pop()
            cases[-1] += left_over
        return cls([tuple(case) for case in cases], name=name, **options)

    @cached_property
    def examples(self) -> list[doctest.Example]:
        return [example for case in self.cases for example in case]

    @property
    def text(self) -> str:
        """What `of` reads."""
        typed = (each.source.rstrip("\n").replace("\n", "\n... ") for each in self.examples)
        pairs = zip(typed, self.examples, strict=True)
        return "".join(f">>> {source}\n{example.want}" for source, example in pairs)

    @property
    def results(self) -> list[tuple[Case, Any]]:
        return [((each.source,), each.want) for each in self.examples]

    @cached_property
    def model_results(self) -> list[Result]:
        request = self._request(MODEL.steps, every=False)
        return run_examples(self.reference, request) if self.reference else []

    @cached_property
    def arguments(self) -> Sequence[Case]:
        return self._calls_of(self.reference)[0] if self.reference else []

    @cached_property
    def growth(self) -> Sequence[tuple[Case, int]]:
        if self.reference is None:
            return self.calls or ()
        return recursion_probe.growth_of(self.reference, self.arguments)

    def smaller_results(self) -> list[tuple[Case, Any]]:
        return []

    def request(self, every: bool) -> dict[str, Any]:
        most = max((result.steps for result in self.model_results), default=0)
        return self._request(max(self.steps, budget_for(most).steps), every)

    def _request(self, steps: int, every: bool) -> dict[str, Any]:
        sources = [example.source for example in self.examples]
        names = {"name": self.name, "needs": list(self.needs)}
        return names | {"examples": sources, "steps": steps, "every": every}

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        if misfit := misfit_of(answer):
            return {"misfit": misfit}
        require(self.needs, answer)
        results = run_examples(answer, self.request(exercise.partial))
        report = {"misfit": None, "results": reported(results)}
        if self.recursion and not self.missed(results, every=False):
            cases, are_all = self._calls_of(answer)
            problems = [case for case, _ in self.growth]
            probed = recursion_probe.probe(answer, problems, cases) if are_all else None
            return report | {"recursion": probed}
        return report

    def _calls_of(self, function: Function) -> tuple[list[Case], bool]:
        """The examples' calls of the function, and whether those alone show all that it does.

        They don't if it is handed an iterator, or returns a function that does the work later.
        """
        calls: list[Case | None] = []

        def noting(*args: Any, **kwargs: Any) -> Any:
            bound = signature_of(function).bind(*args, **kwargs)
            is_whole = not (bound.kwargs or any(isinstance(each, Iterator) for each in bound.args))
            calls.append(copy_of(bound.args) if is_whole else None)
            return function(*args, **kwargs)

        with state_kept(function):
            names = names_for(function, self.name, self.needs) | {self.name: noting}
            for example in self.examples:
                run(run_example, example.source, names, budget=BRIEF)
            cases = sorted((case for case in calls if case is not None), key=size_of)
            values = [result_of(function, case, BRIEF).value for case in cases]
        works_later = any(plain.text for _, plain in objects_in(values))
        return cases, bool(calls) and len(cases) == len(calls) and not works_later

    def passes(self, result: Result, example: doctest.Example) -> bool:
        is_own = any(kind in (example.exc_msg or "").partition(":")[0] for kind in self.own_errors)
        flags = 0 if is_own else doctest.IGNORE_EXCEPTION_DETAIL
        is_in_another_order = self.any_order and is_reordered(result, example)
        return is_in_another_order or is_as_shown(result, example, flags)

    def missed(self, results: list[Result], every: bool) -> list[int]:
        found, first = list[int](), 0
        for case in self.cases:
            numbers, first = range(first, first + len(case)), first + len(case)
            if every and results[-1].hit_backstop and len(results) - 1 in numbers:
                return [*found, len(results) - 1]
            wrong = (n for n in numbers if not self.passes(results[n], self.examples[n]))
            if (number := next(wrong, None)) is not None:
                found.append(number)
                if not every:
                    break
        return found

    def on_miss(self, exercise: Exercise, number: int, results: list[Result]) -> Verdict:
        example, result = self.examples[number], results[number]
        case = next(case for case in self.cases if any(each is example for each in case))
        before = case[: [id(each) for each in case].index(id(example))]
        lines = [" ".join(each.source.split()).replace("`", "'") for each in (*before, example)]
        after = f"After `{'; '.join(lines[-4:-1]):.400}`, " if before else ""
        call, wanted = f"{lines[-1]:.200}", shown_answer(wanted_text(example), "shown")
        should = f"give {wanted}{', in any order' * self.any_order}"
        if example.exc_msg:
            should = f"raise `{example.exc_msg.strip()}`"
        if verdict := failure(result, call):
            expected = f" It should {should}." if result.error else ""
            return replace(verdict, message=after + verdict.message + expected)
        got = shown_answer(result.printed, "shown")
        return Verdict(
            "wrong", f"{after}`{call}` gave {got}, but it should {should}.", "wrong-result"
        )

    def _wrong_method(
        self, exercise: Exercise, results: list[Result], report: Any
    ) -> Verdict | None:
        if not self.recursion:
            return None
        if report["recursion"]:
            return recursion_probe.judge(self.name, report["recursion"], self.growth)
        recursed = any(result.recursed for result in results)
        return None if recursed else recursion_probe.without_recursion(self.name)

    def diagnosed(
        self, exercise: Exercise, answer: Any, number: int, results: list[Result], plain: Verdict
    ) -> Verdict:
        from recursion_tutor.diagnosis.faults import find_fault  # a right answer doesn't need it

        if self.examples[number].exc_msg:
            return plain
        problem = _Problem(answer, self, exercise)
        problem.find_cases()
        finding = find_fault(answer, problem, (problem.cases[number], results[number]))
        if finding is None or finding.kind in ("time-or-memory", "too-slow", "too-deep"):
            return plain
        return verdict_on(finding, answer)


class _Problem(ExamplesProblem):
    """The diagnosis holds an answer to just what the check does."""

    order_is_asked = True

    def __init__(self, answer: Function, check: Examples, exercise: Exercise) -> None:
        super().__init__(answer, check.examples)
        self.check, self.given = check, exercise.given_functions

    def _passes(self, outcome: Any, example: doctest.Example) -> bool:
        return self.check.passes(outcome, example)

    def _fresh_names(self) -> dict[str, Any]:
        return names_for(self.function, self.check.name, self.check.needs)


def names_for(answer: Function, name: str, needs: Sequence[str]) -> dict[str, Any]:
    """No more than they need, so that a student's own variable `list` can't spoil an example."""
    theirs = globals_of(answer)
    wanted = (each for each in ("__name__", *needs) if each in theirs)
    return {each: theirs[each] for each in wanted} | {name: answer}


def run_examples(answer: Function, request: Mapping[str, Any]) -> list[Result]:
    """What each example shows. The request doesn't say what it should."""
    results: list[Result] = []
    names, runaways = names_for(answer, request["name"], request["needs"]), 0
    with state_kept(answer):
        for source in request["examples"]:
            budget = Budget(steps=request["steps"]) if runaways < RUNAWAYS else BRIEF
            results.append(as_result(run(run_example, source, names, budget=budget)))
            runaways += results[-1].stopped == "steps"
            if results[-1].hit_backstop or (runaways and not request["every"]):
                break
    return results
