"""The verdict on any recursion, beside a reference or beside its own doctests."""

import inspect
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from recursion_tutor.diagnosis.doctests import ExamplesProblem, examples_in
from recursion_tutor.diagnosis.faults import find_fault
from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.diagnosis.problem import BadCase, Function, ReferenceProblem
from recursion_tutor.feedback.explanations import verdict_on
from recursion_tutor.feedback.failures import failure, what_happened
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.values.size import is_nested_beyond
from recursion_tutor.values.text import call_text
from recursion_tutor.wording import counted

MAX_CASES = 1000
MAX_NESTING = 5000  # twice the room for calls


def diagnose_like(function: Function, like: Any, cases: Any, any_order: bool = False) -> Verdict:
    """Hold a function to one that is known to be right."""
    if like is None or cases is None:
        raise TypeError(
            "Give both `like`, a function that is known to be right, and `cases`, the arguments "
            "to try: diagnose(mine, like=math.factorial, cases=[(0,), (4,)])."
        )
    check_function(like, "like=math.factorial")
    problem = ReferenceProblem(_as_cases(cases), like, any_order=any_order)
    try:
        with state_kept(like):
            finding = find_fault(function, problem)
    except BadCase as bad:
        trouble = what_happened(bad.result, call_text(like, bad.case), ask=False).replace("`", "")
        raise ValueError(
            f"The function given as `like` must have a result for every case. {trouble} "
            "A case is a tuple of arguments, such as (4,)."
        ) from None
    if finding:
        return _verdict(finding, function)
    tried = counted(len(problem.cases), "case")
    return Verdict("right", f"`{name_of(function)}` agrees with `{name_of(like)}` on {tried}.")


def _verdict(finding: Finding, function: Function) -> Verdict:
    verdict = verdict_on(finding, function)
    if finding.facts.get("order_may_be_free"):
        tip = "If the order doesn't matter, add `any_order=True`."
        return replace(verdict, message=f"{verdict.message}\n\n{tip}")
    return verdict


def _as_cases(cases: Any) -> list[Case]:
    if isinstance(cases, str) or not isinstance(cases, Iterable):
        raise TypeError(f"cases must be a list of tuples, like [(0,), (4,)], not {cases!r:.60}.")
    listed = list(islice(cases, MAX_CASES + 1))
    if not 0 < len(listed) <= MAX_CASES:
        raise ValueError(f"Give from 1 to {MAX_CASES:,} cases, like [(0,), (4,)].")
    listed = [case if isinstance(case, tuple) else (case,) for case in listed]
    if any(inspect.isgenerator(argument) for case in listed for argument in case):
        raise TypeError("A case is run many times, and a generator only once. Give a list instead.")
    if is_nested_beyond(listed, MAX_NESTING):
        raise ValueError(f"A case is nested more than {MAX_NESTING:,} deep. Give a smaller one.")
    return listed


def diagnose_examples(function: Function, any_order: bool = False) -> Verdict | None:
    """Hold a function to the examples in its docstring. None if no example calls it."""
    name = name_of(function)
    try:
        examples = examples_in(inspect.getdoc(function) or "")
    except ValueError as error:
        return Verdict("unclear", f"The examples in the docstring can't be read: {error}")
    if not any(name in example.source for example in examples):
        return None
    problem = ExamplesProblem(function, examples, any_order)
    if not (failed := problem.first_failure()):
        tried = counted(len(examples), "example")
        return Verdict("right", f"`{name}` agrees with the {tried} in it.")
    number, result = failed
    text = " ".join(examples[number].source.split())
    if result.crashed and not result.stack:
        advice = "That is in the docstring's example itself. Mend the example, and try again."
        return Verdict("unclear", f"{what_happened(result, text)} {advice}", "bad-example")
    problem.find_cases()
    if finding := find_fault(function, problem, (problem.cases[number], result)):
        return _verdict(finding, function)
    message = f"After the examples above it, `{text}` does not give what the docstring shows."
    return failure(result, text) or Verdict("wrong", message, "wrong-result")
