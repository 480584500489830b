"""The Jupyter server extension. Installed servers load it by this name."""

from typing import Any

from hanoi_course.jupyter.stills import keep_stills


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
