"""The files that `grade` writes, and those that it leaves alone."""

import csv
import io
import re
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_classroom.csv_files import as_text, table
from hanoi_classroom.marking.sandboxes import processes
from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.learner import check
from hanoi_kit.cli import main
from tests.hanoi_classroom.helpers import (
    add,
    arguments,
    as_bytes,
    assignment,
    grade,
    hand_in,
    page,
    read_csv,
    snapshot,
    solved,
)

TRICKY = st.text("=+-@\t\r\n;,\"' a1", max_size=12)


@given(TRICKY, st.sampled_from(",;"))
def test_no_text_becomes_a_formula(text, delimiter):
    written = table([["first", text]]).decode("utf-8-sig")
    for row in csv.reader(io.StringIO(written, newline=""), delimiter=delimiter):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@given(TRICKY)
def test_guarded_text_is_not_guarded_again(text):
    assert as_text(as_text(text)) == as_text(text)


def test_a_students_text_stays_text(tmp_path):
    markup = "def sum_to(n):\n    raise ValueError('</pre><script>x</script>')"
    names = ["=1+1", "a&b", "a b", "con", "学" * 70]
    hand_in(tmp_path, {f"{name}.ipynb": solved(sum_to=markup) for name in names})
    assert set(grade(tmp_path)) == {"'=1+1", *names[1:]}
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,sum-to,")
    pages = list((tmp_path / "out").rglob("*.html"))
    assert len(pages) == len(names) + 1
    for html in (each.read_text(encoding="utf-8") for each in pages):
        assert "<script" not in html and "&lt;script" in html


def test_feedback_explains_as_check_does_with_its_picture(tmp_path):
    points = {"recursive-solver": 5}
    wrong = find("recursive-solver").code.replace(
        "source, target, spare)", "source, spare, target)"
    )
    notebook = solved(points, recursive_solver=wrong.partition("\n")[2])
    hand_in(tmp_path, {"s1.ipynb": notebook, "s2.ipynb": notebook}, points)
    grade(tmp_path)
    (tmp_path / "answer.py").write_text(wrong)  # so that the verdict can quote its lines
    names = {}
    exec(compile(wrong, tmp_path / "answer.py", "exec"), names)
    verdict = check("recursive-solver", names["hanoi"])
    assert "<svg" in verdict.html() and verdict.html() in page(tmp_path, "s1")
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert re.search(rf"2 students: <span[^>]*>{verdict.mistake}<", report)
    assert "recursive-solver: 0 with full marks, 0 with some, 2 with none" in report


def test_code_in_a_note_is_shown_as_code_and_stays_text(tmp_path):
    hand_in(tmp_path, {"`a&b`.ipynb": b"%PDF"})
    grade(tmp_path)
    for path in (tmp_path / "out").rglob("*.html"):
        assert "Not marked: <code>a&amp;b</code>.ipynb" in path.read_text(encoding="utf-8")


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    hand_in(tmp_path, {"s1.ipynb": solved()})
    grade(tmp_path)
    theirs = {"mine.txt": "a", "feedback/mine.html": "b", "feedback/old.html": page(tmp_path, "s1")}
    for name, text in theirs.items():
        (tmp_path / "out" / name).write_text(text, encoding="utf-8")
    before = snapshot(tmp_path)
    grade(tmp_path)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", ["grades.csv", "manual.csv", "report.html", "feedback/s1.html"])
def test_somebody_elses_file_in_the_way_stops_the_run(tmp_path, capsys, name):
    hand_in(tmp_path, {"s1.ipynb": solved(), f"../out/{name}": b"student,midterm\ns1,80\n"})
    before = snapshot(tmp_path)
    assert main(arguments(tmp_path)) == 2
    assert "left alone" in capsys.readouterr().err and snapshot(tmp_path) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_earlier_results_whole(tmp_path, stop):
    hand_in(tmp_path, {"s1.ipynb": solved()})
    grade(tmp_path)
    slow = add(solved(), "setup", "import time; time.sleep(1000)")
    hand_in(tmp_path, {"s1.ipynb": assignment(), "s2.ipynb": slow})
    before = snapshot(tmp_path)
    command = [sys.executable, "-m", "hanoi_kit", *arguments(tmp_path, "--time-limit", "600")]
    # A suite run as a background job ignores Ctrl+C, and would hand that on.
    heed = partial(signal.signal, stop, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            assert any("1/2" in line for line in process.stderr)
            started = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(stop)
            assert process.wait(100) == 130
        finally:
            process.kill()  # or a failure would wait for the time limit
    assert snapshot(tmp_path) == before
    alive = psutil.wait_procs(started, timeout=5)[1]
    assert started and not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]


def test_a_worker_that_cannot_start_gives_no_zeros(tmp_path, monkeypatch):
    command = processes.python_command
    monkeypatch.setattr(processes, "python_command", lambda code: command("import not_installed"))
    hand_in(tmp_path, {"s1.ipynb": solved()})
    row = grade(tmp_path)["s1"]
    assert row["total"] == "" and "not_installed" in row["notes"]


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ('"kit": "', '"kit": "0.', 0, "was made with Hanoi Kit 0."),
        ('"format": ', '"format": 9', 2, "Upgrade Hanoi Kit"),
        ('"assignment"', '"other"', 2, "is not an assignment"),
        ("begin_assignment({", "print({", 2, "has lost"),
        ('sum-to\\": 2', 'sum-to\\": -2', 2, "must be from 0"),
        ('sum-to\\": 2', 'sum-too\\": 2', 2, "no exercise 'sum-too'"),
        ('sum-to\\": 2', 'flatten\\": 2', 2, "no answer cell for flatten"),
    ],
)
def test_the_instructors_copy_is_checked(tmp_path, capsys, old, new, status, words):
    hand_in(tmp_path, {"s1.ipynb": solved()})
    (tmp_path / "hw1.ipynb").write_text(as_bytes(assignment()).decode().replace(old, new))
    assert main(arguments(tmp_path)) == status
    assert words in capsys.readouterr().err


def test_the_instructor_may_edit_points_and_add_cells(tmp_path):
    uses_it = solved(deepest_stack='deepest = {"4 disks": FOUR, "10 disks": 10}')
    hand_in(tmp_path, {"s1.ipynb": uses_it})
    edited = as_bytes(add(assignment(), "setup", "FOUR = 4"))
    (tmp_path / "hw1.ipynb").write_bytes(edited.replace(b'sum-to\\": 2', b'sum-to\\": 0.5'))
    assert list(grade(tmp_path)["s1"].values()) == ["s1", "0.5", "3", "4", "7.5", "7.5", ""]


def test_the_sample_class_is_marked_by_the_command_that_it_prints(tmp_path, monkeypatch, capsys):
    assert main(["sample-class", str(tmp_path)]) == 0
    command = capsys.readouterr().out.splitlines()[-1].split()
    assert main(["sample-class", str(tmp_path)]) == 2
    monkeypatch.chdir(tmp_path)
    assert main(command[1:]) == 0
    rows = read_csv(tmp_path / "marks/grades.csv")
    assert [row["total"] == "" for row in rows] == [False] * 10 + [True] * 2
    for id in ("sum-to", "recursive-solver", "deepest-stack"):
        assert {"0", str(find(id).points)} <= {row[id] for row in rows}
