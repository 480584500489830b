"""What each call was given, drawn to scale, in a row for each level of the call tree."""

from collections.abc import Sequence
from textwrap import fill
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from recursion_tutor.figures.picture import new_picture
from recursion_tutor.figures.style import BLUE, FAINT, GREY, PALE_BLUE, write
from recursion_tutor.wording import counted, shorten

WIDTH, ROW, CELL = 8.8, 0.4, 0.42  # in inches, which are this picture's units
LETTER = 0.078  # the width of one character
SLOT = 0.4  # an empty piece, in cells


class Piece(NamedTuple):
    """A problem: so many items in a row or in a linked list, or a number, drawn as a bar."""

    shape: Literal["row", "links", "bar"]
    size: float
    labels: tuple[str, ...] = ()  # one for each item, or one for a bar; none if there are many


class Share(NamedTuple):
    """One call's part of the work."""

    piece: Piece
    parent: int | None
    others: str = ""  # its other arguments
    result: str = ""


def _cells(piece: Piece, largest: float) -> float:
    if piece.shape == "bar":
        return max(14 * piece.size / (largest or 1), 0.04)
    return 1.5 * piece.size + 1.2 if piece.shape == "links" else piece.size or SLOT


def _offset(part: Piece, whole: Piece, spare: float) -> float:
    """An only child stands under the place that it was cut from, if that can be seen."""
    if part.shape != "row":
        return spare if part.shape == "links" else 0
    size = len(part.labels)
    places = [i for i in range(len(whole.labels)) if whole.labels[i : i + size] == part.labels]
    return places[-1] if size and places else spare / 2


def lay_out(shares: Sequence[Share]) -> tuple[list[float], list[float], list[int]]:
    """Each piece's left edge and width, in cells, and its row."""
    largest = max(share.piece.size for share in shares)
    widths = [_cells(share.piece, largest) for share in shares]
    gap = max(0.5, max(widths) / 100)
    children: dict[int | None, list[int]] = {i: [] for i in [None, *range(len(shares))]}
    for i, share in enumerate(shares):
        children[share.parent].append(i)
    spans = widths.copy()  # the room that a piece needs, with all those below it
    for i in reversed(range(len(shares))):
        spans[i] = max(widths[i], sum(spans[child] + gap for child in children[i]) - gap)
    lefts, rows = [0.0] * len(shares), [0] * len(shares)
    free: dict[int | None, float] = {None: 0}  # where the next child of each call can start
    for i, (piece, parent, _, _) in enumerate(shares):
        start = free[parent]
        free[parent] += spans[i] + gap
        lefts[i] = start + (spans[i] - widths[i]) / 2 * (piece.shape != "bar")
        rows[i] = 0 if parent is None else rows[parent] + 1
        spare = spans[i] - sum(spans[child] + gap for child in children[i]) + gap
        is_only = len(children[i]) == 1 and spans[i] == widths[i]
        inset = _offset(shares[children[i][0]].piece, piece, spare) if is_only else spare / 2
        free[i] = start + min(inset, spare)
    return lefts, widths, rows


def _boxes(ax: Axes, lefts: Sequence[float], width: float, y: float, **look: object) -> None:
    top, bottom = y - 0.14, y + 0.14
    corners = [[(x, top), (x + width, top), (x + width, bottom), (x, bottom)] for x in lefts]
    ax.add_collection(PolyCollection(corners)).set(
        **{"fc": PALE_BLUE, "ec": BLUE, "lw": 0.8} | look
    )


def _draw(ax: Axes, piece: Piece, x: float, y: float, width: float, cell: float) -> None:
    letters = max(map(len, piece.labels), default=0)
    size = min(10, 9 * (cell - 0.03) / LETTER / max(letters, 1))
    if piece.shape == "bar":
        _boxes(ax, [x], width, y)
        if width > LETTER * letters + 0.05:
            write(ax, x + width / 2, y, piece.labels[0], 9)
    elif piece.size and (size < 6.5 or not piece.labels):
        _boxes(ax, [x], width, y)
        if width > LETTER * len(words := counted(int(piece.size), "item")) + 0.05:
            write(ax, x + width / 2, y, words, 9)
    elif piece.size or piece.shape == "links":
        pitch = cell * (1.5 if piece.shape == "links" else 1)
        lefts = [x + i * pitch for i in range(len(piece.labels))]
        _boxes(ax, lefts, cell, y)
        for left, label in zip(lefts, piece.labels, strict=True):
            write(ax, left + cell / 2, y, label, size, family="monospace")
            if piece.shape == "links":
                write(ax, left + 1.25 * cell, y, "→", min(11, 32 * cell), color=BLUE)
        if piece.shape == "links":
            write(ax, x + width - 0.6 * cell, y, "None", min(9, 26 * cell), family="monospace")
    else:
        _boxes(ax, [x], width, y, fc="none", ec=GREY, ls=":")


def _tally(shares: Sequence[Share]) -> str:
    """So many calls, and so many items between them."""
    calls = counted(len(shares), "call")
    if any(share.piece.shape == "bar" for share in shares):
        return calls
    return f"{calls}, {counted(int(sum(share.piece.size for share in shares)), 'item')}"


def draw_pieces(shares: Sequence[Share], caption: str, result: Piece | None) -> Figure:
    """A chain of calls shows what each returned. A tree shows what each level adds up to."""
    lefts, widths, rows = lay_out(shares)
    levels = max(rows) + 1
    is_chain = levels == len(shares)
    total = counted(levels, "call") if is_chain else _tally(shares)
    words, caption = caption, fill(caption, 105)
    foot = ROW * (levels + 0.95 + 1.15 * bool(result))
    height = foot + 0.1 + 0.18 * len(caption.splitlines())
    alt = f"What each call was given, on {counted(levels, 'level')}: {total} in all. {words}"
    picture = new_picture(WIDTH, height, alt)
    ax = picture.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    ax.set_axis_off()

    others = [shorten(share.others, 30) if is_chain else "" for share in shares]
    margin = 0.8 + LETTER * max(map(len, others))
    ends = [left + width for left, width in zip(lefts, widths, strict=True)]
    result_cells = _cells(result, 0) if result else 0
    cell = min(CELL, (WIDTH - 2.5 - margin) / max(*ends, result_cells))
    right = margin + cell * max(ends) + 0.25
    xs = [margin + cell * left for left in lefts]
    middles = [x + cell * width / 2 for x, width in zip(xs, widths, strict=True)]
    for i, share in enumerate(shares):
        y = ROW * (rows[i] + 0.6)
        _draw(ax, share.piece, xs[i], y, cell * widths[i], cell)
        if is_chain:
            write(ax, 0.7, y, others[i], 9, ha="left", family="monospace")
            _label_thin_bar(ax, share.piece, xs[i], y, cell * widths[i])
        elif share.parent is not None:
            start = xs[share.parent]
            above = min(max(middles[i], start), start + cell * widths[share.parent])
            ax.plot([above, middles[i]], [y - ROW + 0.14, y - 0.14], c=GREY, lw=0.7)
    for level in range(levels):
        y = ROW * (level + 0.6)
        here = [share for share, row in zip(shares, rows, strict=True) if row == level]
        words = shorten(here[0].result, 30) if is_chain else _tally(here)
        write(ax, 0.05, y, f"level {level + 1}", 9, ha="left", color=GREY)
        write(ax, right, y, words, 9.5, ha="left", color=BLUE)
    y = ROW * (levels + 0.5)
    ax.plot([0.05, right + 1.9], [y - 0.15] * 2, c=FAINT, lw=0.8)
    write(ax, 0.05, y, "in all", 9, ha="left", color=GREY)
    write(ax, right, y, total, 9.5, ha="left", weight="bold")
    if result:
        write(ax, 0.05, y + ROW, "result", 9, ha="left", color=GREY)
        _draw(ax, result, margin, y + ROW, cell * result_cells, cell)
    write(ax, 0.05, foot, caption, 9.5, ha="left", va="top")
    return picture


def _label_thin_bar(ax: Axes, piece: Piece, x: float, y: float, width: float) -> None:
    """In a chain there is room beside a bar for the number that won't fit on it."""
    if piece.shape == "bar" and width <= LETTER * len(piece.labels[0]) + 0.05:
        write(ax, x + width + 0.06, y, piece.labels[0], 9, ha="left")
