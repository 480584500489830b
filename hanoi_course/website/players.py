"""Runs a lesson with nobody watching, to collect the players that its cells show."""

from collections import defaultdict
from contextlib import chdir
from tempfile import TemporaryDirectory
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import NotebookNode
from traitlets.config import Config

from hanoi_course.notebook_reader import label_of
from recursion_tutor.player.interactive import Interactive
from recursion_tutor.player.player import Player


def players_in(notebook: NotebookNode) -> dict[str, list[str | None]]:
    """By cell id, each widget as a page; or None for one that needs Python, like the board."""
    pages: dict[str, list[str | None]] = defaultdict(list)
    shown: list[Interactive] = []
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset()
    shell.display_formatter.ipython_display_formatter.for_type(Interactive, shown.append)
    shell.display_formatter.ipython_display_formatter.enabled = True
    with TemporaryDirectory() as scratch, chdir(scratch), capture_output(display=False):
        for cell in notebook.cells:
            if cell.cell_type == "code" and label_of(cell).get("role") != "check":
                shell.run_cell(cell.source)
                pages[cell.id] = [_page(widget) for widget in shown]
                shown.clear()
    return pages


def _page(widget: Interactive) -> str | None:
    try:
        return widget.page() if isinstance(widget, Player) else None
    except ValueError:  # a run too long to save keeps its still
        return None
