"""What `site --assignment` takes, and what it refuses."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from hanoi_classroom.assign.for_site import by_page_name, for_publishing
from hanoi_course.exercises.catalog import all_exercises
from hanoi_course.exercises.cells import code_cell
from hanoi_course.website import live_files
from hanoi_course.website.instructors_text import instructors_html
from hanoi_kit.cli import main
from tests.browser.live.homework import RELEASED
from tests.hanoi_classroom.assign.own import DASHES, MINE, assign, filled

HW = Path("hw.ipynb")


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return assign(MINE, "sum-to", "--key", "key.ipynb", "--nbgrader", "course")


def save(notebook, name="hw.ipynb", extra=None):
    cells = notebook["cells"] + ([code_cell("scratch", extra)] if extra else [])
    Path(name).write_text(json.dumps(notebook | {"cells": cells}))


def test_what_is_not_for_handing_out_is_refused_before_anything_is_written(notebook, capsys):
    save(filled(notebook, dashes=DASHES), "own.ipynb")
    save(filled(notebook, sum_to="def sum_to(n):\n    ...  # n + sum_to(n - 1)"), "kit.ipynb")
    save(notebook, "scratch.ipynb", f"%time 1\n{DASHES}")
    save(notebook, "pasted.ipynb", MINE)
    assert main(["assign", "sum-to", "-o", "script.py"]) == 0
    reasons = {
        "key.ipynb": "answer key",
        "course/source/hw/hw.ipynb": "nbgrader",
        RELEASED.with_name("hw1-for-nbgrader.ipynb"): "nbgrader",
        "own.ipynb": "the answer to dashes",
        "kit.ipynb": "the answer to sum-to",
        "scratch.ipynb": "defines `dashes`",
        "pasted.ipynb": "`@exercise`",
        "mine.py": "file of exercises",
        "script.py": "is a script",
        "missing.ipynb": "There is no assignment",
        Path(__file__).parents[3] / "notebooks/02_recursion.ipynb": "is not an assignment",
    }
    for file, words in reasons.items():
        assert main(["site", "out", "--assignment", str(file)]) == 2
        assert words in capsys.readouterr().err, file
    assert not Path("out").exists()


def test_what_a_trial_run_left_behind_is_not_published(notebook):
    notebook["metadata"]["widgets"] = {"state": "SECRET"}
    for cell in notebook["cells"]:
        cell["metadata"]["history"] = "SECRET"
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "SECRET"}]
        del cell["id"]
    notebook["cells"][0]["source"].append(" Use the box by the door.")
    save(notebook)
    published = for_publishing(HW)
    nbformat.validate(published)
    assert "SECRET" not in str(published) and "Binder" not in str(published)
    assert "box by the door" in published["cells"][0]["source"]


def test_any_of_the_kits_exercises_may_be_published(tmp_path):
    assert main(["assign", *all_exercises(), "-o", str(tmp_path / HW)]) == 0
    assert len(for_publishing(tmp_path / HW)["cells"]) > 3 * len(all_exercises())


def test_a_page_is_named_after_its_file_and_no_two_share_a_name(notebook):
    names = {"Week #1 (50%)": "week-1-50", "..index": "index", "Übung": "übung", "!": "assignment"}
    paths = [shutil.copy(HW, Path(f"{name}.ipynb")) for name in names]
    assert list(by_page_name([*paths, paths[0]])) == [f"assignments/{n}" for n in names.values()]
    with pytest.raises(ValueError, match="Rename one"):
        by_page_name([paths[0], shutil.copy(HW, Path("course/week_1_50.ipynb"))])


def test_it_is_refused_where_no_page_can_run_code(notebook, monkeypatch, capsys):
    def without_deno():
        raise OSError("Deno is not installed.")

    monkeypatch.setattr(live_files, "library_files", without_deno)
    assert main(["site", "out", "--assignment", "hw.ipynb"]) == 2
    assert "nothing was written. Deno is not installed." in capsys.readouterr().err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("a List<int>", "<p>a List&lt;int&gt;</p>"),
        ('<p id="x" onclick="f()" class="cell"><b>a', "<p><b>a</b></p>"),
        (
            '<a href="javascript:f()">a</a> [b](https://b.example/?c)',
            '<a href="https://b.example/?c">',
        ),
        ('<a href="javascript:f()">a</a>', "<a>a</a>"),
        ("![a tree](attachment:t.png)", 'src="data:image/png;base64,AAAA"'),
        ("![a tree](https://b.example/t.png)", '<a href="https://b.example/t.png">Picture: a tree'),
    ],
)
def test_an_instructors_text_is_shown_safely(source, html):
    cell = {"source": source, "attachments": {"t.png": {"image/png": "AAAA"}}}
    assert html in instructors_html(cell).replace("\n", "")
