"""The first process in a sandbox. It loads the kit once, and forks a worker for each job.

Loading takes several times as long as marking. The warden never reads a job, so it holds nothing
of any student's. It takes another only if the last one has left the sandbox just as it was.
"""

import ctypes
import gc
import os
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from hanoi_classroom.marking import worker
from hanoi_kit.exercises.catalog import all_exercises
from hanoi_kit.feedback import solvers  # noqa: F401 (many checks load it)

WRITABLE = ("/tmp", "/dev/shm")
PR_SET_DUMPABLE = 4


def main() -> None:
    # Linux gives process 1 only the signals that it handles, so no worker can stop this one.
    if os.getpid() != 1:
        raise OSError("the warden must be a sandbox's first process")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _let_others_look_in(False)
    all_exercises()
    gc.freeze()
    runner = socket.socket(fileno=os.dup(0))
    folders = [folder for top in WRITABLE for folder in _folders(top)]
    clean = _traces(folders)
    while _traces(folders) == clean:
        runner.send(b"+")
        if not (files := socket.recv_fds(runner, 1, 2)[1]):
            break
        if not os.fork():
            runner.close()
            _work(*files)
        for file in files:
            os.close(file)
        runner.recv(1)  # until the runner has heard enough
        _end_all_others()


def _work(job: int, output: int) -> None:
    try:
        for file, stream in ((job, 0), (output, 1), (output, 2)):
            os.dup2(file, stream)
        os.close(job)
        os.close(output)
        os.setsid()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _let_others_look_in(True)
        worker.main()
    except BaseException as error:
        os.write(2, repr(error).encode())
    finally:
        os._exit(1)


def _let_others_look_in(allowed: bool) -> None:
    """Whether processes of the same user may trace this one, or open its memory and files."""
    if ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, ctypes.c_ulong(allowed)):
        raise OSError("prctl was refused")


def _end_all_others() -> None:
    """From process 1 of a namespace, -1 means everything else in that namespace, and no more."""
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _folders(top: str) -> list[str]:
    """A writable file system's folders, without what is mounted inside it."""
    inner = (each.path for each in os.scandir(top) if each.is_dir(follow_symlinks=False))
    return [top, *(f for path in inner if not os.path.ismount(path) for f in _folders(path))]


def _traces(folders: list[str]) -> list[Any]:
    """What a worker could change that would reach the next one: files, and inherited limits."""
    changed = [os.path.lexists(folder) and os.lstat(folder).st_ctime_ns for folder in folders]
    tables = [Path("/proc/self/limits"), *Path("/proc/sysvipc").glob("*")]
    scheduling = os.nice(0), os.sched_getscheduler(0), os.sched_getaffinity(0)
    return [changed, [table.read_bytes() for table in tables], scheduling]
