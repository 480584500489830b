"""Run the lessons and store their outputs: python -m tools.refresh [NOTEBOOK...]

Nothing that varies from run to run is stored, so a second refresh changes nothing.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from hanoi_course.exercises.lesson_files import remember_starters
from hanoi_course.jupyter.kernel_choice import KitKernels
from hanoi_course.notebook_files import KERNEL_METADATA, lessons
from hanoi_course.notebook_reader import label_of
from hanoi_kit.saving import without_live_views
from recursion_tutor.files import write_whole
from recursion_tutor.player.live_view import WIDGET_VIEW
from tools.suite import CELL_SECONDS

BAD_FILE = (OSError, ValueError, nbformat.ValidationError)
# What Jupyter notes on a cell as it is run and read.
CELL_NOISE = {"execution", "ExecuteTime", "collapsed", "scrolled", "trusted"}
PASSED = re.compile(r'class="[^"]*hanoi-(right|unmarked)')


def execute(notebook: NotebookNode) -> None:
    """Run every cell in a fresh kernel, away from the clone and from your IPython settings."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KitKernels())
        client = NotebookClient(notebook, manager, timeout=CELL_SECONDS, store_widget_state=False)
        client.extra_arguments = ["--log-level=ERROR"]
        client.execute(cwd=scratch, env={**os.environ, "IPYTHONDIR": scratch}, cleanup_kc=True)


def without_addresses(text: str) -> str:
    return re.sub(r"\bat 0x[0-9a-fA-F]+", "at 0x...", text)


def without_paths(text: str) -> str:
    """Name each file as an import would find it, such as hanoi_kit/rules.py."""
    folders = {os.path.abspath(entry) for entry in sys.path}
    folders |= {folder.replace(str(Path.home()), "~", 1) for folder in folders}  # IPython's way
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(folder + os.sep, "")
    return re.sub(r"[^\s\"'\x1b]*ipykernel_\d+[/\\]\d+\.py", "<cell>", text)


def tidy_outputs(outputs: Iterable[NotebookNode]) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for output in without_live_views(outputs):
        if output.output_type == "stream":
            # The kernel sends printed text in pieces, cut wherever its timer happens to fire.
            if kept and kept[-1].get("name") == output.name:
                output.text = kept.pop().text + output.text
            output.text = without_addresses(output.text)
        elif output.output_type == "error":
            output.evalue = without_addresses(output.evalue)
            output.traceback = [without_paths(without_addresses(part)) for part in output.traceback]
        else:
            # Left in, this would reopen as "model not found" in place of the still picture.
            output.data.pop(WIDGET_VIEW, None)
            for kind in output.data.keys() & {"text/plain", "text/html"}:
                output.data[kind] = without_addresses(output.data[kind])
        kept.append(output)
    return kept


def tidy(notebook: NotebookNode) -> None:
    """Drop whatever belongs to this run, this machine or these versions."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(KERNEL_METADATA)
    for cell in notebook.cells:
        for key in CELL_NOISE:
            cell.metadata.pop(key, None)
        if cell.cell_type != "code":
            continue
        if "unrun" in cell.metadata.get("tags", []):
            cell.outputs, cell.execution_count = [], None
        cell.outputs = tidy_outputs(cell.outputs)


def refuse_answers(notebook: NotebookNode) -> None:
    """An answer saved in a lesson would become its starter, and assignments would hand it out."""
    passing = [
        label_of(cell)["exercise"]
        for cell in notebook.cells
        if label_of(cell).get("role") == "check"
        for output in cell.outputs
        if PASSED.search(output.get("data", {}).get("text/html", ""))
    ]
    if passing:
        raise ValueError(
            f"The starter of {', '.join(passing)} passes its check, so it is an answer. "
            "Put the starter back first: `git diff` shows what it was."
        )


def refresh(path: Path) -> bool:
    """Store a notebook's outputs, and say whether it changed. On an error it is left alone."""
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode("utf-8-sig"), as_version=4)
    execute(notebook)
    refuse_answers(notebook)
    tidy(notebook)
    known = notebook.metadata.get("hanoi_kit", {}).get("starters", {})
    remember_starters(notebook)
    for id, starter in notebook.metadata.get("hanoi_kit", {}).get("starters", {}).items():
        if known.get(id, starter) != starter:
            print(f"{path.name}: the starter of {id} has changed")
    nbformat.validate(notebook)
    after = f"{nbformat.writes(notebook)}\n".encode()
    if path.read_bytes() != before:
        raise ValueError("It was saved while it ran. Refresh it again.")
    if after != before:
        write_whole(path, after)
    return after != before


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    failed = False
    for path in parser.parse_args(arguments).notebooks or lessons():
        try:
            result = "updated" if refresh(path) else "unchanged"
            print(f"{path.name}: {result}, {path.stat().st_size // 1000} KB", flush=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError, *BAD_FILE) as error:
            print(f"{path.name} was not refreshed. {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
