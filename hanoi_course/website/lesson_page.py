"""Makes a notebook's page. It is whole without a script, and `browser/lesson.js` makes it live."""

import re
import struct
from base64 import b64decode
from collections.abc import Mapping
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

from hanoi_course.jupyter.merging import cell_hash, digest
from hanoi_course.notebook_reader import dict_at, label_of
from hanoi_course.website.instructors_text import instructors_html
from recursion_tutor.player.live_view import STILL_NOTE

templates = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
highlight = Highlight2HTML(pygments_lexer="python")


class Lesson(NamedTuple):
    name: str  # such as "02_recursion" or "practice/strings"
    notebook: NotebookNode

    @property
    def assignment(self) -> dict[str, Any]:
        """What `assign` recorded of it. Empty for a lesson."""
        return dict_at(self.notebook, "metadata", "hanoi_kit", "assignment")

    @property
    def title(self) -> str:
        if self.assignment:
            return str(self.assignment.get("title") or self.name)
        first = next(cell for cell in self.notebook.cells if cell.cell_type == "markdown")
        return str(first.source.partition("\n")[0].lstrip("# "))

    @property
    def root(self) -> str:
        """The way back to the site's top folder. Every link is relative."""
        return "../" * self.name.count("/")


def lesson_page(
    lesson: Lesson,
    course: list[Lesson],
    ways: dict[str, str],
    players: Mapping[str, list[str | None]],
    live: bool,
) -> dict[str, bytes]:
    """The page, with its figures and saved players, by path in the site."""
    files: dict[str, bytes] = {}
    cells = [
        _shown(cell, lesson, players.get(cell.id, []), files)
        for cell in lesson.notebook.cells
        if label_of(cell).get("role") != "install"
    ]
    pairs = list(pairwise(course))
    page = templates.get_template("lesson.html").render(
        lesson=lesson,
        root=lesson.root,
        course=course,
        ways=ways,
        live=live,
        cells=cells,
        notebook=_without_outputs(lesson.notebook),
        before=next((first for first, second in pairs if second.name == lesson.name), None),
        after=next((second for first, second in pairs if first.name == lesson.name), None),
    )
    return files | {f"{lesson.name}.html": page.encode()}


def _shown(
    cell: NotebookNode, lesson: Lesson, players: list[str | None], files: dict[str, bytes]
) -> dict[str, Any]:
    """What the template needs of a cell. Its figures and players are added to `files`."""
    label = label_of(cell)
    # Work is stored under this name. Only an answer stays in its cell if the lesson changes that.
    is_answer = label.get("role") == "answer"
    name = f"{label['exercise']}-answer" if is_answer else f"{cell.id} {cell_hash(cell)}"
    shown = {"id": cell.id, "name": name, "role": label.get("role", "")}
    if cell.cell_type != "code" and lesson.assignment:
        return shown | {"text": _with_hanging_indents(instructors_html(cell))}
    if cell.cell_type != "code":
        text = re.sub(r"(\]\([\w./-]+)\.ipynb", r"\1.html", cell.source)
        return shown | {"text": _with_hanging_indents(markdown2html_mistune(text))}
    shown["code"] = _with_hanging_indents(highlight(cell.source))
    if "unrun" in cell.metadata.get("tags", ()):  # its result is held back until it is run
        held_back = [_with_figures_as_files(_html_of(o), lesson.root, files) for o in cell.outputs]
        return shown | {"to_run": True, "held_back": held_back}
    if _is_for_the_learner_to_run(cell):
        return shown | {"to_run": True}
    outputs, pages = [], enumerate(players)
    for output in cell.outputs:
        html = _html_of(output)
        number, page = next(pages, (0, None)) if STILL_NOTE in html else (0, None)
        if page:
            files[path := f"players/{lesson.name}-{cell.id}-{number}.html"] = page.encode()
            alt = output.data["text/plain"].removeprefix("Picture: ")
            outputs.append({"player": lesson.root + path, "alt": alt})
        else:
            shown["to_run"] = shown.get("to_run") or STILL_NOTE in html
            html = html.replace(STILL_NOTE, f'<span class="if-live">{STILL_NOTE}</span>')
            outputs.append({"html": _with_figures_as_files(html, lesson.root, files)})
    # matplotlib drew every stored picture, but the page has its own players and `plot_pieces`.
    is_drawn = any("image/png" in output.get("data", {}) for output in cell.outputs)
    is_live = "plot_pieces(" in cell.source or STILL_NOTE in str(cell.outputs)
    return shown | {"outputs": outputs, "takes_jupyter": is_drawn and not is_live}


def _is_for_the_learner_to_run(cell: NotebookNode) -> bool:
    """A check, `progress` or the kit's own source, whose stored output is not theirs to see."""
    asks = re.match(r"(show_source|progress)\(", cell.source)
    return bool(asks or label_of(cell).get("role") == "check")


def _html_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return _with_hanging_indents(f"<pre>{escape(strip_ansi(text))}</pre>")


def _with_hanging_indents(html: str) -> str:
    """Gives each line in a `pre` its indentation as `--indent`, so that it can wrap under that."""

    def line(code: str) -> str:
        text = re.sub("<[^>]*>", "", code)
        indent = len(text) - len(text.lstrip(" "))
        return f'<span class="line" style="--indent: {indent}">{code}\n</span>'

    def block(match: re.Match[str]) -> str:
        return f"<pre>{''.join(map(line, match[1].rstrip().split(chr(10))))}</pre>"

    return re.sub(r"<pre>(?:<code[^>]*>)?(.*?)(?:</code>)?</pre>", block, html, flags=re.DOTALL)


def _with_figures_as_files(html: str, root: str, files: dict[str, bytes]) -> str:
    """A figure is fetched as the reader nears it. Its room is kept, so that nothing jumps."""

    def figure(match: re.Match[str]) -> str:
        png = b64decode(match["data"])
        files[path := f"figures/{digest(png)}.png"] = png
        width, height = struct.unpack(">II", png[16:24])
        style = f"aspect-ratio:{width}/{height};{match['style']}"
        return f'style="{style}" loading="lazy" src="{root}{path}"'

    return re.sub(
        r'style="(?P<style>[^"]*)" src="data:image/png;base64,(?P<data>[^"]*)"', figure, html
    )


def _without_outputs(notebook: NotebookNode) -> dict[str, Any]:
    unrun: dict[str, Any] = {"outputs": [], "execution_count": None}
    cells = [{**cell, **unrun} if cell.cell_type == "code" else cell for cell in notebook.cells]
    return {**notebook, "cells": cells}
