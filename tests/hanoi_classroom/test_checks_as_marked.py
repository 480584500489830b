"""What `grade` reads in an answer's source, the check reads too: in a kernel and in a script."""

import json
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest

from hanoi_classroom.assign.for_script import as_script
from hanoi_kit.cli import main
from tests.hanoi_classroom.assign.own import assign, filled
from tests.hanoi_classroom.helpers import read_csv

MINE = '''
from hanoi_kit import exercise

@exercise(cases=[0, 1, 4], forbid=["for", "sum", "recursion"])
def pile(n):
    """A pile

    Add up to `n`."""
    return n * (n + 1) // 2

@exercise(cases=[1], trace=True)
def down(n):
    """Down

    Write the calls."""
    return n and down(n - 1)
'''
RIGHT = {
    "pile": "def pile(n):\n    return (n * n + n) // 2",
    "down": 'down_calls = """\ndown(1) -> 0\n    down(0) -> 0\n"""',
}
LOOP = "def pile(n):\n    return len([0 for i in range(n + 1) for _ in range(i)])"
TABLE = "PILES = [n * (n + 1) // 2 for n in range(9)]\n"
HALVED = "def pile(n):\n    return half(n * n + n)"
WORK = {  # the exercise, the answer, and whether it earns the marks
    "plain": ("pile", RIGHT["pile"], True),
    "loop": ("pile", LOOP, False),
    "table": ("pile", f"{TABLE}def pile(n):\n    return PILES[n]", False),
    "unused-table": ("pile", TABLE + RIGHT["pile"], True),
    "bound-method": ("pile", f"{TABLE}pile = PILES.__getitem__", False),
    "replaced-draft": ("pile", f"{LOOP}\n{RIGHT['pile']}", True),
    "helper": ("pile", f"def half(n):\n    return n // 2\n{HALVED}", True),
    "deleted-helper": ("pile", HALVED, False),
    "renamed": ("pile", RIGHT["pile"].replace("pile", "heap"), False),
    "written": ("down", RIGHT["down"], True),
    "traced": ("down", "from hanoi_kit import trace\ndown_calls = trace(down, 1).outline()", False),
    "formatted": ("down", 'down_calls = f"down(1) -> {down(1)}\\n down(0) -> {down(0)}"', False),
}
KERNEL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
from hanoi_course.jupyter.cell_history import record_cells

shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
record_cells(shell)
shown = [repr(shell.run_cell(source, cell_id=id).result) for id, source in json.load(sys.stdin)]
print(json.dumps(shown))
"""


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("homework")):
        yield assign(MINE)


def in_a_kernel(notebook, cells, has_ids=True):
    """What each of these cells shows, when it is run after the whole notebook."""
    first = [(c["id"], "".join(c["source"])) for c in notebook["cells"] if c["cell_type"] == "code"]
    job = json.dumps([(id if has_ids else None, source) for id, source in first + cells])
    out = subprocess.check_output([sys.executable, "-c", KERNEL], input=job, text=True)
    return json.loads(out.splitlines()[-1])[len(first) :]


def test_the_marks(homework):
    Path("in").mkdir()
    for student, (id, answer, _) in WORK.items():
        Path(f"in/{student}.ipynb").write_text(json.dumps(filled(homework, **{id: answer})))
    assert (
        main(["grade", "hw.ipynb", "in", "-o", "out", "--exercises", "mine.py", "--no-sandbox"])
        == 0
    )
    rows = {row["student"]: row for row in read_csv(Path("out/grades.csv"))}
    assert {student: rows[student][id] == "3" for student, (id, _, _) in WORK.items()} == {
        student: earns for student, (_, _, earns) in WORK.items()
    }


@pytest.mark.parametrize("has_ids", [True, False])
def test_in_a_kernel_whatever_the_cell_held_before(homework, has_ids):
    cells = []
    for id, answer, _ in WORK.values():
        name = "down_calls" if id == "down" else id
        for source in RIGHT[id], answer:
            cells.append((f"{id}-answer", f"# exercise: {id}\n{source}"))
        cells.append((None, f'check("{id}", {name}).passed'))
    shown = in_a_kernel(homework, cells, has_ids)
    assert shown[2::3] == [str(earns) for _, _, earns in WORK.values()]


@pytest.mark.parametrize("student", WORK)
def test_in_a_script(homework, student):
    id, answer, earns = WORK[student]
    script = as_script(nbformat.reads(json.dumps(filled(homework, **{id: answer})), 4), "hw.py")
    Path("hw.py").write_bytes(script + LOOP.encode())  # after the check, so it changes no mark
    out = subprocess.run([sys.executable, "hw.py"], capture_output=True, text=True).stdout
    assert ("Right." in out) == earns and f"{earns:d} of 2 exercises done" in out


@pytest.mark.parametrize(
    ("cell", "source", "stands"),
    [
        ("pile-answer", "def pile(n):\n    return 0", False),
        ("pile-answer", "def pile(n)\n    return 0", False),
        ("pile-answer", f"# a new comment\n{RIGHT['pile']}", True),
        ("scratch", "pile = pile(3)", True),  # marking counts the try at the check
    ],
)
def test_progress_leaves_out_a_result_on_code_that_has_gone(homework, cell, source, stands):
    solved = filled(homework, pile=RIGHT["pile"])
    shown = in_a_kernel(solved, [(cell, source), ("progress", "progress()")])[-1]
    assert shown.startswith(f"{int(stands)} of 2 exercises done")
