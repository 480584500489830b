"""Shared state: what one run leaves behind for the next, and a list that is changed once given."""

from collections.abc import Callable
from typing import Any

from hanoi_kit.diagnosis.calls.values import agree
from hanoi_kit.diagnosis.calls.witness import Handover, Witness
from recursion_tutor.running.saved_state import State, Variable


def left_behind(state: State, run: Callable[[], Any]) -> Variable | None:
    """The variable that makes the same call give another result the second time.

    `run` makes the call, and gives a copy of its result.
    """
    state.restore()
    first, changed = run(), state.changed()
    if not changed or agree(run(), first):
        return None
    # A counter of calls changes too, so prefer what can hold results.
    return min(changed, key=lambda variable: isinstance(variable.get(), int))


def changed_once_given(witness: Witness, result: Any) -> Handover | None:
    """A list in the result that several calls share, and that changed after it was put there."""
    inside = [id(item) for item in result] if isinstance(result, list | tuple) else []
    for handover in witness.handovers.values():
        code, times = handover.by.code, inside.count(id(handover.items))
        made_here = handover.name in code.co_varnames[code.co_argcount :]
        shared = times > 1 or (times == 1 and not made_here)
        if shared and not agree(handover.items, handover.then):
            return handover
    return None
