"""A work folder and a site that commit 0a577fe wrote. Never write them again from a later one.

Each is cut down to a few files. In the work folder, two lessons have an answer and a note.
"""

import shutil
from zipfile import ZipFile

import nbclient
import nbformat
import pytest

from hanoi_kit.cli import main
from tests.promises.support import HERE, lab, read_json, sources

COURSE = HERE.parent.parent / "notebooks"
NOTE = "My note: ask about the spare peg."
ANSWERS = {
    "00_start_here.ipynb": "# exercise: first-check\ntower_size = 3 + 2  # fünf",
    "02_recursion.ipynb": "# exercise: sum-to\ndef sum_to(n):\n    # mine\n"
    "    return n + sum_to(n - 1) if n else 0",
}


@pytest.fixture
def work(tmp_path):
    with ZipFile(HERE / "work-0a577fe.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.mark.parametrize("lesson", ANSWERS)
@pytest.mark.parametrize("outdated", [False, True])
def test_a_work_folder_keeps_its_answers_and_notes(work, lesson, outdated, monkeypatch):
    if outdated:  # forces a merge, even while the lesson is as it was released
        notebook = nbformat.read(work / lesson, as_version=4)
        notebook.metadata.hanoi_kit_copy.edition = "0" * 10
        nbformat.write(notebook, work / lesson)
    lab(work, monkeypatch)
    nbformat.validate(read_json(work / lesson))
    assert set(sources(work / lesson)) - set(sources(COURSE / lesson)) == {ANSWERS[lesson], NOTE}
    assert len(sources(work / lesson)) == len(sources(COURSE / lesson)) + 1
    assert list(work.glob("*_new.ipynb")) == []


@pytest.mark.slow
def test_a_work_folder_keeps_its_progress(work, monkeypatch):
    assert lab(work, monkeypatch) in (*ANSWERS, "03_the_call_stack.ipynb")
    cells = ["from hanoi_kit import progress\nprogress()", "progress(course=True)"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in cells])
    nbclient.execute(notebook, cwd=str(work))
    latest, course = (cell.outputs[-1].data["text/plain"] for cell in notebook.cells)
    assert "deepest-stack | not right yet | 1 of 2" in latest
    assert course.startswith("2 of ") and "2. Recursion | 1 of " in course


def test_a_sites_record_tells_a_page_that_was_edited(tmp_path):
    site = shutil.copytree(HERE / "site-0a577fe", tmp_path / "site")
    (site / "index.html").write_text("my front page")
    assert main(["site", str(site)]) == 2
    assert (site / "index.html").read_text() == "my front page"


@pytest.mark.slow
def test_a_site_is_built_over_the_released_one(tmp_path):
    site = shutil.copytree(HERE / "site-0a577fe", tmp_path / "site")
    (site / "CNAME").write_text("mine")
    assert main(["site", str(site)]) == 0
    assert (site / "02_recursion.html").exists() and (site / "CNAME").read_text() == "mine"
