"""Editing and running a lesson's cells, and reading it where nothing can run."""

import gzip
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from hanoi_course.notebook_files import notebooks, notebooks_folder
from tests.browser.live.lesson import Lesson, expect_source

RIGHT = "def sum_to(n):\n    return n + sum_to(n - 1) if n else 0"


def test_an_answer_is_run_with_its_check_and_an_old_verdict_is_marked(site, page):
    lesson = Lesson(page, site.url)
    answer, check = lesson.cell("sum-to-answer"), lesson.cell("sum-to-check")
    lesson.type_in(answer, RIGHT)
    page.get_by_role("textbox", name="sum-to").press("Shift+Enter")
    lesson.wait()
    expect(check.locator(".hanoi-right")).to_be_visible()
    expect(check.get_by_text("Out of date")).to_be_hidden()

    lesson.type_in(answer, "def sum_to(n:")
    expect(check.get_by_text("Out of date")).to_be_visible()
    for cell in answer, check:  # Python still has the right answer, which must not be checked
        lesson.run(cell)
        expect(answer).to_contain_text("SyntaxError")
        expect(check).to_contain_text(re.compile("was not (run|checked)"))
        expect(check.locator(".hanoi-right")).to_have_count(0)

    page.reload()
    lesson.run(total := lesson.cell("what-you-learned-2"))
    expect(total).to_contain_text("1 of ")


def test_a_cell_runs_what_it_needs_and_can_be_stopped(site, page):
    lesson = Lesson(page, site.url)
    lesson.add_below(lesson.cell("yield-the-moves-check"), "total([1, 2]), list(forgetful(7))")
    lesson.run(own := lesson.own_cells)
    expect(own.locator(".outputs")).to_have_text("(3, [7])")
    expect(lesson.cell("one-move-at-a-time-8").locator(".outputs")).to_be_empty()  # a prediction

    lesson.type_in(own, "kept = 1\nprint('began')\nwhile True: pass")
    lesson.press("Run", own)
    expect(own.locator(".outputs")).to_contain_text("began")
    expect(page.locator(".python-state")).to_contain_text("Running")
    expect(page.get_by_role("button", name="Stop")).to_be_in_viewport()
    lesson.press("Stop")
    expect(own).to_contain_text("Stopped")

    for _ in range(2):
        lesson.type_in(own, "print('kept' in globals())\nkept = 1")
        lesson.run(own)
        expect(own.locator(".outputs")).to_have_text("False")
        lesson.press("Restart Python")


def test_a_stored_figure_stays_and_is_not_passed_off_as_new(site, page):
    lesson = Lesson(page, site.url, "06_the_tree")
    cell = page.locator(".cell.code", has_text="plot_tree(3)")
    cell = lesson.cell(cell.get_attribute("data-id"))
    expect(cell.get_by_text("Changing it takes Jupyter")).to_be_visible()
    lesson.type_in(cell, "plot_tree(2)")
    lesson.run(cell)
    expect(cell.locator(".cell-note")).to_contain_text(re.compile("matplotlib.*takes Jupyter"))
    expect(cell.get_by_text("Out of date")).to_be_visible()
    expect(cell.locator(".stored img")).to_be_visible()


def test_a_prediction_that_takes_jupyter_shows_its_result_only_once_it_is_run(site, page):
    lesson = Lesson(page, site.url, "03_the_call_stack")
    cell = lesson.cell("how-deep-does-it-go-4")
    expect(cell.get_by_role("img")).to_have_count(0)
    lesson.run(cell)
    expect(cell.get_by_role("img")).to_be_visible()
    expect(cell).to_contain_text("stored result")


def test_the_keyboard_indents_moves_lines_and_is_never_trapped(site, page):
    lesson = Lesson(page, site.url)
    lesson.add_below(lesson.cell("setup"), "")
    page.keyboard.type("if a:\nb\nc")
    page.keyboard.press("Alt+ArrowUp")
    page.keyboard.press("Tab")
    expect_source(lesson.own_cells, "if a:\n        c\n    b")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(lesson.own_cells.get_by_role("button", name="Run")).to_be_focused()
    for _ in range(2):  # back into the editor, and through it
        page.keyboard.press("Shift+Tab")
    expect(lesson.cell("setup").get_by_role("button", name="Add a cell")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_worked_page_on_a_phone(site, page, scheme, serious_findings):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    lesson = Lesson(page, site.url)
    lesson.add_below(lesson.cell("setup"), "if 1:\n    print(" + "'a word', " * 9 + ")")
    lesson.type_in(lesson.cell("a-function-that-calls-itself-2"), "'changed'  # a comment")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_hangs(lesson.own_cells.locator(".cm-line").last)
    assert serious_findings(page) == []


def assert_hangs(line):
    """The line wraps, and every later row starts to the right of its first letter."""
    lefts = line.evaluate("""line => {
        const lefts = new Map(), range = new Range();
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const { index } of texts.currentNode.data.matchAll(/\\S/g)) {
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + 1);
                const { top, left } = range.getBoundingClientRect();
                if (!lefts.has(top)) lefts.set(top, left);
            }
        }
        return [...lefts.values()];
    }""")
    assert len(lefts) > 1 and min(lefts[1:]) > lefts[0]


@pytest.mark.parametrize("scripts", [False, True], ids=["no script", "from a file"])
def test_where_nothing_can_run_the_page_is_read_and_says_how_to_run_it(site, browser, scripts):
    url = f"{site.folder.as_uri()}/" if scripts else site.url
    phone = {"width": 360, "height": 700}
    with browser.new_context(java_script_enabled=scripts, viewport=phone) as context:
        page = context.new_page()
        page.goto(f"{url}02_recursion.html")
        expect(page.get_by_text("python3 -m http.server")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)
        expect(page.locator(".stored", has_text="Lift off!")).to_be_visible()
        if scripts:
            assert_hangs(page.locator(".line", has_text="# clear the way").first)


def test_a_page_whose_scripts_do_not_arrive_says_so(site, page):
    page.route("**/libraries.js*", lambda route: route.abort())
    page.goto(f"{site.url}02_recursion.html")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    expect(page.locator(".source").first).to_be_visible()


def test_every_lesson_can_be_read_after_half_a_megabyte(site):
    scripts = [path for path in site.folder.glob("live/*.js") if "pyodide" not in path.name]
    shared = sum(len(gzip.compress(path.read_bytes())) for path in scripts)
    for path in notebooks():
        page = site.folder / path.relative_to(notebooks_folder()).with_suffix(".html")
        html = page.read_text(encoding="utf-8")
        assert len(gzip.compress(html.encode())) + shared < 450_000, path.name
        for image in re.findall(r'<img[^>]* src="(?!data:image/svg)[^>]*>', html):
            assert 'loading="lazy"' in image
            assert (page.parent / unquote(re.search('src="(.*?)"', image)[1])).is_file()


def test_a_rebuilt_site_asks_for_no_script_that_a_browser_may_have_kept(site, context, page):
    asked = []
    context.on("request", lambda sent: asked.append(sent.url.removeprefix(site.url)))
    lesson = Lesson(page, site.url, "00_start_here")
    lesson.run(cell := lesson.cell("start-here-2"))
    expect(cell.get_by_role("slider").first).to_be_visible()
    scripts = [url for url in asked if url.startswith("live/")]
    assert len(scripts) > 10
    assert [url for url in scripts if not re.search(r"[0-9a-f]{8}|\d+\.\d+\.\d+", url)] == []
