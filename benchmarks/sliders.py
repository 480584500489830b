"""From a slider to its picture, in real JupyterLab in Chromium."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.latency import slow_link
from benchmarks.report import Row
from tools.browser import Notebook, find_chromium, launch, serve

PLAYER = "from hanoi_kit import explore\nexplore(6)"
RESIZED = "from hanoi_kit import explore\nexplore(2)"
SIZES, ROUNDS = [3, 8, 4, 7, 5, 6], 11
TRACER = """\
from hanoi_kit import trace

def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[::2]), merge_sort(items[1::2])
    return sorted(left + right)

trace(merge_sort, [5, 2, 7, 1, 8, 3, 6, 4, 9, 0])
"""
INTERACT = """\
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
from hanoi_kit import state_at
from hanoi_kit.plots.pegs import draw_pegs

@interact(step=IntSlider(0, 0, 63))
def show(step):
    draw_pegs(plt.subplots()[1], state_at(6, step))
    plt.show()
"""

# Set a slider, wait for a different picture, and stop the clock once the browser has painted it.
TIME_ONE_CHANGE = """async (output, [name, value]) => {
  const shadow = [...output.querySelectorAll("div")].find(div => div.shadowRoot)?.shadowRoot;
  const picture = () =>
    shadow
      ? shadow.querySelector(".status").textContent + shadow.querySelector("svg").ariaLabel
      : output.querySelector("img")?.src;
  const readout = [...output.querySelectorAll(".widget-slider")]
    .find(slider => slider.querySelector("label").textContent === name)
    .querySelector(".widget-readout");
  const before = picture();
  const changed = new Promise(resolve => {
    const watcher = new MutationObserver(() => {
      if (picture() && picture() !== before) resolve(watcher.disconnect());
    });
    watcher.observe(shadow ?? output, {subtree: true, childList: true, attributes: true});
  });
  const start = performance.now();
  readout.textContent = value;
  readout.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", keyCode: 13, bubbles: true}));
  await changed;
  if (!shadow) await output.querySelector("img").decode();
  await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def _time_change(notebook: Any, name: str, value: int) -> float:
    output = notebook.page.locator(".jp-OutputArea").first
    output.locator(".status, .widget-output img").first.wait_for()
    notebook.page.wait_for_timeout(200)  # so that one change can't queue behind the last
    return float(output.evaluate(TIME_ONE_CHANGE, [name, value]))


def slider_rows() -> Iterator[Row]:
    with (
        TemporaryDirectory() as home,
        serve(Path(home)) as server,
        slow_link(server.port, 0.150) as slow_port,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright, find_chromium(playwright))
        plain, near, far = (
            Notebook(browser, server, server.write(source), port=port).run_all()
            for source, port in [(INTERACT, 0), (PLAYER, 0), (PLAYER, slow_port)]
        )
        tracer = Notebook(browser, server, server.write(TRACER)).run_all()
        resized = Notebook(browser, server, server.write(RESIZED))
        # They take turns, so that a slow spell of the machine falls on the baseline too.
        steps: list[list[float]] = []
        visits: dict[tuple[int, bool], list[float]] = defaultdict(list)
        for _ in range(ROUNDS):
            resized.run_all()  # a new player, which has seen none of these sizes
            for is_return, n in product([False, True], SIZES):
                visits[n, is_return].append(_time_change(resized, "disks (n)", n))
                if is_return:
                    notebooks, k = (plain, near, far, tracer), len(steps) % 30 + 1
                    steps.append([_time_change(notebook, "step", k) for notebook in notebooks])
    interact, step, delayed, traced = (median(times) for times in zip(*steps, strict=True))
    first, again = (max(median(visits[n, back]) for n in SIZES) for back in (False, True))
    yield Row("Step slider, four views, 6 disks (`interact`)", step, interact, "ms", 0.25)
    yield Row("The same with 150 ms of round trip (none added)", delayed, step, "ms", 1.5)
    yield Row("Step slider, a trace of merge sort (`interact`)", traced, interact, "ms", 0.25)
    yield Row("Slider for n, slowest first visit to 3 to 8 (`interact`)", first, interact, "ms", 1)
    yield Row("The same on a return (`interact`)", again, interact, "ms", 0.25)
