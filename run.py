#!/usr/bin/env python3
"""Start Hanoi Kit. The first use installs what it needs into .venv, beside this file.

python3 run.py [JUPYTER FLAGS]        open your copy of the course, in hanoi-course/
python3 run.py edit [JUPYTER FLAGS]   for authors: open the lessons themselves, in notebooks/
python3 run.py test [--quick]         every check; with --quick, lint, types and unit tests
python3 run.py refresh [NOTEBOOK...]  run the lessons and store their outputs
"""

import sys

# An old Python must be able to read this whole file to get this far: no `:=`, no `match`.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Hanoi Kit needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Get a newer one from https://www.python.org/downloads/ and run this again with it."
    )

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "hanoi-kit.json"  # what is installed there
RECORD_FORMAT = 1
# Two would lead Python out of .venv. The third, common in containers, would slow every start:
# the install saves time by leaving each module to be compiled on first use.
DROPPED = {"PYTHONHOME", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"}

Command = list[str | Path]


class SetupError(Exception):
    """Set-up can't go on. The message says why, and what to do."""


def environment() -> dict[str, str]:
    """The variables of an activated .venv."""
    variables = {name: value for name, value in os.environ.items() if name not in DROPPED}
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    return variables | {"VIRTUAL_ENV": str(VENV), "PATH": path, "PIP_USER": "no"}


def succeeds(command: Command) -> bool:
    return subprocess.call(command, cwd=ROOT, env=environment()) == 0


def output_of(command: Command) -> str:
    """What the command prints, or nothing if it can't be run."""
    try:
        return subprocess.run(
            command, env=environment(), capture_output=True, text=True, errors="replace"
        ).stdout.strip()
    except OSError:
        return ""


def venv_home() -> str:
    """The two things that .venv can't survive a change of. Nothing, if its Python is unfit."""
    code = "import sys; v = sys.version_info[:2]; v >= (3, 11) and sys.prefix != sys.base_prefix"
    version = output_of([PYTHON, "-c", f"{code} and print(v)"])
    return version and f"Python {version} in {ROOT}"


def read_record() -> dict[str, object] | None:
    """The record of the last install: None if there is none, empty if it didn't finish."""
    try:
        record = json.loads(RECORD.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError:
        return {}
    return record if isinstance(record, dict) and record.get("format") == RECORD_FORMAT else {}


def create_venv() -> None:
    if not (find_spec("venv") and (find_spec("pip") or find_spec("ensurepip"))):
        raise SetupError(
            "This Python came without its tools for installing packages. On Debian or Ubuntu, "
            "run `sudo apt install python3-venv`, then run this again."
        )
    print(f"Making a private Python environment in {VENV}", flush=True)
    if VENV.exists():
        shutil.rmtree(VENV)
    VENV.mkdir()
    RECORD.write_text("{}")
    # Started from .venv itself, sys.executable has just been deleted.
    base = getattr(sys, "_base_executable", sys.executable)
    if not succeeds([base, "-m", "venv", "--without-pip", VENV]):
        raise SetupError("Python could not make it: see above. Try the course in another folder.")


def find_pip() -> Command:
    """A pip that installs into .venv. Borrowing this Python's own saves several seconds."""
    for python in PYTHON, Path(sys.executable):
        pip: Command = [python, "-m", "pip", "--disable-pip-version-check", "--python", PYTHON]
        if output_of([*pip, "--version"]):
            return pip
    if not succeeds([PYTHON, "-m", "ensurepip"]):
        raise SetupError("pip is missing. On Debian or Ubuntu: sudo apt install python3-venv")
    return [PYTHON, "-m", "pip", "--disable-pip-version-check"]


def install(for_tests: bool) -> None:
    """Install with uv, which is several times faster than pip, and with pip if that fails."""
    pip = find_pip()
    packages = ["pip", "--editable", ".[test]" if for_tests else "."]  # pip is for `%pip install`
    # uv would go round a mirror or a proxy that only pip has been told of.
    if not re.search(r"\.(index-url|no-index|proxy)=", output_of([*pip, "config", "list"])):
        print("Fetching the installer", flush=True)
        if succeeds([*pip, "install", "--only-binary=:all:", "uv"]):
            print("Installing JupyterLab and the course", flush=True)
            uv: Command = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON]
            if succeeds([*uv, "--link-mode=copy", *packages]):
                return
    print("Installing JupyterLab and the course with pip. This takes a minute or so.", flush=True)
    if not succeeds([*pip, "install", "--no-compile", *packages]):
        raise SetupError(
            "The install failed: see above. Check the network and the free disk space, "
            "then run this again."
        )


def set_up(for_tests: bool) -> None:
    """Bring .venv up to date. When it already is, this needs no network."""
    record, home = read_record(), venv_home()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    # With no record, a working .venv is the user's own, and we only add to it.
    if not home or (record is not None and record.get("home") != home):
        create_venv()
    elif record and record.get("project") == project and (record.get("tests") or not for_tests):
        return
    RECORD.write_text("{}")  # if we are stopped now, the next run starts afresh
    install(for_tests)
    done = {"format": RECORD_FORMAT, "home": venv_home(), "project": project, "tests": for_tests}
    RECORD.write_text(json.dumps(done))


def set_up_in_turn(for_tests: bool) -> None:
    """Wait for any other run.py, whose install we would take for an interrupted one."""
    with open(__file__, "rb") as lock:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network drives have no locks
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    print("Waiting for the set-up in another window", flush=True)
                    fcntl.flock(lock, fcntl.LOCK_EX)
        set_up(for_tests)


def command_for(arguments: list[str]) -> Command:
    """The module that does the job, and its arguments."""
    first, *rest = arguments or ["-"]
    if first == "test" and rest in ([], ["--quick"]):
        return ["tools.suite", *rest]
    if first == "edit":
        return ["hanoi_kit", "lab", ROOT / "notebooks", *rest]
    if first == "refresh":
        return ["tools.refresh", *rest]
    if first.startswith("-"):
        return ["hanoi_kit", "lab", ROOT / "hanoi-course", *arguments]
    raise SetupError(f"run.py has no command {' '.join(arguments)!r}.\n\n{__doc__}")


def hand_over(command: Command) -> int:
    """Run the command in our place, so that Ctrl+C and `docker stop` reach it."""
    if sys.platform != "win32":
        os.execve(PYTHON, tuple(command), environment())
    signal.signal(signal.SIGINT, lambda *_: None)  # on Windows, Ctrl+C goes to both of us
    return subprocess.call(command, env=environment())


def main(arguments: list[str]) -> int | str:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        command = command_for(arguments)
        set_up_in_turn(for_tests=command[0] != "hanoi_kit")
        # -P: a learner's own random.py, say, must not stand in for Python's.
        return hand_over([PYTHON, "-P", "-m", *command])
    except KeyboardInterrupt:
        return "\nStopped. Run the same command again to finish setting up."
    except SetupError as error:
        return str(error)
    except OSError as error:
        return f"Set-up failed: {error}. Keep the whole course in a folder that you can write to."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
