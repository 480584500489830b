"""A student's outline as a call tree, as far as it was right. It is SVG, in the page's own ink."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from recursion_tutor.exercises.outline_faults import Comparison, Fault
from recursion_tutor.feedback.source_view import GREEN, ORANGE
from recursion_tutor.player.timeline import Call
from recursion_tutor.player.tree_layout import place
from recursion_tutor.wording import shorten

CHARACTER, BOX, ROW = 7.9, 38, 56  # pixels
ACROSS = 92  # characters that fit in a verdict
MAX_LABEL = 40
# A sign, a colour and a dash pattern each, so that colour is never the only signal.
LOOKS = {
    "returned": ("✓", GREEN, "none"),
    "waiting": ("", "128, 128, 128", "none"),
    "fault": ("✗", ORANGE, "5 3"),
}


class Node(NamedTuple):
    depth: int
    call: str
    result: str
    look: str  # a key of LOOKS

    @property
    def note(self) -> str:
        result = f"→ {shorten(self.result, MAX_LABEL)}" if self.result else ""
        return f"{result} {LOOKS[self.look][0]}".strip() or "waiting"


def picture_of(comparison: Comparison, fault: Fault) -> "OutlinePicture | None":
    """The lines that were right and the one at fault, in the student's own words."""
    nodes = []
    for index, line in enumerate(comparison.lines[: comparison.right]):
        look = "returned" if index in comparison.returned else "waiting"
        look = "fault" if line is fault.line else look
        nodes.append(Node(line.depth, line.call, line.result * (look != "waiting"), look))
    if not fault.line or fault.line.number > comparison.right:
        call = fault.line.call or fault.line.text if fault.line else "?"
        nodes.append(Node(fault.depth, call, "", "fault"))
    return OutlinePicture(tuple(nodes)) if comparison.right else None


@dataclass(frozen=True)
class OutlinePicture:
    nodes: tuple[Node, ...]

    @property
    def text(self) -> str:
        rows = (
            f"{'    ' * node.depth}{shorten(node.call, 100)}  {node.note}" for node in self.nodes
        )
        return "\n".join(["Your calls, as far as they are right:", *rows])

    def html(self) -> str:
        labels = [shorten(node.call, MAX_LABEL) for node in self.nodes]
        svg, across = self._drawn(labels)
        if across > ACROSS and len({label.partition("(")[0] for label in labels} - {"?"}) == 1:
            unnamed = (label[max(label.find("("), 0) :] for label in labels[1:])
            svg, _ = self._drawn([labels[0], *unnamed])
        return (
            '<div style="font-size: 13px">Your calls, as far as they are right. '
            "✗ marks where to look.</div>"
            f'<div tabindex="0" style="overflow-x: auto; padding: 6px 0">{svg}</div>'
        )

    def _drawn(self, labels: list[str]) -> tuple[str, int]:
        """The drawing, and its width in characters."""
        calls: dict[int, Call] = {}
        latest: dict[int, int] = {}  # the last node at each depth
        for i, node in enumerate(self.nodes):
            calls[i], latest[node.depth] = Call("", (), latest.get(node.depth - 1)), i
        widths = {i: 3 + max(len(labels[i]), len(self.nodes[i].note)) for i in calls}
        places, across = place(calls, widths)
        width = across * CHARACTER
        tops = {i: (x * width, 2 + row * ROW) for i, (x, row) in places.items()}
        parts = []
        for i, (x, y) in tops.items():
            if (parent := calls[i].parent) is not None:
                ends = f"M {tops[parent][0]:.0f} {tops[parent][1] + BOX} L {x:.0f} {y}"
                parts.append(f'<path d="{ends}" stroke="currentColor" stroke-opacity="0.6"/>')
            parts.append(_box(self.nodes[i], labels[i], x, y, (widths[i] - 1) * CHARACTER))
        height = max(y for _, y in tops.values()) + BOX + 2
        size = f"width: 100%; max-width: {width:.0f}px; min-width: {0.8 * width:.0f}px"
        return (
            f'<svg role="img" aria-label="{_escaped(self.text)}" '
            f'viewBox="0 0 {width:.0f} {height}" '
            f'style="{size}; font: 13px var(--jp-code-font-family, monospace)" '
            f'fill="currentColor" text-anchor="middle">{"".join(parts)}</svg>'
        ), across


def _box(node: Node, label: str, x: float, y: int, width: float) -> str:
    _, colour, dashes = LOOKS[node.look]
    # Jupyter would typeset whatever stands between two dollar signs in one piece of text.
    label, note = (_escaped(each).replace("$", "<tspan>$</tspan>") for each in (label, node.note))
    return (
        f'<rect x="{x - width / 2:.0f}" y="{y}" width="{width:.0f}" height="{BOX}" rx="5" '
        f'fill="rgba({colour}, 0.18)" stroke="rgb({colour})" stroke-width="1.5" '
        f'stroke-dasharray="{dashes}"/>'
        f'<text x="{x:.0f}" y="{y + 16}">{label}</text><text x="{x:.0f}" y="{y + 32}">{note}</text>'
    )


def _escaped(text: str) -> str:
    return escape(text.encode(errors="replace").decode())
