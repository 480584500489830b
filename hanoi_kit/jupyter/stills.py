"""Saves each of the kit's widgets as its still picture.

A widget dies with its kernel. Saved as it is, it would reopen as "model not found".
"""

from collections.abc import Iterable
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_NOTE = "This is a still picture. Run the cell to get the controls."


def keep_stills(model: dict[str, Any], **_details: Any) -> None:
    """Edit a notebook that is about to be saved. Other people's widgets are left alone."""
    if model.get("type") != "notebook" or not isinstance(model.get("content"), dict):
        return
    for cell in model["content"].get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = without_live_views(cell["outputs"])


def without_live_views(outputs: Iterable[Any]) -> list[Any]:
    """Each of our widgets is the output after its still."""
    kept, after_still = [], False
    for output in outputs:
        data = output.get("data", {})
        if not (after_still and set(data) == {WIDGET_VIEW}):
            kept.append(output)
        if after_still := STILL_NOTE in "".join(data.get("text/html", "")):
            data.pop(WIDGET_VIEW, None)  # where the two came as one output
    return kept
