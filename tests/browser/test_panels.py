"""A drawing, a search and a table, as panels of the player."""

from playwright.sync_api import expect

from hanoi_kit import explore_search
from tests.browser.controls import press, says, set_slider, slider, smallest_text

MARKS = """
def marks(depth, left, right):
    return [((4, 0), (4, 1))] if depth else []

explore_drawing(marks, 0, 8, target="ruler")
"""
QUEENS = """
def queens(n, placed):
    if len(placed) == n:
        return placed
    for column in range(n):
        if all(abs(column - c) not in (0, len(placed) - r) for r, c in enumerate(placed)):
            if found := queens(n, placed + [column]):
                return found

explore_search(queens, 4, [])
"""
ROUTES = """
def routes(word, n):
    return routes(word[:-1], n) + routes(word, n - 1) if word and n else 1

explore_table(routes, "<b>", 3)
"""


def figures_in(path):
    return path.get_attribute("d").count("M")


def test_the_slider_and_the_buttons_change_a_drawings_depth(run):
    player = run(MARKS).widget()
    says(player, "At depth 2 the drawing has 1 segment. It has 3 lines missing")
    assert figures_in(player.locator("path.missing")) == 3
    press(player, "Back")
    says(player, "It matches the target.")
    assert figures_in(player.locator("path.missing")) == 0
    slider(player, "depth").press("End")
    says(player, "At depth 7")
    assert figures_in(player.locator("path.target")) == 127


def test_a_search_steps_its_board_and_its_tree_in_the_notebooks_theme(run, serious_findings):
    notebook = run(QUEENS, color_scheme="dark")
    player = notebook.widget()
    set_slider(player, "step", 4)
    says(player, "row 1, column 2 returns None: a dead end.")
    assert figures_in(player.locator("path.chosen")) == 2
    expect(player.locator("[data-stage='dead end']")).to_have_count(1)
    expect(player.locator(".card")).to_have_css("background-color", "rgb(23, 28, 34)")
    assert smallest_text(player) >= 11
    assert serious_findings(notebook.page, ".jp-OutputArea-output") == []


def test_a_saved_search_steps_with_no_python_and_keeps_text_as_text(browser, tmp_path):
    file = explore_search(lambda n, queens: "</script><b>", 2, []).save(tmp_path / "search.html")
    page = browser.new_page()
    page.goto(file.as_uri())
    slider(page, "step").fill("2")
    says(page, "returns '</script><b>'.")
    page.close()


def test_a_table_fills_in_beside_its_repeats_and_stays_readable(run, serious_findings):
    notebook = run(ROUTES)
    player = notebook.widget()
    says(player, "The call with word='<b>', n=3 returns 20.")
    expect(player.locator(".answers .filled")).to_have_count(15)
    expect(player.locator(".answers .heading", has_text="'<b>'")).to_have_count(1)
    assert figures_in(player.locator(".tree [data-markers='repeat']")) == 39 - 15
    assert smallest_text(player) >= 11
    assert serious_findings(notebook.page, ".jp-OutputArea-output") == []
    set_slider(player, "step", 1)
    expect(player.locator(".answers .filled")).to_have_count(1)
    assert figures_in(player.locator(".tree [data-markers='repeat']")) == 0
