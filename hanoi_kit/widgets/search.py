"""`explore_search`: a backtracking function at work, on a maze or on the queens."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from hanoi_kit.feedback.failures import what_happened
from hanoi_kit.limits import whole_number
from hanoi_kit.plots.search import Square, Try, draw_search
from hanoi_kit.running.snapshots import Snapshot, snapshots
from hanoi_kit.widgets.flipbook import Flipbook, Page
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import counted

Board = int | list[str]
MOST_CALLS, RUNAWAY_CALLS, WIDEST = 200, 20, 12


def _check_board(board: Any) -> Board:
    if not isinstance(board, list | tuple):
        return whole_number(board, "The board is a maze or a number of queens, which", 1, WIDEST)
    is_grid = all(isinstance(row, str) and len(row) == len(board[0]) > 0 for row in board)
    if not (board and is_grid and max(len(board), len(board[0])) <= WIDEST):
        raise ValueError(
            f'A maze is a list of strings of one length, like ["S.#", "..E"], up to {WIDEST} '
            f"by {WIDEST}. This is {text_of(board)}."
        )
    return list(board)


def _squares(board: Board, choices: list[Any]) -> list[Square]:
    """Where the choices are on the board. A wrong function may choose something that isn't."""
    if isinstance(board, int):
        return [(r, c) for r, c in enumerate(choices[:board]) if isinstance(c, int)]
    pairs = [each for each in choices if isinstance(each, tuple | list) and len(each) == 2]
    return [(r, c) for r, c in pairs if isinstance(r, int) and isinstance(c, int)]


def _steps(calls: list[Snapshot]) -> list[tuple[int, bool]]:
    """Each call as it begins, and again (with True) as it returns."""
    steps: list[tuple[int, bool]] = []
    stack: list[int] = []
    for i, parent in enumerate([*(call.parent for call in calls), None]):
        while stack and stack[-1] != parent:
            steps.append((stack.pop(), True))
        stack.append(i)
        steps.append((i, False))
    return [(i, ends) for i, ends in steps[:-1] if not ends or calls[i].returned]


def _found(call: Snapshot) -> bool:
    """None, False, 0 and [] all say that there was no way."""
    return bool(call.result) if isinstance(call.result, int | list | tuple | None) else True


def _choice(board: Board, choices: list[Any]) -> str:
    squares = _squares(board, choices)
    if not squares:
        return "an empty board"
    row, column = squares[-1]
    if isinstance(board, int):
        return f"a queen in row {row}, column {column}"
    return f"a path to ({row}, {column})"


def _page(board: Board, call: Snapshot, ends: bool) -> Page:
    choice = _choice(board, call.before)
    if not ends:
        return Page(f"A call begins with {choice}. Its choices so far: {text_of(call.before)}.")
    text = f"The call with {choice} returns {text_of(call.result)}"
    if _found(call):
        return Page(f"{text}.")
    if call.after != call.before:
        return Page(f"{text}, a dead end. But it leaves {text_of(call.after)} behind it.", True)
    return Page(f"{text}: a dead end.")


def _try(board: Board, call: Snapshot, began: int, ended: int) -> Try:
    squares = _squares(board, call.before)
    numbers = squares[-1][isinstance(board, int) :] if squares else ()
    stage = "found a way" if _found(call) else "dead end"
    return Try(call.parent, ",".join(map(str, numbers)), began, ended, stage)


def explore_search(function: Callable[..., Any], board: Any, choices: list[Any]) -> Flipbook:
    """Step through `function(board, choices)`, with the board beside the call tree.

    `board` is a maze, and `choices` a path of (row, column) pairs. Or it is a number of queens,
    and `choices` the columns of those placed. A call that returns None, False, 0 or [] is a
    dead end.
    """
    check_function(function, "explore_search(place_queens, 4, [])")
    grid = _check_board(board)
    if not isinstance(choices, list):
        raise TypeError(f"choices must be a list, such as [] or [(0, 0)], not {text_of(choices)}.")
    call, board, choices = call_text(function, (board, choices), {}), *deepcopy((board, choices))

    def look(parameters: dict[str, Any]) -> list[Any]:
        """The call's own list of choices. A helper that has none works on the first call's."""
        own = (each for each in parameters.values() if isinstance(each, list) and each is not board)
        return list(next(own, choices))[: WIDEST**2]

    calls, outcome = snapshots(function, (board, choices), look, deepest=2 * WIDEST**2)
    if outcome.finished:
        dead_ends = counted(sum(not _found(each) for each in calls), "dead end")
        made = f"{counted(len(calls), 'call')}, with {dead_ends}"
        ending = f"{call} returned {text_of(outcome.value)}, after {made}."
    else:
        ending = what_happened(outcome, call).replace("`", "").split("\n")[0]
    if not calls:
        raise ValueError(f"No call of your own Python ran, so there is nothing to draw. {ending}")
    most = MOST_CALLS if outcome.stopped != "depth" else RUNAWAY_CALLS
    steps = _steps(calls)
    if len(calls) > most:
        calls, steps = calls[:most], steps[: steps.index((most, False))]
        ending = f"Only the first {most} calls are drawn. {ending}"

    pages = [_page(grid, calls[i], ends) for i, ends in steps]
    boards = [_squares(grid, calls[i].after if ends else calls[i].before) for i, ends in steps]
    # The last page keeps the first way that was found, or else the furthest that the search got.
    ways = [
        seen for seen, (i, ends) in zip(boards, steps, strict=True) if ends and _found(calls[i])
    ]
    boards.append(ways[0] if ways else max(boards, key=len))
    pages.append(Page(ending, not outcome.finished))
    page_of = {step: page for page, step in enumerate(steps)}
    tries = [
        _try(grid, each, page_of[i, False], page_of.get((i, True), len(pages)))
        for i, each in enumerate(calls)
    ]
    last = len(pages) - 1
    first = 0 if outcome.finished and len(calls) > 1 else last
    return Flipbook(draw_search(grid, boards, tries), pages, "step", first, last)
