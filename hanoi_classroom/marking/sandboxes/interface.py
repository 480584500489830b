"""A sandbox starts a worker, and `grade` talks to that worker in lines of JSON."""

import json
import subprocess
import time
from contextlib import AbstractContextManager, suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any, Protocol

import psutil

from hanoi_classroom.marking.limits import MAX_MEMORY, MAX_PROCESSES, MAX_REPORTED, Stopped
from hanoi_classroom.marking.sandboxes.processes import process_tree

POLL = 0.2  # seconds


class Sandbox(Protocol):
    @property
    def name(self) -> str:
        """What the results record."""

    def start_worker(self) -> AbstractContextManager["Connection"]:
        """A new worker, which ends with the block, as does all that it has started."""


class Connection:
    """The pipes to and from one worker. Nothing that the worker does can make a method hang."""

    def __init__(
        self, process: "subprocess.Popen[bytes]", to_worker: IO[bytes], from_worker: IO[bytes]
    ) -> None:
        self.process = process  # the worker, or the process that it descends from
        self.outgoing, self.incoming = Queue[bytes](), Queue[bytes]()
        self.has_started, self.last_line = False, "no reason given"
        self.memory = MAX_MEMORY  # bytes, for all of the worker's processes
        self.next_measurement = time.monotonic() + POLL
        Thread(target=self._write, args=[to_worker], daemon=True).start()
        Thread(target=self._read, args=[from_worker], daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        self.outgoing.put(f"{json.dumps(message)}\n".encode())

    def receive(self) -> dict[str, Any] | None:
        """The next message, or None after a moment with none. Raises Stopped if there can't be."""
        self._check_limits()
        has_ended = self.process.poll() is not None  # though its child may hold the pipe open
        try:
            line = self.incoming.get(timeout=POLL)
        except Empty:
            if not has_ended:
                return None
            line = b""
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                self.has_started = True
                return message
        if self.has_started:  # a worker that talks nonsense is as good as dead
            raise Stopped("died")
        if not line:
            raise OSError(f"the marking process did not start: {self.last_line}")
        self.last_line = line.decode(errors="replace").strip() or self.last_line
        return None

    def close(self) -> None:
        self.outgoing.put(b"")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while line := self.outgoing.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        allowance = MAX_REPORTED
        with pipe:
            while line := pipe.readline(allowance):
                allowance -= len(line)
                self.incoming.put(line)
        self.incoming.put(b"")

    def _check_limits(self) -> None:
        """Limit the processes as a whole. This also works where the system sets no limits."""
        if time.monotonic() < self.next_measurement:
            return
        self.next_measurement = time.monotonic() + POLL
        members = process_tree(self.process)
        if len(members) > MAX_PROCESSES:
            raise Stopped("processes")
        with suppress(psutil.Error):
            if sum(member.memory_info().rss for member in members) > self.memory:
                raise Stopped("memory")
