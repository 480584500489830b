"""What the player sends to the browser: a timeline as plain data, with a frame for each step."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from recursion_tutor.player.timeline import Call, Timeline
from recursion_tutor.player.tree_layout import Calls, lay_out, short_label

WHOLE_RUN = 2000  # a run of up to this many events goes to the browser at once
STRETCH = 800  # a longer run goes this many at a time
# How many characters of labels a tree may have across. With a panel, it should not scroll.
WIDEST, ONE_SCREEN = 420, 140


def stretch_around(timeline: Timeline, step: int) -> range:
    """The steps to send: all of a short run, or the part of a long one that is near `step`."""
    if timeline.last <= WHOLE_RUN:
        return range(timeline.last + 1)
    first = max(0, min(step - STRETCH // 4, timeline.last - STRETCH))
    return range(first, first + STRETCH + 1)


def calls_in(timeline: Timeline, stretch: range) -> dict[int, Call]:
    """The calls that do something in these steps, with their callers."""
    seen: set[int] = set()
    for step in stretch:
        for call in timeline.lineage(timeline.event_at(step).call):
            if call in seen:
                break
            seen.add(call)
    return {i: timeline.calls[i] for i in sorted(seen)}


def scene_of(timeline: Timeline, stretch: range, ways: Sequence[str]) -> dict[str, Any]:
    """All that the browser needs to go through a stretch alone, in each of these ways."""
    frames = _frames(timeline, stretch)
    scene: dict[str, Any] = {
        "note": timeline.note,
        "frames": frames,
        "stops": [_stops(timeline, frames, way) for way in ways],
    }
    if panel := timeline.panel:
        pictures = range(panel.picture_at(stretch[0]), panel.picture_at(stretch[-1]) + 1)
        scene |= {"panel": panel.scene(pictures), "stepName": panel.step_name}
    return scene | (_views_of_calls(timeline, stretch) if timeline.calls else {})


def _frames(timeline: Timeline, stretch: range) -> list[dict[str, Any]]:
    """A frame for each step, and one for each line that runs before the next step."""
    moments = defaultdict(list)
    for index, moment in enumerate(timeline.moments):
        moments[moment.step].append(index)
    frames = []
    for step in stretch:
        event, caption = timeline.event_at(step), timeline.caption(step)
        frame = {"step": step, "text": caption.text, "subject": event.call, "line": event.line}
        if timeline.panel:
            frame |= {"picture": timeline.panel.picture_at(step), "isWrong": caption.is_wrong}
        frames += [frame | _at_moment(timeline, index) for index in moments[step]] or [frame]
    return frames


def _at_moment(timeline: Timeline, index: int) -> dict[str, Any]:
    _, call, line, _ = timeline.moments[index]
    if line is None or call is None:
        return {"moment": index}
    text = f"Next is line {line}, in {timeline.calls[call].text}."
    return {"moment": index, "text": text, "subject": call, "line": line, "isLine": True}


def _stops(timeline: Timeline, frames: list[dict[str, Any]], way: str) -> dict[str, Any]:
    """Which frame each value of the slider shows, from its `first` value in this stretch on."""
    if way == "line":
        return {"first": 0, "last": len(frames) - 1, "frames": list(range(len(frames)))}
    frame_at = {frame["step"]: i for i, frame in enumerate(frames) if "isLine" not in frame}
    steps = timeline.stops(way)
    first, end = bisect_left(steps, frames[0]["step"]), bisect_right(steps, frames[-1]["step"])
    shown = [frame_at[step] for step in steps[first:end]]
    return {"first": first, "last": len(steps) - 1, "frames": shown}


def _views_of_calls(timeline: Timeline, stretch: range) -> dict[str, Any]:
    calls, variables = calls_in(timeline, stretch), _variables(timeline)
    functions = list(dict.fromkeys(call.defined for call in calls.values()))
    return {
        "isList": timeline.is_list,
        "stackTitle": timeline.stack_title,
        "depths": timeline.depths[stretch.start : stretch.stop],
        "deepest": max(timeline.depths),
        "sources": [timeline.sources.get(defined, []) for defined in functions],
        "hasMoments": bool(timeline.moments),
        "calls": {
            str(i): {
                "text": call.text,
                "parent": call.parent,
                "began": timeline.began[i],
                "ended": timeline.ended[i],
                "result": timeline.ending(i).value,
                "raised": timeline.ending(i).kind == "raise",
                "isDeadEnd": i in timeline.dead_ends,
                "isRepeat": i in timeline.repeats,
                "line": call.line,
                "code": call.code,
                "source": functions.index(call.defined),
                "variables": variables.get(i),
            }
            for i, call in calls.items()
        },
        "tree": _tree(timeline, calls, is_whole=len(stretch) > timeline.last),
    }


def _variables(timeline: Timeline) -> dict[int, list[tuple[int, list[str]]]]:
    """For each call, the moments when its variables changed, and what they then were.

    A parameter that is as it was passed is left out, since the call's own text shows it.
    """
    history = defaultdict(list)
    for index, moment in enumerate(timeline.moments):
        for call, variables in moment.changed.items():
            passed = dict(timeline.calls[call].arguments)
            own = [
                f"{name} is now {text}" if name in passed else f"{name} = {text}"
                for name, text in variables.items()
                if passed.get(name) != text
            ]
            history[call].append((index, own))
    return history


def _tree(timeline: Timeline, calls: Calls, is_whole: bool) -> dict[str, Any]:
    calls = timeline.tree_of(calls)
    layout = lay_out(timeline, calls, ONE_SCREEN if timeline.panel else WIDEST)
    title = "The tree of {}" if is_whole else "The part near this step of the tree of {}"
    title = title.format(timeline.size_of_tree)
    if timeline.folded:
        title += f", with {', '.join(timeline.folded)} folded away"
    return {
        "title": title,
        "rows": layout.rows,
        "characters": layout.characters,
        "isChain": layout.is_chain,
        "hasDeadEnds": bool(timeline.dead_ends),
        "hasRepeats": bool(timeline.repeats),
        "nodes": [
            (i, round(x, 5), row, layout.labels.get(i) or short_label(timeline, i))
            + (layout.results.get(i),)
            for i, (x, row) in layout.places.items()
        ],
    }
