"""The check for a `trace` exercise, whose answer is an outline of calls."""

import ast
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from recursion_tutor.exercises.exercise import Check, Exercise, shown
from recursion_tutor.exercises.outline_faults import UNREADABLE, Comparison
from recursion_tutor.exercises.outline_picture import picture_of
from recursion_tutor.exercises.outline_reading import Classes, Line, read_outline
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.player.outline import Argument, TracedCall, outline_of, without_helpers

Row = TypeVar("Row", Line, TracedCall)

MAX_TEXT = 100_000  # characters of an answer
UNTRIED = Verdict(
    "untried", "Finish the outline, leaving no `...`, run that cell, then run this check again."
)
COMPUTED = Verdict(
    "wrong",
    "This outline is made by code. For marks it has to be written out, between the quotes.",
    "computed",
)
PIECED = Verdict(
    "unclear",
    "This outline is put together by code. Write it out as one string, between triple quotes.",
)


@dataclass(frozen=True)
class WrittenTrace(Check):
    calls: Sequence[TracedCall]  # of each case in turn
    classes: Classes  # of the objects in those
    tuple_as_list: bool = False

    @property
    def outline(self) -> str:
        return outline_of(self.calls)

    def run(self, exercise: Exercise, answer: Any) -> dict[str, str]:
        return (
            {"text": answer[: MAX_TEXT + 1]} if isinstance(answer, str) else {"got": shown(answer)}
        )

    def judge(self, exercise: Exercise, report: Any) -> Verdict | None:
        if "got" in report:
            got = str(report["got"])[:200]
            return Verdict("unclear", f"Your answer is {got}. Write text, between triple quotes.")
        if len(text := str(report["text"])) > MAX_TEXT:
            return Verdict("unclear", f"An outline may have at most {MAX_TEXT:,} characters.")
        if self.is_right(text):
            return None
        if text.split() in (each.split() for each in _strings([ast.parse(exercise.starter)])):
            return UNTRIED
        lines = read_outline(text)
        comparison = self._compared(lines, self.calls)
        fault = comparison.first_fault()
        assert fault
        status = "unclear" if fault.tag in UNREADABLE else "wrong"
        verdict = Verdict(status, fault.message, fault.tag, picture=picture_of(comparison, fault))  # type: ignore[arg-type]
        return self._with_credit(verdict, lines) if exercise.partial else verdict

    def is_right(self, text: str) -> bool:
        """Where tabs and spaces are mixed, a tab may stand for any usual number of spaces."""
        readings = (read_outline(text, tab) for tab in ((4, 8, 2) if "\t" in text else (4,)))
        return any(not self._compared(lines, self.calls).first_fault() for lines in readings)

    def has_every_call(self, lines: Sequence[Line]) -> bool:
        """Whether each call is among these lines, with its result, in whatever order."""
        tops = [replace(line, depth=0) for line in lines if line.call]
        return all(
            any(not self._compared([top], [call._replace(depth=0)]).first_fault() for top in tops)
            for call in without_helpers(self.calls)
        )

    def _compared(self, lines: Sequence[Line], calls: Sequence[TracedCall]) -> Comparison:
        """The cases go in the student's order. A helper counts where they have written it."""
        asked: list[TracedCall] = []
        comparison, left = (
            Comparison(lines, asked, self.classes, self.tuple_as_list),
            _by_case(calls),
        )
        for theirs in _by_case(lines)[: len(left)]:
            case = next((each for each in left if comparison.is_same(theirs[0], each[0])), left[0])
            asked += without_helpers(case, but={line.name for line in theirs})
            left.remove(case)
        asked += (call for case in left for call in without_helpers(case))
        return comparison

    def _with_credit(self, verdict: Verdict, lines: Sequence[Line]) -> Verdict:
        cases, theirs = _by_case(self.calls), _by_case(lines)
        passed = sum(
            any(not self._compared(each, case).first_fault() for each in theirs) for case in cases
        )
        if verdict.status == "unclear" or passed in (0, len(cases)):
            return verdict
        credit = f"It is right on {passed} of {len(cases)} cases, which earns part of the points."
        return replace(verdict, message=f"{verdict.message}\n\n{credit}", score=passed / len(cases))

    def literals(self) -> dict[str, Any]:
        """For a student's notebook, where the calls must not be in plain sight."""
        data = json.dumps([self.calls, self.classes]).encode()
        return {"outline": b64encode(zlib.compress(data)).decode(), "checksum": zlib.crc32(data)}

    @classmethod
    def unpacked(cls, outline: str) -> "WrittenTrace":
        rows, classes = json.loads(zlib.decompress(b64decode(outline)))
        calls = [TracedCall(*row) for row in rows]
        return cls(
            [c._replace(arguments=[Argument(*a) for a in c.arguments]) for c in calls], classes
        )


def _by_case(rows: Sequence[Row]) -> list[list[Row]]:
    cases: list[list[Row]] = []
    for row in rows:
        if not row.depth:
            cases.append([])
        cases[-1].append(row)
    return cases


def not_written_out(
    exercise: Exercise, verdict: Verdict, code: Iterable[ast.AST]
) -> Verdict | None:
    """The verdict on an outline that came from code, given all the code that the student has."""
    if not isinstance(check := exercise.check, WrittenTrace) or verdict.status == "unclear":
        return None
    strings = _strings(code := list(code))
    if any(check.is_right(text) for text in strings if len(text) <= MAX_TEXT):
        return None
    if not (verdict.passed or any(_takes_outline(each, exercise.name) for each in code)):
        return None
    pieces = [line for text in strings for line in read_outline(text[:MAX_TEXT])]
    return PIECED if verdict.passed and check.has_every_call(pieces) else COMPUTED


def _strings(code: Iterable[ast.AST]) -> list[str]:
    constants = (node for each in code for node in ast.walk(each) if isinstance(node, ast.Constant))
    return [each.value for each in constants if isinstance(each.value, str)]


def _takes_outline(code: ast.AST, name: str) -> bool:
    """Whether it is `name = ....outline()`, which marking doesn't run."""
    match code:
        case ast.Assign([ast.Name(target)], ast.Call(ast.Attribute(attr="outline"))):
            return target == name
    return False
