"""What a submission can reach, with bubblewrap and without."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from hanoi_classroom.intake.assignment import read_assignment
from hanoi_classroom.intake.notebooks import read_submitted
from hanoi_classroom.marking.marker import Marker
from hanoi_classroom.marking.sandboxes import bubblewrap, choice, no_sandbox
from hanoi_classroom.marking.sandboxes.bubblewrap import UNPROTECTED
from hanoi_course.exercises.catalog import find
from hanoi_course.notebook_files import lessons
from recursion_tutor.packages import FOLDERS
from tests.hanoi_classroom.helpers import (
    FULL,
    add,
    arguments,
    as_bytes,
    grade,
    hand_in,
    needs_sandbox,
    read_csv,
    scores,
    solved,
    without_sandbox,
)

pytestmark = pytest.mark.slow

POINTS = {"why-trust": 1}
HEAVY = {"IPython", "anywidget", "jinja2", "matplotlib", "nbformat", "numpy", "psutil"}
ATTEMPT = """
import json, os, socket
def attempt(action):
    try:
        return action()
    except OSError:
        return "refused"
"""


def probe(**expressions):
    """A submission whose written answer reports what came of each expression."""
    tried = ", ".join(f"{name}=attempt(lambda: {code})" for name, code in expressions.items())
    return solved(
        POINTS, why_trust=f"{ATTEMPT}{find('why-trust').name} = json.dumps(dict({tried}))"
    )


def findings(folder):
    return [json.loads(row["answer"]) for row in read_csv(folder / "out" / "manual.csv")]


def reads(path):
    return f"len(open({str(path)!r}, 'rb').read())"


@pytest.fixture(params=[pytest.param(True, marks=needs_sandbox), False], ids=["bwrap", "plain"])
def sandboxed(request, monkeypatch):
    if not request.param:
        without_sandbox(monkeypatch)
    return request.param


@needs_sandbox
def test_the_sandbox_works():
    assert bubblewrap.find_bubblewrap([]), bubblewrap.unprotected_warning()


def test_files_and_the_network_are_out_of_reach_only_in_the_sandbox(
    tmp_path, monkeypatch, capsys, sandboxed
):
    for name in ("home/diary", "out/notes"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("private")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        submission = probe(
            home=reads(tmp_path / "home/diary"),
            marks=reads(tmp_path / "out/notes"),
            classmate=reads(tmp_path / "in/s2.ipynb"),
            clone=reads(__file__),
            write=f"open({str(tmp_path / 'note')!r}, 'w').write('x')",
            network=f"socket.create_connection({listener.getsockname()!r}).close()",
        )
        hand_in(tmp_path, {"s1.ipynb": submission, "s2.ipynb": submission}, POINTS)
        grade(tmp_path, *([] if sandboxed else ["--no-sandbox"]))
    assert {result == "refused" for result in findings(tmp_path)[0].values()} == {sandboxed}
    assert capsys.readouterr().err.count(UNPROTECTED) == (not sandboxed)


def test_each_submission_has_a_clean_folder_and_environment(tmp_path, monkeypatch, sandboxed):
    monkeypatch.setenv("INSTRUCTORS_OWN", "private")
    submission = probe(
        variable="os.environ.get('INSTRUCTORS_OWN')",
        left="os.listdir()",
        write="open('mine', 'w').write('x')",
        folder="os.getcwd()",
    )
    hand_in(tmp_path, {f"s{n}.ipynb": submission for n in range(4)}, POINTS)
    grade(tmp_path)
    for found in findings(tmp_path):
        assert not Path(found.pop("folder"), "mine").exists()
        assert found == {"variable": None, "left": [], "write": 1}


@pytest.mark.skipif(sys.platform == "win32", reason="it starts a POSIX session")
@pytest.mark.parametrize("ending", ["", "import os; os._exit(0)"], ids=["finishes", "dies"])
def test_nothing_outlives_a_submission(tmp_path, sandboxed, ending):
    tag = secrets.token_hex(8)
    # With no sandbox, an orphan in a group of its own can't be told from anybody else's process.
    start = f"""
import subprocess, sys
for detached in (False, {sandboxed or not ending}):
    command = [sys.executable, "-c", "import time; time.sleep(60)", "{tag}"]
    subprocess.Popen(command, start_new_session=detached)
deepest = {{"4 disks": 4, "10 disks": 10}}
"""
    notebook = add(solved(deepest_stack=start), "deepest-stack-answer", ending)
    hand_in(tmp_path, {"s1.ipynb": notebook})
    assert scores(grade(tmp_path)["s1"]) == FULL
    left = [p for p in psutil.process_iter(["cmdline"]) if tag in (p.info["cmdline"] or ())]
    alive = psutil.wait_procs(left, timeout=10)[1]
    assert not [p for p in alive if p.status() != psutil.STATUS_ZOMBIE]


def test_a_process_that_marking_did_not_start_is_left_alone(monkeypatch):
    started, real = [], no_sandbox.environment
    monkeypatch.setattr(no_sandbox, "environment", lambda home: started.append(home) or real(home))
    with no_sandbox.NoSandbox().start_worker():
        command = [sys.executable, "-c", "input()"]
        bystander = subprocess.Popen(command, cwd=started[0], stdin=subprocess.PIPE)
    bystander.communicate(b"\n")
    assert bystander.returncode == 0


LEFT_BEHIND = {
    "nothing": ("pass", True),
    "a changed kit": ("import hanoi_kit.rules; hanoi_kit.rules.MINE = 1", True),
    "a process": ("os.system('setsid sleep 60 &')", True),
    "signals": ("for number in (2, 9, 15, 19): os.kill(1, number)", True),
    "a file": ("open('mine', 'w').close()", False),
    "a file elsewhere": ("open('/tmp/mine', 'w').close()", False),
    "shared memory": ("open('/dev/shm/mine', 'w').close()", False),
    "a locked folder": ("os.chmod('.', 0)", False),
    "a lower limit": (
        "import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (9, 9))",
        False,
    ),
    "a lower priority": ("os.setpriority(os.PRIO_PROCESS, 1, 19)", False),
}


@needs_sandbox
@pytest.mark.parametrize("name", LEFT_BEHIND)
def test_the_next_submission_finds_the_sandbox_as_new(tmp_path, name):
    leaving, is_reused = LEFT_BEHIND[name]
    hand_in(tmp_path, {}, POINTS)
    assert (sandbox := bubblewrap.find_bubblewrap([]))
    marker = Marker(read_assignment(tmp_path / "hw1.ipynb"), sandbox, 60)
    looking = probe(
        files="[sorted(os.listdir(folder)) for folder in ('.', '/tmp', '/dev/shm')]",
        processes="sum(map(str.isdigit, os.listdir('/proc')))",
        kit="hasattr(__import__('hanoi_kit.rules').rules, 'MINE')",
        limits="[os.nice(0), os.sysconf('SC_OPEN_MAX')]",
        fork_server="os.readlink('/proc/1/fd/0')",
    )

    def seen(notebook):
        return json.loads(marker.mark(read_submitted(as_bytes(notebook)).cells)["why-trust"].text)

    before, server = seen(looking), sandbox.thread.server
    seen(add(looking, "progress", f"import os\n{leaving}"))
    assert seen(looking) == before
    assert (before["processes"], before["fork_server"]) == (2, "refused")
    assert (sandbox.thread.server is server) == is_reused


def test_a_check_in_marking_writes_nothing(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    submission = probe(files="[name for _, _, names in os.walk('.') for name in names]")
    used = 'check("why-trust", "").passed, hint("why-trust"), progress()'
    hand_in(tmp_path, {"s1.ipynb": add(submission, "setup", used)}, POINTS)
    grade(tmp_path)
    assert findings(tmp_path) == [{"files": []}]


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("kernel/apparmor_restrict_unprivileged_userns", "1", "AppArmor, as on Ubuntu 24.04"),
        ("kernel/unprivileged_userns_clone", "0", "sysctl kernel.unprivileged_userns_clone=1"),
        ("kernel/apparmor_restrict_unprivileged_userns", "0", "containers"),
    ],
)
def test_a_blocked_bubblewrap_is_explained(tmp_path, monkeypatch, setting, value, advice):
    blocked = tmp_path / "bwrap"
    blocked.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    blocked.chmod(0o755)
    (tmp_path / "kernel").mkdir()
    (tmp_path / setting).write_text(f"{value}\n")
    monkeypatch.setattr(bubblewrap, "SYSCTL", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert bubblewrap.find_bubblewrap([]) is None
    assert (
        "uid map: Permission denied" in bubblewrap.unprotected_warning()
        and advice in bubblewrap.unprotected_warning()
    )
    blocked.unlink()
    assert "apt install bubblewrap" in bubblewrap.unprotected_warning()


def test_without_a_sandbox_bad_cells_still_cost_only_themselves(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    files = {
        "s1.ipynb": add(solved(), "setup", "import os; os.abort()", "%time input()"),
        "s2.ipynb": solved(sum_to="sum_to = []\nwhile True: sum_to.append(b'x' * 10**8)"),
    }
    hand_in(tmp_path, files)
    rows = grade(tmp_path, "--time-limit", "120")
    assert (scores(rows["s1"]), scores(rows["s2"])) == (FULL, ["", "3", "4"])


@pytest.mark.skipif(not shutil.which("false"), reason="needs a program that fails")
def test_a_bubblewrap_that_cannot_run_gives_way_to_webassembly(tmp_path, monkeypatch, capsys):
    failing = shutil.which("false")
    monkeypatch.setattr(shutil, "which", lambda name: failing)
    hand_in(tmp_path, {"s1.ipynb": solved()})
    assert scores(grade(tmp_path)["s1"]) == FULL
    assert UNPROTECTED not in capsys.readouterr().err
    assert choice.choose_sandbox(None, []).name == "webassembly"


@needs_sandbox
@pytest.mark.parametrize("place", ["week1", "notebooks", "hanoi_kit/week1"])
def test_a_clone_in_the_home_folder_with_the_class_inside_it(tmp_path, place):
    clone = tmp_path / "home" / "my clone"
    uncompiled = shutil.ignore_patterns("__pycache__")
    for package in FOLDERS:
        shutil.copytree(package, clone / package.name, ignore=uncompiled)
    (clone / "notebooks").mkdir(exist_ok=True)
    for lesson in lessons():
        shutil.copy(lesson, clone / "notebooks")
    folder = clone / place
    submission = probe(
        kit="__import__('hanoi_kit').__file__",
        own=reads(folder / "in/s1.ipynb"),
        marks=reads(folder / "out/notes"),
        change=f"open({str(clone / 'hanoi_kit/rules.py')!r}, 'a').write('#')",
    )
    hand_in(folder, {"s1.ipynb": submission, "../out/notes": b"private"}, POINTS)
    command = [sys.executable, "-m", "hanoi_kit", *arguments(folder)]
    environment = os.environ | {"HOME": str(clone.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and UNPROTECTED not in done.stderr
    assert list(clone.glob("hanoi_classroom/marking/worker/__pycache__/serving.*.pyc"))
    refusals = dict.fromkeys(("own", "marks", "change"), "refused")
    assert findings(folder) == [{"kit": str(clone / "hanoi_kit/__init__.py")} | refusals]


def test_an_ordinary_submission_loads_nothing_heavy(tmp_path):
    heavy = f"sorted({HEAVY} & set(__import__('sys').modules))"
    shown = "%matplotlib inline\nfrom hanoi_kit import *\nexplore(3)\nplot_tree(3)\nprogress()"
    hand_in(tmp_path, {"s1.ipynb": add(probe(heavy=heavy), "setup", shown)}, POINTS)
    grade(tmp_path)
    assert findings(tmp_path) == [{"heavy": []}]
