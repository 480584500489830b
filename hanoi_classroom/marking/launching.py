"""Starting a worker, and making sure that it ends with all that it has started."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, cast

import psutil

from hanoi_classroom.marking.sandbox import SCRATCH, environment, python

START_SECONDS = 120  # not the student's time, so it is generous
# The process that a worker is or descends from, and what the worker says.
Launched = tuple["subprocess.Popen[bytes]", IO[bytes]]


@contextmanager
def unconfined(job: bytes, user: int | None = None) -> Iterator[Launched]:
    """A worker with no sandbox, in a scratch folder of its own."""
    with (
        tempfile.TemporaryDirectory(prefix="hanoi-kit-", ignore_cleanup_errors=True) as folder,
        _as_file(job) as given,
    ):
        account: dict[str, Any] = {}
        if user is not None:
            shutil.chown(folder, user, user)
            account = {"user": user, "group": user, "extra_groups": []}
        process = _start([], "worker", stdin=given, cwd=folder, env=environment(folder), **account)
        try:
            yield process, cast(IO[bytes], process.stdout)
        finally:
            _end(process)


class Booth:
    """A sandbox with a warden in it, which runs one worker at a time."""

    def __init__(self, sandbox: list[str]) -> None:
        self.line, theirs = socket.socketpair()
        self.line.settimeout(START_SECONDS)
        with theirs:
            self.process = _start(sandbox, "warden", stdin=theirs, env=environment(SCRATCH))
        self.close = weakref.finalize(self, _close, self.process, self.line)
        with cast(IO[bytes], self.process.stdout) as output:
            if not self._is_ready():
                said = output.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise OSError(f"the marking process did not start: {said or 'no reason given'}")

    @property
    def is_open(self) -> bool:
        return self.process.poll() is None

    @contextmanager
    def worker(self, job: bytes) -> Iterator[Launched]:
        heard, said = os.pipe()
        with _as_file(job) as given, open(said, "wb"):
            socket.send_fds(self.line, [b"+"], [given.fileno(), said])
        try:
            yield self.process, open(heard, "rb")  # noqa: SIM115 (its reader closes it)
        finally:
            with suppress(OSError):
                self.line.send(b".")
            self._is_ready()

    def _is_ready(self) -> bool:
        """Wait for the warden's word. Without it, the sandbox is not used again."""
        with suppress(OSError):
            if self.line.recv(1):
                return True
        self.close()
        return False


def _start(sandbox: list[str], module: str, **options: Any) -> "subprocess.Popen[bytes]":
    command = [*sandbox, *python(f"from {__package__}.{module} import main; main()")]
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, start_new_session=True, **options)


@contextmanager
def _as_file(data: bytes) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file


def family(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """The process, and all that it has started."""
    if process.returncode is not None:  # its number may be another's by now
        return []
    try:
        first = psutil.Process(process.pid)
        return [first, *first.children(recursive=True)]
    except psutil.Error:
        return []


def _close(process: "subprocess.Popen[bytes]", line: socket.socket) -> None:
    line.close()
    if process.returncode is None:
        _end(process)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """End its process group and its descendants. A sandbox's namespace ends with them."""
    members = family(process)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
