"""Lessons that were answered and saved in JupyterLab with commit f1c2259 keep all their work."""

import gzip
import shutil
from pathlib import Path

import nbformat
import pytest

from hanoi_course.jupyter.work_folder import WorkFolder
from hanoi_course.notebook_files import notebooks_folder
from tests.hanoi_course.jupyter.support import contents, load, sources, use_course

KIT = notebooks_folder()
ANSWERS = {
    "00_start_here": "# exercise: first-check\ntower_size = 3 + 2  # fünf",
    "02_recursion": "# exercise: sum-to\ndef sum_to(n):\n    # mine\n"
    "    return n + sum_to(n - 1) if n else 0",
}
OTHER_WORK = {
    "00_start_here": ["disks = 8\ndisks * 10", "my_note = 'ask about the spare peg'"],
    "02_recursion": ["Trust the smaller call!"],
}


def saved(lesson):
    return gzip.decompress(Path(__file__).with_name(f"{lesson}-f1c2259.ipynb.gz").read_bytes())


def assert_up_to_date_and_whole(work, lesson):
    path = work / f"{lesson}.ipynb"
    nbformat.validate(load(path))
    typed = {ANSWERS[lesson], *OTHER_WORK[lesson]}
    assert set(sources(path)) - set(sources(KIT / path.name)) == typed
    assert len(set(sources(KIT / path.name)) - set(sources(path))) <= 2  # those they edited
    (answer,) = (cell for cell in load(path)["cells"] if "".join(cell["source"]) == ANSWERS[lesson])
    assert answer["metadata"]["hanoi_kit"]["role"] == "answer"
    assert list(contents(work / "earlier").values()) == [saved(lesson)]


@pytest.mark.parametrize("lesson", ANSWERS)
def test_work_in_a_hanoi_course_folder(tmp_path, lesson):
    (tmp_path / f"{lesson}.ipynb").write_bytes(saved(lesson))
    WorkFolder(tmp_path).update()
    assert_up_to_date_and_whole(tmp_path, lesson)
    assert WorkFolder(tmp_path).left_off() == f"{lesson}.ipynb"


@pytest.mark.parametrize("lesson", ANSWERS)
def test_work_in_a_clones_notebooks(tmp_path, monkeypatch, lesson):
    clone, work, name = tmp_path / "notebooks", tmp_path / "hanoi-course", f"{lesson}.ipynb"
    clone.mkdir()
    (clone / name).write_bytes(saved(lesson))
    (clone / "Untitled.ipynb").write_text("theirs")
    use_course(clone, monkeypatch)
    WorkFolder(work).update()
    assert (work / name).read_bytes() == (clone / name).read_bytes() == saved(lesson)
    assert (work / "Untitled.ipynb").read_text() == "theirs"

    shutil.copy(KIT / name, clone)  # as `git restore` and `git pull` would
    WorkFolder(work).update()
    assert_up_to_date_and_whole(work, lesson)
