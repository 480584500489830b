"""The problems that a model answer meets on its way through some cases."""

from collections.abc import Iterator, Sequence

from recursion_tutor.diagnosis.problem import Function, Problem, key_of
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.values.copies import copy_of

MAX_PROBLEMS = 200


def model_calls(model: Function, cases: Sequence[Case]) -> Iterator[tuple[Case, int]]:
    """Each case and each smaller call once, with the count of recursive calls inside it."""
    met: set[str] = set()
    for case in cases:
        with state_kept(model):
            calls, _, _ = record(model, *copy_of(case))
        for call in reversed(calls):
            inner = Problem().case_of(call, calls[0], case) if call.ended else None
            if inner is not None and (key := key_of(inner)) not in met:
                met.add(key)
                yield inner, sum(each.is_recursive for each in call.descendants())
                if len(met) == MAX_PROBLEMS:
                    return
