"""A figure with alt text, that shows itself once in a notebook and needs no pyplot."""

import sys
import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from recursion_tutor.figures.lettering import log
from recursion_tutor.figures.style import PAPER, is_dark
from recursion_tutor.packages import NAMES

PIXELS_PER_INCH = 90  # as shown; twice as many are drawn, for high-density screens
Box = tuple[float, float, float, float]  # left, bottom, width, height, as parts of the figure
WHOLE: Box = (0, 0, 1, 1)

_unseen: list["Picture"] = []  # made by the running cell, and not shown yet

# `lettering` says once what to install, in place of a warning for each missing character.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from", module="|".join(NAMES))


class Picture(Figure):
    """A Figure on white paper, so that it reads in light and dark themes alike.

    To keep it, call its own `.savefig("name.png")`. `plt.savefig` knows only pyplot's figures.
    """

    def __init__(self, width: float, height: float, alt: str) -> None:
        super().__init__(figsize=(width, height), facecolor=PAPER)
        self.set_layout_engine("none")
        FigureCanvasAgg(self)
        self.alt = alt

    def __repr__(self) -> str:
        return f"Picture: {self.alt}"

    def savefig(self, *args: Any, **options: Any) -> None:
        """Save the picture, as `Figure.savefig` does. The paper stays white under any style."""
        if not options.get("transparent"):
            options.setdefault("facecolor", self.get_facecolor())
        super().savefig(*args, **options)

    def show(self, warn: bool = True) -> None:
        """Show the picture in a notebook. It has no window, so elsewhere say how to see it."""
        if _notebook():
            self._ipython_display_()
        elif warn:
            log.warning('Outside a notebook, call .savefig("name.png") and open that file.')

    def png(self) -> bytes:
        return _png(self)

    def html(self) -> str:
        return str(bundle(self, self.alt).data["text/html"])

    def svg(self) -> str:
        """The picture for a widget, which finds its parts by their ids."""
        text = StringIO()
        self.savefig(text, format="svg", bbox_inches=self.bbox_inches)
        return "<svg" + text.getvalue().partition("<svg")[2]

    def _ipython_display_(self) -> None:
        while self in _unseen:  # pictures made before this one go first
            if (earlier := _unseen.pop(0)) is not self:
                _show(earlier, earlier.alt)
        _show(self, self.alt)


def pixels(figure: Figure, dpi: float) -> Image.Image:
    """The figure in 256 colours, which is all that flat drawings need."""
    raw = BytesIO()
    # The user's settings might crop it, and changing them for a while is unsafe across threads.
    figure.savefig(raw, format="tiff", dpi=dpi, bbox_inches=figure.bbox_inches)
    return Image.open(raw).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)


def _png(figure: Figure) -> bytes:
    file = BytesIO()
    pixels(figure, 2 * PIXELS_PER_INCH).save(file, "png")
    return file.getvalue()


class Bundle(NamedTuple):
    data: dict[str, Any]
    metadata: dict[str, Any]


def bundle(figure: Figure, alt: str) -> Bundle:
    """The figure as Jupyter stores it. JupyterLab reads alt text from the HTML form only."""
    png = b64encode(_png(figure)).decode()
    width = round(figure.get_figwidth() * PIXELS_PER_INCH)
    html = (
        f'<img alt="{escape(alt)}" width="{width}" style="max-width:100%;height:auto" '
        f'src="data:image/png;base64,{png}">'
    )
    data = {"image/png": png, "text/html": html, "text/plain": f"Picture: {alt}"}
    return Bundle(data, {"image/png": {"alt": alt, "width": width}})


def _show(figure: Figure, alt: str) -> None:
    from IPython.display import publish_display_data

    publish_display_data(*bundle(figure, alt))
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # or it would show its own figures again when the cell ends


def _show_unseen(_result: object) -> None:
    if _unseen:
        _unseen[-1]._ipython_display_()


def _notebook() -> Any:
    """IPython's shell, if this is a notebook's kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


class _OwnWayFirst(NamedTuple):
    """`%matplotlib widget` takes over showing every Figure. Take back those that we drew."""

    otherwise: Callable[[Figure], None]

    def __call__(self, figure: Figure) -> None:
        getattr(figure, "_ipython_display_", partial(self.otherwise, figure))()


def _prepare(shell: Any) -> None:
    shell.events.register("post_run_cell", _show_unseen)
    formatter = shell.display_formatter.ipython_display_formatter
    theirs = formatter.lookup_by_type(Figure) if Figure in formatter else None
    if theirs and not isinstance(theirs, _OwnWayFirst):
        formatter.for_type(Figure, _OwnWayFirst(theirs))


def new_picture(width: float, height: float, alt: str) -> Picture:
    """A picture that a notebook shows even if it isn't the cell's last line."""
    picture = Picture(width, height, alt)
    if shell := _notebook():
        _prepare(shell)
        _unseen.append(picture)
    return picture


def one_panel(
    ax: Axes | None, width: float, height: float, alt: str, box: Box = WHOLE
) -> tuple[Figure, Axes]:
    """The caller's own axes if there are any, or else a new picture with one panel."""
    if ax is None:
        picture = new_picture(width, height, alt)
        return picture, picture.add_axes(box)
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {ax!r:.60}.")
    figure = ax.figure.figure
    if is_dark(figure.get_facecolor()):  # the ink needs paper, even with the axis turned off
        ax.add_artist(Rectangle((0, 0), 1, 1, fc=PAPER, lw=0, zorder=0, transform=ax.transAxes))
    if (shell := _notebook()) and not isinstance(figure, Picture):
        _prepare(shell)
        # A canvas that is a widget shows itself, so as the cell's result the figure keeps quiet.
        quiet_once = partial(vars(figure).pop, "_ipython_display_")
        is_live = hasattr(figure.canvas, "model_id")
        vars(figure)["_ipython_display_"] = quiet_once if is_live else partial(_show, figure, alt)
    return figure, ax
