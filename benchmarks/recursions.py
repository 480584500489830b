"""`diagnose` on mutants of many recursions: how often it is right, and how long it takes."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from benchmarks.report import Row
from benchmarks.solvers import draw_one_figure, seconds
from hanoi_kit import diagnose
from tools.recursion_mutants import Slip, recursions, slips


def recursion_rows() -> Iterator[Row]:
    times: dict[bool, list[float]] = {True: [], False: []}
    for aside, group in (False, "developed on"), (True, "set aside"):
        count: Counter[str] = Counter()
        for recursion in (each for each in recursions() if each.aside == aside):
            for source, kinds, lines, showing in [
                Slip(recursion.source, set(), set(), set()),
                *slips(recursion),
            ]:
                function, cases = recursion.define(source)
                like, start = recursion.reference(), perf_counter()
                (verdict := diagnose(function, like=like, cases=cases)).html()
                times[not kinds].append(perf_counter() - start)
                count["wrong" if kinds else "right"] += 1
                count["failed" if kinds else "passed"] += verdict.passed != bool(kinds)
                count["explained"] += verdict.mistake in kinds and verdict.line in lines | showing
                count["exactly"] += verdict.mistake in kinds and verdict.line in lines
        what = f"Recursions {group}:"
        yield Row(f"{what} right ones passed (all)", count["passed"], count["right"], "functions")
        yield Row(f"{what} wrong ones failed (all)", count["failed"], count["wrong"], "functions")
        yield Row(
            f"{what} kind and line right (all wrong)",
            count["explained"],
            count["wrong"],
            "functions",
        )
        yield Row(
            f"{what} kind right, on the changed line itself (all wrong)",
            count["exactly"],
            count["wrong"],
            "functions",
        )
    figure = seconds(draw_one_figure, 11) * 1e3
    yield Row(
        "The slowest verdict on a right recursion (one figure)",
        max(times[True]) * 1e3,
        figure,
        "ms",
        1,
    )
    slowest, typical = max(times[False]) * 1e3, median(times[False]) * 1e3
    yield Row("The slowest verdict on a wrong recursion (the median)", slowest, typical, "ms")
