"""A table of answers as a panel of the player, with a picture for each change to it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from recursion_tutor.player.panel import READY, Caption, Panel
from recursion_tutor.wording import shorten

if TYPE_CHECKING:
    from recursion_tutor.figures.picture import Box, Picture

BROWSER = Path(__file__).parent / "browser"
MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = 12, 16, 12


class Cell(NamedTuple):
    row: int
    column: int
    text: str
    is_new: bool  # this step filled it in, or asked for it
    times: int = 1  # how many calls have given this answer


@dataclass
class TablePanel(Panel):
    files = BROWSER / "panels.css", BROWSER / "table_panel.js"
    step_name = "answer"

    title: str
    rows: list[str]  # their headings
    columns: list[str]
    steps: list[int] = field(default_factory=list)
    pictures: list[tuple[list[Cell], Caption]] = field(default_factory=lambda: [([], READY)])
    letters: int = 0  # in the longest text of any picture

    def add(self, step: int, cells: list[Cell], caption: Caption) -> None:
        cells = [cell._replace(text=shorten(cell.text, LONGEST_TEXT)) for cell in cells]
        self.letters = max([self.letters, *(len(cell.text) for cell in cells)])
        self.steps.append(step)
        self.pictures.append((cells, caption))

    def caption(self, k: int) -> Caption:
        return self.pictures[k][1]

    @property
    def widths(self) -> tuple[int, int]:
        """In letters: that of the rows' headings, and that of a column."""
        return 1 + max(map(len, self.rows)), 1 + max(3, self.letters, *map(len, self.columns))

    def describe(self, k: int) -> str:
        texts = {(cell.row, cell.column): cell.text for cell in self.pictures[k][0]}
        rows = (
            ", ".join(texts.get((r, c), "blank") for c in range(len(self.columns)))
            for r in range(len(self.rows))
        )
        return f"{self.title}, row by row: {'; '.join(rows)}."

    def scene(self, pictures: range) -> dict[str, Any]:
        shown = {str(k): {"cells": self.pictures[k][0], "alt": self.describe(k)} for k in pictures}
        headings = {"title": self.title, "rows": self.rows, "columns": self.columns}
        has_repeats = any(cell.times > 1 for cell in self.pictures[-1][0])
        return headings | {"widths": self.widths, "hasRepeats": has_repeats, "pictures": shown}

    def still_height(self, width: float) -> float:
        return 0.7 + 0.42 * len(self.rows)

    def draw_still(self, picture: "Picture", box: "Box", k: int) -> str:
        from hanoi_course.panels.table_still import draw_table

        draw_table(picture.add_axes(box), self, self.pictures[k][0])
        return self.describe(k)
