"""Marks one submission. A worker runs it and reports values, and this process judges them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Event, Lock
from typing import Any

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.intake.exercise_reruns import refuse_unsteady
from hanoi_classroom.intake.notebooks import Cell
from hanoi_classroom.marked_answer import MarkedAnswer, marked_answer
from hanoi_classroom.marking.answer_source import answer_source
from hanoi_classroom.marking.attempts import MALFORMED, Attempt, read_attempt, shortened
from hanoi_classroom.marking.explanations import with_explanation
from hanoi_classroom.marking.limits import MAX_MEMORY, REASONS, START_SECONDS, Stopped
from hanoi_classroom.marking.manual_review import Review
from hanoi_classroom.marking.placed_cells import PlacedCell, place_cells
from hanoi_classroom.marking.sandboxes.interface import Connection, Sandbox
from recursion_tutor.exercises.checking import errors_in, judge, runs_in
from recursion_tutor.exercises.forbidden import FORBIDDEN
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden
from recursion_tutor.exercises.written_trace import not_written_out
from recursion_tutor.feedback.verdict import Verdict

# Time limits, as multiples of that for one statement.
ANSWER_SHARE, HIDDEN_SHARE, NOTEBOOK_SHARE = 2, 6, 6
# The student had their own files and packages. Marking has neither.
MISSING_RESOURCE = {"ImportError", "ModuleNotFoundError", "FileNotFoundError", "PermissionError"}
JUDGING = Lock()  # an instructor's `judge` was not written for threads
NOT_JUDGED = Verdict("unclear", "Marking could not check this answer.")
OUT_OF_TIME = "Marking ran out of time before the end of the notebook."


@dataclass(frozen=True)
class Marker:
    assignment: Assignment
    sandbox: Sandbox
    seconds: float  # for each top-level statement
    cancelled: Event = field(default_factory=Event)
    memory: int = MAX_MEMORY  # bytes, for each submission

    def __post_init__(self) -> None:
        # Not sooner, since it takes time, and picking up typed marks needs no Marker.
        refuse_unsteady(self.assignment.own)

    def mark(self, cells: list[Cell]) -> dict[str, MarkedAnswer]:
        placed = place_cells(cells, self.assignment.cells, self.assignment.points)
        attempts, best = _Submission(self, placed).try_answers()
        saved_right = {id for cell in cells for id in cell.saved_right}
        review = Review(self.assignment, placed, attempts, saved_right)
        return {id: _conclude(id, best[id], review) for id in self.assignment.points}


class _Submission:
    """Runs one notebook, again and again if need be, each time without the step that stopped it."""

    def __init__(self, marker: Marker, cells: list[PlacedCell]) -> None:
        self.marker, self.cells, self.exercises = marker, cells, marker.assignment.exercises
        self.skip: dict[str, str] = {}  # by step, a key of REASONS
        self.step = ""
        self.time_limit = marker.seconds * (NOTEBOOK_SHARE + ANSWER_SHARE * len(self.exercises))
        self.time_left = self.time_limit
        self.attempts: dict[str, list[Attempt]] = {}
        self.best: dict[str, Attempt] = {}
        self.hidden_left: list[str] = []  # the exercises whose hidden cases are still to be tried

    def try_answers(self) -> tuple[dict[str, list[Attempt]], dict[str, Attempt]]:
        """Every attempt at each exercise, and the one that counts."""
        if not self._run_to_the_end():
            self._skip_scratch_cells()
            if not self._run_to_the_end():
                self._give_up()
        return self.attempts, self.best

    def _run_to_the_end(self) -> bool:
        self.time_left = self.time_limit
        while self.time_left > 0:
            try:
                with self._new_worker() as worker:
                    if not self.best:
                        self._judge_visible(worker)
                    else:  # hidden cases killed the last worker, and all before them is settled
                        list(self._messages(worker))
                    while self.hidden_left:
                        self._judge_hidden(worker, self.hidden_left.pop(0))
                return True
            except Stopped as stop:
                self.skip[self.step] = stop.reason
                self.time_left -= self.marker.seconds / 10  # so that restarts can't go on for ever
                if self.best and not self.hidden_left:
                    return True
        return False

    def _skip_scratch_cells(self) -> None:
        for index, cell in enumerate(self.cells):
            if not (cell.is_answer or cell.is_handed_out):
                self.skip[f"cell {index}"] = "left-out"

    def _give_up(self) -> None:
        """What was shown to be right stands. A person marks the rest."""
        if not self.best:
            self._choose_best(doubt=OUT_OF_TIME)
        for id in self.hidden_left:
            self.best[id] = replace(self.best[id], verdict=NOT_JUDGED, doubt=OUT_OF_TIME)

    @contextmanager
    def _new_worker(self) -> Iterator[Connection]:
        cells = [vars(cell) | ({} if cell.is_code else {"source": ""}) for cell in self.cells]
        hidden_time = self.marker.seconds * HIDDEN_SHARE * len(self.exercises)
        terms, memory = self.marker.assignment.terms, self.marker.memory
        job = {"terms": terms, "cells": cells, "skip": self.skip, "memory": memory}
        with self.marker.sandbox.start_worker() as worker:
            worker.memory = memory
            worker.send(job | {"lifetime": START_SECONDS + self.time_limit + hidden_time})
            self.step, deadline = "", time.monotonic() + START_SECONDS
            try:
                while not self.step:
                    self.step = str(self._receive(worker, deadline).get("step", ""))
            except Stopped as stop:  # before any of the student's code, so it is not their fault
                raise OSError(f"the marking process did not start ({stop.reason})") from None
            try:
                yield worker
            except MALFORMED:  # a worker that talks nonsense is as good as dead
                raise Stopped("died") from None

    def _receive(self, worker: Connection, deadline: float) -> dict[str, Any]:
        while not self.marker.cancelled.is_set():
            if (message := worker.receive()) is not None:
                if (reason := str(message.get("stopped"))) in REASONS:
                    raise Stopped(reason)
                return message
            if time.monotonic() > deadline:
                raise Stopped("time")
        raise KeyboardInterrupt

    def _messages(self, worker: Connection) -> Iterator[dict[str, Any]]:
        """What the worker says as it runs the notebook. Only the time spent waiting is charged."""
        while self.time_left > 0:
            share, start = 1 if self.step.startswith("cell") else ANSWER_SHARE, time.monotonic()
            try:
                message = self._receive(worker, start + share * self.marker.seconds)
            finally:
                self.time_left -= time.monotonic() - start
            if "finished" in message:
                return
            self.step = str(message.get("step", self.step))
            yield message
        self.step = ""  # no one step is to blame
        raise Stopped("time")

    def _judge_visible(self, worker: Connection) -> None:
        self.attempts = {id: [] for id in self.exercises}
        latest: list[Attempt] = []
        for message in self._messages(worker):
            if "attempt" in message:
                exercise, report = self.exercises[message["exercise"]], message["report"]
                if exercise.forbid and report:
                    name = exercise.name if message["is_named"] else None
                    report["source"] = answer_source(self.cells, message["lines"], name)
                with JUDGING:
                    verdict = NOT_JUDGED if report is None else judge(exercise, report)
                latest = self.attempts[exercise.id]
                latest.append(read_attempt(message, verdict, self._doubt_about(report)))
            elif "explanation" in message and _takes_explanation(latest[-1].verdict):
                verdict = with_explanation(latest[-1].verdict, message["explanation"])
                latest[-1] = replace(latest[-1], verdict=verdict)
        self._choose_best(doubt="")

    def _choose_best(self, doubt: str) -> None:
        """The last of the attempts that did best on the visible cases."""
        for id, attempts in self.attempts.items():
            if doubt or not attempts:
                attempts.insert(0, Attempt("", NOT_JUDGED, doubt))
            self.best[id] = max(reversed(attempts), key=_rank)
            if self.exercises[id].hidden and self.best[id].verdict.score:
                self.hidden_left.append(id)

    def _judge_hidden(self, worker: Connection, id: str) -> None:
        """Hidden cases are tried once, so if that fails, a person decides."""
        exercise, attempt = self.exercises[id], self.best[id]
        self.step, self.time_left = "", self.time_limit
        worker.send({"attempt": attempt.name, "hidden": hidden_arguments(exercise)})
        try:
            deadline = time.monotonic() + HIDDEN_SHARE * self.marker.seconds
            results = self._receive(worker, deadline).get("hidden")
        except Stopped as stop:
            doubt = f"On the hidden cases, the answer {REASONS[stop.reason]}."
            self.best[id] = replace(attempt, verdict=NOT_JUDGED, doubt=doubt)
            raise
        with JUDGING:
            verdict = judge_hidden(exercise, attempt.verdict, results)
        doubt = attempt.doubt or self._doubt_about(results)
        self.best[id] = replace(attempt, verdict=verdict, doubt=doubt)

    def _doubt_about(self, report: Any) -> str:
        """Why a miss in this report may not be the answer's fault, or "" if it is."""
        errors = {error.type for error in errors_in(report)}
        if errors & MISSING_RESOURCE:
            return "It needs a file or package that marking doesn't have."
        if "OverflowError" in errors and self.marker.sandbox.name == "webassembly":
            return "It raises OverflowError, which may be because this sandbox has only 32 bits."
        if any(run.get("cut_short") for run in runs_in(report)):
            return "It ran away on several cases, so the others were not tried in full."
        return ""


def _takes_explanation(verdict: Verdict) -> bool:
    """The source was read here, and the worker may have seen another fault."""
    return not verdict.passed and verdict.mistake != FORBIDDEN


def _rank(attempt: Attempt) -> tuple[float, bool, bool]:
    status = attempt.verdict.status
    return attempt.verdict.score, status == "unmarked", status != "untried"


def _conclude(id: str, best: Attempt, review: Review) -> MarkedAnswer:
    attempts, name = review.attempts[id], review.assignment.exercises[id].name
    code = [shortened(source) for source in review.code_of(id, best)[-20:]]
    notes = [] if best.verdict.status == "untried" else list(best.notes)
    if not best.is_named:
        notes.append(f"What was marked is what the check was given, which is not `{name}`.")
    elif attempts[-1].definitions > best.definitions > 0 and attempts[-1].name != best.name:
        notes.append(f"`{name}` changes further down, and was marked as it stood before that.")
    if computed := not_written_out(review.assignment.exercises[id], best.verdict, review.code()):
        referral = "The outline is put together by code." * (computed.status == "unclear")
        return marked_answer(computed, code=code, referral=referral)
    if best.verdict.passed:
        return marked_answer(best.verdict, code=code, notes=notes)
    if not (referral := review.reason_to_refer(id, best)) and best.verdict.status != "unmarked":
        if best.verdict.mistake == "hidden-case":
            notes.append("It passes its check, but not every hidden case.")
        return marked_answer(best.verdict, code=code, notes=notes)
    # The person reads all that the student wrote for it, and nothing twice.
    written = [each.text for each in attempts if each.verdict.status == "unmarked"]
    cells = [source for each in [*attempts, best] for source in review.code_of(id, each)]
    others = review.unused_writing(id, own_section_only=bool(written))
    parts = [*written, *(cells if referral or not written else []), *others]
    text = shortened("\n\n".join(dict.fromkeys(parts)))
    return marked_answer(best.verdict, code=code, text=text, referral=referral, notes=notes)
