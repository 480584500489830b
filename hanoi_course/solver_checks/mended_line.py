"""Looks for a line of a solver on which one small change makes it right."""

from dataclasses import replace

from hanoi_course.solver_checks.callings import Calling
from hanoi_course.solver_checks.solver_output import attempt
from hanoi_course.solver_checks.trials import cases
from recursion_tutor.diagnosis.mend_search import find_mends
from recursion_tutor.running.budgets import CHANGED, SEARCH_CHANGES
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine

MOST_CHANGES = SEARCH_CHANGES // 3  # each one's output must be read, which takes a while


def mended_line(
    calling: Calling, state: State, n: int, suspect: SourceLine | None, ran: set[SourceLine]
) -> tuple[SourceLine | None, bool]:
    """The line to name, and whether a change there was seen to mend the solver.

    It fails with `n` disks. If `suspect` can't be mended, just one of the lines that `ran` must be.
    """
    tests = cases(calling, dict.fromkeys([n, 1, 2, 3, 4]))

    def passes() -> bool:
        for way, disks in tests:
            state.restore()
            # Most changes fail at once, and many never end, so they get little room.
            budget = replace(CHANGED, steps=200 * 2**disks, depth=disks + 10, output=200 * 2**disks)
            if not attempt(way, disks, budget, finished_only=True).right:
                return False
        return True

    if suspect and find_mends(calling.function, passes, [suspect], MOST_CHANGES):
        return suspect, True
    others = {line for line in ran - {suspect} if line.function not in calling.given}
    mends = find_mends(calling.function, passes, others, MOST_CHANGES) if others else []
    lines = {mend.line.line: mend.line for mend in mends}
    return (mends[0].line, True) if len(lines) == 1 else (suspect, False)
