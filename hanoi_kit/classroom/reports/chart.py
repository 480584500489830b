"""The class report's chart."""

from typing import Any

from matplotlib.ticker import MaxNLocator

from hanoi_kit.plots.picture import Picture
from hanoi_kit.plots.style import BLUE, GREY, INK, PAPER, disk_colours

# A colour, a hatching and an ink for each band, so that they differ in grey as well.
BANDS = {
    "full marks": (BLUE, "", PAPER),
    "some marks": (disk_colours(1)[0], "", INK),
    "no marks": (PAPER, "////", INK),
}


def score_chart(scores: dict[str, list[float]], points: dict[str, float]) -> Picture:
    """A bar for each exercise, split by how many students got all, some and none of its points."""
    counts = {id: _bands(given, points[id]) for id, given in scores.items()}
    alt = "Students' scores by exercise. " + " ".join(
        f"{id}: {full} with full marks, {some} with some, {none} with none."
        for id, (full, some, none) in counts.items()
    )
    height = 1.1 + 0.34 * len(counts)
    picture = Picture(8.4, height, alt)
    left = 0.03 + 0.0098 * max(map(len, counts))
    ax = picture.add_axes((left, 0.6 / height, 0.97 - left, 1 - 1.1 / height))
    most = max(1, *map(sum, counts.values()))
    for band, (name, (colour, hatch, ink)) in enumerate(BANDS.items()):
        widths = [row[band] for row in counts.values()]
        starts = [sum(row[:band]) for row in counts.values()]
        look: dict[str, Any] = {
            "color": colour,
            "hatch": hatch,
            "edgecolor": GREY,
            "linewidth": 0.6,
        }
        bars = ax.barh(list(counts), widths, 0.7, starts, label=name, **look)
        labels = [str(width) if width > most / 30 else "" for width in widths]
        box = {"facecolor": colour, "linewidth": 0, "pad": 2.5}
        ax.bar_label(bars, labels, label_type="center", color=ink, fontsize=9, bbox=box)
    for row, given in enumerate(scores.values()):
        if not given:
            ax.text(most / 100, row, "not marked yet", va="center", color=GREY, fontsize=9)
    ax.set(xlim=(0, most), ylim=(len(counts) - 0.5, -0.5), xlabel="students")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, borderpad=0)
    return picture


def _bands(given: list[float], worth: float) -> tuple[int, int, int]:
    full = sum(score >= worth for score in given)
    some = sum(0 < score < worth for score in given)
    return full, some, len(given) - full - some
