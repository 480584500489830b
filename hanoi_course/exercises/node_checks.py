"""Checks for a method of a class, and for a function that walks real folders."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recursion_tutor.exercises.cases import Cases
from recursion_tutor.exercises.exercise import Check, Exercise
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.results import result_of
from recursion_tutor.values.equality import equal
from recursion_tutor.wording import counted

CLASS_FAULTS = {
    "not-a-class": "This exercise wants the class. Give `check` its name, `{name}`, with no "
    "brackets after it.",
    "no-method": "The class `{name}` has no method `{method}`. Its `def` must have that name, and "
    "be indented inside the class, level with `def __init__`.",
    "changed-init": "`{name}(...)` no longer makes the object that the exercise describes. Put "
    "`__init__` back as it was given.",
    "no-self": "The first parameter of `{method}` must be `self`: Python passes the object before "
    "the dot as the first argument. Keep the `def` line as it was given.",
}


@dataclass(frozen=True, kw_only=True)
class Method(Cases):
    """The answer is a class, and each case is the arguments of one method, with `self` first."""

    method: str

    def run(self, exercise: Exercise, answer: Any) -> dict[str, Any]:
        if fault := self._fault_in(answer):
            return {"class_fault": fault}
        return super().run(exercise, getattr(answer, self.method)) | {"class_fault": None}

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if fault := report["class_fault"] or (report["misfit"] and "no-self"):
            message = CLASS_FAULTS[fault].format(name=exercise.name, method=self.method)
            return Verdict("wrong", message, fault)
        return super().judge(replace(exercise, name=self.method), report)

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        if verdict.mistake in CLASS_FAULTS:
            return verdict
        method = getattr(answer, self.method)
        return super().explain(replace(exercise, name=self.method), method, report, verdict)

    def _fault_in(self, answer: Any) -> str | None:
        if not inspect.isclass(answer):
            return "not-a-class"
        if not callable(getattr(answer, self.method, None)):
            return "no-method"
        sample = self.cases[-1][0]
        made = result_of(answer, tuple(vars(sample).values()))
        return None if equal(made.value, sample) else "changed-init"


def method(name: str, check: Cases) -> Method:
    """The same check, for the method of that name in the class that is the answer."""
    options = {each.name: getattr(check, each.name) for each in fields(Cases)}
    # The solution is a class, so the calls to compare with are those of the reference.
    return replace(Method(**options, method=name), calls=None)


@dataclass(frozen=True)
class InFolder(Check):
    """Another check, run inside a new folder. A name that ends in / is an empty folder."""

    files: Mapping[str, str]  # each path, with its text
    check: Check

    def run(self, exercise: Exercise, answer: Any) -> Any:
        with self._inside():
            return self.check.run(exercise, answer)

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        return self.check.judge(exercise, report)

    def explain(self, exercise: Exercise, answer: Any, report: Any, verdict: Verdict) -> Verdict:
        with self._inside():
            explained = self.check.explain(exercise, answer, report, verdict)
        message = f"{explained.message}\n\n{self._contents(explained.arguments)}".strip()
        # The folder is gone, so the call can't be stepped through.
        return replace(explained, message=message, function=None)

    def _contents(self, arguments: tuple[Any, ...] | None) -> str:
        """What the path in the blamed call held, since the learner has never seen it."""
        if not (arguments and isinstance(path := arguments[0], Path)):
            return ""
        held = [
            f"`{name}` ({'empty' if name.endswith('/') else counted(len(text.encode()), 'byte')})"
            for name, text in self.files.items()
            if Path(name).is_relative_to(path)
        ]
        return f"For that call, the check had made {', '.join(held)}." if held else ""

    def make_files(self) -> None:
        for name, text in self.files.items():
            Path(name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                Path(name).write_bytes(text.encode())

    @contextmanager
    def _inside(self) -> Iterator[None]:
        with TemporaryDirectory() as folder, chdir(folder):
            self.make_files()
            yield
