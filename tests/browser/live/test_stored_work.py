"""A learner's work is never lost: not by a reload, a second tab, a new edition or a file."""

import csv
import json
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from hanoi_course.jupyter.merging import merge, stamped
from hanoi_course.notebook_files import notebooks_folder
from hanoi_course.website.lesson_page import Lesson as Source
from hanoi_course.website.lesson_page import lesson_page
from hanoi_kit.cli import main
from tests.browser.live.lesson import Lesson, expect_source

LESSON = notebooks_folder() / "02_recursion.ipynb"
ANSWER, EXAMPLE = "sum-to-answer", "trust-the-smaller-call-2"
RIGHT = "# exercise: sum-to\ndef sum_to(n):  # fünf </script>\n    return n and n + sum_to(n - 1)"


@pytest.fixture(autouse=True)
def no_python(context):
    """Nothing here runs a cell, and starting Python for every page would be slow."""
    context.add_init_script("Worker = class { postMessage() {} terminate() {} }")


@pytest.fixture
def lesson(site, page):
    return Lesson(page, site.url)


def work_on(lesson):
    lesson.type_in(lesson.cell(ANSWER), RIGHT)
    lesson.type_in(lesson.cell(EXAMPLE), "changed = 1")
    lesson.add_below(lesson.cell(EXAMPLE), "third")
    lesson.add_below(lesson.cell(EXAMPLE), "first")
    lesson.add_below(lesson.own_cells.first, "second")


def expect_work(lesson):
    expect_source(lesson.cell(ANSWER), RIGHT)
    expect_source(lesson.cell(EXAMPLE), "changed = 1")
    expect_source(lesson.own_cells, "first\nsecond\nthird")


def stored(page):
    return page.evaluate("({ ...localStorage })")


def test_work_survives_a_reload_and_reaches_another_tab(site, context, lesson):
    other = Lesson(context.new_page(), site.url)
    work_on(lesson)
    other.type_in(other.cell("three-disks-answer"), "elsewhere")
    for _ in range(2):
        for tab in lesson, other:
            expect_work(tab)
            expect_source(tab.cell("three-disks-answer"), "elsewhere")
            tab.page.reload()


def test_a_tab_that_missed_anothers_work_keeps_both(site, context, lesson):
    asleep = context.new_page()
    asleep.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    other = Lesson(asleep, site.url)
    lesson.type_in(lesson.cell(ANSWER), "one")
    asleep.wait_for_function("() => localStorage.length")
    other.type_in(other.cell(ANSWER), "two")
    expect_source(lesson.cell(ANSWER), "two")
    expect_source(lesson.own_cells, "one")


def test_a_reset_can_be_undone_after_a_reload_and_deleting_asks(lesson, page):
    work_on(lesson)
    lesson.press("Reset", lesson.cell(ANSWER))
    lesson.press("Delete", lesson.own_cells.first)  # Playwright declines
    page.reload()
    expect(lesson.cell(ANSWER)).to_contain_text("return ...")
    lesson.press("Undo the reset")
    expect_work(lesson)
    page.on("dialog", lambda dialog: dialog.accept())
    lesson.press("Delete", lesson.own_cells.first)
    page.reload()
    expect_source(lesson.own_cells, "second\nthird")


def test_work_survives_an_edition_whose_cells_are_changed_moved_and_removed(lesson, page):
    work_on(lesson)
    lesson.type_in(lesson.cell("three-disks-answer"), "orphan")
    notebook = nbformat.read(LESSON, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells[EXAMPLE].source = "another_example = 1"
    cells[ANSWER].update(id="renamed", source="new_starter = ...")
    notebook.cells.insert(1, notebook.cells.pop(notebook.cells.index(cells[ANSWER])))
    notebook.cells.remove(cells["three-disks-answer"])
    html = lesson_page(Source("02_recursion", notebook), [], {}, {}, True)["02_recursion.html"]
    page.route("**/*.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()
    expect_source(lesson.cell("renamed"), RIGHT)
    expect_source(lesson.cell(EXAMPLE), "another_example = 1")
    expect_source(lesson.own_cells, "changed = 1\nfirst\nsecond\nthird\norphan")


def test_two_sites_on_one_host_keep_their_own_work(site, lesson, page):
    work_on(lesson)

    def from_the_first(route):
        route.fulfill(path=site.folder / urlsplit(route.request.url).path.partition("/second/")[2])

    page.route("**/second/**", from_the_first)
    expect(Lesson(page, f"{site.url}second/").cell(ANSWER)).to_contain_text("return ...")
    expect(lesson.own_cells).to_have_count(0)


@pytest.mark.parametrize("record", ['{"format": 2, "text": "x"}', '{"format": 1, "sou', "null"])
def test_a_newer_or_damaged_record_is_left_as_it_is(lesson, page, record):
    lesson.type_in(lesson.cell(ANSWER), "old")
    (key,) = stored(page)
    page.evaluate("([key, record]) => localStorage.setItem(key, record)", [key, record])
    page.reload()
    expect(page.locator(".warning")).to_contain_text("left as it is")
    lesson.type_in(lesson.cell(ANSWER), "new")
    page.reload()
    expect_source(lesson.cell(ANSWER), "new")
    assert stored(page)[key] == record


BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
FILL = """for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { localStorage[size] = "x".repeat(size); } catch {}
}"""


@pytest.mark.parametrize("script", [BLOCK, FILL], ids=["blocked", "full"])
def test_where_nothing_can_be_stored_the_page_says_so_and_downloads(site, page, script, tmp_path):
    page.add_init_script(script)
    work_on(lesson := Lesson(page, site.url))
    expect(page.get_by_text("not keeping your work")).to_be_in_viewport()
    sources = {cell.source for cell in lesson.download(tmp_path / "a.ipynb").cells}
    assert {RIGHT, "first"} <= sources


def test_a_download_is_a_valid_notebook_that_opens_again_and_merges(lesson, page, tmp_path):
    work_on(lesson)
    notebook = lesson.download(path := tmp_path / "mine.ipynb")
    nbformat.validate(json.loads(path.read_bytes()))
    merged = merge(json.loads(path.read_bytes()), stamped(LESSON.read_bytes()), LESSON.name)
    sources = ["".join(cell["source"]) for cell in merged["cells"]]
    assert sources == [cell.source for cell in notebook.cells]
    assert sources[sources.index("changed = 1") :][1:4] == ["first", "second", "third"]

    page.evaluate("localStorage.clear()")
    page.reload()
    for _ in range(2):  # opening it again adds nothing
        assert "Nothing has been run" in lesson.open(path)
        expect_work(lesson)
    expect(page.locator(".cell[data-state]")).to_have_count(0)


@pytest.mark.slow
def test_a_download_is_marked_by_its_answer_and_not_by_a_kept_copy(lesson, tmp_path):
    lesson.type_in(lesson.cell(ANSWER), RIGHT)
    lesson.download(path := tmp_path / "ada.ipynb")
    lesson.type_in(lesson.cell(ANSWER), "# exercise: sum-to\ndef sum_to(n):\n    return 1")
    lesson.open(path)
    lesson.download(path)
    homework, marks = str(tmp_path / "hw.ipynb"), tmp_path / "marks"
    assert main(["assign", "sum-to", "-o", homework]) == 0
    assert main(["grade", homework, str(path), "-o", str(marks), "--no-sandbox"]) == 0
    (row,) = csv.DictReader((marks / "grades.csv").read_text("utf-8-sig").splitlines())
    assert float(row["sum-to"]) == 2


@pytest.mark.parametrize("dropped", [[], ["id"], ["id", "metadata"]])
def test_a_file_from_another_editor_is_added_to_the_pages_work(lesson, page, tmp_path, dropped):
    notebook = json.loads(LESSON.read_bytes())
    answer = next(cell for cell in notebook["cells"] if cell["id"] == ANSWER)
    answer["source"] = RIGHT.replace("\n", "\r\n").splitlines(keepends=True)
    notebook["cells"].append(dict(nbformat.v4.new_markdown_cell("<b>My note</b>")))
    for cell in notebook["cells"]:
        for key in dropped:
            del cell[key]
    (path := tmp_path / "saved.ipynb").write_text(json.dumps(notebook), encoding="utf-8-sig")
    lesson.type_in(lesson.cell(ANSWER), "earlier")
    lesson.type_in(lesson.cell(EXAMPLE), "only_here")
    lesson.open(path)
    page.reload()
    expect_source(lesson.cell(ANSWER), RIGHT)
    expect_source(lesson.cell(EXAMPLE), "only_here")
    expect_source(lesson.own_cells, "earlier\n<b>My note</b>")


def test_an_older_editions_starter_is_not_taken_for_an_answer(lesson, tmp_path):
    notebook = nbformat.read(LESSON, 4)
    answer = next(cell for cell in notebook.cells if cell.id == ANSWER)
    answer.source = notebook.metadata.hanoi_kit.starters["sum-to"] = "older = ..."
    nbformat.write(notebook, path := tmp_path / "old.ipynb")
    lesson.type_in(lesson.cell(ANSWER), RIGHT)
    assert "no answers" in lesson.open(path)
    expect_source(lesson.cell(ANSWER), RIGHT)


def test_a_wrong_or_broken_file_changes_nothing(lesson, page, tmp_path):
    work_on(lesson)
    before = stored(page)
    for data, words in [
        ((notebooks_folder() / "03_the_call_stack.ipynb").read_bytes(), "3. The call stack"),
        (b'{"cells": []}', "not a copy"),
        (LESSON.read_bytes()[:5000], "damaged"),
        (b'{"cells": [null]}', "damaged"),
        (b"%PDF-1.7", "not a Jupyter notebook"),
        (b"", "empty"),
    ]:
        (path := tmp_path / "file.ipynb").write_bytes(data)
        assert words in lesson.open(path)
    assert stored(page) == before
