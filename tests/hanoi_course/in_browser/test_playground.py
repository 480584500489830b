import pytest

from hanoi_course.exercises.notes import Note
from hanoi_course.in_browser.playground import examine
from hanoi_course.website.playground_examples import EXAMPLES

FACT = "def fact(n):\n    return 1 if n == 0 else n * fact(n - 1)\n"
SOLVER = """\
def hanoi(n, source, spare, target):
    if n:
        hanoi(n - 1, source, target, spare)
        move(source, target)
        hanoi(n - 1, spare, source, target)

def move(source, target):
    print(source, "->", target)
"""


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (FACT, " >>> fact(n=3) "),
        (FACT, "print(fact(*[3]))"),
        ("\n".join(f"  {line}" for line in FACT.splitlines()), "fact(3)"),
        (f"from functools import cache\n@cache\n{FACT}", "fact(3)"),
        (f"{FACT}three = 3\nprint(fact(-1))\ninput()", "fact(three)"),
        ("class T:\n    def f(self, n):\n        return n and n + self.f(n - 1)", "T().f(3)"),
    ],
)
def test_a_call_is_traced_as_people_type_it(code, call):
    traced = examine(code, call, "trace")
    assert (traced.result, traced.calls) == (6, 4)


@pytest.mark.parametrize(
    ("code", "call", "task", "words"),
    [
        ("", "", "trace", "no function"),
        ("def f(n)\n    return 1", "", "solver", "line 1"),
        ("def f(n):\n    n += 1\nreturn n", "", "solver", "line 3"),
        (">>> def f(): pass", "", "trace", "Take out the `>>>`"),
        (f"import no_such_library\n{FACT}", "fact(1)", "trace", "standard library"),
        (FACT, "", "trace", "`fact(n)`"),
        (FACT, "fact 3", "trace", "`fact(n)`"),
        (FACT, "fakt(3)", "trace", "defines `fact`"),
        (FACT, "fact(1 / 0)", "trace", "ZeroDivisionError"),
        (f"{FACT}n = 1", "n(1)", "trace", "does not call a function"),
        (FACT, "", "doctests", "no doctests"),
        (FACT, "", "backwards", "Keep the name"),
    ],
)
def test_a_slip_is_explained(code, call, task, words):
    note = examine(code, call, task)
    assert isinstance(note, Note) and words in note.message


def test_the_examples_have_the_bugs_that_their_titles_promise():
    tasks = [(each["code"], each["task"].replace("trace", "doctests")) for each in EXAMPLES]
    statuses = [examine(code, "", task).status for code, task in tasks]
    assert statuses == ["wrong" if "bug" in each["title"] else "right" for each in EXAMPLES]


def test_the_solver_is_not_taken_for_its_helper_and_a_deleted_helper_has_gone():
    assert examine(SOLVER, "fib(4)", "solver").passed
    assert examine(SOLVER.partition("def move")[0], "", "solver").status == "crashed"


def test_every_functions_doctests_count():
    code = 'def one():\n    """\n    >>> one()\n    1\n    """\n    return 1\n'
    assert examine(code, "", "doctests").passed
    assert not examine(code + code.replace("one", "two")[:-2] + "2", "one()", "doctests").passed
