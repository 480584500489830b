"""The pegs as a panel of the player, with a picture for each move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hanoi_kit.plots.peg_layout import describe
from hanoi_kit.rules import Move, State, Walk
from hanoi_kit.sliders.towers import BROWSER, TOWERS, pose, row_drawing, triangle_drawing
from recursion_tutor.player.panel import READY, Caption, Panel
from recursion_tutor.player.timeline import Timeline

if TYPE_CHECKING:
    from recursion_tutor.figures.picture import Box, Picture

MAX_DISKS = 10
ROW_WIDTH, TRIANGLE_HEIGHT = 4.4, 3.7  # in a still, in inches


@dataclass
class PegsPanel(Panel):
    files = *TOWERS, BROWSER / "pegs_panel.js"
    step_name = "move"

    steps: Sequence[int]
    moves: Sequence[Move]  # only the last one may be illegal
    walk: Walk
    has_triangle: bool = False

    @property
    def n(self) -> int:
        return sum(map(len, self.walk.states[0].values()))

    def pegs_at(self, k: int) -> tuple[State, Move | None, bool]:
        """State k, the move that led to it, and whether that move was refused."""
        refused = k == len(self.walk.states)  # which leaves the pegs as they were
        return self.walk.states[k - refused], self.moves[k - 1] if k else None, refused

    def caption(self, k: int) -> Caption:
        state, move, refused = self.pegs_at(k)
        if move is None:
            return READY
        if refused:
            return Caption(f"Move {k} is illegal: {self.walk.rule}.", is_wrong=True)
        disk, total = state[move.target][-1], len(self.moves)
        text = f"Move {k:,} of {total:,}: disk {disk} from {move.source} to {move.target}."
        if self.has_triangle:
            text += " One peg clockwise." if disk == 1 else " The only other legal move."
        return Caption(text)

    def scene(self, pictures: range) -> dict[str, Any]:
        towers = [row_drawing(self.walk.states[0])]
        if self.has_triangle:
            towers.append(triangle_drawing(self.n, self.walk.states[0]))
        return {"towers": towers, "poses": {str(k): pose(*self.pegs_at(k)) for k in pictures}}

    def still_height(self, width: float) -> float:
        from hanoi_kit.plots.pegs import stage_height

        if self.has_triangle:
            return TRIANGLE_HEIGHT
        return ROW_WIDTH * stage_height(self.n) / (max(3, len(self.walk.states[0])) + 0.1)

    def draw_still(self, picture: "Picture", box: "Box", k: int) -> str:
        from hanoi_kit.plots.pegs import draw_pegs
        from hanoi_kit.plots.triangle import draw_triangle

        state, move, refused = self.pegs_at(k)
        if self.has_triangle:
            left, bottom, width, height = box
            box = left, bottom, width / 2, height
            beside = picture.add_axes((left + width / 2, bottom, width / 2, height))
            draw_triangle(beside, self.n, state)
        draw_pegs(picture.add_axes(box), state, move, refused)
        return describe(state)


def with_pegs(
    timeline: Timeline, moves: Sequence[Move], walk: Walk, *, has_triangle: bool = False
) -> Timeline:
    """The run beside the pegs, up to its first illegal move. Each "panel" event is one move."""
    steps = timeline.steps_of("panel")[: len(walk.states)]
    if len(steps) == len(walk.states):
        timeline = timeline.up_to(steps[-1])
    return replace(timeline, panel=PegsPanel(steps, moves[: len(steps)], walk, has_triangle))
