"""A player in a notebook: sliders that step through it without waiting for the kernel."""

from typing import Any

import ipywidgets
import traitlets

from recursion_tutor.figures.picture import Picture
from recursion_tutor.player.page import script
from recursion_tutor.player.player import Player
from recursion_tutor.player.still import still
from recursion_tutor.player.widget_parts import Console, View, slider


class PlayerView(View):
    scene_text = traitlets.Unicode().tag(sync=True)  # JSON: ipywidgets is slow to send a big dict
    n = traitlets.Int().tag(sync=True)
    step = traitlets.Int().tag(sync=True)  # the slider's value
    last = traitlets.Int().tag(sync=True)  # and its largest
    way = traitlets.Int().tag(sync=True)  # which of the ways to step
    speed = traitlets.Int(2).tag(sync=True)


class PlayerWidget(Console):
    def __init__(self, player: Player) -> None:
        self._player = player
        opening = player.opening()
        n, first, last, scene = (opening[name] for name in ("n", "step", "last", "scene_text"))
        view = PlayerView(script(*player.files), n=n, step=first, last=last, scene_text=scene)
        view.on_msg(lambda _view, message, _buffers: self._answer(message))

        # These links live in the browser, so stepping never crosses the network.
        step = slider(player.step_label, first, 0, last, "1 1 100%")
        speed = slider("speed", 2, 1, 20, "0 1 260px")
        ipywidgets.jslink((step, "value"), (view, "step"))
        ipywidgets.jsdlink((view, "last"), (step, "max"))
        ipywidgets.jsdlink((speed, "value"), (view, "speed"))
        controls = [speed]
        if sizes := player.sizes:
            controls.insert(0, slider(sizes.name, n, sizes.values[0], sizes.values[-1]))
            ipywidgets.jsdlink((controls[0], "value"), (view, "n"))
        if len(player.ways) > 1:
            look = {"layout": {"width": "210px"}, "style": {"description_width": "4.5em"}}
            controls.append(ipywidgets.Dropdown(options=player.ways, description="step by", **look))
            ipywidgets.jsdlink((controls[-1], "index"), (view, "way"))
        view.observe(self._follow_size, "n")
        super().__init__([*controls, step], view)
        self.layout.max_width = "1100px"

    def _answer(self, request: dict[str, int]) -> None:
        self._view.scene_text = self._player.answer(request)["scene_text"]

    def _follow_size(self, change: Any) -> None:
        self._player.n_on_show = change.new

    def _still(self) -> Picture:
        return still(self._player.timeline, self._player.still_step())
