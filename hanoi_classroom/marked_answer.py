"""What marking found of one answer. It is plain data, and is stored and shown as it is."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from recursion_tutor.feedback.verdict import Verdict


@dataclass(frozen=True)
class MarkedAnswer:
    score: float | None  # from 0 to 1, or None if a person has to give it
    _: KW_ONLY
    mistake: str = ""  # its kind, if the answer was shown to be wrong
    message: str = ""  # the explanation, as plain text with `code` in backticks
    details: str = ""  # plain text that follows the message, such as a traceback
    html: str = ""  # the explanation with its pictures, never from the student's process
    code: tuple[str, ...] = ()  # the student's cells that made the answer
    text: str = ""  # all that the student wrote, if a person has to read more than that code
    referral: str = ""  # why it went to a person, unless it is simply a written answer
    notes: tuple[str, ...] = ()  # what was unusual, which the student may read too
    flags: tuple[str, ...] = ()  # what deserves a look, for the instructor's eyes only

    @property
    def needs_person(self) -> bool:
        return self.score is None

    @property
    def work(self) -> str:
        """What a person reads to mark it."""
        return self.text or "\n\n".join(self.code)


def marked_answer(
    verdict: Verdict,
    *,
    code: Iterable[str] = (),
    text: str = "",
    referral: str = "",
    notes: Iterable[str] = (),
    flags: Iterable[str] = (),
) -> MarkedAnswer:
    """The answer that got this verdict. One that was referred or left undecided has no score.

    >>> marked_answer(Verdict("wrong", "It gives 2.", "wrong-base-case")).score
    0.0
    >>> marked_answer(Verdict("crashed", "No screen."), referral="It needs a screen.").needs_person
    True
    """
    needs_person = bool(referral) or verdict.status in ("unmarked", "unclear")
    is_wrong = verdict.status in ("wrong", "crashed") and not needs_person
    return MarkedAnswer(
        score=None if needs_person else verdict.score,
        mistake=(verdict.mistake or "other") if is_wrong else "",
        message=verdict.message,
        details=verdict.details,
        html="" if needs_person else verdict.html(),
        code=tuple(code),
        text=text,
        referral=referral,
        notes=tuple(notes),
        flags=tuple(flags),
    )
