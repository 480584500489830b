"""Inside the call to blame: which kind of mistake it made, and on which line."""

import re
import time
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hanoi_kit.diagnosis.calls.standard import Case, NoAnswer, Standard
from hanoi_kit.diagnosis.calls.values import agree
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.diagnosis.finding import Mark, Node
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.text import text_of

MAX_ROWS = 14
ASKING = 0.4  # seconds of the processor for the reference, since a runaway makes thousands of calls
HEADING = re.compile(r"(if|elif|else|for|while|def)\b")  # lines that choose, and make nothing
RETURNS_A_VALUE = re.compile(r"return\b\s*[^\s#]")


class Inquiry:
    """The smallest failing call. Those of its own calls that the standard can judge are right."""

    def __init__(
        self, witness: Witness, case: Case, standard: Standard, recursive: set[str]
    ) -> None:
        self.witness, self.case, self.standard = witness, case, standard
        self.recursive = recursive | {s.code.co_name for s in witness.seen if s.is_recursive}
        self.root = self.top = witness.seen[0]
        # Look through a decorator, or a function that only starts its helper.
        while len(self.top.children) == 1 and self._only_passes_on(*self.top.children):
            (self.top,) = self.top.children
        self._right: dict[Seen, bool | None] = {}
        self._refused: dict[Seen, bool] = {}
        self._seconds_left = ASKING

    def _only_passes_on(self, child: Seen) -> bool:
        same = agree(child.arguments[: len(self.case)], self.top.arguments[: len(self.case)])
        gives = not self.top.ended or agree(child.result, self.top.result)
        return same and gives and not child.is_recursive

    def case_of(self, seen: Seen) -> Case | None:
        """The case that a smaller call solves, leaving out any accumulator."""
        is_own = seen.code is self.top.code and seen is not self.top and not seen.elsewhere
        return seen.arguments[: len(self.case)] if is_own else None

    def _ask(self, case: Case) -> Any:
        start, wanted = time.thread_time(), self.standard.wanted(case)
        self._seconds_left -= time.thread_time() - start
        return wanted

    def refuses(self, seen: Seen) -> bool:
        if seen not in self._refused:
            case = self.case_of(seen)
            wanted = self._ask(case) if case is not None and self._seconds_left > 0 else None
            self._refused[seen] = wanted is NoAnswer.REFUSED
        return self._refused[seen]

    def is_right(self, seen: Seen) -> bool | None:
        """None for a helper, a call with an accumulator (not a memo), or once time is up."""
        if seen not in self._right:
            case, self._right[seen] = self.case_of(seen), None
            extras = list(zip(seen.given, self.top.given, strict=False))[len(self.case) :]
            alike = all(isinstance(mine, dict) or agree(mine, first) for mine, first in extras)
            if case is not None and seen.ended and alike and self._seconds_left > 0:
                wanted = self._ask(case)
                if self.standard.product == "value":
                    self._right[seen] = self.standard.accepts(seen.result, case, wanted)
                elif not isinstance(wanted, NoAnswer):  # it passed when it was tried by itself
                    self._right[seen] = True
        return self._right[seen]

    def _below(self, seen: Seen) -> Iterator[Seen]:
        waiting = seen.children[::-1]
        while waiting:
            yield (child := waiting.pop())
            if not self.is_right(child):
                waiting += child.children[::-1]

    @cached_property
    def trusted(self) -> list[Seen]:
        """The smaller calls that gave right results."""
        return [seen for seen in self._below(self.top) if self.is_right(seen)]

    @cached_property
    def suspects(self) -> list[Seen]:
        """The call itself, and the calls below it that nobody can vouch for."""
        return [self.top, *(seen for seen in self._below(self.top) if not self.is_right(seen))]

    def smaller_calls(self, seen: Seen) -> list[Seen]:
        """The calls by which a recursive function went on. A base case has none."""
        return self._recursions_in(seen) if seen.code.co_name in self.recursive else []

    def _recursions_in(self, seen: Seen) -> list[Seen]:
        return [child for child in seen.children if child.code.co_name in self.recursive]

    def last_line(self, seen: Seen) -> SourceLine | None:
        """Where a call's result was first returned, before any callers handed it on."""
        return next((each.lines[-1] for each in [*self.trail(seen)][::-1]), None)

    def returned_none(self, seen: Seen) -> bool:
        """Whether a call's `None` was given by a `return`, and not by running off the end."""
        line = self.last_line(seen) if seen.ended and seen.result is None else None
        return bool(line and RETURNS_A_VALUE.match(line.code))

    def dropped(self) -> tuple[Seen, SourceLine] | None:
        """A smaller call that gave a result, and the line on which its caller ended with `None`."""
        for seen in reversed(self.suspects):
            giving = [each for each in self._recursions_in(seen) if each.result is not None]
            if not (giving and seen.ended and seen.result is None) or self.returned_none(seen):
                continue
            if (site := giving[-1].site) and (end := self.last_line(seen)):
                # After a loop, the last line to run is the loop's own first line.
                looped_back = end.function == site.function and end.line <= site.line
                return giving[-1], site if looped_back else end
        return None

    def faulty_line(self, cleared: set[SourceLine]) -> tuple[SourceLine | None, bool]:
        """The line, and whether it is in a base case. Right runs have `cleared` some lines."""
        trail = [(seen, self._made_at(seen)) for seen in self.trail(self.top)]
        steps = [seen for seen in self.suspects if self.smaller_calls(seen)]
        if not trail:
            return None, not steps
        untested = [(seen, line) for seen, line in trail if line not in cleared]
        if untested and (cleared or not steps):
            seen, line = untested[-1]
            return line, not (
                self.trusted or self.smaller_calls(seen) or seen is self.top and steps
            )
        new = [line for seen in self.suspects for line in seen.lines if line not in cleared]
        working = [line for line in new if cleared and not HEADING.match(line.code)]
        seen, line = trail[-1]
        if steps and not self.trusted and seen.code.co_name in self.recursive:
            line = self.smaller_calls(steps[-1])[-1].site or line
        return working[-1] if working else line, not steps

    def line_that_printed(self, number: int) -> SourceLine | None:
        """The line to blame for one line of the output, counted from 0."""
        for text, line, by, _ in self.witness.prints:
            if (number := number - text.count("\n")) < 0:
                outermost = [each for each in (by, *by.callers()) if each in self.trusted][-1:]
                return outermost[0].site if outermost else line
        return None

    def trail(self, seen: Seen) -> Iterator[Seen]:
        """Follow the wrong result back, through the calls that only handed it on."""
        while seen.lines:
            yield seen
            last = seen.children[-1] if seen.children else None
            if not last or self.is_right(last) or self.refuses(last):
                break
            if not agree(last.result, seen.result):
                break
            seen = last

    def _made_at(self, seen: Seen) -> SourceLine:
        """The line that made a call's result. For `return total`, the last to change `total`."""
        last, lines = seen.lines[-1], seen.lines
        name = re.fullmatch(r"return (\w+)(\[.*\])?", last.code)
        unchanged = (child for child in seen.children if agree(child.result, seen.result))
        if name and any(c.site and c.site.code.startswith(f"{name[1]} = ") for c in unchanged):
            return last  # it handed on a smaller call's result as it was
        if name:
            changing = rf"(.*: )?{name[1]}(\[.*\])?( ?[-+*/%|&]*=[^=]|\.\w+\()"
            if name[1] in seen.code.co_cellvars:  # an inner helper fills it
                lines = [line for each in self.suspects for line in each.lines]
        elif isinstance(seen.result, list) and not last.code.startswith("return"):
            changing = r"(.*: )?yield\b"
        elif self.standard.product != "value":
            changing = rf"(?!return\b|{HEADING.pattern})"
        else:
            return last
        return next((line for line in reversed(lines) if re.match(changing, line.code)), last)

    def tree(self) -> tuple[Node, ...]:
        rows: list[Node] = []

        def add(seen: Seen, depth: int) -> None:
            right = self.is_right(seen)
            mark: Mark = "blamed" if seen is self.root else "right" if right else "unjudged"
            shown = seen.ended and (self.standard.product == "value" or seen.result is not None)
            rows.append(Node(depth, seen.text, text_of(seen.result, 60) if shown else "", mark))
            for child in seen.children if len(self.witness.seen) <= MAX_ROWS or not right else ():
                if len(rows) < MAX_ROWS:
                    add(child, depth + 1)

        add(self.root, 0)
        return tuple(rows)
