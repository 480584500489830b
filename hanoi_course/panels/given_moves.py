"""The timeline of moves that come with no function: a list, or the text that a program printed."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from hanoi_course.reading.peg_names import SOURCE, SPARE, TARGET, family_of, role_of
from hanoi_course.reading.text import read_moves
from hanoi_course.solver_checks.attempts import Pegs
from hanoi_course.solver_checks.symptoms import ending
from hanoi_kit.rules import Move, as_move, start_state, walk
from hanoi_kit.sliders.pegs_panel import MAX_DISKS, with_pegs
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.wording import counted

MAX_MOVES = 2**16


def moves_timeline(n: int, given: str | Iterable[Any]) -> Timeline:
    moves = as_moves(given)
    pegs = _roles(n, moves)
    replay = walk(start_state(n, pegs), moves)
    note = ending(n, pegs, moves, replay)
    if not replay.tower and (other := _disks_that_fit(pegs, moves)):
        note += f" They do solve it for {counted(other, 'disk')}: try explore({other}, moves=...)."
    return with_pegs(Timeline(events=[Event("panel")] * len(moves), note=note), moves, replay)


def as_moves(given: str | Iterable[Any]) -> list[Move]:
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise TypeError(f"moves must be a list of moves, or text in quotes, not {given!r:.60}.")
    items: list[Any] = [given] if isinstance(given, str) else list(islice(given, MAX_MOVES + 1))
    if len(items) <= MAX_MOVES and all(isinstance(item, str) for item in items):
        text = "\n".join(items)
        words = text.replace(",", " ").split()
        is_short = all(re.fullmatch("[A-Ha-h]{2}", word) for word in words)  # "AD": a fourth peg
        items = list(map(tuple, words)) if is_short else read_moves(text)
    if len(items) > MAX_MOVES:
        raise ValueError(f"explore plays at most {MAX_MOVES:,} moves. Give it a slice of them.")
    spellings: dict[str, str] = {}  # people type "a" and "A" for the same peg
    return [
        Move(disk, *(spellings.setdefault(str(peg).lower(), str(peg)) for peg in pegs))
        for disk, *pegs in map(as_move, items)
    ]


def _roles(n: int, moves: list[Move]) -> Pegs:
    """Source, spare and target. The names settle them if they can, and otherwise the moves do."""
    used = list(dict.fromkeys(str(peg) for move in moves for peg in move[1:]))[:3]
    spelled = {name.lower(): name for name in used}
    like = [name.upper() for name in used] if any(map(str.isupper, used)) else used
    # A third name from outside the family is a slip, unless it solves the puzzle as a peg.
    solves = len(used) == 3 and walk(start_state(n, used), moves).tower
    family = family_of(*like) or (() if solves else family_of(*like[:2])) if used else tuple("ABC")
    names = [spelled.get(name.lower(), name) for name in family]
    names = names or list(dict.fromkeys([*used, "spare", "other", "third"]))[:3]
    named = {role_of(name): name for name in names}
    source = named.get(SOURCE, used[0] if used else names[0])
    spare, target = (name for name in names if name != source)
    if TARGET in named or SPARE in named and named[SPARE] in used:
        swap = spare == named.get(TARGET) or target == named.get(SPARE)
    else:
        swap = walk(start_state(n, (source, spare, target)), moves).tower == spare
    return (source, target, spare) if swap else (source, spare, target)


def _disks_that_fit(pegs: Pegs, moves: list[Move]) -> int | None:
    sizes = range(1, MAX_DISKS + 1)
    return next((n for n in sizes if walk(start_state(n, pegs), moves).tower in pegs[1:]), None)
