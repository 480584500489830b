"""The player's views at one step, as one picture, for a notebook that has no kernel."""

from textwrap import fill

from matplotlib.axes import Axes

from recursion_tutor.figures.picture import WHOLE, Box, Picture
from recursion_tutor.figures.style import GREY, RED, write
from recursion_tutor.player.scene import calls_in, stretch_around
from recursion_tutor.player.still_charts import CODE, draw_depth, draw_tree
from recursion_tutor.player.timeline import Timeline
from recursion_tutor.player.tree_layout import lay_out
from recursion_tutor.wording import shorten

HALF, DEPTH_HEIGHT = 4.4, 1.45  # all lengths here are in inches
FRAME, LINE = 0.27, 0.17  # the heights of one frame of the stack and one line of code
LINES_SHOWN = 12


def _write_stack(page: Axes, timeline: Timeline, step: int, top: float, bottom: float) -> None:
    lines = [shorten(timeline.calls[call].text, 56) for call in timeline.stack(step)]
    room = int((bottom - top - 0.3) / FRAME)
    if len(lines) > room:
        lines[room - 1 :] = [f"… and {len(lines) - room + 1:,} more below"]
    width = max(map(len, lines), default=0)
    card = {"boxstyle": "round,pad=0.35", "fc": "#fdfbe0", "ec": GREY, "lw": 0.6}
    for level, line in enumerate(reversed(lines)):
        y = bottom - 0.42 - level * FRAME
        write(page, 1.5 * HALF, y, line.ljust(width), 8.5, family="monospace", bbox=card)
    write(page, 1.5 * HALF, bottom - 0.13, timeline.stack_title + " is empty" * (not lines), 9.5)


def _code_near(timeline: Timeline, step: int) -> list[tuple[int, str]]:
    event = timeline.event_at(step)
    lines = timeline.sources.get(timeline.calls[event.call or 0].defined, [])
    at = next((i for i, (number, _) in enumerate(lines) if number == event.line), 0)
    return lines[max(0, min(at - LINES_SHOWN // 2, len(lines) - LINES_SHOWN)) :][:LINES_SHOWN]


def _write_code(page: Axes, code: list[tuple[int, str]], running: int | None, top: float) -> None:
    for row, (number, text) in enumerate(code):
        mark, colour = (">", RED) if number == running else (" ", GREY)
        line = shorten(f"{mark}{number:>3} {text}", 60)
        write(page, 0.1, top + LINE * (row + 0.5), line, ha="left", color=colour, **CODE)


def still(timeline: Timeline, step: int) -> Picture:
    """From the top down: the words; the panel or code, and the depth, by the stack; the tree."""
    panel, stretch = timeline.panel, stretch_around(timeline, step)
    words = [part for part in (timeline.note, timeline.caption(step).text) if part]
    heading = "\n".join(fill(part, 105) for part in words)
    calls = timeline.tree_of(calls_in(timeline, stretch))
    layout = lay_out(timeline, calls) if calls else None
    code = [] if panel or not calls else _code_near(timeline, step)

    head = 0.2 + 0.18 * len(heading.splitlines())
    across = HALF if layout else 2 * HALF
    upper = panel.still_height(across) if panel else 0.2 + LINE * len(code)
    height = head + upper + (DEPTH_HEIGHT + layout.inches + 0.1 if layout else 0)
    picture = Picture(2 * HALF, height, " ".join(words))
    page = picture.add_axes(WHOLE, xlim=(0, 2 * HALF), ylim=(height, 0))
    page.set_axis_off()
    write(page, 0.15, 0.1, heading, 10, ha="left", va="top")

    def box(left: float, top: float, wide: float, tall: float) -> Box:
        return left / (2 * HALF), 1 - (top + tall) / height, wide / (2 * HALF), tall / height

    if panel:
        alt = panel.draw_still(picture, box(0, head, across, upper), panel.picture_at(step))
        picture.alt = f"{picture.alt} {alt}".strip()
    if layout:
        size = timeline.size_of_tree
        picture.alt += f" The stack is {timeline.depths[step]} deep, in a tree of {size}."
        _write_code(page, code, timeline.event_at(step).line, head)
        chart = picture.add_axes(box(0.7, head + upper + 0.07, 3.5, 0.94))
        draw_depth(chart, timeline, stretch)
        chart.axvline(step, color=RED, lw=1.8, clip_on=False)
        _write_stack(page, timeline, step, head, head + upper + DEPTH_HEIGHT)
        tree = picture.add_axes(box(0, height - layout.inches, 2 * HALF, layout.inches))
        draw_tree(tree, timeline, calls, layout, step)
    return picture
