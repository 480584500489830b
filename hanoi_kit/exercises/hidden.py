"""Hidden cases. The student's process gets their arguments, and the marker keeps the results."""

import ast
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from hanoi_kit.diagnosis.calls.standard import FULL, Case, Standard
from hanoi_kit.diagnosis.calls.values import fresh
from hanoi_kit.exercises.handouts import Results, standard_of
from hanoi_kit.feedback.failures import error_text
from hanoi_kit.running import guard
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.values.text import text_of

MAX_LITERAL = 20_000  # characters of one case, or of its result
NOT_A_LITERAL = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)
RUNAWAYS = 3  # each takes a second to stop, so after these the other cases get less time


def literal(value: Any) -> str | None:
    """The value as code that needs no imports, or None if it has no such form.

    >>> literal({"a": (1, 2.5)}), literal(range(3)), literal(float("inf"))
    ("{'a': (1, 2.5)}", None, None)
    """
    try:
        text = repr(value)
        return text if len(text) <= MAX_LITERAL and ast.literal_eval(text) == value else None
    except NOT_A_LITERAL:
        return None


def built_in(value: Any) -> Any:
    """A Counter as a dict, a named tuple as a tuple, NumPy's numbers as Python's, and so on."""
    if isinstance(value, Mapping):
        return {built_in(key): built_in(item) for key, item in value.items()}
    for kind, plain in (list, list), (tuple, tuple), (Set, set):
        if isinstance(value, kind):
            return plain(map(built_in, value))
    if type(value).__module__ == "numpy":
        return value.tolist()
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def try_hidden(answer: Any, questions: str) -> list[str]:
    """In the student's process: for each case, "=" and the result, or "!" and what went wrong.

    A result that has no literal form is "?", since it may be right all the same.
    """
    prints, cases = ast.literal_eval(questions)
    if not callable(answer):
        return ["!could not be called"] * len(cases)
    replies, runaways = [], 0
    with state_kept(answer):
        for case in cases:
            limits = FULL if runaways < RUNAWAYS else replace(FULL, lines=50_000, seconds=0.1)
            outcome = guard.run(answer, *fresh(case), limits=limits)
            if outcome.error:
                replies.append(f"!raised `{error_text(outcome.error)}`")
            elif outcome.stopped:
                slow = outcome.stopped in ("lines", "time")
                replies.append(
                    "!was still working at the time limit" if slow else "!did not finish"
                )
                runaways += outcome.stopped != "depth"
            else:
                replies.append(_reply(Standard([], prints=prints).result(outcome, case)))
    return replies


def _reply(result: Any) -> str:
    try:
        text = literal(built_in(result))
    except NOT_A_LITERAL:
        text = None
    if text is None and isinstance(result, int | float | str):  # no stored result is so large
        return f"!returned `{text_of(result, 80)}`, which is not right"
    return f"={text}" if text else "?"


@dataclass(frozen=True)
class Hidden:
    """In the marker's process: one exercise's hidden cases, with their results."""

    name: str
    results: Results
    visible: int  # how many cases the student's check has
    partial: bool
    judge: str
    prints: bool

    @property
    def questions(self) -> str:
        return repr((self.prints, [case for case, _ in self.results]))

    def settle(self, verdict: Verdict, replies: Any) -> Verdict:
        """The verdict on every case, from that on the visible ones and `try_hidden`'s replies."""
        if not verdict.score:
            return verdict
        if not (isinstance(replies, list) and len(replies) == len(self.results)):
            replies = ["?"] * len(self.results)
        standard = standard_of(self.results, [], self.judge, self.prints)
        try:
            tried = zip(self.results, map(str, replies), strict=True)
            missed = [text for pair, reply in tried if (text := self._miss(standard, *pair, reply))]
        except NOT_A_LITERAL:
            message = "On a hidden case it gave something that marking can't read."
            return Verdict("unclear", message, "unreadable")
        visible, hidden = self.visible, len(self.results)
        if verdict.passed and not missed:
            return Verdict("right", "It is right on every case, the hidden ones included.")
        passed = round(verdict.score * visible) + hidden - len(missed)
        score = passed / (visible + hidden) if self.partial else 0.0
        tally = f"It passes {hidden - len(missed)} of the {hidden} hidden cases."
        if hidden == 1:
            tally = f"It {'misses' if missed else 'passes'} the hidden case."
        message = " ".join([tally, *missed[:1]])
        if not verdict.passed:
            return replace(verdict, message=f"{verdict.message}\n\n{message}", score=score)
        message = f"It is right on the cases in your notebook. {message}"
        return Verdict("wrong", message, "hidden-case", score=score)

    def _miss(self, standard: Standard, case: Case, wanted: Any, reply: str) -> str:
        """A sentence on what went wrong with a case, or "" if nothing did."""
        call = f"`{self.name}({', '.join(text_of(each, 200) for each in case)})`"
        if reply.startswith("!"):
            return f"{call} {reply[1:300]}."
        got = ast.literal_eval(reply.partition("=")[2][:MAX_LITERAL])
        if standard.accepts(got, case, wanted):
            return ""
        did = "printed the lines" if standard.prints else "returned"
        right = "one right result is" if standard.judge else "it should be"
        return f"{call} {did} `{text_of(got, 200)}`, but {right} `{text_of(wanted, 200)}`."
