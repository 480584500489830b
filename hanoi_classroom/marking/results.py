"""What a worker tells the runner. It travels as JSON, because the worker can't be trusted."""

import json
from dataclasses import dataclass
from typing import Any

from recursion_tutor.feedback.source_view import MARKS, Exhibit
from recursion_tutor.feedback.verdict import LOOKS, Verdict

MAX_MEMORY = 2**30  # bytes
MAX_OUTPUT = 10 * 2**20  # bytes printed by one cell
MAX_TEXT = 20_000  # characters kept of an answer or a message
MAX_EXHIBIT = 30_000  # characters of the marked source and the call tree
MAX_SKETCH = 3000  # characters of a picture's data, since drawing it is the runner's time
REASONS = {
    "time": "ran past the time limit",
    "memory": f"used more than {MAX_MEMORY >> 20:,} MB of memory",
    "output": f"printed more than {MAX_OUTPUT >> 20} MB",
    "processes": "started too many processes",
    "died": "killed the Python interpreter",
}


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    code: tuple[str, ...] = ()  # the student's cells that made the answer
    text: str = ""  # what the instructor reads, if a person has to mark it
    referral: str = ""  # why it went to the instructor, if it is not simply a written answer
    notes: tuple[str, ...] = ()  # what was unusual, which the student may read too
    flags: tuple[str, ...] = ()  # what deserves a look, for the instructor's eyes only

    @property
    def needs_person(self) -> bool:
        """Whether there is no score until the instructor gives one."""
        return bool(self.referral) or self.verdict.status == "unmarked"

    @property
    def is_suspect(self) -> bool:
        """Whether something other than the answer may have gone wrong."""
        status, mistake = self.verdict.status, self.verdict.mistake
        crashed = status == "crashed" and mistake != "syntax-error"
        return crashed or status == "unclear" or mistake == "unreadable"

    @property
    def rank(self) -> tuple[bool, bool, float, bool]:
        """Of an exercise's results, the highest counts. One in doubt outranks a sure loss."""
        verdict = self.verdict
        in_doubt = self.needs_person or verdict.status == "unclear"
        return verdict.passed, in_doubt, verdict.score, verdict.status != "untried"


def failed(message: str, mistake: str) -> Verdict:
    return Verdict("crashed", message, mistake)


def cut(text: str, most: int = MAX_TEXT) -> str:
    return text if len(text) <= most else f"{text[:most]} [cut short]"


def pack(result: Result) -> dict[str, Any]:
    verdict, cells = result.verdict, result.code[-20:]
    return {
        "status": verdict.status,
        "message": cut(verdict.message),
        "mistake": verdict.mistake,
        "score": verdict.score,
        "details": cut(verdict.details),
        "picture": verdict.picture,
        "line": verdict.line,
        "exhibit": verdict.exhibit,
        "code": [cut(cell, MAX_TEXT // len(cells) + 4000) for cell in cells],
        "text": cut(result.text),
        "referral": result.referral,
        "notes": result.notes,
        "flags": result.flags,
    }


def _exhibit(sent: Any) -> Exhibit | None:
    if not sent or len(json.dumps(sent)) > MAX_EXHIBIT:
        return None
    source = [(int(number), str(text)) for number, text in sent["source"]]
    tree = [(int(depth), str(call), str(got), mark) for depth, call, got, mark in sent["tree"]]
    if not {mark for *_, mark in tree} <= MARKS.keys():
        raise ValueError("not a call tree")
    return {"source": source, "marked": sent["marked"], "tree": tree}


def unpack(sent: dict[str, Any]) -> Result:
    """Raises KeyError, TypeError or ValueError if it is not what `pack` makes."""
    if sent["status"] not in LOOKS or not 0 <= sent["score"] <= 1:
        raise ValueError("not a verdict")
    verdict = Verdict(
        sent["status"],
        str(sent["message"]),
        mistake=sent["mistake"] and str(sent["mistake"])[:60],
        score=float(sent["score"]),
        details=str(sent["details"]),
        picture=sent["picture"] if len(json.dumps(sent["picture"])) <= MAX_SKETCH else None,
        line=None if sent["line"] is None else int(sent["line"]),
        exhibit=_exhibit(sent["exhibit"]),
    )
    code, notes, flags = (tuple(map(str, sent[key])) for key in ("code", "notes", "flags"))
    return Result(verdict, code, str(sent["text"]), str(sent["referral"]), notes, flags)
