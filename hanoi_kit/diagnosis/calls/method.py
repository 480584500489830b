"""Whether a function really works by recursion: the smaller call's result must do the work."""

from types import CodeType
from typing import Any

from hanoi_kit.diagnosis.calls.stand_in import entry, other_results, standing_in
from hanoi_kit.diagnosis.calls.standard import BRIEF, Case, Function, Standard
from hanoi_kit.diagnosis.calls.values import agree, fresh
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.running import guard
from hanoi_kit.running.places import COMPREHENSIONS, Place, code_of
from hanoi_kit.running.state import State, codes, state_kept


def recursion_does_the_work(function: Function, standard: Standard) -> bool:
    """For a right function. A cached recursion counts, and a token call doesn't."""
    with state_kept(function) as state:
        smaller: list[Seen] = []
        noticed: set[CodeType] = set()
        for case in standard.smallest_first:
            calls = [seen for seen in watched(function, case, state).seen if seen.is_recursive]
            smaller += calls
            for seen in {seen.code: seen for seen in calls}.values():
                others = other_results(seen.result)
                if seen.code in noticed or not ignored_at(function, case, state, seen.code, others):
                    noticed.add(seen.code)
            if _is_real_work([seen for seen in smaller if seen.code in noticed]):
                return True
        if len(standard.cases) < 4:  # too few to show that the smaller call is always the same
            return bool(noticed) or _recurses_with_no_memo(function, standard, state)
        return _recurses_with_no_memo(function, standard, state)


def recursive_names(state: State) -> set[str]:
    """The functions that name themselves, or a helper that leads back to them."""
    uses: dict[str, set[str]] = {}
    for code in (each for top in map(code_of, state.functions) if top for each in codes(top)):
        own = (each for each in codes(code) if each is code or each.co_name in COMPREHENSIONS)
        named = (each.co_names + each.co_freevars for each in own)
        uses.setdefault(code.co_name, set()).update(*named)
    for names in uses.values():
        for _ in uses:
            names |= {far for near in names for far in uses.get(near, ())}
    return {name for name, names in uses.items() if name in names}


def watched(function: Function, case: Case, state: State) -> Witness:
    state.restore()
    witness = Witness(function)
    guard.run(function, *fresh(case), limits=BRIEF, watcher=witness)
    return witness


def _is_real_work(calls: list[Seen]) -> bool:
    """A token call is the same trivial one, whatever the problem."""
    return any(not agree(seen.arguments, calls[0].arguments) for seen in calls)


def _recurses_with_no_memo(function: Function, standard: Standard, state: State) -> bool:
    """A dict of its own may hold every answer already."""
    for memo in state.filled():
        for case in standard.smallest_first[::-1][:4]:
            state.restore()
            before = guard.run(function, *fresh(case), limits=BRIEF).depth
            state.restore()
            memo.get().clear()
            if guard.run(function, *fresh(case), limits=BRIEF).depth > before:
                return True
    return False


def ignored_at(
    function: Function, case: Case, state: State, code: CodeType, others: list[Any]
) -> Place | None:
    """The line of a smaller call, if the outcome is the same when it gives any of `others`."""

    def outcome_of(callee: Function) -> list[Any]:
        outcome = guard.run(callee, *(left := fresh(case)), limits=BRIEF)
        return [outcome.finished, fresh(outcome.value), outcome.printed, left]

    state.restore()
    usual, site = outcome_of(function), None
    for other in others:
        with standing_in(state, code, lambda *_, r=other, **__: fresh(r)) as stand_in:
            if not stand_in or not agree(outcome_of(entry(function, stand_in)), usual):
                return None
            site = next(iter(stand_in.sites), None)
    return site
