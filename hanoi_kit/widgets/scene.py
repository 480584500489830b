"""What the player sends to the browser: drawings of a story, and a frame for each step."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from matplotlib.axes import Axes

from hanoi_kit.plots.charts import draw_depth
from hanoi_kit.plots.picture import WHOLE, Picture
from hanoi_kit.plots.style import RED, points_per_unit
from hanoi_kit.plots.tree import STAGES, Calls, Layout, draw_calls, lay_out
from hanoi_kit.timeline import lineage
from hanoi_kit.widgets.story import Story, signature
from hanoi_kit.widgets.towers import pose, row_drawing, triangle_drawing
from hanoi_kit.wording import counted

WHOLE_RUN = 2000  # a run of up to this many events goes to the browser at once: 8 disks or more
STRETCH = 800  # a longer run goes this many at a time
STACK_SHOWN = 12
HALF, DEPTH_HEIGHT = 4.4, 1.45  # in inches


def stretch_around(story: Story, step: int) -> range:
    """The steps to draw: all of a short run, or the part of a long one that is near `step`."""
    if story.last <= WHOLE_RUN:
        return range(story.last + 1)
    first = max(0, min(step - STRETCH // 4, story.last - STRETCH))
    return range(first, first + STRETCH + 1)


def tree_of(story: Story, stretch: range) -> tuple[Calls, Layout]:
    """The calls that do something in the stretch, with their callers."""
    seen: set[int] = set()
    for step in stretch:
        for call in lineage(story.timeline.calls, story.subject(step)):
            if call in seen:
                break
            seen.add(call)
    calls = {i: story.timeline.calls[i] for i in sorted(seen)}
    return calls, lay_out(calls, {i: story.results[i] for i in calls if i in story.results})


def draw_depth_at(ax: Axes, story: Story, stretch: range, step: int) -> None:
    draw_depth(ax, story.timeline, stretch)
    ax.axvline(step, color=RED, lw=1.8, gid="cursor", clip_on=False)


def stack_title(story: Story) -> str:
    return "The stack: a list of nodes" if story.timeline.view == "stack" else "The call stack"


def _call_views(story: Story, stretch: range) -> dict[str, Any]:
    depth = Picture(HALF, DEPTH_HEIGHT, "")
    ax = depth.add_axes((0.16, 0.3, 0.79, 0.65))
    draw_depth_at(ax, story, stretch, stretch[0])
    # Left to place these itself, matplotlib would measure every tick's label twice more.
    ax.xaxis.set_label_coords(0.5, -0.26)
    ax.yaxis.set_label_coords(-0.11, 0.5)
    calls, layout = tree_of(story, stretch)
    tree = Picture(2 * HALF, layout.inches, "")
    # The finished tree, and one marker of each other stage for the browser to copy.
    stages = dict.fromkeys(STAGES, [min(calls)]) | {"done": list(calls)}
    draw_calls(tree.add_axes(WHOLE), calls, layout, stages)
    part = "" if len(stretch) > story.last else "the part near this step of "
    return {
        "depth": {"svg": depth.svg(), "first": stretch[0], "tick": points_per_unit(ax)},
        "tree": tree.svg(),
        "treeTitle": f"{part}the tree of {counted(len(story.began), 'call')}".capitalize(),
        "stackTitle": stack_title(story),
        "isList": story.timeline.view == "stack",
        "deepest": max(story.timeline.depths),
        "calls": {
            str(i): [signature(call), story.began[i], story.ended[i], call.line, call.code]
            for i, call in calls.items()
        },
    }


def _frame(story: Story, step: int) -> dict[str, Any]:
    return {
        "step": step,
        "text": story.sentence(step),
        "moves": story.moves_made(step),
        "depth": story.timeline.depths[step],
        "stack": list(islice(story.stack(step), STACK_SHOWN)),
        "running": story.running(step),
        "subject": story.subject(step),
    }


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Figures that outlive a garbage collection soon bring on a full one, which stalls a slider."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def live_scene(story: Story, stretch: range, stops: Sequence[int]) -> dict[str, Any]:
    """All that the browser needs to step through a stretch alone.

    `stops` gives the step for each value of the slider.
    """
    timeline = story.timeline
    frames = {str(i): _frame(story, step) for i, step in enumerate(stops) if step in stretch}
    scene: dict[str, Any] = {"frames": frames, "last": len(stops) - 1, "note": timeline.note}
    if timeline.n is not None:
        made = {frame["moves"] for frame in frames.values()}
        scene["poses"] = {str(k): pose(*story.pegs(k)) for k in made}
        scene["refusedAt"] = len(timeline.moves) if story.refusal else None
        scene["towers"] = [row_drawing(timeline.n, story.states[0], HALF, bool(story.refusal))]
        if timeline.view == "triangle":
            scene["towers"].append(triangle_drawing(timeline.n, story.states[0]))
    return scene | (_call_views(story, stretch) if timeline.calls else {})
