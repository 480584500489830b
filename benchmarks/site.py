"""The live site in real Chromium: what it downloads, how soon it answers, and what it says."""

import gzip
import linecache
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from benchmarks.report import Row
from hanoi_course.exercises.learner import check
from hanoi_course.notebook_files import notebooks, notebooks_folder
from hanoi_course.pyodide_files import pyodide_folder
from tools.browser import PATIENCE, find_chromium, launch
from tools.tab import Tab
from tools.tab_verdicts import answers, differences

LESSON, EXERCISE = "02_recursion", "recursive-solver"
STARTS, VERDICTS = 5, 11
ANSWER = """\
# exercise: recursive-solver
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print("Move disk", n, "from", source, "to", target)
        hanoi(n - 1, spare, source, target)
"""
# Both give the time since the page was opened, in milliseconds.
BARE_START = """(folder) => new Promise((resolve) => {
    const script = `const { loadPyodide } = await import("${folder}pyodide.mjs");
        postMessage((await loadPyodide()).runPython("1 + 1"));`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    new Worker(address, { type: "module" }).onmessage = () => resolve(performance.now());
})"""
RUN = """(editor) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("No verdict came.")), 120_000);
    const verdict = () => document.querySelector(".check .hanoi-wrong");
    const [before, start] = [verdict(), performance.now()];
    new MutationObserver((_, observer) => {
        if ([null, before].includes(verdict())) return;
        observer.disconnect();
        resolve([start, performance.now()]);
    }).observe(document.body, { childList: true, subtree: true });
    editor.closest(".cell").querySelector(".run").click();
})"""


class Host(ThreadingHTTPServer):
    """Serves a folder with gzip, and counts. A browser must ask again before it reuses a file."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[int] = []

    def handle_error(self, *arguments: Any) -> None:
        """A closed page drops its downloads."""


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SimpleHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"  # under 1.0, Chromium ignores an ETag

    def do_GET(self) -> None:
        path = self.server.folder / self.path[1:].partition("?")[0]
        if not path.is_file():
            return self.send_error(404)
        body = b"" if self.headers["If-None-Match"] else _compressed(path)
        self.server.sent.append(len(body))
        self.send_response(200 if body else 304)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


@contextmanager
def _hosted_site() -> Iterator[Host]:
    with TemporaryDirectory() as scratch, Host(folder := Path(scratch, "site")) as host:
        command = [sys.executable, "-m", "hanoi_kit", "site", str(folder)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        shutil.copytree(pyodide_folder(), folder / "bare")
        (folder / "bare/index.html").write_text("<!doctype html><link rel=icon href=data:,>")
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def _bytes_to_read(browser: Browser, host: Host, lesson: str) -> int:
    """All that a page fetches by itself, editor and nearby figures included, but for Python."""
    with browser.new_context() as context:
        context.route("**/worker.js*", lambda route: route.abort())
        host.sent.clear()
        context.new_page().goto(f"{host.url}{lesson}.html", wait_until="networkidle")
        return sum(host.sent)


def _verdict(page: Page, number: int = 0) -> tuple[float, float]:
    """When Run was pressed on a new wrong answer, and when its verdict came, in seconds."""
    editor = page.get_by_role("textbox", name=EXERCISE)
    editor.press("Control+A", timeout=PATIENCE)
    page.keyboard.insert_text(f"{ANSWER}# try {number}")
    start, end = editor.evaluate(RUN)
    return start / 1000, end / 1000


def _first_verdict(page: Page, host: Host) -> float:
    page.goto(f"{host.url}{LESSON}.html", wait_until="commit")
    return _verdict(page)[1]


def _bytes_to_a_verdict(playwright: Playwright, host: Host) -> int:
    """The browser's profile lasts from one call to the next."""
    profile, chromium = host.folder.parent / "profile", find_chromium(playwright)
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium
    ) as context:
        host.sent.clear()
        _first_verdict(context.new_page(), host)
        return sum(host.sent)


def _starts(browser: Browser, host: Host) -> tuple[float, float]:
    """Until a first verdict, and until a bare Pyodide has added two numbers. Nothing is cached."""
    ours, bare = [], []
    for _ in range(STARTS):
        with browser.new_page() as page:
            ours.append(_first_verdict(page, host))
        with browser.new_page() as page:
            page.goto(f"{host.url}bare/index.html")
            bare.append(page.evaluate(BARE_START, f"{host.url}bare/") / 1000)
    return median(ours), median(bare)


def _verdict_in_cpython() -> float:
    linecache.cache["<cell>"] = len(ANSWER), None, ANSWER.splitlines(True), "<cell>"
    start = time.perf_counter()
    exec(compile(ANSWER, "<cell>", "exec"), names := {"__name__": "__main__"})
    check(EXERCISE, names["hanoi"]).html()
    return time.perf_counter() - start


def _later_verdicts(browser: Browser, host: Host) -> tuple[float, float]:
    ours, theirs = [], []
    with browser.new_page() as page:
        _first_verdict(page, host)
        _verdict_in_cpython()
        for number in range(1, VERDICTS + 1):
            start, end = _verdict(page, number)
            ours.append(end - start)
            page.wait_for_timeout(300)  # for the page to finish drawing
            theirs.append(_verdict_in_cpython())
    return 1000 * median(ours), 1000 * median(theirs)


def site_rows() -> Iterator[Row]:
    names = [
        path.relative_to(notebooks_folder()).with_suffix("").as_posix() for path in notebooks()
    ]
    with _hosted_site() as host, sync_playwright() as playwright:
        first, again = (_bytes_to_a_verdict(playwright, host) / 1e6 for _ in range(2))
        with launch(playwright, find_chromium(playwright)) as browser:
            most, name = max((_bytes_to_read(browser, host, name), name) for name in names)
            yield Row(
                f"Site: to read the heaviest lesson, `{name}` (the limit)", most / 1e6, 0.5, "MB", 1
            )
            yield Row("Site: downloaded before a first verdict (the limit)", first, 8, "MB", 1)
            what = "Site: not downloaded again on a return (the first visit)"
            yield Row(what, first - again, first, "MB", least=1)
            what = "Site: opening lesson 02, to its first verdict (Pyodide's bare start)"
            yield Row(what, *_starts(browser, host), "s", 2)
            yield Row("Site: a later verdict (CPython's)", *_later_verdicts(browser, host), "ms", 4)
            tried = answers()
            agreed = len(tried) - len(differences(Tab(browser.new_page(), host.url), tried))
            yield Row(
                "Site: verdicts that are CPython's (all)", agreed, len(tried), "answers", least=1
            )
