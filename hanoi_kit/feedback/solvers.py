"""`diagnose`: tries a learner's solver, and explains the first thing that goes wrong."""

import dis
from dataclasses import dataclass, field, replace
from typing import Any

from hanoi_kit.diagnosis.hanoi.anatomy import Anatomy
from hanoi_kit.diagnosis.hanoi.attempts import Attempt, Style
from hanoi_kit.diagnosis.hanoi.mistakes import Evidence, fixed_peg, mistake_in
from hanoi_kit.diagnosis.hanoi.setups import Uncallable
from hanoi_kit.diagnosis.hanoi.trials import SIZES, Trial, best_trial, spoiled_run
from hanoi_kit.feedback import pointers
from hanoi_kit.feedback.failures import STOPS, failure
from hanoi_kit.feedback.symptoms import sketch, symptom
from hanoi_kit.feedback.verdict import Verdict
from hanoi_kit.running.places import check_function, code_of, name_of
from hanoi_kit.wording import counted

DOING_NOTHING = {
    "RESUME",
    "NOP",
    "LOAD_CONST",
    "LOAD_COMMON_CONSTANT",
    "RETURN_VALUE",
    "RETURN_CONST",
}
TOO_DEEP = 30  # no solver needs this many calls at once for 8 disks


@dataclass(frozen=True)
class Examination:
    """A verdict, with what an exercise may also want to know of the solver."""

    verdict: Verdict
    recursed: bool = False
    kit_calls: set[str] = field(default_factory=set)
    style: Style = "printed"
    numbered: bool = False  # whether its moves give the disks' numbers


def examine(function: Any) -> Examination:
    if function is ...:
        return Examination(Verdict("untried", "Put your solver in place of the three dots."))
    check_function(function, "diagnose(hanoi)")
    try:
        trial = best_trial(function)
    except Uncallable as error:
        return Examination(Verdict("crashed", str(error), "crash", 1))
    runs, last = trial.runs, trial.last
    return Examination(
        _praise(runs[0]) if last.right else _verdict_on(trial),
        any(run.outcome.recursed for run in runs),
        set().union(*(run.outcome.kit_calls for run in runs)),
        last.style,
        bool(last.moves) and all(move.disk is not None for move in last.moves),
    )


def _praise(run: Attempt) -> Verdict:
    source, _, target = run.pegs
    return Verdict(
        "right",
        f"`{name_of(run.setup.function)}` takes the tower from {source} to {target} with legal "
        f"moves, and as few as possible. It was tried with {SIZES[0]} to {SIZES[-1]} disks, twice.",
    )


def _verdict_on(trial: Trial) -> Verdict:
    run = trial.last
    if _is_blank(run):
        message = f"`{name_of(run.setup.function)}` does nothing yet. Write its body and try again."
        return Verdict("untried", message, "no-moves", 1)
    if run.outcome.stopped not in (None, "depth"):
        return _cut_short(run)
    # Right runs are not recorded, so that they are quick.
    run.setup.clear_cache()
    repeat = run.again(run.n, record=True)
    if spoiled := spoiled_run(trial, repeat):
        return _shared_state(spoiled)
    if not repeat.outcome.finished:
        return _cut_short(repeat)
    if trial.turned:
        pointer = fixed_peg(Evidence(repeat)) or pointers.IGNORES_PEGS
        verdict = _wrong(repeat, "fixed-peg", pointer)
        opening = f"It works with the usual pegs, but not when it is called as `{run.call}`."
        return replace(verdict, message=f"{opening} {verdict.message}")
    kind, pointer = mistake_in(repeat)
    if kind == "wrong-disk" and (smaller := _one_disk_misnumbered(trial)):
        return _wrong(smaller, kind, pointers.wrong_disk(Anatomy(smaller)))
    return _wrong(repeat, kind, pointer)


def _is_blank(run: Attempt) -> bool:
    """Whether the body is only `...` or `pass`."""
    code = code_of(run.setup.function)
    value = run.outcome.value
    if not code or not run.outcome.finished or not (value is None or value is ...):
        return False
    return {instruction.opname for instruction in dis.get_instructions(code)} <= DOING_NOTHING


def _one_disk_misnumbered(trial: Trial) -> Attempt | None:
    """With one disk, a bare number was taken for a step's. Now we know that it is the disk's."""
    run = trial.runs[0].again(1, record=True)
    run.moves = [found.said.move for found in run.found]
    run.matches = False
    return run if run.replay.rule else None


def _wrong(run: Attempt, kind: str, pointer: str) -> Verdict:
    return Verdict("wrong", f"{symptom(run)}\n\n{pointer}", kind, run.n, picture=sketch(run))


def _shared_state(run: Attempt) -> Verdict:
    opening = f"`{name_of(run.setup.function)}` does not start afresh each time that it is run."
    if not run.outcome.finished:
        opening += f" {_cut_short(run).message}"
    elif not run.right:
        opening += f" {symptom(run)}"
    message = f"{opening}\n\n{pointers.shared_state(Anatomy(run))}"
    return Verdict("wrong", message, "shared-state", run.n, picture=sketch(run))


def _cut_short(run: Attempt) -> Verdict:
    """The verdict on a run that crashed or was stopped."""
    outcome = run.outcome
    verdict = failure(outcome, run.call)
    assert verdict
    message, mistake = verdict.message, verdict.mistake
    if outcome.stopped == "depth":
        pointer = pointers.endless_recursion(Anatomy(run))
        message = f"`{run.call}` {STOPS['depth'][0]}, so it was stopped.\n\n{pointer}"
    elif mistake == "endless-loop" and outcome.depth > TOO_DEEP and not outcome.loop:
        mistake = "endless-recursion"
    elif getattr(outcome.error, "name", "") in ("pop", "append") and "'str'" in message:
        message += " Each peg is given as its name, not as a list of disks."
    message = f"With {counted(run.n, 'disk')}, {message}"
    return replace(verdict, message=message, mistake=mistake, n=run.n, picture=sketch(run))
