"""A player as one HTML file: the widget's own JavaScript, with every scene that it can ask for."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from hanoi_kit.widgets.scene import scene_of
from hanoi_kit.widgets.story import Story
from hanoi_kit.widgets.view import BROWSER, script
from recursion_tutor.files import write_new

MAX_STEPS = 6_000  # room for any usual solver with 10 disks
USUAL_DISKS = 6  # the slider for n goes this far, or to the n that was asked for


def page_of(story_for: Callable[[int], Story], n: int, sizes: range, ways: Sequence[str]) -> str:
    scenes = {}
    for size in range(sizes[0], min(sizes[-1], max(n, USUAL_DISKS)) + 1):
        story = story_for(size)
        if story.last > MAX_STEPS and size > n:
            break
        if story.last > MAX_STEPS:
            raise ValueError(
                f"A saved player holds at most {MAX_STEPS:,} steps, and this run has "
                f"{story.last:,}. Save a smaller one."
            )
        scenes[size] = scene_of(story, range(story.last + 1), ways) | {"n": size}
    saved = {"n": n, "ways": ways, "scenes": scenes}
    return html_page(saved, "calls.js", "player.js", "page.js")


def html_page(saved: object, *scripts: str) -> str:
    """A page that runs these scripts, which find their data in `SAVED`."""
    data = json.dumps(saved, separators=(",", ":"))
    # With no "<" in it, nothing that a learner wrote can end the script.
    code = f"const SAVED = {data};\n".replace("<", r"\u003c")
    code += script(*scripts)
    return (BROWSER / "page.html").read_text(encoding="utf-8").replace("/* script */", code)


def save_page(page: str, path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'Give a name for the file, like "hanoi.html", not {path!r:.60}.')
    return write_new(Path(path).expanduser(), page.encode())
