"""What the widgets share: a view in the browser, ipywidgets controls, and a still picture."""

import os
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import psutil
import traitlets

from hanoi_kit.jupyter.stills import STILL_NOTE, WIDGET_VIEW
from hanoi_kit.plots.picture import Picture, bundle

BROWSER = Path(__file__).parent / "browser"


def script(name: str) -> str:
    """One view's JavaScript, after the style sheet and the helpers that every view uses."""
    css, shared, own = (
        (BROWSER / file).read_text(encoding="utf-8") for file in ("view.css", "shared.js", name)
    )
    return f"const CSS = `{css}`;\n{shared}\n{own}"


class View(anywidget.AnyWidget):
    """The part that lives in the browser. Python sends it `scene`: drawings and plain data."""

    scene = traitlets.Dict().tag(sync=True)
    drawing = traitlets.Dict().tag(sync=True)  # for a view whose towers never change


def slider(name: str, value: int, low: int, high: int, grow: str = "1 1 230px") -> Any:
    layout = {"flex": grow, "width": "auto"}
    style = {"description_width": "4.5em"}
    return ipywidgets.IntSlider(value, low, high, description=name, layout=layout, style=style)


def _is_exporting() -> bool:
    """Whether nbconvert runs this kernel. Its page would drop the still for a dead widget."""
    try:
        arguments = psutil.Process(os.getppid()).cmdline()[1:3]
    except (psutil.Error, OSError):
        return False
    program = Path(arguments[0]).name if arguments else ""
    return program.startswith("jupyter-nbconvert") or arguments == ["-m", "nbconvert"]


class Console(ipywidgets.VBox):  # type: ignore[misc]
    """Controls above a view. Where there is no kernel, a still picture stands in for them."""

    _ipython_display_ = None  # or ipywidgets 7 would show the widget without its still

    def __init__(self, controls: list[Any], view: View) -> None:
        row = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})
        super().__init__([row, view], layout={"max_width": "900px"})
        self.add_class("hanoi-kit")
        self._view = view

    def _still(self) -> Picture:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self._still()
        data, metadata = bundle(still, still.alt)
        if not _is_exporting():
            data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data["text/html"] += f"<div><small>{STILL_NOTE}</small></div>"
        return data, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: open it in Jupyter to use the controls>"
