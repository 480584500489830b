"""Runs a solver once, and picks its moves out of all that it moved, gave back and printed."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice
from typing import Any

from hanoi_course.reading.found import Form, Found, Reading, moves_of
from hanoi_course.reading.text import moves_in_text
from hanoi_course.reading.values import moves_in_value
from hanoi_course.solver_checks.attempts import Attempt, Pair, Style, pairs_of, solution
from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.disk_lists import Board
from hanoi_kit.rules import Move
from recursion_tutor.running.budgets import CASE, Budget
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.runner import run
from recursion_tutor.values.text import call_text, text_of

MAX_ITEMS = 2_100  # read from one result, and characters from a run that had to be stopped
MAX_WORDINGS = 8
MAX_DEPTH = 700  # each yield passes through every call under way, so deep runaways are slow
_read_text = lru_cache(maxsize=8)(moves_in_text)  # each of the eight sizes is tried twice


def attempt(
    calling: Calling,
    n: int,
    budget: Budget = CASE,
    *,
    expect_pegs: bool = True,
    finished_only: bool = False,
) -> Attempt:
    """Without `expect_pegs`, the pegs' names are worked out from the moves.

    With `finished_only`, no time is spent on reading a run that crashed or was stopped.
    """
    args, kwargs, board = calling.arguments(n)
    call = call_text(calling.function, args, kwargs)
    # There must be room to print all the moves so far in every call.
    output = max(budget.output, 60 * 4**n)
    budget = replace(budget, output=output, depth=min(budget.depth, MAX_DEPTH))
    outcome = run(calling.function, *args, kwargs=kwargs, budget=budget)
    blank = Attempt(n, call, calling.pegs, outcome, [])
    if finished_only and not outcome.finished:
        return blank
    return with_moves_read(blank, calling, [*args, *kwargs.values()], board, expect_pegs)


def with_moves_read(
    blank: Attempt, calling: Calling, arguments: list[Any], board: Board, expect_pegs: bool = True
) -> Attempt:
    """Moves on lists count first, then those given back, and then printed ones."""
    if board.moves or calling.pegs_as != "names":
        moves = [Move(*move) for move in board.moves[:MAX_ITEMS]]
        found = [Found(move, at, Form.WORDED) for at, move in enumerate(moves)]
        return replace(blank, moves=moves, found=found, on_lists=bool(moves))
    lists = [each for each in arguments if type(each) is list]
    style, source, reading = _choose_source(blank.outcome, lists, blank.pegs if expect_pegs else ())
    unread = [each.item for each in reading.unread]
    stray = next((text_of(item) for item in unread if not isinstance(item, str)), "")
    blank = replace(blank, style=style, unread=unread, stray=stray)
    return _without_debugging(blank, [f for f in reading.found if f.form > Form.REMARK], source)


def read_value(value: Any, pegs: tuple[str, ...]) -> Reading:
    if value is None:
        return Reading([], [])
    is_long = isinstance(value, Sequence) and not isinstance(value, str | tuple)
    return moves_in_value(list(islice(value, MAX_ITEMS)) if is_long else value, pegs)


def pairs_in(value: Any, pegs: tuple[str, ...]) -> list[Pair]:
    """The moves in a value that one of a solver's calls gave back."""
    return pairs_of(each.move for each in read_value(value, pegs).found if each.form > Form.REMARK)


def _choose_source(
    outcome: Outcome, lists: list[Any], pegs: tuple[str, ...]
) -> tuple[Style, Any, Reading]:
    def form(reading: Reading) -> Form:
        return max((each.form for each in reading.found), default=Form.REMARK)

    readings = ((value, read_value(value, pegs)) for value in [outcome.value, *lists])
    value, given = next((each for each in readings if form(each[1])), (None, Reading([], [])))
    style: Style = "yielded" if outcome.yielded else "returned"
    is_remark = isinstance(value, str) and len(given.found) == 1
    if form(given) == Form.WORDED and not given.unread and not is_remark:
        return style, value, given
    text = outcome.printed[:MAX_ITEMS] if outcome.stopped else outcome.printed
    printed = _read_text(text, pegs)
    # What was given back may be only a closing remark, or the towers at the end.
    if form(printed) >= (min(form(given), Form.SHAPED) if given.unread else form(given)):
        return "printed", text, printed
    return style, value, given


def _without_debugging(blank: Attempt, found: list[Found], source: Any) -> Attempt:
    """Tell moves from debugging lines. Dropping a real move would pass a wrong solver."""

    def taking(kept: list[Found]) -> Attempt:
        # With one disk, one bare number may count steps as well as disks.
        return replace(blank, found=kept, moves=moves_of(kept, 1 if blank.n == 1 else 3))

    best = max((each.form for each in found), default=Form.REMARK)
    plainest = taking([each for each in found if each.form >= min(best, Form.SHAPED)])
    if plainest.matches and len(plainest.found) == len(found):
        return plainest
    by_wording: dict[Any, list[Found]] = defaultdict(list)
    for each in found:
        words = set(re.findall(r"[^\W\d]+|[^\w\s]+", _line_at(source, each))) - {*blank.pegs}
        by_wording[each.form, *sorted(words)].append(each)
    groups = [by_wording[key] for key in sorted(by_wording, reverse=True)[:MAX_WORDINGS]]
    for chosen in (each for size in (1, 2, 3) for each in combinations(groups, size)):
        kept = sorted((each for group in chosen for each in group), key=lambda each: each.at)
        if len(kept) == len(blank.wanted) and (solved := taking(kept)).matches:
            left = [group for group in by_wording.values() if group not in chosen]
            extra = [group[0] for group in left if not _announces_calls(group, solved)]
            if all(each.form < Form.WORDED for each in extra):
                extra += [group[0] for group in left if group[0].form >= Form.SHAPED]
                return replace(solved, extra_line=_line_at(source, extra[0]) if extra else "")
    return plainest


def _line_at(source: Any, found: Found) -> str:
    if isinstance(source, str):
        start, end = source.rfind("\n", 0, found.at) + 1, source.find("\n", found.at)
        return source[start : min(start + 200, len(source) if end < 0 else end)].strip()
    item = source[found.at] if isinstance(source, list) else None
    return item[:200] if isinstance(item, str) else str(found.move)


def _announces_calls(lines: list[Found], solved: Attempt) -> bool:
    """Whether some lines give the pegs of every call, or of every call above some size."""
    tasks = solution(solved.n + 1, solved.pegs)  # a call for k disks is like a move of disk k + 1
    said = Counter(pairs_of(line.move for line in lines))
    above = ([task for task in tasks if (task.disk or 0) > k] for k in (0, 1, 2, solved.n))
    return any(said == Counter(pairs_of(some)) for some in above)
