"""Whether a right answer really works by recursion.

It does if a smaller call's result does the work, and if its calls grow where the model answer's
do. Too little evidence never fails an answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.made_up_results import does_work
from recursion_tutor.exercises.model_calls import model_calls
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import BRIEF
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.results import Case, result_of
from recursion_tutor.running.saved_state import State, state_kept
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.copies import copy_for
from recursion_tutor.values.equality import equal

ENOUGH = 3  # different counts of the model's, where the answer's are equal, to show it doesn't grow
MEMO_CASES = 4  # the largest cases, which are tried with a memo emptied
SAMPLES = 6  # of the model's problems
BLANKS = (..., None, 0, -1)  # a table of answers starts empty, or filled with one of the others


def growth_of(model: Function, cases: Sequence[Case]) -> list[tuple[Case, int]]:
    """A few problems on which the model recurses, each with a higher count than the last."""
    by_count = {count: case for case, count in model_calls(model, cases) if count}
    counts = sorted(by_count)
    spread = counts[:: max(1, len(counts) // SAMPLES)]
    return [(by_count[count], count) for count in sorted({*spread, *counts[-1:]})]


def probe(function: Function, problems: Sequence[Case], cases: Sequence[Case]) -> dict[str, Any]:
    """The counts of working smaller calls on the model's problems, and then on the cases.

    They end once two differ. None stands for more calls than can be recorded.
    """
    counts: list[int | None] = []
    with state_kept(function) as state:
        for count in _counts(function, [*problems, *cases], state):
            counts.append(count)
            if _grow(counts):
                return {"calls": counts, "full_memo": False}
        return {"calls": counts, "full_memo": _recurses_with_no_memo(function, cases, state)}


def judge(name: str, report: Any, growth: Iterable[tuple[Case, int]]) -> Verdict | None:
    """`growth` has the model's counts, on the problems that were probed and in their order."""
    counts = [None if count is None else int(count) for count in report["calls"]]
    if report["full_memo"] or _grow(counts):
        return None
    if not any(counts):
        return without_recursion(name)
    models = {model for (_, model), count in zip(growth, counts, strict=False) if count and model}
    if len(models) < ENOUGH or max(models) < 2 * min(models):
        return None
    return without_recursion(
        name, "it makes no more calls for a large problem than for a small one"
    )


def without_recursion(name: str, cause: str = "no smaller call does the work") -> Verdict:
    return Verdict(
        "wrong",
        f"`{name}` gets the right results, but without recursion, which this exercise asks for: "
        f"{cause}. What smaller problem could it hand to a call of itself, and how would it "
        "finish from there?",
        "no-recursion",
    )


def by_recursion(name: str) -> Verdict:
    return Verdict(
        "wrong",
        f"`{name}` gets the right results, but by recursion: a function was called while another "
        "call of it was still under way. This exercise asks you to do it without.",
        "recursion",
    )


def _grow(counts: list[int | None]) -> bool:
    return None in counts or len(set(counts) - {0}) > 1


def _counts(function: Function, cases: Sequence[Case], state: State) -> Iterator[int | None]:
    working: set[SourceLine] = set()  # the functions whose smaller calls were seen to matter
    for case in cases:
        state.restore()
        tree = record(function, *copy_for(function, case))
        has_effects = bool(tree.outcome.printed or state.changed())
        calls = [call for call in tree.calls if _is_another_problem(call)]
        for defined, call in {call.defined: call for call in calls}.items():
            if defined not in working and does_work(function, case, call, state, has_effects):
                working.add(defined)
        count = sum(call.defined in working for call in calls)
        yield None if count and not tree.outcome.finished else count


def _is_another_problem(call: CallRecord) -> bool:
    """A recursive call that differs from its caller by more than a flag."""
    if not call.is_recursive:
        return False
    caller = next((each for each in call.callers() if each.defined == call.defined), call)
    pairs = list(zip(call.arguments.values(), caller.arguments.values(), strict=True))
    if not any(isinstance(mine, bool) and mine is not theirs for mine, theirs in pairs):
        return True
    return not all(isinstance(mine, bool) or equal(mine, theirs) for mine, theirs in pairs)


def _recurses_with_no_memo(function: Function, cases: Sequence[Case], state: State) -> bool:
    """A dict or a table of its own may hold every answer already."""
    for memo, blank, case in product(state.filled(), BLANKS, cases[-MEMO_CASES:]):
        state.restore()
        before = result_of(function, case, BRIEF).steps
        state.restore()
        _wipe(memo.get(), blank)
        after = result_of(function, case, BRIEF)
        if after.recursed and after.steps > before:
            return True
    return False


def _wipe(memo: Any, blank: Any) -> None:
    if blank is ... or not isinstance(memo, list):
        memo.clear()
        return
    for i, row in enumerate(memo):
        if isinstance(row, list):
            _wipe(row, blank)
        else:
            memo[i] = blank
