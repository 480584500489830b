"""Trees of boxes as SVG, and as indented text. It needs only the standard library."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

from recursion_tutor.feedback.verdict import paragraphs
from recursion_tutor.player.timeline import Call
from recursion_tutor.player.tree_layout import place

LETTER, PADDING, GAP, BOX, NOTE, EDGE = 9, 16, 8, 26, 17, 22  # pixels
# Every box is filled and has dark text, so that it reads on a light page and on a dark one.
LINE, INK = "#7d8791", "#1f2933"
STYLES = {
    "node": f'fill="#ffffff" stroke="{LINE}" stroke-width="1.5"',
    "called": 'fill="#dcecf7" stroke="#1a8ad0" stroke-width="3"',
    "new": 'fill="#ffe9a8" stroke="#c98a00" stroke-width="1.5"',
    "again": 'fill="#fdeee6" stroke="#d55e00" stroke-width="2" stroke-dasharray="5 3"',
    "value": f'fill="#e4e7eb" stroke="{LINE}" stroke-width="2" stroke-dasharray="2 3"',
    "more": 'fill="#e4e7eb"',
}
LEGEND = {
    "called": "A thick border: a call was given this node.",
    "returned": "↑ is what that call returned.",
    "none": "A dot is None.",
    "value": "A dotted box holds a plain value, not a node.",
    "again": "↺ is a link to a node that is drawn already, so this is not a tree.",
    "more": "… stands for parts that are left out: too many to draw, or not readable.",
}


class Box(NamedTuple):
    label: str
    parent: int | None  # its index among the boxes, where it comes before this one
    style: str  # "none", or one of STYLES
    note: str = ""

    @property
    def text(self) -> str:
        return {"none": "None", "more": "…"}.get(self.style, self.label)

    @property
    def width(self) -> int:
        if self.style == "none":
            return BOX
        return max(BOX + 4, PADDING + max(_length(self.text), _length(self.note) * 6 // 7))

    @property
    def height(self) -> int:
        return BOX + NOTE * bool(self.note)


class Frame(NamedTuple):
    boxes: list[Box]
    caption: str


@dataclass(frozen=True, repr=False)
class NodesPicture:
    """One tree, or several side by side."""

    frames: list[Frame]

    @property
    def legend(self) -> str:
        boxes = [box for frame in self.frames for box in frame.boxes]
        used = {box.style for box in boxes} | {"returned" for box in boxes if "↑" in box.note}
        return " ".join(sentence for style, sentence in LEGEND.items() if style in used)

    def __repr__(self) -> str:
        parts = ([frame.caption, *_outline(frame.boxes)] for frame in self.frames)
        return "\n\n".join("\n".join(filter(None, lines)) for lines in parts)

    def _repr_html_(self) -> str:
        frames = "".join(map(_frame_html, self.frames))
        return (
            f'<div style="display: flex; flex-wrap: wrap; overflow-wrap: break-word">{frames}</div>'
            f'<div style="font-size: 90%">{paragraphs(self.legend) if self.legend else ""}</div>'
        )


def _length(text: str) -> int:
    return LETTER * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _outline(boxes: list[Box], parent: int | None = None, indent: str = "") -> Iterator[str]:
    for i, box in enumerate(boxes):
        if box.parent == parent:
            yield f"{indent}{box.text}  {box.note}".rstrip()
            yield from _outline(boxes, i, indent + "    ")


def _in_words(boxes: list[Box]) -> str:
    def named(box: Box) -> str:
        note = box.note.replace("↑", "returned") or "called" * (box.style == "called")
        return f"{box.text} ({note})" if note else box.text

    sentences = [f"A tree with {named(boxes[0])} at the top."]
    for i, box in enumerate(boxes):
        if children := [named(each) for each in boxes if each.parent == i]:
            sentences.append(f"Under {box.text}: {', '.join(children)}.")
    return " ".join(sentences)


def _frame_html(frame: Frame) -> str:
    """The SVG goes in an <img>, since Jupyter strips <svg> from a notebook that isn't trusted."""
    picture = ""
    if frame.boxes:
        svg, width = _svg(frame.boxes)
        data = b64encode(svg.encode(errors="replace")).decode()
        # On a narrow screen it shrinks a little, and after that it scrolls.
        picture = (
            f'<div style="overflow-x: auto"><img alt="{escape(_in_words(frame.boxes))}" '
            f'width="{width}" style="max-width: 100%; min-width: {width * 7 // 10}px" '
            f'src="data:image/svg+xml;base64,{data}"></div>'
        )
    caption = paragraphs(frame.caption) if frame.caption else ""
    return f'<div style="margin: 0 24px 8px 0; min-width: 0px">{caption}{picture}</div>'


def _svg(boxes: list[Box]) -> tuple[str, int]:
    nodes = {i: Call(box.label, (), box.parent) for i, box in enumerate(boxes)}
    places, width = place(nodes, {i: box.width + GAP for i, box in enumerate(boxes)})
    row = max(box.height for box in boxes) + EDGE
    points = [(round(across * width), GAP + level * row) for across, level in places.values()]
    parts = []
    for box, (x, y) in zip(boxes, points, strict=True):
        if box.parent is not None:
            from_x, from_y = points[box.parent]
            start = f"{from_x} {from_y + boxes[box.parent].height}"
            parts.append(f'<path d="M{start}L{x} {y}" stroke="{LINE}" stroke-width="1.5"/>')
    parts += [_box_svg(box, *point) for box, point in zip(boxes, points, strict=True)]
    height = max(y + box.height for box, (_, y) in zip(boxes, points, strict=True)) + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="Menlo, Consolas, monospace" font-size="15" '
        f'text-anchor="middle" fill="{INK}">{"".join(parts)}</svg>'
    ), width


def _box_svg(box: Box, x: int, y: int) -> str:
    if box.style == "none":
        return f'<circle cx="{x}" cy="{y}" r="4" fill="{LINE}"/>'
    note = f'<text x="{x}" y="{y + 18 + NOTE}" font-size="13">{escape(box.note)}</text>'
    return (
        f'<rect x="{x - box.width / 2}" y="{y}" width="{box.width}" height="{box.height}" rx="7" '
        f'{STYLES[box.style]}/><text x="{x}" y="{y + 18}" font-weight="bold">{escape(box.text)}'
        f"</text>{note if box.note else ''}"
    )
