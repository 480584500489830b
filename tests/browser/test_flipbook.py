from playwright.sync_api import expect

from hanoi_kit import explore_search
from tests.browser.controls import press, says

MARKS = """
def marks(depth, left, right):
    return [((4, 0), (4, 1))] if depth else []

explore_drawing(marks, 0, 8, target="ruler")
"""


def pages_showing(book):
    parts = book.locator("[id^=pages-]")
    return set(parts.evaluate_all("all => all.filter(p => !p.style.display).map(p => p.id)"))


def test_the_slider_and_the_buttons_turn_the_pages(run):
    book = run(MARKS).widget()
    says(book, "At depth 2 the drawing has 1 segment. It has 3 lines missing")
    press(book, "Back")
    says(book, "It matches the target.")
    assert pages_showing(book) == {"pages-1-1"}
    book.get_by_role("slider", name="depth").press("End")
    says(book, "At depth 7")
    assert pages_showing(book) == {"pages-7-7"}


def test_a_saved_search_steps_with_no_python_and_keeps_text_as_text(browser, tmp_path):
    file = explore_search(lambda n, queens: "</script><b>", 2, []).save(tmp_path / "search.html")
    page = browser.new_page()
    page.goto(file.as_uri())
    press(page, "Back")
    expect(page.get_by_role("status")).to_contain_text("returns '</script><b>'.")
    page.close()
