"""A course's homework as it is: doctests, objects, work in place, `forbid` and `files`."""

import json
import shutil
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_course.exercises import learner
from hanoi_course.exercises.catalog import ADDED
from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import assign, filled, run
from tests.hanoi_classroom.helpers import add, grade, needs_sandbox, page, read_csv

PROBLEMS = Path(__file__).with_name("problem_set.txt").read_text("utf-8")
SHELF = {"shelf/a.txt": "one two", "shelf/low/b.txt": "three", "shelf/low/c.txt": "four five"}
START = "from hanoi_kit import exercise\n"

# Each is wrong, and its verdict must have these words.
WRONG = {
    "digit_chain": (
        "def digit_chain(n):\n    s = ()\n"
        "    while n: n, s = n // 10, Link(n % 10, s)\n    return s",
        "without recursion",
    ),
    "map_in_place": (
        "def map_in_place(f, s):\n    return s and Link(f(s.first), map_in_place(f, s.rest))",
        "uses `Link`",
    ),
    "prune": (
        "def prune(t, d):\n    t.branches = t.branches if d else []\n"
        "    for b in t.branches: prune(b, 0)",
        "misses a hidden case",
    ),
    "halvings": ("def halvings(n):\n    while True:\n        yield n\n        n //= 2", "without"),
    "repeated": ("def repeated(f, times):\n    return f", "gave `2`, but it should give `16`"),
    "hourglass": (
        "def hourglass(n):\n    print('* ' * n)\n    if n: hourglass(n - 1); print('* ' * n)",
        "but it should give `* *`, ` *`",
    ),
    "depth_of": (
        "def depth_of(t):\n    if t == '>': raise Unbalanced(t)\n"
        "    return len(t) and 1 + depth_of(t[1:-1])",
        "should raise `Unbalanced: <`",
    ),
    "any_leaf": ("def any_leaf(t):\n    return t", "One right result"),
    "anagrams": (
        "from itertools import permutations as every\n"
        "def anagrams(w):\n    return list({''.join(each) for each in every(w)})",
        "uses `permutations`",
    ),
    "total_of": (
        "def rest(items):\n    return [each for each in items]\n"
        "def total_of(items):\n    return 6 if rest(items) else 0",
        "`rest` uses a comprehension",
    ),
    "weigh": ("def weigh(p):\n    return p.weight + weigh(p.inside[0])", "IndexError"),
    "mirror": ("def mirror(items, start):\n    return items[::-1]", "should leave"),
    "words_in": ("def words_in(path):\n    return 2", "should return `5`"),
    "chain_length": (
        "def chain_length(s):\n    def go(s):\n        return 1 + go(s.rest) if s else 0\n"
        "    return go(s)",
        "`go` calls itself",
    ),
}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("homework")):
        write(SHELF)
        Path("shelf/bare").mkdir()
        assign(PROBLEMS, "--key", "key.ipynb", "--nbgrader", "course", "--gradescope", "auto.zip")
    return folder


@pytest.fixture
def notebook(handed_out):
    return json.loads((handed_out / "hw.ipynb").read_bytes())


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learner, "record", learner.Record())


def with_answers(notebook, **answers):
    return filled(json.loads(json.dumps(notebook)), **answers)


def marked(folder, submissions, *options):
    shutil.copy(folder / "hw.ipynb", "hw1.ipynb")
    write({f"in/{name}.ipynb": json.dumps(each) for name, each in submissions.items()})
    return grade(Path(), "--exercises", folder / "mine.py", "--time-limit", "90", *options)


@pytest.mark.parametrize(
    "sandbox", [pytest.param("bubblewrap", marks=needs_sandbox), "webassembly"]
)
def test_the_key_gets_every_point_and_wrong_answers_none(handed_out, notebook, sandbox):
    key = json.loads((handed_out / "key.ipynb").read_bytes())
    wrong = with_answers(notebook, **{name: code for name, (code, _) in WRONG.items()})
    rows = marked(handed_out, {"key": key, "wrong": wrong}, "--sandbox", sandbox)
    assert rows["key"]["total"] == rows["key"]["possible"] == "48"
    assert rows["wrong"]["total"] == "0" and not read_csv(Path("out/manual.csv"))
    for _, words in WRONG.values():
        assert max(words.split("`"), key=len).replace("<", "&lt;") in page(Path(), "wrong")


def test_the_students_own_check_says_the_same(notebook):
    run(with_answers(notebook, **{name: code for name, (code, _) in WRONG.items()}))
    for name, (_, words) in WRONG.items():
        verdict = learner.record.verdicts[name.replace("_", "-")]
        assert verdict.passed if name in ("prune", "depth_of") else words in verdict.message


def test_nothing_secret_is_in_the_notebook(notebook):
    text = json.dumps(notebook)
    for secret in "90817", "Tree(41", ", 41", "<<<>>", "[77", "n // 10", "shorter", "-1 - start":
        assert secret not in text


def test_doctests_are_a_code_block_in_a_prompt_that_keeps_its_sentences(notebook):
    prompts = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    assert "Exercise: Digit chain" in prompts["digit-chain-prompt"]
    assert "most\nsignificant one first.\n\n```python\n>>> digit" in prompts["digit-chain-prompt"]
    assert list(prompts).index("with-key-check") < list(prompts).index("keys-of-prompt")
    assert [prompts[f"{id}-prompt"].count("```") for id in ("repeated", "prune")] == [2, 2]


def test_nbgraders_hidden_tests_pass_the_key_and_catch_a_miss(handed_out):
    source = json.loads((handed_out / "course/source/hw/hw.ipynb").read_bytes())
    for cell in source["cells"]:
        cell["source"] = "".join(cell["source"]).replace("display(verdict)", "seen.append(verdict)")
    source["cells"].insert(0, {"cell_type": "code", "metadata": {}, "source": "seen = []"})
    assert [each.passed for each in run(source)["seen"]] == [True] * 16
    misses = with_answers(source, prune=WRONG["prune"][0], depth_of=WRONG["depth_of"][0])
    assert [each.mistake for each in run(misses)["seen"] if not each.passed] == ["hidden-case"] * 2


def test_gradescope_gets_the_files(handed_out):
    zipfile.ZipFile(handed_out / "auto.zip").extractall()
    found = read_assignment(Path("assignment.ipynb"), [Path("exercises/1/mine.py")])
    assert set(found.exercises["words-in"].files) >= {*SHELF, "shelf/bare"}


def test_a_students_files_are_kept_and_cannot_spoil_a_check(handed_out):
    write({"shelf/a.txt": "my own three", "shelf/notes.txt": "mine"})
    run(json.loads((handed_out / "key.ipynb").read_bytes()))
    assert Path("shelf/a.txt").read_text() == "my own three"
    assert Path("shelf/low/b.txt").read_text() == "three"
    assert all(each.passed for each in learner.record.verdicts.values())


def test_a_class_that_is_not_defined_yet_is_not_the_answers_fault(notebook):
    names = run(notebook)
    del names["Node"]
    exec("def with_key(node, key): return node.key", names)
    assert learner.check("with-key", names["with_key"]).mistake == "cell-not-run"


@needs_sandbox
def test_marks_follow_the_answer_as_it_stands(handed_out, notebook):
    key = json.loads((handed_out / "key.ipynb").read_bytes())
    draft = "def add(items):\n    return sum(items)\ndef total_of(items):\n    return add(items)"
    scratch = "range = set = 3\nopen('shelf/a.txt', 'w').close()"
    drafted = add(key, "total-of-prompt", draft)
    keys = "def keys_of(n):\n    return keys_of(n.left) + [n.key] + keys_of(n.right) if n else []"
    rows = marked(
        handed_out,
        {
            "drafted": drafted,
            "scratch": add(with_answers(key, anagrams=""), "setup", scratch),
            "partner": with_answers(notebook, keys_of=keys),
        },
    )
    assert rows["drafted"]["total"] == "48" and rows["scratch"]["total"] == "45"
    [row] = [row for row in read_csv(Path("out/manual.csv")) if row["student"] == "partner"]
    assert row["exercise"] == "keys-of"


def one(options, doc, body, above=""):
    return (
        f'{START}{above}\n@exercise({options})\ndef f(n):\n    """F\n\n    {doc}"""\n    {body}\n'
    )


ANY = "recursion=False"
REFUSED = {
    "a wrong doctest": (
        one(ANY, ">>> f(1)\n    3", "return 2"),
        "gave `2`, but it should give `3`",
    ),
    "a wrong hidden one": (
        one(f"{ANY}, hidden='>>> f(2)\\n3'", ">>> f(1)\n    2", "return 2"),
        "hidden case",
    ),
    "bad layout": (one(ANY, ">>>f(1)\n    >>> f(1)\n    2", "return 2"), "can't be read"),
    "a secret helper": (
        one(ANY, ">>> f(two())\n    2", "return two()", "def two(): return 2"),
        "`two`, so students need it",
    ),
    "a hidden name": (
        one(f"{ANY}, hidden='>>> f(BIG)\\n2'", ">>> f(1)\n    2", "return 2", "BIG = 99"),
        "`BIG`, so students need it",
    ),
    "hidden doctests that are given": (
        one(f"{ANY}, hidden=H", ">>> f(A)\n    2", "return 2", "A, H = 1, '>>> f(9)\\n2'"),
        "holds the hidden cases",
    ),
    "a class that is not given": (
        one(f"{ANY}, cases=[1]", "", "return Box()", "class Box: pass"),
        "`given` classes",
    ),
    "a function in a case": (one(f"{ANY}, cases=[abs]", "", "return 1"), "A doctest can"),
    "its own rule": (one(f"{ANY}, cases=[1], forbid='abs'", "", "return abs(n)"), "own rule"),
    "a syntax tree's name": (one("cases=[1], forbid=['While']", "", "return 1"), "can't take"),
    "an operator": (one("cases=[1], forbid=['**']", "", "return 1"), "can't take"),
    "an unlisted file": (one(f"{ANY}, cases=['d/a']", "", "return open(n).read()"), "`files`"),
    "a missing file": (one("cases=[1], files=['e']", "", "return 1"), "no e beside"),
    "a file outside": (one("cases=[1], files=['../d']", "", "return 1"), "in this file's folder"),
    "a whole path": (one("cases=[1], files=[__file__ + '/..']", "", "return 1"), "file's folder"),
    "the exercises' own file": (one("cases=[1], files=['mine.py']", "", "return 1"), "answers"),
    "a large file": (one("cases=[1], files=['large']", "", "return 1"), "500,000 bytes"),
    "a folder's order": (
        one(f"{ANY}, cases=['d'], files=['d']", "", "return next(os.walk(n))[2]", "import os"),
        "any_order",
    ),
    "the kit's solver": (
        one(
            f"{ANY}, cases=[2]",
            "",
            "return len(list(go(n)))",
            "from hanoi_kit import solve_recursive as go",
        ),
        "kit's own",
    ),
    "a method": (
        f"{START}class T:\n    @exercise\n    def f(self):\n        '>>> T().f()'",
        "can't be a method",
    ),
}


@pytest.mark.parametrize(("text", "words"), REFUSED.values(), ids=REFUSED)
def test_what_would_fail_a_right_answer_or_leak_is_refused(capsys, text, words):
    write({"mine.py": text, "d/a": "1", "d/b": "2", "large": "x" * 500_001})
    assert main(["assign", "mine.py", "-o", "hw.ipynb"]) == 2
    assert words in capsys.readouterr().err and not Path("hw.ipynb").exists()


ACCEPTED = {
    "a neighbour": one(f"{ANY}, cases=[1]", "", "return STEP", "from near_steps import STEP"),
    "a module that travels": one(
        f"{ANY}, cases=[1], files='far_steps.py', given='import far_steps'",
        "",
        "return far_steps.STEP",
    ),
    "an id of the kit's": one(f"{ANY}, cases=[1]", "", "return n").replace(
        "def f(", "def flatten("
    ),
    "a result of None": one(f"{ANY}, cases=[1], hidden=[0]", "", "return n or print('no')"),
}


@needs_sandbox
@pytest.mark.parametrize("text", ACCEPTED.values(), ids=ACCEPTED)
def test_whatever_is_accepted_its_key_passes(text):
    write({"near_steps.py": "from far_steps import STEP", "far_steps.py": "STEP = 2"})
    assign(text, "--key", "key.ipynb")
    key = json.loads(Path("key.ipynb").read_bytes())
    assert marked(Path(), {"key": key})["key"]["total"] == "3" and not ADDED


@pytest.mark.parametrize("word", ["sum-to", "02"])
def test_an_id_clashes_with_the_kits_in_one_assignment(capsys, word):
    write({"mine.py": one(f"{ANY}, cases=[1]", "", "return n").replace("def f(", "def sum_to(")})
    assert main(["assign", "mine.py", word, "-o", "hw.ipynb"]) == 2
    assert "clashes" in capsys.readouterr().err


@pytest.mark.parametrize("change", [("f(1)", "f(2)"), ("'abs'", "'min'"), ("['d']", "[]")])
def test_grade_refuses_a_file_whose_terms_have_changed(change):
    write({"d/a": "1"})
    text = one(f"{ANY}, forbid='abs', files=['d']", ">>> f(1)\n    2", "return 2")
    assign(text)
    write({"mine.py": text.replace(*change)})
    with pytest.raises(ValueError, match="has a different"):
        read_assignment(Path("hw.ipynb"), [Path("mine.py")])


NIL = "class Nil: pass\nnil = Nil()\nclass Pair:\n    def __init__(self, rest): self.rest = rest\n"
NIL += "def pairs(n): return Pair(pairs(n - 1)) if n else nil"
COUNT = "return 1 + f(n.rest) if isinstance(n, Pair) else 0"
DOWN = one("", ">>> f(0), f(2)\n    (0, 2)\n    >>> f(n=9)\n    9", "return n and 1 + f(n - 1)")
OTHER_STYLES = {
    "an end known by is": (
        one("cases=[pairs(0), pairs(3)], given=pairs", "", COUNT, NIL),
        "def f(p): return 0 if p is nil else 1 + f(p.rest)",
    ),
    "a cache": (DOWN, "from functools import cache\n@cache\ndef f(n): return n and f(n - 1) + 1"),
    "an accumulator": (DOWN, "def f(n, done=0): return f(n - 1, done + 1) if n else done"),
    "an inner helper": (
        DOWN,
        "def f(n):\n def go(i): return go(i + 1) if i < n else i\n return go(0)",
    ),
    "a lambda": (DOWN, "f = lambda n: n and 1 + f(n - 1)"),
    "a full memo": (
        DOWN,
        "m = {0: 0}\ndef f(n):\n if n not in m: m[n] = f(n - 1) + 1\n return m[n]\nf(20)",
    ),
}


@pytest.mark.parametrize(("text", "answer"), OTHER_STYLES.values(), ids=OTHER_STYLES)
def test_a_right_answer_in_another_style_is_right(monkeypatch, text, answer):
    monkeypatch.setattr("hanoi_classroom.assign.assigning.refuse_unsteady", lambda own: None)
    run(filled(assign(text), f=answer))
    assert learner.record.verdicts["f"].passed
