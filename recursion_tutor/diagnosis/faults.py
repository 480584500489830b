"""Tries a function on its cases, narrows a failure to one call, and names a line in it.

>>> from recursion_tutor.diagnosis.problem import ReferenceProblem
>>> def total(n):
...     return 1 if n == 0 else n + total(n - 1)
>>> found = find_fault(total, ReferenceProblem([(4,)], lambda n: sum(range(n + 1))))
>>> found.kind, found.call
('wrong-base-case', 'total(0)')
"""

import ast
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from recursion_tutor.diagnosis import unfinished
from recursion_tutor.diagnosis.failing_call import FailingCall, Subject, smallest_failure
from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.diagnosis.line_guess import guess_line
from recursion_tutor.diagnosis.lost_results import lost_result
from recursion_tutor.diagnosis.mend_search import Mend
from recursion_tutor.diagnosis.mended_line import best_mend, line_that_helps
from recursion_tutor.diagnosis.problem import Function, NoAnswer, Problem
from recursion_tutor.diagnosis.shared_state import line_of_variable, spoiled_by
from recursion_tutor.diagnosis.statements import (
    names_called,
    none_used,
    reads_a_memo,
    recursive_names,
    statements_around,
)
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.results import Case, Result
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import SourceLine, code_of, start_of
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import to_plain
from recursion_tutor.values.text import call_text

KINDS_OF_MEND = "lost-result", "printed-not-returned", "shared-state"


def find_fault(
    function: Function, problem: Problem, failed: tuple[Case, Result] | None = None
) -> Finding | None:
    """What is wrong with the function, or None if it is right on every case.

    `failed` is a run that was seen to fail already. If it was stopped, it is not made again.
    """
    with state_kept(function) as state:
        subject = Subject(function, problem, state)
        if not (failure := _first_failure(subject, failed)):
            return None
        case, result = failure
        subject.failed.append(case)
        if result.hit_backstop:
            return _on_backstop(subject, case, result)
        if (variables := spoiled_by(subject, case, result)) is not None:
            first = variables[0] if variables else None
            facts = {"name": first and first.name, "default": bool(first and first.set is None)}
            line = (
                line_of_variable(first, subject.recorded(problem.smallest_first[-1]))
                if first
                else None
            )
            return _finding("shared-state", subject, case, result, line, len(variables) == 1, facts)
        if result.finished and state.variables and (again := subject.afresh(case)).finished:
            # Quote what the call gives by itself, and not after the other cases.
            result = result if problem.is_right(case, again) else again
        return _explained(smallest_failure(subject, case, result))


def why_unfinished(
    function: Function,
    args: Case,
    kwargs: dict[str, Any],
    outcome: Outcome,
    given: Collection[str] = (),
) -> Finding:
    """The finding on a call that did not finish, where nothing says what it should give."""
    problem = _OneCall(args, call_text(function, args, kwargs))
    problem.given = given
    called = partial(function, **kwargs) if kwargs else function
    with state_kept(function) as state:
        subject, result = Subject(called, problem, state), Result.of(outcome, ())
        if result.hit_backstop:
            kind = "too-deep" if result.stopped == "stack" else "time-or-memory"
            return _finding(kind, subject, args, result, line=_stopped_at(result))
        return _explained(FailingCall(subject, args, result), search=False)


class _OneCall(Problem):
    def __init__(self, args: Case, text: str) -> None:
        self.cases, self._text = [args], text

    def text(self, function: Function, case: Case) -> str:
        return self._text

    def is_right(self, case: Case, result: Result) -> None:
        return None


def _first_failure(
    subject: Subject, failed: tuple[Case, Result] | None
) -> tuple[Case, Result] | None:
    problem = subject.problem
    for _ in range(2):
        for case in problem.smallest_first:
            if failed and failed[1].stopped and equal(failed[0], case):
                return case, failed[1]
            result = problem.run(subject.function, case, problem.budget(case))
            if not problem.is_right(case, result):
                return case, result
            subject.passed.append(case)
        if not subject.state.changed():  # then a second round could show nothing new
            break
    return None


def _on_backstop(subject: Subject, case: Case, result: Result) -> Finding:
    """The run shows nothing, but its first few calls may."""
    if result.stopped == "stack":
        return _finding("too-deep", subject, case, result)
    failing = FailingCall(subject, case, result)
    line, facts = unfinished.first_calls(failing) if failing.first else (None, {})
    found = _finding("time-or-memory", subject, case, result, line or _stopped_at(result))
    return replace(found, facts={**found.facts, **facts})


def _finding(
    kind: str,
    subject: Subject,
    case: Case,
    result: Result,
    line: SourceLine | None = None,
    certain: bool = False,
    facts: dict[str, Any] | None = None,
) -> Finding:
    problem = subject.problem
    got, wanted = problem.answer_in(result), problem.expected(case)
    seen = {
        "got": got,
        "wanted": None if isinstance(wanted, NoAnswer) else wanted,
        "has_wanted": not isinstance(wanted, NoAnswer),
        "product": problem.product,
        "judged": problem.has_judge or isinstance(wanted, NoAnswer),
        "reordered": _is_only_reordered(problem, case, result),
        "passed": len(subject.passed),
    }
    text = problem.text(subject.function, case)
    facts = seen | (facts or {})
    return Finding(kind, text, copy_of(tuple(case)), line, certain, facts, result=result)


def _is_only_reordered(problem: Problem, case: Case, result: Result) -> bool:
    return not problem.has_judge and problem.has_right_items(case, result)


def _explained(failing: FailingCall, search: bool = True) -> Finding:
    result = failing.result
    found = partial(_finding, subject=failing.subject, case=failing.case, result=result)
    if failing.first is None:
        kind = "wrong-result" if result.finished else "crash" if result.crashed else "endless-loop"
        return found(kind, facts={"never_began": True})
    if kind := unfinished.may_be_right(failing) or "":
        model = failing.problem.model_steps(failing.case)
        return found(kind, facts={"model_steps": model})
    kind, line, certain, facts = _kind_and_line(failing, search)
    facts |= {
        "trusted": [(call.text, to_plain(call.result)) for call in failing.trusted],
        "all_trusted": not _recursive(failing) & {call.name for call in failing.suspects[1:]},
    }
    if line and (around := _statements(failing, line)):
        facts["gives_none"] = none_used(around[-1])
    facts["base_is_right"] = certain and _base_case_is_cleared(failing, line, facts)
    ran = (each for each in failing.suspects if line and each.defined[::2] == line[::2])
    return replace(
        found(kind, line=line, certain=certain and line is not None, facts=facts),
        tree=failing.rows(),
        lines_run=tuple(sorted({number for call in ran for number in call.lines})),
    )


def _kind_and_line(
    failing: FailingCall, search: bool
) -> tuple[str, SourceLine | None, bool, dict[str, Any]]:
    """A mend is the best evidence. Next is a loss or an error that was seen, and last a guess."""
    result = failing.result
    loss = lost_result(failing)
    found = best_mend(failing, only_likely=bool(loss and loss.certain)) if search else None
    mend, is_singled_out = found or (None, False)
    if loss and (not mend or mend.line == loss.line or loss.certain and not is_singled_out):
        helping = (
            None
            if mend or loss.certain or "ran_off" not in loss.facts
            else line_that_helps(failing)
        )
        return loss.kind, helping or loss.line, loss.certain or is_singled_out, loss.facts
    if _order_may_be_free(failing) and not (mend and mend.share == 1):
        return "wrong-result", None, False, {"order_may_be_free": True}
    line, certain = None, False
    facts: dict[str, Any] = {}
    if result.crashed:
        kind, (line, certain, facts) = "crash", unfinished.crash(failing)
    elif result.stopped == "depth":
        kind, (line, certain, facts) = "endless-recursion", unfinished.endless_recursion(failing)
    elif result.stopped:
        kind, line = "endless-loop", _stopped_at(result)
    elif mend is None:
        line = guess_line(failing)
    if search and not (mend or certain):
        line = line_that_helps(failing) or line
    if mend and certain and _is_a_test(failing, mend.line):
        # No base case catches this problem: the error's line shows that, and the test is named too.
        facts["also"] = tuple(mend.line)
    elif mend:
        line, certain = mend.line, is_singled_out
        facts |= {"mended": True, "sign": mend.sign}
        has_result = mend.sign == "shared-state" or _gives_a_value(failing)
        if mend.sign in KINDS_OF_MEND and has_result and not result.stopped:
            return mend.sign, line, certain, facts
    if result.finished:
        kind = _base_case_or_step(failing, line)
        facts["recursed"] = any(c.name in _recursive(failing) for c in failing.top.children)
        is_base = certain and kind == "wrong-base-case"
        facts["step_is_right"] = bool(is_base and mend and _step_is_cleared(failing, mend))
    return kind, line, certain, facts


def _gives_a_value(failing: FailingCall) -> bool:
    """Where the job is to print or to work in place, no result is lost."""
    if failing.problem.product == "shown":  # a doctest doesn't say, but a stray None tells
        return "None" not in failing.result.printed.splitlines()
    return failing.problem.product == "value"


def _order_may_be_free(failing: FailingCall) -> bool:
    """Only the order is wrong, and the job is not to rearrange an argument, as a sort's is."""
    problem, case = failing.problem, failing.case
    if not _is_only_reordered(problem, case, failing.result) or problem.product == "arguments":
        return False
    if problem.order_is_asked:
        return False
    got = to_plain(failing.top.result)
    return not any(isinstance(got, list) and equal(got, each, any_order=True) for each in case)


def _stopped_at(result: Result) -> SourceLine | None:
    return result.loop or next(reversed(result.stack), None)


def _statements(failing: FailingCall, line: SourceLine) -> list[ast.stmt]:
    call = next((each for each in failing.tree.calls if each.defined[::2] == line[::2]), None)
    return statements_around(call, line.line) if call else []


def _is_a_test(failing: FailingCall, line: SourceLine) -> bool:
    return any(isinstance(s, ast.If) and s.lineno == line.line for s in _statements(failing, line))


def _recursive(failing: FailingCall) -> set[str]:
    codes = filter(None, map(code_of, failing.subject.state.functions))
    starts = {*map(start_of, codes), *(call.defined for call in failing.tree.calls)}
    return recursive_names(starts) | {call.name for call in failing.tree.calls if call.is_recursive}


def _base_case_or_step(failing: FailingCall, line: SourceLine | None) -> str:
    """A line is in a base case if only calls that made no smaller call ran it, outside any loop."""
    recursive, model_recurses = (
        _recursive(failing),
        failing.problem.needs_smaller_call(failing.case),
    )
    if not recursive or line is None:
        return "wrong-step" if model_recurses else "wrong-result"
    ran = [c for c in failing.suspects if c.defined[::2] == line[::2] and line.line in c.lines]
    are_leaves = all(not recursive & {each.name for each in call.descendants()} for call in ran)
    around = _statements(failing, line)
    in_loop = any(isinstance(each, ast.For | ast.While) for each in around)
    is_cut_short = model_recurses and ran == [failing.top] and not _is_a_test(failing, line)
    is_other = in_loop or is_cut_short or any(map(reads_a_memo, around))
    is_base = ran and are_leaves and line.function in recursive and not is_other
    return "wrong-base-case" if is_base else "wrong-step"


def _step_is_cleared(failing: FailingCall, mend: Mend) -> bool:
    """Larger cases pass once a base case's own result is mended, so they take right steps."""
    top, around = failing.top, _statements(failing, mend.line)
    # That shows nothing of a step that leans on a helper or an accumulator.
    is_plain = mend.line[::2] == top.defined[::2] and len(top.args) == len(failing.case)
    # A wrong test may send the step a problem that it can't solve.
    if not is_plain or mend.share < 1 or mend.in_test:
        return False
    is_apart = len(around) > 1 and isinstance(around[-2], ast.If)
    return is_apart and not _recursive(failing) & names_called(around[-1])


def _base_case_is_cleared(
    failing: FailingCall, line: SourceLine | None, facts: dict[str, Any]
) -> bool:
    """No base case that this call reached ran the faulty line, and none is seen to be wrong."""
    calls = [each for each in failing.top.descendants() if each.defined == failing.top.defined]
    leaves = [c for c in calls if not any(each.is_recursive for each in c.descendants())]
    if not (line and leaves and failing.result.finished and facts["all_trusted"]):
        return False
    if not all(failing.is_right(call) and line.line not in call.lines for call in leaves):
        return False
    runs = ((case, failing.subject.afresh(case)) for case in failing.problem.smallest_first)
    return all(run.recursed or failing.problem.is_right(case, run) for case, run in runs)
