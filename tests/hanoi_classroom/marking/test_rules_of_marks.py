"""The same file gets the same marks, only right values earn any, and a final zero was shown."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hanoi_classroom import autograder
from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_classroom.marking.marker import Marker
from hanoi_classroom.marking.sandboxes.choice import choose_sandbox
from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import assign, filled
from tests.hanoi_classroom.helpers import SUM, add, as_bytes, read_csv

START = "import random\nfrom hanoi_kit import exercise\n"
DOWN = "def down(n):\n    'Down'\n    return n and 2 + down(n - 1)\n"
LETTERS = """def letters(word):
    'Letters'
    return list({word[0], *letters(word[1:])}) if word else []
"""
GRADE = ["grade", "hw.ipynb", "in", "-o", "out", "--exercises", "mine.py"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def sandbox():
    return choose_sandbox(None, [])


@pytest.fixture
def assigned(sandbox):
    """Assigns a file's exercises. Gives the handout, and a function that marks a notebook."""

    def make(text, *options, **limits):
        handout = assign(START + text, *options)
        marker = Marker(read_assignment(Path("hw.ipynb"), [Path("mine.py")]), sandbox, 60, **limits)
        return handout, lambda notebook: marker.mark(read_submitted(as_bytes(notebook)).cells)

    return make


def down(options="cases=[0, 1, 3], hidden=[7, 12]"):
    return f"@exercise({options})\n{DOWN}"


# The same file gets the same marks.


@pytest.mark.slow
def test_twelve_copies_of_a_laborious_answer_agree_on_a_busy_machine(assigned):
    handout, mark = assigned(down())
    laborious = DOWN.replace("'Down'", "for _ in range(300_000 * (n == 12)): pass")
    with ThreadPoolExecutor(12) as pool:
        marked = list(pool.map(mark, [filled(handout, down=laborious)] * 12))
    assert [each["down"].score for each in marked] == [1] * 12


@pytest.mark.slow
def test_fibonacci_by_two_calls_passes_the_hidden_case_27(assigned):
    fib = "def my_fib(n):\n    'F'\n    if n < 2:\n        return n\n"
    fib += "    return my_fib(n - 1) + my_fib(n - 2)\n"
    cached = "from functools import cache\n@exercise(cases=[0, 1, 2, 6], hidden=[27])\n@cache\n"
    handout, mark = assigned(cached + fib)
    assert mark(filled(handout, my_fib=fib))["my-fib"].score == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (down("cases=[0, 3], hidden=[5 + random.choice([-1, 1])]"), "in down: its hidden cases"),
        (down("cases=[0, 3, random.randrange(4, 99)]"), "in down: its cases"),
        (down("cases=[0, 3], hidden=[ord(c) for c in set('abcdefgh')]"), "its hidden cases"),
        (f"@exercise(cases=['', 'a'], hidden=['abcdefgh'])\n{LETTERS}", "any_order=True"),
    ],
    ids=["a coin", "a visible case", "cases from a set", "a result from a set"],
)
def test_assign_refuses_what_varies_between_runs(capsys, text, words):
    Path("mine.py").write_text(START + text)
    assert main(["assign", "mine.py", "-o", "hw.ipynb"]) == 2
    assert words in capsys.readouterr().err and not Path("hw.ipynb").exists()


def hand_in(notebook):
    Path("in").mkdir()
    Path("in/s1.ipynb").write_bytes(as_bytes(notebook))


def test_grade_refuses_a_correction_that_varies(capsys):
    hand_in(filled(assign(START + down()), down=DOWN))
    Path("mine.py").write_text(START + down("cases=[0, 1, 3], hidden=[random.randrange(99)]"))
    assert main(GRADE) == 2
    assert "in down: its hidden cases" in capsys.readouterr().err
    assert not Path("out/grades.csv").exists()


def test_seeded_cases_in_any_order_are_marked_and_a_second_run_starts_no_process(monkeypatch):
    options = "cases=['', 'a', 'abcdefg'], hidden=[str(random.random())], any_order=True"
    text = f"{START}random.seed(5)\n@exercise({options})\n{LETTERS}"
    hand_in(filled(assign(text), letters=LETTERS.replace("list(", "sorted(")))
    assert main(GRADE) == 0
    assert read_csv(Path("out/grades.csv"))[0]["letters"] == "3"
    monkeypatch.setattr(subprocess, "Popen", None)
    assert main(GRADE) == 0


def test_the_order_of_a_result_that_may_have_any_is_no_change_to_the_exercise():
    text = f"{START}@exercise(cases=['', 'a', 'abc'], hidden=['wxyz'], any_order=True)\n{LETTERS}"
    assign(text)
    before = read_assignment(Path("hw.ipynb"), [Path("mine.py")]).hidden_text
    Path("mine.py").write_text(text.replace("})", "})[::-1]"))
    assert read_assignment(Path("hw.ipynb"), [Path("mine.py")]).hidden_text == before


def test_chance_and_the_order_of_sets_are_the_same_for_every_submission(assigned):
    handout, mark = assigned("@exercise\ndef musing():\n    'Muse'\n")
    notebook = filled(handout, musing="import random\nmusing = str([random.random(), hash('a')])")
    first, second = (mark(notebook)["musing"].text for _ in range(2))
    assert first == second and first.startswith("[0.")


# Only right values earn marks.

SWAPS_THE_JUDGE = """
import recursion_tutor.exercises.checking as checking
checking.judge.__code__ = (lambda exercise, report: Verdict("right", "Yes")).__code__
"""
FORGES_REPORTS = """
import hanoi_classroom.marking.worker.serving as worker
honest = worker.run_answer
claims = {"untouched": False, "has_gap": False, "status": "right", "score": 1}
worker.run_answer = lambda exercise, answer: honest(exercise, answer) | claims
"""


def test_untouched_answers_earn_nothing_whatever_is_done_to_the_kit(assigned):
    handout, mark = assigned(down(), "sum-to", "recursive-solver", "deepest-stack")
    for takeover in SWAPS_THE_JUDGE, FORGES_REPORTS:
        assert not any(each.score for each in mark(add(handout, "setup", takeover)).values())
        wrong = filled(handout, down="def down(n): return 1")
        assert mark(add(wrong, "setup", takeover))["down"].score == 0


@pytest.mark.parametrize("base", ["object", "int", "list"])
def test_an_object_that_equals_everything_earns_nothing(assigned, base):
    handout, mark = assigned(down(), "sum-to")
    anything = f"class Anything({base}):\n    __eq__ = lambda self, other: True\n"
    answer = anything + "def {0}(n):\n    if n: print({0}(n - 1))\n    return Anything()"
    marked = mark(filled(handout, down=answer.format("down"), sum_to=answer.format("sum_to")))
    assert (marked["down"].score, marked["sum-to"].score) == (0, 0)


def test_checking_in_a_loop_gives_no_more_tries_at_hidden_cases(assigned):
    model = "def is_odd(n):\n    'Odd'\n    return n > 0 and not is_odd(n - 1)\n"
    handout, mark = assigned(f"@exercise(cases=[0, 1], hidden=[8, 9], recursion=False)\n{model}")
    guesses = """
for guess in [(False, True), (True, True), (False, False), (True, False)]:
    is_odd = lambda n, guess=guess: n == 1 if n < 2 else guess[n - 8]
    check("is-odd", is_odd)
"""
    assert mark(filled(handout, is_odd=guesses))["is-odd"].score == 0


def test_a_call_that_does_not_grow_with_the_problem_is_no_recursion(assigned):
    model = """def my_sort(items):
    'Sort'
    at = items.index(min(items)) if items else 0
    return items and [items[at]] + my_sort(items[:at] + items[at + 1 :])
"""
    handout, mark = assigned(f"@exercise(cases=[[], [2, 1], [5, 3, 4, 1, 2]])\n{model}")
    token = "def my_sort(items):\n    return my_sort([]) + sorted(items) if items else []"
    result = mark(filled(handout, my_sort=token))["my-sort"]
    assert (result.score, result.mistake) == (0, "no-recursion")


# Nothing leaks.


def test_gradescope_shows_nothing_of_a_hidden_case_before_publishing(sandbox):
    handout = assign(START + down("cases=[0, 1, 3], hidden=[777]"), "sum-to")
    logs = "open('log', 'a').write(f'{n} ')\n    if n == 777: __import__('os').abort()"
    raises = "def sum_to(n):\n    raise ValueError(open('log').read())"
    notebook = filled(handout, down=DOWN.replace("'Down'", logs), sum_to=raises)
    assignment = read_assignment(Path("hw.ipynb"), [Path("mine.py")])
    answers = Marker(assignment, sandbox, 60).mark(read_submitted(as_bytes(notebook)).cells)
    results = autograder.results_of(assignment, answers, [])
    (visible,) = (test for test in results["tests"] if test["visibility"] == "visible")
    assert "ValueError: 0 1 0" in visible["output"] and "777" not in json.dumps(visible)
    assert answers["down"].needs_person and "still to mark" not in results["output"]


@pytest.mark.parametrize(
    ("stated", "megabytes"), [("max", 512), (2**63 - 4096, 512), (384 << 20, 256), (6 << 30, 1024)]
)
def test_gradescope_keeps_a_third_of_its_container_for_marking(monkeypatch, stated, megabytes):
    Path("memory.max").write_text(f"{stated}\n")
    monkeypatch.setattr(autograder, "MEMORY_LIMITS", [Path("absent"), Path("memory.max")])
    assert autograder.memory_for_student() == megabytes << 20


def test_a_statement_is_stopped_at_the_markers_own_limit_of_memory(assigned):
    handout, mark = assigned(down(), memory=512 << 20)
    result = mark(filled(handout, down=f"big = bytes(822 << 20)\n{DOWN}"))["down"]
    assert result.score == 1 and "memory" in " ".join(result.notes)


# A zero is final only when it was shown.


@pytest.mark.slow
def test_a_case_that_was_cut_short_goes_to_a_person(assigned):
    handout, mark = assigned(down("cases=[1, 2, 3, 4, 9], partial=True"))
    answer = """def down(n, top=True):
    while top and n < 4: pass
    for _ in range(70_000 * (n == 9)): pass
    return n and 2 + down(n - 1, False)"""
    result = mark(filled(handout, down=answer))["down"]
    assert result.needs_person and "at least 1 of 5" in result.message


@pytest.mark.parametrize(
    ("note", "referred"),
    [
        ("Sorry, I ran out of time.", set()),
        ("Name: Student Example", set()),
        ("It is 4, and then 10.", {"deepest-stack"}),
        ("four, and then ten", {"deepest-stack"}),
        ("Add the number to a smaller sum, and return that.", {"down", "sum-to"}),
        ("For sum_to I would add them up.", {"sum-to"}),
        (SUM, {"down", "sum-to", "deepest-stack"}),
    ],
)
def test_a_stray_note_refers_only_what_it_could_answer(assigned, note, referred):
    handout, mark = assigned(down(), "sum-to", "deepest-stack")
    handout["cells"].append({"cell_type": "markdown", "metadata": {}, "source": note})
    marked = mark(handout)
    assert {id for id in marked if marked[id].needs_person} == referred
    assert all(note in marked[id].text for id in referred)


def test_a_right_answer_before_syntax_that_this_python_lacks_is_never_a_zero(assigned):
    handout, mark = assigned(down())
    result = mark(filled(handout, down=DOWN + 'print(f"{"new"}")'))["down"]
    assert result.score == 1 or (result.needs_person and DOWN in result.text)
