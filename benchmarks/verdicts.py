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
    worst_seconds: float  # runaways included


def results() -> Results:
    every, times = mutants(), []
    right = agreed = named = 0
    for kind, source in every:
        start = perf_counter()
        verdict = diagnose(define(source))
        times.append(perf_counter() - start)
        n = smallest_failure(source)
        right += n is None
        agreed += (verdict.passed, verdict.n) == (n is None, n)
        named += n is not None and verdict.mistake == kind
    for body in RUNAWAYS:
        start = perf_counter()
        diagnose(define(f"def hanoi(n):\n {body}"))
        times.append(perf_counter() - start)
    return Results(len(every), right, agreed, named, max(times))


if __name__ == "__main__":
    print(results())
