"""An assignment as a script: written, run in a terminal, and marked as its notebook would be."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from hanoi_classroom.assign import assigning
from hanoi_classroom.assign.for_script import as_script
from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_course.exercises.catalog import all_exercises
from hanoi_course.exercises.cells import starter
from hanoi_course.notebook_reader import source_of
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    DOUBLED,
    FITTED,
    MINE,
    SUM,
    as_bytes,
    assignment,
    read_csv,
    scores,
    solved,
    without_sandbox,
)

POINTS = {"why-trust": 1, "sum-to": 2, "top-disk": 3, "legal-move": 4, "first-check": 5}
BLANK = {id.replace("-", "_"): starter(id).partition("\n")[2] for id in POINTS}
UNANSWERED = {"why_trust": BLANK["why_trust"], "first_check": BLANK["first_check"]}
MAIN = '\nif __name__ == "__main__":\n    n = int(input("n? "))\n    print(sum_to(n))\n'


def script(notebook):
    return as_script(notebook, "hw1.py").decode()


def exported(notebook):
    parts = ["#!/usr/bin/env python\n# coding: utf-8"]
    for cell in notebook["cells"]:
        is_code, source = cell["cell_type"] == "code", source_of(cell)
        parts.append(f"# In[ ]:\n\n\n{source}\n" if is_code else re.sub("(?m)^", "# ", source))
    return "\n\n".join(parts)


def from_colab(notebook):
    return "\n\n".join(
        source_of(cell) if cell["cell_type"] == "code" else f'"""{source_of(cell)}\n"""'
        for cell in notebook["cells"]
    )


def no_comments(text):
    return re.sub(r"(?m)^#.*\n", "", text)


FORMS = {
    "notebook.ipynb": as_bytes,
    "script.py": lambda notebook: script(notebook).encode(),
    "export.py": lambda notebook: exported(notebook).encode(),
    "colab.py": lambda notebook: from_colab(notebook).encode(),
    "stripped.py": lambda notebook: no_comments(script(notebook)).encode(),
    "unchecked.py": lambda n: re.sub(r"(?m)^check\(.*", "", no_comments(script(n))).encode(),
}


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.fixture
def graded(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)

    def graded(files, handout="hw1.py"):
        assigning.save(assignment(POINTS), tmp_path / handout, None, None, force=False)
        (tmp_path / "in.zip").write_bytes(zipped(files))
        paths = [tmp_path / handout, tmp_path / "in.zip", "-o", tmp_path / "out"]
        assert main(["grade", *map(str, paths)]) == 0
        return {row["student"]: row for row in read_csv(tmp_path / "out/grades.csv")}

    return graded


def run(path, **variables):
    command = [sys.executable, "-X", "importtime", path.name]
    environment = os.environ | variables
    return subprocess.run(command, cwd=path.parent, capture_output=True, env=environment, input=b"")


@pytest.mark.parametrize("handout", ["hw1.py", "hw1.ipynb"])
def test_every_form_gets_the_same_marks_and_referrals(graded, handout):
    work = {
        "right": (solved(POINTS), ["", "2", "3", "4", "5"]),
        "blank": (solved(POINTS, **BLANK), ["0"] * 5),
        "wrong": (solved(POINTS, sum_to=f"{SUM} + 1", **UNANSWERED), ["0", "0", "3", "4", "0"]),
        "broken": (solved(POINTS, sum_to=SUM.replace(":", "")), ["", "", "3", "4", "5"]),
        "bracket": (solved(POINTS, sum_to=SUM[:-1]), ["", "", "3", "4", "5"]),
        "quotes": (solved(POINTS, why_trust='why_trust = """It'), ["", "2", "3", "4", "5"]),
    }
    files = {f"{who}_{form}": FORMS[form](work[who][0]) for who in work for form in FORMS}
    found = {name: scores(row) for name, row in graded(files, handout).items()}
    assert found == {name.partition(".")[0]: work[name.partition("_")[0]][1] for name in files}


def test_scripts_as_students_change_them(graded):
    right, blank = script(solved(POINTS)), script(assignment(POINTS))
    uses_file = f"def sum_to(n):\n    __file__\n{SUM.partition(chr(10))[2]}"
    rows = graded(
        {
            "main.py": right + MAIN,
            "asks.py": f'name = input("Name? ")\n{right}\nraise SystemExit',
            "file.py": script(solved(POINTS, sum_to=uses_file)),
            "alone.py": SUM,
            "comment.py": blank.replace("tower_size = ...", "tower_size = ...\n# 5"),
            "renamed.py": right.replace("sum_to", "total").replace('check("sum-to", total)', ""),
            "other.py": script(solved({"flatten": 1})),
            "empty.py": "",
        }
    )
    for name in "main", "asks", "file":
        assert scores(rows[name]) == ["", "2", "3", "4", "5"]
    assert scores(rows["alone"]) == ["0", "2", "0", "0", "0"]
    assert scores(rows["comment"])[1:] == ["0", "0", "0", ""]
    assert scores(rows["renamed"]) == ["", "", "3", "4", "5"]
    assert "another assignment" in rows["other"]["notes"] and "is empty" in rows["empty"]["notes"]


def test_of_several_files_the_one_with_the_work_is_marked(graded):
    right, blank = solved(POINTS), assignment(POINTS)
    rows = graded(
        {
            "doeann_1_10_hw1.py": script(right),
            "doeann_1_11_hw1.ipynb": as_bytes(blank),
            "doeann_1_12_tests.py": "from hw1 import sum_to\nassert sum_to(1) == 1",
            "doebo_2_20_hw1.ipynb": as_bytes(right),
            "doebo_2_21_hw1.py": script(blank),
            "doecy_3_30_hw1.zip": zipped({"hw1.py": script(right), "hw1.ipynb": as_bytes(blank)}),
            "doedi_4_40_hw1.ipynb": as_bytes(right),
            "doedi_4_41_scrap.py": SUM,
        }
    )
    assert [scores(row) for row in rows.values()] == [["", "2", "3", "4", "5"]] * 4
    assert "scrap.py" in rows["4"]["notes"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"# -*- coding: cp1252 -*-\n{text}".encode("cp1252"),
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    handed_out = read_submitted(as_bytes(assignment(POINTS))).cells
    text = script(solved(POINTS, why_trust='why_trust = "Déjà vu"'))
    cells = read_submitted(saved(text), "a.py", handed_out).cells
    new = [cell.source for cell in cells if cell not in handed_out]
    assert len(new) == 5 and new[0] == '# exercise: why-trust\nwhy_trust = "Déjà vu"'


def test_every_exercise_survives_being_a_script(tmp_path):
    notebook = assignment(dict.fromkeys(all_exercises(), 1), "Run-length encoding: part one")
    assigning.save(notebook, tmp_path / "all.py", None, None, force=False)
    compile(data := (tmp_path / "all.py").read_bytes(), "all.py", "exec")
    read, original = read_assignment(tmp_path / "all.py"), read_submitted(as_bytes(notebook)).cells
    assert not read.warnings
    assert [c for c in read.cells if c.is_code] == [c for c in original if c.is_code]
    for handed_out in read.cells, original:
        for form in data, exported(notebook).encode():
            cells = read_submitted(form, "all.py", handed_out).cells
            assert [cell for cell in cells if cell not in handed_out] == []


def test_running_it_shows_each_check_and_carries_on_after_an_error(tmp_path):
    wrong = f'{SUM} + 1\nprint(1 / 0)\nhint("sum-to")'
    work = solved(POINTS, sum_to=wrong, top_disk=BLANK["top_disk"], first_check="tower_size = five")
    (path := tmp_path / "hw1.py").write_text(text := script(work), "utf-8")
    done = run(path, PYTHONIOENCODING="cp437")
    out, noise = done.stdout.decode("ascii"), done.stderr.decode()
    line = text.split("\n").index("print(1 / 0)") + 1
    assert f"Line {line} failed" in out and "name 'five' is not defined" in out
    assert re.search(r"\(sum-to\) -+\s+Not right yet", out) and "Hint 1 of" in out
    assert re.search(rf"[>?] +{line - 1} +return n and", out)
    assert re.search(r"legal-move +solved +4 of 4", out)
    assert not re.search(r"\bcell|\\u|\\x", out)
    assert not re.search(r"(?m)matplotlib|IPython|ipywidgets|^(?!import time:).", noise)


def test_own_exercises_keep_their_secrets_and_the_key_passes(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    monkeypatch.chdir(tmp_path)
    source = MINE.replace("from my_cases import HIDDEN", 'HIDDEN = ["qrs"]')
    (tmp_path / "mine.py").write_text(source)
    options = "-o hw.py --key in/key.py --gradescope g.zip"
    assert main(f"assign mine.py {options}".split()) == 0
    text = (tmp_path / "hw.py").read_text("utf-8")
    assert "qrs" not in text and "word[0]" not in text
    assert json.loads(zipfile.ZipFile("g.zip").read("assignment.ipynb"))["cells"]
    assert b"Right." in run(tmp_path / "in/key.py").stdout
    (tmp_path / "in/good.py").write_text(DOUBLED)
    (tmp_path / "in/fitted.py").write_text(FITTED)
    assert main(["grade", "hw.py", "in", "-o", "out", "--exercises", "mine.py"]) == 0
    totals = {row["student"]: row["total"] for row in read_csv(tmp_path / "out/grades.csv")}
    assert totals == {"fitted": "0", "good": "4", "key": "4"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("assign sum-to -o hw.py --nbgrader course", "only notebooks"),
        ("assign sum-to -o hw.py --repo https://github.com/a/b", "only notebooks"),
        ("assign sum-to -o random.py", "would hide"),
        ("assign mine.py -o mine.py --force", "holds your exercises"),
        ("assign mine.py -o hw.py --key mine.py --force", "holds your exercises"),
        ("grade mine.py . -o out", "is not an assignment"),
        ("grade later.py . -o out", "script format 2"),
    ],
)
def test_what_makes_no_sense_is_refused(tmp_path, monkeypatch, capsys, command, cause):
    monkeypatch.chdir(tmp_path)
    files = {
        "mine.py": MINE.replace("from my_cases import HIDDEN", "HIDDEN = []"),
        "later.py": script(assignment()).replace('"script": 1', '"script": 2'),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert main(command.split()) == 2 and cause in capsys.readouterr().err
    assert {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.py")} == files


def test_a_trace_by_hand_is_shown_as_text_and_may_not_be_computed(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from hanoi_kit import exercise\n@exercise(cases=[2], trace=True)\ndef down(n):\n"
        '    """Down\n\n    Write the calls."""\n    return n and down(n - 1)\n'
    )
    path, key = tmp_path / "hw.py", tmp_path / "key.py"
    assert main(["assign", *map(str, [tmp_path / "mine.py", "-o", path, "--key", key])]) == 0
    blank, text = path.read_text("utf-8"), key.read_text("utf-8")
    path.write_text(text.replace("down(0)", "down(7)"), "utf-8")
    out = run(path, PYTHONIOENCODING="cp1252").stdout.decode("ascii")
    assert re.search(r"down\(7\) +\(look here\)", out) and "down(0)" not in out
    computed = "from hanoi_kit import trace\ndown_calls = trace(down, 2).outline()\n# %% check"
    path.write_text(blank.replace("# %% check", computed), "utf-8")
    assert b"Right." in run(key).stdout and b"Right." not in run(path).stdout


def test_a_formatter_adds_no_writing():
    notebook = assignment(POINTS)
    notebook["cells"][1]["source"] += "\nNOTES = {'a': '# not a comment', 'b': 2}"
    handed_out = read_submitted(as_bytes(notebook)).cells
    text = script(notebook).replace("comment', 'b': 2", 'comment\',\n    "b": 2,\n')
    assert all(
        cell in handed_out for cell in read_submitted(text.encode(), "a.py", handed_out).cells
    )


@pytest.mark.parametrize(
    "name",
    [
        "HW 1_jdoe_attempt_2026-03-02-21-15-09_hw1.py",
        "13394-80551 - Jo Doe - Mar 2, 2026 915 PM - hw1.py",
        "Jo Doe_77_assignsubmission_file_/hw1.py",
        "class/jo/HW1.PY",
        "jo.py.txt",
    ],
)
def test_a_script_is_found_under_any_systems_name(graded, name):
    [row] = graded({name: script(solved(POINTS))}).values()
    assert scores(row) == ["", "2", "3", "4", "5"] and ".py" not in row["student"].lower()
