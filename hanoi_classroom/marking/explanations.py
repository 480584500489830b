"""An explanation on its way from the student's process. It is data, and changes no mark."""

import json
from dataclasses import asdict, replace
from typing import Any

from hanoi_classroom.marking.attempts import MALFORMED, shortened
from hanoi_course.solver_checks.pegs_picture import PegsPicture
from recursion_tutor.feedback.verdict import Verdict

MAX_DRAWN = 30_000  # characters of data for the marked source, the call tree and the pegs


def explanation_as_data(verdict: Verdict) -> dict[str, Any]:
    return {
        "message": verdict.message,
        "mistake": verdict.mistake,
        "details": verdict.details,
        "exhibit": verdict.exhibit,
        "picture": asdict(verdict.picture) if isinstance(verdict.picture, PegsPicture) else None,
    }


def with_explanation(verdict: Verdict, data: dict[str, Any]) -> Verdict:
    """`grade`'s own verdict, in the worker's words. Drawings that make no sense are left out."""
    worded = replace(
        verdict,
        message=shortened(str(data["message"])),
        mistake=str(data["mistake"])[:60] if data["mistake"] else verdict.mistake,
        details=shortened(str(data["details"])),
    )
    if len(json.dumps([data["exhibit"], data["picture"]])) > MAX_DRAWN:
        return worded
    try:
        picture = PegsPicture.from_json(data["picture"]) if data["picture"] else verdict.picture
        drawn = replace(worded, exhibit=data["exhibit"], picture=picture)
        drawn.html()
    except MALFORMED:
        return worded
    return drawn
