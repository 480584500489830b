"""An assignment as the site may publish it: unworked, and with nothing that is the instructor's."""

import ast
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from hanoi_classroom.assign.assigning import INSTALL_IT, INSTALLED_HERE, INSTRUCTIONS
from hanoi_classroom.intake.assignment import read_terms
from hanoi_classroom.intake.cells import words_of
from hanoi_course.exercises.statements import read_statement
from hanoi_course.notebook_files import KERNEL_METADATA
from hanoi_course.notebook_reader import (
    Cell,
    NotANotebook,
    Notebook,
    dict_at,
    label_of,
    read_notebook,
    source_of,
)
from hanoi_kit import __version__
from recursion_tutor.exercises.exercise import Exercise

KEY_HEADING = re.compile(r": answer key$|^Not for handing out\.$", re.MULTILINE)
NBGRADER_MARKS = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)|\bcheck_hidden\(")
DECORATOR = re.compile(r"^\s*@(hanoi_kit\.)?exercise\b", re.MULTILINE)
# One for each paragraph of the notebook's instructions.
ON_THE_SITE = (
    "**Get the kit** only if you want Jupyter: the site's front page says how. "
    "On this assignment's web page there is nothing to install.",
    "",
    "**Work in it.** Write each answer in the cell that starts `# exercise:`, and keep the name "
    "that the cell gives it. Run it with Shift+Enter, and read its check.",
    "**Save it.** The web page keeps your work, but only in this browser. *Download notebook* "
    "gives you a copy, and *Open notebook* brings it back, on any computer.",
    "**Hand it in.** Run all cells, and read the checks once more. Then download the notebook, "
    "and hand in that `.ipynb` file.",
)


def by_page_name(paths: Iterable[Path]) -> dict[str, Notebook]:
    """Students' work is stored under a page's name, so that depends only on the file's."""
    named: dict[str, Path] = {}
    for path in paths:
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", path.stem).casefold())
        name = f"assignments/{'-'.join(words)[:60] or 'assignment'}"
        if (other := named.setdefault(name, path)).resolve() != path.resolve():
            raise ValueError(f"{other} and {path} would both be {name}.html. Rename one of them.")
    return {name: for_publishing(path) for name, path in named.items()}


def for_publishing(path: Path) -> Notebook:
    """Only its cells' text and labels go out. Outputs and the like may hold a tried answer."""
    notebook = _read(path)
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    for cell in cells:
        _refuse_private(path, cell)
    _, _, exercises = read_terms(path)
    for number, cell in enumerate(cells, 1):
        _refuse_work(path, number, cell, exercises)
    record = dict_at(notebook, "metadata", "hanoi_kit", "assignment")
    cells = _with_ids([_bare(cell) for cell in cells])
    for cell in cells:
        cell["source"] = _with_instructions_for_the_site(cell["source"], str(record.get("kit")))
    return {
        "cells": cells,
        "metadata": {"hanoi_kit": {"assignment": record}, **KERNEL_METADATA},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _refuse(path: Path, why: str) -> NoReturn:
    raise ValueError(f"{path} {why}. Give --assignment the notebook that `assign -o` wrote.")


def _read(path: Path) -> Notebook:
    if not path.is_file():
        raise FileNotFoundError(f"There is no assignment at {path}.")
    data = path.read_bytes()
    try:
        return read_notebook(data)
    except NotANotebook as error:
        if DECORATOR.search(data.decode(errors="replace")):
            _refuse(path, "is a file of exercises, with your model answers, so it stays private")
        _refuse(path, "is a script, not a notebook" if path.suffix == ".py" else str(error))


def _refuse_private(path: Path, cell: Cell) -> None:
    source = source_of(cell)
    if cell.get("cell_type") == "markdown" and KEY_HEADING.search(source):
        _refuse(path, "is an answer key, so it stays private")
    if dict_at(cell, "metadata", "nbgrader") or NBGRADER_MARKS.search(source):
        _refuse(path, "is nbgrader's copy, which may hold model answers and hidden cases")
    if DECORATOR.search(source):
        _refuse(path, "has an `@exercise` in it, with its model answer, so it stays private")


def _refuse_work(path: Path, number: int, cell: Cell, exercises: dict[str, Exercise]) -> None:
    source, label = source_of(cell), label_of(cell)
    for id, exercise in exercises.items():
        if (label.get("exercise"), label.get("role")) == (id, "answer"):
            if words_of(source) != words_of(f"# exercise: {id}\n{exercise.starter}"):
                _refuse(path, f"has been worked in: the answer to {id} is not its starter")
            return
    if cell.get("cell_type") != "code" or any(source in each.given for each in exercises.values()):
        return
    for exercise in exercises.values():
        if _defines(source, exercise.name):
            _refuse(path, f"has been worked in: cell {number} defines `{exercise.name}`")


def _defines(source: str, name: str) -> bool:
    with suppress(SyntaxError, ValueError):
        written = (node for node in ast.parse(source).body if type(node) is not ast.ImportFrom)
        return any(name in read_statement(node, 0).defines for node in written)
    return f"def {name}(" in source


def _bare(cell: Cell) -> Cell:
    kind = cell.get("cell_type") if cell.get("cell_type") in ("code", "markdown") else "raw"
    metadata = {key: dict_at(cell, "metadata", key) for key in ("hanoi_kit", "jupyter")}
    bare = {"cell_type": kind, "id": cell.get("id"), "source": source_of(cell)}
    bare["metadata"] = {key: value for key, value in metadata.items() if value}
    if kind == "code":
        return bare | {"outputs": [], "execution_count": None}
    return bare | ({"attachments": pictures} if (pictures := dict_at(cell, "attachments")) else {})


def _with_instructions_for_the_site(text: str, version: str) -> str:
    """Only the kit's own words are replaced. What the instructor rewrote or added stays."""
    for getting in INSTALL_IT.replace(__version__, version), INSTALLED_HERE:
        usual = INSTRUCTIONS.format(getting=getting, hints="").split("\n\n")
        for paragraph, instead in zip(usual, ON_THE_SITE, strict=True):
            text = text.replace(paragraph, instead)
    return text


def _with_ids(cells: list[Cell]) -> list[Cell]:
    """Work is stored by cell id, which some editors drop or repeat."""
    taken = set()
    for number, cell in enumerate(cells, 1):
        if not re.fullmatch(r"[\w-]{1,64}", str(cell["id"] or ""), re.ASCII) or cell["id"] in taken:
            label = label_of(cell)
            is_answer = label.get("role") == "answer"
            cell["id"] = f"{label.get('exercise')}-answer" if is_answer else ""
        if not cell["id"] or cell["id"] in taken:
            cell["id"] = f"unnamed-cell-{number}"
        taken.add(cell["id"])
    return cells
