"""Turns the stored lessons into pages. nbconvert writes each body, and a template frames it."""

import linecache
import re
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from jinja2 import Environment, PackageLoader
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from hanoi_course.diagnose import diagnose
from hanoi_course.hosting_links import Repository
from hanoi_course.install_cell import install_cell, this_kit
from hanoi_course.notebook_files import notebooks, notebooks_folder
from hanoi_course.notebook_reader import label_of
from hanoi_course.website.live_files import live_files
from hanoi_course.website.players import players_in
from hanoi_course.website.publishing import check_folder, publish
from hanoi_kit.plots.frames import save_gif
from recursion_tutor.player.live_view import STILL_NOTE

PUBLISHED_ON = "gh-pages"  # Colab opens only what is in a repository, so the site is a branch
MISTAKE = """\
def backwards(word):
    if word == "":
        return ""
    return word[0] + backwards(word[1:])
"""

templates = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)


class Lesson(NamedTuple):
    name: str  # such as "02_recursion" or "practice/strings"
    notebook: NotebookNode

    @property
    def title(self) -> str:
        return str(self.notebook.cells[0].source.partition("\n")[0].lstrip("# "))

    @property
    def root(self) -> str:
        """The way back to the site's top folder. Every link is relative."""
        return "../" * self.name.count("/")


def build_site(folder: Path, repo: str | None, ref: str | None) -> None:
    if ref and not repo:
        raise ValueError("--ref is for the Colab notebooks, which also need --repo URL.")
    check_folder(folder)
    install = install_cell(Repository(repo), ref or this_kit()) if repo else None
    course = [
        Lesson(path.relative_to(notebooks_folder()).with_suffix("").as_posix(), _read(path))
        for path in notebooks()
    ]
    files = {"style.css": templates.get_template("style.css").render().encode(), ".nojekyll": b""}
    files |= live_files()
    files |= _front_page(course, repo)
    for lesson in course:
        print(lesson.title, flush=True)
        files |= _pages(lesson, course, repo)
        download = deepcopy(lesson.notebook)
        download.cells[:0] = [nbformat.from_dict(install)] if install else []
        files[f"notebooks/{lesson.name}.ipynb"] = nbformat.writes(download).encode()
    publish(files, folder)


def _read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def _ways_to_run(lesson: Lesson, repo: str | None) -> dict[str, str]:
    path = f"notebooks/{lesson.name}.ipynb"
    ways = {
        "Open in Colab": repo and Repository(repo, PUBLISHED_ON).colab(path),
        "Open in Binder": repo and Repository(repo).binder(path),
        "Download the notebook": lesson.root + path,
    }
    return {words: link for words, link in ways.items() if link}


def _pages(lesson: Lesson, course: list[Lesson], repo: str | None) -> dict[str, bytes]:
    """The lesson's page, and a page for each of its players."""
    files, notebook = {}, deepcopy(lesson.notebook)
    ways, players = _ways_to_run(lesson, repo), players_in(notebook)
    parts = templates.get_template("parts.html").module
    run_it = str(vars(parts)["run_it"](ways))
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cell.source = re.sub(r"(\]\([\w./-]+)\.ipynb", r"\1.html", cell.source)
        elif _is_for_the_learner_to_run(cell):
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": run_it})]
        else:
            stills = (
                o.data for o in cell.outputs if STILL_NOTE in o.get("data", {}).get("text/html", "")
            )
            for number, (still, page) in enumerate(zip(stills, players[cell.id], strict=False)):
                if page:
                    files[path := f"players/{lesson.name}-{cell.id}-{number}.html"] = page.encode()
                    alt = still["text/plain"].removeprefix("Picture: ")
                    still["text/html"] = str(vars(parts)["player"](lesson.root + path, alt))
                else:
                    still["text/html"] = still["text/html"].replace(STILL_NOTE, "") + run_it
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=False,
    )
    at = course.index(lesson)
    page = templates.get_template("lesson.html").render(
        lesson=lesson,
        root=lesson.root,
        course=course,
        ways=ways,
        body=exporter.from_notebook_node(notebook)[0],
        before=course[at - 1] if at else None,
        after=course[at + 1] if course[at + 1 :] else None,
    )
    return files | {f"{lesson.name}.html": page.encode()}


def _is_for_the_learner_to_run(cell: NotebookNode) -> bool:
    """A check, a prediction or the kit's own source: its output would give an answer away."""
    unrun = "unrun" in cell.metadata.get("tags", ())
    asks = re.match(r"(show_source|progress)\(", cell.source)
    return bool(unrun or asks or label_of(cell).get("role") == "check")


def _front_page(course: list[Lesson], repo: str | None) -> dict[str, bytes]:
    """The verdict on it is a real one, so it can't drift from what the kit says."""
    linecache.cache["<cell>"] = len(MISTAKE), None, MISTAKE.splitlines(True), "<cell>"
    exec(compile(MISTAKE, "<cell>", "exec"), names := {"__name__": "__main__"})
    mistaken: object = names["backwards"]
    assert callable(mistaken)
    verdict = diagnose(mistaken, like=lambda word: word[::-1], cases=[("",), ("tower",)])
    with TemporaryDirectory() as scratch:
        tower = save_gif(4, Path(scratch, "tower.gif")).read_bytes()
    page = templates.get_template("front.html").render(
        root="",
        course=course,
        verdict=verdict.html(),
        ways=_ways_to_run(course[0], repo),
        repo=repo and Repository(repo).address,
    )
    return {"index.html": page.encode(), "tower.gif": tower}
