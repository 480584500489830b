"""Finds the first place where a written outline parts from the run, in the order of time.

So a result is judged after the calls under it, and one slip is not blamed on all its callers.
The words quote only what the student wrote.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from inspect import Parameter, Signature
from typing import Any, NamedTuple

from recursion_tutor.exercises.outline_reading import (
    NOT_A_VALUE,
    Classes,
    Line,
    has_blank,
    value_of,
    with_fields_filled,
)
from recursion_tutor.player.outline import TracedCall, written
from recursion_tutor.values.equality import equal
from recursion_tutor.wording import shorten

SENTENCES = {
    "blank": "{line} still has a blank to fill in.",
    "no-result": "{line} doesn't say what it returns. Add `->` and the value.",
    "wrong-result": "{line} is in the right place, but that is not what it returns. {advice}",
    "wrong-start": "{line} is not the call to start from. Start with {start}, at the left edge.",
    "case-left-out": "The calls of {start} are still to be written. Start them at the left edge.",
    "left-out": "A call is left out after your {last} one. {maker} has {another} call "
    "to make before it returns. Follow its code from {there}.",
    "too-early": "{line} comes before its turn. {caller} does make that call, but another call "
    "comes first. A call runs to its end before its caller starts the next one.",
    "never-made": "{line} isn't made there. {caller} has no {more}calls to write under it. Follow "
    "its code, and see where it returns.",
    "extra-start": "{line} is at the left edge, which is only for a call that the exercise gives.",
    "repeated": "{line} is there once too often. {caller} has made that call already, and doesn't "
    "make it again.",
    "wrong-depth": "{line} is the right call to come next, but it is indented too {much}. Which "
    "call makes it? It goes one step further in than that one.",
    "wrong-function": "{line} names the wrong function. {caller} does make a call at this point, "
    "but not of `{name}`.",
    "wrong-argument": "{line} has a wrong argument. {caller} does call `{name}` at this point, but "
    "with another value for `{parameter}`. Work it out from that caller's own variables.",
}
# These show nothing to be wrong, so in marking they go to a person.
UNREADABLE = {
    "unreadable": "{line} can't be read. Write one call on a line, then `->`, then what it "
    "returns. Close every bracket and quote, and write values, such as `2` and not `3 - 1`.",
    "other-function": "{line} names `{name}`. This outline is only for calls of {names}.",
    "misfit": "{line} doesn't fit the `def` line. Give one value for each of: {parameters}.",
    "not-lined-up": "{line} isn't lined up with the others, so it is not clear which call makes "
    "it. Indent by the same amount for each step.",
}
OWN_CODE = "It makes no calls to write out, so follow its own code to the `return`."
FROM_BELOW = "The calls under it are right, and so are their results. What does it do with them?"


class Fault(NamedTuple):
    tag: str
    message: str
    line: Line | None  # the one at fault, or None where one is missing
    depth: int  # of that line


@dataclass
class Comparison:
    lines: Sequence[Line]
    calls: Sequence[TracedCall]
    classes: Classes
    tuple_as_list: bool
    right: int = 0  # how many lines, from the top, have the right call in the right place
    returned: set[int] = field(default_factory=set)  # the indexes of those with the right result
    waiting: list[int] = field(default_factory=list)  # and of those that have not returned yet

    def first_fault(self) -> Fault | None:
        while True:
            line = self.lines[self.right] if self.right < len(self.lines) else None
            call = self.calls[self.right] if self.right < len(self.calls) else None
            while len(self.waiting) > max(line.depth if line else 0, call.depth if call else 0):
                if fault := self._of_result(self.waiting[-1]):
                    return fault
                self.returned.add(self.waiting.pop())
            if not line:
                return call and self._left_out(call)
            if fault := self._of_form(line):
                return fault
            if not (call and line.depth == call.depth and self.is_same(line, call)):
                return self._of_call(line, call)
            self.waiting.append(self.right)
            self.right += 1

    def _of_result(self, index: int) -> Fault | None:
        line, wanted = self.lines[index], self.calls[index].result.removeprefix("raises ")
        if has_blank(line.result):
            return _fault("blank", line)
        if not line.result:
            return None if wanted == "None" else _fault("no-result", line)
        try:
            if self._equal(value_of(line.result), wanted):
                return None
        except NOT_A_VALUE:
            return _fault("unreadable", line)
        advice = FROM_BELOW if index + 1 < self.right else OWN_CODE
        if line.result == value_of(wanted):
            advice = "Is it a string? Then it needs quotes."
        return _fault("wrong-result", line, advice=advice)

    def _of_form(self, line: Line) -> Fault | None:
        if not line.call:
            return _fault("blank" if has_blank(line.text) else "unreadable", line)
        namesakes = [call for call in self.calls if call.name == line.name]
        if not namesakes:
            names = dict.fromkeys(f"`{call.name}`" for call in self.calls if not call.is_helper)
            return _fault("other-function", line, names=" and ".join(names))
        if all(_bound(line, call) is None for call in namesakes):
            parameters = ", ".join(f"`{each.name}`" for each in namesakes[0].arguments)
            return _fault("misfit", line, parameters=parameters or "nothing")
        return None

    def _of_call(self, line: Line, call: TracedCall | None) -> Fault:
        """Why a line that can be read is not the next call."""
        caller = self._waiting_at(line.depth - 1) if line.depth else ""
        if not (call and call.depth == line.depth or line.is_lined_up):
            return _fault("not-lined-up", line)
        if call and self._has_only_moved(line, call):
            return _fault("wrong-depth", line, much="far" if line.depth > call.depth else "little")
        if not (call or line.depth):
            return _fault("extra-start", line)
        if not call or line.depth > call.depth:
            has_made = self.waiting[line.depth - 1] + 1 < self.right
            return _fault("never-made", line, caller=caller, more="more " * has_made)
        if not call.depth:
            return _fault("wrong-start", line, start=f"`{written(call)}`")
        beside = self._calls_beside(line.depth, 1) if line.depth else ()
        is_later = any(self.is_same(line, each) for each in beside)
        is_written = self._times_written(call) >= self._times_made(call)
        if is_later and is_written:
            return _fault("too-early", line, caller=caller)
        if is_later and not self._is_written_again(line) or line.depth < call.depth:
            return self._left_out(call)
        is_earlier = any(self.is_same(line, each) for each in self._calls_beside(line.depth, -1))
        if is_earlier and is_written and not is_later:
            return _fault("repeated", line, caller=caller)
        if line.name != call.name:
            return _fault("wrong-function", line, caller=caller)
        return _fault("wrong-argument", line, caller=caller, parameter=self._differing(line, call))

    def _left_out(self, call: TracedCall) -> Fault:
        if not call.depth:
            message = SENTENCES["case-left-out"].format(start=f"`{written(call)}`")
            return Fault("left-out", message, None, 0)
        is_first = self.waiting[call.depth - 1] + 1 == self.right
        message = SENTENCES["left-out"].format(
            last=_ordinal(self.right),
            maker=self._waiting_at(call.depth - 1),
            another="a" if is_first else "another",
            there="the top" if is_first else "where its last call came back",
        )
        return Fault("left-out", message, None, call.depth)

    def _waiting_at(self, depth: int) -> str:
        line = self.lines[self.waiting[depth]]
        return f"Your {_ordinal(line.number)} call, {_quoted(line.call)},"

    def _has_only_moved(self, line: Line, call: TracedCall) -> bool:
        """Whether it is the next call, and not one like it that belongs somewhere else."""
        following = zip(self.lines[self.right + 1 :], self.calls[self.right + 1 :], strict=False)
        return (
            self.is_same(line, call)
            and self._times_written(call) == self._times_made(call)
            and all(self.is_same(*pair) for pair in [*following][:1] if pair[0].call)
        )

    def _times_written(self, call: TracedCall) -> int:
        return sum(self.is_same(line, call) for line in self.lines[self.right :])

    def _times_made(self, call: TracedCall) -> int:
        return sum(written(each) == written(call) for each in self.calls[self.right :])

    def _is_written_again(self, line: Line) -> bool:
        """Whether its caller has the same call lower down, so that this one stands for another."""
        for later in self.lines[self.right + 1 :]:
            if later.depth < line.depth:
                break
            if (later.depth, later.call) == (line.depth, line.call):
                return True
        return False

    def _calls_beside(self, depth: int, direction: int) -> Iterator[TracedCall]:
        """The later or the earlier calls of the caller that is waiting above this depth."""
        for call in self.calls[self.right + direction :: direction]:
            if call.depth < depth:
                return
            if call.depth == depth:
                yield call

    def is_same(self, line: Line, call: TracedCall) -> bool:
        return line.name == call.name and self._differing(line, call) is None

    def _differing(self, line: Line, call: TracedCall) -> str | None:
        """The first parameter that the line has wrong."""
        given = _bound(line, call) or {}
        for name, _, value, is_default in call.arguments:
            if not (self._equal(given[name], value) if name in given else is_default):
                return name
        return None if given or not (line.args or line.kwargs) else "its arguments"

    def _equal(self, got: Any, wanted: str) -> bool:
        got, value = (with_fields_filled(each, self.classes) for each in (got, value_of(wanted)))
        return equal(got, value, tuple_as_list=self.tuple_as_list)


def _bound(line: Line, call: TracedCall) -> dict[str, Any] | None:
    """The line's values by parameter, or None if they don't fit."""
    parameters = [Parameter(each.name, each.kind) for each in call.arguments]  # type: ignore[arg-type]
    try:
        given = Signature(parameters).bind_partial(*line.args, **line.kwargs).arguments
    except TypeError:
        return None
    return given if all(each.name in given or each.is_default for each in call.arguments) else None


def _fault(tag: str, line: Line, **fields: object) -> Fault:
    place = f"Your {_ordinal(line.number)} call, {_quoted(line.text)},"
    message = (SENTENCES | UNREADABLE)[tag].format(line=place, name=line.name, **fields)
    return Fault(tag, message, line, line.depth)


def _ordinal(number: int) -> str:
    """Calls are counted, since a line's number here would not be its number in the cell."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def _quoted(text: str) -> str:
    return "`" + shorten(text, 100).replace("`", "'") + "`"
