"""`plot_pieces`: runs a function, and draws the piece of the problem that each call was given."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from matplotlib.figure import Figure

from hanoi_course.panels.main_recursion import recursive_calls
from hanoi_course.panels.pieces_picture import Piece, Share, draw_pieces
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.running.budgets import TRACE
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.running.source_trees import signature_of
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import shorten

MOST_CALLS, MOST_LEVELS, MOST_LABELS = 300, 24, 128
BUDGET = replace(TRACE, depth=200, recorded_calls=20_000)
RUNAWAY_CALLS = 8  # enough to see that the pieces don't shrink to nothing


def _links(value: Any) -> list[Any] | None:
    """The items of a linked list: None, or a pair of an item and a linked list."""
    items = []
    while isinstance(value, tuple) and len(value) == 2:
        first, value = value
        items.append(first)
    return items if value is None else None


def _text(value: Any) -> str:
    links = _links(value)
    return shorten(" → ".join([*map(text_of, links[:20]), "None"]), 60) if links else text_of(value)


def as_piece(value: Any) -> Piece:
    """How to draw a value.

    >>> as_piece((7, (8, None)))
    Piece(shape='links', size=2, labels=('7', '8'))
    """
    if isinstance(value, int | float) and abs(value) < 1e300:
        return Piece("bar", abs(float(value)), (shorten(text_of(value), 14),))
    if isinstance(value, range) and value[MOST_LABELS:]:  # it may be too long for len
        return Piece("row", (value[-1] - value[0]) // value.step + 1)
    links = _links(value)
    if links is None and not isinstance(value, str | list | tuple | range):
        return Piece("bar", 1, (shorten(text_of(value), 24),))
    items = value if links is None else links
    shown = items if len(items) <= MOST_LABELS else []
    labels = tuple(shorten(item if isinstance(item, str) else text_of(item), 6) for item in shown)
    return Piece("row" if links is None else "links", len(items), labels)


def _as_it_is_now(value: Any) -> Any:
    return value[:] if isinstance(value, list) else value


def _callers(call: CallRecord) -> list[CallRecord]:
    """The calls of the same function that are waiting for this one, nearest first."""
    return [each for each in call.callers() if each.defined == call.defined]


def _levels(calls: list[CallRecord]) -> int:
    return 1 + max(len(_callers(call)) for call in calls)


def _how_many_arguments(piece: Callable[..., Any], given: int) -> int | None:
    """How many of a call's arguments `piece` takes: the function may have added an accumulator."""
    try:
        signature = signature_of(piece)
    except ValueError:  # a built-in, such as `max`
        return given
    for count in range(given, 0, -1):
        with suppress(TypeError):
            signature.bind(*range(count))
            return count
    return None


def _shares(calls: list[CallRecord], piece: Callable[..., Any] | None) -> list[Share]:
    names = [name for name in calls[0].arguments if name != "self"]
    count = _how_many_arguments(piece, len(names)) if piece else None
    others = names if count else names[1:]
    changing = [name for name in others if len({_text(c.arguments[name]) for c in calls}) > 1]
    shares = []
    for call in calls:
        arguments = [call.arguments[name] for name in names]
        value = piece(*arguments[:count]) if piece and count else next(iter(arguments), "")
        parent = next((calls.index(caller) for caller in _callers(call)), None)
        text = ", ".join(f"{name}={_text(call.arguments[name])}" for name in changing)
        result = f"returns {_text(call.result)}" if call.ended else ""
        shares.append(Share(as_piece(value), parent, text, result))
    return shares


def plot_pieces(
    function: Callable[..., Any], /, *args: Any, piece: Callable[..., Any] | None = None
) -> Figure:
    """Run `function(*args)`, and draw what each call was given, level by level.

    A call's piece is its first argument: a string, a list, a linked list or a number.
    To draw something else, give `piece`, a function with the same parameters.
    To keep the picture, call `.savefig("name.png")` on the result.
    """
    check_function(function, 'plot_pieces(count_letter, "banana", "a")')
    call = call_text(function, args, {})
    with state_kept(function):  # or a memo would leave nothing to draw the second time
        tree = record(function, *copy_of(args), budget=BUDGET, keep=_as_it_is_now)
        outcome = replace(tree.outcome, value=_as_it_is_now(tree.outcome.value))
    calls = recursive_calls(tree)
    if outcome.finished:
        caption = f"{call} returned {_text(outcome.value)}."
    else:
        caption = what_happened(outcome, call).replace("`", "").split("\n")[0]
    if not calls:
        raise ValueError(f"No call of your own Python ran, so there is nothing to draw. {caption}")
    if outcome.stopped or (outcome.error and _levels(calls) > MOST_LEVELS):
        calls, caption = calls[:RUNAWAY_CALLS], f"These are only the first calls. {caption}"
    if len(calls) > MOST_CALLS or _levels(calls) > MOST_LEVELS:
        raise ValueError(
            f"{call} made {len(calls):,} calls on {_levels(calls)} levels, and the picture holds "
            f"{MOST_CALLS} calls on {MOST_LEVELS} levels. Try something smaller, or use trace."
        )
    is_drawn = outcome.finished and outcome.value and isinstance(outcome.value, list | tuple)
    result = as_piece(outcome.value) if is_drawn else None
    return draw_pieces(_shares(calls, piece), caption, result)
