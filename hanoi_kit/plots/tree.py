"""Call trees: the solver's, numbered in order, and any run's, shown part-way through."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hanoi_kit.limits import check_disks
from hanoi_kit.plots.peg_layout import disk_colours
from hanoi_kit.timeline import Call, tree_timeline
from recursion_tutor.figures.picture import one_panel
from recursion_tutor.figures.style import BLUE, FAINT, GREY, INK, PAPER, RED, wrapped, write
from recursion_tutor.wording import counted, shorten

Calls = Mapping[int, Call]  # some of a timeline's calls by index, each after its parent
Places = dict[int, tuple[float, int]]  # each call's distance across, from 0 to 1, and its row

LINE_LENGTH = 112  # how many characters of label fit across the tree
WIDEST = 420  # and how many in a player, which can scroll
MOST_LABELS = 130
STAGES: dict[str, dict[str, Any]] = {  # a shape for each, so that colour is not the only signal
    "still to come": {"marker": "o", "mfc": PAPER, "mec": "#8a949f", "mew": 0.8},
    "waiting": {"marker": "s", "mfc": "#f0e442", "mec": INK, "mew": 1},
    "done": {"marker": "o", "mfc": BLUE, "mec": BLUE, "mew": 0.8},
    "running": {"marker": "*", "mfc": RED, "mec": INK, "mew": 0.6},
}


class Layout(NamedTuple):
    """Where each call goes, and what is written by it."""

    places: Places
    labels: dict[int, str]
    results: dict[int, str]
    rows: int
    is_chain: bool
    characters: int = 0  # how wide the labels make it

    @property
    def inches(self) -> float:
        """How tall the tree needs to be."""
        row = 0.23 if self.is_chain or not self.labels else 0.62 if self.results else 0.47
        return 0.45 + (self.rows * row if self.labels else min(self.rows * row, 2.4))


def _below(calls: Calls, widths: Mapping[int, int]) -> dict[int | None, int]:
    """The width of the subtrees under each call."""
    below = dict.fromkeys([None, *calls], 0)
    for i in reversed(list(calls)):
        below[calls[i].parent] += max(widths[i], below[i])
    return below


def place(calls: Calls, widths: Mapping[int, int]) -> tuple[Places, int]:
    """Centre each call over the calls that it makes. Also return the width that this takes."""
    below = _below(calls, widths)
    free: dict[int | None, float] = {None: 0}  # where the next child of each call can start
    places: Places = {}
    for i, call in calls.items():
        width = max(widths[i], below[i])
        centre = free[call.parent] + width / 2
        free[call.parent] += width
        free[i] = centre - below[i] / 2
        places[i] = (centre / below[None], 0 if call.parent is None else places[call.parent][1] + 1)
    return places, below[None]


def short_label(call: Call, usual: str) -> str:
    """A label that covers little of a large tree. The `usual` function may go unnamed."""
    full, _, tight = _labels(call, usual)
    return full if len(full) <= 16 else shorten(tight, 48)


def _labels(call: Call, usual: str) -> tuple[str, str, str]:
    """Ways to label a call, longest first. Each has all of its arguments.

    >>> _labels(Call("pick", (("word", "'ab'"), ("so_far", "''")), 0), "pick")
    ("pick('ab', '')", "pick('ab','')", "'ab',''")
    """
    values = [value for _, value in call.arguments]
    full = f"{call.name}({', '.join(values)})"
    bare = ",".join(values).replace(", ", ",")
    if len(values) > 1:  # pegs need no quotes
        bare = re.sub(r"'([A-Z])'", r"\1", bare)
    named = f"{call.name}({bare})"
    is_plain = call.name == usual and call.parent is not None
    return full, named, bare if is_plain and bare else named


def lay_out(calls: Calls, results: Mapping[int, str], widest: int = LINE_LENGTH) -> Layout:
    """Use the fullest labels that fit on a line, or the shortest within `widest`, or none."""
    places, leaves = place(calls, dict.fromkeys(calls, 1))
    rows = 1 + max(row for _, row in places.values())
    bare = Layout(places, {}, {}, rows, is_chain=leaves == 1)
    if len(calls) > MOST_LABELS or rows > (24 if bare.is_chain else 10):
        return bare
    [(usual, _)] = Counter(call.name for call in calls.values()).most_common(1)
    choices = {i: _labels(call, usual) for i, call in calls.items()}
    given = {i: "↑" + results[i].replace(", ", ",") for i in calls if i in results}
    # Which of the labels, how much room each result is sure of, and how wide the tree may be.
    attempts = [(k, room, LINE_LENGTH) for k in range(3) for room in (41, 14)]
    for k, room, most in *attempts, (2, 14, widest), (2, 3, widest):
        labels = {i: choices[i][k] for i in calls}
        widths = {i: 1 + max(len(labels[i]), len(given.get(i, "")[:room])) for i in calls}
        places, width = place(calls, widths)
        if width <= most:
            below = _below(calls, widths)
            shown = {i: shorten(text, max(widths[i], below[i]) - 1) for i, text in given.items()}
            across = 2 * width + 6 if bare.is_chain else width  # a chain's labels go beside it
            return Layout(places, labels, shown, rows, bare.is_chain, across)
    return bare


def _draw_edges(ax: Axes, calls: Calls, places: Places, drop: float = 0) -> None:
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


def draw_calls(ax: Axes, calls: Calls, layout: Layout, stages: Mapping[str, Sequence[int]]) -> None:
    """Draw the calls that are at each stage, and the results of those that are done."""
    places, labels, results, rows, is_chain, _ = layout
    row = (layout.inches - 0.45) / rows  # in inches
    ax.set(xlim=(-0.02, 1.02), ylim=(rows - 1 + 0.3 / row + 0.75, -0.15 / row - 0.25))
    under = 0 if is_chain or not labels else (0.39 if results else 0.25) / row
    _draw_edges(ax, calls, places, under)
    crowd = len({x for x, _ in places.values()})
    size = 8 if labels else max(1.6, min(8, 700 / crowd, 55 * row))
    for k, (stage, look) in enumerate(STAGES.items()):
        # One line holds all of a stage's markers: an artist for each would be far slower.
        xs, ys = ([places[i][axis] for i in stages[stage]] for axis in (0, 1))
        ms = {"running": 15, "waiting": max(size, min(6, 55 * row))}.get(stage, size)
        drawn: dict[str, Any] = {**look, "mew": 0.4} if ms < 4 else look
        ax.plot(xs, ys, ls="", ms=ms, **drawn)
        x, y = 0.22 + (0, 0.2, 0.35, 0.48)[k], rows - 1 + 0.75 + 0.15 / row
        ax.plot(x, y, ms=12 if stage == "running" else 7, **look)
        write(ax, x + 0.015, y, stage, 9, ha="left", color=GREY)
    if not labels and row > 0.17:  # a large tree labels the path to the running call
        for i in *stages["waiting"], *stages["running"]:
            x, y = places[i]
            side, gap = ("left", 0.015) if x < 0.6 else ("right", -0.015)
            card = {"fc": PAPER, "ec": FAINT, "pad": 1}
            write(
                ax,
                x + gap,
                y,
                short_label(calls[i], calls[0].name),
                8.5,
                ha=side,
                family="monospace",
                bbox=card,
            )
    done = set(stages["done"])
    for i, label in labels.items():
        x, y = places[i]
        at = (x - 0.02, y, "right") if is_chain else (x, y + 0.15 / row, "center")
        write(ax, at[0], at[1], label, 8.5, ha=at[2], family="monospace")
        if i in results and i in done:
            at = (x + 0.02, y, "left") if is_chain else (x, y + 0.29 / row, "center")
            look = {"color": BLUE, "family": "monospace"}
            write(ax, at[0], at[1], results[i], 8.5, ha=at[2], **look)


def plot_tree(n: int, *, ax: Axes | None = None) -> Figure:
    """Draw the solver's call tree, with each call numbered by its move: left to right, in order.

    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 6, "A larger tree is too wide to read: explore(n) shows it without labels.")
    timeline = tree_timeline(n, "calls")
    calls = dict(enumerate(timeline.calls))
    alt = (
        f"The call tree for {counted(n, 'disk')}: {counted(len(calls), 'call')}, "
        "in a row for each disk. From left to right they are numbered in the order of their moves."
    )
    figure, ax = one_panel(ax, 9.2 if n > 3 else 6.4, 0.7 * n + 0.5, alt)
    places, _ = place(calls, dict.fromkeys(calls, 1))
    _draw_edges(ax, calls, places)
    ax.set(xlim=(-0.1, 1.01), ylim=(n + 0.2, -0.5))
    size = min(22, 0.8 * ax.bbox.width * 72 / figure.dpi / 2 ** (n - 1))
    movers = [event.call for event in timeline.events if event.kind == "move"]
    for k, (i, move) in enumerate(zip(movers, timeline.moves, strict=True), start=1):
        x, y = places[i or 0]
        colour, ink = disk_colours(n - y)
        ax.plot(x, y, "o", ms=size, mfc=colour, mec=INK, mew=0.6)
        write(ax, x, y, k, min(11, size / 2), color=ink)
        if n - y > 1 or n < 6:
            label = f"{move.source}→{move.target}"
            write(ax, x, y + 0.4, label, 8.5 if n > 4 else 9.5, bbox={"color": PAPER, "pad": 0.5})
    for y in range(n):
        write(ax, -0.09, y, f"disk {n - y}", 9.5, ha="left", color=GREY)
    caption = "Each circle is a call. Its number says when it makes its move."
    write(
        ax,
        0.455,
        n - 0.05,
        wrapped(ax, caption, 9.5) if n else "No disks, no calls.",
        9.5,
        color=GREY,
    )
    return figure
