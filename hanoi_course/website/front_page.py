"""The front page and the playground."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_course.in_browser.playground import examine
from hanoi_course.website.kit_wheel import kit_wheel
from hanoi_course.website.lesson_page import Lesson, templates
from hanoi_course.website.playground_examples import EXAMPLES, MISTAKE
from hanoi_kit.plots.frames import save_gif


def front_pages(
    course: list[Lesson],
    assignments: list[Lesson],
    ways: dict[str, str],
    repo: str | None,
    live: bool,
) -> dict[str, bytes]:
    """The stored verdict is a real one, so it can't drift from what the kit says."""
    with TemporaryDirectory() as scratch:
        files = {"tower.gif": save_gif(4, Path(scratch, "tower.gif")).read_bytes()}
    files |= (wheel := kit_wheel())
    shared = {"root": "", "course": course, "live": live}
    front = templates.get_template("front.html").render(
        **shared,
        assignments=assignments,
        code=MISTAKE,
        verdict=examine(MISTAKE, "", "backwards"),
        ways=ways,
        repo=repo,
        wheel=next(iter(wheel), None),
    )
    if live:
        playground = templates.get_template("playground.html").render(**shared, examples=EXAMPLES)
        files["playground.html"] = playground.encode()
    return files | {"index.html": front.encode()}
