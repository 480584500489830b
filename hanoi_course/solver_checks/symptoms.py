"""What is seen when moves are tried on real pegs, as a sentence and as a picture."""

from typing import TYPE_CHECKING

from hanoi_course.reading.words import ORDINALS
from hanoi_course.solver_checks.attempts import Attempt, Pegs
from hanoi_course.solver_checks.pegs_picture import Panel, PegsPicture
from hanoi_kit.formulas import state_at
from hanoi_kit.plots.peg_layout import describe
from hanoi_kit.rules import Move, Walk
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from hanoi_course.solver_checks.move_origins import TracedRun


def nth_move(k: int) -> str:
    """A move's place, in words.

    >>> nth_move(2), nth_move(22)
    ('second move', '22nd move')
    """
    if k <= len(ORDINALS):
        return f"{ORDINALS[k - 1]} move"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if k % 100 in (11, 12, 13) else k % 10, "th")
    return f"{k}{suffix} move"


def symptom(run: Attempt) -> str:
    """What a person would see who tried a wrong run's moves on real pegs."""
    disks, made, target = counted(run.n, "disk"), counted(len(run.moves), "move"), run.pegs[2]
    if run.stray:
        return f"With {disks}, `{run.call}` gives `{run.stray}` as one of its moves."
    if not run.moves and run.outcome.finished:
        return f"With {disks}, `{run.call}` gives no move."
    if move := run.walked.refused:
        return (
            f"With {disks}, your {nth_move(len(run.walked.states))}, from {move.source} to "
            f"{move.target}, breaks a rule: {run.walked.rule}."
        )
    if run.took_from_empty_peg:
        return f"With {disks}, `{run.call}` goes to an empty peg for a disk, after {made}."
    if not run.outcome.finished:
        return f"With {disks}, {what_happened(run.outcome, run.call, ask=False)}"
    if (end := run.walked.tower) == target:
        fewest = len(run.wanted)
        return f"With {disks}, your solution is legal, but it takes {made} where {fewest} will do."
    if end:
        return f"With {disks}, no rule is broken, but the tower ends on peg {end}, not on {target}."
    return (
        f"With {disks}, no rule is broken, but it ends after {made}, and the tower is not on peg "
        f"{target}."
    )


def ending(n: int, pegs: Pegs, moves: list[Move], replay: Walk) -> str:
    """Whether some moves solve the puzzle, for the player."""
    source, _, target = pegs
    made, best, end = counted(len(moves), "move"), 2**n - 1, replay.tower
    if replay.rule:
        return f"Not solved: move {len(replay.states)} is illegal, because {replay.rule}."
    if n and not moves:
        return "Not solved: nothing here reads as a move."
    if n and end != target:
        where = f"is on {end}, not" if end else "is not yet"
        return f"Not solved: no rule is broken, but after {made} the tower {where} on {target}."
    length = "the fewest possible" if len(moves) == best else f"but it can be done in {best:,}"
    return f"Solved: {counted(n, 'disk')} from {source} to {target} in {made}, {length}."


def note_on(traced: "TracedRun") -> str:
    """How a learner's run ends, in plain text for the player."""
    run, sentences = traced.attempt, []
    if run.stray:
        sentences.append(symptom(run))
    elif run.outcome.finished or run.walked.rule:
        sentences.append(ending(run.n, run.pegs, run.moves, run.walked))
    if not run.outcome.finished:
        sentences.append(what_happened(run.outcome, run.call))
    elif not run.right:
        sentences.append(f"To hear why, run diagnose({run.call.partition('(')[0]}).")
    return " ".join(sentences).replace("`", "")


def picture_of(run: Attempt) -> PegsPicture | None:
    """The pegs at the moment that it goes wrong, beside what was needed at that moment."""
    if run.matches:
        return None
    states, total = run.walked.states, len(run.wanted)
    detour = run.walked.tower == run.pegs[2] or not run.outcome.finished
    if run.walked.rule:
        k = len(states)
        mine = Panel(f"Your move {k} breaks a rule", states[-1], run.moves[k - 1], refused=True)
    elif detour and run.first_difference < len(run.moves):
        k = run.first_difference + 1
        mine = Panel(f"Your move {k}", states[k], run.moves[k - 1])
    else:
        k = 0 if run.outcome.finished else len(states)
        mine = Panel(f"Yours, after {counted(len(run.moves), 'move')}", states[-1])
    if 1 <= k <= total:
        needed = Panel(f"Needed: move {k}", state_at(run.n, k, *run.pegs), run.wanted[k - 1])
    else:
        title = f"Needed: finished after {counted(total, 'move')}"
        needed = Panel(title, state_at(run.n, total, *run.pegs))
    return PegsPicture(f"{_described(mine)} {_described(needed)}", [mine, needed])


def _described(panel: Panel) -> str:
    way = f", from {panel.move.source} to {panel.move.target}" if panel.move else ""
    return f"{panel.title}{way}. {describe(panel.state)}"
