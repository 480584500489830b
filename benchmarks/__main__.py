"""Measure everything beside its baseline: python -m benchmarks [PART...]"""

import os
import platform
import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import lessons, marking, verdicts
from benchmarks.recursions import recursion_rows, shape_rows
from benchmarks.report import HEADING, Row
from benchmarks.site import site_rows
from benchmarks.sliders import slider_rows
from benchmarks.solvers import array_rows, diagnose_rows, lazy_rows


def lesson_rows() -> Iterator[Row]:
    peaks = lessons.peak_memory()
    heaviest = max(peaks, key=peaks.__getitem__)
    what = f"Peak memory of the heaviest lesson, `{heaviest}` (an idle kernel)"
    yield Row(what, peaks[heaviest], peaks[lessons.IDLE], "MB")


def marking_rows() -> Iterator[Row]:
    ours, in_webassembly, theirs = marking.against_nbgrader()
    yield Row("`grade`, 30 submissions (`nbgrader autograde`)", ours, theirs, "s", 1 / 20)
    yield Row("`grade` in WebAssembly (`nbgrader autograde`)", in_webassembly, theirs, "s", 1)
    yield Row("`grade`, picking up typed marks (the first run)", *marking.picking_up(), "s", 0.2)
    few, many = marking.by_class_size().values()
    yield Row("`grade`, 300 submissions (30)", many.seconds, few.seconds, "s", 11)
    yield Row("`grade`, peak memory for 300 (30)", many.megabytes, few.megabytes, "MB", 1.5)


def verdict_rows() -> Iterator[Row]:
    found = verdicts.results()
    wrong = found.mutants - found.right
    yield Row(
        "Solvers: verdicts that agree with a plain replay (all)",
        found.agreed,
        found.mutants,
        "mutants",
    )
    yield Row("Solvers: mistakes given the right kind (all)", found.named, wrong, "mutants")
    what = "Solvers: the line named is the one changed (those with one)"
    yield Row(what, found.located, found.one_line, "mutants")
    what = "Solvers: a line given as certain is the one changed (those given so)"
    yield Row(what, found.certain_located, found.certain, "mutants")
    yield Row("Slowest verdict on a solver (the limit)", found.worst_seconds, 3.0, "s", 1)


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    "sliders": slider_rows,
    "array": array_rows,
    "diagnose": diagnose_rows,
    "solvers": lazy_rows,
    "mutants": verdict_rows,
    "recursions": recursion_rows,
    "shapes": partial(shape_rows, "developed on"),
    "shapes-set-aside": partial(shape_rows, "set aside"),
    "lessons": lesson_rows,
    "marking": marking_rows,
    "site": site_rows,
}


def main(names: list[str]) -> int | str:
    if not set(names) <= set(PARTS):
        return f"The parts are {', '.join(PARTS)}. Name none to run them all."
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print(HEADING)
    missed = False
    for name in names or PARTS:
        for row in PARTS[name]():
            print(row, flush=True)
            missed |= row.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
