"""Saves each of the kit's widgets as its still picture.

A widget dies with its kernel. Saved as it is, it would reopen as "model not found".
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_NOTE = "This is a still picture. Run the cell to get the controls."


def keep_stills(model: dict[str, Any], **_details: Any) -> None:
    """Edit a notebook that is about to be saved. Other people's widgets are left alone."""
    if model.get("type") != "notebook" or not isinstance(model.get("content"), dict):
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if STILL_NOTE in "".join(data.get("text/html", "")):
                data.pop(WIDGET_VIEW, None)
