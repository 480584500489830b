"""What the kit adds to a kernel: remembered progress, failed cells and short tracebacks."""

import re
import subprocess
import sys
from contextlib import contextmanager

import IPython
import pytest
from jupyter_client.manager import start_new_kernel

from hanoi_course.jupyter.progress_file import MARKER, NAME

pytestmark = pytest.mark.slow
RIGHT = "def sum_to(n):\n    return n and n + sum_to(n - 1)\n"
CHECK = "check('sum-to', sum_to)"


@contextmanager
def kernel(folder):
    """Gives a function that runs cells, and returns the text that the last one shows."""
    manager, client = start_new_kernel(startup_timeout=120, cwd=folder)

    def run(*cells):
        for cell in cells:
            messages = []
            client.execute_interactive(
                cell, output_hook=messages.append, stop_on_error=False, timeout=120
            )
        parts = [each["content"] for each in messages]
        shown = [
            part["data"]["text/plain"] for part in parts if "text/plain" in part.get("data", {})
        ]
        return "\n".join(shown + [line for part in parts for line in part.get("traceback", [])])

    try:
        run("from hanoi_kit import begin_assignment, check, play, progress")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    with kernel(folder) as run:
        yield run
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "cell",
    [
        "def sum_to(n)\n    return 0",
        "# exercise: sum-to\ndfe sumto(n):\n    return 0",
        "import nothing_here\n\ndef sum_to(n):\n    return 0",
        "\n\n@nothing_here\ndef sum_to(n):\n    return 0",
        "%config Completer.use_jedi = False\nx = 1 / 0\nother, sum_to = 1, 2",
        "x = 1\nsum_to = [\n    1 / 0,\n]",
    ],
)
def test_an_older_answer_is_not_passed_after_its_cell_fails(run, cell):
    assert "still an older version" in run(RIGHT, cell, "1 + 1", CHECK)
    assert run(RIGHT, CHECK).startswith("Right")


@pytest.mark.parametrize(
    "cells",
    [
        [f"{RIGHT}\nsum_to(None) + 1"],
        [f"\n\n\n{RIGHT}\nprint(\n    1 / 0\n)"],
        [RIGHT, "sum_to('three')"],
        [RIGHT, "sum_to == (", "def other(:"],
        [RIGHT, "def sum_to(:", f"exec({RIGHT!r})"],
        [RIGHT, "def sum_to(:", RIGHT + CHECK],
    ],
)
def test_other_errors_do_not_stand_in_a_right_answers_way(run, cells):
    last = cells[-1] if CHECK in cells[-1] else CHECK
    assert run(*[cell for cell in cells if cell != last], last).startswith("Right")


def test_a_value_set_before_the_error_counts_even_if_it_is_the_same(run):
    cell = "# exercise: first-check\ntower_size = 5\nprint(tower_siz)"
    assert run(cell, cell, "check('first-check', tower_size)").startswith("Right")


@pytest.mark.parametrize("ours", [False, True], ids=["as installed", "folded by the kit"])
def test_endless_recursion_gets_a_traceback_short_enough_to_read(run, ours):
    if ours and IPython.version_info < (8, 11):
        pytest.skip("this IPython shows no notes, and folds by itself")
    if ours:
        run(
            "from hanoi_course.jupyter import tracebacks\ntracebacks.FIRST_UNFOLDED = (7, 0)\n"
            "tracebacks.fold_recursion_errors(get_ipython())"
        )
    text = run("def ping(n):\n    pong(n)\ndef pong(n):\n    ping(n)\nping(1)")
    assert "RecursionError" in text and re.search("similar frames|frames repeated", text)
    assert len(text.splitlines()) < 60


def test_running_a_boards_cell_again_goes_on_with_its_game(run):
    cell = "one, other = play(2), play(2)\n[str(move) for move in one.moves], other.moves"
    run(cell, "one._act('move', source=0, target=1)")
    assert run(cell) == "(['Move disk 1 from A to B'], [])"
    assert run("play(2).moves") == "[]"
    run("one._act('move', source=0, target=2); one._act('move', source=1, target=2)")
    assert run(cell) == "([], [])"


def test_progress_is_shared_by_kernels_but_not_by_scripts_or_assignments(tmp_path):
    (tmp_path / MARKER).touch()
    (tmp_path / "practice").mkdir()
    script = "import ipykernel; from hanoi_kit import check; check('first-check', 5)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert not (tmp_path / NAME).exists()
    with kernel(tmp_path) as one, kernel(tmp_path / "practice") as other:
        one(RIGHT, CHECK)
        assert "sum-to | solved" in other("progress()")
        other("check('first-check', 5)")
        assert one("progress(course=True)").startswith("2 of ")

        before = (tmp_path / NAME).read_bytes()
        other("begin_assignment({'sum-to': 1, 'first-check': 1})", "check('first-check', 4)")
        assert "sum-to | to do" in other("progress()")
        assert (tmp_path / NAME).read_bytes() == before
