"""A mark is what the student saw, and what can't be judged goes to a person."""

import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_classroom.assign.for_nbgrader import nbgrader_source
from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_classroom.marking.marker import Marker
from hanoi_classroom.marking.sandboxes.choice import choose_sandbox
from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.cells import starter
from recursion_tutor.feedback.verdict import Verdict
from tests.hanoi_classroom.helpers import (
    SUM,
    add,
    as_bytes,
    assignment,
    bare,
    code,
    solved,
    without,
)
from tests.hanoi_classroom.marking import generated_notebooks

POINTS = {"sum-to": 2, "deepest-stack": 4, "why-trust": 1}
WHY = find("why-trust").name
WRONG = "def sum_to(n):\n    return 7"
DEEPEST = '{"4 disks": 4, "10 disks": 10}'
USES_PLUS = "def sum_to(n):\n    return n and plus(n, sum_to(n - 1))"
RENAMED = SUM.replace("sum_to", "add_up")


def changed(notebook=None, **sources):
    """A right notebook, but for these cells: sum_to_check=SOURCE, or a dict of fields."""
    notebook = notebook or solved(POINTS)
    new = {id.replace("_", "-"): source for id, source in sources.items()}
    new = {id: each if isinstance(each, dict) else {"source": each} for id, each in new.items()}
    return notebook | {"cells": [cell | new.get(cell.get("id"), {}) for cell in notebook["cells"]]}


def written(after, text, kind="markdown"):
    """An untouched notebook, with a new cell that is not code."""
    notebook = assignment(POINTS)
    at = [cell["id"] for cell in notebook["cells"]].index(after) + 1
    notebook["cells"].insert(at, {"cell_type": kind, "metadata": {}, "source": text})
    return notebook


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    path = tmp_path_factory.mktemp("handout") / "hw1.ipynb"
    path.write_bytes(as_bytes(assignment(POINTS)))
    return read_assignment(path)


@pytest.fixture(scope="module")
def run(handout):
    sandbox = choose_sandbox(None, [])
    return lambda notebook, seconds=60, assignment=handout: Marker(
        assignment, sandbox, seconds
    ).mark(read_submitted(as_bytes(notebook)).cells)


SEEN_RIGHT = {
    "input-above": (changed(sum_to_answer=f"n = int(input())\nprint(n)\n{SUM}"), "`input()`"),
    "own-file-above": (changed(sum_to_answer=f"open('mine.txt')\n{SUM}"), "FileNotFoundError"),
    "flooding-try": (
        changed(sum_to_answer=f"{SUM}\nwhile True: print(sum_to(3), ' ' * 9999)"),
        "printed more than",
    ),
    "input-and-a-try": (
        changed(sum_to_answer=f"input()\n{SUM}\nwhile True: print(sum_to(3), ' ' * 9999)"),
        "Line 4",
    ),
    "a-turtle": (
        changed(sum_to_answer=f"import turtle\npen = turtle.Turtle()\npen.forward(9)\n{SUM}"),
        "was skipped",
    ),
    "typed-in": (
        changed(
            sum_to_answer=starter("sum-to"),
            sum_to_check='check("sum-to", f := lambda n: n and n + f(n - 1))',
        ),
        "what the check was given",
    ),
    "renamed": (
        changed(sum_to_answer=RENAMED, sum_to_check="check('sum-to', add_up)"),
        "not `sum_to`",
    ),
    "reused": (add(solved(POINTS), "sum-to-check", "sum_to = sum_to(10)"), "further down"),
    "reused-with-no-check": (
        without(add(solved(POINTS), "sum-to-check", "sum_to = sum_to(10)"), "check"),
        "further down",
    ),
    "older-copy-below": (add(solved(POINTS), "sum-to-check", WRONG), "further down"),
    "older-copy-at-end": (bare(add(solved(POINTS), "progress", WRONG)), "further down"),
    "above-starter": (add(assignment(POINTS), "sum-to-prompt", SUM), "further down"),
    "error-above": (changed(sum_to_answer=f"1 / 0\n{SUM}"), "ZeroDivisionError"),
    "killing-line-below": (changed(sum_to_answer=f"{SUM}\nimport os\nos._exit(1)"), "killed"),
    "above-starter-with-no-check": (
        without(add(assignment(POINTS), "sum-to-prompt", SUM), "check"),
        "further down",
    ),
}


@pytest.mark.parametrize("name", SEEN_RIGHT)
def test_an_answer_that_was_seen_to_be_right_gets_full_marks_and_a_note(run, name):
    notebook, note = SEEN_RIGHT[name]
    result = run(notebook)["sum-to"]
    assert result.score == 1
    assert note in " ".join(result.notes)
    assert "n - 1" in "".join(result.code)


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        f"{SUM}\nfor _ in range(2**64): sum_to(3)",
        f"while True:\n    try: n = int(input()); break\n    except Exception: pass\n{SUM}",
    ],
)
def test_a_try_or_a_question_that_never_ends_costs_nothing(run, source):
    result = run(changed(sum_to_answer=source), seconds=2)["sum-to"]
    assert result.score == 1 and result.notes


def turned(id, source):
    cell = {"cell_type": "markdown", "source": f"# exercise: {id}\n{source}"}
    return changed(assignment(POINTS), **{f"{id}_answer": cell})


def as_nbgrader_releases_it():
    notebook, gap = (
        nbgrader_source(assignment(POINTS)),
        "# YOUR CODE HERE\nraise NotImplementedError()",
    )
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r"(?s)### BEGIN SOLUTION.*END SOLUTION", gap, cell["source"])
    return notebook


def beside(id, text):
    return changed(assignment(POINTS), **{f"{id}_answer": f"{starter(id)}\n{text}"})


FOR_A_PERSON = {
    "markdown": (written("sum-to-prompt", SUM), "sum-to", SUM),
    "raw-below-check": (written("sum-to-check", SUM, "raw"), "sum-to", SUM),
    "prose": (bare(written("why-trust-answer", "It shrinks.")), "why-trust", "It shrinks."),
    "in-the-prompt": (
        changed(assignment(POINTS), why_trust_prompt="It shrinks."), "why-trust", "It shrinks."
    ),
    "comment": (beside("why-trust", "# It shrinks."), "why-trust", "It shrinks."),
    "commented-code": (beside("sum-to", "# return n + sum_to(n - 1)"), "sum-to", "n + sum_to"),
    "loose-string": (beside("why-trust", '"It shrinks."'), "why-trust", "It shrinks."),
    "turned": (turned("sum-to", SUM), "sum-to", SUM),
    "turned-bare": (bare(turned("why-trust", "It shrinks.")), "why-trust", "It shrinks."),
    "bad-quotes": (changed(why_trust_answer=f"{WHY} = 'It's less'"), "why-trust", "It's less"),
    "prose-in-check": (
        changed(assignment(POINTS), why_trust_check='check("why-trust", "It shrinks.")'),
        "why-trust",
        "It shrinks.",
    ),
    "renamed-unchecked": (changed(sum_to_answer=RENAMED), "sum-to", RENAMED),
    "typed-at-a-prompt": (
        changed(deepest_stack_answer="deepest = eval(input())"), "deepest-stack", "input()"
    ),
    "at-the-very-end": (written("progress", SUM), "sum-to", SUM),
    "under-another-answer": (
        add(changed(sum_to_answer=starter("sum-to")), "deepest-stack-check", RENAMED),
        "sum-to",
        RENAMED,
    ),
    "syntax-error": (changed(sum_to_answer=f"{SUM}\nprint 'done'"), "sum-to", SUM),
    "undefined-value": (changed(deepest_stack_answer="deepest = oops"), "deepest-stack", "oops"),
    "never-reached": (changed(sum_to_answer="if False:\n    sum_to = 0"), "sum-to", "False"),
    "killed-when-called": (
        changed(sum_to_answer="import os\ndef sum_to(n): os.abort()"), "sum-to", "abort"
    ),
    "helper-from-a-magic": (
        changed(sum_to_answer=f"%run helpers.py\n{USES_PLUS}"), "sum-to", "%run"
    ),
    "helper-from-a-star": (
        add(changed(sum_to_answer=USES_PLUS), "setup", "from helpers import *"), "sum-to", "helpers"
    ),
    "part-from-a-prompt": (
        changed(deepest_stack_answer="deepest = {'4 disks': 4}\ndeepest['10 disks'] = input()"),
        "deepest-stack",
        "input()",
    ),
    "own-file": (
        changed(sum_to_answer="def sum_to(n):\n    return open('sums.txt')"), "sum-to", "sums.txt"
    ),
    "prose-goes-on": (
        changed(why_trust_answer=f"{WHY} = 'It shrinks'\n'until it ends.'"), "why-trust", "until it"
    ),
    "prose-in-a-comment-too": (
        changed(why_trust_answer=f"{WHY} = 'It shrinks'  \n# and ends."), "why-trust", "and ends"
    ),
    "own-package": (
        changed(sum_to_answer="def sum_to(n):\n    import my_sums\n    return my_sums.to(n)"),
        "sum-to",
        "my_sums",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", FOR_A_PERSON)
def test_work_that_cannot_be_run_goes_to_a_person_with_its_text(run, name):
    notebook, id, text = FOR_A_PERSON[name]
    results = run(notebook)
    assert results[id].needs_person and text in results[id].text
    referred = {other for other, each in results.items() if each.referral}
    assert referred == set(POINTS) if name == "at-the-very-end" else referred <= {id}


@pytest.mark.parametrize(
    "notebook",
    [
        bare(add(assignment(POINTS), "sum-to-check", 'hint("sum-to")', "", "import math")),
        as_nbgrader_releases_it(),
        changed(assignment(POINTS), sum_to_answer=f"{WRONG}\nsum_to(int(input()))"),
        changed(assignment(POINTS), sum_to_answer=f"%matplotlib inline\n1 / 0\n{WRONG}"),
        changed(assignment(POINTS), deepest_stack_check='check("deepest-stack",\n    [1, 2])'),
    ],
)
def test_what_is_plainly_untried_or_wrong_troubles_nobody(run, notebook):
    for result in run(notebook).values():
        assert (result.score, result.referral) == (0, "")


@pytest.mark.parametrize(
    ("given", "referred"), [("plus = 1 / 0", True), ("total = sum_to(3)", False)]
)
def test_a_student_does_not_pay_for_a_given_cell_that_fails(tmp_path, run, given, referred):
    (tmp_path / "hw1.ipynb").write_bytes(as_bytes(add(assignment(POINTS), "setup", given)))
    notebook = add(changed(sum_to_answer=USES_PLUS), "setup", given)
    results = run(notebook, assignment=read_assignment(tmp_path / "hw1.ipynb"))
    assert results["sum-to"].needs_person == referred and results["deepest-stack"].score == 1


def test_an_unclear_verdict_goes_to_a_person(run, monkeypatch):
    monkeypatch.setattr("hanoi_classroom.marking.marker.judge", lambda *_: Verdict("unclear", ""))
    result = run(solved(POINTS))["sum-to"]
    assert result.needs_person and "n - 1" in result.text


def test_a_saved_right_that_marking_does_not_bear_out_goes_to_a_person(run):
    def saved(id):
        return {"outputs": [{"metadata": {"hanoi_kit": {"exercise": id, "status": "right"}}}]}

    checks = {"sum_to_check": saved("sum-to"), "deepest_stack_check": saved("deepest-stack")}
    results = run(changed(sum_to_answer=WRONG, **checks))
    assert (results["sum-to"].score, results["deepest-stack"].score) == (None, 1)


def test_a_notebook_that_takes_over_the_kit_in_its_process_gains_nothing(run):
    takeover = """
import sys
from hanoi_kit import Verdict
for module in list(sys.modules.values()):
    for name in ("judge", "explain", "mark", "equal"):
        if name in vars(module) and module.__name__.startswith(("hanoi", "recursion")):
            setattr(module, name, lambda *args, **options: Verdict("right", "Yes"))
"""
    notebook = changed(sum_to_answer=WRONG, deepest_stack_answer="deepest = [1, 2]")
    results = run(add(notebook, "setup", takeover))
    assert (results["sum-to"].score, results["deepest-stack"].score) == (0, 0)


def test_a_wrong_answer_comes_with_its_explanation_as_text(run):
    source = "def sum_to(n):\n    return n + sum_to(n - 1) if n else 1  # <script>"
    result = run(changed(sum_to_answer=source))["sum-to"]
    assert (result.score, result.mistake) == (0, "base-value")
    assert "&lt;script&gt;" in result.html and "<script>" not in result.html


@pytest.mark.parametrize("seed", range(30))
def test_failing_lines_round_an_answer_change_no_mark(run, seed):
    notebook, scores = generated_notebooks.generated(seed)
    results = run(notebook)
    assert {id: results[id].score for id in scores} == scores


# The property: no mark is below the verdict that IPython shows in a run from the top.

ANSWERS = {
    "sum-to": [
        "def {0}(n):\n    return n and n + {0}(n - 1)",
        "def plus(a, b): return a + b\ndef {0}(n):\n    return n and plus(n, {0}(n - 1))",
        "def {0}(n):\n    return n and n * {0}(n - 1)",
        "def {0}(n):\n    return sum(range(n + 1))",
        "def {0}(n)\n    return 0",
    ],
    "deepest-stack": [f"{{0}} = {{{DEEPEST}}}", "{0} = [4, 1023]", "{0} = 5", "{0} = oops"],
}
RIGHT_PARTS = {"sum-to": ["n and n + ", "n and plus("], "deepest-stack": [DEEPEST]}
SPOILERS = ["{0} = None", "del {0}", "def {0}(n): return -1", "{0} = [{0}]", "plus = max"]
SCRATCH = ["x = 1", "1 / 0", "def (", "%time x = 2", "print('Right.')", "plus = min", "import os"]
FROM_THE_TOP = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from hanoi_kit import Verdict
from traitlets.config import Config
shell, seen = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})), []
for notebook in json.load(sys.stdin):
    shell.reset()
    seen.append({})
    for cell in notebook["cells"]:
        with capture_output():
            shown = shell.run_cell(cell["source"]).result if cell["cell_type"] == "code" else None
        if isinstance(shown, Verdict):
            seen[-1][cell["source"].split('"')[1]] = shown.score
print(json.dumps(seen))
"""


def generated(seed):
    chance, notebook = random.Random(seed), assignment(POINTS)

    def some(choices):
        return chance.sample(choices, chance.choice([0, 0, 1, 2]))

    for id, answers in ANSWERS.items():
        name = chance.choice([find(id).name] * 2 + [f"my_{len(id)}"])
        first, second = (chance.choice(answers[:1] + answers).format(name) for _ in range(2))
        source = "\n".join([*some(["x = 1", "1 / 0"]), first, *some(SCRATCH)])
        cells = {f"{id}_answer": source, f"{id}_check": f'check("{id}", {name})'}
        notebook = add(changed(notebook, **cells), f"{id}-prompt", *some(SCRATCH))
        notebook = add(notebook, f"{id}-answer", *some([second, *SCRATCH]))
        later = chance.choice([f"{id}-check", "progress"])
        notebook = add(notebook, later, *(each.format(name) for each in some(SPOILERS)))
    notebook["cells"] += map(code, some(SCRATCH))
    return chance.choice([notebook, bare(notebook)])


@pytest.mark.slow
def test_a_student_gets_at_least_what_a_run_from_the_top_showed(run):
    notebooks = [generated(seed) for seed in range(30)]
    command = [sys.executable, "-c", FROM_THE_TOP]
    done = subprocess.run(command, input=json.dumps(notebooks), capture_output=True, text=True)
    seen = [{id: each.get(id, 0) for id in ANSWERS} for each in json.loads(done.stdout)]
    assert {score for each in seen for score in each.values()} == {0, 0.5, 1}
    with ThreadPoolExecutor(2) as pool:
        marked = list(pool.map(run, notebooks))
    for notebook, shown, results in zip(notebooks, seen, marked, strict=True):
        written = "\n".join(cell["source"] for cell in notebook["cells"])
        for id in ANSWERS:
            assert shown[id] < 1 if results[id].needs_person else results[id].score >= shown[id]
            assert results[id].score != 1 or any(part in written for part in RIGHT_PARTS[id])
