"""Works a live lesson's page as a learner does."""

import re

import nbformat
from playwright.sync_api import expect


class Lesson:
    def __init__(self, page, url, name="02_recursion"):
        self.page = page
        page.goto(f"{url}{name}.html")
        page.get_by_role("textbox").first.wait_for()

    def cell(self, id):
        return self.page.locator(f'.cell[data-id="{id}"]')

    @property
    def own_cells(self):
        return self.page.locator(".cell.own")

    def press(self, words, cell=None):
        (cell or self.page).get_by_role("button", name=words, exact=True).click()

    def type_in(self, cell, source):
        cell.get_by_role("textbox").press("Control+A")
        self.page.keyboard.insert_text(source)

    def add_below(self, cell, source):
        self.press("Add a cell", cell)
        self.page.keyboard.insert_text(source)

    def run(self, cell):
        cell.get_by_role("textbox").press("Shift+Enter")
        self.wait()

    def wait(self):
        busy = self.page.locator('.cell[data-state="waiting"], .cell[data-state="running"]')
        expect(busy).to_have_count(0, timeout=120_000)

    def download(self, path):
        with self.page.expect_download() as started:
            self.press("Download notebook")
        started.value.save_as(path)
        return nbformat.read(path, as_version=nbformat.NO_CONVERT)

    def open(self, path):
        """Returns what the page says of the file."""
        message = self.page.locator("#file-message")
        message.evaluate("message => message.replaceChildren()")
        with self.page.expect_file_chooser() as asked:
            self.press("Open notebook")
        asked.value.set_files(path)
        expect(message).to_contain_text(path.name)
        return message.inner_text()


def expect_source(cell, source):
    """The editor holds just this."""
    lines = [re.compile(f"^{re.escape(line)}$") for line in source.split("\n")]
    expect(cell.locator(".cm-line")).to_have_text(lines)
