"""`diagnose` on learners' shapes and on mutants: how often it is right, and how long it takes."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.report import Row
from benchmarks.solvers import draw_one_figure, seconds
from hanoi_kit import diagnose
from tools.false_statements import false_statements
from tools.learner_shapes import score, shapes
from tools.recursion_mutants import Recursion, Slip, recursions, slips

# Each row: its words, what it counts, out of what, and the least share that will do.
SHARES = [
    ("right ones passed", "passed", "right", 1),
    ("wrong ones failed", "failed", "wrong", 1),
    ("kind and line right", "explained", "wrong", 0.9),
    ("the same, counting only the changed line", "exactly", "wrong", None),
    ("no false statement", "true", "wrong", 1),
]


def recursion_rows() -> Iterator[Row]:
    slowest = 0.0
    for aside, group in (False, "developed on"), (True, "set aside"):
        chosen, count = [each for each in recursions() if each.aside == aside], Counter[str]()
        for recursion in chosen:
            slowest = max(slowest, _judge_mutants(recursion, count))
        for words, part, whole, least in SHARES:
            what = f"{len(chosen)} recursions {group}: {words} (all)"
            yield Row(what, count[part], count[whole], "mutants", least=least)
    right, figure = max(map(_verdict_seconds, recursions())), seconds(draw_one_figure, 11)
    yield Row(
        "Slowest verdict on a right recursion (one figure)", right * 1e3, figure * 1e3, "ms", 1
    )
    yield Row("Slowest verdict on a wrong recursion (the limit)", slowest, 3.0, "s", 1)


def shape_rows(group: str) -> Iterator[Row]:
    if not shapes(group):
        return
    right = [score(shape) for shape in shapes(group) if not shape.lines]
    broken = [score(shape) for shape in shapes(group) if shape.lines]
    certain = [each for each in broken if each.verdict.certain]
    title = f"Learners' shapes {group}"
    for words, marks, least in [
        ("call and line right (broken)", [each.is_right for each in broken], 0.85),
        ("line given as certain (broken)", [each.verdict.certain for each in broken], 0.5),
        ("certain line right (certain)", [each.is_right for each in certain], 0.95),
        ("no false statement (broken)", [not each.false_statements for each in broken], 1),
        ("passed (right)", [each.is_right for each in right], 1),
    ]:
        yield Row(f"{title}: {words}", sum(marks), len(marks), "functions", least=least)
    times = [each.seconds for each in broken]
    yield Row(f"{title}: median wrong verdict (the limit)", median(times), 1.0, "s", 1)
    yield Row(f"{title}: slowest wrong verdict (the limit)", max(times), 3.0, "s", 1)


def _judge_mutants(recursion: Recursion, count: Counter[str]) -> float:
    """Add to the counts, and return the seconds of the slowest verdict."""
    slowest = 0.0
    for source, kinds, lines, showing in [
        Slip(recursion.source, set(), set(), set()),
        *slips(recursion),
    ]:
        function, cases = recursion.define(source)
        like, start = recursion.reference(), perf_counter()
        (verdict := diagnose(function, like=like, cases=cases)).html()
        slowest = max(slowest, perf_counter() - start)
        count["wrong" if kinds else "right"] += 1
        count["failed" if kinds else "passed"] += verdict.passed != bool(kinds)
        define = partial(recursion.with_options, source)
        count["true"] += bool(kinds) and not false_statements(verdict, source, define)
        count["explained"] += verdict.mistake in kinds and verdict.line in lines | showing
        count["exactly"] += verdict.mistake in kinds and verdict.line in lines
    return slowest


def _verdict_seconds(recursion: Recursion) -> float:
    (function, cases), like = recursion.define(recursion.source), recursion.reference()
    return seconds(lambda: diagnose(function, like=like, cases=cases).html(), 5)
