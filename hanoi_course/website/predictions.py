"""Works out the predictions that take Jupyter, so that a live page can still show how they end."""

import re
from copy import deepcopy
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from hanoi_course.in_browser.prerequisites import Cell, cells_to_run
from recursion_tutor.figures.picture import Picture

TAKES_JUPYTER = re.compile(r"\b(plot_(?!pieces)|np\.|move_array)")
IS_THE_LEARNERS = re.compile(r"# exercise:|\bplay\(")  # an answer, or a game that they played


def with_predictions(notebook: NotebookNode) -> NotebookNode:
    """A copy in which such cells have outputs, unless those would depend on the learner."""
    notebook = deepcopy(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    plain = [Cell(cell.id, cell.source) for cell in code]
    for at, cell in enumerate(code):
        if "unrun" in cell.metadata.get("tags", ()) and TAKES_JUPYTER.search(cell.source):
            needed = [each.source for each in cells_to_run(plain[:at], plain[at], {}, set())]
            if not any(map(IS_THE_LEARNERS.search, needed)):
                cell.outputs = _outputs(needed, cell.source)
    return notebook


def _outputs(needed: list[str], source: str) -> list[NotebookNode]:
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset()
    for each in *needed, source:
        with capture_output(display=False) as shown:
            run = shell.run_cell(each)
    run.raise_error()
    if isinstance(run.result, Picture):
        return [new_output("display_data", {"text/html": run.result.html()})]
    return [new_output("stream", text=shown.stdout)]
