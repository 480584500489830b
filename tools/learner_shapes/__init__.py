"""Right and broken recursions in the shapes that learners write, and how `diagnose` does on them.

In a data file, each begins with a line `== NAME | FUNCTION | REFERENCE | CASES | FLAGS`. The middle
three are expressions in the namespace of the source that follows. REFERENCE and CASES are empty for
doctests, and FLAGS may hold `any_order`. Every line that would be right to name ends in `  # here`,
which is removed before it runs. A source with no mark is right.
"""

import linecache
import re
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from hanoi_kit import diagnose
from recursion_tutor.feedback.verdict import Verdict
from tools.false_statements import false_statements

MARK = "  # here"


class Shape(NamedTuple):
    name: str
    function: str
    reference: str
    cases: str
    flags: str
    source: str
    lines: set[int]  # that would be right to name

    def define(self) -> tuple[Callable[..., Any], dict[str, Any]]:
        """A fresh function, and the options for `diagnose`."""
        file, names = f"<shape {self.name} {hash(self.source)}>", {"__name__": "__main__"}
        linecache.cache[file] = (len(self.source), None, self.source.splitlines(True), file)
        exec(compile(self.source, file, "exec"), names)
        options: dict[str, Any] = {"any_order": "any_order" in self.flags}
        if self.reference:
            options |= {"like": eval(self.reference, names), "cases": eval(self.cases, names)}
        return eval(self.function, names), options


class Score(NamedTuple):
    verdict: Verdict
    is_right: bool  # a right function is passed, or a broken one is failed on a marked line
    false_statements: list[str]
    seconds: float


def shapes(group: str) -> list[Shape]:
    path = Path(__file__).with_name(f"{group.replace(' ', '_')}.txt")
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [_shape(part) for part in re.split(r"(?m)^== ", text)[1:]]


def _shape(text: str) -> Shape:
    heading, *lines = text.rstrip().splitlines()
    name, function, reference, cases, flags = (each.strip() for each in heading.split("|"))
    source = "".join(line.removesuffix(MARK) + "\n" for line in lines)
    marked = {number for number, line in enumerate(lines, 1) if line.endswith(MARK)}
    return Shape(name, function, reference, cases, flags, source, marked)


def score(shape: Shape) -> Score:
    (function, options), start = shape.define(), perf_counter()
    (verdict := diagnose(function, **options)).html()
    seconds = perf_counter() - start
    is_found = verdict.status in ("wrong", "crashed") and verdict.line in shape.lines
    false = false_statements(verdict, shape.source, shape.define)
    return Score(verdict, is_found if shape.lines else verdict.passed, false, seconds)
