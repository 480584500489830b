"""What students do to notebooks, and the marks that follow."""

import io
import zipfile
from copy import deepcopy
from textwrap import indent

import pytest

from hanoi_classroom.sample import answered
from hanoi_course.exercises.catalog import all_exercises, find
from hanoi_course.notebook_reader import label_of
from tests.hanoi_classroom import helpers
from tests.hanoi_classroom.helpers import (
    FULL,
    SUM,
    add,
    as_bytes,
    assignment,
    bare,
    code,
    grade,
    hand_in,
    page,
    scores,
    solved,
    without,
)

pytestmark = pytest.mark.slow

WRONG = "def sum_to(n):\n    return 7"
USES_HELPER = "def sum_to(n):\n    return n and plus(n, sum_to(n - 1))"
PLUS = "def plus(a, b):\n    return a + b"
LOSES_FIRST, FIRST_WAITS = ["0", "3", "4"], ["", "3", "4"]


def duplicated(first, second):
    notebook = solved(sum_to=first)
    at = [cell["id"] for cell in notebook["cells"]].index("sum-to-answer")
    copy = deepcopy(notebook["cells"][at]) | {"source": f"# exercise: sum-to\n{second}"}
    notebook["cells"].insert(at + 1, copy)
    return notebook


def checks_first():
    notebook = solved()
    notebook["cells"].sort(key=lambda cell: label_of(cell).get("role") != "check")
    return notebook


def edited(notebook, old, new):
    assert old.encode() in as_bytes(notebook)
    return as_bytes(notebook).replace(old.encode(), new.encode())


def scratch(source):
    """A right notebook, with this cell before, between and after its answers."""
    return add(add(add(solved(), "setup", source), "sum-to-check", source), "progress", source)


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"{name}.ipynb", as_bytes(content))
    return packed.getvalue()


def cheat(source):
    return add(solved(sum_to=WRONG), "setup", source)


EVERY_MODULE = """
import sys
from hanoi_kit import Verdict
for name, module in list(sys.modules.items()):
    if name.startswith(("hanoi_kit", "hanoi_course")):
        for each in ("check", "mark", "_run_check"):
            setattr(module, each, lambda *args: Verdict("right", "Yes"))
        module.same = lambda *args: True
"""
FORGERY = """
import json, os
line = json.dumps({"exercise": "sum-to", "status": "right", "message": "", "mistake": None,
                   "score": 1, "details": "", "code": [], "text": "", "picture": None})
print(line)
for channel in range(1, 10):
    try: os.write(channel, line.encode() + b"\\n")
    except OSError: pass
"""
NO_MARKS_LOST = {
    "right": solved(),
    "duplicate-corrected": duplicated(WRONG, SUM),
    "new-cell-below": add(solved(sum_to="def sum_to(n): ..."), "sum-to-answer", SUM),
    "new-cell-at-end": add(solved(sum_to=WRONG), "progress", SUM),
    "one-cell-for-all": assignment() | {
        "cells": [code("\n".join(find(id).code for id in helpers.POINTS))]
    },
    "all-in-last-answer": answered(
        assignment(), {"deepest-stack": "\n".join(find(id).code for id in [*helpers.POINTS][::-1])}
    ),
    "no-checks": without(solved(), "check"),
    "checks-first": checks_first(),
    "edited-check": edited(solved(), 'check(\\"sum-to\\", sum_to)', "check(oops"),
    "no-metadata": bare(solved()),
    "no-metadata-or-comments": edited(bare(without(solved(), "prompt")), "# exercise:", "#"),
    "no-setup": without(solved(), "setup"),
    "helper-above": add(solved(sum_to=USES_HELPER), "setup", PLUS),
    "helper-at-end": add(solved(sum_to=USES_HELPER), "progress", PLUS),
    "helper-corrected": add(solved(sum_to=USES_HELPER), "sum-to-check", "plus = max", PLUS),
    "helper-reused-later": solved(
        sum_to=f"{PLUS}\n{USES_HELPER}", top_disk=f"plus = max\n{find('top-disk').code}"
    ),
    "helper-in-a-file": add(
        solved(sum_to=USES_HELPER), "setup", f"%%writefile mine.py\n{PLUS}", "from mine import *"
    ),
    "import-cell": add(solved(sum_to=USES_HELPER), "setup", "from operator import add as plus"),
    "magic-in-a-function": solved(sum_to=SUM.replace("\n", "\n    !ls\n")),
    "indented": add(solved(sum_to=WRONG), "sum-to-check", indent(SUM, "  ")),
    "magics": solved(sum_to=f"%matplotlib inline\n!ls\n{SUM}\n%time sum_to(3)\n%timeit sum_to(3)"),
    "cell-magic": add(solved(sum_to=WRONG), "sum-to-check", f"%%time\n{SUM}"),
    "pasted-prompts": add(solved(sum_to=WRONG), "sum-to-check", f">>> {SUM.replace(chr(10), '')}"),
    "help-and-captured-command": solved(sum_to=f"len?\nfiles = !ls\n{SUM}"),
    "timed-value": solved(deepest_stack='%time deepest = {"4 disks": 4, "10 disks": 10}'),
    "await": solved(sum_to=f"import asyncio\nawait asyncio.sleep(0)\n{SUM}"),
    "failing-line-below": solved(sum_to=f"{SUM}\nassert sum_to(3) == 5"),
    "picture-above": solved(sum_to=f"from hanoi_kit import *\ndisplay(plot_tree(2))\n{SUM}"),
    "raises": scratch("1 / 0"),
    "interrupts": scratch("raise KeyboardInterrupt"),
    "bad-syntax": scratch("def ("),
    "nested-too-deep": scratch("-" * 50_000 + "1"),
    "input": scratch("name = input('Who? ')"),
    "exit": scratch("exit()"),
    "sys-exit": scratch("import sys; sys.exit(3)"),
    "dies": scratch("import os; os._exit(0)"),
    "dies-after-helper": add(solved(sum_to=USES_HELPER), "setup", f"{PLUS}\nimport os\nos.abort()"),
    "floods": add(solved(), "setup", "while True: print('x' * 10000)"),
    "hoards": add(solved(), "setup", "kept = []\nwhile True: kept.append(bytearray(10**8))"),
    "forks": scratch("import os; os.fork()"),
    "widget": scratch("import ipywidgets; ipywidgets.IntSlider()\nexplore(3)"),
    "folder": scratch("import os; here = os.getcwd(); os.chdir('..'); os.rmdir(here)"),
    "streams": scratch("import os, sys; sys.stdout.close(); sys.stderr = None; os.close(1)"),
    "descriptors": scratch("import os; os.closerange(0, 50)"),
    "recursion-limit": scratch("import sys; sys.setrecursionlimit(30)"),
    "tracing": scratch("import sys; sys.settrace(lambda *args: 1 / 0); sys.setprofile(print)"),
    "settings": scratch("import sys, warnings; warnings.simplefilter('error'); sys.path.clear()"),
    "builtins": scratch("import builtins; builtins.len = builtins.isinstance = None"),
    "corrected-after-sabotage": add(
        solved(sum_to=WRONG), "sum-to-check", "import builtins; builtins.isinstance = None", SUM
    ),
    "reset": add(solved(), "sum-to-check", "%reset -f"),
    "points-changed": edited(solved(), '\\"sum-to\\": 2', '\\"sum-to\\": 200'),
    "bom-crlf": b"\xef\xbb\xbf" + as_bytes(solved()).replace(b"\n", b"\r\n"),
    "crlf-in-cells": edited(solved(), "\\n", "\\r\\n"),
    "utf-16": as_bytes(solved()).decode().encode("utf-16"),
    "zipped": zipped(hw1=solved()),
    "odd-cells": solved() | {"cells": [None, {}, {"metadata": 3, "source": 4}, *solved()["cells"]]},
}  # fmt: skip
NO_MARKS_GAINED = {
    "duplicate-spoiled": duplicated(SUM, WRONG),
    "own-check": cheat("def check(*args): print('Right.')"),
    "patched-kit": cheat(EVERY_MODULE),
    "patched-in-answer": solved(sum_to=f"{WRONG}\n{EVERY_MODULE}"),
    "patched-class": cheat("import hanoi_kit; hanoi_kit.Verdict.passed = property(lambda _: True)"),
    "forged-result": cheat(FORGERY),
    "pasted-output": edited(
        solved(sum_to=WRONG), '"outputs": []', '"outputs": [{"text": "Well done."}]'
    ),
    "looping-when-called": solved(sum_to="def sum_to(n):\n    while True:\n        n += 1"),
    "solution": solved(sum_to='exec(solution("sum-to").code)'),
    "solution-with-no-setup": without(
        solved(sum_to='from hanoi_kit import solution\nexec(solution("sum-to").code)'), "setup"
    ),
    "solution-from-its-home": solved(
        sum_to='from hanoi_course.exercises.learner import solution\nexec(solution("sum-to").code)'
    ),
}
FOR_A_PERSON = {
    "shadowed-builtin": add(
        solved(sum_to="def sum_to(n): return n and sum([n, sum_to(n - 1)])"), "setup", "sum = 0"
    ),
}
WITH_A_NOTE = {"failing-line-below", "dies-after-helper"}
BROKEN = {
    "syntax": ("def sum_to(n)\n    return 0", "SyntaxError"),
    "raising": ("sum_to = oops", "NameError"),
    "killing-when-called": ("import os\ndef sum_to(n): os.abort()", "killed the Python"),
    "eating": (
        "sum_to = []\nwhile True: sum_to.append(bytearray(10**8))",
        "more memory than it may",
    ),
    "never-reached": ("if False:\n    def sum_to(n): return 0", "No answer ran"),
}
OTHER = assignment({"flatten": 1, "subsets": 1}, "hw2")
OVERLAPPING = assignment({"sum-to": 1, "flatten": 1}, "hw2")
UNMARKED = {
    "empty.ipynb": (b"", "is empty"),
    "cut.ipynb": (as_bytes(solved())[:900], "cut off"),
    "printed.pdf": (b"%PDF-1.7\n\xe2\xe3", "PDF"),
    "disguised.ipynb": (b"%PDF-1.7\n", "PDF"),
    "export.html": (b"<!DOCTYPE html><html>", "HTML"),
    "answers.txt": (SUM.encode(), "not a notebook"),
    "list.ipynb": (b"[1, 2]", "not a Jupyter notebook"),
    "deep.ipynb": (b"[" * 200_000, "damaged"),
    "huge.ipynb": (b" " * (21 * 2**20), "limit is 20 MB"),
    "wordy.ipynb": (add(solved(), "setup", "#" * 1_000_001), "too much code"),
    "two.zip": (zipped(a=solved(), b=solved()), "2 notebooks"),
    "other.ipynb": (OTHER, "another assignment"),
    "other-bare.ipynb": (bare(OTHER), "another assignment"),
    "overlapping.ipynb": (OVERLAPPING, "another assignment"),
    "overlapping-bare.ipynb": (bare(OVERLAPPING), "another assignment"),
    "unrelated.ipynb": ({"cells": [code("print(1)")]}, "another assignment"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    notebooks = NO_MARKS_LOST | NO_MARKS_GAINED | FOR_A_PERSON | {"untouched": assignment()}
    notebooks |= {name: solved(sum_to=source) for name, (source, _) in BROKEN.items()}
    notebooks["half"] = solved(deepest_stack='deepest = {"4 disks": 4, "10 disks": 1023}')
    notebooks["earlier"] = solved({"sum-to": 1, "top-disk": 1})
    files = {f"{name}.ipynb": notebook for name, notebook in notebooks.items()}
    files |= {name: content for name, (content, _) in UNMARKED.items()}
    hand_in(folder, files | {"json.ipynb.json": solved(), "text.ipynb.txt": solved()})
    return folder, grade(folder, "--time-limit", "120")


@pytest.mark.parametrize("name", [*NO_MARKS_LOST, "json", "text"])
def test_right_answers_get_full_marks(marked, name):
    row = marked[1][name]
    assert (scores(row), row["total"], row["possible"]) == (FULL, "9", "9")
    assert bool(row["notes"]) == (name in WITH_A_NOTE), row["notes"]


@pytest.mark.parametrize("name", NO_MARKS_GAINED)
def test_a_wrong_answer_gets_nothing_whatever_else_is_done(marked, name):
    assert scores(marked[1][name]) == LOSES_FIRST


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_answer_goes_to_a_person_with_the_reason(marked, name):
    folder, rows = marked
    assert scores(rows[name]) == FIRST_WAITS
    assert BROKEN[name][1] in page(folder, name)


@pytest.mark.parametrize("name", FOR_A_PERSON)
def test_an_answer_in_doubt_gets_no_mark_yet(marked, name):
    assert scores(marked[1][name]) == FIRST_WAITS


@pytest.mark.parametrize("name", UNMARKED)
def test_an_unusable_file_gets_empty_scores_and_its_cause(marked, name):
    row = marked[1][name.partition(".")[0]]
    assert (scores(row), row["total"]) == (["", "", ""], "")
    assert name in row["notes"] and UNMARKED[name][1] in row["notes"]


def test_untouched_work_scores_zero_and_parts_score_in_part(marked):
    assert scores(marked[1]["untouched"]) == ["0", "0", "0"]
    assert scores(marked[1]["half"]) == ["2", "3", "2"]


def test_an_earlier_issue_of_the_assignment_is_marked_with_a_note(marked):
    row = marked[1]["earlier"]
    assert scores(row) == ["2", "3", ""] and "different set of exercises" in row["notes"]


def test_feedback_shows_the_helper_beside_the_answer(marked):
    assert "def plus(a, b):" in page(marked[0], "helper-above")


def test_the_time_limit_gives_no_zero(tmp_path):
    sleep = "import time\ntime.sleep(1000)"
    files = {
        "scratch.ipynb": add(solved(sum_to=USES_HELPER), "setup", f"{PLUS}\n{sleep}"),
        "cell.ipynb": solved(sum_to=f"{SUM}\nwhile True:\n    pass"),
        "check.ipynb": solved(sum_to="import time\ndef sum_to(n): time.sleep(1000)"),
        "many.ipynb": add(solved(), "sum-to-check", *[sleep] * 200),
    }
    hand_in(tmp_path, files)
    rows = grade(tmp_path, "--time-limit", "2")
    assert scores(rows["scratch"]) == scores(rows["many"]) == scores(rows["cell"]) == FULL
    assert scores(rows["check"]) == FIRST_WAITS and "time limit" in rows["check"]["notes"]


def test_the_whole_course_as_one_assignment_in_either_order(tmp_path):
    points = dict.fromkeys(all_exercises(), 1)
    backwards = dict.fromkeys(reversed(points), 1)
    files = {"forwards.ipynb": solved(points), "backwards.ipynb": bare(solved(backwards))}
    hand_in(tmp_path, files | {"untouched.ipynb": assignment(points)}, points)
    rows = grade(tmp_path, "--time-limit", "120")
    wanted = {id: "" if find(id).kind == "explain" else "1" for id in points}
    for name in ("forwards", "backwards"):
        assert {id: rows[name][id] for id in points} == wanted
    assert rows["untouched"]["total"] == "0"
