"""Gathers a site's files: a page for each lesson, the front page, and what makes them live."""

import json
from collections.abc import Mapping
from pathlib import Path

import nbformat

from hanoi_course.hosting_links import Repository
from hanoi_course.install_cell import install_cell, this_kit
from hanoi_course.jupyter.merging import stamped
from hanoi_course.notebook_files import notebooks, notebooks_folder
from hanoi_course.notebook_reader import Cell, Notebook
from hanoi_course.website.front_page import front_pages
from hanoi_course.website.lesson_page import Lesson, lesson_page, templates
from hanoi_course.website.live_files import edition_of, live_files
from hanoi_course.website.players import players_in
from hanoi_course.website.predictions import with_predictions
from hanoi_course.website.publishing import check_folder, publish

PUBLISHED_ON = "gh-pages"  # Colab opens only what is in a repository, so the site is a branch


def build_site(
    folder: Path, repo: str | None, ref: str | None, assignments: Mapping[str, Notebook] = {}
) -> None:
    """`assignments` are notebooks that are fit to publish, each by its page's name."""
    if ref and not repo:
        raise ValueError("--ref is for the Colab notebooks, which also need --repo URL.")
    check_folder(folder)
    install = install_cell(Repository(repo), ref or this_kit()) if repo else None
    course = [_lesson(path, install) for path in notebooks()]
    homework = [
        Lesson(name, nbformat.from_dict(stamped(json.dumps(notebook).encode())))
        for name, notebook in assignments.items()
    ]
    files = live_files(required=bool(homework))
    live = bool(files)
    files[".nojekyll"] = b""
    for name in "style.css", "frames.js":
        files[name] = templates.get_template(name).render().encode()
    templates.globals["edition"] = edition_of(files)
    address = repo and Repository(repo).address
    files |= front_pages(course, homework, _ways_to_run(course[0], repo), address, live)
    for lesson in course:
        print(lesson.title, flush=True)
        ways, players = _ways_to_run(lesson, repo), players_in(lesson.notebook)
        shown = lesson._replace(notebook=with_predictions(lesson.notebook))
        files |= lesson_page(shown, course, ways, players, live)
    for each in homework:  # none of its code is run here, and no repository has it
        files |= lesson_page(each, course, _ways_to_run(each, None), {}, live)
    for each in *course, *homework:
        files[f"notebooks/{each.name}.ipynb"] = nbformat.writes(each.notebook).encode()
    publish(files, folder)


def _lesson(path: Path, install: Cell | None) -> Lesson:
    """With the stamp that lets a work folder tell the learner's changes to it from ours."""
    notebook = stamped(path.read_bytes())
    notebook["cells"][:0] = [install] if install else []
    name = path.relative_to(notebooks_folder()).with_suffix("").as_posix()
    return Lesson(name, nbformat.reads(json.dumps(notebook), as_version=4))


def _ways_to_run(lesson: Lesson, repo: str | None) -> dict[str, str]:
    path = f"notebooks/{lesson.name}.ipynb"
    ways = {
        "Open in Colab": repo and Repository(repo, PUBLISHED_ON).colab(path),
        "Open in Binder": repo and Repository(repo).binder(path),
        "Download the notebook": lesson.root + path,
    }
    return {words: link for words, link in ways.items() if link}
