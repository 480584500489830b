"""`explore_table`: a function in the player, beside the table of answers that it fills in."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_course.panels.table_of_calls import table_of_calls
from hanoi_course.panels.table_of_loop import ListWatcher, table_of_loop
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.player.player import Player
from recursion_tutor.player.tracing import memos_of, what_memos_spared
from recursion_tutor.running.budgets import TRACE
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.text import call_text, text_of

BUDGET = replace(TRACE, depth=200, recorded_calls=3_000)


def explore_table(function: Callable[..., Any], /, *args: Any) -> Player:
    """Step through `function(*args)`, and watch a table of answers fill in.

    A recursion gets a cell for each different problem, and its tree marks the calls that repeat
    an earlier one. A function that fills in a list, or a list of lists, shows that list.
    """
    check_function(function, "explore_table(fewest, 6, (1, 3, 4))")
    call, watcher = call_text(function, args), ListWatcher()
    with state_kept(function):  # or a memo would leave nothing to draw the second time
        memos = memos_of(function)
        tree = record(function, *copy_of(args), budget=BUDGET, watch=watcher)
        outcome = tree.outcome
        spared, result = what_memos_spared(memos, outcome), copy_of(outcome.value)
    ending = f"{call} returned {text_of(result)}."
    if not outcome.finished:
        ending = what_happened(outcome, call).replace("`", "")
    if not tree.calls:
        raise ValueError(f"No call of your own Python ran, so there is nothing to draw. {ending}")
    if not outcome.recursed and (watcher.history or isinstance(result, list | tuple)):
        timeline = table_of_loop(watcher, result, args)
    else:
        timeline = table_of_calls(tree)
    timeline.note = f"{ending} {timeline.note}{spared}".strip() if outcome.finished else ending
    last = len(timeline.stops("answer")) - 1
    return Player(timeline, opens_at=last, still_at=timeline.last)
