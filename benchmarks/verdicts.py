"""`diagnose` on mutants of right solvers: how often it is right, and how long it takes."""

from time import perf_counter
from typing import NamedTuple

from hanoi_kit import diagnose
from tools.solver_mutants import RUNAWAYS, define, mutants, smallest_failure


class Results(NamedTuple):
    mutants: int
    right: int  # the mutants that still solve the puzzle
    agreed: int  # passed or failed as the replay says, and at the same smallest n
    named: int  # of the wrong ones, those given the kind that the change makes
    one_line: int  # the wrong ones that differ from a right solver in one line
    located: int  # of those, the ones whose verdict names that line
    certain: int  # of those with one line, the ones whose verdict is certain of its line
    certain_located: int
    worst_seconds: float  # runaways included


def results(every_nth: int = 1) -> Results:
    every, times = mutants()[::every_nth], []
    right = agreed = named = 0
    lines: list[tuple[bool, bool]] = []  # whether it was the changed line, and given as certain
    for kind, source, line in every:
        start = perf_counter()
        verdict = diagnose(define(source))
        times.append(perf_counter() - start)
        n = smallest_failure(source)
        right += n is None
        agreed += (verdict.passed, verdict.n) == (n is None, n)
        named += n is not None and verdict.mistake == kind
        if n and line:
            lines.append((verdict.line == line, verdict.certain))
    for body in RUNAWAYS:
        start = perf_counter()
        diagnose(define(f"def hanoi(n):\n {body}"))
        times.append(perf_counter() - start)
    located, certain = (sum(column) for column in zip(*lines, strict=True))
    by_line = len(lines), located, certain, lines.count((True, True))
    return Results(len(every), right, agreed, named, *by_line, max(times))


if __name__ == "__main__":
    print(results())
