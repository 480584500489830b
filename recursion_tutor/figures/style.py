"""One look for every picture. The colours come from Okabe and Ito's and Paul Tol's palettes,
which stay apart for colour-blind readers."""

from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from recursion_tutor.figures.lettering import plain

PAPER, INK, GREY, FAINT = "#ffffff", "#1f2933", "#5c6773", "#c3cad2"
BLUE, PALE_BLUE, RED = "#0072b2", "#dcecf7", "#b93c00"


def is_dark(colour: Any) -> bool:
    red, green, blue = to_rgb(colour)
    return 0.3 * red + 0.6 * green + 0.1 * blue <= 0.38


def write(ax: Axes, x: float, y: float, text: object, size: float = 10, **options: Any) -> Text:
    """Centre text on a point. It stays plain text, even if it has dollar signs in it."""
    options = {"ha": "center", "va": "center_baseline", "color": INK, **options}
    return plain(ax.text(x, y, str(text), fontsize=size, **options))


def wrapped(ax: Axes, text: str, size: float) -> str:
    """The text in lines that fit across ax, which may be a narrow panel of the user's figure."""
    return fill(text, max(12, int(ax.bbox.width * 72 / ax.figure.dpi / (0.56 * size))))


def set_stage(ax: Axes, left: float, right: float, bottom: float, top: float) -> None:
    """Make ax a bare drawing area, to scale."""
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    ax.apply_aspect()


def points_per_unit(ax: Axes) -> float:
    """The scale of a drawing, so that its lettering can grow and shrink with it."""
    return float(ax.bbox.width / ax.viewLim.width * 72 / ax.figure.dpi)
