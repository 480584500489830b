"""Any step of a run too long to list.

The step stays a Python integer and reaches the browser as text, because
JavaScript's numbers lose digits above 2**53.
"""

import re
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from hanoi_kit.formulas import move_at, move_count, state_at
from hanoi_kit.limits import whole_number
from hanoi_kit.plots.peg_layout import MAX_DRAWN
from hanoi_kit.rules import Move, start_state
from hanoi_kit.sliders.towers import BROWSER, TOWERS, pose, row_drawing
from recursion_tutor.player.interactive import Interactive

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


class Scrubber(Interactive):
    """The pegs at one step, beside that step's number in binary."""

    kind, files = "scrubber", (*TOWERS, BROWSER / "scrubber.js")

    def __init__(self, n: int) -> None:
        self.n, self.last, self.step = n, move_count(n), 0
        self.notches = min(self.last, NOTCHES)

    def opening(self) -> dict[str, Any]:
        drawing = row_drawing(start_state(self.n))
        return {"drawing": drawing, "scene": self._scene(), "notches": self.notches}

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        """A message has a `notch` of the slider, `typed` text, a bit to `flip` or what to `add`."""
        if "typed" in message:
            return {"scene": self._typed(message["typed"])}
        if "notch" in message:
            self.step = self.last * message["notch"] // self.notches
        elif "flip" in message:
            self.step ^= 1 << (message["flip"] - 1)
        else:
            self.step = max(0, min(self.step + message["add"], self.last))
        return {"scene": self._scene()}

    def describe(self, step: int) -> tuple[str, Move | None, str]:
        """A step in words, the move that led to it, and its bits."""
        move = move_at(self.n, step) if step else None
        text = f"Step {step:,} of {self.last:,}. {move or 'Nothing has moved yet'}."
        return text, move, f"{step:0{self.n}b}"

    def _typed(self, typed: str) -> dict[str, Any]:
        step = read_step(typed)
        if step is None or not 0 <= step <= self.last:
            text = f"Type a whole number from 0 to {self.last:,}, such as 5 or 2^{self.n} - 1."
            return self._scene() | {"text": text, "refused": True, "typed": typed}
        self.step = step
        return self._scene()

    def _scene(self) -> dict[str, Any]:
        text, move, bits = self.describe(self.step)
        return {
            "text": text,
            "bits": bits,
            "pose": pose(state_at(self.n, self.step), move),
            "refused": False,
            "notch": (2 * self.step * self.notches + self.last) // (2 * self.last),  # the nearest
            "typed": f"{self.step:,}",
        }

    def _make_widget(self) -> Any:
        from hanoi_kit.sliders.widgets import ScrubberWidget

        return ScrubberWidget(self)


def scrub(n: int = 64) -> Scrubber:
    """Any step of the solution for n disks, exactly, beside its number in binary."""
    advice = "More disks than that are too thin to see: use state_at."
    return Scrubber(whole_number(n, "n, the number of disks,", 1, MAX_DRAWN, advice))
