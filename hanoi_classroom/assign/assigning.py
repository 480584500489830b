"""Making an assignment, and its answer key, from the lessons' own cells and from `@exercise`."""

import ast
import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from pprint import pformat
from textwrap import indent, wrap

from hanoi_classroom.assign.for_nbgrader import nbgrader_source
from hanoi_classroom.assign.for_script import as_script, refuse_bad_name
from hanoi_classroom.assign.gradescope import bundle
from hanoi_classroom.intake.assignment import FORMAT
from hanoi_classroom.intake.exercise_files import file_of
from hanoi_classroom.intake.exercise_literals import refuse, to_literals
from hanoi_classroom.intake.exercise_reruns import refuse_unsteady
from hanoi_classroom.intake.inbox import Unreadable
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_course.exercises.catalog import PRACTICE, all_exercises, find
from hanoi_course.exercises.cells import code_cell, exercise_cells, setup_cell, text_cell
from hanoi_course.notebook_files import KERNEL_METADATA, lessons
from hanoi_course.notebook_reader import Cell, Notebook, label_of
from hanoi_kit import __version__
from recursion_tutor.exercises.excerpts import defined_by
from recursion_tutor.exercises.exercise import Exercise, check_points
from recursion_tutor.files import write_whole
from recursion_tutor.wording import counted

NO_OWN: Mapping[str, Exercise] = {}
INSTALLED_HERE = "Run the first code cell. It installs Hanoi Kit if that is missing, as on Colab."
INSTALL_IT = f"""\
This notebook needs Hanoi Kit {__version__}, as the lessons do. If Python can't find `hanoi_kit`, \
ask your instructor for the kit's address or its `.whl` file. Run `%pip install git+ADDRESS` or \
`%pip install FILE.whl` in a new cell, and restart the kernel.\
"""
INSTRUCTIONS = """\
**Get the kit.** {getting}

**Open it.** Follow your instructor's link if you have one. Otherwise start JupyterLab as you do \
for the lessons, and add this file with the *Upload Files* arrow above the file list. On Colab, \
use *File → Upload notebook*.

**Work in it.** Run the set-up cell, with Shift+Enter. Write each answer in the cell that \
starts `# exercise:`, and keep the name that the cell gives it. Run the `check` cell below it as \
often as you like.{hints}

**Save it** with Ctrl+S (Cmd+S on a Mac). **On Binder, saving is not enough.** Binder stops after \
about ten idle minutes, and your work is lost. Use *File → Download* before every break, and \
upload that file to carry on. On Colab, start with *File → Save a copy in Drive*.

**Hand it in.** Choose *Kernel → Restart Kernel and Run All Cells*, and read the checks once more. \
Save, choose *File → Download*, and hand in that `.ipynb` file, not a PDF or an HTML export.\
"""


def choose(
    chosen: list[str], changes: list[str], own: Mapping[str, Exercise] = NO_OWN
) -> dict[str, float]:
    """The exercises that these ids, lessons, topics and files name, in order, with their points."""
    ids = [first for word in chosen for id in _ids(word, own) for first in _needs_first(id, own)]
    points = {id: find(id).points for id in ids}
    for word in (word for word in chosen if not word.lower().endswith(".py")):
        for id in (id for id in _ids(word, own) if id in own and id in all_exercises()):
            refuse(own[id], f"its id clashes with the kit's {id}, which {word} adds. Rename it.")
    for change in changes:
        id, _, text = change.partition("=")
        if id not in points:
            raise ValueError(f"--points {change}: write ID=N, with one of {', '.join(points)}.")
        worth: object = text
        with suppress(ValueError):
            worth = float(text)
        points[id] = check_points(id, worth)
    return points


def _needs_first(id: str, own: Mapping[str, Exercise]) -> list[str]:
    """An exercise comes after those that its doctests call, so that its check works in place."""
    rest = {other: each for other, each in own.items() if other != id}
    needed = (other for other in rest if id in own and rest[other].name in own[id].needs)
    return [*(first for other in needed for first in _needs_first(other, rest)), id]


def _ids(word: str, own: Mapping[str, Exercise]) -> list[str]:
    if word.lower().endswith(".py"):
        return [id for id, each in own.items() if file_of(each).samefile(word)]
    if word in own or word in all_exercises():
        return [word]
    name, exercises = Path(word).name.removesuffix(".ipynb"), all_exercises().values()
    if ids := [
        e.id for e in exercises if e.lesson.startswith(PRACTICE) and name in e.lesson.split("/")
    ]:
        return ids
    stems = [path.stem for path in lessons()]
    for lesson in stems:
        if name.zfill(2) in (lesson, lesson[:2], lesson[3:]):
            if ids := [each.id for each in exercises if each.lesson == lesson]:
                return ids
            raise ValueError(f"Lesson {lesson} has no exercises.")
    if re.match(r"\d\d?(_|$)", name):
        raise ValueError(f"There is no lesson {word!r}. The lessons are {', '.join(stems)}.")
    return [find(word).id]


def build(
    title: str,
    points: dict[str, float],
    texts: list[str],
    *,
    own: Mapping[str, Exercise] = NO_OWN,
    hints: bool = True,
    partial: bool = False,
    install: Cell | None = None,
) -> Notebook:
    """The assignment. Each of `texts` is TEXT, for the top, or ID=TEXT."""
    added: dict[str, list[Cell]] = {id: [] for id in ("", *points)}
    for number, text in enumerate(texts, 1):
        id, equals, rest = text.partition("=")
        if equals and id in all_exercises() and id not in points:
            raise ValueError(f"--text names {id}, which is not in this assignment.")
        place, text = (id, rest) if equals and id in points else ("", text)
        added[place].append(text_cell(f"text-{number}", text))
    title = " ".join(title.split())
    cells = [_first_cell(title, points, hints, bool(install)), *added[""], *filter(None, [install])]
    cells += [_setup(points, own, hints, partial), text_cell("exercises", "## Exercises")]
    for id, worth in points.items():
        cells += added[id]
        for cell in exercise_cells(id):
            if label_of(cell)["role"] == "prompt":
                byline = replace(find(id), points=worth).byline
                cell["source"] = cell["source"].replace(find(id).byline, byline)
            _add(cells, cell, id)
    _refuse_shared_names(cells, own)
    cells.append(text_cell("finish", "## Before you hand in\n\nThis lists what is left to do."))
    cells.append(code_cell("progress", "progress()"))
    record = {"format": FORMAT, "kit": __version__, "title": title, "exercises": list(points)}
    metadata = {"hanoi_kit": {"assignment": record}, **KERNEL_METADATA}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _add(cells: list[Cell], cell: Cell, id: str) -> None:
    """Add one of an exercise's cells, unless an earlier exercise was given the same."""
    role = label_of(cell)["role"]
    if role == "given" and any(other["source"] == cell["source"] for other in cells):
        return
    cell["id"] = f"{id}-{role}" + (f"-{len(cells)}" if role == "given" else "")
    cell["metadata"] = {"hanoi_kit": {"exercise": id, "role": role}}
    cells.append(cell)


def _refuse_shared_names(cells: list[Cell], own: Mapping[str, Exercise]) -> None:
    """In one notebook, a second definition of a name would change another exercise's answer."""
    first: dict[str, tuple[str, str | None]] = {}
    for cell in cells:
        id, role = label_of(cell).get("exercise", "the set-up cell"), label_of(cell).get("role")
        for line in ast.parse(cell["source"]).body if role in ("setup", "given", "answer") else ():
            code = ast.unparse(line) if role != "answer" else None
            for name in defined_by(line):
                other, its_code = first.setdefault(name, (id, code))
                imports = f"{code} {its_code}".count("import ") == 2
                mine = own.get(id) or own.get(other)
                if mine and other != id and not (imports or (code and code == its_code)):
                    raise ValueError(
                        f"{mine.place}: {id} and {other} clash, since both define `{name}`. "
                        "Rename yours."
                    )


def _first_cell(title: str, points: dict[str, float], hints: bool, installs: bool) -> Cell:
    heading = re.sub(r"([\\`*_$\[\]])", r"\\\1", title).replace("&", "&amp;").replace("<", "&lt;")
    size = counted(len(points), "exercise"), counted(sum(points.values()), "point")
    minutes = counted(sum(find(id).minutes for id in points), "minute")
    instructions = INSTRUCTIONS.format(
        getting=INSTALLED_HERE if installs else INSTALL_IT, hints=" Hints cost nothing." * hints
    )
    return text_cell(
        "start", f"# {heading}\n\n{', '.join(size)}, about {minutes}.\n\n{instructions}"
    )


def _setup(
    points: dict[str, float], own: Mapping[str, Exercise], hints: bool, partial: bool
) -> Cell:
    worths = "".join(f'    "{id}": {worth:g},\n' for id, worth in points.items())
    terms = f"{{\n{worths}}}" + ", hints=False" * (not hints) + ", partial=True" * partial
    if own:
        terms += f", own=[\n{''.join(_own_entry(each, hints) for each in own.values())}]"
    source = f"# Set-up: run this cell first.\n{_imports(points)}\n\nbegin_assignment({terms})"
    cell = code_cell("setup", source, role="setup")
    if own:  # their cases are long, so JupyterLab shows only the first line
        cell["metadata"]["jupyter"] = {"source_hidden": True}
    return cell


def _own_entry(exercise: Exercise, hints: bool) -> str:
    literals = to_literals(exercise if hints else replace(exercise, hints=()))
    return indent(pformat(literals, width=95, compact=True, sort_dicts=False), "    ") + ",\n"


def _imports(points: dict[str, float]) -> str:
    """The imports of every lesson that is drawn on, each once."""
    names, others = {"begin_assignment", "check", "hint", "progress"}, set()
    for lesson in {find(id).lesson for id in points if not find(id).place}:
        for line in ast.parse(setup_cell(lesson)["source"]).body:
            if isinstance(line, ast.ImportFrom) and line.module == "hanoi_kit":
                names |= {ast.unparse(alias) for alias in line.names}
            else:
                others.add(ast.unparse(line))
    start = "from hanoi_kit import "
    lines = [start + line.rstrip(",") for line in wrap(", ".join(sorted(names)), 100 - len(start))]
    return "\n".join([*sorted(others), *lines])


def answer_key(assignment: Notebook) -> Notebook:
    key = deepcopy(assignment)
    heading = key["cells"][0]["source"].partition("\n")[0]
    cells = [text_cell("start", f"{heading}: answer key\n\nNot for handing out.")]
    for cell in key["cells"][1:]:
        cells.append(cell)
        id, role = label_of(cell).get("exercise", ""), label_of(cell).get("role")
        if role == "answer":
            cell["source"] = find(id).code
        elif role == "check" and find(id).reasoning:
            cells.append(text_cell(f"{id}-why", f"**Why.** {find(id).reasoning}"))
    return key | {"cells": cells}


def save(
    assignment: Notebook,
    path: Path,
    key: Path | None,
    course: Path | None,
    force: bool,
    own: Mapping[str, Exercise] = NO_OWN,
    autograder: Path | None = None,
) -> list[Path]:
    """Write the assignment, and whichever of the other files are asked for. Return their paths."""
    import nbformat  # slow, and `grade` has no need of it

    files = [(path, assignment)]
    if key:
        files.append((key, answer_key(assignment)))
    if course:
        source = course / "source" / path.stem / f"{path.stem}.ipynb"
        files.append((source, nbgrader_source(assignment)))
    if len({each.resolve() for each, _ in files}) < len(files):
        raise ValueError("The assignment, its key and nbgrader's source each need their own file.")
    for script in (each for each, _ in files if each.suffix == ".py"):
        refuse_bad_name(script, map(file_of, own.values()))
    endings = [(each, [".ipynb", ".py"]) for each, _ in files]
    for each, ending in [*endings, *([(autograder, [".zip"])] if autograder else [])]:
        if each.suffix not in ending or each.is_dir():
            raise ValueError(f"{each} must be the name of a file, ending in {' or '.join(ending)}.")
        if os.path.lexists(each) and not force:
            raise FileExistsError(f"{each} exists. Choose another name, or add --force.")
        if blocked := next((folder for folder in each.parents if folder.is_file()), None):
            raise NotADirectoryError(f"Can't write {each}, because {blocked} is not a folder.")
    refuse_unsteady(own.values())
    _warn_of_other_exercises(path, assignment)
    contents = {}
    for each, notebook in files:
        node = nbformat.reads(json.dumps(notebook), as_version=4)
        contents[each] = f"{nbformat.writes(node)}\n".encode(errors="replace")
    if autograder:
        contents[autograder] = bundle(contents[path], own.values())
    contents |= {each: as_script(made, each.name) for each, made in files if each.suffix == ".py"}
    for each, data in contents.items():
        write_whole(each, data)
    return list(contents)


def _warn_of_other_exercises(path: Path, assignment: Notebook) -> None:
    """nbgitpuller merges the new file into a student's copy line by line."""
    with suppress(OSError, Unreadable):
        before = read_submitted(path.read_bytes(), path.name).record.get("exercises")
        if before and before != assignment["metadata"]["hanoi_kit"]["assignment"]["exercises"]:
            print(
                f"Note: the {path} that this replaces had other exercises. If students have it "
                "already, hand this one out under a new name: nbgitpuller would put the new "
                "prompts round their old answers.",
                file=sys.stderr,
            )
