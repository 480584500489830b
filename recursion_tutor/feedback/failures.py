"""Words for a call that never gave an answer: it crashed, or it had to be stopped."""

from itertools import groupby

from recursion_tutor.feedback.verdict import Status, Verdict
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.source_lines import COMPREHENSIONS, SourceLine

MAX_FRAMES = 8
CLOSER_TO_AN_END = "Does every loop and every call get closer to an end?"

# For each reason to stop: what happened, and what to ask about it.
STOPS = {
    "depth": (
        "`{call}` kept making calls, one inside another, so it was stopped{where}.",
        "Which call should be the last, and what keeps that one from calling again?",
    ),
    "calls": (
        "`{call}` made more calls than there is room to show, so it was stopped{where}.",
        "Try it on something smaller.",
    ),
    "steps": (
        "`{call}` was still running after {steps:,} calls and lines, so it was stopped{where}.",
        CLOSER_TO_AN_END,
    ),
    "output": (
        "`{call}` printed far more than any answer needs, so it was stopped{where}.",
        CLOSER_TO_AN_END,
    ),
    "yields": (
        "`{call}` kept yielding values with no end in sight, so it was stopped{where}.",
        CLOSER_TO_AN_END,
    ),
    "time": (
        "`{call}` took too long on this machine, so it was stopped{where}.",
        "That doesn't show whether it is right. Does some value grow without end?",
    ),
    "memory": (
        "`{call}` took too much memory on this machine, so it was stopped{where}.",
        "That doesn't show whether it is right. Does some value grow without end?",
    ),
    "stack": (
        "`{call}` went deeper than Python has room for here, so it was stopped{where}.",
        "That doesn't show whether it is right. There is less room in a browser, and for calls "
        "that pass through a built-in such as `sum` or `map`.",
    ),
    "input": (
        "`{call}` waited for someone to type, with `input()`, so it was stopped{where}.",
        "Everything that it needs comes in through its parameters.",
    ),
    "exit": (
        "`{call}` tried to end the whole program, with `exit()`, so it was stopped{where}.",
        "To end one call and go back to its caller, use `return`.",
    ),
}


def failure(outcome: Outcome, call: str) -> Verdict | None:
    """The verdict on a call that did not finish, or None if it did. `call` is like "f(3)"."""
    if outcome.finished:
        return None
    status, mistake = status_and_kind(outcome)
    details = learners_traceback(outcome) if outcome.crashed else ""
    return Verdict(status, what_happened(outcome, call), mistake, details=details)


def status_and_kind(outcome: Outcome) -> tuple[Status, str]:
    """Of a call that did not finish."""
    if outcome.crashed:
        return "crashed", "crash"
    if outcome.hit_backstop:
        return "unclear", "too-deep" if outcome.stopped == "stack" else "time-or-memory"
    return "wrong", "endless-recursion" if outcome.stopped == "depth" else "endless-loop"


def what_happened(outcome: Outcome, call: str, ask: bool = True) -> str:
    """Why the call did not finish and, with `ask`, a question about that."""
    where = f" on {line_of(outcome.stack[-1])}" if outcome.stack else ""
    functions = [place.function for place in outcome.stack if place.function.isidentifier()]
    if functions and functions[-1] != functions[0]:  # a helper has line numbers of its own
        where = f" in `{functions[-1]}`,{where}"
    if outcome.error:
        return f"`{call}` raised an error{where}: `{outcome.error}`."
    sentence, question = STOPS[outcome.stopped or "steps"]
    if outcome.loop:
        where, question = "", "What has to change for that loop to end, and does it?"
        sentence += " It was going round the loop on {loop}."
    loop = outcome.loop and line_of(outcome.loop)
    said = sentence.format(call=call, where=where, steps=outcome.steps, loop=loop)
    return f"{said} {question}" if ask else said


def line_of(place: SourceLine) -> str:
    """A line's number, with its text where that is short."""
    code = place.code
    quote = f" (`{code}`)" if 0 < len(code) <= 70 and "`" not in code else ""
    return f"line {place.line}{quote}"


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
    return "\n".join(entries + ([str(outcome.error)] if outcome.error else []))
