"""An instructor's own file: what students get, and what `assign` refuses."""

import json
import runpy
from pathlib import Path

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_course.exercises import learner
from hanoi_course.exercises.catalog import ADDED
from hanoi_kit import check, hint
from hanoi_kit.cli import main
from recursion_tutor.running.budgets import Budget
from tests.hanoi_classroom.assign.own import DASHES, MINE, TRIPLE, assign, filled, run

START = "from hanoi_kit import exercise\n"
DOWN = '    """Down\n\n    Go down."""\n    return n and 2 + down(n - 1)\n'


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learner, "record", learner.Record())


def down(options="cases=[0, 1, 3]", body=DOWN, name="down"):
    return f"@exercise({options})\ndef {name}(n):\n{body.replace('down(', f'{name}(')}"


def verdicts(notebook, **answers):
    run(filled(notebook, **answers))
    return learner.record.verdicts


def test_the_function_stays_callable_and_its_author_can_check_at_once():
    Path("mine.py").write_text(MINE)
    names = runpy.run_path("mine.py")
    assert names["dashes"]("a-b-") == 2 and check("dashes", names["dashes"]).passed


def test_the_notebook_has_no_model_answer_and_no_hidden_case():
    text = json.dumps(assign())
    for secret in "secret_rest", "well-to", "shorter", "One character", "(4,)", "(31,)", str(3**31):
        assert secret not in text
    assert not ADDED


def test_it_works_without_the_file_beside_the_kits_exercises():
    notebook = assign(MINE, "sum-to", "strings")
    Path("mine.py").unlink()
    assert {each.status for each in verdicts(notebook).values()} == {"untried"}
    found = verdicts(notebook, dashes=DASHES, why_halt='why_halt = "It shrinks."')
    assert found["dashes"].passed and "hidden" in found["dashes"].message
    assert found["why-halt"].status == "unmarked" and len(found) == 12
    assert "a dash?" in hint("dashes").message and "smallest" in hint("triple-up").message


def test_the_key_passes():
    assign(MINE, "--key", "key.ipynb")
    key = json.loads(Path("key.ipynb").read_bytes())
    assert run(key)["why_halt"] == 'The text gets "shorter"'
    assert [each.status for each in learner.record.verdicts.values()] == [
        *("right", "right", "unmarked")
    ]
    assert all(part in json.dumps(key) for part in ("only the key has this", "One character"))


@pytest.mark.parametrize(
    ("change", "mistake", "arguments"),
    [
        (("return 1 if", "return 0 if"), "wrong-base-case", (0,)),
        (("* 3", "* (3 if n != 3 else 4)"), "wrong-step", (3,)),  # not a listed case
        (("n - 1", "n"), "endless-recursion", (1,)),
    ],
)
def test_a_wrong_answer_is_diagnosed(change, mistake, arguments):
    verdict = verdicts(assign(), triple_up=TRIPLE.replace(*change))["triple-up"]
    assert (verdict.mistake, verdict.arguments, verdict.line) == (mistake, arguments, 3)


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (TRIPLE.replace("* 3", "* (3 if n < 5 else 4)"), 0.75),
        ("def triple_up(n):\n    return 3**n", 0),
        ("def triple_up(n):\n    return {0: 1, 1: 3, 2: 9}.get(n)", 0),
    ],
)
def test_partial_credit_is_by_cases_and_still_needs_recursion(answer, score):
    assert verdicts(assign(), triple_up=answer)["triple-up"].score == score


@pytest.mark.parametrize("asked", [False, True])
def test_partial_credit_can_be_asked_for_the_kits_exercises_too(asked):
    notebook = assign(MINE, "sum-to", *["--partial-credit"] * asked)
    nearly = "def sum_to(n):\n    return n and n + sum_to(n - 1) + (n > 3)"
    found = verdicts(notebook, sum_to=nearly, dashes=DASHES.replace("'-')", "'-' or t == 'x')"))
    assert found["dashes"].score == 0.75 * asked and (0 < found["sum-to"].score < 1) == asked


def test_no_hints_leaves_them_out_and_turns_them_off():
    notebook = assign(MINE, "sum-to", "--no-hints")
    assert not any(words in json.dumps(notebook) for words in ("a dash?", "hint(", "Hints cost"))
    run(notebook)
    assert {hint(id).heading for id in ("dashes", "triple-up", "sum-to")} == {"No hints"}


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (down("cases=[0, 3], recursion=False"), "down = lambda n: 2 * n", "down = lambda n: 1 + n"),
        (
            "import math\nLEAST = 0\n"
            + down("cases=[0, 1, 3], judge=lambda got, n: got >= max(LEAST, math.floor(n))"),
            "def down(n):\n    return n and 5 + down(n - 1)",
            "def down(n):\n    return 'a' + down(n - 1) if n else 'a'",
        ),
        (
            "from dataclasses import dataclass\nSTEP = 2\n"
            "@dataclass\nclass Step:\n    size: 'int' = STEP\n"
            "def step():\n    return Step().size\n"
            + down("cases=[0, 1, 3], given=step", DOWN.replace("2 +", "step() +")),
            "def down(n):\n    return n and down(n - 1) + step()",
            "def down(n):\n    return n and down(n - 1) - step()",
        ),
        (
            down("cases=[0, 1, 3], given='STEP = 2'", DOWN.replace("2 +", "STEP +")),
            "def down(n):\n    return n and down(n - 1) + STEP",
            "def down(n):\n    return n and down(n - 1) * STEP",
        ),
        (
            down(body='    "Down"\n    if n:\n        print(n)\n        down(n - 1)\n'),
            "def down(n):\n    if n > 0:\n        print(f'{n}')\n        down(n - 1)",
            "def down(n):\n    if n > 0:\n        down(n - 1)\n        print(n)",
        ),
        (
            down(body='    "Down"\n    if n:\n        yield n\n        yield from down(n - 1)\n'),
            "def down(n):\n    return [n] + down(n - 1) if n else []",
            "def down(n):\n    return down(n - 1) + [n] if n else []",
        ),
        (
            down("cases=[0, 1, 3], starter='def down(n):\\n    return n and down(n - 1)'"),
            "def down(n):\n    return n and down(n - 1) + 2",
            "def down(n):\n    return n and down(n - 1) + 1",
        ),
    ],
    ids=["any method", "judge", "given", "given text", "printing", "generator", "fix"],
)
def test_each_option_reaches_the_student(text, right, wrong):
    notebook = assign(START + text)
    assert verdicts(notebook)["down"].status == "untried"
    assert verdicts(notebook, down=right)["down"].passed
    assert verdicts(notebook, down=wrong)["down"].status == "wrong"


def returning(result):
    return down("cases=[0, 1], recursion=False", f'    "Down"\n    return {result}\n')


HELPER = "def twice(n):\n    return n and 2 + twice(n - 1)\n"
REFUSED = {
    "crash": (returning("1 / n"), 3, "raises ZeroDivisionError"),
    "hidden crash": (down("cases=[0, 1, 3], hidden=['a']"), 3, "down('a')"),
    "endless recursion": (returning("down(n)"), 3, "never ends"),
    "endless loop": (down(body='    "Down"\n    while True:\n        n += 1\n'), 3, "never ends"),
    "an object": (returning("object()"), 3, "can't be stored"),
    "infinity": (returning("float('inf')"), 3, "can't be stored"),
    "huge": (returning("10**5000"), 3, "can't be stored"),
    "nothing": (returning("None"), 3, "must return its result"),
    "random": (returning("__import__('random').random()"), 3, "vary from run to run"),
    "a case": (down("cases=[range(2)], recursion=False", '    "D"\n    return 1\n'), 3, "the case"),
    "no recursion": (down(body='    "Down"\n    return n\n'), 3, "recursion=False"),
    "no docstring": (down(body="    return n\n"), 3, "docstring"),
    "no cases": (down(""), 3, "needs `cases`"),
    "no brackets": (down().replace("(cases=[0, 1, 3])", ""), 3, "needs `cases`"),
    "cases by position": (down("[0, 1]"), 2, "cases=["),
    "results in cases": (down("cases=[(1, 2)]"), 3, "doesn't fit"),
    "too many": (down("cases=range(201)"), 3, "200 cases"),
    "points": (down("cases=[0, 3], points=-1"), 3, "from 0 to"),
    "unknown option": (down("cases=[0, 3], hint='x'"), 2, "hint"),
    "latex": (down(body=DOWN.replace("Go down", r"$\frac12$")), 3, 'r"""'),
    "starter passes": (
        down("cases=[0, 1, 3], starter='def down(n): return n and down(n - 1) + 2'"),
        3,
        "already passes",
    ),
    "starter's name": (down("cases=[0, 3], starter='def up(n): ...'"), 3, "define `down`"),
    "starter's syntax": (down("cases=[0, 3], starter='def down('"), 3, "SyntaxError"),
    "the kit's id": (down(name="recursive_solver"), 3, "clashes"),
    "the kit's name": (down(name="hanoi"), 3, "clash"),
    "the set-up's name": (down(name="check"), 3, "clashes"),
    "twice": (down() + down(), 9, "clashes with mine.py, line 3"),
    "judge is strict": (down("cases=[0, 3], judge=lambda got, n: got < 0"), 3, "`judge` right"),
    "judge is the model": (
        down("cases=[0, 3], judge=lambda r, n: r == down(n)"),
        3,
        "part of a model answer",
    ),
    "judge is its helper": (
        HELPER
        + down("cases=[3], judge=lambda r, n: r == twice(n)", '    "D"\n    return twice(n)'),
        5,
        "part of a model answer",
    ),
    "given is the model": (
        "def up(n):\n    return down(n)\n" + down("cases=[0, 3], given=up"),
        5,
        "model answer",
    ),
    "the judge uses a model answer that is marked in another way": (
        "task, usual = exercise, {'cases': [0, 3]}\n"
        + down().replace("exercise(cases=[0, 1, 3])", "task(**usual)")
        + down("cases=[0, 3], judge=lambda got, n: got == down(n)", name="twin"),
        10,
        "uses `down`",
    ),
    "the judge uses another exercise's helper": (
        "def go(n):\n    return n and 2 + go(n - 1)\n"
        + down(body=DOWN.replace("down(", "go("))
        + down("cases=[0, 3], judge=lambda got, n: got == go(n)", name="twin"),
        11,
        "uses `go`",
    ),
    "hidden cases share a line with what is given": (
        "STEP, MORE = 2, [(9,), (40,)]\ndef step():\n    return STEP\n"
        + down("cases=[0, 3], hidden=MORE, given=step"),
        6,
        "`MORE`, which holds the hidden cases",
    ),
    "the judge looks hidden cases up": (
        "ALL = {0: 0, 3: 6, 9: 18}\n"
        + down("cases=[0, 3], hidden=[9], judge=lambda got, n: got == ALL[n]"),
        4,
        "`ALL`, which holds the hidden cases",
    ),
    "an id that manual.csv uses": (down(name="adjustment"), 3, "clashes"),
    "syntax": ("x = 1\ndef (", 3, "syntax"),
    "import": ("import no_such_module", 2, "no_such_module"),
    "exit": ("raise SystemExit", 2, "never runs to its end"),
}


@pytest.mark.parametrize(("text", "line", "words"), REFUSED.values(), ids=REFUSED)
def test_a_fault_is_named_with_its_line_and_nothing_is_written(
    tmp_path, monkeypatch, capsys, text, line, words
):
    monkeypatch.setattr("recursion_tutor.diagnosis.problem.MODEL", Budget(steps=100_000))
    Path("mine.py").write_text(START + text)
    command = ["assign", "mine.py", "recursive-solver", "-o", "hw.ipynb", "--key", "key.ipynb"]
    assert main(command) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"hanoi-kit: mine.py, line {line}") and words in message, message
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_a_neighbour_can_serve_the_model_answer_but_not_the_student(capsys):
    Path("my_steps.py").write_text("STEP = 2")
    text = f"{START}from my_steps import STEP\n"
    assign(text + down(body=DOWN.replace("2 +", "STEP +")))
    Path("mine.py").write_text(text + down("cases=[0, 3], judge=lambda got, n: got == STEP * n"))
    assert main(["assign", "mine.py", "-o", "other.ipynb"]) == 2
    assert "imports my_steps, which students lack" in capsys.readouterr().err


def test_a_package_that_no_key_can_carry_stops_assign_but_not_marking(capsys):
    Path("my_package.py").write_text("STEP = 2")
    assign(f"{START}from my_package import STEP\n" + down(body=DOWN.replace("2 +", "STEP +")))
    Path("my_package").mkdir()
    Path("my_package.py").rename("my_package/__init__.py")
    assert main(["assign", "mine.py", "-o", "other.ipynb"]) == 2
    assert "can't carry the package my_package" in capsys.readouterr().err
    assert list(read_assignment(Path("hw.ipynb"), [Path("mine.py")]).points) == ["down"]


@pytest.mark.parametrize(("text", "words"), [(None, "no file"), ("x = 1", "no function with")])
def test_a_file_with_no_exercises(capsys, text, words):
    if text:
        Path("mine.py").write_text(text)
    assert main(["assign", "mine.py", "-o", "hw.ipynb"]) == 2 and words in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_is_read_or_explained(capsys, encoding):
    text = MINE.replace("Dashes", "Tirets é")
    clean = assign(text)
    Path("mine.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    status = main(["assign", "mine.py", "-o", "hw.ipynb", "--force"])
    if encoding == "utf-8-sig":
        assert status == 0 and json.loads(Path("hw.ipynb").read_bytes()) == clean
    else:
        assert status == 2 and "Save the file as UTF-8" in capsys.readouterr().err


def test_under_a_judge_the_model_answer_may_give_another_right_result_next_time():
    text = START + down("cases=[0, 3], judge=lambda got, n: got >= 2 * n")
    Path("mine.py").write_text(text)
    assert main(["assign", "mine.py", "-o", "quiz.ipynb"]) == 0
    Path("mine.py").write_text(text.replace("2 +", "30 +"))
    assert list(read_assignment(Path("quiz.ipynb"), [Path("mine.py")]).points) == ["down"]


def test_the_solvers_source_is_off_in_an_assignment():
    names = run(assign(MINE, "recursive-solver"))
    assert "def " not in str(names["show_source"](names["solve_recursive"]))


@pytest.mark.parametrize(("more", "warns"), [("sum-to", False), ("top-disk", True)])
def test_replacing_a_file_that_had_other_exercises_gets_a_warning(capsys, more, warns):
    for last in "sum-to", more:
        assert main(["assign", "deepest-stack", last, "-o", "hw.ipynb", "--force"]) == 0
    assert ("new name" in capsys.readouterr().err) == warns
