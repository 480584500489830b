"""Words for a finding about any recursion: what is right, what happened, and where to look."""

from collections.abc import Callable, Mapping
from typing import Any

from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.feedback.failures import STOPS, learners_traceback, line_of, what_happened
from recursion_tutor.feedback.source_view import exhibit_of
from recursion_tutor.feedback.verdict import Status, Verdict
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.text import text_of

Facts = Mapping[str, Any]

STATUSES: dict[str, Status] = {"crash": "crashed"}
STATUSES |= dict.fromkeys(("too-slow", "too-deep", "time-or-memory"), "unclear")
SYMPTOMS = {  # for each place where a function may leave its answer
    "value": "`{call}` returned {got}, but it should return {wanted}.",
    "lines": "`{call}` printed {got}, but it should print {wanted}.",
    "arguments": "`{call}` left {got}, but it should leave {wanted}.",
    "shown": "`{call}` gave {got}, but it should give {wanted}.",
}
JUDGED = {
    "value": "`{call}` returned {got}, which is not right.",
    "lines": "`{call}` printed {got}, which is not right.",
    "arguments": "`{call}` left {got}, which is not right.",
}
ONLY_ORDER = "The items are the right ones, and only their order differs."
WHAT_TO_DO_WITH_IT = (
    "A result goes to the caller and no further. What should the caller do with it?"
)


def verdict_on(finding: Finding, function: Any = None, remark: str = "") -> Verdict:
    """`remark` is what an exercise's author knows of this mistake. It replaces our question."""
    facts, result = finding.facts, finding.result
    seen = [_already_right(finding, facts), _symptom(finding, facts), remark]
    advice = [_where(finding, facts)] if remark else WORDINGS[finding.kind](finding, facts)
    if (method := facts.get("gives_none")) and not remark:
        advice.insert(-1, f"A list's `{method}` changes that list, and gives back `None`.")
    paragraphs = (" ".join(filter(None, sentences)) for sentences in (seen, advice))
    # With the source on show, a traceback adds something only if it has several frames.
    has_frames = result.crashed and len(result.stack) > 1
    return Verdict(
        STATUSES.get(finding.kind, "wrong"),
        "\n\n".join(filter(None, paragraphs)),
        finding.kind,
        details=learners_traceback(result) if has_frames else "",
        arguments=finding.arguments,
        line=finding.line.line if finding.line else None,
        certain=finding.certain,
        function=function,
        exhibit=exhibit_of(finding),
    )


def quoted(value: Any) -> str:
    """A value as short code, in backticks."""
    return f"`{text_of(value, 160).replace('`', chr(39))}`"


def shown_answer(value: Any, product: str) -> str:
    value = value.splitlines() if product == "shown" else value
    if product in ("lines", "shown") and isinstance(value, list | tuple):
        texts = (str(line).replace("`", " ") for line in value)
        lines = [f"`{text:.160}`" if text else "an empty line" for text in texts]
        return ", ".join(lines[:8]) + " and more" * (len(lines) > 8) or "nothing"
    return quoted(value[0] if product == "arguments" and len(value) == 1 else value)


def _symptom(finding: Finding, facts: Facts) -> str:
    if finding.kind == "too-deep":
        return f"`{finding.call}` needs more calls, one inside another, than there is room for."
    if not finding.result.finished:
        return what_happened(finding.result, finding.call, ask=False)
    got, wanted, product = facts["got"], facts["wanted"], facts["product"]
    sentence = (JUDGED if facts["judged"] else SYMPTOMS)[product]
    if facts["judged"] and facts["has_wanted"]:
        sentence += " One right result is {wanted}."
    elif facts["reordered"]:
        sentence += f" {ONLY_ORDER}"
    elif isinstance(got, str) and not isinstance(wanted, str) and got == text_of(wanted, 200):
        sentence += " The quotes mean that yours is a string."
    return sentence.format(
        call=finding.call, got=shown_answer(got, product), wanted=shown_answer(wanted, product)
    )


def _already_right(finding: Finding, facts: Facts) -> str:
    if facts.get("step_is_right"):
        return "Your step is right: it works whenever its smaller calls give right results."
    return "Your base case is right." if facts.get("base_is_right") else ""


def _where(finding: Finding, facts: Facts) -> str:
    """The line, in words that are no surer than the evidence."""
    if finding.line is None:
        return ""
    line = line_of(finding.line)
    if facts.get("mended") and finding.certain:
        return f"A small change to {line} is enough to make every case pass."
    if finding.certain:
        return f"Look at {line}."
    return f"We can't be sure which line is at fault, so this is a guess: start at {line}."


def _trusted_calls(facts: Facts) -> str:
    trusted = facts.get("trusted")
    if not (trusted and facts["all_trusted"]):
        return ""
    has_results = any(result is not None for _, result in trusted)
    asked = [f"`{c}` and got {quoted(r)}" if has_results else f"`{c}`" for c, r in trusted[:3]]
    if len(trusted) == 1:
        return f"It asked for {asked[0]}, which is right."
    return f"It asked for {', then for '.join(asked)}, and all its smaller calls are right."


def _wrong_result(finding: Finding, facts: Facts) -> list[str]:
    return [_where(finding, facts)]


def _wrong_base_case(finding: Finding, facts: Facts) -> list[str]:
    return [
        "" if facts["recursed"] else "That call makes no smaller call.",
        _where(finding, facts),
        "Which problems are small enough to answer at once, and what should such a call give?",
    ]


def _wrong_step(finding: Finding, facts: Facts) -> list[str]:
    if facts.get("sign") == "not-undone" and finding.certain:
        question = "That line makes a choice. What should happen to it once it has been tried?"
    elif _trusted_calls(facts):
        question = "Which smaller problem does this call need, and what is then left for it to do?"
    else:
        question = "What should that line do in this call, and what does it do?"
    return [_trusted_calls(facts), _where(finding, facts), question]


def _lost_result(finding: Finding, facts: Facts) -> list[str]:
    line = line_of(finding.line) if finding.line else ""
    if "never_started" in facts:
        return [
            f"The smaller call on {line} gives a generator, and nothing asks that for its values.",
            "How can you hand on each of them in turn?",
        ]
    if "thrown_away" in facts:
        call, result = facts["thrown_away"]
        return [
            f"On {line}, `{call}` gives back {quoted(result)}, and nothing keeps that.",
            WHAT_TO_DO_WITH_IT,
        ]
    if "dropped" in facts:
        call, result = facts["dropped"]
        return [
            f"`{call}` gives back {quoted(result)}, but its caller ends without returning a value,"
            " and so gives `None`.",
            _where(finding, facts),
            WHAT_TO_DO_WITH_IT,
        ]
    if "ran_off" in facts:
        ends = f"`{facts['ran_off']}` ends without returning a value, and so gives `None`."
        return [ends, _where(finding, facts), "What should it hand back?"]
    return [_where(finding, facts), "Does each result get to the place where it is needed?"]


def _printed_not_returned(finding: Finding, facts: Facts) -> list[str]:
    return [
        _where(finding, facts),
        "That line prints, and printing only shows a value.",
        "How can a call hand a value back to its caller?"
        if finding.certain
        else "Is that a value which the caller needs?",
    ]


def _shared_state(finding: Finding, facts: Facts) -> list[str]:
    if "name" in facts:
        return [left_behind(facts["name"], facts["default"])]
    if not finding.certain:
        return [_where(finding, facts), "Is a list, dict or set changed after it is handed on?"]
    return [
        _where(finding, facts),
        "That line hands on the very list, dict or set that a variable holds, so a change made",
        "through one name shows under the other. How could you keep it as it is at that moment?",
    ]


def left_behind(name: str | None, is_default: bool) -> str:
    """Where to look when one run spoils the next."""
    if name is None:
        return (
            "An earlier run leaves something behind that spoils this one. Does your code change "
            "a result that a cache is keeping, or anything else that outlives the call?"
        )
    why = "A default value is made only once" if is_default else "It lives outside the function"
    return (
        f"`{name}` still holds what an earlier run left behind. {why}, so every run shares it. "
        "How could each run start afresh?"
    )


def _endless_recursion(finding: Finding, facts: Facts) -> list[str]:
    if "calls" not in facts:
        return [_where(finding, facts), STOPS["depth"][1]]
    first, second, *rest = (f"`{call}`" for call in facts["calls"])
    if facts["repeats"]:
        story = f"{first} leads to {second}, a call that is already under way."
        question = "Should it stop here, or how could the problem get smaller?"
    else:
        story = f"{first} leads to {second}, then to {', '.join(rest)}, and so on."
        grows = "How will those calls reach a base case?"
        question = grows if facts["grows"] else STOPS["depth"][1]
    return [story, _where(finding, facts), question]


def _endless_loop(finding: Finding, facts: Facts) -> list[str]:
    where = _where(finding, facts) if facts.get("mended") else ""
    if finding.result.loop:
        return [where, "What has to change for that loop to end, and does it?"]
    return [where, STOPS[finding.result.stopped or "steps"][1]]


def _crash(finding: Finding, facts: Facts) -> list[str]:
    result = finding.result
    if "never_began" in facts:
        is_misfit = result.error and result.error.type == "TypeError" and not result.stack
        return ["Compare that call with the parameters in your `def` line." if is_misfit else ""]
    if result.stopped:
        return [STOPS[result.stopped][1]]
    said = []
    if "senseless" in facts:
        said.append(f"`{facts['asker']}` asks for `{facts['senseless']}`, which has no answer.")
    elif facts["inside"]:
        said.append(f"That was in the call `{facts['inside']}`.")
    if "gave_none" in facts:
        said.append(f"On that line, `{facts['gave_none']}` gave `None`.")
    if "also" in facts:
        said.append(
            f"A small change to {line_of(SourceLine(*facts['also']))} makes every case pass."
        )
    elif facts.get("mended") or not finding.certain:
        said.append(_where(finding, facts))
    if result.error and result.error.type == "UnboundLocalError":
        said.append("Where a function assigns to a name, each call has its own, with no value yet.")
    if result.error and result.error.type in ("NameError", "UnboundLocalError"):
        return [*said, "Is that name spelt as it is elsewhere, and does it have a value by then?"]
    return [*said, "What should this call do with the arguments that it was given?"]


def _too_slow(finding: Finding, facts: Facts) -> list[str]:
    steps = facts["model_steps"]
    return [
        f"The model answer takes {steps:,} calls and lines." if steps else "",
        "Every smaller case that was tried comes out right." if facts["passed"] else "",
        "It may well be right, and only slow. Does it solve any smaller problem more than once?",
    ]


def _too_deep(finding: Finding, facts: Facts) -> list[str]:
    if finding.result.stopped == "stack":
        return [STOPS["stack"][1]]
    return ["It is a big problem, so your function may well be right. Try a smaller case."]


def _time_or_memory(finding: Finding, facts: Facts) -> list[str]:
    if "calls" not in facts:
        return [STOPS[finding.result.stopped or "time"][1]]
    began = f"Its first calls were {', '.join(f'`{call}`' for call in facts['calls'])}."
    where = _where(finding, facts) if facts["is_suspect"] else ""
    return [began, where, "That doesn't show whether it is right. Will they reach a base case?"]


WORDINGS: dict[str, Callable[[Finding, Facts], list[str]]] = {
    "wrong-result": _wrong_result,
    "wrong-base-case": _wrong_base_case,
    "wrong-step": _wrong_step,
    "lost-result": _lost_result,
    "printed-not-returned": _printed_not_returned,
    "shared-state": _shared_state,
    "endless-recursion": _endless_recursion,
    "endless-loop": _endless_loop,
    "crash": _crash,
    "too-slow": _too_slow,
    "too-deep": _too_deep,
    "time-or-memory": _time_or_memory,
}
