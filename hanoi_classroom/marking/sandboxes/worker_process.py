"""Runs the worker as an ordinary process: with limits, and with its pipes out of a cell's way."""

import gc
import json
import os
import sys
from contextlib import suppress
from os import _exit, getpid, write

from hanoi_classroom.marking.limits import MAX_OUTPUT
from hanoi_classroom.marking.worker.serving import serve


def main() -> None:
    requests, replies, own_id = open(os.dup(0), "rb"), os.dup(1), getpid()  # noqa: SIM115

    def send_line(line: bytes) -> None:
        if getpid() != own_id:  # a cell has forked, and this is the copy
            _exit(0)
        while line:
            line = line[write(replies, line) :]

    job = json.loads(requests.readline())
    _limit_resources(job["lifetime"], job["memory"])
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    gc.freeze()  # the kit is loaded, and the collector need never look through it
    gc.enable()
    try:
        serve(job, requests, send_line)
    except Exception as error:
        send_line(f"{error!r}\n".encode())  # which `grade` shows, if no cell has run yet
    finally:
        _exit(0)  # without waiting for a student's threads


def _limit_resources(seconds: float, memory: int) -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, 2 * MAX_OUTPUT),
            (resource.RLIMIT_CPU, int(seconds)),  # in case `grade` is killed
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # macOS refuses some
                resource.setrlimit(limit, (most, most))
