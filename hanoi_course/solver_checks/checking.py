"""The three steps of checking a solver: run it, judge the report, and explain a failure."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_course.solver_checks.attempts import Attempt
from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.judge import judge
from hanoi_course.solver_checks.mended_line import mended_line
from hanoi_course.solver_checks.mistakes import MistakeSearch, spoiled_run
from hanoi_course.solver_checks.solver_output import attempt
from hanoi_course.solver_checks.symptoms import picture_of, symptom
from hanoi_course.solver_checks.trials import all_attempts, best_calling
from hanoi_course.solver_checks.unclear_runs import Doubt, doubt_about
from hanoi_course.solver_checks.wording import where_to_look
from recursion_tutor.diagnosis.faults import why_unfinished
from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.diagnosis.shared_state import line_that_uses
from recursion_tutor.exercises.better_guess import with_better_guess
from recursion_tutor.exercises.exercise import Exercise
from recursion_tutor.feedback.explanations import left_behind, verdict_on
from recursion_tutor.feedback.source_view import exhibit_of
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import BRIEF, CASE
from recursion_tutor.running.saved_state import State, Variable, state_kept
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.wording import counted

Report = dict[str, Any]
TOO_DEEP = 30  # no solver needs this many calls at once for 8 disks


def diagnose_solver(function: Callable[..., Any]) -> Verdict:
    report = run_solver(function)
    return explain_solver(function, report, judge_solver(name_of(function), report))


def run_solver(function: Callable[..., Any]) -> Report:
    """What the solver does, ready for `json.dumps`. It holds no verdict."""
    runs: list[Attempt] = []
    doubt: Doubt | None = Doubt("uncallable")
    with state_kept(function) as state:
        if calling := best_calling(function, state):
            runs = all_attempts(calling)
            failed = runs[-1]
            doubt = None if failed.right else doubt_about(calling, state, failed, len(runs) == 1)
    kit_calls = {name.rpartition(".")[2] for run in runs for name in run.outcome.functions}
    return {
        "runs": [run.to_json() for run in runs],
        "doubt": doubt,
        "style": runs[-1].style if runs else "printed",
        "recursed": any(run.outcome.recursed for run in runs),
        "kit_calls": sorted(kit_calls),
    }


def judge_solver(name: str, report: Report) -> Verdict:
    """Runs nobody's code. A report that makes no sense is a Lookup-, Type- or ValueError."""
    doubt = Doubt(*map(str, report["doubt"])) if report["doubt"] else None
    return judge(name, [Attempt.from_json(run) for run in report["runs"]], doubt)


def explain_solver(
    function: Callable[..., Any], report: Report, verdict: Verdict, exercise: Exercise | None = None
) -> Verdict:
    """The verdict with its particular kind of mistake, its call and its line."""
    if verdict.status not in ("wrong", "crashed"):
        return verdict
    failed, first = Attempt.from_json(report["runs"][-1]), Attempt.from_json(report["runs"][0])
    with state_kept(function) as state:
        if not (calling := best_calling(function, state)):
            return verdict
        turned = failed.pegs != first.pegs
        calling = calling.turned() if turned else calling
        calling = replace(calling, given=frozenset(exercise.given_functions if exercise else ()))
        explained = _explained(calling, state, failed, turned, exercise)
    # The judge's status stands, but for a crash that an earlier run is to blame for.
    shared = explained and explained.mistake == "shared-state"
    status = "wrong" if shared else verdict.status
    return replace(explained or verdict, status=status, function=function)


def _explained(
    calling: Calling, state: State, failed: Attempt, turned: bool, exercise: Exercise | None
) -> Verdict | None:
    if not failed.outcome.stopped and (spoiled := spoiled_run(calling, state, failed)):
        return _on_shared_state(calling, *spoiled)
    if failed.outcome.finished:
        search = MistakeSearch(calling, state, failed.n)
        if not search.run.outcome.finished:  # it is too long to record
            return None
        fault = (search.fixed_peg() or search.at_move("fixed-peg")) if turned else search.fault()
        opening = f"It works with the usual pegs, but not when called as `{failed.call}`. " * turned
        finding = search.finding(fault)
        finding = with_better_guess(exercise, calling.function, finding) if exercise else finding
        return _verdict(finding, search.run, opening + symptom(search.run))
    if failed.took_from_empty_peg:
        search = MistakeSearch(calling, state, failed.n)
        if cause := search.before_empty_peg():
            return _verdict(search.finding(cause), search.run, symptom(search.run))
    return _on_unfinished(calling, state, failed)


def _on_unfinished(calling: Calling, state: State, failed: Attempt) -> Verdict | None:
    """It crashed or was stopped, as any function may."""
    state.restore()
    # A report names no files, so run it again; but a runaway only briefly.
    run = attempt(calling, failed.n, BRIEF if failed.outcome.stopped else CASE)
    if run.outcome.finished:
        return None
    outcome = replace(run.outcome, stopped=failed.outcome.stopped, steps=failed.outcome.steps)
    if outcome.stopped and len(outcome.stack) > TOO_DEEP and not outcome.loop:
        outcome.stopped = "depth"  # only another limit came first
    if outcome.stopped == "depth" and failed.n == 1:
        search = MistakeSearch(calling, state, 1)
        if fault := search.runs_past_base_case():
            seen = f"With 1 disk, `{run.call}` kept making calls, so it was stopped."
            return _verdict(search.finding(fault), replace(run, moves=run.moves[:1]), seen)
    state.restore()
    args, kwargs, _ = calling.arguments(failed.n)
    finding = why_unfinished(calling.function, tuple(args), kwargs, outcome, calling.given)
    if finding.line and not finding.certain:
        ran = {finding.line._replace(line=number) for number in finding.lines_run}
        line, mended = mended_line(calling, state, run.n, finding.line, ran)
        facts = {**finding.facts, "mended": mended}
        finding = replace(finding, line=line, certain=mended, facts=facts)
    verdict = verdict_on(finding)
    if verdict.status == "unclear":  # the judge has already ruled out that it is only slow
        return None
    message = f"With {counted(run.n, 'disk')}, {verdict.message}"
    return replace(verdict, message=message, n=run.n, picture=picture_of(run))


def _on_shared_state(calling: Calling, run: Attempt, variable: Variable | None) -> Verdict:
    name = name_of(calling.function)
    advice = left_behind(variable and variable.name, bool(variable and variable.set is None))
    message = f"`{name}` does not start afresh each time that it is run. {symptom(run)}\n\n{advice}"
    arguments = tuple(calling.arguments(run.n)[0])
    finding = Finding("shared-state", run.call, arguments, variable and line_that_uses(variable))
    return replace(_verdict(finding, run, ""), message=message)


def _verdict(finding: Finding, run: Attempt, seen: str) -> Verdict:
    return Verdict(
        "wrong",
        f"{seen}\n\n{where_to_look(finding, run)}" if finding.facts else seen,
        finding.kind,
        run.n,
        picture=picture_of(run),
        arguments=finding.arguments,
        line=finding.line and finding.line.line,
        certain=finding.certain,
        exhibit=exhibit_of(finding),
    )
