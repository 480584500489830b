"""The verdict on the runs of a solver. It works on plain data, and calls none of the solver."""

from collections import Counter
from dataclasses import replace

from hanoi_course.solver_checks.attempts import Attempt
from hanoi_course.solver_checks.symptoms import picture_of, symptom
from hanoi_course.solver_checks.trials import FEW, SIZES
from hanoi_course.solver_checks.unclear_runs import Doubt
from recursion_tutor.feedback.failures import failure, learners_traceback, what_happened
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import CASE

# A solver that was this busy with one disk fewer may be searching, and not going round for ever.
BUSY_STEPS = CASE.steps // 1000
WAYS_TO_MOVE = (
    "Print each move, like `Move disk 1 from A to C` or `A -> C`, or return a list of pairs, "
    "like `[('A', 'C')]`."
)
WAYS_TO_CALL = (
    "We can call a solver such as `hanoi(n, source, spare, target)`, whose pegs are names or lists "
    "of disks. If yours needs anything else, wrap it in a function of `n` alone that sets it up."
)
DOUBTS = {
    "blank": "`{name}` does nothing yet. Write its body and try again.",
    "uncallable": "We can't tell what to give `{name}` for its parameters. " + WAYS_TO_CALL,
    "other-arguments": "{happened} That may be a mistake, or it may want other arguments. "
    + WAYS_TO_CALL,
    "own-board": "It takes disks from `{subject}`, and runs out of them, so that may be a board "
    "for one number of disks only. " + WAYS_TO_CALL,
    "unreadable": "{subject} We can't be sure which moves that means. " + WAYS_TO_MOVE,
    "no-moves": "{subject} Nothing there reads as a move. " + WAYS_TO_MOVE,
    "changes-outside": "`{name}` changes `{subject}`, but gives no moves that we can read. "
    + WAYS_TO_MOVE,
}
EXTRA_LINE = (
    "`{call}` gives the right moves, and also `{line:.80}`, which reads as a move too. If it is "
    "one, it is one too many. If it only shows what is going on, take it out or put the word "
    "`debug` before it, and try again."
)
TOO_SLOW = (
    "It is right with fewer disks, but `{call}` took too long to finish. It may well be right, and "
    "only slow. If it draws, searches or does other work for each move, take that out and try "
    "again."
)
PRAISE = (
    "`{name}` takes the tower from {source} to {target} with legal moves, and as few as possible. "
    "It was tried with {fewest} to {most} disks, twice."
)


def judge(name: str, attempts: list[Attempt], doubt: Doubt | None) -> Verdict:
    """A wrong solver gets a general kind of mistake here, which `mistakes.py` may narrow."""
    if doubt:
        return _doubtful(name, doubt, attempts[-1] if attempts else None)
    for i, run in enumerate(attempts):
        if i and _may_be_slow(run, attempts[i - 1]):
            return Verdict("unclear", TOO_SLOW.format(call=run.call), "too-slow", run.n)
        if not run.took_from_empty_peg and (stopped := failure(run.outcome, run.call)):
            return replace(stopped, n=run.n)
        if not run.right:
            kind = general_kind(run)
            return Verdict("wrong", symptom(run), kind, run.n, picture=picture_of(run))
    if Counter([*SIZES, *SIZES]) - Counter(run.n for run in attempts):
        raise ValueError("Some of the solver's runs are missing.")
    if extra := [run for run in attempts if run.extra_line]:
        run = next((each for each in extra if each.n == FEW[-1]), extra[0])
        line = run.extra_line.replace("`", " ")
        return Verdict("unclear", EXTRA_LINE.format(call=run.call, line=line))
    source, _, target = attempts[0].pegs
    words = PRAISE.format(name=name, source=source, target=target, fewest=SIZES[0], most=SIZES[-1])
    return Verdict("right", words)


def general_kind(run: Attempt) -> str:
    """What can be told from one run's moves alone."""
    if run.walked.rule or run.took_from_empty_peg:
        return "illegal-move"
    return "not-shortest" if run.walked.tower == run.pegs[2] else "unfinished"


def _may_be_slow(run: Attempt, before: Attempt) -> bool:
    was_busy = run.n > FEW[-1] and before.outcome.steps > BUSY_STEPS
    too_long = run.outcome.hit_backstop or (run.outcome.stopped == "steps" and was_busy)
    return too_long and run.n > 1 and len(run.moves) <= len(run.wanted)


def _doubtful(name: str, doubt: Doubt, run: Attempt | None) -> Verdict:
    stopped = run and not run.outcome.finished and doubt.reason == "other-arguments"
    happened = what_happened(run.outcome, run.call, ask=False) if run and stopped else ""
    message = DOUBTS[doubt.reason].format(name=name, subject=doubt.subject, happened=happened)
    if doubt.reason in ("blank", "no-moves", "changes-outside"):
        return Verdict("untried" if doubt.reason == "blank" else "unclear", message, "no-moves", 1)
    details = learners_traceback(run.outcome) if run and run.outcome.error and stopped else ""
    return Verdict("unclear", message, details=details)
