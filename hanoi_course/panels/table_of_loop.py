"""The table that a loop fills in: a list, or a list of lists, after each line that changes it."""

from collections import defaultdict
from typing import Any, NamedTuple

from hanoi_course.panels.table_panel import MOST_COLUMNS, MOST_ROWS, Cell, TablePanel
from recursion_tutor.player.panel import Caption
from recursion_tutor.player.timeline import Event, Timeline
from recursion_tutor.running.call_recorder import Stack
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import counted

MOST_LOOKS = 2_000  # a longer run shows its beginning, and what it returned


class Snapshot(NamedTuple):
    texts: dict[tuple[int, int], str]  # by row and column
    is_flat: bool
    shares_rows: bool  # one list stands for two rows or more
    is_cut: bool


def snapshot_of(table: list[Any] | tuple[Any, ...]) -> Snapshot:
    is_flat = not any(isinstance(row, list | tuple) for row in table[:MOST_ROWS])
    rows = (
        [table]
        if is_flat
        else [r if isinstance(r, list | tuple) else [r] for r in table[:MOST_ROWS]]
    )
    texts = {
        (r, c): text_of(value)
        for r, row in enumerate(rows)
        for c, value in enumerate(row[:MOST_COLUMNS])
    }
    lists = [id(row) for row in rows if isinstance(row, list)]
    is_cut = max(map(len, rows)) > MOST_COLUMNS or (not is_flat and len(table) > MOST_ROWS)
    return Snapshot(texts, is_flat, len(set(lists)) < len(lists), is_cut)


class ListWatcher:
    """A `watch` for the recorder: each list of the first call, with the lines that changed it."""

    def __init__(self) -> None:
        self.history: dict[str, list[tuple[int, Snapshot]]] = defaultdict(list)
        self.line = self.looks = 0

    def __call__(self, stack: Stack) -> None:
        if len(stack) > 1 or self.looks >= MOST_LOOKS:
            return
        _, frame = stack[0]
        for name, value in frame.f_locals.items():
            if isinstance(value, list):
                now, past = snapshot_of(value), self.history[name]
                if not past or past[-1][1] != now:
                    past.append((self.line or frame.f_lineno, now))
        self.line, self.looks = frame.f_lineno, self.looks + 1


def _headings(count: int, word: Any) -> list[str]:
    """Indexes. In a table for two words, index i also gets the last of the first i letters."""
    letters = word if isinstance(word, str) else ""
    return [f"{i}:{letters[i - 1]}" if 0 < i <= len(letters) else str(i) for i in range(count)]


def _caption(name: str, line: int, now: Snapshot, changed: list[tuple[int, int]]) -> Caption:
    text = f"Line {line} sets {counted(len(changed), 'cell')} of {name}."
    if len(changed) == 1:
        [(row, column)] = changed
        place = f"[{column}]" if now.is_flat else f"[{row}][{column}]"
        text = f"Line {line} sets {name}{place} to {now.texts[row, column]}."
    if now.shares_rows:
        return Caption(
            f"{text} Some rows are one and the same list, so they change together.", True
        )
    return Caption(text)


def table_of_loop(watcher: ListWatcher, result: Any, args: tuple[Any, ...]) -> Timeline:
    """Follow the list that ended as the result did, or else the largest."""
    returned = snapshot_of(result) if isinstance(result, list | tuple) else None
    ends = {name: past[-1][1] for name, past in watcher.history.items()}
    name = max(ends, key=lambda each: (ends[each] == returned, len(ends[each].texts)), default="")
    pictures = []
    before: dict[tuple[int, int], str] = {}
    for line, now in watcher.history[name]:
        changed = [place for place, text in now.texts.items() if before.get(place) != text]
        pictures.append((now, changed, _caption(name, line, now, changed)))
        before = now.texts
    if returned and returned != ends.get(name):
        pictures.append((returned, [], Caption("This is what it returned.")))
    places = [(0, 0), *(place for now, _, _ in pictures for place in now.texts)]
    height, width = (1 + max(axis) for axis in zip(*places, strict=True))
    last = pictures[-1][0]
    down, across = args[:2] if len(args) > 1 and not last.is_flat else (None, None)
    rows = [""] if last.is_flat and height == 1 else _headings(height, down)
    panel = TablePanel(
        f"The list called {name}" if name else "The result", rows, _headings(width, across)
    )
    for step, (now, changed, caption) in enumerate(pictures, start=1):
        cells = [Cell(*place, text, place in changed) for place, text in now.texts.items()]
        panel.add(step, cells, caption)
    note = "Only the first rows and columns are shown." if last.is_cut else ""
    return Timeline(events=[Event("panel")] * len(pictures), note=note, panel=panel)
