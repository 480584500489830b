"""`explore_drawing`: a recursive drawing with a slider for its depth, beside its target."""

from collections.abc import Callable
from copy import copy
from typing import Any

from hanoi_course.drawing_words import difference, not_a_drawing
from hanoi_course.fractals import FRACTALS
from hanoi_course.panels.drawing_panel import Comparison, DrawingPanel
from hanoi_course.segments import MAX_SEGMENTS, NotADrawing, Segment, differences, read_segments
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.player.panel import Caption
from recursion_tutor.player.player import Player
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.running.runner import run
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.text import call_text, text_of
from recursion_tutor.wording import counted

DEEPEST, OPENS_AT = 7, 4
CROWDED = 600  # the slider ends at the first depth with this many segments


def _draw(function: Any, arguments: tuple[Any, ...]) -> tuple[list[Segment], str]:
    """The function's segments, or why there are none."""
    call = call_text(function, arguments, {})
    with state_kept(function):
        outcome = run(function, *copy_of(arguments))
        value = copy(outcome.value) if isinstance(outcome.value, list) else outcome.value
    if not outcome.finished:
        return [], what_happened(outcome, call).split("\n")[0]
    try:
        segments = read_segments(value)
    except NotADrawing as error:
        return [], f"{call} returned {text_of(value)}. {not_a_drawing(error)}"
    if len(segments) > MAX_SEGMENTS:
        return [], f"{call} returned over {MAX_SEGMENTS:,} segments, which is too many to draw."
    return segments, ""


def _target(name: str, arguments: tuple[Any, ...]) -> list[Segment]:
    if not isinstance(name, str) or name not in FRACTALS:
        raise ValueError(f"target must be one of {', '.join(map(repr, FRACTALS))}.")
    try:
        return read_segments(FRACTALS[name](*arguments))
    except (TypeError, IndexError, NotADrawing):
        raise TypeError(
            f"The {name} can't be drawn from {text_of(arguments[1:])}. Give the arguments that "
            "come after the depth, as the exercise describes them."
        ) from None


def explore_drawing(
    function: Callable[..., Any], /, *args: Any, target: str | None = None
) -> Player:
    """Draw the segments that `function(depth, *args)` returns, with a slider for the depth.

    `target` is "ruler", "tree", "koch" or "sierpinski". It is drawn alongside, to compare.
    """
    check_function(function, 'explore_drawing(ruler, 0, 32, target="ruler")')
    depths: list[Comparison] = []
    drawing: list[Segment] = []
    trouble = ""
    for depth in range(DEEPEST + 1):
        wanted = [] if target is None else _target(target, (depth, *args))
        if not trouble:  # each runaway takes a second to stop, so one is enough
            drawing, trouble = _draw(function, (depth, *args))
        if trouble:  # with nothing drawn, the target is shown plainly
            depths.append(Comparison([], wanted, [], [], Caption(trouble.replace("`", ""), True)))
        else:
            depths.append(_compare(depth, drawing, wanted if target else None))
        if len(wanted or drawing) >= CROWDED or (trouble and not target):
            break
    # Open at the smallest depth that is wrong. With no drawing at all, show what is wanted.
    wrong = [depth for depth, each in enumerate(depths) if each.caption.is_wrong]
    is_blank = not any(each.drawing for each in depths)
    first = wrong[0] if wrong and not is_blank else min(OPENS_AT, len(depths) - 1)
    note = f"The lines that {name_of(function)} draws{', beside the target' if target else ''}."
    panel = DrawingPanel(depths, has_target=target is not None)
    timeline = Timeline(events=[Event("panel")] * len(panel.steps), note=note, panel=panel)
    return Player(timeline, step_label="depth", opens_at=first, still_at=first)


def _compare(depth: int, drawing: list[Segment], target: list[Segment] | None) -> Comparison:
    text = f"At depth {depth} the drawing has {counted(len(drawing), 'segment')}."
    if target is None:
        return Comparison(drawing, [], [], [], Caption(text))
    extra, missing = differences(drawing, target)
    found = difference(extra, missing)
    caption = Caption(f"{text} {found or 'It matches the target.'}", is_wrong=bool(found))
    return Comparison(drawing, target, extra, missing if drawing else [], caption)
