"""A saved player in a lecture: large, and with what is still to come hidden."""

import pytest
from playwright.sync_api import expect

from hanoi_kit import (
    explore,
    explore_drawing,
    explore_search,
    explore_table,
    solve_alternating,
    trace,
)
from tests.browser.controls import press, says, slider
from tests.browser.test_page import fib, hanoi
from tests.browser.test_page import opened as opened

# The height on the screen of the smallest lettering's line, in pixels.
SMALLEST = """card => {
  const lettered = [...card.querySelectorAll("*")].filter(part => part.firstChild?.data?.trim());
  const heights = lettered.map(part => {
    const range = new Range();
    range.selectNode(part.firstChild);
    return range.getClientRects()[0]?.height ?? Infinity;
  });
  return Math.min(...heights);
}"""


def queens(n, placed):
    if len(placed) == n:
        return placed
    for column in range(n):
        is_safe = all(abs(column - q) not in (0, len(placed) - r) for r, q in enumerate(placed))
        if is_safe and (found := queens(n, [*placed, column])):
            return found


def fork(depth, x):
    return [((x, depth), (x + 1, depth))] + (fork(depth - 1, x + 1) if depth else [])


def players():
    return [
        trace(fib, 5),
        trace(fib, 10),
        explore(3, solver=hanoi),
        explore(3, solver=solve_alternating),
        explore_search(queens, 4, []),
        explore_drawing(fork, 0),
        explore_table(fib, 5),
    ]


def told(page):
    """All that the page tells a reader, by sight or by a screen reader."""
    text = page.locator(".card").inner_text()
    return f"{page.title()}\n{text}\n{page.locator('main').aria_snapshot()}"


@pytest.mark.parametrize(
    ("width", "height", "least"), [(1920, 1080, 21), (1280, 720, 14), (1024, 768, 13)]
)
def test_it_fills_the_window_with_large_lettering(opened, width, height, least):
    for player in players():
        page = opened(player, width, height)
        press(page, "Next")
        card = page.locator(".card").bounding_box()
        assert card["width"] > 0.96 * width and 0.97 * height < card["y"] + card["height"] <= height
        whole = page.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]")
        assert whole == [width, height]
        assert page.locator(".card").evaluate(SMALLEST) >= least
        page.close()


def test_runs_that_begin_alike_tell_the_same_until_they_part(opened):
    def walk(n):
        return 0 if n == 0 else walk(n - 1) + sum(walk(n - 1) for _ in range(more)) + more

    pages = []
    for more in 0, 1:  # noqa: B007
        pages.append(page := opened(trace(walk, 3)))
        page.keyboard.press("h")
    for _ in range(6):  # down to the base case, and its return
        assert told(pages[0]) == told(pages[1])
        charts = [page.locator(".chart").inner_html() for page in pages]
        assert charts[0] == charts[1]
        for page in pages:
            page.keyboard.press("ArrowRight")
    assert told(pages[0]) != told(pages[1])


def test_every_player_keeps_its_ending_for_the_last_step(opened, serious_findings):
    for player in players():
        page = opened(player, 1920, 1080)
        note = page.locator(".note").inner_text()
        page.keyboard.press("h")
        page.keyboard.press("Home")
        assert serious_findings(page) == []
        press(page, "Next")
        for clue in note, "still to come", " of 7", "at most":
            assert clue not in told(page)
        expect(page.locator(".tree [data-markers='still to come']:not([d=''])")).to_have_count(0)
        expect(page.locator("[data-near='still to come'], #step:visible")).to_have_count(0)
        assert serious_findings(page) == []
        page.keyboard.press("End")
        expect(page.locator(".note")).to_have_text(note)
        page.close()


def test_the_switch_works_by_keyboard_and_lasts_through_a_reload(opened):
    page = opened(explore(3, solver=hanoi))
    switch, calls = page.get_by_role("switch"), page.get_by_role("treeitem")
    page.get_by_label("step by").focus()
    for key in "Tab", "Space", "ArrowRight":
        page.keyboard.press(key)
    says(page, "Move 1: disk 1")
    expect(calls).to_have_count(4)
    calls.first.press("End")
    expect(calls.last).to_be_focused()
    page.reload()
    slider(page, "disks (n)").fill("2")
    expect(switch).to_be_checked()
    expect(calls).to_have_count(0)
    switch.uncheck()
    expect(calls).to_have_count(7)
    expect(switch).not_to_be_focused()


def test_a_player_that_opens_at_its_end_goes_back_to_be_hidden(opened):
    page = opened(explore_table(fib, 5))
    page.keyboard.press("h")
    says(page, "Ready")
    page.reload()
    says(page, "Ready")
    expect(page.locator(".note")).to_have_text("fib(n=5). What happens next?")
