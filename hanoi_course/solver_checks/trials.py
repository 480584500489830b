"""Finds the way of calling a solver that suits it, and then tries it on every size."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from hanoi_course.reading.peg_names import family_of
from hanoi_course.solver_checks.attempts import Attempt
from hanoi_course.solver_checks.callings import Calling, callings
from hanoi_course.solver_checks.parameters import names_size
from hanoi_course.solver_checks.solver_output import attempt
from recursion_tutor.running.budgets import BRIEF, Budget
from recursion_tutor.running.saved_state import State

SIZES = range(1, 9)
FEW = range(1, 4)  # also tried with the pegs in other roles, in case the solver ignores them


class Fit(NamedTuple):
    """How well a way of calling suits a solver. The greater is the better."""

    passed: int  # runs, before the first that fails
    right_pegs: bool  # in that one
    suits: bool  # nothing in that one looks like the fault of our arguments
    keeps_names: bool


def all_attempts(calling: Calling) -> list[Attempt]:
    """Every run up to the first that fails, with nothing put back in between."""
    attempts = []
    for way, n in cases(calling, [*SIZES, *SIZES]):
        attempts.append(attempt(way, n))
        if not attempts[-1].right:
            break
    return attempts


def fresh_attempt(calling: Calling, state: State, n: int, budget: Budget = BRIEF) -> Attempt:
    state.restore()
    return attempt(calling, n, budget)


def cases(calling: Calling, sizes: Iterable[int]) -> list[tuple[Calling, int]]:
    turned = [(calling.turned(), n) for n in FEW] if calling.roles else []
    return [(calling, n) for n in sizes] + turned


def best_calling(function: Callable[..., Any], state: State) -> Calling | None:
    """The likeliest way to call it, unless it does better with another. None if there is no way."""
    best: tuple[Fit, Calling] | None = None
    for likely in callings(function):
        is_sure = not best and names_size(likely.size or "")
        if is_sure and fresh_attempt(likely, state, 1).outcome.stopped:
            best = Fit(0, False, True, True), likely  # every other way would only run away too
            break
        state.restore()
        larger = attempt(likely, FEW[-1], BRIEF, expect_pegs=bool(likely.roles))
        calling = _with_own_names(likely, larger, state)
        runs = enumerate(fresh_attempt(way, state, n) for way, n in cases(calling, FEW))
        passed, failed = next(((i, run) for i, run in runs if not run.right), (0, None))
        if not failed:
            best = Fit(passed, True, True, True), calling
            break
        known = bool(calling.own_names or larger.moves and not larger.names_other_pegs)
        misspelt = bool(failed.outcome.error and failed.outcome.error.type == "NameError")
        known = known or (passed > 0 and calling.peg_count == 3)
        suits = known or misspelt or (not best and not larger.outcome.error and not larger.moves)
        fit = Fit(passed, failed.has_right_pegs, suits, suits and not calling.own_names)
        # An unusual order of pegs, or needless numbers for them, could explain a mistake away.
        needless = best and best[0].keeps_names and {*calling.names} != {*best[1].names}
        if not best or (fit > best[0] and calling.usual_order and not needless):
            best = fit, calling
        if is_sure and failed.outcome.stopped and not failed.outcome.hit_backstop:
            break
    state.restore()
    return best[1] if best else None


def _with_own_names(calling: Calling, larger: Attempt, state: State) -> Calling:
    """A solver may take no pegs, or show them by other names, such as peg 0 as A."""
    if calling.roles:
        as_given = len(larger.moves) >= len(larger.wanted) and not larger.names_other_pegs
        if as_given or calling.pegs_as != "names" or not larger.outcome.finished:
            return calling
        state.restore()
        larger = attempt(calling, larger.n, BRIEF, expect_pegs=False)
    used = list(dict.fromkeys(str(peg) for pair in larger.pairs for peg in pair))
    if not used or (calling.roles and (len(used) != 3 or {*used} == {*calling.pegs})):
        return calling
    names = list(dict.fromkeys([*used[:3], *family_of(*used[:3]), *calling.pegs]))[:3]
    # The one move for one disk shows which peg is the source, and which the target.
    moves = fresh_attempt(replace(calling, own_names=tuple(names)), state, 1).moves
    moves = [move for move in moves if {*move[1:]} <= {*names}] or larger.moves
    ends = [str(moves[0].source), *(str(move.target) for move in reversed(moves)), *names]
    source, target, spare = [peg for peg in dict.fromkeys(ends) if peg in names]
    return replace(calling, own_names=(source, spare, target))
