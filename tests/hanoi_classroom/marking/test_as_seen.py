"""A mark is what the student saw, and what can't be judged goes to a person."""

import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_classroom.marking.doubts import with_doubts
from hanoi_classroom.marking.results import Result, pack, unpack
from hanoi_classroom.marking.runner import Runner
from hanoi_classroom.marking.sandbox import find_sandbox
from hanoi_kit.exercises.catalog import find
from hanoi_kit.exercises.cells import starter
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

POINTS = {"sum-to": 2, "deepest-stack": 4, "why-trust": 1}
WHY = find("why-trust").name
WRONG = "def sum_to(n):\n    return 7"
DEEPEST = '{"4 disks": 4, "10 disks": 10}'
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
    sandbox = find_sandbox([])
    return lambda notebook, seconds=60: Runner(handout, sandbox, seconds).run(
        read_submitted(as_bytes(notebook)).cells
    )


SEEN_RIGHT = {
    "input-above": (changed(sum_to_answer=f"n = int(input())\nprint(n)\n{SUM}"), "`input()`"),
    "own-file-above": (changed(sum_to_answer=f"open('mine.txt')\n{SUM}"), "FileNotFoundError"),
    "flooding-try": (
        changed(sum_to_answer=f"{SUM}\nwhile True: print(sum_to(3), ' ' * 9999)"),
        "interrupted",
    ),
    "input-and-a-try": (
        changed(sum_to_answer=f"input()\n{SUM}\nwhile True: print(sum_to(3), ' ' * 9999)"),
        "was skipped. Line 4",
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
    "above-starter": (add(assignment(POINTS), "sum-to-prompt", SUM), "untouched starter"),
    "above-starter-with-no-check": (
        without(add(assignment(POINTS), "sum-to-prompt", SUM), "check"),
        "untouched starter",
    ),
}


@pytest.mark.parametrize("name", SEEN_RIGHT)
def test_an_answer_that_was_seen_to_be_right_gets_full_marks_and_a_note(run, name):
    notebook, note = SEEN_RIGHT[name]
    result = run(notebook)["sum-to"]
    assert result.verdict.score == 1 and not result.needs_person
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
    assert result.verdict.score == 1 and result.notes


def turned(id, source):
    cell = {"cell_type": "markdown", "source": f"# exercise: {id}\n{source}"}
    return changed(assignment(POINTS), **{f"{id}_answer": cell})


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
    assert not any(each.referral for other, each in results.items() if other != id)


@pytest.mark.parametrize(
    "notebook",
    [
        bare(add(assignment(POINTS), "sum-to-check", 'hint("sum-to")', "", "import math")),
        written("progress", "I ran out of time, sorry."),
        changed(assignment(POINTS), sum_to_answer=f"{WRONG}\nsum_to(int(input()))"),
        changed(assignment(POINTS), sum_to_answer=f"1 / 0\n{SUM}"),
        changed(assignment(POINTS), deepest_stack_check='check("deepest-stack",\n    [1, 2])'),
    ],
)
def test_what_is_plainly_untried_or_wrong_troubles_nobody(run, notebook):
    for result in run(notebook).values():
        assert (result.verdict.score, result.needs_person, result.flags) == (0, False, ())


@pytest.mark.parametrize(
    ("given", "referred"), [("1 / 0\nplus = int.__add__", True), ("total = sum_to(3)", False)]
)
def test_a_student_does_not_pay_for_a_given_cell_that_fails(tmp_path, given, referred):
    (tmp_path / "hw1.ipynb").write_bytes(as_bytes(add(assignment(POINTS), "setup", given)))
    answer = "def sum_to(n):\n    return n and plus(n, sum_to(n - 1))"
    cells = read_submitted(as_bytes(add(changed(sum_to_answer=answer), "setup", given))).cells
    results = Runner(read_assignment(tmp_path / "hw1.ipynb"), [], 60).run(cells)
    assert results["sum-to"].needs_person == referred and results["deepest-stack"].verdict.passed


def test_an_unclear_verdict_goes_to_a_person(handout):
    result = with_doubts(Result(Verdict("unclear", ""), (SUM,)), "sum-to", handout.cells, handout)
    assert result.needs_person and result.text == SUM


@pytest.mark.parametrize("kinds", [["text/plain"], ["text/html"], ["text/plain", "text/html"]])
def test_a_saved_right_earns_nothing_but_is_flagged(run, kinds):
    shown = Verdict("right", "Well done.")._repr_mimebundle_()
    saved = {"outputs": [{"data": {kind: shown[kind].splitlines(True) for kind in kinds}}]}
    results = run(changed(sum_to_answer=WRONG, sum_to_check=saved, deepest_stack_check=saved))
    assert [each.verdict.score for each in results.values()] == [0, 1, 0]
    assert [len(each.flags) for each in results.values()] == [1, 0, 0]


def test_a_result_survives_being_stored():
    exhibit = {"source": [(2, "return 7")], "marked": 2, "tree": [(0, "f(1)", "7", "blamed")]}
    verdict = Verdict("wrong", "No.", "slip", score=0.5, line=2, exhibit=exhibit)
    result = Result(verdict, (SUM,), "a", "b", ("c",), ("d",))
    stored = unpack(json.loads(json.dumps(pack(result))))
    assert stored == result and stored.verdict.exhibit == exhibit


# The property: marks are the verdicts that IPython shows when it runs a notebook from the top.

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
def test_marks_are_the_verdicts_of_a_run_from_the_top(run):
    notebooks = [generated(seed) for seed in range(60)]
    command = [sys.executable, "-c", FROM_THE_TOP]
    done = subprocess.run(command, input=json.dumps(notebooks), capture_output=True, text=True)
    seen = [{id: each.get(id, 0) for id in ANSWERS} for each in json.loads(done.stdout)]
    assert {score for each in seen for score in each.values()} == {0, 0.5, 1}
    with ThreadPoolExecutor(2) as pool:
        marked = list(pool.map(run, notebooks))
    assert [{id: each[id].verdict.score for id in ANSWERS} for each in marked] == seen
