"""Any step of a run too long to list.

The step stays a Python integer and reaches the browser as text, because
JavaScript's numbers lose digits above 2**53.
"""

import re
from fractions import Fraction
from textwrap import wrap
from unicodedata import normalize

import ipywidgets

from hanoi_kit.formulas import move_at, move_count, state_at
from hanoi_kit.limits import whole_number
from hanoi_kit.plots.peg_layout import MAX_DRAWN
from hanoi_kit.plots.pegs import draw_pegs, stage_height
from hanoi_kit.rules import Move, start_state
from hanoi_kit.sliders.towers import BROWSER, TOWERS, pose, row_drawing
from recursion_tutor.figures.picture import Picture
from recursion_tutor.figures.style import write
from recursion_tutor.player.page import script
from recursion_tutor.player.widget_parts import Console, View, slider

NOTCHES = 1000  # a slider has only so many pixels; the box and the bits reach every other step
_NUMBER = re.compile(
    r"(?:(\d{1,40}(?:\.\d{0,40})?)\*)?(\d{1,40})(?:\^(\d{1,3}))?([+-]\d{1,40})?"
)  # factor * base ^ power + extra
_SPELLINGS = {  # what people type or paste, and what `_NUMBER` calls it
    r"[\s,_]": "",
    "−": "-",
    r"\*\*": "^",
    "[×x·]": "*",
    r"[eE]\+?": "*10^",
    "[⁰¹²³⁴⁵⁶⁷⁸⁹]+": r"^\g<0>",
}


def read_step(text: str) -> int | None:
    """A whole number or a power, with something added or taken away. None if it is neither.

    >>> read_step("1,000"), read_step("2**4 - 1"), read_step("2⁴"), read_step("1.5e3")
    (1000, 15, 16, 1500)
    """
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    match = _NUMBER.fullmatch(normalize("NFKC", text))  # which lowers the superscripts
    if match is None:
        return None
    factor, base, power, extra = match.groups()
    step = Fraction(factor or 1) * int(base) ** int(power or 1) + int(extra or 0)
    return int(step) if step.denominator == 1 else None


class Scrubber(Console):
    """The pegs at one step, beside that step's number in binary."""

    def __init__(self, n: int) -> None:
        self._n, self._last, self._step = n, move_count(n), 0
        self._slider = slider("scrub", 0, 0, min(self._last, NOTCHES), "1 1 100%")
        self._slider.readout = False
        self._box = ipywidgets.Text(
            description="step",
            continuous_update=False,
            style=self._slider.style.get_state("description_width"),
        )
        view = View(script(*TOWERS, BROWSER / "scrubber.js"), drawing=row_drawing(start_state(n)))
        super().__init__([self._slider, self._box], view)
        self._slider.observe(lambda _change: self._slid(), "value")
        self._box.observe(lambda _change: self._typed(), "value")
        view.on_msg(lambda _view, message, _buffers: self._pressed(**message))
        self._go(0)

    def _notch(self) -> int:
        return int((2 * self._step * self._slider.max + self._last) // (2 * self._last))

    def _slid(self) -> None:
        if self._slider.value != self._notch():
            self._go(self._last * self._slider.value // self._slider.max)

    def _typed(self) -> None:
        step = read_step(self._box.value)
        if step is None or not 0 <= step <= self._last:
            text = f"Type a whole number from 0 to {self._last:,}, such as 5 or 2^{self._n} - 1."
            self._view.scene = self._view.scene | {"text": text, "refused": True}
        elif step != self._step or self._view.scene["refused"]:
            self._go(step)

    def _pressed(self, add: int = 0, flip: int = 0) -> None:
        step = self._step ^ 1 << (flip - 1) if flip else self._step + add
        self._go(max(0, min(step, self._last)))

    def _describe(self, step: int) -> tuple[str, Move | None, str]:
        move = move_at(self._n, step) if step else None
        text = f"Step {step:,} of {self._last:,}. {move or 'Nothing has moved yet'}."
        return text, move, f"{step:0{self._n}b}"

    def _go(self, step: int) -> None:
        self._step = step
        text, move, bits = self._describe(step)
        towers = pose(state_at(self._n, step), move)
        self._view.scene = {"text": text, "bits": bits, "pose": towers, "refused": False}
        self._slider.value, self._box.value = self._notch(), f"{step:,}"

    def _still(self) -> Picture:
        step = self._step or self._last * 3 // 10  # the start would show only zeros
        text, move, bits = self._describe(step)
        height = 4.6 * stage_height(self._n) / 3.1
        picture = Picture(
            8, height + 0.4, f"{text} The pegs stand beside the step in binary, {bits}."
        )
        draw_pegs(
            picture.add_axes((0, 0, 0.6, height / (height + 0.4))), state_at(self._n, step), move
        )
        ax = picture.add_axes((0, 0, 1, 1))
        ax.set_axis_off()
        write(ax, 0.5, 0.97, text, 9, va="top")
        rows = wrap(bits.rjust(self._n + -self._n % 8, "_"), 8)
        grid = "\n".join(" ".join(row).replace("_", " ") for row in rows)
        write(ax, 0.8, 0.45, f"in binary:\n\n{grid}", 11, family="monospace", va="center")
        return picture


def scrub(n: int = 64) -> Scrubber:
    """Any step of the solution for n disks, exactly, beside its number in binary."""
    advice = "More disks than that are too thin to see: use state_at."
    return Scrubber(whole_number(n, "n, the number of disks,", 1, MAX_DRAWN, advice))
