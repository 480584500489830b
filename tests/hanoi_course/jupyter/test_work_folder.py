"""A learner's copy of the course, through updates, odd files and starts that are killed."""

import os
import shutil
from itertools import count, permutations
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_course.exercises.cells import code_cell
from hanoi_course.jupyter.merging import STAMP, CannotMerge, merge, stamped
from hanoi_course.jupyter.progress_file import Entry, ProgressFile
from hanoi_course.jupyter.work_folder import WorkFolder
from hanoi_course.notebook_files import notebooks
from tests.hanoi_course.jupyter.support import (
    ONE,
    TWO,
    contents,
    lesson,
    load,
    save,
    sources,
    type_in,
    use_course,
)

AN_ASSIGNMENTS = {"hanoi_kit": {"assignment": {"format": 2}}}


@pytest.fixture
def kit(tmp_path, monkeypatch):
    folder = tmp_path / "clone" / "notebooks"
    for name in ONE, TWO:
        save(folder / name, lesson())
    use_course(folder, monkeypatch)
    return folder


@pytest.fixture
def work(tmp_path, kit):
    assert start(tmp_path / "my course") == "2 notebooks added"
    return tmp_path / "my course"


def start(folder):
    return WorkFolder(folder).update()


def test_a_start_with_nothing_new_changes_nothing(work):
    type_in(work / ONE, "sum-answer", "total = 3")
    before = contents(work)
    assert start(work) == "" and contents(work) == before


def test_new_notebooks_appear_and_untouched_ones_are_replaced(kit, work):
    save(kit / ONE, lesson("Welcome"))
    save(kit / "practice" / "lists.ipynb", lesson("Lists"))
    assert start(work) == "1 notebook added; 1 notebook updated"
    assert sources(work / ONE)[0] == "Welcome"
    assert sources(work / "practice" / "lists.ipynb")[0] == "Lists"
    assert not (work / "earlier").exists()


def test_work_is_carried_through_one_update_after_another(kit, work):
    type_in(work / ONE, "sum-answer", "total = 3")
    type_in(work / ONE, "mine", "# a note")
    before = (work / ONE).read_bytes()
    save(kit / ONE, lesson("Welcome", starter="total = ...  # a number"))
    assert start(work).startswith("01_one updated with your work kept")
    assert sources(work / ONE) == ["Welcome", "# a note", "print(1)", "total = 3", "The end"]
    assert list(contents(work / "earlier").values()) == [before]

    save(kit / ONE, lesson("Hello", demo="print(2)"))
    start(work)
    assert sources(work / ONE) == ["Hello", "# a note", "print(2)", "total = 3", "The end"]
    nbformat.validate(load(work / ONE))


@pytest.mark.parametrize(
    "ours, expected", [("print(1)", ["print(9)"]), ("print(2)", ["print(2)", "print(9)"])]
)
def test_their_edit_of_our_cell_stays_and_follows_our_correction(kit, work, ours, expected):
    type_in(work / ONE, "demo", "print(9)")
    save(kit / ONE, lesson("Welcome", demo=ours))
    start(work)
    assert sources(work / ONE)[1:-2] == expected


def test_an_answer_outlives_its_exercise(kit, work):
    type_in(work / ONE, "sum-answer", "total = 3")
    shorter = lesson()
    del shorter["cells"][1:3]
    save(kit / ONE, shorter)
    start(work)
    assert sources(work / ONE) == ["Welcom", "total = 3", "The end"]


@pytest.mark.parametrize("new_id", [lambda id: {}, lambda id: {"id": f"pasted-{id}"}])
def test_cells_are_recognised_without_their_ids(kit, work, new_id):
    type_in(work / ONE, "sum-answer", "total = 3")
    notebook = load(work / ONE)
    for cell in notebook["cells"]:
        cell.update(new_id(cell.pop("id")))
    save(work / ONE, notebook)
    save(kit / ONE, lesson("Welcome"))
    start(work)
    assert sources(work / ONE) == ["Welcome", "print(1)", "total = 3", "The end"]


CELLS = st.lists(st.tuples(st.sampled_from("abcdef"), st.booleans()), max_size=8)


@given(theirs=CELLS, ours=CELLS)
def test_whatever_each_side_does_nothing_typed_or_shipped_is_lost(theirs, ours):
    def edition(changes, side):
        cells = [
            code_cell(id, f"{side} {i}" if changed else id)
            for i, (id, changed) in enumerate(changes)
        ]
        return lesson(extra=cells)

    def encoded(notebook):
        return nbformat.v4.writes(nbformat.from_dict(notebook)).encode()

    copy = edition(theirs, "typed")
    copy["metadata"] = stamped(encoded(edition([(id, False) for id in "abcd"], "")))["metadata"]
    fresh = stamped(encoded(edition(dict(ours).items(), "shipped")))
    cells = (merge(copy, fresh, ONE) or fresh)["cells"]
    texts = ["".join(cell["source"]) for cell in cells]
    for notebook, side in (copy, "typed"), (fresh, "shipped"):
        wanted = ["".join(cell["source"]) for cell in notebook["cells"]]
        assert all(texts.count(text) == 1 for text in wanted if text.startswith(side))
    assert len({cell["id"] for cell in cells}) == len(cells)


@pytest.mark.parametrize(
    "spoil, reason",
    [
        (lambda path: path.write_text('{"cells": [{"so'), "cut off"),
        (lambda path: path.write_bytes(b"\xff\x00"), "left alone"),
        (lambda path: save(path, {"metadata": {}, "cells": [3]}), "damaged"),
        (lambda path: save(path, {"metadata": {}, "cells": [code_cell("x", "1")]}), "another"),
        (lambda path: save(path, lesson() | {"metadata": AN_ASSIGNMENTS}), "another"),
        (lambda path: save(path, lesson() | {"metadata": {STAMP: {"format": 2}}}), "newer kit"),
        (lambda path: path.symlink_to(path.rename(path.with_name("real"))), "not a plain file"),
    ],
)
def test_what_cannot_be_merged_is_left_alone_with_the_lesson_beside_it(kit, work, spoil, reason):
    spoil(work / ONE)
    before, beside = (work / ONE).read_bytes(), work / "01_one_new.ipynb"
    assert reason in start(work)
    assert start(work) == ""
    type_in(beside, "sum-answer", "total = 3")
    save(kit / ONE, lesson("Welcome"))
    start(work)
    assert (work / ONE).read_bytes() == before
    assert sources(beside) == ["Welcome", "print(1)", "total = 3", "The end"]


def test_a_start_killed_at_any_write_loses_nothing(kit, work, monkeypatch, tmp_path):
    type_in(work / ONE, "sum-answer", "total = 3")
    before = (work / ONE).read_bytes()
    for name in ONE, TWO:
        save(kit / name, lesson("Welcome"))
    write_bytes = Path.write_bytes
    for fatal in count():
        folder, writes = shutil.copytree(work, tmp_path / str(fatal)), count()

        def write_half(path, data, writes=writes, fatal=fatal):
            if next(writes) == fatal:
                write_bytes(path, data[:50])
                raise KeyboardInterrupt
            write_bytes(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", write_half)
            try:
                start(folder)
                break
            except KeyboardInterrupt:
                assert "total = 3" in sources(folder / ONE)
        start(folder)
        assert sources(folder / ONE) == ["Welcome", "print(1)", "total = 3", "The end"]
        assert list(contents(folder / "earlier").values()) == [before]
    assert fatal == 3


def test_it_opens_where_they_left_off_even_after_an_update(kit, work):
    assert WorkFolder(work).left_off() == ONE
    for name, time in (ONE, 1e9), (TWO, 1.1e9):
        type_in(work / name, "sum-answer", "total = 3")
        os.utime(work / name, (time, time))
    save(kit / ONE, lesson("Welcome"))
    save(kit / "03_three.ipynb", lesson())
    start(work)
    assert WorkFolder(work).left_off() == TWO
    ProgressFile(work).add(Entry("sum", "03_three", "wrong", 0))
    assert WorkFolder(work).left_off() == "03_three.ipynb"


def test_answers_typed_into_the_lessons_themselves_survive_their_removal(kit, tmp_path):
    type_in(kit / ONE, "sum-answer", "total = 4")
    start(tmp_path / "work")
    save(kit / ONE, lesson("Welcome"))
    start(tmp_path / "work")
    assert sources(tmp_path / "work" / ONE) == ["Welcome", "print(1)", "total = 4", "The end"]


def test_a_damaged_lesson_is_named_and_the_others_are_copied(kit, tmp_path):
    (kit / ONE).write_text("<<<<<<< Updated upstream")
    assert f"{ONE} is damaged" in start(tmp_path / "work")
    assert [path.name for path in (tmp_path / "work").glob("*.ipynb")] == [TWO]


@pytest.mark.parametrize("has_stamp", [True, False])
def test_no_lesson_is_merged_into_another(has_stamp):
    lessons = {path.name: stamped(path.read_bytes()) for path in notebooks()}
    for (name, fresh), (_, other) in permutations(lessons.items(), 2):
        with pytest.raises(CannotMerge, match="another notebook"):
            merge(other if has_stamp else other | {"metadata": {}}, fresh, name)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444], ids=oct)
def test_an_update_keeps_a_files_permissions(kit, work, mode):
    type_in(work / ONE, "sum-answer", "total = 3")
    for name in ONE, TWO:
        (work / name).chmod(mode)
        save(kit / name, lesson("Welcome"))
    start(work)
    assert sources(work / ONE)[0] == sources(work / TWO)[0] == "Welcome"
    assert [path.stat().st_mode & 0o777 for path in work.rglob("*.ipynb")] == [mode] * 3
