"""Marking in Pyodide under Deno: the same marks as elsewhere, and nothing within reach."""

import json
import random
import shutil
import socket
import sys

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_classroom.marking.marker import Marker
from hanoi_classroom.marking.sandboxes import choice, webassembly
from hanoi_course import pyodide_files
from hanoi_course.exercises.catalog import all_exercises
from tests.hanoi_classroom.helpers import (
    FULL,
    SUM,
    add,
    arguments,
    as_bytes,
    assignment,
    grade,
    hand_in,
    main,
    scores,
    solved,
)
from tests.hanoi_classroom.marking import generated_notebooks
from tests.hanoi_classroom.marking.test_marker import FOR_A_PERSON, POINTS, SEEN_RIGHT, WHY

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sandbox():
    return choice.choose_sandbox("webassembly", [])


@pytest.fixture(scope="module")
def native():
    return choice.find_bubblewrap([]) or choice.NoSandbox()


@pytest.fixture
def mark(tmp_path, sandbox):
    def mark(notebook, where=sandbox, seconds=120, points=POINTS):
        (tmp_path / "handout.ipynb").write_bytes(as_bytes(assignment(points)))
        marker = Marker(read_assignment(tmp_path / "handout.ipynb"), where, seconds)
        return marker.mark(read_submitted(as_bytes(notebook)).cells)

    return mark


def marks(results):
    return {id: (answer.score, answer.mistake) for id, answer in results.items()}


def seen(mark, setup, expression):
    """The value of an expression in the worker, which a written answer brings out."""
    source = f"import json\n{setup}\n{WHY} = json.dumps({expression})"
    answer = mark(solved(POINTS, why_trust=source))["why-trust"]
    assert not answer.referral, answer.notes
    return json.loads(answer.text.partition("\n")[0])


CASES = SEEN_RIGHT | FOR_A_PERSON


@pytest.mark.parametrize("name", random.Random(0).sample(sorted(CASES), 5))
def test_a_sample_of_notebooks_gets_the_same_marks_in_both(mark, native, name):
    notebook = CASES[name][0]
    assert marks(mark(notebook)) == marks(mark(notebook, native))


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_of_generated_notebooks_gets_the_expected_marks(mark, seed):
    notebook, expected = generated_notebooks.generated(seed)
    results = mark(notebook, points=generated_notebooks.POINTS)
    assert {id: results[id].score for id in expected} == expected


def test_every_model_answer_gets_full_marks(mark):
    points = {id: 1 for id, each in all_exercises().items() if each.kind != "explain"}
    results = mark(solved(points), points=points)
    assert {id: answer.score for id, answer in results.items()} == points


THROUGH_C = {
    "cache": "from functools import cache\n@cache\ndef down(n):\n    return n and down(n - 1)",
    "map": "def down(n):\n    return n and list(map(down, [n - 1]))[0]",
    "generator": "def down(n):\n    return n and sum(down(k) for k in [n - 1])",
    "repr": (
        "class Link(int):\n    def __repr__(self):\n"
        "        return repr(Link(self - 1)) if self else '0'\n"
        "def down(n):\n    return int(repr(Link(n)))"
    ),
}


@pytest.mark.parametrize("name", THROUGH_C)
def test_a_recursion_through_c_reaches_the_counted_depth(mark, name):
    setup = f"from recursion_tutor.running.runner import run\n{THROUGH_C[name]}"
    tried = "[run(down, 1200).value, run(down, -1).stopped]"
    assert seen(mark, setup, tried) == [0, "depth"]


WITH_SUM = "def sum_to(n):\n    {}\n    return n and n + sum_to(n - 1)".format
CANNOT_RUN = {
    "a package": WITH_SUM("import numpy"),
    "a package, above": "import numpy\n" + WITH_SUM("numpy.zeros(1)"),
    "a thread": WITH_SUM("import threading; threading.Thread(target=int).start()"),
    "a number beyond 32 bits": WITH_SUM("len(range(2**40))"),
    "a death": WITH_SUM("import os; os.abort()"),
    "all memory": "sum_to = []\nwhile True: sum_to.append(bytes(10**8))",
}


@pytest.mark.parametrize("name", CANNOT_RUN)
def test_what_cannot_run_here_goes_to_a_person_and_costs_nothing_else(mark, name):
    results = mark(solved(POINTS, sum_to=CANNOT_RUN[name]))
    assert (results["sum-to"].score, results["deepest-stack"].score) == (None, 1)


def test_an_endless_cell_costs_only_itself(mark):
    assert mark(add(solved(POINTS), "setup", "while True: pass"), seconds=3)["sum-to"].score == 1


def test_a_worker_ends_by_itself_if_grade_does_not_end_it(tmp_path, sandbox):
    hand_in(tmp_path, {})
    with sandbox._deno("work", sandbox.prepared, errors=None) as process:
        job = {"lifetime": 0.5, "terms": read_assignment(tmp_path / "hw1.ipynb").terms}
        process.stdin.write(json.dumps(job | {"cells": [], "skip": {}}).encode() + b"\n")
        process.stdin.flush()  # and it stays open, so the worker waits for hidden cases
        assert process.wait(timeout=60) != 0


def test_workers_share_the_snapshot_and_nothing_else(mark):
    setup = """
import os, random, sys, hanoi_kit.rules as rules
before = [os.listdir(), hasattr(rules, "MINE"), "recursion_tutor.player.scene" in sys.modules]
open("mine", "w").close()
rules.MINE = 1
"""
    first, second = (seen(mark, setup, "[before, hash('a'), list(os.urandom(9))]") for _ in "12")
    assert first[0] == second[0] == [[], False, True]
    assert first[1] == second[1] and first[2] != second[2]


IN_JAVASCRIPT = """
from pyodide.code import run_js
from pyodide.ffi import run_sync
def attempt(code):
    return run_sync(run_js(f"(async () => {{ await ({code}); }})().then(() => 'done', String)"))
def opens(path):
    try:
        return bool(open(path))
    except OSError:
        return False
"""


def test_an_answer_reaches_no_file_variable_program_or_server(mark, tmp_path):
    key, sheet = tmp_path / "key.json", tmp_path / "manual.csv"
    key.write_text('"the model answer"')
    sheet.write_text("typed marks")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        port = server.getsockname()[1]
        actions = [
            f"Deno.readTextFileSync({str(key)!r})",
            f"Deno.readDirSync({str(tmp_path)!r})",
            f"Deno.writeTextFileSync({str(sheet)!r}, 'mine')",
            f"import('node:fs').then((fs) => fs.readFileSync({str(key)!r}))",
            f"import({key.as_uri()!r}, {{ with: {{ type: 'json' }} }})",
            "Deno.env.toObject()",
            f"new Deno.Command({sys.executable!r}, {{ args: ['-V'] }}).outputSync()",
            f"Deno.connect({{ hostname: '127.0.0.1', port: {port} }})",
            f"fetch('http://127.0.0.1:{port}')",
            f"import('http://127.0.0.1:{port}/a.js')",
        ]
        tried = f"[opens({str(key)!r}), *map(attempt, {['1 + 1', *actions]!r})]"
        opened, control, *results = seen(mark, IN_JAVASCRIPT, tried)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (opened, control, sheet.read_text()) == (False, "done", "typed marks")
    for action, result in zip(actions, results, strict=True):
        assert "Requires" in result or "--no-remote" in result, action


def test_a_new_javascript_thread_cannot_import_a_file_either(mark, tmp_path):
    (key := tmp_path / "key.json").write_text("1")
    script = f"data:text/javascript,import {key.as_uri()!r} with {{ type: 'json' }}"
    action = (
        "import('node:worker_threads').then((threads) => new Promise((done, fail) => "
        f"new threads.Worker(new URL({script!r})).on('error', fail).on('online', done)))"
    )
    source = f"{IN_JAVASCRIPT}\n{WHY} = attempt({action!r})"
    # Deno prints its refusal, which ends the worker.
    assert "killed" in mark(solved(POINTS, why_trust=source))["why-trust"].referral


def test_naming_another_sandbox_marks_again(tmp_path):
    hand_in(tmp_path, {"s1.ipynb": solved(sum_to=CANNOT_RUN["a thread"])})
    assert scores(grade(tmp_path, "--sandbox", "webassembly")["s1"]) == ["", *FULL[1:]]
    assert scores(grade(tmp_path, "--no-sandbox")["s1"]) == FULL


def test_the_cache_may_have_any_name(mark, sandbox, tmp_path, monkeypatch):
    cache = tmp_path / "Zoë, a #b%20"
    for folder in (sandbox.runtime, sandbox.prepared):
        shutil.copytree(folder, cache / folder.name)
    monkeypatch.setattr(pyodide_files, "cache_folder", lambda: cache)
    assert mark(solved(POINTS), webassembly.WebAssembly([]))["sum-to"].score == 1


def test_the_instructors_files_inside_the_kit_are_left_out(tmp_path, monkeypatch):
    for name in ("__init__.py", "rules.py", "mine.py", "week1/other.py"):
        (tmp_path / "kit" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "kit" / name).touch()
    monkeypatch.setattr(webassembly, "FOLDERS", [tmp_path / "kit"])
    files = webassembly._kit_files([tmp_path, tmp_path / "kit/mine.py"])
    assert [name for name in files if name.endswith(".py")] == ["kit/__init__.py", "kit/rules.py"]


def test_without_bubblewrap_a_class_is_marked_here_with_no_download(tmp_path, monkeypatch, sandbox):
    monkeypatch.setattr(choice, "find_bubblewrap", lambda private: None)
    monkeypatch.delattr(pyodide_files, "_fetch")
    here = f"import sys\nif sys.platform == 'emscripten':\n    exec({SUM!r})"
    hand_in(tmp_path, {"s1.ipynb": solved(sum_to=here)})
    assert scores(grade(tmp_path)["s1"]) == FULL


def test_with_neither_sandbox_nobodys_code_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(choice, "find_bubblewrap", lambda private: None)
    monkeypatch.setattr(pyodide_files, "find_spec", lambda name: None)
    ran = tmp_path / "ran"
    hand_in(tmp_path, {"s1.ipynb": add(solved(), "setup", f"open({str(ran)!r}, 'w')")})
    assert main(arguments(tmp_path)) != 0
    assert '-m pip install "deno>=' in capsys.readouterr().err
    assert not ran.exists() and not (tmp_path / "out/grades.csv").exists()


def test_insisting_on_bubblewrap_takes_no_other(monkeypatch):
    monkeypatch.setattr(choice, "find_bubblewrap", lambda private: None)
    with pytest.raises(OSError, match="bubblewrap"):
        choice.choose_sandbox("bubblewrap", [])
