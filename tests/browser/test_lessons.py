"""Each lesson in a browser: as stored, then solved. Its one unsolved run is nbval's."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_files import lessons
from hanoi_course.notebook_reader import label_of
from tools.browser import PATIENCE, Notebook


def picture_count(lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return sum(output.get("data", {}).get("text/html", "").count("<img") for output in outputs)


def assert_solved(cells):
    count = 0
    for cell in cells:
        if label_of(cell).get("role") == "check":
            count += 1
            status = "unmarked" if find(label_of(cell)["exercise"]).kind == "explain" else "right"
            (output,) = cell.outputs
            assert f"hanoi-{status}" in output.data["text/html"], output.data["text/plain"]
        raised = any(output.output_type == "error" for output in cell.get("outputs", []))
        assert raised == ("raises-exception" in cell.metadata.get("tags", ())), cell.source
    (summary,) = next(cell.outputs for cell in reversed(cells) if cell.source == "progress()")
    assert summary.data["text/plain"].startswith(f"{count} of {count} exercise")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_lesson_opens_with_stills_and_run_all_reaches_its_end(browser, server, lesson):
    shutil.copy(lesson, server.folder)
    notebook = Notebook(browser, server, lesson.name)
    page = notebook.page
    expect(page.locator(".jp-OutputArea-output img[alt]")).to_have_count(picture_count(lesson))
    code = [cell for cell in notebook.cells() if cell.cell_type == "code"]
    for cell in code:
        if label_of(cell).get("role") == "answer":
            notebook.type_in(cell.id, find(label_of(cell)["exercise"]).code)
    notebook.run_all()  # which returns at the first error, although the kernel goes on
    notebook.python("'queued behind the last cell'")
    prompts = [f"[{count}]:" for count in range(1, len(code) + 1)]
    expect(page.locator(".jp-CodeCell .jp-InputPrompt")).to_have_text(prompts, timeout=PATIENCE)
    assert_solved(notebook.cells())
    expect(page.locator(".hanoi-still:visible")).to_have_count(0)
    for i in range(page.locator(".hanoi-kit").count()):
        expect(notebook.widget(i).locator(".status")).not_to_be_empty()
    expect(page.locator(".jp-OutputArea-output img:not([alt])")).to_have_count(0)
    assert notebook.errors + notebook.outside == []
    notebook.close()


@pytest.mark.parametrize("afresh", [False, True], ids=["as stored", "run afresh"])
def test_exported_html_has_a_still_for_each_widget(browser, server, afresh):
    path = server.folder / server.write("from hanoi_kit import *", "explore(3)", "play(2)")
    if not afresh:
        shutil.copy(lessons()[3], path)
    command = [sys.executable, "-m", "nbconvert", "--to=html", "--stdout", *["--execute"] * afresh]
    html = subprocess.check_output([*command, path], encoding="utf-8")
    page = browser.new_page()
    page.route("http*://**", lambda route: route.abort())  # the template's own MathJax
    page.set_content(html)
    pictures = page.locator(".jp-OutputArea-output img[alt]")
    expect(pictures).to_have_count(2 if afresh else picture_count(path))
    assert pictures.evaluate_all("images => images.every(image => image.naturalWidth > 300)")
    assert page.get_by_text("This is a still picture").count() > 0
    page.close()
