"""Finds where moves were made, or should have been, and never reached the answer."""

import ast
import sys
from collections import Counter
from functools import partial
from inspect import isgeneratorfunction
from typing import Any

from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.move_origins import TracedRun, last_line
from hanoi_course.solver_checks.solver_output import attempt, pairs_in
from hanoi_course.solver_checks.three_steps import Fault
from recursion_tutor.diagnosis.statements import names_called, statement_at
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, place_of
from recursion_tutor.running.source_trees import definition_at


def unstarted_generator(traced: TracedRun, calling: Calling, state: State) -> Fault | None:
    """A line that ran and calls a generator function, although no call began there."""
    calls = traced.tree.calls
    generators = {call.name for call in calls if call.is_generator}
    started = {call.site for call in calls}
    watched = _lines_that_make_generators(calling, state, traced.attempt.n) if generators else ()
    for call in calls if generators else ():
        tree = definition_at(call.defined)
        nodes = [n for n in ast.walk(tree) if isinstance(n, ast.Call)] if tree else []
        written = {call.at(node.lineno) for node in nodes if names_called(node) & generators}
        for line in map(call.at, call.lines):
            if (line in written or line in watched) and line not in started:
                return Fault("lost-result", "unstarted", call, line, {})
    return None


def _lines_that_make_generators(calling: Calling, state: State, n: int) -> set[SourceLine]:
    """For a solver with no source: run it with a stand-in for each generator that it names."""
    lines = set()

    def noted(function: Any, *args: Any, **kwargs: Any) -> Any:
        lines.add(place_of(sys._getframe(1)))
        return function(*args, **kwargs)

    state.restore()
    for variable in state.variables:
        if variable.set and isgeneratorfunction(function := variable.get()):
            variable.set(partial(noted, function))
    attempt(calling, n, BRIEF)
    state.restore()
    return lines


def dropped_result(traced: TracedRun) -> Fault | None:
    """A call that gave back moves which its caller did not pass on."""
    run = traced.attempt
    moves = {call: pairs_in(call.result, run.pegs) for call in traced.tree.calls}
    for call, kept in moves.items():
        parts = {child: moves[child] for child in call.children}
        if len(kept) <= sum(map(len, parts.values())):  # or else it may have renamed them
            for child, part in parts.items():
                if Counter(part) - Counter(kept) and not (kept and part[: len(kept)] == kept):
                    return _loss(call, child)
    return None


def _loss(call: CallRecord, child: CallRecord) -> Fault:
    """Only a call that stands alone on its line is seen to lose its moves there."""
    statement = statement_at(call, child.site.line) if child.site else None
    facts = {"step": child.text}
    match statement:
        case ast.Assign([ast.Name(name)], ast.Call()):
            return Fault(
                "lost-result", "kept-unused", call, last_line(call), facts | {"name": name}
            )
        case ast.Expr(ast.Call() as alone) if len(names_called(alone)) == 1:
            return Fault("lost-result", "dropped", call, child.site, facts)
    return Fault("lost-result", "not-passed-on", call, child.site, facts)


def no_moves(traced: TracedRun) -> Fault:
    """Why a solver gives no move with any number of disks."""
    calls, run = traced.tree.calls, traced.attempt
    for call in calls:
        if fault := returns_too_soon(call):
            return fault
    root = calls[0] if calls else None
    for name, items in traced.lists:
        if 0 < len(items) <= len(pairs_in(items, run.pegs)):
            return Fault("no-moves", "kept-inside", root, None, {"name": name})
    if line := _output_never_reached(calls):
        return Fault("no-moves", "never-runs", root, line, {})
    return Fault("no-moves", "silent", root, None, {})


def _output_never_reached(calls: list[CallRecord]) -> SourceLine | None:
    """A line that prints or yields, if the solver has some and none of them ran."""
    lines = {
        call.at(node.lineno)
        for call in {each.defined: each for each in calls}.values()
        for node in ast.walk(definition_at(call.defined) or ast.Pass())
        if isinstance(node, ast.Yield)
        or isinstance(node, ast.Call)
        and "print" in names_called(node)
    }
    ran = {call.at(number) for call in calls for number in call.lines}
    return None if lines & ran else min(lines, default=None)


def returns_too_soon(call: CallRecord) -> Fault | None:
    """The call ended at a `return` above lines, in the same block, that use its arguments."""
    tree = definition_at(call.defined)
    for node in ast.walk(tree) if tree else ():
        for block in getattr(node, "body", []), getattr(node, "orelse", []):
            for i, first in enumerate(block if isinstance(block, list) else []):
                if isinstance(first, ast.Return) and first.lineno in call.lines:
                    for then in block[i + 1 :]:
                        if any(getattr(n, "id", "") in call.arguments for n in ast.walk(then)):
                            line, facts = call.at(first.lineno), {"skipped": then.lineno}
                            return Fault("no-moves", "returns-too-soon", call, line, facts)
    return None
