"""A picture whose pages turn in the browser, with no work for the kernel."""

import os
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from hanoi_kit.plots.pages import turn_to
from hanoi_kit.widgets.page import html_page, save_page
from hanoi_kit.widgets.view import Console, View, script
from recursion_tutor.figures.lettering import plain
from recursion_tutor.figures.picture import Picture
from recursion_tutor.figures.style import INK


class Page(NamedTuple):
    text: str
    is_wrong: bool = False


class FlipbookView(View):
    _esm = script("flipbook.js")


class Flipbook(Console):
    """It opens at page `first`, and leaves page `still` behind where there is no kernel."""

    def __init__(
        self, picture: Picture, pages: Sequence[Page], unit: str, first: int, still: int
    ) -> None:
        scene = {"svg": picture.svg(), "alt": picture.alt, "unit": unit, "first": first}
        super().__init__([], FlipbookView(scene=scene | {"pages": list(map(list, pages))}))
        turn_to(picture, still)
        _caption(picture, pages[still].text)
        self._picture = picture

    def page(self) -> str:
        """All of it as one HTML page, which needs no Python and no network."""
        return html_page(self._view.scene, "flipbook.js", "flipbook-page.js")

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save it as one HTML page. A different file of that name is left alone."""
        return save_page(self.page(), path)

    def _still(self) -> Picture:
        return self._picture


def _caption(picture: Picture, text: str) -> None:
    """Make room above the picture for what the widget says in its status line."""
    lines = fill(text, 100)
    old = picture.get_figheight()
    new = old + 0.15 + 0.18 * len(lines.splitlines())
    picture.set_figheight(new)
    for ax in picture.axes:
        left, bottom, width, height = ax.get_position(original=True).bounds
        ax.set_position((left, bottom * old / new, width, height * old / new))
    plain(picture.text(0.01, 1 - 0.06 / new, lines, va="top", size=10, color=INK))
    picture.alt = f"{picture.alt} {text}"
