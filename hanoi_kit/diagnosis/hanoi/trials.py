"""Tries a solver on every size, in the way of calling it that suits it best."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.setups import Setup
from recursion_tutor.running.saved_state import State

SIZES = range(1, 9)


class Trial(NamedTuple):
    """The runs of one setup, up to the first that fails."""

    runs: list[Attempt]
    turned: bool = False  # whether the last run had the pegs passed in other places

    @property
    def last(self) -> Attempt:
        return self.runs[-1]


def best_trial(setups: Iterable[Setup], state: State) -> Trial | None:
    """The first setup, unless the solver does better with another. None if there is no setup."""
    trials = _trials(setups, state)
    best = first = next(trials, None)
    if not best or not first or first.last.right or first.last.outcome.stopped:
        return first
    run, stops = first.last, 0
    numbered = any(peg.isdecimal() for peg in run.pegs)
    unread = run.outcome.error or run.foreign or not run.moves
    suspect = unread or numbered or run.setup.peg_count < 3
    if not suspect and (len(first.runs) > 1 or run.setup.settled):
        return first
    for trial in trials:
        if trial.last.right:
            return trial
        if suspect and _is_fair(trial, first) and _fit(trial) > _fit(best):
            best = trial
        stops += trial.last.outcome.stopped is not None
        if stops > 2 or trial.last.outcome.stopped in ("time", "memory"):  # too slow to go on
            break
    return best


def _trials(setups: Iterable[Setup], state: State) -> Iterator[Trial]:
    for setup in setups:
        yield (trial := _trial(setup, state))
        run = trial.last
        if run.outcome.finished and (run.foreign or not run.moves or not run.names):
            larger = Attempt(replace(setup, own_names=()), 3)
            names = tuple({str(peg) for pair in larger.pairs for peg in pair})
            if names and set(names) != set(run.known):
                yield _trial(replace(setup, own_names=names), state)
        if any(said.unlabelled and str(said.move.source).isdecimal() for said, _, _ in run.found):
            yield _trial(replace(setup, disk_last=True), state)


def _trial(setup: Setup, state: State) -> Trial:
    state.restore()
    runs = [Attempt(setup, 1)]
    for n in [*SIZES[1:], *SIZES]:
        if not runs[-1].right:
            return Trial(runs)
        runs.append(runs[-1].again(n))
    if runs[-1].right and setup.peg_count:
        for run in runs[:3]:  # a solver that ignores its pegs would have passed so far
            if not (other := run.with_pegs_turned()).right:
                return Trial([*runs, other], turned=True)
    return Trial(runs)


def _is_fair(trial: Trial, first: Trial) -> bool:
    """Another setup may hide a real mistake, so it must get further, or be what pegs need."""
    setup = trial.last.setup
    plain = setup.own_names is None and not setup.disk_last
    needed = bool(trial.last.board.moves) or (setup.peg_count == 2 and plain)
    return len(trial.runs) > len(first.runs) or needed or _is_misspelt(trial)


def _is_misspelt(trial: Trial) -> bool:
    """No argument could be the cause of a NameError."""
    return isinstance(trial.last.outcome.error, NameError)


def _fit(trial: Trial) -> tuple[int, ...]:
    """How well the setup of a failing trial suits the solver."""
    run = trial.last
    ran, setup = not run.outcome.error, run.setup
    # Numbers are often printed by other names. Letters that come out as others are a mistake.
    renamed = setup.own_names is not None and setup.peg_count
    explained = isinstance(setup.names[0], int) if renamed else not run.foreign
    moved = bool(run.moves) or _is_misspelt(trial)
    return len(trial.runs), moved, ran, ran and explained, setup.disk_last
