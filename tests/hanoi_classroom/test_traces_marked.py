"""An instructor's `trace` exercise, from the file to the marks."""

import json
from pathlib import Path

import pytest

from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import assign, filled
from tests.hanoi_classroom.helpers import needs_sandbox, read_csv
from tools.nbgrader_course import nbgrader

MINE = '''
from hanoi_kit import exercise

@exercise(cases=[2], trace=True)
def zigzag(n):
    """Zigzag

    Write out the calls of `zigzag(2)`."""
    return 7 if n < 1 else zigzag(n - 2) - 3 * zigzag(n - 1)
'''
LINES = ["zigzag(2) -> 49", " zigzag(0) -> 7", " zigzag(1) -> -14", "  zigzag(-1) -> 7"]
LINES += ["  zigzag(0) -> 7"]
RIGHT = "\n".join(LINES)
SWAPPED = "\n".join([LINES[0], *LINES[2:], LINES[1]])
BY_CODE = """
def lines(n, margin=""):
    below = lines(n - 2, margin + " ") + lines(n - 1, margin + " ") if n > 0 else ""
    return f"{margin}zigzag({n}) -> {zigzag(n)}\\n" + below

zigzag_calls = lines(2)
"""
WORK = {  # each with its mark, or None if a person has to give one
    "right": (f'zigzag_calls = """\n{RIGHT}\n"""', 3),
    "stripped": (f'mine = """\n{RIGHT}\n"""\nzigzag_calls = mine.strip()', 3),
    "swapped": (f'zigzag_calls = """\n{SWAPPED}\n"""', 0),
    "tracer": ("from hanoi_kit import trace\nzigzag_calls = trace(zigzag, 2).outline()", 0),
    "coded": (BY_CODE, 0),
    "joined": (f'zigzag_calls = "\\n".join({LINES})', None),
    "garbled": (f'zigzag_calls = """\n{RIGHT.replace("(-1)", "(-1")}\n"""', None),
    "untouched": (None, 0),
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(notebook, place, students=WORK):
    for student in students:
        path, source = Path(place.format(student)), WORK[student][0]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(filled(notebook, zigzag=source) if source else notebook))


@pytest.mark.parametrize(
    "sandbox",
    [
        pytest.param("bubblewrap", marks=needs_sandbox),
        pytest.param("webassembly", marks=pytest.mark.slow),
    ],
)
def test_only_an_outline_that_is_written_out_earns_marks(sandbox):
    notebook = assign(MINE, "--key", "in/key.ipynb")
    assert "def zigzag" in str(notebook) and "-14" not in str(notebook)
    hand_in(notebook, "in/{}.ipynb")
    options = ["--exercises", "mine.py", "--sandbox", sandbox]
    assert main(["grade", "hw.ipynb", "in", "-o", "out", *options]) == 0
    marks = {row["student"]: row["zigzag"] for row in read_csv(Path("out/grades.csv"))}
    wanted = {student: "" if mark is None else str(mark) for student, (_, mark) in WORK.items()}
    assert marks == wanted | {"key": "3"}
    pages = {path.stem: path.read_text("utf-8") for path in Path("out/feedback").glob("*.html")}
    assert "before its turn" in pages["swapped"] and "<svg" in pages["swapped"]
    assert "made by code" in pages["tracer"] and "made by code" in pages["coded"]


def test_the_key_passes_with_objects_and_with_helpers_that_come_later():
    text = """
        from dataclasses import dataclass
        from hanoi_kit import exercise

        @dataclass
        class Box:
            inner: object = None

        @exercise(cases=[Box(Box()), None], trace=True, given=Box)
        def outside(box):
            "Boxes"
            return 1 + inside(box) if isinstance(box, Box) else 0

        def inside(box):
            return outside(box.inner)
    """
    assign(text, "--key", "in/key.ipynb")
    assert "inside(Box(None)) -> 0" in Path("in/key.ipynb").read_text("utf-8")
    assert main(["grade", "hw.ipynb", "in", "-o", "out", "--exercises", "mine.py"]) == 0
    assert read_csv(Path("out/grades.csv"))[0]["total"] == "3"


def test_a_function_that_has_changed_since_assign_is_refused(capsys):
    hand_in(assign(MINE), "in/{}.ipynb", ["right"])
    Path("mine.py").write_text(MINE.replace("7", "8"))
    assert main(["grade", "hw.ipynb", "in", "-o", "out", "--exercises", "mine.py"]) == 2
    assert "different outline" in capsys.readouterr().err


@pytest.mark.slow
def test_nbgrader_gives_the_same_marks(tmp_path):
    assign(MINE, "--nbgrader", "course")
    nbgrader(tmp_path / "course", "generate_assignment", "hw")
    released = Path("course/release/hw/hw.ipynb").read_text("utf-8")
    assert "-14" not in released
    students = ["right", "swapped", "tracer"]
    hand_in(json.loads(released), "course/submitted/{}/hw/hw.ipynb", students)
    nbgrader(tmp_path / "course", "autograde", "hw")
    nbgrader(tmp_path / "course", "export")
    marks = {row["student_id"]: float(row["score"]) for row in read_csv(Path("course/grades.csv"))}
    assert marks == {student: WORK[student][1] for student in students}
