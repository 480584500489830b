"""Looks for signs that a failed run shows nothing, as we may have called or read it wrongly."""

import ast
from inspect import ismodule
from typing import Any, NamedTuple

from hanoi_course.reading.found import Form
from hanoi_course.solver_checks.attempts import Attempt, pairs_of
from hanoi_course.solver_checks.callings import Calling, renamings
from hanoi_course.solver_checks.parameters import names_size
from hanoi_course.solver_checks.solver_output import pairs_in
from hanoi_course.solver_checks.trials import SIZES, fresh_attempt
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_trees import definition_of
from recursion_tutor.values.text import text_of


class Doubt(NamedTuple):
    reason: str  # a key of judge.DOUBTS
    subject: str = ""  # the variable, or the output, that the reason is about


def doubt_about(calling: Calling, state: State, failed: Attempt, is_first: bool) -> Doubt | None:
    if _is_blank(calling.function):
        return Doubt("blank")
    if is_first and _may_want_other_arguments(calling, state, failed):
        return Doubt("other-arguments")
    if failed.outcome.stopped:
        return None
    if board := _own_board(calling, state):
        return Doubt("own-board", board)
    if failed.outcome.error:
        return None
    runs = [fresh_attempt(calling, state, n) for n in (1, 2, 3, 4)]
    if any(run.moves for run in runs):
        misread = _may_be_misread(calling, failed, runs)
        return Doubt("unreadable", output_of(failed)) if misread else None
    if changed := [each.name for each in state.changed() if not isinstance(each.get(), int)]:
        return Doubt("changes-outside", changed[0])
    # Output that is the same whatever the pegs are can't be moves in disguise.
    given = runs[2].outcome.printed, runs[2].outcome.value
    if calling.roles and isinstance(given[1], int | str | list | None):
        turned = fresh_attempt(calling.turned(), state, 3).outcome
        is_empty = given[0] == turned.printed and text_of(given[1]) == text_of(turned.value)
    else:
        is_empty = not given[0] and text_of(given[1]) in ("None", "[]", "7")
    if is_empty and not any(map(_uses_a_module, state.functions)):
        return None
    shown = runs[2] if given[0] and not failed.outcome.printed else failed
    return Doubt("no-moves", output_of(shown))


def output_of(run: Attempt) -> str:
    """A sentence on what a run printed or gave back."""
    lines = [line.strip().replace("`", " ") for line in run.outcome.printed.strip().split("\n")[:3]]
    if shown := ", then ".join(f"`{line:.80}`" for line in lines if line):
        return f"`{run.call}` prints {shown}."
    return f"`{run.call}` prints nothing, and gives back `{text_of(run.outcome.value, 80)}`."


def _is_blank(function: Any) -> bool:
    """Whether its body has only a docstring, `...` or `pass`."""
    tree = definition_of(function)
    if not isinstance(tree, ast.FunctionDef):
        return False
    parts = (each.value if isinstance(each, ast.Expr) else each for each in tree.body)
    return all(isinstance(each, ast.Pass | ast.Constant) for each in parts)


def _may_want_other_arguments(calling: Calling, state: State, failed: Attempt) -> bool:
    """Whether the very first run may have failed because of what we passed."""
    error = failed.outcome.error
    if error and error.type in ("NameError", "UnboundLocalError"):
        return False
    if not names_size(calling.size or "") and not failed.outcome.finished:
        return len(calling.parameters) > 1 or bool(error)
    if not error or not calling.roles:
        return False
    if error.type in ("ValueError", "AssertionError"):  # as for a peg that it doesn't know
        return True
    others = (fresh_attempt(each, state, 1).outcome for each in renamings(calling))
    return any(other.error != error for other in others)


def _own_board(calling: Calling, state: State) -> str | None:
    """A variable that outlives the call, and that runs out of disks when there should be many."""
    names = [each.name for each in state.variables if isinstance(each.get(), list | dict | tuple)]
    if not names:
        return None
    outcome = fresh_attempt(calling, state, SIZES[-1]).outcome
    if not (outcome.error and outcome.error.type == "IndexError" and outcome.stack):
        return None
    line = outcome.stack[-1].code
    return next((name for name in names if name in line or not line), None)


def _may_be_misread(calling: Calling, failed: Attempt, runs: list[Attempt]) -> bool:
    """Whether what we took for its moves may well mean something else."""
    one, _, three, _ = runs
    if three.on_lists:  # we saw each disk move, whatever was printed
        return False
    if not failed.moves and (one.form == Form.STATE or three.stray in ("[]", "()")):
        return True  # the last state alone may pass for a move
    if any(not (isinstance(item, str) or is_nested(item, failed)) for item in failed.unread):
        return True
    skipped = sum(isinstance(item, str) for item in failed.unread)
    fills_gaps = len(failed.moves) + skipped == len(failed.wanted)
    if skipped and failed.moves and (fills_gaps or failed.form < Form.WORDED):
        return True  # beside plainly worded moves, other unread lines are debugging
    if len({move.disk for move in three.moves if isinstance(move.disk, str)}) > 1:
        return True  # its disks are known by letters
    if calling.peg_count < 3 and three.names_other_pegs:
        return True  # it may know its pegs by names that we didn't pass, or draw them in numbers
    # Unknown words may name the target first, and their number need not be the disk.
    backwards = [pair[::-1] for pair in three.pairs] == pairs_of(three.wanted)
    if three.form == Form.SHAPED and (three.has_right_pegs or backwards):
        return True
    lines = [sum(map(bool, run.outcome.printed.split("\n"))) for run in runs[2:]]
    return all(  # it prints a line for each move, and only some could be read
        run.style == "printed" and len(run.moves) < count == len(run.wanted)
        for run, count in zip(runs[2:], lines, strict=True)
    )


def is_nested(item: Any, run: Attempt) -> bool:
    """Whether an item among the moves is what a smaller call gave back."""
    is_empty = item is None or (isinstance(item, list | tuple) and not item)
    is_list = isinstance(item, list | tuple) and bool(pairs_in(item, run.pegs))
    return is_empty or is_list or hasattr(item, "__next__")


def _uses_a_module(function: Any) -> bool:
    """If so, its moves may go where we don't look: to a log, or a turtle."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return any(ismodule(function.__globals__.get(name)) for name in names)
