"""A recursion's calls with their values, for pictures that draw the values themselves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Limits, Outcome
from hanoi_kit.running.recorder import Recorder, parameters_of
from hanoi_kit.timeline import lineage
from recursion_tutor.running.saved_state import state_kept

Look = Callable[[dict[str, Any]], Any]  # copies what a picture needs from a call's parameters


@dataclass
class Snapshot:
    """One call. `before` and `after` are what was seen as it began and as it returned."""

    parent: int | None
    before: Any
    after: Any = None
    result: Any = None
    returned: bool = False


class _Photographer(Recorder):
    room = 20_000

    def __init__(self, function: Any, look: Look) -> None:
        super().__init__(function)
        self._look = look
        self._given: list[dict[str, Any]] = []
        self.snapshots: list[Snapshot] = []

    def add_call(self, frame: FrameType, variables: dict[str, Any]) -> None:
        super().add_call(frame, variables)
        self._given.append({name: variables.get(name) for name in parameters_of(frame.f_code)})
        self.snapshots.append(Snapshot(self.calls[-1].parent, self._look(self._given[-1])))

    def add_return(self, index: int, value: Any) -> None:
        super().add_return(index, value)
        snapshot = self.snapshots[index]
        snapshot.after, snapshot.returned = self._look(self._given[index]), True
        snapshot.result = value.copy() if isinstance(value, list) else value


def snapshots(
    function: Any, args: tuple[Any, ...], look: Look, deepest: int
) -> tuple[list[Snapshot], Outcome]:
    """Run the function, and keep the calls of the one that recurses: itself, or else a helper."""
    seen = _Photographer(function, look)
    with state_kept(function):  # or a memo would leave nothing to draw the second time
        outcome = guard.run(function, *args, limits=Limits(depth=deepest), watcher=seen)
        if isinstance(outcome.value, list):  # it may be part of that state
            outcome.value = outcome.value.copy()
    calls = seen.calls
    # For each call, the nearest call of the same function that is waiting for it.
    waiting = [
        next((i for i in lineage(calls, call.parent) if calls[i].name == call.name), None)
        for call in calls
    ]
    recursive = Counter(call.name for call, i in zip(calls, waiting, strict=True) if i is not None)
    if not recursive:
        return seen.snapshots[:1], outcome
    name = calls[0].name if calls[0].name in recursive else recursive.most_common(1)[0][0]
    kept = [i for i, call in enumerate(calls) if call.name == name]
    number: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    for i in kept:
        seen.snapshots[i].parent = number.get(waiting[i])
    return [seen.snapshots[i] for i in kept], outcome
