"""`plot_pieces`: runs a function, and draws the piece of the problem that each call was given."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from hanoi_kit.diagnosis.calls.values import fresh
from hanoi_kit.feedback.failures import what_happened
from hanoi_kit.plots.pieces import Piece, Share, draw_pieces
from hanoi_kit.running.snapshots import Snapshot, snapshots
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import shorten

MOST_CALLS, MOST_LEVELS, MOST_LABELS = 300, 24, 128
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


def _copied(parameters: dict[str, Any]) -> dict[str, Any]:
    return {name: each[:] if isinstance(each, list) else each for name, each in parameters.items()}


def _shares(calls: list[Snapshot], piece: Callable[..., Any] | None) -> list[Share]:
    first = calls[0].before
    names = list(first)[0 if piece else 1 :]
    changing = [n for n in names if len({_text(call.before.get(n)) for call in calls}) > 1]
    shares = []
    for call in calls:
        arguments = list(call.before.values())
        value = piece(*arguments) if piece else next(iter(arguments), "")
        others = ", ".join(f"{name}={_text(call.before.get(name))}" for name in changing)
        result = f"returns {_text(call.result)}" if call.returned else ""
        shares.append(Share(as_piece(value), call.parent, others, result))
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
    calls, outcome = snapshots(function, fresh(args), _copied, deepest=200)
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


def _levels(calls: list[Snapshot]) -> int:
    levels: dict[int | None, int] = {None: 0}
    for i, call in enumerate(calls):
        levels[i] = levels[call.parent] + 1
    return max(levels.values())
