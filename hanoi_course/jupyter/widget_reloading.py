"""Lets the kit's widgets outlive a page reload, although a saved file holds only their stills."""

from typing import Any

import psutil
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from hanoi_kit.saving import is_live_view
from recursion_tutor.player.live_view import KERNEL_PROCESS


class LiveWidgetContents(AsyncLargeFileManager):
    """Remembers the cells with widgets as it saves, and serves them while their kernel runs."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._live: dict[str, dict[str, Any]] = {}  # cells, by the notebook's path and their id

    async def save(self, model: Any, path: str = "") -> Any:
        self._live[path.strip("/")] = {
            cell.get("id"): dict(cell)
            for cell in _cells(model)
            if any(map(is_live_view, cell.get("outputs", [])))
        }
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def get(
        self, path: str, content: bool = True, type: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        model = await super().get(path, content, type, *args, **kwargs)  # type: ignore[no-untyped-call]
        if type == "notebook":  # a page asks for that. An export doesn't, and needs the stills.
            for cell in _cells(model):
                live = self._live.get(path.strip("/"), {}).get(cell.get("id"))
                if live and _is_still_live(live, cell):
                    cell.update(outputs=live["outputs"], metadata=dict(live["metadata"]))
        return model


def _cells(model: Any) -> list[Any]:
    has_cells = model.get("type") == "notebook" and isinstance(model.get("content"), dict)
    return list(model["content"].get("cells", [])) if has_cells else []


def _is_still_live(live: Any, stored: Any) -> bool:
    """Whether the file still has that run of the cell, and its kernel has not been restarted."""
    kernels = {child.pid for child in psutil.Process().children(recursive=True)}
    needed = {each["metadata"][KERNEL_PROCESS] for each in live["outputs"] if is_live_view(each)}
    return live.get("execution_count") == stored.get("execution_count") and needed <= kernels
