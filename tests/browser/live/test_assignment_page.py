"""Homework with a link: from the page, through a download, to the marks."""

import gzip
import io
import re
import zipfile
import zlib
from base64 import b64decode
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from hanoi_kit.cli import main
from tests.browser.live.homework import RELEASED
from tests.browser.live.lesson import Lesson
from tests.hanoi_classroom.helpers import read_csv

WEEK = "assignments/week-1"
ECHO = "def echo(word, times):\n    return echo(word, times - 1) + word if times else ''"
SUM = "def sum_to(n):\n    return n and n + sum_to(n - 1)"
RIGHT = {
    "thread": "def thread(text):\n    return Bead(text[0], thread(text[1:])) if text else None",
    "echo": ECHO,
    "deepest": "def deepest(path):\n    inside = os.listdir(path) if os.path.isdir(path) else []\n"
    "    return 1 + max([0] + [deepest(path + '/' + name) for name in inside])",
    "down": 'down_calls = """\ndown(1) -> 0\n    down(0) -> 0\n"""',
    "sum-to": SUM,
}
WRONG = {
    "thread": "def thread(text):\n    return (text[0], thread(text[1:])) if text else None",
    "echo": "BASE = [c for c in '']\n" + ECHO.replace("''", "'' * len(BASE)"),
    "down": 'down_calls = f"down(1) -> {down(1)}\\n  down(0) -> {down(0)}"',
}


def answer(lesson, id, source):
    lesson.type_in(lesson.cell(f"{id}-answer"), f"# exercise: {id}\n{source}")


def run_all(lesson):
    """The exercises that the page calls right."""
    lesson.press("Run all cells")
    lesson.wait()
    checks = lesson.page.locator(".cell.check:has(.hanoi-right)").all()
    return {check.get_attribute("data-id").removesuffix("-check") for check in checks}


def marks(assignment, folder):
    options = ["-o", folder / "out", "--exercises", assignment.parent / "mine.py", "--no-sandbox"]
    assert main(list(map(str, ["grade", assignment, folder / "in", *options]))) == 0
    return {row["student"]: row for row in read_csv(folder / "out/grades.csv")}


def test_the_download_gets_the_marks_that_the_page_showed(page, site, tmp_path):
    lesson = Lesson(page, site.url, WEEK)
    for id, source in RIGHT.items():
        answer(lesson, id, source)
    answer(lesson, "why-end", 'why_end = """It gets smaller."""')
    assert run_all(lesson) == set(RIGHT)
    expect(lesson.cell("thread-check")).to_contain_text("hidden")
    expect(lesson.cell("progress")).to_contain_text("up to 14 of 14 points")
    lesson.download(tmp_path / "in/ada.ipynb")

    for id, source in WRONG.items():
        answer(lesson, id, source)
    assert run_all(lesson) == {"deepest", "sum-to"}
    expect(lesson.cell("echo-check")).to_contain_text("forbids")
    expect(lesson.cell("down-check")).to_contain_text("made by code")
    lesson.download(tmp_path / "in/ben.ipynb")

    rows = marks(site.private / "Week 1.ipynb", tmp_path)
    assert [rows["ada"][id] for id in [*RIGHT, "why-end"]] == ["3", "3", "3", "3", "2", ""]
    assert [rows["ben"][id] for id in RIGHT] == ["0", "0", "3", "0", "2"]


def test_a_result_does_not_outlast_the_code_that_earned_it(page, site):
    lesson = Lesson(page, site.url, WEEK)
    check, total = lesson.cell("echo-check"), lesson.cell("progress")
    lesson.add_below(lesson.cell("echo-answer"), "def nothing():\n    return ''")
    answer(lesson, "echo", ECHO.replace("''", "nothing()"))
    lesson.run(total)
    expect(total).to_contain_text("1 of 6 exercises done")
    expect(page.locator(".out-of-date:visible")).to_have_count(0)

    page.on("dialog", lambda dialog: dialog.accept())
    lesson.press("Delete", lesson.own_cells)
    for cell in check, total:
        expect(cell.locator(".out-of-date")).to_be_visible()
    lesson.run(total)
    expect(check).to_contain_text("no cell defines it now")
    expect(total).to_contain_text("0 of 6 exercises done")


def test_a_released_assignment_works_and_keeps_its_own_work(page, site, tmp_path):
    lesson = Lesson(page, site.url, "assignments/hw1")
    expect(lesson.cell("start")).not_to_contain_text("Binder")
    answer(lesson, "sum-to", SUM)
    assert run_all(lesson) == {"sum-to"}
    lesson.download(saved := tmp_path / "in/cy.ipynb")
    row = marks(RELEASED, tmp_path)["cy"]
    assert (row["sum-to"], row["count-stars"], row["why-it-stops"]) == ("2", "0", "0")

    for name in "02_recursion", WEEK:
        other = Lesson(page, site.url, name)
        expect(page.get_by_role("textbox", name="sum-to")).not_to_contain_text("n and n")
        assert "is not a copy of this page's notebook" in other.open(saved)
    assert page.evaluate("Object.keys(localStorage).filter(key => / progress /.test(key))") == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_instructors_html_stays_in_its_cell(page, site, serious_findings, theme):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=theme)
    lesson = Lesson(page, site.url, WEEK)
    assert page.title() == "Week 1 · Hanoi Kit"
    assert page.locator(".cell").count() == page.locator("main > .cells > .cell[data-id]").count()
    expect(lesson.cell("text-2")).to_contain_text("Due on Friday <textarea>")
    expect(page.get_by_role("button", name="Download your work")).to_be_visible()
    expect(page.get_by_role("link", name="Download")).to_have_count(0)  # of a blank copy
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_findings(page) == []


def opened(data):
    """The data, and all that is in it: in archives, compressed, or in base 64."""
    yield data
    inner = []
    if zipfile.is_zipfile(io.BytesIO(data)):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
            inner += map(archive.read, archive.namelist())
    for decompress in zlib.decompress, gzip.decompress:
        with suppress(zlib.error, OSError, EOFError):
            inner.append(decompress(data))
    unwrapped = re.sub(rb'\\n(",\s*")?', b"\n", data)
    for text in re.findall(rb"(?:[A-Za-z0-9+/]{40,}\n?)+[A-Za-z0-9+/]*", unwrapped):
        with suppress(ValueError):
            inner.append(b64decode(text + b"=="))
    for each in filter(None, inner):
        yield from opened(each)


def test_no_file_holds_a_model_answer_or_a_hidden_case(site):
    secrets = re.compile(rb"SECRET[-_](colours|reason|rest|word|comment|inside|essay)|ab\*cd\*ef")

    def found_in(path):
        return {word for data in opened(path.read_bytes()) for word in secrets.findall(data)}

    packed = site.private / "course/source/Week 1/Week 1.ipynb"
    assert b"SECRET-colours" not in packed.read_bytes() and b"colours" in found_in(packed)
    assert [path for path in site.folder.rglob("*") if path.is_file() and found_in(path)] == []
