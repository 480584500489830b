"""The call tree and the depth of the stack, drawn by matplotlib."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from recursion_tutor.figures.axes import label_axes
from recursion_tutor.figures.style import BLUE, FAINT, GREY, INK, PALE_BLUE, PAPER, RED, write
from recursion_tutor.player.timeline import Timeline
from recursion_tutor.player.tree_layout import Calls, Layout, Places, short_label

STAGES: dict[str, dict[str, Any]] = {  # a shape for each, so that colour is not the only signal
    "still to come": {"marker": "o", "mfc": PAPER, "mec": "#8a949f", "mew": 0.8},
    "waiting": {"marker": "s", "mfc": "#f0e442", "mec": INK, "mew": 1},
    "done": {"marker": "o", "mfc": BLUE, "mec": BLUE, "mew": 0.8},
    "running": {"marker": "*", "mfc": RED, "mec": INK, "mew": 0.6},
    "dead end": {"marker": "X", "mfc": RED, "mec": RED, "mew": 0},
    "repeat": {"marker": "D", "mfc": "#e69f00", "mec": INK, "mew": 0.6},
}
CODE: dict[str, Any] = {"size": 8.5, "family": "monospace"}


def draw_depth(ax: Axes, timeline: Timeline, steps: range) -> None:
    """Draw the size of the stack at each of these steps."""
    depths = timeline.depths[steps.start : steps.stop]
    weight = 1.4 if len(depths) < 200 else 0.6
    tops = [(x + side, y) for x, y in zip(steps, depths, strict=True) for side in (-0.5, 0.5)]
    outline = [(steps[0] - 0.5, 0), *tops, (steps[-1] + 0.5, 0)]
    ax.add_artist(Polygon(outline, closed=False, fc=PALE_BLUE, ec=BLUE, lw=weight))
    ax.set(xlim=(steps[0] - 0.5, steps[-1] + 0.5), ylim=(0, max(*depths, 1) * 1.12))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    unit, begin, end = ("nodes", "push", "pop") if timeline.is_list else ("calls", "call", "return")
    between = [kind for kind in ("print", "yield") if timeline.steps_of(kind)]
    if timeline.panel and timeline.steps_of("panel"):
        between.insert(0, timeline.panel.step_name)
    ticks = f"{', '.join([begin, *between])} or {end}"
    label_axes(ax, f"time: one tick for each {ticks}", f"{unit} on\nthe stack")


def draw_edges(ax: Axes, calls: Calls, places: Places, drop: float = 0) -> None:
    """Join each call to its parent, starting `drop` rows under the parent to clear its label."""
    xs: list[float] = []
    ys: list[float] = []
    for i, call in calls.items():
        if call.parent is not None:
            (x0, y0), (x1, y1) = places[call.parent], places[i]
            xs += [x0, x1, float("nan")]
            ys += [y0 + drop, y1, float("nan")]
    ax.plot(xs, ys, c=FAINT, lw=1 if len(calls) < 130 else 0.5)
    ax.set_axis_off()


def draw_tree(ax: Axes, timeline: Timeline, calls: Calls, layout: Layout, step: int) -> None:
    """Draw each call as it stands at a step, with its result if it is done."""
    places, labels, results, rows, is_chain, _ = layout
    row = (layout.inches - 0.45) / rows  # in inches
    ax.set(xlim=(-0.02, 1.02), ylim=(rows - 1 + 0.3 / row + 0.75, -0.15 / row - 0.25))
    under = 0 if is_chain or not labels else (0.39 if results else 0.25) / row
    draw_edges(ax, calls, places, under)
    stages = _stages(timeline, calls, step)
    crowd = len({x for x, _ in places.values()})
    size = 8 if labels else max(1.6, min(8, 700 / crowd, 55 * row))
    for stage, look in STAGES.items():
        # One line holds all of a stage's markers: an artist for each would be far slower.
        xs, ys = ([places[i][axis] for i in calls if stages[i] == stage] for axis in (0, 1))
        ms = {"running": 15, "waiting": max(size, min(6, 55 * row))}.get(stage, size)
        drawn: dict[str, Any] = {**look, "mew": 0.4} if ms < 4 else look
        ax.plot(xs, ys, ls="", ms=ms, **drawn)
    _draw_key(ax, rows - 0.25 + 0.15 / row, timeline)
    for i, (x, y) in places.items():
        if labels:
            at = (x - 0.02, y, "right") if is_chain else (x, y + 0.15 / row, "center")
            write(ax, at[0], at[1], labels[i], ha=at[2], **CODE)
        elif row > 0.17 and stages[i] in ("waiting", "running"):  # the path to the running call
            side, gap = ("left", 0.015) if x < 0.6 else ("right", -0.015)
            card = {"fc": PAPER, "ec": FAINT, "pad": 1}
            write(ax, x + gap, y, short_label(timeline, i), ha=side, bbox=card, **CODE)
        if i in results and stages[i] == "done":
            at = (x + 0.02, y, "left") if is_chain else (x, y + 0.29 / row, "center")
            write(ax, at[0], at[1], results[i], ha=at[2], color=BLUE, **CODE)


def _stages(timeline: Timeline, calls: Calls, step: int) -> dict[int, str]:
    """Each call's stage. A helper has no node, so its caller stands for it."""
    running = next((i for i in timeline.lineage(timeline.running(step)) if i in calls), None)

    def stage(call: int) -> str:
        if call == running:
            return "running"
        if step < timeline.ended[call]:
            return "still to come" if step < timeline.began[call] else "waiting"
        if call in timeline.repeats:
            return "repeat"
        return "dead end" if call in timeline.dead_ends else "done"

    return {call: stage(call) for call in calls}


def _draw_key(ax: Axes, y: float, timeline: Timeline) -> None:
    is_used = {"dead end": bool(timeline.dead_ends), "repeat": bool(timeline.repeats)}
    stages = [stage for stage in STAGES if is_used.get(stage, True)]
    lefts = (0.15, 0.35, 0.5, 0.62, 0.77) if any(is_used.values()) else (0.22, 0.42, 0.57, 0.7)
    for x, stage in zip(lefts, stages, strict=False):
        ax.plot(x, y, ms=12 if stage == "running" else 7, **STAGES[stage])
        write(ax, x + 0.015, y, stage, 9, ha="left", color=GREY)
