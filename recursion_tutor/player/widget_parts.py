"""What the widgets share: a view in the browser, ipywidgets controls, and a still picture."""

from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import publish_display_data

from recursion_tutor.figures.picture import Picture, bundle
from recursion_tutor.player.live_view import STILL_NOTE, WIDGET_VIEW, show_live_view


class View(anywidget.AnyWidget):
    """The part that lives in the browser. Python sends it `scene`, which is plain data."""

    scene = traitlets.Dict().tag(sync=True)
    drawing = traitlets.Dict().tag(sync=True)  # the part of the picture that never changes

    def __init__(self, script: str, **values: Any) -> None:
        self._esm = script
        super().__init__(**values)


def slider(name: str, value: int, low: int, high: int, grow: str = "1 1 230px") -> Any:
    layout = {"flex": grow, "width": "auto"}
    style = {"description_width": "4.5em"}
    return ipywidgets.IntSlider(value, low, high, description=name, layout=layout, style=style)


class Console(ipywidgets.VBox):  # type: ignore[misc]
    """Controls above a view. Where there is no kernel, a still picture stands in for them."""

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
        data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        note = f"<div><small>{STILL_NOTE}</small></div>"
        data["text/html"] = f'<div class="hanoi-still">{data["text/html"]}{note}</div>'
        return data, metadata

    def _ipython_display_(self) -> None:
        """Two outputs: the still, then the widget, which hides it once it is really running.

        Given both in one, an exported page would choose the widget, and offline show nothing.
        """
        still, metadata = self._repr_mimebundle_()
        del still[WIDGET_VIEW]
        publish_display_data(still, metadata)
        show_live_view(self)
