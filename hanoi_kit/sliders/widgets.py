"""The board and the scrubber in a notebook, each with its still picture."""

from textwrap import wrap
from typing import Any

import ipywidgets

from hanoi_kit.formulas import state_at
from hanoi_kit.plots.peg_layout import describe
from hanoi_kit.plots.pegs import Panel, draw_pegs, side_by_side, stage_height
from hanoi_kit.sliders.board import Board
from hanoi_kit.sliders.scrubber import Scrubber
from recursion_tutor.figures.picture import Picture
from recursion_tutor.figures.style import write
from recursion_tutor.player.page import script
from recursion_tutor.player.widget_parts import Console, View, slider
from recursion_tutor.wording import counted


class BoardWidget(Console):
    def __init__(self, board: Board) -> None:
        self._board = board
        super().__init__([], View(script(*board.files), **board.opening()))
        self._view.on_msg(lambda _view, message, _buffers: self._ask(message))

    def _ask(self, message: dict[str, Any]) -> None:
        self._view.scene = self._board.answer(message)["scene"]

    def _still(self) -> Picture:
        n, state = self._board.n, self._board.state
        alt = f"A board for playing with {counted(n, 'disk')}. {describe(state)}"
        return side_by_side([Panel("Move the tower to peg C.", state)], alt)


class ScrubberWidget(Console):
    def __init__(self, scrubber: Scrubber) -> None:
        self._scrubber, opening = scrubber, scrubber.opening()
        scene = opening["scene"]
        self._slider = slider("scrub", scene["notch"], 0, scrubber.notches, "1 1 100%")
        self._slider.readout = False
        self._box = ipywidgets.Text(
            scene["typed"],
            description="step",
            continuous_update=False,
            style=self._slider.style.get_state("description_width"),
        )
        view = View(script(*scrubber.files), drawing=opening["drawing"], scene=scene)
        super().__init__([self._slider, self._box], view)
        self._slider.observe(lambda change: self._changed("notch", change.new), "value")
        self._box.observe(lambda change: self._changed("typed", change.new), "value")
        view.on_msg(lambda _view, message, _buffers: self._ask(message))

    def _changed(self, name: str, value: object) -> None:
        if value != self._view.scene[name]:  # or it was `_ask` that changed the control
            self._ask({name: value})

    def _ask(self, message: dict[str, Any]) -> None:
        self._view.scene = scene = self._scrubber.answer(message)["scene"]
        self._slider.value, self._box.value = scene["notch"], scene["typed"]

    def _still(self) -> Picture:
        scrubber, n = self._scrubber, self._scrubber.n
        step = scrubber.step or scrubber.last * 3 // 10  # the start would show only zeros
        text, move, bits = scrubber.describe(step)
        height = 4.6 * stage_height(n) / 3.1
        picture = Picture(
            8, height + 0.4, f"{text} The pegs stand beside the step in binary, {bits}."
        )
        draw_pegs(picture.add_axes((0, 0, 0.6, height / (height + 0.4))), state_at(n, step), move)
        ax = picture.add_axes((0, 0, 1, 1))
        ax.set_axis_off()
        write(ax, 0.5, 0.97, text, 9, va="top")
        rows = wrap(bits.rjust(n + -n % 8, "_"), 8)
        grid = "\n".join(" ".join(row).replace("_", " ") for row in rows)
        write(ax, 0.8, 0.45, f"in binary:\n\n{grid}", 11, family="monospace", va="center")
        return picture
