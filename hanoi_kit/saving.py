"""The Jupyter server extension that saves each of the kit's widgets as its still picture.

A widget dies with its kernel, and would reopen as "model not found". Installed servers load this
module by its name, so it can't be moved.
"""

from collections.abc import Iterable
from typing import Any

from recursion_tutor.player.live_view import KERNEL_PROCESS, STILL_NOTE, WIDGET_VIEW


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)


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


def is_live_view(output: Any) -> bool:
    return KERNEL_PROCESS in output.get("metadata", {})
