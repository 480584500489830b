"""Tries a solver, and finds the first thing that goes wrong with it, or that we can't tell."""

import dis
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_course.reading.roles import names_size
from hanoi_kit.diagnosis.calls.leftovers import left_behind
from hanoi_kit.diagnosis.calls.stops import why_unfinished
from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.mistakes import Inquiry
from hanoi_kit.diagnosis.hanoi.setups import forms_of, setups
from hanoi_kit.diagnosis.hanoi.trials import SIZES, Trial, best_trial
from hanoi_kit.running.outcome import Outcome
from recursion_tutor.running.saved_state import State, Variable, state_kept
from recursion_tutor.running.source_lines import code_of

DOING_NOTHING = ("RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_")
TOO_DEEP = 30  # no solver needs this many calls at once for 8 disks
FEW = 3  # with so few disks, only an endless loop uses up its lines


def examine_solver(function: Callable[..., Any]) -> tuple[Finding | None, list[Attempt]]:
    """The finding, or None for a right solver; and the runs that were made.

    Unless it can't be called, a finding's facts hold the failing `run`.
    """
    with state_kept(function) as state:
        trial = best_trial(setups(function), state)
        return (_finding(trial, state), trial.runs) if trial else (Finding("uncallable"), [])


def _finding(trial: Trial, state: State) -> Finding | None:
    run = trial.last
    if run.right:
        doubtful = next((each for each in trial.runs[::-1] if each.doubt and each.n <= 3), None)
        doubtful = doubtful or next((each for each in trial.runs if each.doubt), None)
        return Finding("doubtful-line", facts={"run": doubtful}) if doubtful else None
    if _is_blank(run):
        return Finding("blank", facts={"run": run})
    if not run.outcome.stopped and (found := _own_board(run, state) or _shared_state(trial, state)):
        return found
    # On lists, wrong pegs often end in taking a disk from an empty one. The pegs are the cause.
    if run.board.moves and isinstance(run.outcome.error, IndexError):
        found = Inquiry(run, state).wrong_step()
        if found and ("got" in found.facts or found.facts["size"] == 0):
            return found
    if not run.outcome.finished:
        state.restore()
        outcome = run.outcome
        if outcome.stopped and outcome.depth > TOO_DEEP and not outcome.loop:
            outcome = replace(outcome, stopped="depth")  # only another limit came first
        found = why_unfinished(run.setup.function, *_call_of(run), outcome)
        if found.kind == "endless-loop" and not found.facts["stuck"] and _may_be_slow(run):
            return Finding("too-slow", facts={"run": run})
        kind = "misfit" if len(trial.runs) == 1 and _is_our_doing(run, state) else found.kind
        return replace(found, kind=kind, facts={**found.facts, "run": run})
    inquiry = Inquiry(run, state)
    if trial.turned:
        found = inquiry.fixed_peg() or inquiry.blame_move("fixed-peg")
        return replace(found, facts={**found.facts, "turned": True})
    return inquiry.finding()


def _call_of(run: Attempt) -> tuple[tuple[Any, ...], dict[str, Any]]:
    args, kwargs, _ = run.setup.arguments(run.n)
    return tuple(args), kwargs


def _is_blank(run: Attempt) -> bool:
    """Whether the body is only `...` or `pass`."""
    code, value = code_of(run.setup.function), run.outcome.value
    if not code or not run.outcome.finished or not (value is None or value is ...):
        return False
    return all(step.opname.startswith(DOING_NOTHING) for step in dis.get_instructions(code))


def _may_be_slow(run: Attempt) -> bool:
    """Whether a run that was stopped might have ended well. With fewer disks, it did."""
    busy = run.outcome.stopped == "time" or (run.outcome.stopped == "lines" and run.n > FEW)
    return busy and run.n > 1 and len(run.moves) <= len(run.wanted)


def _is_our_doing(run: Attempt, state: State) -> bool:
    """Whether an error may come from our arguments: with other pegs, something else happens."""

    def trouble(outcome: Outcome) -> tuple[Any, ...]:
        error = outcome.error
        about_type = isinstance(error, TypeError | AttributeError)
        return repr(error) if about_type else type(error), outcome.stack[-1:]

    if not run.outcome.error or isinstance(run.outcome.error, NameError):
        return False
    state.restore()
    others = (Attempt(each, 1) for each in forms_of(run.setup) if each.pegs_as == "names")
    differs = any(trouble(other.outcome) != trouble(run.outcome) for other in others)
    return differs or not names_size(run.setup.size or "")


def _own_board(run: Attempt, state: State) -> Finding | None:
    """A solver that takes its disks from lists of its own suits only one number of disks."""
    state.restore()
    if not any(isinstance(v.get(), list | dict | tuple) for v in state.variables):
        return None
    error = run.again(max(run.n, 3)).outcome.error
    if state.changed() and not error:
        state.restore()
        error = run.again(SIZES[-1]).outcome.error
    changed = [variable for variable in state.changed() if not isinstance(variable.get(), int)]
    state.restore()
    if isinstance(error, IndexError) and (board := next((v for v in changed if v.get()), None)):
        return Finding("own-board", facts={"run": run, "name": board.name})
    return None


def _shared_state(trial: Trial, state: State) -> Finding | None:
    """Whether a run fails only for what an earlier one left behind."""
    run, first = trial.last, trial.runs[0]
    state.restore()
    second = run.again(run.n)
    if second.right:
        variable = _culprit(state)
        return _spoiled(run if (again := first.again(1)).right else again, variable)
    if variable := left_behind(state, lambda: run.again(run.n).pairs):
        return _spoiled(run, variable)
    if second.pairs != run.pairs:  # it keeps something where we can't see it
        return _spoiled(run, None)
    state.restore()
    for memo in state.filled():  # from before we were called
        state.restore()
        memo.get().clear()
        if run.again(run.n).right:
            return _spoiled(run, memo)
    # A memo or a cache may spoil even a first run. It shows with one disk on other pegs.
    state.restore()
    for _ in range(4 if first.right and first.names else 0):
        if not (first := first.with_pegs_turned()).right:
            variable = _culprit(state)
            state.restore()
            return _spoiled(first, variable) if first.again(1).right else None
    return None


def _culprit(state: State) -> Variable | None:
    """A counter of calls changes too, so prefer what can hold moves."""
    return min(state.changed(), key=lambda each: isinstance(each.get(), int), default=None)


def _spoiled(run: Attempt, variable: Variable | None) -> Finding:
    name, default = (variable.name, variable.set is None) if variable else (None, False)
    facts = {"run": run, "name": name, "default": default}
    return Finding("shared-state", None, variable and variable.place, facts, _call_of(run)[0])
