"""The player: it gives the browser a timeline's scenes, in a notebook or as a saved page."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from recursion_tutor.files import write_new
from recursion_tutor.player.interactive import Interactive
from recursion_tutor.player.page import BROWSER, html_page
from recursion_tutor.player.panel import Panel
from recursion_tutor.player.scene import WHOLE_RUN, scene_of, stretch_around
from recursion_tutor.player.timeline import Timeline

MAX_SAVED_STEPS = 6_000


class SizeSlider(NamedTuple):
    """A slider that runs the function again, on a problem of another size."""

    name: str
    values: range
    saved_up_to: int  # a page holds the sizes up to this one, or up to the one on show
    timeline_for: Callable[[int], Timeline]


class Player(Interactive):
    """Plays a timeline, whose size is `n`."""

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
        self.kind, self.files = script_for(type(timeline.panel) if timeline.panel else None)

    def __repr__(self) -> str:
        return self.timeline.note

    def opening(self) -> dict[str, Any]:
        n, step = self.n, self.opens_at
        last = len(self.timeline.stops(self.ways[0])) - 1
        controls = self.controls(self.sizes.values if self.sizes else [n])
        scene = self.answer({"n": n, "way": 0, "step": step})
        return scene | {"n": n, "step": step, "last": last, "controls": controls}

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        """The browser keeps the scenes that it has had, and asks for one that it lacks."""
        return {"scene_text": json.dumps(self.scene(**message), separators=(",", ":"))}

    def controls(self, sizes: Sequence[int]) -> dict[str, Any]:
        """What `controls.js` needs, to offer these sizes."""
        about: dict[str, Any] = {"stepName": self.step_label, "ways": self.ways}
        if self.sizes and len(sizes) > 1:
            about["sizes"] = {"name": self.sizes.name, "least": sizes[0], "most": sizes[-1]}
        return about

    def scene(self, n: int, way: int, step: int) -> dict[str, Any]:
        """The scene round a value of the step slider."""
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
        saved = {"n": shown, "step": self.opens_at, "controls": self.controls(list(scenes))}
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

    def _make_widget(self) -> Any:
        from recursion_tutor.player.player_widget import PlayerWidget

        return PlayerWidget(self)


def script_for(panel: type[Panel] | None) -> tuple[str, tuple[Path, ...]]:
    """The name and the files of the script that draws a player with such a panel."""
    files = BROWSER / "calls.js", BROWSER / "player.js"
    return (panel.files[-1].stem, panel.files + files) if panel else ("player", files)


def _ways_to_step(timeline: Timeline) -> list[str]:
    ways = [timeline.panel.step_name] if timeline.panel else []
    if timeline.calls or not ways:
        ways.append("push and pop" if timeline.is_list else "call and return")
    if timeline.moments and timeline.last <= WHOLE_RUN:
        ways.append("line")
    return ways
