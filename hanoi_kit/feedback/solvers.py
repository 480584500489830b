"""The verdict on a Hanoi solver."""

from dataclasses import dataclass, field, replace
from typing import Any

from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.diagnosis.hanoi.attempts import Attempt, Style
from hanoi_kit.diagnosis.hanoi.examining import examine_solver
from hanoi_kit.diagnosis.hanoi.trials import SIZES
from hanoi_kit.feedback.calls import left_behind, quoted, verdict_on
from recursion_tutor.feedback.source_view import exhibit_of
from hanoi_kit.feedback.failures import learners_traceback, what_happened
from hanoi_kit.feedback.peg_mistakes import where_to_look
from hanoi_kit.feedback.replays import sketch, symptom
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.source_lines import check_function, name_of
from recursion_tutor.wording import counted

WAYS_TO_MOVE = (
    "Print each move, like `Move disk 1 from A to C` or `A -> C`, or return a list of pairs, "
    "like `[('A', 'C')]`."
)
WAYS_TO_CALL = (
    "We can call a solver such as `hanoi(n, source, spare, target)`, whose pegs are names or lists "
    "of disks. If yours needs anything else, wrap it in a function of `n` alone that sets it up."
)


@dataclass(frozen=True)
class Examination:
    """A verdict, with what an exercise may also want to know of the solver."""

    verdict: Verdict
    recursed: bool = False
    kit_calls: set[str] = field(default_factory=set)
    style: Style = "printed"
    numbered: bool = False  # whether its moves give the disks' numbers


def examine(function: Any) -> Examination:
    if function is ...:
        return Examination(Verdict("untried", "Put your solver in place of the three dots."))
    check_function(function, "diagnose(hanoi)")
    finding, runs = examine_solver(function)
    if not runs:
        return Examination(Verdict("unclear", uncallable(function)))
    last = runs[-1]
    return Examination(
        _verdict_on(finding, finding.facts["run"]) if finding else _praise(runs[0]),
        any(run.outcome.recursed for run in runs),
        set().union(*(run.outcome.kit_calls for run in runs)),
        last.style,
        bool(last.moves) and all(move.disk is not None for move in last.moves),
    )


def uncallable(function: Any) -> str:
    return f"We can't tell what to give `{name_of(function)}` for its parameters. {WAYS_TO_CALL}"


def _praise(run: Attempt) -> Verdict:
    source, _, target = run.pegs
    return Verdict(
        "right",
        f"`{name_of(run.setup.function)}` takes the tower from {source} to {target} with legal "
        f"moves, and as few as possible. It was tried with {SIZES[0]} to {SIZES[-1]} disks, twice.",
    )


def _verdict_on(finding: Finding, run: Attempt) -> Verdict:
    name, facts = name_of(run.setup.function), finding.facts
    if finding.kind == "blank":
        message = f"`{name}` does nothing yet. Write its body and try again."
        return Verdict("untried", message, "no-moves", 1)
    if why := _why_unclear(finding, run):
        details = learners_traceback(run.outcome) if finding.kind == "misfit" else ""
        return Verdict("unclear", why, details=details)
    if facts.get("unclear"):
        return Verdict("unclear", _no_moves(finding, run), finding.kind, run.n)
    if finding.kind == "too-slow":
        return Verdict("unclear", _too_slow(run), finding.kind, run.n)
    if finding.kind == "shared-state":
        seen = symptom(run) if run.outcome.finished else what_happened(run.outcome, run.call)
        advice = left_behind(facts["name"], facts["default"])
        message = f"`{name}` does not start afresh each time that it is run. {seen}\n\n{advice}"
    elif "outcome" in facts:  # it crashed or was stopped, as any function may
        verdict = verdict_on(finding)
        message = f"With {counted(run.n, 'disk')}, {verdict.message}"
        return replace(verdict, message=message, n=run.n, picture=sketch(run))
    elif finding.kind == "no-moves":
        message = _no_moves(finding, run)
    else:
        message = f"{symptom(run)}\n\n{where_to_look(finding, run)}"
    if "turned" in facts:
        message = f"It works with the usual pegs, but not when called as `{run.call}`. {message}"
    return Verdict(
        "wrong",
        message,
        finding.kind,
        run.n,
        picture=sketch(run),
        arguments=finding.arguments,
        line=finding.line and finding.line.line,
        exhibit=exhibit_of(finding),
    )


def _why_unclear(finding: Finding, run: Attempt) -> str | None:
    match finding.kind:
        case "misfit":
            error = what_happened(run.outcome, run.call)
            return f"{error} That may be a mistake, or it may want other arguments. {WAYS_TO_CALL}"
        case "own-board":
            return (
                f"It takes its disks from `{finding.facts['name']}`, which doesn't hold the right "
                f"number for every `n`, so we can't try it. {WAYS_TO_CALL}"
            )
        case "unreadable":
            return f"{_gives(run)} We can't be sure which moves that means. {WAYS_TO_MOVE}"
        case "doubtful-line":
            return (
                f"`{run.call}` gives the right moves, and also {_line_at_doubt(run)}, which reads "
                "as a move too. If it is one, it is one too many. If it only shows what is going "
                "on, take it out or put the word `debug` before it, and try again."
            )
    return None


def _too_slow(run: Attempt) -> str:
    return (
        f"It is right with fewer disks, but `{run.call}` took too long to finish. It may well be "
        "right, and only slow. If it draws, searches or does other work for each move, take that "
        "out and try again."
    )


def _line_at_doubt(run: Attempt) -> str:
    assert run.doubt
    if run.style != "printed":
        return _as_code(str(run.doubt.said.move))
    text, at = run.outcome.printed, run.doubt.at
    return _as_code(text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0])


def _as_code(line: str) -> str:
    return f"`{line.strip().replace('`', ' '):.80}`"


def _gives(run: Attempt) -> str:
    if lines := run.outcome.printed.strip().splitlines():
        return f"`{run.call}` prints {', then '.join(_as_code(line) for line in lines[:3])}."
    return f"`{run.call}` prints nothing and gives back {quoted(run.outcome.value)}."


def _no_moves(finding: Finding, run: Attempt) -> str:
    facts = finding.facts
    if name := facts["outside"]:
        return f"`{run.call}` changes `{name}`, but gives no moves that we can read. {WAYS_TO_MOVE}"
    if name := facts["inside"]:
        return f"It adds moves to the list `{name}`, but how would its caller get hold of them?"
    gives = _gives(
        run if run.outcome.printed or not facts["larger"].outcome.printed else facts["larger"]
    )
    return f"{gives} Nothing there reads as a move. {WAYS_TO_MOVE}"
