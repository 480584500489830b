"""What is seen when moves are tried on real pegs, as a sentence and as a picture."""

from hanoi_course.reading.words import ORDINALS
from hanoi_kit.diagnosis.hanoi.attempts import Attempt, Pegs
from hanoi_kit.formulas import state_at
from hanoi_kit.rules import Move, Walk
from typing import Any as Panel, Any as Sketch
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import counted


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
    return f"With {counted(run.n, 'disk')}, {_what_is_seen(run)}."


def _what_is_seen(run: Attempt) -> str:
    made, target, replay = counted(len(run.moves), "move"), run.pegs[2], run.walked
    if run.strays:
        return f"`{run.call}` gives `{text_of(run.strays[0])}` as one of its moves"
    if not run.moves:
        return f"`{run.call}` makes no move"
    if replay.rule:
        k = len(replay.states)
        _, source, to = run.moves[k - 1]
        return f"your {nth_move(k)}, from {source} to {to}, breaks a rule: {replay.rule}"
    if not run.outcome.finished:
        return f"`{run.call}` goes to an empty peg for a disk, after {made}"
    end = replay.tower
    if end == target:
        return f"your solution is legal, but it takes {made} where {len(run.wanted)} will do"
    if end:
        return f"no rule is broken, but the tower ends on peg {end}, not on {target}"
    return f"no rule is broken, but it ends after {made}, and the tower is not on peg {target}"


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


def sketch(run: Attempt) -> Sketch | None:
    """The pegs at the moment that it goes wrong, beside what was needed at that moment."""
    if run.matches:
        return None
    states, total = run.walked.states, len(run.wanted)
    detour = run.walked.tower == run.pegs[2] or not run.outcome.finished
    if run.walked.rule:
        k = len(states)
        mine: Panel = f"Your move {k} breaks a rule", states[-1], run.moves[k - 1], True
    elif detour and run.first_difference < len(run.moves):
        k = run.first_difference + 1
        mine = f"Your move {k}", states[k], run.moves[k - 1], False
    else:
        k = 0 if run.outcome.finished else len(states)
        mine = f"Yours, after {counted(len(run.moves), 'move')}", states[-1], None, False
    if 1 <= k <= total:
        needed: Panel = f"Needed: move {k}", state_at(run.n, k, *run.pegs), run.wanted[k - 1], False
    else:
        title = f"Needed: finished after {counted(total, 'move')}"
        needed = title, state_at(run.n, total, *run.pegs), None, False
    return {"alt": " ".join(map(_described, (mine, needed))), "panels": [mine, needed]}


def _described(panel: Panel) -> str:
    title, state, move, _ = panel
    pegs = (
        f"{peg} holds {', '.join(map(str, disks)) or 'nothing'}" for peg, disks in state.items()
    )
    way = f", from {move.source} to {move.target}" if move else ""
    return f"{title}{way}. Peg {'; '.join(pegs)}."
