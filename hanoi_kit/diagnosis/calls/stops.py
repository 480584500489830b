"""Why a call gave no result: it crashed, its calls never end, or a loop doesn't."""

from collections.abc import Callable
from typing import Any

from hanoi_kit.diagnosis.calls.standard import BRIEF, Case, Function
from hanoi_kit.diagnosis.calls.values import agree, fresh, size
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.diagnosis.finding import Finding, Mark, Node
from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Outcome
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.text import call_text, text_of

Refuses = Callable[[Seen], bool]  # whether a call's arguments make no sense
DEEP = 12  # a run that is stopped this deep, before any call has ended, was not in a loop
LOOKED_AT = 60  # calls at the start of an endless chain
SHOWN = 4


def why_unfinished(
    function: Function, args: Case, kwargs: dict[str, Any], outcome: Outcome
) -> Finding:
    """The finding on a call that did not finish, where there is no reference to ask."""
    witness = Witness(function)
    guard.run(function, *fresh(args), kwargs=fresh(kwargs), limits=BRIEF, watcher=witness)
    return stop_in(witness, outcome, call_text(function, args, kwargs), lambda _: False)


def stop_in(witness: Witness, outcome: Outcome, text: str, refuses: Refuses) -> Finding:
    """`outcome` is of the full run, and `witness` saw at least its beginning."""
    chain = [seen for seen in witness.seen if not seen.ended]
    chain = [*chain[-1].callers()][::-1] + chain[-1:] if chain else []
    facts = {"text": text, "outcome": outcome}
    if outcome.error or outcome.stopped in ("input", "exit"):
        return _crash(chain, facts, refuses)
    only_down = not any(seen.ended and seen.is_recursive for seen in witness.seen)
    runs_away = len(chain) > DEEP and (only_down or _repeats(chain)) and not witness.stuck
    if outcome.stopped == "depth" or runs_away:
        return _endless_recursion(chain, facts, refuses)
    line = outcome.loop or next(reversed(outcome.stack), None)
    return _blaming("endless-loop", chain[:1], 0, line, facts | {"stuck": witness.stuck})


def _repeats(chain: list[Seen]) -> bool:
    """Whether a call half-way down asks just what one of its callers was asked."""
    middle = chain[len(chain) // 2]
    callers = (seen for seen in middle.callers() if seen.code is middle.code)
    return any(agree(seen.given, middle.given, exactly=True) for seen in callers)


def _crash(chain: list[Seen], facts: dict[str, Any], refuses: Refuses) -> Finding:
    stack = facts["outcome"].stack
    line = stack[-1] if stack else None
    own = [i for i, seen in enumerate(chain) if seen.code is chain[0].code]
    if senseless := next((i for i in own[1:] if refuses(chain[i])), None):
        facts["senseless"] = chain[senseless].text
        return _blaming("crash", chain, own[own.index(senseless) - 1], chain[senseless].site, facts)
    if chain and isinstance(facts["outcome"].error, TypeError | AttributeError):
        here = [seen for seen in chain[-1].children if seen.ended and seen.site == line]
        facts["gave_none"] = next((seen.text for seen in here if seen.result is None), None)
    return _blaming("crash", chain, own[-1] if own else 0, line, facts)


def _endless_recursion(chain: list[Seen], facts: dict[str, Any], refuses: Refuses) -> Finding:
    recurring = next((seen.code for seen in chain[len(chain) // 2 :] if seen.is_recursive), None)
    calls = [seen for seen in chain if seen.code is recurring]
    if len(calls) < SHOWN:
        return _blaming("endless-recursion", chain[:1], 0, chain[-1].site if chain else None, facts)
    at, facts["cause"] = _where_it_goes_wrong(calls, refuses)
    facts["calls"] = [seen.text for seen in calls[at : at + SHOWN]]
    blamed = chain.index(calls[at])
    line = chain[blamed + 1].site
    if calls[at].code is not chain[0].code:  # a helper is judged by the outer call
        blamed = 0
    return _blaming("endless-recursion", chain[: blamed + SHOWN], blamed, line, facts)


def _where_it_goes_wrong(calls: list[Seen], refuses: Refuses) -> tuple[int, str]:
    """The last call that makes sense, and what it does wrong."""
    sizes = [size(seen.arguments) for seen in calls[:LOOKED_AT]]
    for i, seen in enumerate(calls[1:LOOKED_AT], 1):
        same = (k for k in range(i) if sizes[k] == sizes[i])
        if any(agree(calls[k].given, seen.given, exactly=True) for k in same):
            return i - 1, "repeats"
    smallest = sizes.index(min(sizes))
    if smallest == len(sizes) - 1 and size(calls[-1].arguments) <= sizes[-1]:
        # A small problem that shrinks for ever, as by halving, never lands on its base case.
        return 0, "shrinks" if sizes[0] > len(calls) else "overshoots"
    at = min(smallest, len(calls) - 2)
    while at and refuses(calls[at]):
        at -= 1
    before, after = calls[at].arguments, calls[at + 1].arguments
    lower = any(
        isinstance(a, int | float) and isinstance(b, int | float) and b < a
        for a, b in zip(before, after, strict=False)
    )
    return at, "overshoots" if at or lower else "grows"


def _blaming(
    kind: str, chain: list[Seen], blamed: int, line: SourceLine | None, facts: dict[str, Any]
) -> Finding:
    if not chain:  # it never began, so its parameters don't fit
        return Finding(kind, None, line, facts)
    rows = []
    for depth, seen in enumerate(chain[max(0, blamed - SHOWN) : blamed + SHOWN]):
        mark: Mark = "blamed" if seen is chain[blamed] else "unjudged"
        rows.append(Node(depth, seen.text, text_of(seen.result) if seen.ended else "", mark))
    facts["blamed"] = chain[blamed].text if blamed else facts["text"]
    return Finding(kind, chain[blamed].call, line, facts, chain[blamed].arguments, tuple(rows))
