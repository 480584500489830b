"""The solvers, `move_array` and `diagnose`, each beside its baseline."""

import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from statistics import median
from time import perf_counter

import numpy as np
from matplotlib.figure import Figure

from benchmarks.report import Row
from hanoi_kit import diagnose, move_array, solve_alternating, solve_recursive, solve_tree, state_at
from hanoi_kit.plots.pegs import draw_pegs


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return median(times)


def peak_kilobytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def textbook(n: int) -> list[tuple[int, str, str]]:
    moves = []

    def solve(n: int, source: str, spare: str, target: str) -> None:
        if n > 0:
            solve(n - 1, source, target, spare)
            moves.append((n, source, target))
            solve(n - 1, spare, source, target)

    solve(n, "A", "B", "C")
    return moves


def learners_solver(n: int, source: str, spare: str, target: str) -> None:
    if n > 0:
        learners_solver(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        learners_solver(n - 1, spare, source, target)


def draw_one_figure() -> None:
    figure = Figure()
    draw_pegs(figure.add_subplot(), state_at(6, 20))
    figure.savefig(BytesIO(), format="png", bbox_inches="tight")  # as a notebook draws it


def per_move(n: int, job: Callable[[], object], repeats: int = 3) -> float:
    return seconds(job, repeats) * 1e9 / ((1 << n) - 1)


def array_rows() -> Iterator[Row]:
    array = per_move(24, partial(move_array, 24), 31)
    fill = per_move(24, partial(np.full, (2**24 - 1, 3), 1, np.uint8), 31)
    listed = per_move(24, partial(textbook, 24), 1)
    yield Row("`move_array(24)`, a move (textbook recursion)", array, listed, "ns", 1 / 200)
    yield Row("`move_array(24)`, a move (`np.full`)", array, fill, "ns", 1.25)


def lazy_rows() -> Iterator[Row]:
    baselines = {n: per_move(n, partial(textbook, n)) for n in (16, 20)}
    for solve in solve_recursive, solve_alternating, solve_tree:
        walks: dict[int, Callable[[], object]] = {n: partial(deque, solve(n), 0) for n in baselines}
        for n, walk in walks.items():
            what = f"`{solve.__name__}({n})`, a move (textbook recursion)"
            yield Row(what, per_move(n, walk), baselines[n], "ns")
        small, large = map(peak_kilobytes, walks.values())
        yield Row(f"`{solve.__name__}(20)`, peak memory (16 disks)", large, small, "kB", 1.5)


def diagnose_rows() -> Iterator[Row]:
    verdict = seconds(lambda: diagnose(learners_solver).html(), 31)
    figure = seconds(draw_one_figure, 31)
    yield Row("`diagnose` on a right solver (one figure)", verdict * 1e3, figure * 1e3, "ms", 1)
