"""One picture with several pages. Each part says on which pages it shows, by its id."""

from collections.abc import Iterable

from matplotlib.artist import Artist
from matplotlib.figure import Figure


def on_pages(parts: Iterable[Artist], first: int, last: int) -> None:
    for part in parts:
        part.set_gid(f"pages-{first}-{last}")


def turn_to(figure: Figure, page: int) -> None:
    """Hide what is not on this page. The browser does the same to the SVG."""
    for ax in figure.axes:
        for part in ax.get_children():
            name, *pages = (part.get_gid() or "").split("-")
            if name == "pages":
                part.set_visible(int(pages[0]) <= page <= int(pages[1]))
