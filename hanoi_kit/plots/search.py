"""A backtracking search: the board beside the call tree, a page for each call and each return."""

from collections.abc import Sequence
from itertools import combinations, groupby, pairwise
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from hanoi_kit.plots.pages import on_pages
from recursion_tutor.figures.picture import Picture
from recursion_tutor.figures.style import (
    BLUE,
    FAINT,
    GREY,
    INK,
    PALE_BLUE,
    PAPER,
    RED,
    points_per_unit,
    set_stage,
    write,
)

Square = tuple[int, int]  # a row and a column, counted from 0 at the top left

STAGES: dict[str, dict[str, Any]] = {  # a shape for each, so that colour is not the only signal
    "under way": {"marker": "s", "mfc": "#f0e442", "mec": INK},
    "dead end": {"marker": "X", "mfc": RED, "mec": PAPER},
    "found a way": {"marker": "o", "mfc": BLUE, "mec": BLUE},
}
CROWN = [(-4, -4), (4, -4), (5, 3), (2, -1), (0, 4), (-2, -1), (-5, 3), (-4, -4)]


class Try(NamedTuple):
    """One call. It is under way from page `began` to just before page `ended`."""

    parent: int | None
    label: str
    began: int
    ended: int
    stage: str  # how it ended: a key of STAGES


def _grid(ax: Axes, dark: list[list[bool]], colour: str) -> float:
    """Draw the squares and number them. Return a square's side, in points."""
    rows, columns = len(dark), len(dark[0])
    side = max(rows, columns, 4)
    set_stage(ax, -0.5 - 0.1 * side, columns - 0.45, rows - 0.45, -0.5 - 0.1 * side)
    edges = [[k - 0.5 for k in range(count + 1)] for count in (columns, rows)]
    shades = ListedColormap([PAPER, colour])
    ax.pcolormesh(*edges, dark, cmap=shades, vmin=0, vmax=1, ec=FAINT, lw=0.6)
    for row in range(rows):
        write(ax, -0.5 - 0.05 * side, row, row, 10, color=GREY)
    for column in range(columns):
        write(ax, column, -0.5 - 0.05 * side, column, 10, color=GREY)
    return points_per_unit(ax)


def _plot(ax: Axes, squares: Sequence[Square], *style: Any, **look: Any) -> list[Any]:
    return list(ax.plot([c for _, c in squares], [r for r, _ in squares], *style, **look))


def draw_queens(ax: Axes, n: int, pages: Sequence[Sequence[Square]]) -> None:
    """Each page's queens, a line between any two that attack each other, and the attacked
    squares of the next row."""
    side = _grid(ax, [[(r + c) % 2 == 1 for c in range(n)] for r in range(n)], PALE_BLUE)
    for first, last, queens in _stretches(pages):
        parts = _plot(ax, queens, ls="", marker=CROWN, ms=0.66 * side, c=INK, zorder=4)
        row = [(len(queens), column) for column in range(n)] if len(queens) < n else []
        attacked = [square for square in row if any(_in_line(square, each) for each in queens)]
        parts += _plot(ax, attacked, "x", ms=0.22 * side, c=GREY, mew=1.4)
        for pair in combinations(queens, 2):
            if _in_line(*pair):
                parts += _plot(ax, pair, c=RED, lw=2)
        on_pages(parts, first, last)


def _in_line(a: Square, b: Square) -> bool:
    return a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def draw_maze(ax: Axes, maze: Sequence[str], pages: Sequence[Sequence[Square]]) -> None:
    """Each page's path, with a dashed line where it jumps to a square that is not next door."""
    side = _grid(ax, [[square == "#" for square in row] for row in maze], GREY)
    for r, row in enumerate(maze):
        for c, letter in enumerate(row):
            if letter.isalpha():
                write(ax, c - 0.29, r - 0.27, letter, min(13, 0.36 * side), weight="bold")
    for first, last, path in _stretches(pages):
        parts = _plot(ax, path, "o-", ms=0.2 * side, c=BLUE, lw=2)
        parts += _plot(ax, path[-1:], "s", ms=0.36 * side, mfc="#f0e442", mec=INK, zorder=4)
        for a, b in pairwise(path):
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
                parts += _plot(ax, [a, b], c=RED, lw=2.4, ls=(0, (2, 2)), gapcolor=PAPER)
        on_pages(parts, first, last)


def _stretches(pages: Sequence[Sequence[Square]]) -> list[tuple[int, int, Sequence[Square]]]:
    """The first and last page of each stretch on which the board stays the same."""
    runs = [list(run) for _, run in groupby(range(len(pages)), key=lambda page: pages[page])]
    return [(run[0], run[-1], pages[run[0]]) for run in runs]


def _places(tries: Sequence[Try]) -> list[tuple[float, int]]:
    """The calls that make no calls stand side by side, and each other call above its own."""
    parents = {each.parent for each in tries}
    leaves = [i for i in range(len(tries)) if i not in parents]
    spans = {leaf: [k, k] for k, leaf in enumerate(leaves)}
    for i in reversed(range(len(tries))):
        if (parent := tries[i].parent) is not None:
            spans[parent] = [spans[i][0], spans.get(parent, spans[i])[1]]
    places: list[tuple[float, int]] = []
    for i, each in enumerate(tries):
        row = 0 if each.parent is None else places[each.parent][1] + 1
        places.append(((sum(spans[i]) / 2 + 0.5) / len(leaves), row))
    return places


def draw_tries(ax: Axes, tries: Sequence[Try], last: int) -> None:
    """The call tree, which grows as the pages turn."""
    places = _places(tries)
    rows = max(4, 1 + max(row for _, row in places))
    ax.set(xlim=(-0.02, 1.04), ylim=(rows - 0.5 + 0.1 * rows, -0.5))
    ax.set_axis_off()
    across = 370 / (len(tries) - len({each.parent for each in tries} - {None}))  # points
    down = 225 / rows
    size = max(4.5, min(10, across, 0.7 * down))
    has_labels = across > 14 + 6 * max(len(each.label) for each in tries) and down > 11
    for each, (x, y) in zip(tries, places, strict=True):
        parts: list[Any] = []
        if each.parent is not None:
            x0, y0 = places[each.parent]
            parts += ax.plot([x0, x], [y0, y], c=FAINT, lw=1, zorder=1)
        if has_labels:
            parts.append(write(ax, x + 0.021, y, each.label, 10, ha="left"))
        on_pages(parts, each.began, last)
        waiting = ax.plot(x, y, ms=size, mew=0.6, zorder=3, **STAGES["under way"])
        on_pages(waiting, each.began, each.ended - 1)
        grow = 1.25 if each.stage == "dead end" else 0.9
        on_pages(ax.plot(x, y, ms=grow * size, mew=0.4, **STAGES[each.stage]), each.ended, last)
    for x, (stage, look) in zip((0.14, 0.42, 0.68), STAGES.items(), strict=True):
        ax.plot(x, 1.05 * rows - 0.5, ms=10 if stage == "dead end" else 8, mew=0.5, **look)
        write(ax, x + 0.025, 1.05 * rows - 0.5, stage, 10, ha="left", color=GREY)


def draw_search(
    board: int | Sequence[str], pages: Sequence[Sequence[Square]], tries: Sequence[Try]
) -> Picture:
    kind = f"A board for {board} queens" if isinstance(board, int) else "A maze"
    picture = Picture(8.6, 3.5, f"{kind}, beside the call tree with its dead ends crossed out.")
    ax = picture.add_axes((0.005, 0.04, 0.34, 0.92))
    if isinstance(board, int):
        draw_queens(ax, board, pages)
    else:
        draw_maze(ax, board, pages)
    draw_tries(picture.add_axes((0.37, 0, 0.63, 1)), tries, len(pages) - 1)
    return picture
