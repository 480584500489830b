"""The site's Python in a real browser, with no page round it, for the tests and the benchmarks."""

from typing import Any, NamedTuple

from playwright.sync_api import Page

START = """async ([script, notebook]) => {
    const { Python } = await import(script);
    window.entries = [];
    const onProgress = (entry) => entries.push(entry);
    window.python = new Python({ notebook, progress: () => entries, onProgress });
    window.run = async (cell) => {
        const outputs = (window.outputs = []);
        const { status, needs } = await python.run(cell, (output) => outputs.push(output));
        return [status, needs ?? "", outputs];
    };
}"""


class Ran(NamedTuple):
    status: str
    needs: str
    outputs: list[dict[str, Any]]

    @property
    def text(self) -> str:
        return "".join(each.get("text") or each.get("html", "") for each in self.outputs)


class Tab:
    def __init__(self, page: Page, site: str, notebook: str = "02_recursion") -> None:
        """`site` is the address of a live site, ending in a slash."""
        self.page = page
        page.goto(f"{site}live/python_names.js")  # any document of that origin will do
        page.evaluate(START, [f"{site}live/python.js", notebook])

    def run(self, source: str, id: str = "cell") -> Ran:
        return Ran(*self.page.evaluate("cell => run(cell)", {"id": id, "source": source}))

    def first(self, cells: dict[str, str], id: str) -> list[str]:
        """The ids of the cells that must run before this one."""
        listed = [{"id": each, "source": source} for each, source in cells.items()]
        index = list(cells).index(id)
        script = "([above, cell]) => python.cellsToRunFirst(above, cell)"
        return list(self.page.evaluate(script, [listed[:index], listed[index]]))

    def forget_variables(self) -> None:
        """Far quicker than a new worker."""
        self.run("[globals().pop(name) for name in dir() if name[0] != '_'];")
