"""Making an assignment, and its answer key, from the lessons' own cells."""

import ast
import json
import os
import re
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from textwrap import fill

from hanoi_kit import __version__
from hanoi_kit.classroom.assign.for_nbgrader import nbgrader_source
from hanoi_kit.classroom.intake.assignment import FORMAT, check_points
from hanoi_kit.course import KERNEL_METADATA, lessons
from hanoi_kit.exercises.catalog import all_exercises, find
from hanoi_kit.exercises.cells import Cell, Notebook, exercise_cells, label, setup_cell
from hanoi_kit.files import write_whole
from hanoi_kit.wording import counted

INSTRUCTIONS = """\
**Open it.** Follow your instructor's link if you have one. Otherwise start JupyterLab as you do \
for the lessons, and add this file with the *Upload Files* arrow above the file list.

**Work in it.** Run the set-up cell first, with Shift+Enter. Write each answer in the cell that \
starts `# exercise:`, and keep the name that the cell gives it. Run the `check` cell below it as \
often as you like. Hints cost nothing.

**Save it** with Ctrl+S (Cmd+S on a Mac). **On Binder, saving is not enough.** Binder stops after \
about ten idle minutes, and your work is lost. Use *File → Download* before every break, and \
upload that file to carry on.

**Hand it in.** Choose *Kernel → Restart Kernel and Run All Cells*, and read the checks once more. \
Save, choose *File → Download*, and hand in that `.ipynb` file, not a PDF or an HTML export.\
"""


def choose(chosen: list[str], changes: list[str]) -> dict[str, float]:
    """The exercises that these ids and lessons name, in that order, with their points."""
    points: dict[str, float] = {id: find(id).points for word in chosen for id in _ids(word)}
    for change in changes:
        id, _, text = change.partition("=")
        if id not in points:
            raise ValueError(f"--points {change}: write ID=N, with one of {', '.join(points)}.")
        worth: object = text
        with suppress(ValueError):
            worth = float(text)
        points[id] = check_points(id, worth)
    return points


def _ids(word: str) -> list[str]:
    name = Path(word).name.removesuffix(".ipynb")
    stems = [path.stem for path in lessons()]
    for lesson in stems if word not in all_exercises() else []:
        if name.zfill(2) in (lesson, lesson[:2], lesson[3:]):
            if ids := [each.id for each in all_exercises().values() if each.lesson == lesson]:
                return ids
            raise ValueError(f"Lesson {lesson} has no exercises.")
    if re.match(r"\d\d?(_|$)", name):
        raise ValueError(f"There is no lesson {word!r}. The lessons are {', '.join(stems)}.")
    return [find(word).id]


def build(title: str, points: dict[str, float], texts: list[str]) -> Notebook:
    """The assignment. Each of `texts` is TEXT, for the top, or ID=TEXT."""
    own: dict[str, list[Cell]] = {id: [] for id in ("", *points)}
    for number, text in enumerate(texts, 1):
        id, equals, rest = text.partition("=")
        if equals and id in all_exercises() and id not in points:
            raise ValueError(f"--text names {id}, which is not in this assignment.")
        place, text = (id, rest) if equals and id in points else ("", text)
        own[place].append(_markdown(f"text-{number}", text))
    title = " ".join(title.split())
    cells = [_first_cell(title, points), *own[""], _setup(points)]
    cells.append(_markdown("exercises", "## Exercises"))
    for id, worth in points.items():
        cells += own[id]
        for cell in exercise_cells(id):
            if label(cell)["role"] == "prompt":
                cell["source"] = _repriced(cell["source"], id, worth)
            _add(cells, cell, id)
    cells.append(_markdown("finish", "## Before you hand in\n\nThis lists what is left to do."))
    cells.append(_code("progress", "progress()"))
    record = {"format": FORMAT, "kit": __version__, "title": title, "exercises": list(points)}
    metadata = {"hanoi_kit": {"assignment": record}, **KERNEL_METADATA}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _add(cells: list[Cell], cell: Cell, id: str) -> None:
    """Add one of an exercise's cells, unless an earlier exercise was given the same."""
    role = label(cell)["role"]
    if role == "given" and any(other["source"] == cell["source"] for other in cells):
        return
    cell["id"] = f"{id}-{role}" + (f"-{len(cells)}" if role == "given" else "")
    cell["metadata"] = {"hanoi_kit": {"exercise": id, "role": role}}
    cells.append(cell)


def _repriced(prompt: str, id: str, worth: float) -> str:
    byline = find(id).byline
    usual = counted(find(id).points, "point")
    return prompt.replace(byline, byline.replace(usual, counted(worth, "point")))


def _first_cell(title: str, points: dict[str, float]) -> Cell:
    heading = re.sub(r"([\\`*_$\[\]])", r"\\\1", title).replace("&", "&amp;").replace("<", "&lt;")
    size = counted(len(points), "exercise"), counted(sum(points.values()), "point")
    minutes = counted(sum(find(id).minutes for id in points), "minute")
    return _markdown(
        "start", f"# {heading}\n\n{', '.join(size)}, about {minutes}.\n\n{INSTRUCTIONS}"
    )


def _setup(points: dict[str, float]) -> Cell:
    """The imports of every lesson that is drawn on, each once."""
    names, others = {"begin_assignment", "check", "hint", "progress"}, set()
    for lesson in {find(id).lesson for id in points}:
        for line in ast.parse(setup_cell(lesson)["source"]).body:
            if isinstance(line, ast.ImportFrom) and line.module == "hanoi_kit":
                names |= {ast.unparse(alias) for alias in line.names}
            else:
                others.add(ast.unparse(line))
    imported = fill(", ".join(sorted(names)), 80, initial_indent="    ", subsequent_indent="    ")
    worths = "".join(f'    "{id}": {worth:g},\n' for id, worth in points.items())
    parts = ["\n".join(sorted(others)), f"from hanoi_kit import (\n{imported},\n)"]
    source = "\n\n".join([*filter(None, parts), f"begin_assignment({{\n{worths}}})"])
    cell = _code("setup", f"# Set-up: run this cell first.\n{source}")
    return cell | {"metadata": {"hanoi_kit": {"role": "setup"}}}


def _markdown(id: str, source: str) -> Cell:
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source}


def _code(id: str, source: str) -> Cell:
    return _markdown(id, source) | {"cell_type": "code", "execution_count": None, "outputs": []}


def answer_key(assignment: Notebook) -> Notebook:
    key = deepcopy(assignment)
    heading = key["cells"][0]["source"].partition("\n")[0]
    cells = [_markdown("start", f"{heading}: answer key\n\nNot for handing out.")]
    for cell in key["cells"][1:]:
        cells.append(cell)
        id, role = label(cell).get("exercise", ""), label(cell).get("role")
        if role == "answer":
            cell["source"] = find(id).code
        elif role == "check":
            cells.append(_markdown(f"{id}-why", f"**Why.** {find(id).reasoning}"))
    return key | {"cells": cells}


def save(
    assignment: Notebook, path: Path, key: Path | None, course: Path | None, force: bool
) -> list[Path]:
    """Write the assignment, and its key and nbgrader source if asked. Return their paths."""
    import nbformat  # slow, and `grade` has no need of it

    files = [(path, assignment)]
    if key:
        files.append((key, answer_key(assignment)))
    if course:
        source = course / "source" / path.stem / f"{path.stem}.ipynb"
        files.append((source, nbgrader_source(assignment)))
    if len({each.resolve() for each, _ in files}) < len(files):
        raise ValueError("The assignment, its key and nbgrader's source each need their own file.")
    for each, _ in files:
        if each.suffix != ".ipynb" or each.is_dir():
            raise ValueError(f"{each} must be the name of a file, ending in .ipynb.")
        if os.path.lexists(each) and not force:
            raise FileExistsError(f"{each} exists. Choose another name, or add --force.")
        if blocked := next((folder for folder in each.parents if folder.is_file()), None):
            raise NotADirectoryError(f"Can't write {each}, because {blocked} is not a folder.")
    for each, notebook in files:
        node = nbformat.reads(json.dumps(notebook), as_version=4)
        write_whole(each, f"{nbformat.writes(node)}\n".encode(errors="replace"))
    return [each for each, _ in files]
