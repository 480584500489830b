"""Starting a Python that has the kit, and ending it with all that it has started."""

import compileall
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from recursion_tutor.packages import FOLDERS, NAMES

PYTHON = os.path.realpath(sys.executable)  # the links of a venv may pass through hidden folders


def precompile() -> None:
    """Compile the kit once, as pip does. In a clone, each submission might otherwise do it."""
    for folder in FOLDERS:
        if os.access(folder, os.W_OK):
            compileall.compile_dir(folder, quiet=2)


def library_folders() -> list[str]:
    """The folders that hold installed packages."""
    return [
        os.path.abspath(folder)
        for folder in sys.path
        if folder.endswith(("site-packages", "dist-packages")) or Path(folder, "psutil").is_dir()
    ]


def python_command(code: str) -> list[str]:
    """The command that runs `code`. With no site module, it starts in a few milliseconds."""
    folders = [*library_folders(), str(FOLDERS[0].parent)]
    start = (  # nothing is worth collecting while the kit loads
        "import gc, sys; gc.disable(); own = sys.path[:]; sys.path += sys.argv[-1:]; "
        f"import {', '.join(NAMES)}; sys.path[:] = own + sys.argv[1:-1]; del sys.argv[1:]"
    )
    return [PYTHON, "-S", "-P", "-B", "-X", "utf8", "-c", f"{start}; {code}", *folders]


def environment(scratch: str) -> dict[str, str]:
    """None of the instructor's variables, but for those that Python needs in order to start."""
    kept = {name: os.environ.get(name) for name in ("SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH")}
    return {
        **{name: value for name, value in kept.items() if value},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch),
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # the same work gets the same mark every time
        "MPLBACKEND": "agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        "PIP_NO_INDEX": "1",  # a forgotten `!pip install` fails at once
        "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve memory
        "OMP_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "2",
    }


def start_module(prefix: list[str], module: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Run the `main` of one of this package's modules, with `prefix` before the command."""
    command = [*prefix, *python_command(f"from {__package__}.{module} import main; main()")]
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, start_new_session=True, **options)


def process_tree(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """The process, and all that it has started."""
    if process.returncode is not None:  # its number may be another's by now
        return []
    try:
        first = psutil.Process(process.pid)
        return [first, *first.children(recursive=True)]
    except psutil.Error:
        return []


def end_process_tree(process: "subprocess.Popen[bytes]") -> None:
    """End its process group and its descendants. A sandbox's namespace ends with them."""
    members = process_tree(process)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
