from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_course.exercises import learner
from hanoi_course.jupyter import progress_file
from hanoi_course.jupyter.progress_file import Entry, ProgressFile
from hanoi_kit import check, progress
from tests.hanoi_course.exercises.support import run_cell

LINE = b'{"format": 1, "exercise": "sum-to", "lesson": "02", "status": "right", "score": 1}'


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(progress_file, "current", ProgressFile(tmp_path))
    monkeypatch.setattr(learner, "record", learner.Record())
    return progress_file.current.path


def after_a_restart():
    learner.record = learner.Record()
    return repr(progress(course=True))


def test_the_best_try_is_remembered_and_a_blank_is_no_try(file):
    for answer in 4, 5, 5, 5, ...:
        check("first-check", answer)
    assert "0. Start here | 1 of 1" in after_a_restart()
    assert len(file.read_bytes().strip().splitlines()) == 2
    for answer in ..., 4:
        check("first-check", answer)
        assert repr(progress()).startswith("1 of 1 ")
        assert "0. Start here | 1 of 1" in after_a_restart()


def test_a_cell_that_has_not_been_run_is_named_and_nothing_is_recorded(file):
    source = "def legal(state, source, target): return top_disk(state, source)"
    verdict = check("legal-move", run_cell(source, {})["legal"])
    assert verdict.mistake == "cell-not-run" and "import top_disk" in verdict.message
    assert not file.exists() and not learner.record.verdicts
    misspelt = run_cell(source.replace("top_disk", "top_dsk"), {})["legal"]
    assert check("legal-move", misspelt).mistake != "cell-not-run"


@pytest.mark.parametrize(("folder", "start"), [(".", ""), ("practice", "../")])
def test_the_links_of_the_course_map_work_from_any_notebook(file, monkeypatch, folder, start):
    (file.parent / "practice").mkdir()
    (file.parent / "02_recursion.ipynb").touch()
    monkeypatch.chdir(file.parent / folder)
    page = progress(course=True)._repr_html_()
    assert f'href="{start}02_recursion.ipynb"' in page
    assert f'href="{start}practice/lists.ipynb"' in page


@pytest.mark.parametrize(
    "damage",
    [
        b"\xff\x00\x00",
        b"[" * 5000,
        LINE[:40],
        LINE.replace(b'"format": 1', b'"format": 2').replace(b"right", b"wrong"),
        LINE.replace(b"sum-to", b"no-longer-an-exercise"),
        LINE.replace(b"sum-to", b"legal-move").replace(b"right", b"odd"),
        LINE.replace(b'"score": 1', b'"score": NaN'),
    ],
    ids=range(7),
)
def test_damage_costs_only_its_own_line(file, damage):
    file.write_bytes(LINE + b"\r\n" + damage)
    check("first-check", 5)
    assert after_a_restart().startswith("2 of ")


def test_a_file_that_cannot_be_written_costs_only_the_memory(file):
    file.mkdir()
    assert check("first-check", 5).passed
    assert repr(progress()).startswith("1 of 1 ")
    assert after_a_restart().startswith("0 of ")


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    entries = [Entry(f"exercise-{number}", "lesson", "right", 1) for number in range(60)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda entry: ProgressFile(tmp_path).add(entry), entries))
    assert set(ProgressFile(tmp_path).read().values()) == set(entries)
