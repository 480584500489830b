"""The pegs under a verdict: plain data, drawn as SVG only when it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple, Self

from hanoi_kit.plots import peg_layout as layout
from hanoi_kit.rules import Move, State
from recursion_tutor.wording import shorten

UNIT = 100  # pixels between neighbouring pegs
ABOVE, BELOW = 62, 28  # room for the title and an arrow, and for the pegs' names
GREY, RED = "#8a949e", "#d55e00"  # both show on a light page and on a dark one


class Panel(NamedTuple):
    """A state, with the move that led to it, or with a refused move that was tried in it."""

    title: str
    state: State
    move: Move | None = None
    refused: bool = False


@dataclass(frozen=True)
class PegsPicture:
    """A few states side by side. `dataclasses.asdict` gives the form that is stored."""

    alt: str
    panels: list[Panel]

    @classmethod
    def from_json(cls, data: Any) -> Self:
        try:
            panels = [
                Panel(str(title), layout.check_state(state), move and Move(*move), bool(refused))
                for title, state, move, refused in data["panels"]
            ]
            return cls(str(data["alt"]), panels)
        except (LookupError, TypeError) as error:
            raise ValueError(f"This is not a stored picture of pegs: {error!r:.80}") from None

    def html(self) -> str:
        style = "display: flex; flex-wrap: wrap; gap: 8px 32px"
        panels = "".join(map(_svg, self.panels))
        return f'<div role="img" aria-label="{escape(self.alt)}" style="{style}">{panels}</div>'


def _svg(panel: Panel) -> str:
    n, width = layout.largest(panel.state), UNIT * len(panel.state)
    floor = ABOVE + UNIT * layout.peg_height(n)
    shapes = [_text(width / 2, 10, panel.title, 14)]
    for i, (peg, disks) in enumerate(panel.state.items()):
        x = UNIT * (i + 0.5)
        shapes.append(_path(f"M{x} {ABOVE}V{floor + 2:.1f}m-46 0h92", GREY, 4))
        shapes.append(_text(x, floor + 16, shorten(str(peg), 11), 14))
        for level, disk in enumerate(disks):
            colour, ink = layout.disk_colours(disk)
            y, height = _disk_place(level, n)
            shapes.append(_disk(disk, n, x, level, f'fill="{colour}" stroke="#1f2933"'))
            shapes.append(_text(x, y + height / 2, str(disk), min(13, height - 1), ink))
    shapes += _move_marks(panel, n)
    box = f'width="{width}" viewBox="0 0 {width} {floor + BELOW:.0f}"'
    style = "max-width: 100%; height: auto; font-family: sans-serif"
    return f'<svg aria-hidden="true" {box} style="{style}">{"".join(shapes)}</svg>'


def _move_marks(panel: Panel, n: int) -> Iterator[str]:
    """An arrow for the move, crossed if it is refused, and an outline where its disk lands."""
    if not (marks := layout.marks_for(panel.state, panel.move, panel.refused)):
        return
    start, end, y = UNIT * (marks.source + 0.5), UNIT * (marks.target + 0.5), ABOVE - 26
    colour = RED if marks.refused else "currentColor"
    if start != end:
        yield _path(f"M{start} {y + 20}V{y}H{end}v20m-5 -7l5 7l5 -7", colour, 2)
    if marks.refused:
        yield _path(f"M{(start + end) / 2 - 7} {y - 7}l14 14m0 -14l-14 14", RED, 3)
    if marks.disk:
        dashes = 'stroke-dasharray="4 3"' if marks.refused else ""
        look = f'fill="none" stroke="{colour}" stroke-width="2" {dashes}'
        yield _disk(marks.disk, n, end, marks.level, look)


def _disk_place(level: int, n: int) -> tuple[float, float]:
    """The top edge of a disk, and its height."""
    height = UNIT * layout.thickness(n)
    return ABOVE + UNIT * layout.peg_height(n) - (level + 1) * height, height


def _disk(disk: int, n: int, x: float, level: int, look: str) -> str:
    width, (y, height) = UNIT * layout.disk_width(disk, n), _disk_place(level, n)
    box = f'x="{x - width / 2:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {box} rx="{0.4 * height:.1f}" {look}/>'


def _path(steps: str, colour: str, width: int) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{steps}" fill="none" stroke="{colour}" stroke-width="{width}" {ends}/>'


def _text(x: float, y: float, text: str, size: float, colour: str = "currentColor") -> str:
    # Jupyter would typeset whatever stands between two dollar signs.
    words = escape(text).replace("$", "<tspan>$</tspan>")
    look = f'font-size="{size:.0f}" fill="{colour}" text-anchor="middle"'
    return f'<text x="{x}" y="{y:.1f}" dy="0.35em" {look}>{words}</text>'
