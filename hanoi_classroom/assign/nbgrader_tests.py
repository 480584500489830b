"""What the hidden tests in a notebook for nbgrader call. They run in the student's own kernel."""

import ast
import zlib
from base64 import b64decode, b64encode
from dataclasses import replace
from typing import Any

from hanoi_course.exercises.catalog import find
from recursion_tutor.exercises.hidden_cases import hidden_arguments, judge_hidden, run_hidden
from recursion_tutor.exercises.literals import cases_from
from recursion_tutor.feedback.verdict import Verdict


def pack(**cases: Any) -> str:
    """nbgrader's feedback page prints a test's source. This keeps the cases out of plain sight."""
    return b64encode(zlib.compress(repr(cases).encode())).decode()


def check_hidden(id: str, answer: Any, verdict: Verdict, packed: str = "", **cases: Any) -> Verdict:
    """The verdict on every case, given `check`'s. `assign --nbgrader` writes the call.

    The cases come as keywords, or packed: `partial`, and the arguments of `cases_from`.
    """
    if not verdict.score:
        return verdict
    if packed:
        cases = ast.literal_eval(zlib.decompress(b64decode(packed)).decode())
    partial = cases.pop("partial", False)
    exercise = replace(find(id), partial=partial, hidden=cases_from(**cases))
    return judge_hidden(exercise, verdict, run_hidden(answer, hidden_arguments(exercise)))
