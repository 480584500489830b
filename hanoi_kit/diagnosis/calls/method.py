"""Whether a function really works by recursion: the smaller call's result must do the work."""

import re
from itertools import product
from types import CodeType
from typing import Any

from hanoi_kit.diagnosis.calls.stand_in import entry, other_results, standing_in
from hanoi_kit.diagnosis.calls.standard import BRIEF, Case, Function, Standard
from hanoi_kit.diagnosis.calls.values import ATOMS, agree, fresh
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.running import guard
from recursion_tutor.running.saved_state import State, codes, state_kept
from recursion_tutor.running.source_lines import COMPREHENSIONS, SourceLine, code_of

BLANKS = (..., None, 0, -1)  # a table of answers starts empty, or filled with one of the others


def recursion_does_the_work(function: Function, standard: Standard) -> bool:
    """For a right function. A cached recursion counts, and a token call doesn't."""
    with state_kept(function) as state:
        noticed: set[CodeType] = set()
        work: list[list[Case]] = []  # for each case, the smaller problems that were solved
        for case in standard.smallest_first:
            witness = watched(function, case, state)
            calls = [seen for seen in witness.seen if _is_another_problem(seen)]
            has_effects = bool(witness.prints or state.changed())
            for code, seen in {seen.code: seen for seen in calls}.items():
                if code not in noticed and (has_effects or not _is_idle(seen, witness)):
                    others = other_results(seen.result)
                    noticed |= set() if ignored_at(function, case, state, code, others) else {code}
            if problems := [seen.arguments for seen in calls if seen.code in noticed]:
                work.append(problems)
                # A token call is the same whatever the case.
                if not agree(problems, work[0]):
                    return True
        if len(work) == 1 or (work and len(standard.cases) < 4):  # too few to tell
            return True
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


def _is_another_problem(seen: Seen) -> bool:
    """A recursive call that differs from its caller by more than a flag."""
    caller = next((each for each in seen.callers() if each.code is seen.code), None)
    if caller is None:
        return False
    pairs = list(zip(seen.given, caller.given, strict=False))
    differing = [mine for mine, theirs in pairs if not agree(mine, theirs)]
    return not (differing and all(isinstance(each, bool) for each in differing))


def _is_idle(seen: Seen, witness: Witness) -> bool:
    """A helper that can change nothing, and whose result is `None` or is thrown away."""
    calls = [each for each in witness.seen if each.code is seen.code]
    reaches_out = set(seen.code.co_freevars) - {seen.code.co_name}
    if reaches_out or not calls[0].site or any(type(a) not in ATOMS for a in seen.arguments):
        return False
    gives_nothing = all(each.result is None for each in calls)
    return gives_nothing or _is_thrown_away(calls[0])


def _is_thrown_away(seen: Seen) -> bool:
    """The call is a statement, or its result goes to a variable that no other line names."""
    alone = re.match(rf"(?:(\w+) ?= ?)?{seen.code.co_name}\(", seen.site.code if seen.site else "")
    if not (alone and alone[1] and seen.parent):
        return bool(alone)
    names = [name for line in {*seen.parent.lines} for name in re.findall(r"\w+", line.code)]
    return alone[1] in seen.parent.code.co_varnames and names.count(alone[1]) == 1


def _recurses_with_no_memo(function: Function, standard: Standard, state: State) -> bool:
    """A dict or a table of its own may hold every answer already."""
    for memo, blank in product(state.filled(), BLANKS):
        for case in standard.smallest_first[::-1][:4]:
            state.restore()
            before = guard.run(function, *fresh(case), limits=BRIEF).depth
            state.restore()
            _wipe(memo.get(), blank)
            if guard.run(function, *fresh(case), limits=BRIEF).depth > before:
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


def ignored_at(
    function: Function, case: Case, state: State, code: CodeType, others: list[Any]
) -> SourceLine | None:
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
