"""What the player sends to the browser: a story as plain data, with a frame for each step."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from hanoi_kit.plots.tree import WIDEST, Calls, lay_out, short_label
from hanoi_kit.widgets.story import Story, signature, source_of
from hanoi_kit.widgets.towers import pose, row_drawing, triangle_drawing
from recursion_tutor.wording import counted

WHOLE_RUN = 2000  # a run of up to this many events goes to the browser at once: 8 disks or more
STRETCH = 800  # a longer run goes this many at a time
ONE_SCREEN = 140  # characters across. A solver's tree says more whole than with labels.


def stretch_around(story: Story, step: int) -> range:
    """The steps to send: all of a short run, or the part of a long one that is near `step`."""
    if story.last <= WHOLE_RUN:
        return range(story.last + 1)
    first = max(0, min(step - STRETCH // 4, story.last - STRETCH))
    return range(first, first + STRETCH + 1)


def scene_of(story: Story, stretch: range, ways: Sequence[str]) -> dict[str, Any]:
    """All that the browser needs to go through a stretch alone, in each of these ways."""
    timeline = story.timeline
    frames = [frame for step in stretch for frame in _frames(story, step)]
    scene: dict[str, Any] = {
        "note": timeline.note,
        "frames": frames,
        "stops": [_stops(story, frames, way) for way in ways],
    }
    if timeline.n is not None:
        made = range(story.moves_made(stretch[0]), story.moves_made(stretch[-1]) + 1)
        scene["poses"] = {str(k): pose(*story.pegs(k)) for k in made}
        scene["refusedAt"] = len(timeline.moves) if story.refusal else None
        scene["towers"] = [row_drawing(story.states[0])]
        if timeline.view == "triangle":
            scene["towers"].append(triangle_drawing(timeline.n, story.states[0]))
    return scene | (_calls(story, stretch) if timeline.calls else {})


def _frames(story: Story, step: int) -> list[dict[str, Any]]:
    """The frame for a step, and one for each line that runs before the next step."""
    frame = {
        "step": step,
        "text": story.sentence(step),
        "moves": story.moves_made(step),
        "subject": story.subject(step),
        "line": story.line(step),
    }
    frames = []
    for index in story.moments.get(step, ()):
        _, call, line, _ = story.timeline.moments[index]
        frames.append(frame | {"moment": index})
        if line and call is not None:
            text = f"Next is line {line}, in {signature(story.timeline.calls[call])}."
            frames[-1] |= {"text": text, "subject": call, "line": line, "isLine": True}
    return frames or [frame]


def _stops(story: Story, frames: list[dict[str, Any]], way: str) -> dict[str, Any]:
    """Which frame each value of the slider shows, from its `first` value in this stretch on."""
    if way == "line":
        return {"first": 0, "last": len(frames) - 1, "frames": list(range(len(frames)))}
    frame_at = {frame["step"]: i for i, frame in enumerate(frames) if "isLine" not in frame}
    steps = story.stops(way)
    first, end = bisect_left(steps, frames[0]["step"]), bisect_right(steps, frames[-1]["step"])
    shown = [frame_at[step] for step in steps[first:end]]
    return {"first": first, "last": len(steps) - 1, "frames": shown}


def _calls(story: Story, stretch: range) -> dict[str, Any]:
    calls = story.calls_in(stretch)
    functions = dict.fromkeys(call.defined for call in calls.values())
    numbers = {defined: i for i, defined in enumerate(functions)}
    return {
        "isList": story.timeline.view == "stack",
        "stackTitle": story.stack_title,
        "depths": story.timeline.depths[stretch.start : stretch.stop],
        "deepest": max(story.timeline.depths),
        "sources": list(map(source_of, functions)),
        "hasMoments": bool(story.timeline.moments),
        "calls": {
            str(i): {
                "text": signature(call),
                "parent": call.parent,
                "began": story.began[i],
                "ended": story.ended[i],
                "result": story.results.get(i),
                "line": call.line,
                "code": call.code,
                "source": numbers[call.defined],
                "variables": story.variables.get(i),
            }
            for i, call in calls.items()
        },
        "tree": _tree(story, story.without_helpers(calls), len(stretch) > story.last),
    }


def _tree(story: Story, calls: Calls, is_whole: bool) -> dict[str, Any]:
    layout = lay_out(calls, story.results, WIDEST if story.timeline.n is None else ONE_SCREEN)
    title = f"tree of {counted(len(story.timeline.calls), 'call')}"
    if story.helpers:
        names = ", ".join(sorted({name for name, _ in story.helpers}))
        title += f", with those of {names} folded into their callers"
    return {
        "title": f"The {title}" if is_whole else f"The part near this step of the {title}",
        "rows": layout.rows,
        "characters": layout.characters,
        "isChain": layout.is_chain,
        "nodes": [
            (i, round(x, 5), row, layout.labels.get(i) or short_label(calls[i], calls[0].name))
            + (layout.results.get(i),)
            for i, (x, row) in layout.places.items()
        ],
    }
