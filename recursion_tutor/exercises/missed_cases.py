"""The verdict on a case that a function missed, with what the exercise's author knows of it."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.exercise import Exercise, Likely, objection, shown, written_call
from recursion_tutor.exercises.model_calls import model_of
from recursion_tutor.exercises.tips import advised
from recursion_tutor.feedback.failures import failure
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import MODEL
from recursion_tutor.running.results import Case, Result, result_of
from recursion_tutor.values.copies import copy_of

if TYPE_CHECKING:
    from recursion_tutor.exercises.cases import Cases

WRONG_RESULT = "wrong-result"
CASES_TO_RECOGNISE = 4  # a likely mistake must match the answer's results on at least this many
SYMPTOMS = {
    "value": "{call} returned {got}.",
    "lines": "{call} printed the lines {got}.",
    "arguments": "{call} left what it was given as {got}.",
}


def verdict_on_miss(
    check: "Cases", exercise: Exercise, number: int, results: list[Result]
) -> Verdict:
    """This works from the results alone."""
    case, result = check.cases[number], results[number]
    call = written_call(exercise.name, case)
    if check.too_slow and result.stopped in ("steps", "depth", "yields"):
        return _too_slow(check, exercise, case, result)
    if verdict := failure(result, call.strip("`")):
        return verdict
    got = check.problem.answer_in(result)
    symptom = SYMPTOMS[check.problem.product].format(call=call, got=_shown(check, got))
    if check.custom_judge and (said := objection(check.custom_judge, got, *copy_of(case))):
        message = said.message if check.own_words else f"{symptom} {said.message}"
        return replace(said, message=message, mistake=said.mistake or WRONG_RESULT)
    wanted = _shown(check, check.problem.expected(case))
    right = f"One right result is {wanted}." if check.accepts else f"It should be {wanted}."
    if check.any_order and not check.accepts:
        right = f"It should be {wanted}, in any order."
    if known := _recognised(check, number, results):
        return Verdict("wrong", f"{symptom} {right} {known.message}", known.tag)
    return Verdict("wrong", f"{symptom} {right}", WRONG_RESULT)


def _shown(check: "Cases", answer: Any) -> str:
    is_one_argument = check.problem.product == "arguments" and len(answer) == 1
    return shown(answer[0] if is_one_argument else answer)


def diagnosed(
    check: "Cases",
    exercise: Exercise,
    answer: Function,
    number: int,
    results: list[Result],
    judged: Verdict,
) -> Verdict:
    """The diagnosis's call and line, with the author's remark where it is true of that call."""
    from recursion_tutor.diagnosis.faults import find_fault  # a right answer needs none of these
    from recursion_tutor.exercises.better_guess import with_better_guess
    from recursion_tutor.feedback.explanations import verdict_on

    finding = find_fault(answer, check.problem, (check.cases[number], results[number]))
    if finding is None or finding.result.hit_backstop:
        return _advised(check, answer, judged, results[number], judged.mistake == WRONG_RESULT)
    result, remark, tag = finding.result, "", None
    is_left_over = "name" in finding.facts  # an earlier run spoilt this one
    if result.finished and results[number].finished and not is_left_over:
        known = _recognised(check, number, results)
        remark = _remark(check, known, check.problem.answer_in(result), finding.arguments or ())
        tag = judged.mistake if judged.mistake != WRONG_RESULT else None
    found = verdict_on(with_better_guess(exercise, answer, finding), answer, remark)
    is_another_sort = results[number].crashed != result.crashed
    found = replace(found, mistake=judged.mistake if is_another_sort else tag or found.mistake)
    if check.own_words and remark:
        return replace(found, message=remark)
    found = _advised(
        check, answer, found, result, not (remark or finding.facts.get("step_is_right"))
    )
    # The smallest failure may be of another sort than the one that decided the verdict.
    if (tag and not remark) or is_another_sort:
        return replace(found, message=f"{judged.message}\n\n{found.message}")
    return found


def _remark(check: "Cases", known: Likely | None, got: Any, case: Case) -> str:
    with suppress(Exception):  # the author's functions may refuse a smaller call
        if check.custom_judge and (said := objection(check.custom_judge, got, *copy_of(case))):
            return said.message
        if known and check.is_same(got, known.answer(*copy_of(case))):
            return known.message
    return ""


def _recognised(check: "Cases", first: int, results: list[Result]) -> Likely | None:
    """The likely mistake that behaves as the answer does, from its first failure on."""
    likely = check.likely
    for tried, (case, result) in enumerate(zip(check.cases[first:], results[first:], strict=False)):
        if not likely or (len(likely) == 1 and tried >= CASES_TO_RECOGNISE):
            break
        if not result.finished:
            return None
        got = check.problem.answer_in(result)
        likely = [each for each in likely if check.is_same(got, each.answer(*copy_of(case)))]
    return likely[0] if likely else None


def _too_slow(check: "Cases", exercise: Exercise, case: Case, result: Result) -> Verdict:
    call = written_call(exercise.name, case)
    sentences = ["It is right on the small cases, but too slow to finish a large one."]
    if result.stopped == "depth":
        sentences.append(f"{call} was stopped {check.problem.budget(case).depth:,} calls deep.")
    else:
        sentences.append(f"{call} was stopped after {result.steps:,} calls and lines.")
    if (model := model_of(exercise)) and (run := result_of(model, case, MODEL)).finished:
        sentences.append(f"The model answer takes {run.steps:,} calls and lines.")
    return Verdict("wrong", f"{' '.join(sentences)}\n\n{check.too_slow}", "too-slow")


def _advised(
    check: "Cases", answer: Function, verdict: Verdict, result: Result, look: bool
) -> Verdict:
    gave_a_value = result.finished and check.problem.answer_in(result) is not None
    look = look and gave_a_value and verdict.mistake != "shared-state"
    return advised(verdict, answer, result, check.tips, check.look if look else "")
