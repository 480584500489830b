"""What a cell shows, as plain data for the page, and the answers to its views' messages."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pprint import pformat
from typing import Any, NamedTuple
from uuid import uuid4

from hanoi_course.panels.step_through import StepThrough, blames_a_call
from recursion_tutor.feedback.verdict import paragraphs
from recursion_tutor.player.interactive import Interactive
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function
from recursion_tutor.values.copies import copy_of
from recursion_tutor.wording import shorten

Output = dict[str, Any]
Answerer = Callable[[dict[str, Any]], dict[str, Any]]

KIT = "recursion_tutor", "hanoi_kit", "hanoi_course"
MAX_TEXT = 50_000
MAX_VIEWS = 200  # each holds a whole run. One that is let go says to run its cell again.
PIECES_NOTE = "Drawing the pieces takes Jupyter. Here are the same calls, to step through."

_views: dict[str, Answerer] = {}


class TracedPieces(NamedTuple):
    player: Interactive


def outputs_for(value: Any) -> list[Output]:
    """The outputs that show a value. Only the kit's own objects are more than text.

    >>> outputs_for("<b>")
    [{'type': 'text', 'text': "'<b>'"}]
    """
    if value is None:
        return []
    if str(type(value).__module__).partition(".")[0] not in KIT:
        return [_text(value)]
    if isinstance(value, TracedPieces):
        note = f'<div class="hanoi-instead">{paragraphs(PIECES_NOTE)}</div>'
        return [_html(note), *outputs_for(value.player)]
    if isinstance(value, Interactive):
        return [_view(value.kind, value.opening(), value.answer)]
    if not hasattr(value, "_repr_html_"):
        return [_text(value)]
    button = [_step_button(StepThrough(value))] if blames_a_call(value) else []
    return [_html(value._repr_html_()), *button]


def answer(view_id: str, message: dict[str, Any]) -> dict[str, Any]:
    """Raises KeyError for a view that this Python didn't make, or has let go."""
    return _views[view_id](message)


def plot_pieces(
    function: Callable[..., Any], /, *args: Any, piece: Callable[..., Any] | None = None
) -> TracedPieces:
    """In a browser tab, which has no matplotlib, step through `function(*args)` instead."""
    from hanoi_kit.sliders.trace import trace

    check_function(function, 'plot_pieces(count_letter, "banana", "a")')
    with state_kept(function):  # like the picture, it leaves a memo and the arguments as they were
        return TracedPieces(trace(function, *copy_of(args)))


def _text(value: Any) -> Output:
    # As in Jupyter, a long list has a line for each item.
    is_container = type(value) in (list, tuple, dict, set)
    text = pformat(value, sort_dicts=False) if is_container else repr(value)
    return {"type": "text", "text": shorten(text, MAX_TEXT)}


def _html(html: str) -> Output:
    return {"type": "html", "html": html}


def _view(kind: str, state: dict[str, Any], answerer: Answerer) -> Output:
    view_id = uuid4().hex  # not a count, which the next worker would use again
    _views[view_id] = answerer
    if len(_views) > MAX_VIEWS:
        del _views[next(iter(_views))]
    return {"type": "view", "id": view_id, "kind": kind, "state": state}


def _step_button(steps: StepThrough) -> Output:
    def pressed(_message: dict[str, Any]) -> dict[str, Any]:
        with redirect_stdout(StringIO()) as printed:
            player = steps.player()
        stream = {"type": "stream", "name": "stdout", "text": printed.getvalue()}
        return {"outputs": [stream] * bool(stream["text"]) + outputs_for(player)}

    return _view("step_button", {"label": steps.label}, pressed)
