"""The process that runs one submission from the top, and reports each answer that it meets.

An answer is judged wherever the notebook checks it, just as it stands there. It is judged once
more after its last definition, since a check may have been deleted or left behind.
"""

import ast
import gc
import json
import os
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from os import _exit
from typing import Any

from hanoi_classroom.marking import plan
from hanoi_classroom.marking.plan import Code
from hanoi_classroom.marking.results import (
    MAX_MEMORY,
    MAX_OUTPUT,
    REASONS,
    Result,
    failed,
    pack,
)
from hanoi_classroom.marking.session import Session
from hanoi_classroom.marking.statements import Problem, run_cell
from hanoi_classroom.marking.steps import Steps
from hanoi_kit import unattended
from hanoi_kit.exercises.catalog import find
from hanoi_kit.exercises.hidden import try_hidden
from hanoi_kit.exercises.judging import mark
from hanoi_kit.exercises.learner import begin_assignment
from hanoi_kit.feedback.failures import error_text
from recursion_tutor.feedback.verdict import Verdict

IMPORTED = re.compile(r"^[ \t]*(?:import +(\w+)|from +(\w+)[\w.]* +import )", re.MULTILINE)
LAST_WAIT = 5  # seconds


class Worker:
    def __init__(self, job: dict[str, Any], steps: Steps) -> None:
        self.job, self.steps = job, steps
        begin_assignment(**ast.literal_eval(job["terms"]))
        self.names = {id: find(id).name for id in job["exercises"]}
        unattended.marker = self.check
        self.session = Session(flooded=lambda: steps.stop("output"))
        self.cells: list[Code] = []
        self.own: dict[str, list[Code]] = {}  # the cells that define each answer still wanted
        self.problems: dict[int, Problem | None] = {}  # of each cell that has run
        self.running: Code | None = None  # the student's cell, while it runs
        self.not_given: set[str] = set()  # names from those of the instructor's cells that failed
        self.checks = Counter[str]()
        self.checked: dict[str, int] = {}  # the cell that last checked each name's own value

    def work(self) -> None:
        original = [cell for cell in self.job["original"] if cell["is_code"]]
        # The instructor's set-up and given cells go first, in case the student deleted any.
        provided = [cell for cell in original if cell["role"] not in ("answer", "check", "install")]
        for number, cell in enumerate(provided, 1):
            if run_cell(self.session, self.steps, -number, cell["source"]):
                self.not_given |= plan.names_in(cell["source"])[0] - set(self.names.values())
            self.session.restore()
        cells = self.cells = self.read_cells({cell["source"].strip() for cell in original})
        self.own = {id: plan.answer_cells(cells, id, self.names) for id in self.job["wanted"]}
        moments = {id: plan.moments_to_mark(cells, own) for id, own in self.own.items()}
        if self.job["alone"]:
            ((id, own),) = self.own.items()
            cells, moments = plan.alone(cells, id, own), {id: set()}
        for cell in cells:
            self.run(cell)
            for id in [id for id in self.own if cell.number in moments[id]]:
                self.look(id, cell.number)
        for id in [id for id in self.own if not moments[id]]:
            self.look(id, len(self.cells))

    def read_cells(self, original: set[str]) -> list[Code]:
        cells: list[Code] = []
        section = None
        for cell in self.job["cells"]:
            # A check cell may have been moved anywhere, so it says nothing about its neighbours.
            if cell["exercise"] and cell["role"] != "check":
                section = cell["exercise"]
            if cell["is_code"]:
                number, source = len(cells) + 1, cell["source"]
                defines, uses = plan.names_in("" if self.steps.begin(f"read {number}") else source)
                is_answer, is_original = cell["role"] == "answer", source.strip() in original
                cells.append(Code(number, source, defines, uses, section, is_answer, is_original))
        return cells

    def run(self, cell: Code) -> None:
        """Run a cell. An untouched starter replaces nothing that was written above it."""
        names = self.session.names
        above = plan.answered_above(cell, self.own.get(cell.section or "", []))
        kept = {name: names[name] for name in above if name in names}
        self.running = cell
        self.problems[cell.number] = run_cell(self.session, self.steps, cell.number, cell.source)
        self.running = None
        self.session.restore()
        names.update(kept)

    def check(self, id: str, answer: Any) -> Any:
        """What the notebook's own `check(id, answer)` does."""
        cell, step = self.running, self.steps.current
        if cell is None or type(id) is not str or id not in self.own:
            return unattended.Unseen(mark, id, answer)
        self.checks[id] += 1
        if answer is self.session.names.get(self.names[id], ...):
            self.checked[id] = cell.number
        self.running = None  # an answer that calls `check` is not itself being checked
        verdict = self.report(id, answer, f"{cell.number}.{self.checks[id]}", cell)
        self.running = cell
        self.steps.begin(step)
        return verdict or unattended.Unseen(mark, id, answer)

    def look(self, id: str, after: int) -> None:
        """Judge what the exercise's name holds now, unless a check has just done so."""
        since = self.cells[self.checked.get(id, 0) : after]
        if self.job["alone"] or id not in self.checked or not all(c.is_original for c in since):
            self.report(id, self.session.names.get(self.names[id], ...), str(after), None)

    def report(self, id: str, answer: Any, place: str, check: Code | None) -> Verdict | None:
        step = f"check {id} {place}"
        if step in self.job["judged"]:  # by a worker before this one
            return None
        cells = plan.behind(self.cells, id, self.own[id], check, set(self.problems))
        replies: list[str] = []
        if reason := self.steps.begin(step):
            message = f"When it was checked, your answer {REASONS[reason]}."
            result = Result(failed(message, reason))
        else:
            self.session.fresh_start()
            result = self.judge(id, answer, cells)
            if result.verdict.score and id in self.job["hidden"]:
                replies = try_hidden(answer, self.job["hidden"][id])
            self.session.fresh_start()
        code = tuple(cell.source for cell in cells if cell.is_answer or not cell.is_original)
        notes = self.oddities(id, answer, cells, check)
        result = replace(result, code=code, notes=notes)
        self.steps.say(exercise=id, judged=step, replies=replies, **pack(result))
        if result.verdict.passed and not replies:
            del self.own[id]  # nothing further down can do better
        return result.verdict

    def judge(self, id: str, answer: Any, cells: list[Code]) -> Result:
        name = self.names[id]
        written = [c for c in cells if c in self.own[id] or (c.is_answer and c.section == id)]
        last = self.problems.get(written[-1].number) if written else None
        unread = [p for p in self.problems_of(written) if p.verdict.mistake == "syntax-error"]
        # If none of its cells could be read, the name still holds another exercise's answer.
        inherited = len(unread) == len(written) and answer is self.session.names.get(name)
        if last and (last.is_fatal or inherited):
            return Result(last.verdict)
        try:
            verdict = mark(id, answer)
        except MemoryError:
            self.steps.stop("memory")
        except BaseException as error:
            message = f"Checking `{name}` raised `{error_text(error)}`."
            return Result(failed(message, "crash"), referral="The check itself failed on it.")
        if verdict.passed or verdict.status == "unmarked":
            return Result(verdict, text=answer if type(answer) is str else "")
        problems = self.problems_of(written)
        if verdict.status == "untried" and problems:
            verdict = problems[-1].verdict
        elif answer is ... and name not in self.session.names:
            message = f"Nothing called `{name}` was defined when the notebook ran."
            defined = any(name in cell.defines for cell in written)
            verdict = failed(message, "not-defined") if defined else Verdict("untried", message)
        elif last:
            verdict = replace(verdict, message=f"{verdict.message}\n\n{last.verdict.message}")
        if used := sorted(self.not_given & {name for cell in cells for name in cell.uses}):
            referral = f"It uses `{used[0]}`, from a cell of the assignment that fails in marking."
            return Result(verdict, referral=referral)
        # A function that ran and gave a wrong result is wrong, whatever else was lacking.
        if not (callable(answer) and verdict.status == "wrong") and self.lacks_something(cells):
            referral = "It needs a keyboard, screen, file or package that marking doesn't have."
            return Result(verdict, referral=referral)
        return Result(verdict)

    def problems_of(self, cells: list[Code]) -> list[Problem]:
        return [problem for cell in cells if (problem := self.problems.get(cell.number))]

    def lacks_something(self, cells: list[Code]) -> bool:
        imported = {"".join(found) for cell in cells for found in IMPORTED.findall(cell.source)}
        missing = any(name not in sys.modules and not find_spec(name) for name in imported)
        return missing or any(problem.is_ours for problem in self.problems_of(cells))

    def oddities(
        self, id: str, answer: Any, cells: list[Code], check: Code | None
    ) -> tuple[str, ...]:
        name, own = self.names[id], self.own[id]
        notes = [problem.note for problem in self.problems_of(cells) if problem.note]
        if answer is not self.session.names.get(name, ...):
            notes.append(f"What was marked is what the check was given, which is not `{name}`.")
        elif any(cell.number not in self.problems and not cell.is_original for cell in own):
            place = "at its check" if check else "before that"
            notes.append(f"`{name}` changes further down, and was marked as it stood {place}.")
        if any(plan.answered_above(cell, own) for cell in own):
            notes.append("The answer stands above its untouched starter, which was ignored.")
        return tuple(notes)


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
    steps = Steps(os.dup(1), job["token"], job["struck"])
    worker = Worker(job, steps)
    gc.freeze()  # the kit is loaded, and the collector need never look through it
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        worker.work()
        steps.say(finished=True)
        time.sleep(LAST_WAIT)  # while this lives, the runner can find all that it started
    finally:
        _exit(0)  # without waiting for a student's threads
