"""The solvers of solvers.txt, each defined afresh as a notebook's cell would define it."""

import re
from pathlib import Path
from typing import NamedTuple

from tools.solver_mutants import define


class Example(NamedTuple):
    mistake: str | None
    n: int | None
    title: str
    source: str


def read_examples(path):
    parts = re.split(r"^### (\S+) (\S+) (.*)\n", path.read_text(encoding="utf-8"), flags=re.M)[1:]
    return [
        Example(None if kind == "right" else kind, None if n == "-" else int(n), title, source)
        for kind, n, title, source in zip(*[iter(parts)] * 4, strict=True)
    ]


EXAMPLES = read_examples(Path(__file__).with_name("solvers.txt"))


def example(title):
    return define(next(each.source for each in EXAMPLES if each.title == title))
