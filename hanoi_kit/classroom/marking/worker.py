"""The process that runs one submission. The runner starts it, and hears of every step."""

import json
import os
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from os import _exit, getpid
from typing import Any, NoReturn

from hanoi_kit.classroom.marking import plan
from hanoi_kit.classroom.marking.plan import Code
from hanoi_kit.classroom.marking.results import (
    MAX_MEMORY,
    MAX_OUTPUT,
    REASONS,
    Result,
    failed,
    pack,
)
from hanoi_kit.classroom.marking.session import Session
from hanoi_kit.exercises.catalog import find
from hanoi_kit.exercises.judging import mark
from hanoi_kit.feedback.failures import error_text
from hanoi_kit.feedback.verdict import Verdict


class Worker:
    def __init__(self, job: dict[str, Any], channel: int) -> None:
        self.job = job
        self.struck: dict[str, str] = job["struck"]
        self.channel, self.pid = channel, getpid()
        self.write, self.encode = os.write, json.JSONEncoder().encode
        self.names = {id: find(id).name for id in job["exercises"]}
        self.session = Session(flooded=lambda: self.stop("output"))
        self.problems: dict[int, Verdict] = {}  # by cell
        self.halted: set[int] = set()  # cells that had a step struck out

    def say(self, **message: Any) -> None:
        if getpid() != self.pid:  # a cell has forked
            _exit(0)
        data = f"\n{self.job['token']}{self.encode(message)}\n".encode()
        while data:
            data = data[self.write(self.channel, data) :]

    def stop(self, reason: str) -> NoReturn:
        try:
            self.say(stopped=reason)
        finally:
            _exit(1)

    def begin(self, step: str) -> str | None:
        """Announce a step, unless an earlier worker failed at it. Then return why."""
        if step not in self.struck:
            self.say(step=step)
        return self.struck.get(step)

    def work(self) -> None:
        original = [cell for cell in self.job["original"] if cell["is_code"]]
        # The instructor's set-up and given cells go first, in case the student deleted any.
        provided = [cell for cell in original if cell["role"] not in ("answer", "check")]
        for number, cell in enumerate(provided, 1):
            self.run(-number, cell["source"])
        cells = self.read_cells({cell["source"].strip() for cell in original})
        own = {id: plan.answer_cells(cells, id, self.names) for id in self.job["wanted"]}
        if self.job["alone"]:
            ((id, answer),) = own.items()
            for code in (*plan.helpers(cells, answer), *answer):
                self.run(code.number, code.source)
            return self.report(id, cells, answer)
        moments = {id: plan.moment_to_mark(cells, own[id]) for id in own}
        for number in range(len(cells) + 1):
            if number:
                self.run(number, cells[number - 1].source)
            for id in (id for id in own if moments[id] == number):
                self.report(id, cells, own[id])

    def read_cells(self, original: set[str]) -> list[Code]:
        cells: list[Code] = []
        section = None
        for cell in self.job["cells"]:
            # A check cell may have been moved anywhere, so it says nothing about its neighbours.
            if cell["exercise"] and cell["role"] != "check":
                section = cell["exercise"]
            if cell["is_code"]:
                number, source = len(cells) + 1, cell["source"]
                defines, uses = plan.names_in("" if self.begin(f"read {number}") else source)
                is_answer, is_original = cell["role"] == "answer", source.strip() in original
                cells.append(Code(number, source, defines, uses, section, is_answer, is_original))
        return cells

    def run(self, number: int, source: str) -> None:
        """Run a cell one statement at a time, so that those before a fatal one still count."""
        file, line = f"<cell {number}>", 1
        try:
            if not (reason := self.begin(f"cell {number}")):
                self.session.fresh_start()
                for index, statement in enumerate(self.session.parse(source, file)):
                    line = statement.lineno
                    if reason := self.begin(f"cell {number}:{index}"):
                        break
                    self.session.execute(statement, file)
            if reason:
                self.halted.add(number)
                message = f"Your answer's cell was stopped on line {line}: it {REASONS[reason]}."
                self.problems[number] = failed(message, reason)
        except MemoryError:
            self.stop("memory")  # what it took may never be given back
        except BaseException as error:
            self.session.restore()
            self.problems[number] = _crash(error, file, line, source)
        self.session.restore()

    def report(self, id: str, cells: list[Code], own: list[Code]) -> None:
        labelled = [cell for cell in cells if cell.is_answer and cell.section == id]
        written = sorted({*own, *labelled}, key=_number)
        text = ""
        if reason := self.begin(f"check {id}"):
            verdict = failed(f"When it was checked, your answer {REASONS[reason]}.", reason)
        elif own and own[-1].number in self.halted:
            verdict = self.problems[own[-1].number]
        else:
            self.session.fresh_start()
            answer = self.session.names.get(self.names[id], ...)
            verdict = self.judge(id, answer, written)
            text = answer if type(answer) is str and verdict.status == "unmarked" else ""
        self.session.restore()
        used = [cell for cell in plan.helpers(cells, own) if not cell.is_original]
        code = tuple(cell.source for cell in sorted({*used, *written}, key=_number))
        self.say(exercise=id, **pack(Result(verdict, code, text)))

    def judge(self, id: str, answer: Any, written: list[Code]) -> Verdict:
        name = self.names[id]
        try:
            verdict = mark(id, answer)
        except MemoryError:
            self.stop("memory")
        except BaseException as error:
            return failed(f"Checking `{name}` raised `{error_text(error)}`.", "crash")
        troubled = [cell for cell in written if cell.number in self.problems]
        if troubled and verdict.status == "untried":
            return self.problems[troubled[-1].number]
        if troubled and troubled[-1] is written[-1] and verdict.status in ("wrong", "crashed"):
            problem = self.problems[troubled[-1].number].message
            return replace(verdict, message=f"{verdict.message}\n\n{problem}")
        if name not in self.session.names:
            message = f"Nothing called `{name}` was defined when the notebook ran."
            defined = any(name in cell.defines for cell in written)
            return failed(message, "not-defined") if defined else Verdict("untried", message)
        return verdict


def _number(cell: Code) -> int:
    return cell.number


def _crash(error: BaseException, file: str, line: int, source: str) -> Verdict:
    steps = traceback.walk_tb(error.__traceback__)
    line = [line, *(at for frame, at in steps if frame.f_code.co_filename == file)][-1]
    unread = isinstance(error, SyntaxError)
    line = (error.lineno or line) if isinstance(error, SyntaxError) else line
    did = "has a syntax error" if unread else "raised an error"
    message = f"Your answer's cell {did} on line {line}: `{error_text(error)}`."
    quoted = "".join(source.split("\n")[line - 1 : line]).strip()
    return replace(failed(message, "syntax-error" if unread else "crash"), details=quoted)


def _limit_resources(seconds: float) -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_AS, MAX_MEMORY),
            (resource.RLIMIT_FSIZE, 2 * MAX_OUTPUT),
            (resource.RLIMIT_CPU, int(seconds)),  # in case the runner is killed
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # macOS refuses some
                resource.setrlimit(limit, (most, most))


def main() -> None:
    job = json.load(sys.stdin)
    _limit_resources(job["seconds"])
    worker = Worker(job, channel=os.dup(1))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        worker.work()
    finally:
        _exit(0)  # without waiting for a student's threads
