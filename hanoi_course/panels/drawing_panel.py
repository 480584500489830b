"""A drawing as a panel of the player, with a picture for each depth."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hanoi_course.segments import Point, Segment, bounds
from recursion_tutor.player.panel import Caption, Panel

if TYPE_CHECKING:
    from recursion_tutor.figures.picture import Box, Picture

BROWSER = Path(__file__).parent / "browser"
WIDTH = 1000  # of the stage, in the browser's units
FAR = 10**6  # a browser draws nothing of a line that goes much further off


class Comparison(NamedTuple):
    """The drawing and its target, at one depth."""

    drawing: list[Segment]
    target: list[Segment]
    extra: list[Segment]
    missing: list[Segment]
    caption: Caption

    @property
    def is_crowded(self) -> bool:
        return max(len(self.drawing), len(self.target)) >= 130


@dataclass
class DrawingPanel(Panel):
    files = BROWSER / "panels.css", BROWSER / "drawing_panel.js"
    step_name = "depth"

    depths: list[Comparison]
    has_target: bool

    def __post_init__(self) -> None:
        self.steps = range(1, len(self.depths))

    @cached_property
    def stage(self) -> tuple[float, float, float, float]:
        """Room for every depth. A line that flies far off must not shrink the target to a dot."""
        wanted = [segment for each in self.depths for segment in each.target]
        drawn = [segment for each in self.depths for segment in each.drawing]
        left, right, bottom, top = bounds(wanted + drawn)
        if wanted:
            west, east, south, north = bounds(wanted)
            reach = max(east - west, north - south) / 2
            left, right = max(left, west - reach), min(right, east + reach)
            bottom, top = max(bottom, south - reach), min(top, north + reach)
        size = max(right - left, top - bottom) or 1
        x, y = (max(0.05 * size, (0.3 * size - span) / 2) for span in (right - left, top - bottom))
        return left - x, right + x, bottom - y, top + y

    def caption(self, k: int) -> Caption:
        return self.depths[k].caption

    def scene(self, pictures: range) -> dict[str, Any]:
        left, right, bottom, top = self.stage
        layers = "drawing", "target", "extra", "missing"
        depths = [
            {name: self._path(getattr(each, name)) for name in layers}
            | {"isCrowded": each.is_crowded}
            for each in self.depths
        ]
        box = [0, 0, WIDTH, WIDTH * (top - bottom) / (right - left)]
        return {"box": box, "hasTarget": self.has_target, "depths": depths}

    def _path(self, segments: list[Segment]) -> str:
        """Segments as an SVG path, in which y runs down."""
        left, right, _, top = self.stage

        def place(point: Point) -> str:
            x, y = (WIDTH * each / (right - left) for each in (point[0] - left, top - point[1]))
            return f"{max(-FAR, min(x, FAR)):.1f} {max(-FAR, min(y, FAR)):.1f}"

        return "".join(f"M{place(start)}L{place(end)}" for start, end in segments)

    def still_height(self, width: float) -> float:
        from hanoi_course.panels.drawing_still import height_of

        return height_of(self, width)

    def draw_still(self, picture: "Picture", box: "Box", k: int) -> str:
        from hanoi_course.panels.drawing_still import draw_comparison

        draw_comparison(picture, box, self, self.depths[k])
        return ""  # the note and the caption say it all
