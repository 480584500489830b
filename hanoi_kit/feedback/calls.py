"""Words for a finding about any recursion: what is already right, and then where to look."""

from collections.abc import Callable, Mapping
from typing import Any

from hanoi_kit.diagnosis.calls.standard import NoAnswer
from hanoi_kit.diagnosis.finding import Finding
from recursion_tutor.feedback.source_view import exhibit_of
from hanoi_kit.feedback.failures import STOPS, learners_traceback, line_of, what_happened
from recursion_tutor.feedback.verdict import Status, Verdict
from recursion_tutor.values.text import text_of

Facts = Mapping[str, Any]

STATUSES: dict[str, Status] = {"crash": "crashed"}
STATUSES |= dict.fromkeys(("too-slow", "too-deep", "bad-example"), "unclear")
VERBS = {  # for each thing that a function may produce: what it did, and what it should do
    "value": ("returned", "return"),
    "lines": ("printed", "print"),
    "arguments": ("left", "leave"),
    "shown": ("gave", "give"),
}
STEP_IS_RIGHT = "Your step is right: it works whenever its smaller calls give right results."
BREAK = "\n\n"  # between what was seen and where to look


def verdict_on(finding: Finding) -> Verdict:
    """The verdict for a finding of `diagnosis.calls`."""
    # With the source on show, a traceback adds something only if it has several frames.
    crashed = finding.kind == "crash" and len(finding.facts["outcome"].stack) > 1
    wording = _wrong_result if finding.facts.get("no_recursion") else WORDINGS[finding.kind]
    return Verdict(
        STATUSES.get(finding.kind, "wrong"),
        " ".join(filter(None, wording(finding, finding.facts))).replace(f" {BREAK} ", BREAK),
        finding.kind,
        details=learners_traceback(finding.facts["outcome"]) if crashed else "",
        arguments=finding.arguments,
        line=finding.line.line if finding.line else None,
        function=finding.function,
        exhibit=exhibit_of(finding),
    )


def quoted(value: Any) -> str:
    """A value as short code, in backticks."""
    return f"`{text_of(value, 160).replace('`', chr(39))}`"


def _line(finding: Finding) -> str:
    return line_of(finding.line) if finding.line else "your code"


def _result(value: Any, facts: Facts) -> str:
    value = value.splitlines() if facts["product"] == "shown" else value
    if facts["product"] in ("lines", "shown") and isinstance(value, list | tuple):
        lines = [f"`{str(line).replace('`', ' '):.60}`" for line in value if line != ""]
        return ", ".join(lines[:8]) + " and more" * (len(lines) > 8) or "nothing"
    is_one = facts["product"] == "arguments" and len(value) == 1
    return quoted(value[0] if is_one else value)


def _needed(facts: Facts) -> str:
    if isinstance(facts["wanted"], NoAnswer):
        return "which is not right"
    if facts["judged"]:
        return f"which is not right (one right result is {_result(facts['wanted'], facts)})"
    return f"but it should {VERBS[facts['product']][1]} {_result(facts['wanted'], facts)}"


def _symptom(facts: Facts) -> str:
    if "outcome" in facts and not facts["outcome"].finished:
        return what_happened(facts["outcome"], facts["text"])
    verb = VERBS[facts["product"]][0]
    symptom = f"`{facts['text']}` {verb} {_result(facts['got'], facts)}, {_needed(facts)}."
    return f"{symptom} {facts.get('remark', '')}".strip()  # an exercise's author may know more


def _form(facts: Facts) -> str:
    """A result of the wrong sort altogether."""
    got, wanted = facts["got"], facts["wanted"]
    if got is None and facts["product"] == "value" and not facts.get("says_none"):
        return "A call gives `None` if it ends without returning a value."
    if isinstance(got, str) and not isinstance(wanted, str) and got == text_of(wanted, 200):
        return "The quotes mean that yours is a string."
    return ""


def _already_right(facts: Facts) -> str:
    if facts.get("step_is_right"):
        return STEP_IS_RIGHT
    return "Your base case is right." if facts.get("base_is_right") else ""


def _wrong_result(finding: Finding, facts: Facts) -> list[str]:
    where = f"That comes from {_line(finding)}." if finding.line else ""
    return [_symptom(facts), _form(facts), where]


def _known_mistake(finding: Finding, facts: Facts) -> list[str]:
    """The exercise's author foresaw it, and their remark says more than the general words."""
    where = f"Look at {_line(finding)}." if finding.line else ""
    return [_already_right(facts), _symptom(facts), where]


def _wrong_base_case(finding: Finding, facts: Facts) -> list[str]:
    if "in_hand" in facts:
        call, answer = facts["in_hand"]
        return [
            _symptom(facts),
            BREAK,
            f"The calls do work it out: the last one, `{call}`, is handed {quoted(answer)}.",
            f"What should that base case give back, on {_line(finding)}?",
        ]
    return [
        STEP_IS_RIGHT if facts.get("step_is_right") else "",
        _symptom(facts),
        _form(facts),
        BREAK,
        f"It reaches a base case, on {_line(finding)}, and makes no smaller call from there.",
        "Is this problem small enough to answer at once, and if so, what is its answer?",
    ]


def _wrong_step(finding: Finding, facts: Facts) -> list[str]:
    trusted = facts["trusted"]
    opening = [_already_right(facts), _symptom(facts), _form(facts), BREAK]
    if "not_undone" in facts:
        call, left = facts["not_undone"]
        return [
            *opening,
            f"On {_line(finding)}, `{call}` comes back with its choices still in the list, which",
            f"is now {quoted(left)}. What should happen to a choice once it has been tried?",
        ]
    if astray := facts.get("astray"):
        return [
            *opening,
            f"With other smaller calls, this step would work. Is `{astray}` the smaller problem",
            f"that you need at that point? It comes from {_line(finding)}.",
        ]
    if facts["fraction"]:
        asks = f"It asks for `{facts['senseless']}`, with a float where a whole number belongs."
        return [*opening, asks, f"Look at {_line(finding)}: `/` gives a float, and `//` doesn't."]
    if facts["senseless"]:
        asks = f"It asks for `{facts['senseless']}`, which has no answer."
        return [*opening, asks, f"Look at {_line(finding)}: should it make that call at all?"]
    if not trusted or facts["unjudged"]:
        return [
            *opening,
            "The calls inside it can't be judged one by one, so the line is a best guess.",
            f"Start at {_line(finding)}: what does each call hand on to the next?",
        ]
    if facts["product"] == "value":
        asked = [f"`{call}` and got {quoted(result)}" for call, result in trusted[:3]]
    else:
        asked = [f"`{call}`" for call, _ in trusted[:3]]
    good = "which is right" if len(trusted) == 1 else "and all its smaller calls are right"
    return [
        *opening,
        f"It asked for {', then for '.join(asked)}, {good}.",
        f"So look at {_line(finding)}.",
        "Is that the smaller problem that you need, and how does its result lead to this one?"
        if facts["calls_there"]
        else "With the smaller problem solved, what is left for this call to do?",
    ]


def _lost_result(finding: Finding, facts: Facts) -> list[str]:
    if facts.get("never_started"):
        return [
            _symptom(facts),
            BREAK,
            f"The smaller call on {_line(finding)} gives a generator, and nothing asks that for",
            "its values. How can you hand on each of them in turn?",
        ]
    if facts.get("ran_on"):
        return [
            _symptom(facts),
            BREAK,
            f"It works out a value on {_line(finding)}, and then carries on without it.",
            "What would end the call there, and hand that value back?",
        ]
    call, result = facts.get("dropped", (None, None))
    return [
        _already_right(facts),
        _symptom(facts),
        BREAK,
        f"The smaller call `{call}` gives back {quoted(result)}, but its caller ends on "
        f"{_line(finding)} without returning a value, and so gives `None`."
        if call
        else f"The smaller call on {_line(finding)} makes no difference to that.",
        "A result goes to the caller and no further. What should the caller do with it?",
    ]


def _printed_not_returned(finding: Finding, facts: Facts) -> list[str]:
    printer = f"`{facts['printer']}`" if "printer" in facts else "It"
    return [
        _symptom(facts),
        f"{printer} prints something on {_line(finding)}, but printing only shows a value.",
        "How can a call hand a value back to its caller?",
    ]


def _shared_state(finding: Finding, facts: Facts) -> list[str]:
    symptom = _symptom(facts)
    if "then" in facts:
        return [
            symptom,
            BREAK,
            f"On {_line(finding)}, `{facts['name']}` held {quoted(facts['then'])}. But what went",
            "into the result is that very list, and the calls went on changing it.",
            "How could you keep it as it was at that moment?",
        ]
    return [symptom, BREAK, left_behind(facts.get("name"), facts.get("default", False))]


def left_behind(name: str | None, default: bool) -> str:
    """Where to look when one run spoils the next."""
    if name is None:
        return (
            "An earlier run leaves something behind that spoils this one. Does your code change "
            "a result that a cache is keeping, or anything else that outlives the call?"
        )
    why = "A default value is made only once" if default else "It lives outside the function"
    return (
        f"`{name}` still holds what an earlier run left behind. {why}, so every run shares it. "
        "How could each run start afresh?"
    )


def _endless_recursion(finding: Finding, facts: Facts) -> list[str]:
    stopped = f"`{facts['text']}` {STOPS['depth'][0]}, so it was stopped."
    if "calls" not in facts:
        return [stopped, STOPS["depth"][1]]
    first, second, *rest = (f"`{call}`" for call in facts["calls"])
    onward = "".join(f", which calls {call}" for call in rest)
    story = f"On {_line(finding)}, {first} calls {second}"
    if facts["cause"] == "repeats":
        story += ". That call is already under way, with the same arguments, so it can never end."
        question = "Should it stop here, or how could the problem get smaller?"
    else:
        story += f"{onward}, and so on."
        grows = "The problem never gets smaller. How will it reach the base case?"
        question = grows if facts["cause"] == "grows" else STOPS["depth"][1]
    return [_already_right(facts), stopped, BREAK, story, question]


def _unfinished(finding: Finding, facts: Facts) -> list[str]:
    if finding.call is None and not facts["outcome"].stack and facts["outcome"].error:
        fit = "Compare that call with the parameters in your `def` line."
        return [what_happened(facts["outcome"], facts["text"]), fit]
    blamed, gave_none = facts.get("blamed", facts["text"]), facts.get("gave_none")
    senseless = facts.get("senseless")
    return [
        what_happened(facts["outcome"], facts["text"]),
        f"That was in the call `{blamed}`." if blamed != facts["text"] and not senseless else "",
        f"On {_line(finding)}, `{blamed}` asks for `{senseless}`, which has no answer. Should it?"
        if senseless
        else "",
        f"`{gave_none}` gave `None`, as a call does if it ends without returning a value."
        if gave_none
        else "",
        "" if senseless or gave_none else _about_error(facts["outcome"].error),
    ]


def _about_error(error: BaseException | None) -> str:
    if isinstance(error, NameError):
        return "Is that name spelt as it is elsewhere, and does it have a value by then?"
    if isinstance(error, TypeError):
        return "In this call, what sort of value is each part of that line, and do they fit?"
    return "What should this call do with the arguments that it was given?" if error else ""


def _too_slow(finding: Finding, facts: Facts) -> list[str]:
    return [
        "Every smaller case comes out right, but" if facts["passed"] else "",
        f"`{facts['text']}` took too long to finish.",
        "It may well be right, and only slow. Does it solve any smaller problem more than once?",
    ]


def _too_deep(finding: Finding, facts: Facts) -> list[str]:
    return [
        f"`{facts['text']}` needs more calls, one inside another, than there is room for.",
        "It is a big problem, so your function may well be right. Try a smaller case.",
    ]


def _bad_example(finding: Finding, facts: Facts) -> list[str]:
    return [
        what_happened(facts["outcome"], facts["text"]),
        "That is in the docstring's example itself. Mend the example, and try again.",
    ]


WORDINGS: dict[str, Callable[[Finding, Facts], list[str]]] = {
    "wrong-result": _wrong_result,
    "known-mistake": _known_mistake,
    "wrong-base-case": _wrong_base_case,
    "wrong-step": _wrong_step,
    "lost-result": _lost_result,
    "printed-not-returned": _printed_not_returned,
    "shared-state": _shared_state,
    "endless-recursion": _endless_recursion,
    "endless-loop": _unfinished,
    "crash": _unfinished,
    "too-slow": _too_slow,
    "too-deep": _too_deep,
    "bad-example": _bad_example,
}
