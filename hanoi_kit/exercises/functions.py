"""Checks for answers that are functions: the general diagnosis, with an author's own remarks."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict, Unpack

from hanoi_kit.diagnosis.calls.examining import examine
from hanoi_kit.diagnosis.calls.standard import Case, Function, NoAnswer, Standard, Trial
from hanoi_kit.diagnosis.calls.values import fresh
from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.exercises import methods, values
from hanoi_kit.exercises.catalog import Check
from hanoi_kit.exercises.checks import Likely, Wrong
from hanoi_kit.exercises.values import shown
from hanoi_kit.feedback.calls import verdict_on
from hanoi_kit.feedback.failures import failure, what_happened
from hanoi_kit.running import guard
from hanoi_kit.running.guard import Outcome
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.text import call_text
from recursion_tutor.wording import counted

Advice = Mapping[type[Exception] | str, str]  # for a type of error, or for a tag of mistake
Judge = Callable[..., None]  # given a result and its case, raises Wrong unless it is right

CASES_TO_RECOGNISE = 4  # a likely mistake must match the learner's results on at least this many
# Findings that are not about one result, so a likely result or a judge has nothing to add.
SETTLED = ("shared-state", "endless-recursion", "endless-loop", "too-slow", "too-deep")
NOT_GIVEN_AS = {
    "list": "printing only shows them. This exercise asks for the moves as a returned list.",
    "generator": "this exercise asks you to hand them over one at a time, with `yield`.",
}


class Options(TypedDict, total=False):
    """What an exercise may add to its standard."""

    look: str  # where to look, when no likely mistake fits
    likely: Sequence[Likely]
    errors: Advice
    recursion: bool | None  # required, forbidden or free
    allow: Collection[str]  # those of the kit's solvers and formulas that an answer may use
    keeps_arguments: bool


def meets(standard: Standard, judge: Judge | None = None, **options: Unpack[Options]) -> Check:
    """The function is right on every case of the standard, by the method that is asked for."""

    def check(function: Any) -> None:
        require_function(function)
        _require_parameters(function, standard.cases[0])
        if finding := examine(function, standard):
            with state_kept(function):
                wrong = _explained(function, standard, finding, judge, options)
            wrong.held_to = standard, options.get("recursion")
            raise wrong
        methods.require_method(
            function,
            standard,
            options.get("recursion"),
            options.get("allow", ()),
            options.get("keeps_arguments", False),
        )

    return check


def returns(
    reference: Function,
    cases: Sequence[Any],
    *,
    same: Callable[[Any, Any], bool] = values.same_result,
    **options: Unpack[Options],
) -> Check:
    """The function returns what `reference` does. A case that is no tuple is one argument.

    The reference also judges the learner's smaller calls, so it must raise on senseless ones.
    """
    return meets(Standard(_as_cases(cases), reference, same=same), **options)


def prints(reference: Function, cases: Sequence[Any], **options: Unpack[Options]) -> Check:
    """The function prints the lines that `reference` returns. Spacing and case are free."""

    def lines(*case: Any) -> list[str]:
        return list(map(str, reference(*case)))

    def same(got: Any, wanted: Any) -> bool:
        return values.same(" ".join(got), " ".join(map(str, wanted)))

    return meets(Standard(_as_cases(cases), lines, same=same, prints=True), **options)


def satisfies(judge: Judge, cases: Sequence[Any], **options: Unpack[Options]) -> Check:
    """Where many results are right: `judge(result, *arguments)` raises Wrong for the others."""
    listed = _as_cases(cases)

    def accepts(result: Any, *case: Any) -> bool | NoAnswer:
        try:
            return _objection(judge, result, case) is None
        except Exception:
            if case in listed:
                raise
            return NoAnswer.UNKNOWN  # a smaller call that makes no sense is its caller's fault

    return meets(Standard(listed, judge=accepts), judge, **options)


def solves(
    *,
    recursion: bool | None = None,
    gives: Literal["list", "generator"] | None = None,
    errors: Advice | None = None,
) -> Check:
    """The function solves the puzzle, and hands its moves over as `gives` says."""

    def check(function: Any) -> None:
        from hanoi_kit.feedback import solvers  # only solvers need to load it

        require_function(function)
        with state_kept(function):
            found = solvers.examine(function)
            methods.refuse_shortcuts(found.kit_calls)
            if not (verdict := found.verdict).passed:
                crashed = errors and verdict.status == "crashed"
                error = guard.run(function, verdict.n, *"ABC").error if crashed else None
                raise _advised(verdict, errors or {}, error)
        methods.require_solvers_method(function, found.recursed, recursion)
        if gives and found.style == "printed" or gives == "generator" and found.style != "yielded":
            did = "prints" if found.style == "printed" else "returns"
            raise Wrong(
                f"`{name_of(function)}` {did} the right moves, but {NOT_GIVEN_AS[str(gives)]}",
                f"{did}-instead",
            )

    return check


def partner(name: str, inner: Check) -> Check:
    """Check a second function that the exercise asks for, which stands beside the answer."""

    def check(function: Any) -> None:
        other = getattr(inspect.unwrap(function), "__globals__", {}).get(name)
        if not callable(other):
            raise Wrong(f"There is no function `{name}` yet, and the exercise asks for it too.")
        inner(other)

    return check


def call(function: Any, *arguments: Any, allow: Collection[str] = ()) -> Outcome:
    """Call a learner's function. Raise Wrong if it crashes, runs away or lets the kit work."""
    require_function(function)
    _require_parameters(function, arguments)
    text, outcome = call_text(function, arguments), guard.run(function, *arguments)
    methods.refuse_shortcuts(outcome.kit_calls, allow)
    if verdict := failure(outcome, text):
        raise Wrong.saying(verdict)
    return outcome


def require_function(answer: Any) -> None:
    """Raise Wrong unless the answer can be called."""
    if not callable(answer):
        raise Wrong(
            f"This exercise wants a function, and it got {shown(answer)}. "
            "Give `check` the function's name, with no brackets after it."
        )


def _require_parameters(function: Function, arguments: Case) -> None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise Wrong(
            f"The check calls `{call_text(function, arguments)}`, with "
            f"{counted(len(arguments), 'argument')}, and that doesn't fit the parameters in "
            "your `def` line. Keep the ones that the exercise asks for.",
            "parameters",
        ) from None
    except ValueError:  # some built-in functions keep their parameters to themselves
        pass


def _as_cases(cases: Sequence[Any]) -> list[Case]:
    return [case if isinstance(case, tuple) else (case,) for case in cases]


def _objection(judge: Judge, result: Any, case: Case) -> Verdict | None:
    try:
        judge(result, *case)
    except Wrong as wrong:
        return wrong.verdict
    return None


def _explained(
    function: Function, standard: Standard, finding: Finding, judge: Judge | None, options: Options
) -> Wrong:
    """The diagnosis, with what the author knows of this mistake. The more exact tag wins."""
    errors, facts = options.get("errors", {}), finding.facts
    trials = (standard.trial(function, case) for case in standard.cases)
    first = None if finding.kind in SETTLED else next((t for t in trials if not t.right), None)
    if outcome := first.outcome if first else facts.get("outcome"):
        methods.refuse_shortcuts(outcome.kit_calls, options.get("allow", ()))
    if first is None or first.outcome.stopped:
        return _advised(verdict_on(finding), errors)
    if error := first.outcome.error:
        verdict = verdict_on(finding)
        if finding.kind != "crash":  # a smaller case went wrong more quietly
            crash = what_happened(first.outcome, call_text(function, first.case, most=80))
            verdict = replace(verdict, message=f"{crash}\n\n{verdict.message}")
        return _advised(verdict, errors, error, status="crashed", mistake="crash")

    remark, tag = "", None
    if judge and (objection := _objection(judge, first.got, first.case)):
        if objection.status == "unclear":
            said = f"`{call_text(function, first.case)}` returned {shown(first.got)}."
            return Wrong.saying(replace(objection, message=f"{said} {objection.message}"))
        blamed = facts.get("got") is not None and finding.arguments is not None
        about = blamed and _objection(judge, facts["got"], finding.arguments or ())
        remark, tag = about.message if about else "", objection.mistake
    elif known := _recognise(function, standard, first, options.get("likely", ())):
        finding, remark, tag = replace(finding, kind="known-mistake"), known.message, known.tag
    verdict = verdict_on(replace(finding, facts={**facts, "remark": remark}))
    if not remark and first.got is not None and (look := options.get("look")):
        verdict = replace(verdict, message=f"{verdict.message}\n\n{look}")
    error = facts["outcome"].error if finding.kind == "crash" else None  # in a smaller case
    if first.got is None and not (tag or judge):
        return _advised(verdict, errors, error, mistake="returns-none")
    return _advised(replace(verdict, mistake=tag or verdict.mistake), errors, error)


def _advised(
    verdict: Verdict, errors: Advice, error: BaseException | None = None, **as_released: str
) -> Wrong:
    causes = type(error), as_released.get("mistake", verdict.mistake)
    if advice := next((errors[cause] for cause in errors if cause in causes), None):
        verdict = replace(verdict, message=f"{verdict.message}\n\n{advice}")
    wrong = Wrong.saying(verdict)
    wrong.as_released = as_released
    return wrong


def _recognise(
    function: Function, standard: Standard, failed: Trial, likely: Sequence[Likely]
) -> Likely | None:
    """The likely mistake that behaves as the function does, from the failed case on."""
    for tried, case in enumerate(standard.cases[standard.cases.index(failed.case) :]):
        if not likely or (len(likely) == 1 and tried >= CASES_TO_RECOGNISE):
            break
        if not (trial := standard.trial(function, case)).outcome.finished:
            return None
        likely = [each for each in likely if standard.same(trial.got, each.answer(*fresh(case)))]
    return likely[0] if likely else None
