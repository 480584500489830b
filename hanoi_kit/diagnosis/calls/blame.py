"""Inside the call to blame: which kind of mistake it made, and on which line."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hanoi_kit.diagnosis.calls.standard import Case, NoAnswer, Standard
from hanoi_kit.diagnosis.calls.values import agree
from hanoi_kit.diagnosis.calls.witness import Seen, Witness
from hanoi_kit.diagnosis.finding import Mark, Node
from hanoi_kit.running.places import Place
from hanoi_kit.running.showing import text_of

MAX_ROWS = 14


class Inquiry:
    """The smallest failing call. Those of its own calls that the standard can judge are right."""

    def __init__(self, witness: Witness, case: Case, standard: Standard) -> None:
        self.witness, self.case, self.standard = witness, case, standard
        self.root = self.top = witness.seen[0]
        # Look through a decorator, or a function that only starts its helper.
        while len(self.top.children) == 1 and self._only_passes_on(*self.top.children):
            (self.top,) = self.top.children
        self._right: dict[Seen, bool | None] = {}

    def _only_passes_on(self, child: Seen) -> bool:
        same = agree(child.arguments[: len(self.case)], self.top.arguments[: len(self.case)])
        gives = not self.top.ended or agree(child.result, self.top.result)
        return same and gives and not child.is_recursive

    def case_of(self, seen: Seen) -> Case | None:
        """The case that a smaller call solves, leaving out any accumulator."""
        is_own = seen.code is self.top.code and seen is not self.top
        return seen.arguments[: len(self.case)] if is_own else None

    def refuses(self, seen: Seen) -> bool:
        case = self.case_of(seen)
        return case is not None and self.standard.wanted(case) is NoAnswer.REFUSED

    def is_right(self, seen: Seen) -> bool | None:
        """None for a helper, or for a call that carries an accumulator. A memo is no matter."""
        if seen not in self._right:
            case, self._right[seen] = self.case_of(seen), None
            extras = list(zip(seen.arguments, self.top.arguments, strict=False))[len(self.case) :]
            alike = all(isinstance(mine, dict) or agree(mine, first) for mine, first in extras)
            if case is not None and seen.ended and alike:
                wanted = self.standard.wanted(case)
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

    def dropped(self) -> Seen | None:
        """A smaller call whose caller gave `None`, although it had a result to work with."""
        for seen in reversed(self.suspects):
            if seen.ended and seen.result is None:
                below = (each for each in seen.children[::-1] if each.is_recursive or self.trusted)
                if found := next((each for each in below if each.result is not None), None):
                    return found
        return None

    def faulty_line(self, cleared: set[Place]) -> tuple[Place | None, bool]:
        """The line, and whether it is in a base case. Right runs have `cleared` some lines."""
        trail = list(self._trail())
        untested = [(seen, line) for seen, line in trail if line not in cleared]
        recursing = [(seen, line) for seen, line in trail if _recurses(seen)]
        if untested and (cleared or not recursing):
            seen, line = untested[-1]
            return line, not (_recurses(seen) or self.trusted)
        new = [(seen, p) for seen in self.suspects for p in seen.lines if p not in cleared]
        working = [pair for pair in new if not pair[1].code.startswith(("if ", "elif ", "for "))]
        seen, line = (cleared and working or recursing[:1] or trail)[-1]
        if _recurses(seen) and not self.trusted and not (cleared and working):
            line = next(child.site or line for child in seen.children[::-1] if _recurs(child))
        return line, not (self.trusted or any(map(_recurses, self.suspects)))

    def _trail(self) -> Iterator[tuple[Seen, Place]]:
        """Follow the wrong result back, through the calls that only handed it on."""
        seen: Seen | None = self.top
        while seen and seen.lines:
            yield seen, _made_at(seen, self.standard.product == "value")
            last = seen.children[-1] if seen.children else None
            handed_on = last and not self.is_right(last) and agree(last.result, seen.result)
            seen = last if handed_on and last and not self.refuses(last) else None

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


def _recurs(seen: Seen) -> bool:
    return seen.is_recursive or any(child.is_recursive for child in seen.children)


def _recurses(seen: Seen) -> bool:
    return any(map(_recurs, seen.children))


def _made_at(seen: Seen, returns: bool) -> Place:
    """The line that made a call's result. For `return total`, the last that changed `total`."""
    last = seen.lines[-1]
    if name := re.fullmatch(r"return (\w+)", last.code):
        changing: Any = re.compile(rf"{name[1]}(\[.*\])?( ?[-+*/%|&]*=[^=]|\.\w+\()").match
    elif isinstance(seen.result, list) and not last.code.startswith("return"):
        changing = re.compile(r"yield\b").match
    elif not returns:
        changing = re.compile(r"(?!(if|elif|else|for|while|return)\b)").match
    else:
        return last
    return next((line for line in reversed(seen.lines) if changing(line.code)), last)
