"""The player: it gives the browser a timeline's scenes, in a notebook or as a saved page."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from recursion_tutor.files import write_new
from recursion_tutor.player.page import BROWSER, html_page
from recursion_tutor.player.scene import WHOLE_RUN, scene_of, stretch_around
from recursion_tutor.player.timeline import Timeline

MAX_SAVED_STEPS = 6_000


class SizeSlider(NamedTuple):
    """A slider that runs the function again, on a problem of another size."""

    name: str
    values: range
    saved_up_to: int  # a page holds the sizes up to this one, or up to the one on show
    timeline_for: Callable[[int], Timeline]


class Player:
    """Plays a timeline, whose size is `n`. Only showing it in a notebook needs Jupyter."""

    def __init__(
        self,
        timeline: Timeline,
        *,
        n: int = 0,
        sizes: SizeSlider | None = None,
        step_label: str = "step",
        opens_at: int = 0,  # a value of the step slider
        still_at: int | None = None,  # a step
    ) -> None:
        self.timeline, self.n, self.sizes = timeline, n, sizes
        self.step_label, self.opens_at, self._still_at = step_label, opens_at, still_at
        self.n_on_show = n  # the browser needn't ask again for a size that it has had
        self.ways = _ways_to_step(timeline)
        panel_files = timeline.panel.files if timeline.panel else ()
        self.files = *panel_files, BROWSER / "calls.js", BROWSER / "player.js"

    def __repr__(self) -> str:
        return self.timeline.note

    def scene(self, n: int, way: int, step: int) -> dict[str, Any]:
        """Answer the browser, which asks for the scene round a value of the step slider."""
        self.timeline, self.n, self.n_on_show = self._timeline_for(n), n, n
        stops = self.timeline.stops(self.ways[way])
        stretch = stretch_around(self.timeline, stops[min(step, len(stops) - 1)])
        return scene_of(self.timeline, stretch, self.ways) | {"n": n}

    def _timeline_for(self, n: int) -> Timeline:
        return self.sizes.timeline_for(n) if self.sizes and n != self.n else self.timeline

    def page(self) -> str:
        """The player as one HTML page, which needs no Python and no network."""
        shown = self.n_on_show
        sizes, scenes = [shown], {}
        if self.sizes:
            sizes = [n for n in self.sizes.values if n <= max(shown, self.sizes.saved_up_to)]
        for n in sizes:
            timeline = self._timeline_for(n)
            if timeline.last > MAX_SAVED_STEPS and n > shown:
                break
            if timeline.last > MAX_SAVED_STEPS:
                raise ValueError(
                    f"A saved player holds at most {MAX_SAVED_STEPS:,} steps, and this run has "
                    f"{timeline.last:,}. Save a smaller one."
                )
            scenes[n] = scene_of(timeline, range(timeline.last + 1), self.ways) | {"n": n}
        names = {"n": self.sizes.name if self.sizes else "", "step": self.step_label}
        saved = {"n": shown, "step": self.opens_at, "names": names, "ways": self.ways}
        return html_page(saved | {"scenes": scenes}, *self.files)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save the player as one HTML page. A different file of that name is left alone."""
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f'Give a name for the file, like "player.html", not {path!r:.60}.')
        return write_new(Path(path).expanduser(), self.page().encode())

    def still_step(self) -> int:
        """Step 0 has nothing to show, so a still is of where the run went wrong, or part-way in."""
        timeline, last = self.timeline, self.timeline.last
        if self._still_at is not None:
            return self._still_at
        if timeline.caption(last).is_wrong or last + 1 in timeline.ended:
            return last
        stops = timeline.stops(self.ways[0])
        return stops[len(stops) * 5 // 8]

    @cached_property
    def _widget(self) -> Any:
        from recursion_tutor.player.player_widget import PlayerWidget

        return PlayerWidget(self)

    def _ipython_display_(self) -> None:
        self._widget._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options)


def _ways_to_step(timeline: Timeline) -> list[str]:
    ways = [timeline.panel.step_name] if timeline.panel else []
    if timeline.calls or not ways:
        ways.append("push and pop" if timeline.is_list else "call and return")
    if timeline.moments and timeline.last <= WHOLE_RUN:
        ways.append("line")
    return ways
