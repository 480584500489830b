"""Words for a call that never gave an answer: it crashed, or it had to be stopped."""

import traceback
from itertools import groupby

from hanoi_kit.running.guard import Outcome
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.source_lines import COMPREHENSIONS, SourceLine

MAX_FRAMES = 8

# For each reason to stop: what the call did, and what to ask about it.
STOPS = {
    "depth": (
        "kept making calls, one inside another",
        "Which call should be the last, and what keeps that one from calling again?",
    ),
    "calls": ("made more calls than there is room to show", "Try it on something smaller."),
    "lines": ("was still running long after it should have finished", ""),
    "time": ("was still running long after it should have finished", ""),
    "memory": ("kept taking more and more memory", ""),
    "output": ("printed far more than any answer needs", ""),
    "yields": ("kept yielding values with no end in sight", ""),
    "input": (
        "waited for someone to type, with `input()`",
        "Everything that it needs comes in through its parameters.",
    ),
    "exit": (
        "tried to end the whole program, with `exit()`",
        "To end one call and go back to its caller, use `return`.",
    ),
}


def failure(outcome: Outcome, call: str) -> Verdict | None:
    """The verdict on a call that did not finish, or None if it did. `call` is like "f(3)"."""
    if outcome.finished:
        return None
    crashed = outcome.error or outcome.stopped in ("input", "exit")
    endless = "endless-recursion" if outcome.stopped == "depth" else "endless-loop"
    return Verdict(
        "crashed" if crashed else "wrong",
        what_happened(outcome, call),
        "crash" if crashed else endless,
        details=learners_traceback(outcome) if crashed else "",
    )


def what_happened(outcome: Outcome, call: str) -> str:
    """A few sentences on why the call did not finish."""
    where = f" on {line_of(outcome.stack[-1])}" if outcome.stack else ""
    functions = [place.function for place in outcome.stack if place.function.isidentifier()]
    if functions and functions[-1] != functions[0]:  # a helper has line numbers of its own
        where = f" in `{functions[-1]}`,{where}"
    if outcome.error:
        return f"`{call}` raised an error{where}: `{error_text(outcome.error)}`."
    did, question = STOPS[outcome.stopped or "lines"]
    if outcome.loop:
        return (
            f"`{call}` {did}, so it was stopped. It was going round the loop on "
            f"{line_of(outcome.loop)}. What has to change for that loop to end, and does it?"
        )
    question = question or "Does every loop and every call get closer to an end?"
    return f"`{call}` {did}, so it was stopped{where}. {question}"


def line_of(place: SourceLine) -> str:
    """A line's number, with its text where that is short."""
    code = place.code
    quote = f" (`{code}`)" if 0 < len(code) <= 70 and "`" not in code else ""
    return f"line {place.line}{quote}"


def error_text(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    text = next((line for line in lines if not line.startswith(" ")), lines[-1]).strip()
    return text if len(text) <= 200 else text[:200] + "..."


def learners_traceback(outcome: Outcome) -> str:
    """The learner's own frames, outermost first, with repeats folded."""
    entries = []
    shown = (place for place in outcome.stack if place.function not in COMPREHENSIONS)
    for place, repeats in groupby(shown):
        times = len(list(repeats))
        entry = f"In {place.function}, line {place.line}" + f" ({times} calls deep)" * (times > 1)
        entries.append(f"{entry}\n    {place.code}".rstrip())
    if len(entries) > MAX_FRAMES:
        entries[2 : 2 - MAX_FRAMES] = ["..."]
    return "\n".join(entries + ([error_text(outcome.error)] if outcome.error else []))
