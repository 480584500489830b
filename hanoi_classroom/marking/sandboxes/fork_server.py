"""The first process in a sandbox. It loads the kit once, and forks a worker for each job.

Loading takes several times as long as marking. This process never reads a job, so it holds nothing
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

from hanoi_classroom.marking.sandboxes import worker_process
from hanoi_classroom.marking.worker.serving import load_kit

WRITABLE = ("/tmp", "/dev/shm")
PR_SET_DUMPABLE = 4


def main() -> None:
    # Linux gives process 1 only the signals that it handles, so no worker can stop this one.
    if os.getpid() != 1:
        raise OSError("the fork server must be a sandbox's first process")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _allow_inspection(False)
    load_kit()
    gc.freeze()
    grader = socket.socket(fileno=os.dup(0))
    folders = [folder for top in WRITABLE for folder in _folders(top)]
    clean = _shared_state(folders)
    while _shared_state(folders) == clean:
        grader.send(b"+")
        if not (files := socket.recv_fds(grader, 1, 2)[1]):
            break
        if not os.fork():
            grader.close()
            _run_worker(*files)
        for file in files:
            os.close(file)
        grader.recv(1)  # until `grade` has finished with the worker
        _end_all_others()


def _run_worker(input: int, output: int) -> None:
    try:
        for file, stream in ((input, 0), (output, 1), (output, 2)):
            os.dup2(file, stream)
        os.close(input)
        os.close(output)
        os.setsid()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _allow_inspection(True)
        worker_process.main()
    except BaseException as error:
        os.write(2, repr(error).encode())
    finally:
        os._exit(1)


def _allow_inspection(allowed: bool) -> None:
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


def _shared_state(folders: list[str]) -> list[Any]:
    """What a worker could change that would reach the next one: files, and inherited limits."""
    changed = [os.path.lexists(folder) and os.lstat(folder).st_ctime_ns for folder in folders]
    tables = [Path("/proc/self/limits"), *Path("/proc/sysvipc").glob("*")]
    scheduling = os.nice(0), os.sched_getscheduler(0), os.sched_getaffinity(0)
    return [changed, [table.read_bytes() for table in tables], scheduling]
