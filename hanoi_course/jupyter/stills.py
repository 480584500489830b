"""Saves each of the kit's widgets as its still picture.

A widget dies with its kernel. Saved as it is, it would reopen as "model not found".
"""

import os
from collections.abc import Iterable
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL_PROCESS = "hanoi_kit_process"
STILL_NOTE = "This is a still picture. Run the cell to get the controls."


def keep_stills(model: dict[str, Any], **_details: Any) -> None:
    """Edit a notebook that is about to be saved. Other people's widgets are left alone."""
    if model.get("type") != "notebook" or not isinstance(model.get("content"), dict):
        return
    for cell in model["content"].get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = without_live_views(cell["outputs"])


def without_live_views(outputs: Iterable[Any]) -> list[Any]:
    kept = [output for output in outputs if not is_live_view(output)]
    for data in (output.get("data", {}) for output in kept):
        if STILL_NOTE in "".join(data.get("text/html", "")):
            data.pop(WIDGET_VIEW, None)  # where the two came as one output
    return kept


def show_live_view(widget: Any) -> None:
    """Show a widget in an output of its own, marked with the process that it will die with."""
    from IPython.display import publish_display_data

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    publish_display_data({WIDGET_VIEW: view}, {KERNEL_PROCESS: os.getpid()})


def is_live_view(output: Any) -> bool:
    return KERNEL_PROCESS in output.get("metadata", {})
