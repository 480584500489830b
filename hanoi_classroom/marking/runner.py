"""Marks one submission by watching a worker run it.

The worker announces each step. If it dies or overruns, a new worker starts from the top, with
that step struck out. So a bad cell costs nothing but itself.
"""

import json
import secrets
import subprocess
import time
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, field, replace
from queue import Empty, Queue
from threading import Event, Lock, Thread, local
from typing import IO, Any

import psutil

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.notebooks import Cell
from hanoi_classroom.marking.doubts import was_shown_right, with_doubts
from hanoi_classroom.marking.launching import START_SECONDS, Booth, Launched, family, unconfined
from hanoi_classroom.marking.results import MAX_MEMORY, REASONS, Result, failed, unpack

NOTEBOOK_SHARE, EXERCISE_SHARE = 6, 4  # in cell limits: for the run from the top, and for a retry
MAX_PROCESSES = 64
MAX_MESSAGE = 2_000_000  # bytes
POLL = 0.2  # seconds
MAX_RESULTS = 20  # kept for one exercise, in a notebook that checks it over and over
TOO_LONG = Result(
    failed("Your answer and the cells that it uses took too long to run.", "time"),
    referral="Marking ran out of time before it reached the answer.",
)
JUDGING = Lock()  # an instructor's `judge` was not written for threads
NONSENSE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Stopped(Exception):
    """The worker could not go on. The argument is a key of REASONS."""


@dataclass
class Submission:
    """A notebook, and what the workers have found in it so far."""

    cells: list[Cell]
    results: dict[str, list[Result]]  # for each exercise, the best first
    checked_right: set[str] = field(default_factory=set)  # before any hidden case

    def add(self, id: str, result: Result) -> None:
        ranked = sorted([*self.results[id], result], key=lambda each: each.rank, reverse=True)
        self.results[id] = ranked[:MAX_RESULTS]

    def unsettled(self, ids: list[str]) -> list[str]:
        return [id for id in ids if not any(each.verdict.passed for each in self.results[id])]


@dataclass
class Runner:
    assignment: Assignment
    sandbox: list[str]
    seconds: float  # for each cell
    cancelled: Event = field(default_factory=Event)
    user: int | None = None  # whom students' code runs as, where marking runs as root
    here: local = field(default_factory=local)  # each thread's booth, which ends with the thread

    def run(self, cells: list[Cell]) -> dict[str, Result]:
        """The result of each exercise."""
        ids = list(self.assignment.points)
        work, struck = Submission(cells, {id: [] for id in ids}), dict[str, str]()
        finished = self._attempt(work, ids, struck, alone=False)
        slow = {step: reason for step, reason in struck.items() if reason == "time"}
        for id in work.unsettled(ids):
            # Another cell may be to blame, so try again with only the cells that the answer uses.
            if not finished or any(result.is_suspect for result in work.results[id][:1]):
                self._attempt(work, [id], dict(slow), alone=True)
        return {id: self._conclude(work, id) for id in ids}

    def _conclude(self, work: Submission, id: str) -> Result:
        results = work.results[id] or [TOO_LONG]
        texts = dict.fromkeys(each.text for each in results if each.text)  # a person reads them all
        best = replace(results[0], text="\n\n".join(texts))
        best = with_doubts(best, id, work.cells, self.assignment)
        if best.verdict.passed:
            return best
        if id in work.checked_right:
            note = "It passes its check, but not every hidden case."
            return replace(best, notes=(*best.notes, note))
        if was_shown_right(id, work.cells):
            flag = "The saved output says right, but running the notebook does not. Have a look."
            return replace(best, flags=(flag,))
        return best

    def _attempt(
        self, work: Submission, ids: list[str], struck: dict[str, str], alone: bool
    ) -> bool:
        """Run the notebook, and say whether the time sufficed."""
        spare = self.seconds * (EXERCISE_SHARE if alone else NOTEBOOK_SHARE)
        judged: list[str] = []
        questions = {id: hidden.questions for id, hidden in self.assignment.hidden.items()}
        while spare > 0:
            job: dict[str, Any] = {"wanted": work.unsettled(ids), "alone": alone}
            job |= {"exercises": list(self.assignment.points), "terms": self.assignment.terms}
            job |= {"struck": struck, "judged": judged, "hidden": questions}
            job |= {"cells": _sent(work.cells), "original": _sent(self.assignment.cells)}
            step, since = "", time.monotonic()
            try:
                with closing(self._messages(job)) as messages:
                    for message in messages:
                        if "step" in message:
                            spare -= time.monotonic() - since if step else 0
                            step, since = message["step"], time.monotonic()
                        elif "exercise" in message:
                            judged.append(message["judged"])
                            self._receive(work, message)
                        if "finished" in message or not work.unsettled(ids):
                            return True
                        if spare <= 0:
                            break
            except (Stopped, *NONSENSE) as end:
                # A worker that talks nonsense is as good as dead.
                struck[step] = end.args[0] if isinstance(end, Stopped) else "died"
                spare -= time.monotonic() - since + self.seconds / 10  # restarts aren't free
        return False

    def _receive(self, work: Submission, message: dict[str, Any]) -> None:
        id, result = message["exercise"], unpack(message)
        if result.verdict.passed:
            work.checked_right.add(id)
        if hidden := self.assignment.hidden.get(id):
            with JUDGING:
                result = replace(result, verdict=hidden.settle(result.verdict, message["replies"]))
        work.add(id, result)

    def _launch(self, job: bytes) -> AbstractContextManager[Launched]:
        if not self.sandbox:
            return unconfined(job, self.user)
        booth: Booth | None = getattr(self.here, "booth", None)
        if not (booth and booth.is_open):
            booth = self.here.booth = Booth(self.sandbox)
        return booth.worker(job)

    def _messages(self, job: dict[str, Any]) -> Generator[dict[str, Any], None, None]:
        """What a new worker says, until it is stopped."""
        token = secrets.token_hex(16)  # so that nothing a student prints is taken for a message
        job = job | {"token": token, "seconds": START_SECONDS + self.seconds * NOTEBOOK_SHARE}
        lines: Queue[bytes] = Queue()
        with self._launch(json.dumps(job).encode()) as (process, output):
            Thread(target=_listen, args=(output, token, lines), daemon=True).start()
            deadline, part = time.monotonic() + START_SECONDS, None
            for line in self._lines(process, lines):
                if line is None and time.monotonic() > deadline:
                    break
                if line and not line.startswith(token.encode()):
                    raise OSError(f"the marking process did not start: {line.decode('latin-1')}")
                message = json.loads(line[len(token) :]) if line else {}
                if message.get("stopped") in REASONS:
                    raise Stopped(message["stopped"])
                if "step" in message and part != (part := message["step"].partition(":")[0]):
                    share = 2 if message["step"].startswith("check") else 1
                    deadline = time.monotonic() + share * self.seconds
                if message:
                    yield message
            if part is None:
                raise OSError("the marking process did not start in time")
            raise Stopped("time")

    def _lines(
        self, process: "subprocess.Popen[bytes]", lines: Queue[bytes]
    ) -> Iterator[bytes | None]:
        """The worker's lines as they come, and None for each quiet spell."""
        next_look, ended = time.monotonic() + POLL, False
        while not self.cancelled.is_set():
            try:
                if not (line := lines.get(timeout=POLL)):
                    raise Stopped("died")
                yield line
            except Empty:
                if ended:  # though a process that it started still holds the pipe open
                    raise Stopped("died") from None
                ended = process.poll() is not None
                yield None
            if time.monotonic() > next_look:
                _weigh(family(process))
                next_look = time.monotonic() + POLL
        raise KeyboardInterrupt


def _sent(cells: list[Cell]) -> list[dict[str, Any]]:
    return [vars(cell) | {"saved_right": ()} for cell in cells]


def _listen(pipe: IO[bytes], token: str, lines: Queue[bytes]) -> None:
    """Pass on the worker's messages, or its last words if it never started, and then b""."""
    started, last = False, b"no reason given"
    with pipe:
        while line := pipe.readline(MAX_MESSAGE):
            if (at := line.find(token.encode())) >= 0:
                started = True
                lines.put(line[at:])
            last = line.strip() or last
    lines.put(b"" if started else last)


def _weigh(members: list[psutil.Process]) -> None:
    """Limit the family as a whole. This also works where the system sets no limits."""
    if len(members) > MAX_PROCESSES:
        raise Stopped("processes")
    with suppress(psutil.Error):
        if sum(member.memory_info().rss for member in members) > MAX_MEMORY:
            raise Stopped("memory")
