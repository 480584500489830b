"""Runs one submission from the top, and reports what each answer gives. It decides no mark.

An answer is tried at each `check` of it, where its exercise ends, and where the notebook ends.

    grade sends                                   the worker sends
    the job: terms, cells, skip, ...              {"step": ...} before each step
                                                  {"attempt": ..., "report": ...} for each answer
                                                  {"explanation": ...} after a wrong one
                                                  {"finished": true}
    {"attempt": ..., "hidden": arguments}         {"hidden": results}
"""

import ast
import builtins
import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from typing import Any

import hanoi_kit
from hanoi_classroom.marking.explanations import explanation_as_data
from hanoi_classroom.marking.placed_cells import PlacedCell
from hanoi_classroom.marking.worker.channel import Channel
from hanoi_classroom.marking.worker.notebook import Notebook, do_nothing
from hanoi_course.exercises.catalog import all_exercises, find, mark
from hanoi_course.exercises.statements import ANY_NAME, Statement, needed_for
from recursion_tutor.exercises.checking import explain, judge, run_answer
from recursion_tutor.exercises.hidden_cases import run_hidden
from recursion_tutor.feedback.verdict import Verdict

# The public names, or their beginnings, that are there for a person in front of the notebook.
ONLY_FOR_SHOW = (
    *("plot_", "explore", "play", "scrub", "trace", "diagnose", "save_gif", "show_source"),
    *("begin_assignment", "hint", "print_checks", "progress", "solution"),
)
# A check imports these only when it needs them, and nearly every submission does.
LOADED_LATE = ("hanoi_course.exercises.learner", "hanoi_course.solver_checks.checking")


def load_kit() -> None:
    """For a process that many workers will be copied from, so that they needn't each do it."""
    all_exercises()
    for module in LOADED_LATE:
        import_module(module)


@dataclass(frozen=True)
class _Tried:
    answer: Any
    statements: list[Statement]
    report: dict[str, Any]
    verdict: Verdict


def serve(
    job: dict[str, Any], requests: Iterable[bytes], send_line: Callable[[bytes], None]
) -> None:
    channel = Channel(requests, send_line, job["skip"])
    worker = _Worker(job, channel)
    channel.begin("start")
    worker.run_notebook()
    channel.send(finished=True)
    for request in channel.requests:
        channel.send(hidden=worker.run_hidden(request["attempt"], request["hidden"]))


class _Worker:
    def __init__(self, job: dict[str, Any], channel: Channel) -> None:
        self.channel, self.cells = channel, [PlacedCell(**cell) for cell in job["cells"]]
        terms = ast.literal_eval(job["terms"])
        hanoi_kit.begin_assignment(**terms)
        self.exercises = {id: find(id) for id in terms["points"]}
        # Importing one of these would load matplotlib or a widget library, for nobody to see.
        shows = (name for name in hanoi_kit.__all__ if name.startswith(ONLY_FOR_SHOW))
        vars(hanoi_kit).update(dict.fromkeys(shows, do_nothing), check=self.check)
        self.notebook = Notebook(channel)
        random.seed(0)  # the same file gets the same marks
        self.latest: dict[str, _Tried] = {}
        self.counts = Counter[str]()  # of attempts, by exercise and place
        self.kept: dict[str, tuple[Any, dict[str, Any]]] = {}  # answer and globals, by attempt

    def run_notebook(self) -> None:
        sections = pairwise([*(cell.exercise for cell in self.cells), None])
        for index, (section, next_section) in enumerate(sections):
            if source := self.cells[index].source:
                self.notebook.run_cell(index, source, self.before_statement)
            if section and section != next_section:
                self.try_name(section)
        for id in self.exercises:
            self.try_name(id)

    def before_statement(self, statement: Statement) -> None:
        """Try an answer that an untouched starter, or `total = total(10)`, is about to replace."""
        cell = self.cells[statement.cell]
        for id, exercise in self.exercises.items():
            if exercise.name in statement.defines and exercise.name in self.notebook.names:
                is_function = callable(self.notebook.names[exercise.name])
                is_starter = cell.is_answer and cell.is_handed_out
                if is_starter or (is_function and exercise.name in statement.uses):
                    self.try_name(id, unless_handed_out=True)

    def check(self, id: str, answer: Any) -> Verdict:
        """What the notebook's own `check` does. The verdict is only for the notebook to use."""
        statement, step = self.notebook.running, self.channel.step
        if statement is None or type(id) is not str or id not in self.exercises:
            return mark(id, answer)
        self.notebook.running = None  # an answer that calls `check` is not itself being checked
        if answer is self.notebook.names.get(self.exercises[id].name, ...):
            verdict = self.try_name(id)
        else:
            needed = needed_for(statement.uses, self.notebook.statements, self.notebook.names)
            verdict = self.try_answer(id, answer, [*needed, statement], is_named=False)
        self.notebook.running = statement
        self.channel.begin(step)
        return verdict or mark(id, answer)

    def try_name(self, id: str, unless_handed_out: bool = False) -> Verdict | None:
        """Try what the exercise's name holds, unless that belongs to another exercise."""
        name, names = self.exercises[id].name, self.notebook.names
        defining = [each for each in self.notebook.statements if name in each.defines]
        others = [each for each in defining if self.is_for_another(each, id)]
        last = next((each for each in reversed(defining) if not each.failure), None)
        if unless_handed_out and (not last or self.cells[last.cell].is_handed_out):
            return None
        answer = ... if last in others else names.get(name, ...)
        own = (each for each in self.notebook.statements if each not in others)
        needed = needed_for({name, *self.exercises[id].needs}, own, names)
        return self.try_answer(id, answer, needed, is_named=True)

    def is_for_another(self, statement: Statement, id: str) -> bool:
        """Whether it is given code, or the answer to an exercise that uses the same name."""
        cell = self.cells[statement.cell]
        if cell.is_handed_out and not (cell.is_answer and cell.exercise == id):
            return True
        other = self.exercises.get(cell.exercise or id)
        return bool(other and other.id != id and other.name == self.exercises[id].name)

    def try_answer(
        self, id: str, answer: Any, statements: list[Statement], is_named: bool
    ) -> Verdict | None:
        exercise, latest = self.exercises[id], self.latest.get(id)
        is_repeat = latest and latest.answer is answer and latest.statements == statements
        if latest and is_repeat and callable(answer):
            return latest.verdict
        # Named by its place, which stays the same when another worker skips a step.
        self.counts[place := f"{id} after statement {len(self.notebook.statements)}"] += 1
        attempt = f"{place}, {self.counts[place]}"
        about = {"attempt": attempt, "exercise": id, "is_named": is_named}
        about |= self.describe(statements, exercise.name)
        if stopped := self.channel.begin(f"answer {attempt}"):
            self.channel.send(**about, report=None, text="", stopped_because=stopped)
            return None
        self.notebook.reset_settings()
        report = run_answer(exercise, answer)
        if latest and is_repeat and report == latest.report:  # a list may have changed in place
            return latest.verdict
        text = answer if type(answer) is str and exercise.kind == "explain" else ""
        self.channel.send(**about, report=report, text=text, stopped_because="")
        self.kept[attempt] = answer, dict(self.notebook.names)
        verdict = judge(exercise, report)
        self.latest[id] = _Tried(answer, statements, report, verdict)
        if verdict.status in ("wrong", "crashed") and not self.channel.begin(f"explain {attempt}"):
            chance = random.getstate()  # a search may make more calls on a faster machine
            explained = explain(exercise, answer, report, verdict)
            random.setstate(chance)
            self.channel.send(explanation=explanation_as_data(explained))
        return verdict

    def describe(self, statements: list[Statement], name: str) -> dict[str, Any]:
        """Where an answer's code is, and what was skipped in it and beside it."""
        ran = {self.place_of(each) for each in statements if not each.failure}
        # Given cells run twice, and one that uses an answer can only work the second time.
        lacking = [each for each in statements if self.place_of(each) not in ran]
        cells = {each.cell for each in statements if not self.cells[each.cell].is_handed_out}
        beside = [
            each
            for each in self.notebook.statements
            if each.failure and each.cell in cells and ANY_NAME not in each.defines
        ]
        scratch = (each for each in statements if not self.cells[each.cell].is_answer)
        replaced = {name for each in scratch for name in each.defines} & vars(builtins).keys()
        return {
            "replaced_builtin": min(replaced, default=""),
            "lines": [(each.cell, each.first_line, each.last_line) for each in statements],
            "definitions": sum(name in each.defines for each in statements),
            "lacking": [(each.first_line, each.failure) for each in lacking],
            "skipped": [(each.first_line, each.failure) for each in beside],
        }

    def place_of(self, statement: Statement) -> tuple[str, int, frozenset[str]]:
        return self.cells[statement.cell].source, statement.first_line, frozenset(statement.defines)

    def run_hidden(self, attempt: str, arguments: Any) -> Any:
        """Call an answer with the notebook's variables as they were when it was tried."""
        answer, names = self.kept[attempt]
        self.notebook.names.clear()
        self.notebook.names.update(names)
        self.notebook.reset_settings()
        return run_hidden(answer, arguments)
