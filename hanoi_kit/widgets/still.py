"""The player's views at one step, as one picture, for a notebook that has no kernel."""

from textwrap import fill

from matplotlib.axes import Axes

from hanoi_kit.plots.charts import draw_depth
from hanoi_kit.plots.peg_layout import describe
from hanoi_kit.plots.pegs import draw_pegs, stage_height
from hanoi_kit.plots.tree import STAGES, draw_calls, lay_out
from hanoi_kit.plots.triangle import draw_triangle
from hanoi_kit.timeline import Call, lineage
from hanoi_kit.widgets.scene import stretch_around
from hanoi_kit.widgets.story import Story, signature, source_of
from recursion_tutor.figures.picture import WHOLE, Picture
from recursion_tutor.figures.style import GREY, RED, write
from recursion_tutor.wording import counted, shorten

HALF, DEPTH_HEIGHT = 4.4, 1.45  # all lengths here are in inches
FRAME, LINE = 0.27, 0.17  # the heights of one frame of the stack and one line of code
LINES_SHOWN = 12


def _panel(picture: Picture, left: float, top: float, across: float, down: float) -> Axes:
    width, height = picture.get_size_inches()
    return picture.add_axes(
        (left / width, 1 - (top + down) / height, across / width, down / height)
    )


def _write_stack(page: Axes, story: Story, step: int, top: float, bottom: float) -> None:
    lines = [shorten(signature(story.timeline.calls[call]), 56) for call in story.stack(step)]
    room = int((bottom - top - 0.3) / FRAME)
    if len(lines) > room:
        lines[room - 1 :] = [f"… and {len(lines) - room + 1:,} more below"]
    width = max(map(len, lines), default=0)
    card = {"boxstyle": "round,pad=0.35", "fc": "#fdfbe0", "ec": GREY, "lw": 0.6}
    for level, line in enumerate(reversed(lines)):
        y = bottom - 0.42 - level * FRAME
        write(page, 1.5 * HALF, y, line.ljust(width), 8.5, family="monospace", bbox=card)
    write(page, 1.5 * HALF, bottom - 0.13, story.stack_title + " is empty" * (not lines), 9.5)


def _code_near(story: Story, step: int) -> list[tuple[int, str]]:
    lines = source_of(story.timeline.calls[story.subject(step) or 0].defined)
    at = next((i for i, (number, _) in enumerate(lines) if number == story.line(step)), 0)
    return lines[max(0, min(at - LINES_SHOWN // 2, len(lines) - LINES_SHOWN)) :][:LINES_SHOWN]


def _write_code(page: Axes, code: list[tuple[int, str]], running: int | None, top: float) -> None:
    for row, (number, text) in enumerate(code):
        mark, colour = (">", RED) if number == running else (" ", GREY)
        line = shorten(f"{mark}{number:>3} {text}", 60)
        write(
            page,
            0.1,
            top + LINE * (row + 0.5),
            line,
            8.5,
            ha="left",
            family="monospace",
            color=colour,
        )


def _stages(story: Story, calls: dict[int, Call], step: int) -> dict[str, list[int]]:
    """The calls at each stage. A helper has no node, so its caller stands for it."""
    running = next(
        (i for i in lineage(story.timeline.calls, story.running(step)) if i in calls), None
    )
    stages = {i: "running" if i == running else story.stage(i, step) for i in calls}
    return {stage: [i for i in calls if stages[i] == stage] for stage in STAGES}


def still(story: Story, step: int) -> Picture:
    timeline, stretch = story.timeline, stretch_around(story, step)
    words = [part for part in (timeline.note, story.sentence(step)) if part]
    heading = "\n".join(fill(part, 105) for part in words)
    calls = story.without_helpers(story.calls_in(stretch))
    layout = lay_out(calls, story.results) if calls else None
    code = _code_near(story, step) if timeline.n is None else []

    # From the top down: the heading, the pegs or code and the depth chart by the stack, the tree.
    head = 0.2 + 0.18 * len(heading.splitlines())
    pegs = 0.2 + LINE * len(code)
    if timeline.n is not None:
        pegs = HALF * stage_height(timeline.n) / (max(3, len(story.states[0])) + 0.1)
    middle = 3.7 if timeline.view == "triangle" else pegs + (DEPTH_HEIGHT if layout else 0)
    height = head + middle + (layout.inches + 0.1 if layout else 0)
    picture = Picture(2 * HALF, height, " ".join(words))
    page = picture.add_axes(WHOLE, xlim=(0, 2 * HALF), ylim=(height, 0))
    page.set_axis_off()
    write(page, 0.15, 0.1, heading, 10, ha="left", va="top")

    if timeline.n is not None:
        state, move, refused = story.pegs(story.moves_made(step))
        picture.alt += f" {describe(state)}"
        left = 0 if layout or timeline.view == "triangle" else HALF / 2
        draw_pegs(
            _panel(picture, left, head, HALF, pegs if layout else middle), state, move, refused
        )
        if timeline.view == "triangle":
            draw_triangle(_panel(picture, HALF, head, HALF, middle), timeline.n, state)
    if layout:
        size = counted(len(timeline.calls), "call")
        picture.alt += f" The stack is {timeline.depths[step]} deep, in a tree of {size}."
        _write_code(page, code, story.line(step), head)
        chart = _panel(picture, 0.7, head + pegs + 0.07, 3.5, 0.94)
        draw_depth(chart, timeline, stretch)
        chart.axvline(step, color=RED, lw=1.8, clip_on=False)
        _write_stack(page, story, step, head, head + middle)
        ax = _panel(picture, 0, height - layout.inches, 2 * HALF, layout.inches)
        draw_calls(ax, calls, layout, _stages(story, calls, step))
    return picture
