"""A real Jupyter server, and a notebook open in Chromium, for the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import nbformat
from playwright.sync_api import Browser, ConsoleMessage, Locator, Playwright, Request

PATIENCE = 60_000  # milliseconds; a busy machine is no reason to fail
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # follow the page's colour scheme
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium(playwright: Playwright) -> str | None:
    names = [os.environ.get("HANOI_KIT_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    found = (shutil.which(name) for name in [*names, playwright.chromium.executable_path] if name)
    return next(filter(None, found), None)


def launch(playwright: Playwright, chromium: str | None) -> Browser:
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


class Server:
    def __init__(self, folder: Path, port: int, token: str) -> None:
        self.folder, self.port, self.token = folder, port, token

    def write(self, *sources: str) -> str:
        """Save a notebook of these code cells, and return its name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name


@contextmanager
def serve(home: Path, *program: str, **variables: str) -> Iterator[Server]:
    """Run JupyterLab, with Notebook 7 beside it, away from the user's own settings.

    `program` is a module and its arguments, to start it by. `variables` join its environment.
    """
    folder, runtime, token = home / "notebooks", home / "runtime", secrets.token_hex(8)
    folder.mkdir(exist_ok=True)
    for plugin, values in SETTINGS.items():
        file = home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    env = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_TOKEN": token,
        "IPYTHONDIR": str(home / "ipython"),
        **variables,
    }
    command = [sys.executable, "-m", *(program or ["jupyterlab", "--allow-root"])]
    command += ["--no-browser", "--port=0", "--ip=127.0.0.1", "--expose-app-in-browser"]
    command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    # nbgrader is installed for other tests, and its pages complain outside a course.
    page_config = home / "config/labconfig/page_config.json"
    page_config.parent.mkdir(exist_ok=True)
    page_config.write_text(json.dumps({"disabledExtensions": {"@jupyter/nbgrader": True}}))
    with open(home / "server.log", "w") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        if not (info := wait_until_listening(process, runtime)):
            raise RuntimeError(f"Jupyter did not start:\n{(home / 'server.log').read_text()}")
        yield Server(folder, info["port"], token)
    finally:
        stop(process)


def stop(server: subprocess.Popen[bytes], seconds: float = PATIENCE / 1000) -> None:
    """Ask a server to stop. One that won't must not hold up the tests for ever."""
    server.terminate()
    try:
        server.wait(seconds)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()
        warnings.warn(f"Jupyter did not stop in {seconds:g} s, and was killed.", stacklevel=2)


def wait_until_listening(server: subprocess.Popen[bytes], runtime: Path) -> dict[str, Any] | None:
    """The server's port, address and token. Jupyter writes these out before it listens."""
    deadline = time.monotonic() + 2 * PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        with suppress(StopIteration, ValueError, ConnectionError):
            info: dict[str, Any] = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            socket.create_connection((info["hostname"], info["port"])).close()
            return info
    return None


class Notebook:
    """One notebook in a fresh browser profile. It records errors and outside requests."""

    def __init__(
        self,
        browser: Browser,
        server: Server,
        name: str,
        *,
        app: str = "lab",
        port: int | None = None,
        width: int = 1280,
        **options: Any,
    ) -> None:
        self.context = browser.new_context(viewport={"width": width, "height": 1000}, **options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.errors: list[str] = []
        self.outside: list[str] = []
        origin = f"http://127.0.0.1:{port or server.port}"
        self._local = (origin, "data:", "blob:")
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        self.page.goto(f"{origin}/{place}/{name}?token={server.token}")
        self._started()

    def reload(self) -> None:
        self.page.reload()
        self._started()

    def _started(self) -> None:
        self.wait_for_kernel()
        if "/lab/" not in self.page.url:  # Notebook 7 logs errors of its own as it starts
            self.errors.clear()

    def _requested(self, request: Request) -> None:
        if not request.url.startswith(self._local):
            self.outside.append(request.url)

    def _logged(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(message.text)

    def _panel(self, script: str) -> Any:
        """Run JavaScript on the notebook's panel. Playwright alone would wait for ever."""
        job = f"(async panel => {{ {script} }})({PANEL})"
        alarm = f"new Promise((_, fail) => setTimeout(fail, {3 * PATIENCE}, 'timed out'))"
        return self.page.evaluate(f"Promise.race([{job}, {alarm}])")

    def wait_for_kernel(self) -> None:
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self._panel("await panel.sessionContext.session.kernel.requestKernelInfo()")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name: str) -> None:
        self._panel(f"await jupyterapp.commands.execute({json.dumps(name)})")

    def type_in(self, cell_id: str, source: str) -> None:
        """Replace a cell's text, and make it the cell that commands act on."""
        self._panel(f"""
            const cells = panel.content.widgets;
            const index = cells.findIndex(cell => cell.model.id === {json.dumps(cell_id)});
            cells[index].model.sharedModel.setSource({json.dumps(source)});
            panel.content.activeCellIndex = index;""")

    def cells(self) -> Any:
        """The cells as the page has them now, with their outputs."""
        return nbformat.from_dict(self._panel("return panel.content.model.toJSON().cells"))

    def run_all(self) -> Self:
        self.command("notebook:run-all-cells")
        return self

    def restart(self) -> None:
        self._panel("await panel.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def python(self, code: str, wait: bool = True) -> Any:
        """Run code in the notebook's kernel, and return what it prints."""
        return self._panel(f"""
            const kernel = panel.sessionContext.session.kernel;
            const future = kernel.requestExecute({{code: {json.dumps(code)}}});
            let text = "";
            future.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? "" }};
            if ({json.dumps(wait)}) await future.done;
            return text.trim();""")

    def widget(self, index: int = 0) -> Locator:
        widget = self.page.locator(".hanoi-kit").nth(index)
        widget.locator("svg").first.wait_for()
        widget.scroll_into_view_if_needed()
        return widget

    def close(self) -> None:
        self._panel("await panel.sessionContext.shutdown()")
        self.context.close()


PANEL = "window.jupyterapp?.shell.currentWidget"
