"""The browser's side of a view, joined into one script or one HTML page."""

import json
from pathlib import Path

BROWSER = Path(__file__).parent / "browser"
CONTROLS = BROWSER / "controls.css", BROWSER / "controls.js"  # for where there is no Jupyter


def script(*files: Path) -> str:
    """These style sheets and scripts as one module, after those that every view uses."""
    files = BROWSER / "view.css", BROWSER / "shared.js", *files
    css, code = (
        "\n".join(file.read_text(encoding="utf-8") for file in files if file.suffix == suffix)
        for suffix in (".css", ".js")
    )
    return f"const CSS = `{css}`;\n{code}"


def html_page(saved: object, *files: Path) -> str:
    """A page that runs a player's scripts, which find their data in `SAVED`."""
    data = json.dumps(saved, separators=(",", ":"))
    # With no "<" in it, nothing that a learner wrote can end the script.
    code = f"const SAVED = {data};\n".replace("<", r"\u003c")
    code += script(*files, *CONTROLS, BROWSER / "page.js")
    return (BROWSER / "page.html").read_text(encoding="utf-8").replace("/* script */", code)
