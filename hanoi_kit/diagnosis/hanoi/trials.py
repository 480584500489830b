"""Tries a solver on every size, with pegs named in the way that suits it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hanoi_kit.diagnosis.hanoi.attempts import Attempt
from hanoi_kit.diagnosis.hanoi.setups import Setup, setups

SIZES = range(1, 9)


class Trial(NamedTuple):
    """The runs of one setup, up to the first that fails."""

    runs: list[Attempt]
    turned: bool = False  # whether the last run had the pegs passed in other places

    @property
    def last(self) -> Attempt:
        return self.runs[-1]


def best_trial(function: Callable[..., Any]) -> Trial:
    """A solver may need its pegs as numbers, or by certain names. If it seems to, try those."""
    trials = _trials(function)
    best = first = next(trials)
    run = first.last
    numbered = any(peg.isdecimal() for peg in run.pegs)
    suspect = run.outcome.error or run.foreign or numbered or not run.moves
    if run.right or run.outcome.stopped or not suspect:
        return first
    for trial in trials:
        if trial.last.right:
            return trial
        if _is_fair(trial, first) and _fit(trial) > _fit(best):
            best = trial
        if trial.last.outcome.stopped in ("time", "memory"):  # too slow to keep trying
            break
    return best


def _trials(function: Callable[..., Any]) -> Iterator[Trial]:
    for setup in setups(function):
        yield (trial := _trial(setup))
        run = trial.last
        if setup.peg_count and run.outcome.finished and (run.foreign or not run.moves):
            yield _trial(replace(setup, own_names=True))
        if any(said.unlabelled and str(said.move.source).isdecimal() for said, _, _ in run.found):
            yield _trial(replace(setup, disk_last=True))


def _trial(setup: Setup) -> Trial:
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
    """Other names may hide a real crash, so they must get further, or be what two pegs need."""
    setup = trial.last.setup
    plain = not setup.own_names and not setup.disk_last
    return len(trial.runs) > len(first.runs) or (setup.peg_count == 2 and plain)


def _fit(trial: Trial) -> tuple[bool, ...]:
    """How well the setup of a failing trial suits the solver."""
    run = trial.last
    ran = not run.outcome.error
    # Numbers are often printed by other names. Letters that come out as others are a mistake.
    explained = isinstance(run.setup.names[0], int) if run.setup.own_names else not run.foreign
    return trial.turned, ran and bool(run.moves), ran and explained, run.setup.disk_last


def spoiled_run(trial: Trial, repeat: Attempt) -> Attempt | None:
    """The smallest run that an earlier one has spoiled. `repeat` is the failing run, made again."""
    first, run = trial.runs[0], trial.last
    if run.outcome.stopped:
        return None
    if first.right and not (again := first.again(1, record=True)).right:
        return again
    passed_before = not trial.turned and len(trial.runs) > len(SIZES)
    same = repeat.pairs == run.pairs and repeat.outcome.finished == run.outcome.finished
    spoiled = passed_before or not same or _changes_its_cache(repeat) or _remembers_n_alone(first)
    return repeat if spoiled else None


def _changes_its_cache(run: Attempt) -> bool:
    """Whether a memoised solver adds to a list that its cache holds."""
    if not (run.recorder and hasattr(run.setup.function, "cache_clear")):
        return False
    results = run.recorder.results.values()
    return any(length is not None and len(value) != length for value, length in results)


def _remembers_n_alone(run: Attempt) -> bool:
    """Whether a cache hands back the very same list for other pegs."""
    value = run.outcome.value
    if not (run.right and run.names and isinstance(value, list)):
        return False
    other = run.with_pegs_turned()
    return other.outcome.value is value and not other.right
