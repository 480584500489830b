"""Where there is no evidence for a line: a place to start looking, inside the call to blame."""

import ast

from recursion_tutor.diagnosis.failing_call import FailingCall
from recursion_tutor.diagnosis.statements import changes, statement_at
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.equality import equal
from recursion_tutor.values.size import size_of

RIGHT_RUNS = 5  # that are recorded, to see which lines they clear
WORK = ast.Expr, ast.Assign, ast.AugAssign, ast.Pass  # a `pass` marks work that is not done


def guess_line(failing: FailingCall) -> SourceLine | None:
    """The line that made the wrong result. Lines that no right run went through come first."""
    cleared = _lines_of_right_runs(failing)
    trail = _handed_on_by(failing)
    makers = [(call, _line_that_made_result(call, failing)) for call in trail if call.lines]
    if line := _base_case_at_fault(failing, cleared) or _return_of_a_part(failing):
        return line
    if line := _unused_assignment(failing) or _call_that_gave_a_wrong_item(failing):
        return line
    working = [
        call.at(line)
        for call in failing.suspects
        for line in call.lines
        if not hasattr(statement_at(call, line), "body")  # such a line chooses, and makes nothing
    ]
    helpers = [c for c in failing.suspects if c.is_recursive and c.defined != failing.top.defined]
    if helpers and len(trail) == 1 and helpers[-1].result is None:  # it fills in the answer
        makers = [(helpers[-1], helpers[-1].site or makers[-1][1])]
    if cleared:
        for lines in [line for _, line in makers], working:
            if new := [line for line in lines if line not in cleared]:
                return new[-1]
    if len(trail) > 1 and trail[-1].is_recursive:  # the answer is built up in the arguments
        return trail[-1].site
    return makers[-1][1] if makers else None


def _base_case_at_fault(failing: FailingCall, cleared: set[SourceLine]) -> SourceLine | None:
    """The test that let in a problem with no answer, or one that the base case doesn't fit."""
    top = failing.top
    calls = [call for call in failing.suspects if failing.is_senseless(call) and not call.children]
    if not top.children and cleared.issuperset(map(top.at, top.lines)):
        calls.append(top)
    for call in calls:
        match [statement_at(call, line) for line in call.lines[-2:]]:
            case [ast.If() as test, ast.Return() as last] if last in test.body:
                return call.at(test.lineno)
    return None


def _return_of_a_part(failing: FailingCall) -> SourceLine | None:
    """A result that is right as far as it goes lacks a statement before its `return`."""
    top, wanted = failing.top, failing.problem.expected(failing.case)
    got = failing.result.value
    if not (isinstance(got, list | str) and isinstance(wanted, list | str) and failing.trusted):
        return None
    return top.at(top.lines[-1]) if got and equal(got, wanted[: len(got)]) else None


def _unused_assignment(failing: FailingCall) -> SourceLine | None:
    """A call's last act is to assign to a parameter, which its caller never sees."""
    for call in failing.suspects:
        match statement_at(call, call.lines[-1]) if call.lines else None:
            case ast.Assign([ast.Name(name)]) if name in call.arguments:
                return call.at(call.lines[-1])
    return None


def _call_that_gave_a_wrong_item(failing: FailingCall) -> SourceLine | None:
    """Where a result joins those of several calls, the call that gave its first wrong item."""
    got, wanted = failing.result.value, failing.problem.expected(failing.case)
    parts = [c for c in failing.top.children if c.is_recursive and isinstance(c.result, list)]
    if not (isinstance(got, list) and isinstance(wanted, list) and len(parts) > 1):
        return None
    if not equal(got, [item for call in parts for item in call.result]):
        return None
    givers = (call for call in parts for _ in call.result)
    items = zip(givers, got, wanted, strict=False)
    return next((call.site for call, mine, right in items if not equal(mine, right)), None)


def _lines_of_right_runs(failing: FailingCall) -> set[SourceLine]:
    by_size = {size_of(case): case for case in failing.subject.passed}
    trees = [failing.subject.recorded(by_size[size]) for size in sorted(by_size)[:RIGHT_RUNS]]
    return {call.at(line) for tree in trees for call in tree.calls for line in set(call.lines)}


def _handed_on_by(failing: FailingCall) -> list[CallRecord]:
    """Follow the wrong result back, through the calls that only handed it on."""
    trail = [failing.top]
    while trail[-1].children and (last := trail[-1].children[-1]) in failing.suspects:
        is_made_here = last.name == "__init__" or not equal(last.result, trail[-1].result)
        if is_made_here or failing.is_senseless(last):
            break
        trail.append(last)
    return trail


def _line_that_made_result(call: CallRecord, failing: FailingCall) -> SourceLine:
    """For `return total`, the last line to change `total`. With no value, the last to do work."""
    ran = [(line, statement_at(call, line)) for line in dict.fromkeys(reversed(call.lines))]
    match ran[0][1]:
        case ast.Return(ast.Name(name)):
            lines = [line for line, statement in ran if changes(statement, name)]
        case ast.Return(ast.expr()) if failing.problem.product == "value":
            lines = []
        case _:
            lines = [line for line, each in ran if isinstance(each, WORK)]
    return call.at(lines[0] if lines else ran[0][0])
