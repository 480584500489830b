"""Films the README's animation from the real player and verdict: python -m tools.animation"""

import linecache
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from hanoi_kit import diagnose, explore
from tools.browser import find_chromium, launch

OUTPUT = Path(__file__).parent.parent / "docs" / "explained.gif"
SOLVER = """\
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
"""
CELL = '<pre style="margin: 0 0 8px; padding: 8px; background: #f4f4f4; font-size: 14px">{}</pre>'
WIDTH, HEIGHT = 960, 560


def picture(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def film(page: Page, solver: Any) -> list[tuple[Image.Image, int]]:
    """Each frame, with its milliseconds."""
    page.set_content('<body style="font: 14px sans-serif">' + CELL.format("diagnose(hanoi)"))
    page.evaluate(
        "html => document.body.insertAdjacentHTML('beforeend', html)", diagnose(solver).html()
    )
    verdict = picture(page)
    page.set_content(explore(2, solver=solver).page())
    frames = [(picture(page), 1200)]
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
        frames += [(picture(page), 90) for _ in range(5)]
        page.wait_for_timeout(700)
        frames.append((picture(page), 1400))
    return [*frames, (verdict, 7000)]


def main() -> None:
    linecache.cache["<cell>"] = len(SOLVER), None, SOLVER.splitlines(True), "<cell>"
    exec(compile(SOLVER, "<cell>", "exec"), names := {"__name__": "__main__"})
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        assert chromium, "This needs Chromium."
        page = launch(playwright, chromium).new_page(viewport={"width": WIDTH, "height": HEIGHT})
        (first, *rest), times = zip(*film(page, names["hanoi"]), strict=True)
    first.save(OUTPUT, save_all=True, append_images=rest, duration=list(times), loop=0)


if __name__ == "__main__":
    main()
