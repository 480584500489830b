"""The scripts that draw views on a live page: the widgets' own, a module for each kind."""

from hanoi_course.panels.drawing_panel import DrawingPanel
from hanoi_course.panels.search import SearchPanel
from hanoi_course.panels.table_panel import TablePanel
from hanoi_kit.sliders.board import Board
from hanoi_kit.sliders.pegs_panel import PegsPanel
from hanoi_kit.sliders.scrubber import Scrubber
from recursion_tutor.player.page import CONTROLS, script
from recursion_tutor.player.player import script_for


def view_files() -> dict[str, bytes]:
    """By their paths under `live/`."""
    kinds = dict(map(script_for, [None, PegsPanel, SearchPanel, DrawingPanel, TablePanel]))
    kinds |= {Board.kind: Board.files, Scrubber.kind: Scrubber.files}
    modules = {f"views/{kind}.js": files for kind, files in kinds.items()}
    modules["controls.js"] = CONTROLS
    return {path: script(*files).encode() for path, files in modules.items()}
