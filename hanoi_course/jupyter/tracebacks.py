"""Folds a RecursionError's thousand frames, which IPython from 9.12 prints in full."""

from collections import Counter
from types import TracebackType
from typing import Any

from recursion_tutor.wording import counted

FIRST_UNFOLDED = (9, 12)
REPEATS = 2  # enough to see a line call itself


def folded(traceback: TracebackType | None) -> tuple[TracebackType | None, int]:
    """A copy with only the first few visits to each line, and how many frames it leaves out."""
    visits: Counter[object] = Counter()
    kept = []
    while traceback:
        line = traceback.tb_frame.f_code, traceback.tb_lineno
        visits[line] += 1
        if visits[line] <= REPEATS or not traceback.tb_next:
            kept.append(traceback)
        traceback = traceback.tb_next
    for each in reversed(kept):
        traceback = TracebackType(traceback, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return traceback, visits.total() - len(kept)


def _show(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, tb_offset: Any = None
) -> None:
    short, skipped = folded(traceback)
    if skipped:
        error.add_note(f"[... skipping {counted(skipped, 'similar frame')} above]")
    shell.showtraceback((kind, error, short), tb_offset=tb_offset)


def fold_recursion_errors(shell: Any) -> None:
    from IPython import version_info

    # IPython has room for one handler, and the user's own comes first.
    if version_info[:2] >= FIRST_UNFOLDED and not shell.custom_exceptions:
        shell.set_custom_exc((RecursionError,), _show)
