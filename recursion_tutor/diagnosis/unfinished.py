"""Why a call gave no result: it crashed, its calls never end, or a loop doesn't."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from recursion_tutor.diagnosis.failing_call import FailingCall
from recursion_tutor.diagnosis.statements import names_called
from recursion_tutor.running.budgets import CASE
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_lines import COMPREHENSIONS, SourceLine
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.plain import to_plain
from recursion_tutor.values.size import size_of
from recursion_tutor.values.text import call_text

SHOWN = 4  # calls of an endless chain
SMALL = 12  # a case below this size can't keep a right loop busy
MANY_TURNS = 200  # of a loop, in one call

Seen = tuple[SourceLine | None, bool, dict[str, Any]]  # the line, whether it is certain, the facts


def may_be_right(failing: FailingCall) -> str | None:
    """The kind "too-deep" or "too-slow", if the case is only too big for the way it is solved."""
    size, stopped = size_of(failing.case), failing.result.stopped
    if stopped == "depth":
        chain = [call for call in _recurring(failing) if _shows_progress(call)]
        return "too-deep" if size > CASE.depth and _first_repeat(chain) is None else None
    if stopped not in ("steps", "yields", "output"):
        return None
    calls = failing.tree.calls
    turns = max((max(Counter(call.lines).values(), default=0) for call in calls), default=0)
    is_all_calls = turns < MANY_TURNS and any(call.is_recursive for call in calls)
    gets_on = failing.subject.passed and stopped == "steps" and size >= SMALL
    return "too-slow" if is_all_calls or gets_on else None


def crash(failing: FailingCall) -> Seen:
    """The error's own line is certain only if its call had arguments that make sense."""
    chain, stack = failing.unended, failing.result.stack
    given = failing.problem.given
    own = [each for each in stack if each.function not in (*given, "<module>")]
    line = own[-1] if own else None
    facts: dict[str, Any] = {"inside": chain[-1].text if len(chain) > 1 else None}
    if senseless := next(filter(failing.is_senseless, chain), None):
        asked = {"asker": senseless.parent and senseless.parent.text, "senseless": senseless.text}
        return _missed_base_case(failing) or senseless.site, False, facts | asked
    if any(call.is_recursive for call in chain):
        return _missed_base_case(failing) or line, False, facts
    here = [call for call in chain[-1].children if call.ended and call.site == line]
    gave_none = [call.text for call in here if call.result is None and call.name != "__init__"]
    if gave_none and failing.result.error and "NoneType" in failing.result.error.text:
        facts["gave_none"] = gave_none[0]
    functions = {each.function for each in stack} - {*COMPREHENSIONS, "<module>"}
    return line, len(functions) == 1 and "gave_none" not in facts, facts


def endless_recursion(failing: FailingCall) -> Seen:
    calls = _recurring(failing)
    if len(calls) < SHOWN:
        return failing.unended[-1].site, False, {}
    repeat = _first_repeat(calls)
    at = 0 if repeat is None else repeat - 1
    sizes = [size_of(call.args) for call in calls]
    site = failing.unended[failing.unended.index(calls[at]) + 1].site
    facts = {
        "calls": [call.text for call in calls[at : at + SHOWN]],
        "repeats": repeat is not None,
        "grows": min(sizes) == sizes[0] and not _counts_down(*calls[:2]),
    }
    return _missed_base_case(failing) or site, False, facts


def first_calls(failing: FailingCall) -> tuple[SourceLine | None, dict[str, Any]]:
    """How a run began, and the line that asked for a call with no answer, if one did."""
    calls = _recurring(failing)[:SHOWN]
    if len(calls) < SHOWN:
        return None, {}
    senseless = next(filter(failing.is_senseless, calls), None)
    facts = {"calls": [call.text for call in calls], "is_suspect": bool(senseless)}
    return senseless.site if senseless else None, facts


def _recurring(failing: FailingCall) -> list[CallRecord]:
    """Of the calls that were under way, those of the function that goes on calling itself."""
    chain = failing.unended
    later = [call for call in chain[len(chain) // 2 :] if call.is_recursive]
    named = [call for call in later if call.name == failing.top.name] or later
    return [call for call in chain if named and call.defined == named[0].defined]


def _shows_progress(call: CallRecord) -> bool:
    """Calls with no arguments, or with an iterator, look alike however far the work has got."""
    arguments = call.arguments.values()
    return bool(arguments) and not any(isinstance(each, Iterator) for each in arguments)


def _first_repeat(calls: list[CallRecord]) -> int | None:
    texts = [call_text("", to_plain(call.args), call.kwargs, most=2000) for call in calls]
    return next((i for i, text in enumerate(texts) if text in texts[:i] and len(text) < 2000), None)


def _counts_down(call: CallRecord, following: CallRecord) -> bool:
    pairs = zip(call.args, following.args, strict=False)
    return any(
        isinstance(a, int | float) and isinstance(b, int | float) and b < a for a, b in pairs
    )


def _missed_base_case(failing: FailingCall) -> SourceLine | None:
    """Where a larger case comes out right, the step works, and the test lets this case by."""
    subject, problem, top = failing.subject, failing.problem, failing.top
    larger = [case for case in problem.smallest_first if size_of(case) > size_of(failing.case)]
    is_smallest = all(size_of(case) >= size_of(failing.case) for case in subject.passed)
    if not (is_smallest and any(problem.is_right(c, subject.afresh(c)) for c in larger[:3])):
        return None
    tree = definition_at(top.defined)
    tests = [node for node in ast.walk(tree) if isinstance(node, ast.If)] if tree else []
    ending = (each for each in tests if not any(top.name in names_called(s) for s in each.body))
    return next((top.at(each.lineno) for each in ending if each.lineno in top.lines), None)
