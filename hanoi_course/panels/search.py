"""`explore_search`: a backtracking function in the player, beside its maze or its queens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hanoi_course.panels.main_recursion import recursive_calls
from hanoi_course.panels.search_board import (
    WIDEST,
    Board,
    Square,
    check_board,
    describe,
    marks_on,
    rows_of,
    squares_of,
)
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.player.panel import READY, Caption, Panel
from recursion_tutor.player.player import Player
from recursion_tutor.player.recording import timeline_of
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.running.budgets import TRACE
from recursion_tutor.running.call_recorder import Stack, record
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from recursion_tutor.figures.picture import Box, Picture

BROWSER = Path(__file__).parent / "browser"
NO_WAY = {"None", "False", "0", "[]", "()"}  # the results of a dead end, as text
Choices = dict[CallRecord, list[Any]]


@dataclass
class SearchPanel(Panel):
    files = BROWSER / "panels.css", BROWSER / "search_panel.js"
    step_name = "choice"

    board: Board
    steps: list[int]
    pictures: list[tuple[list[Square], Caption]]

    def add(self, step: int, squares: list[Square], caption: Caption) -> None:
        self.steps.append(step)
        self.pictures.append((squares, caption))

    def caption(self, k: int) -> Caption:
        return self.pictures[k][1]

    def scene(self, pictures: range) -> dict[str, Any]:
        shown = {str(k): self.pictures[k][0] for k in pictures}
        marks = {
            k: marks_on(self.board, squares)._asdict() | {"alt": describe(self.board, squares)}
            for k, squares in shown.items()
        }
        return {"rows": rows_of(self.board), "isMaze": isinstance(self.board, list), "marks": marks}

    def still_height(self, width: float) -> float:
        return 2.6

    def draw_still(self, picture: "Picture", box: "Box", k: int) -> str:
        from hanoi_course.panels.search_still import draw_board

        squares = self.pictures[k][0]
        draw_board(picture.add_axes(box), self.board, marks_on(self.board, squares))
        return describe(self.board, squares)


class _ChoiceWatcher:
    """A `watch` for the recorder: the running call's list of choices, whenever that is news."""

    def __init__(self, board: Any, choices: list[Any]) -> None:
        self.board, self.first = board, choices
        self.lists: Choices = {}  # the very list that each call was given
        self.last: list[Any] | None = None

    def __call__(self, stack: Stack) -> list[Any] | None:
        call, frame = stack[-1]
        if call not in self.lists:  # a helper that has no list works on the first call's
            given = map(frame.f_locals.get, call.arguments)
            own = (each for each in given if isinstance(each, list) and each is not self.board)
            self.lists[call] = next(own, self.first)
        now, last = self.lists[call][: WIDEST**2], self.last
        self.last = now
        is_same = last is not None and [*map(id, now)] == [*map(id, last)]
        return None if is_same else now


def _before_and_after(tree: CallTree) -> tuple[Choices, Choices]:
    """Each call's choices as it began, and as it returned."""
    choices: dict[str, Choices] = {"call": {}, "return": {}}
    now: list[Any] = []
    for event in tree.events:
        now = now if event.seen is None else event.seen
        if event.kind in choices:
            choices[event.kind][event.call] = now
    return choices["call"], choices["return"]


def _is_dead_end(call: CallRecord) -> bool:
    return call.ended and (not call.result if call.is_generator else call.result in NO_WAY)


def _last_choice(board: Board, squares: Sequence[Square]) -> tuple[str, str]:
    """A call's label in the tree, and the same in words."""
    if not squares:
        return "start", "an empty board"
    row, column = squares[-1]
    if isinstance(board, int):
        return str(column), f"a queen in row {row}, column {column}"
    return f"{row},{column}", f"a path to ({row}, {column})"


def _ending(call: CallRecord, choice: str, before: list[Any], after: list[Any]) -> Caption:
    gave = f"yields {counted(len(call.result), 'value')}" if call.is_generator else ""
    text = f"The call with {choice} {gave or f'returns {call.result}'}"
    if not _is_dead_end(call):
        return Caption(f"{text}.")
    if text_of(after, 2000) != text_of(before, 2000):
        return Caption(f"{text}, a dead end. But it leaves {text_of(after)} behind it.", True)
    return Caption(f"{text}: a dead end.")


def _add_panel(timeline: Timeline, board: Board, tree: CallTree) -> SearchPanel:
    """Give the board a picture as each of the search's calls begins, and as it returns."""
    before, after = _before_and_after(tree)
    calls = {call.index: call for call in recursive_calls(tree)}
    panel = SearchPanel(board, [], [(squares_of(board, before[tree.calls[0]]), READY)])
    timeline.panel = panel
    timeline.labels = {i: call.name for i, call in enumerate(timeline.calls)}
    for step, (kind, index, _, _) in enumerate(timeline.events, start=1):
        if index is None or (call := calls.get(index)) is None:
            continue
        squares = squares_of(board, before[call])
        timeline.labels[index], choice = _last_choice(board, squares)
        if kind == "call":
            text = f"A call begins with {choice}. Its choices so far: {text_of(before[call])}."
            panel.add(step, squares, Caption(text))
        elif kind == "return":
            caption = _ending(call, choice, before[call], after[call])
            panel.add(step, squares_of(board, after[call]), caption)
            if _is_dead_end(call):
                timeline.dead_ends.add(index)
    return panel


def _add_summary(timeline: Timeline, panel: SearchPanel) -> int:
    """A search that undoes every choice ends on an empty board, so one more step shows its best.

    Returns the step at which the search had that board.
    """
    boards = {step: panel.pictures[k][0] for k, step in enumerate(panel.steps, start=1)}
    returns = (step for step in boards if timeline.event_at(step).kind == "return")
    found = next((s for s in returns if timeline.event_at(s).call not in timeline.dead_ends), None)
    best = found or max(boards, key=lambda step: len(boards[step]))
    shown = "the first way that it found" if found else "the furthest that it got"
    timeline.events.append(Event("panel"))
    panel.add(timeline.last, boards[best], Caption(f"The search is over. The board shows {shown}."))
    return best


def explore_search(function: Callable[..., Any], board: Any, choices: list[Any]) -> Player:
    """Step through `function(board, choices)`, with the board beside the call tree.

    `board` is a maze, and `choices` a path of (row, column) pairs. Or it is a number of queens,
    and `choices` the columns of those placed. A call that returns None, False, 0 or [] is a
    dead end.
    """
    check_function(function, "explore_search(place_queens, 4, [])")
    grid = check_board(board)
    if not isinstance(choices, list):
        raise TypeError(f"choices must be a list, such as [] or [(0, 0)], not {text_of(choices)}.")
    call, args = call_text(function, (board, choices)), copy_of((board, choices))
    with state_kept(function):  # or a memo would leave nothing to draw the second time
        tree = record(function, *args, budget=TRACE, keep=text_of, watch=_ChoiceWatcher(*args))
        result = text_of(tree.outcome.value)
    if not tree.calls:
        why = "" if tree.outcome.finished else what_happened(tree.outcome, call).replace("`", "")
        raise ValueError(f"No call of your own Python ran, so there is nothing to draw. {why}")
    timeline = timeline_of(tree)
    panel = _add_panel(timeline, grid, tree)
    if not tree.outcome.finished:
        timeline.note = what_happened(tree.outcome, call).replace("`", "")
        return Player(timeline, opens_at=len(panel.steps), still_at=timeline.last)
    best = _add_summary(timeline, panel)
    dead_ends = counted(len(timeline.dead_ends), "dead end")
    timeline.note = f"{call} returned {result}, after {timeline.count_of_calls}, with {dead_ends}."
    return Player(timeline, still_at=best)
