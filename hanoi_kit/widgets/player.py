"""The player: sliders that step through any timeline, without waiting for the kernel."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets
import traitlets

from hanoi_kit.timeline import Timeline
from hanoi_kit.widgets.page import page_of, save_page
from hanoi_kit.widgets.scene import WHOLE_RUN, scene_of, stretch_around
from hanoi_kit.widgets.still import still
from hanoi_kit.widgets.story import Story
from hanoi_kit.widgets.view import Console, View, script, slider
from recursion_tutor.figures.picture import Picture


class PlayerView(View):
    _esm = script("calls.js", "player.js")
    scene_text = traitlets.Unicode().tag(sync=True)  # JSON: ipywidgets is slow to send a big dict
    n = traitlets.Int().tag(sync=True)
    step = traitlets.Int().tag(sync=True)  # the slider's value
    last = traitlets.Int().tag(sync=True)  # and its largest
    way = traitlets.Int().tag(sync=True)  # which of the ways to step
    speed = traitlets.Int(2).tag(sync=True)


def ways_to_step(timeline: Timeline) -> list[str]:
    if timeline.n is None:
        has_lines = timeline.moments and len(timeline.events) <= WHOLE_RUN
        return ["call and return", "line"] if has_lines else ["call and return"]
    finer = "push and pop" if timeline.view == "stack" else "call and return"
    return ["move", finer] if timeline.calls else ["move"]


class Player(Console):
    """Plays `timeline_for(n)`. With `sizes`, a slider chooses n."""

    def __init__(
        self, timeline_for: Callable[[int], Timeline], n: int, *, sizes: range | None
    ) -> None:
        self._timeline_for, self._sizes = timeline_for, sizes
        self._n, self._story = n, Story(timeline_for(n))
        self._ways = ways_to_step(self.timeline)
        last = len(self._story.stops(self._ways[0])) - 1
        view = PlayerView(n=n, last=last, scene_text=self._scene(0))
        view.on_msg(lambda _view, message, _buffers: self._answer(**message))

        # These links live in the browser, so stepping never crosses the network.
        step, speed = slider("step", 0, 0, last, "1 1 100%"), slider("speed", 2, 1, 20, "0 1 260px")
        ipywidgets.jslink((step, "value"), (view, "step"))
        ipywidgets.jsdlink((view, "last"), (step, "max"))
        ipywidgets.jsdlink((speed, "value"), (view, "speed"))
        controls = [speed]
        if sizes is not None:
            controls.insert(0, slider("disks (n)", n, sizes[0], sizes[-1]))
            ipywidgets.jsdlink((controls[0], "value"), (view, "n"))
        if len(self._ways) > 1:
            look = {"layout": {"width": "210px"}, "style": {"description_width": "4.5em"}}
            controls.append(ipywidgets.Dropdown(options=self._ways, description="step by", **look))
            ipywidgets.jsdlink((controls[-1], "index"), (view, "way"))
        super().__init__([*controls, step], view)
        self.layout.max_width = "1100px"

    @property
    def timeline(self) -> Timeline:
        return self._story.timeline

    def page(self) -> str:
        """The player as one HTML page, which needs no Python and no network."""
        n = self._view.n
        return page_of(self._story_for, n, self._sizes or range(n, n + 1), self._ways)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save the player as one HTML page. A different file of that name is left alone."""
        return save_page(self.page(), path)

    def _story_for(self, n: int) -> Story:
        return self._story if n == self._n else Story(self._timeline_for(n))

    def _scene(self, step: int) -> str:
        scene = scene_of(self._story, stretch_around(self._story, step), self._ways)
        return json.dumps(scene | {"n": self._n}, separators=(",", ":"))

    def _answer(self, n: int, way: int, step: int) -> None:
        """The browser keeps the scenes that it has had, and asks for one that it lacks."""
        self._n, self._story = n, self._story_for(n)
        stops = self._story.stops(self._ways[way])
        self._view.scene_text = self._scene(stops[min(step, len(stops) - 1)])

    def _still(self) -> Picture:
        # Step 0 has nothing to show, so go to where the run went wrong, or else part-way in.
        story, stops = self._story, self._story.stops(self._ways[0])
        cut_short = story.refusal or story.last + 1 in story.ended
        return still(story, story.last if cut_short else stops[len(stops) * 5 // 8])
