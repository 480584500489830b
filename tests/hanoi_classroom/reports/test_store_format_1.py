"""A results.db of version 1.1 opens whole. results-1.json has the items that it wrote."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hanoi_classroom import batch
from hanoi_classroom.reports.store import open_store
from tests.hanoi_classroom.helpers import grade, hand_in, page, scores

ITEMS = json.loads((Path(__file__).parents[1] / "formats/results-1.json").read_bytes())


@pytest.fixture
def database(tmp_path):
    (tmp_path / "out").mkdir()
    with closing(sqlite3.connect(tmp_path / "out/results.db")) as database, database:
        database.execute("CREATE TABLE items (key TEXT PRIMARY KEY, json TEXT)")
        rows = [(key, json.dumps(value)) for key, value in ITEMS.items()]
        database.executemany("INSERT INTO items VALUES (?, ?)", rows)
        database.execute("PRAGMA user_version = 1")
    return tmp_path / "out/results.db"


def test_it_is_upgraded_once_with_its_tags_and_saved_verdicts(database):
    for _ in range(2):
        with open_store(database) as store:
            (submission,) = store.submissions()
            answers, cells = store.answers(submission), store.cells(submission)
            store.commit()
        assert submission.feedback_name == "one_31_900_feedback.html"
        assert [each.mistake for each in answers.values()] == ["wrong-result", "wrong-pegs", ""]
        assert answers["why-trust"].text == "Each call has a smaller tower."
        assert [cell.source for cell in cells] == [cell["source"] for cell in ITEMS["cells 0"]]
        assert [cell.saved_right for cell in cells if cell.saved_right] == [("sum-to",)]


def test_a_run_that_does_not_finish_leaves_it_in_format_1(database):
    before = database.read_bytes()
    with open_store(database):
        pass
    assert database.read_bytes() == before


def test_its_marked_source_and_pegs_are_still_shown(database, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "is_due", lambda *_: False)
    hand_in(tmp_path, {}, {"sum-to": 2, "recursive-solver": 5, "why-trust": 2})
    (tmp_path / "roster.csv").write_text("id\n31\n")
    assert scores(grade(tmp_path, "--roster", tmp_path / "roster.csv")["31"]) == ["0", "0", ""]
    source, pegs = (ITEMS["answers 0"][id]["html"] for id in ("sum-to", "recursive-solver"))
    assert "<mark" in source and source in page(tmp_path, "31")
    assert "<img" in pegs and pegs in page(tmp_path, "31")
