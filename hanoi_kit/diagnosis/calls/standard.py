"""What a function is held to: some cases, and a way to tell a right result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hanoi_kit.diagnosis.calls.values import agree, fresh, size
from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Limits, Outcome
from hanoi_kit.running.recorder import Recorder

Case = tuple[Any, ...]
Function = Callable[..., Any]

FULL = Limits(depth=2_500)
BRIEF = Limits(depth=2_500, lines=60_000, seconds=0.25)  # for the runs that only explain


class NoAnswer(Enum):
    REFUSED = auto()  # these arguments make no sense, so their caller is at fault
    UNKNOWN = auto()


class BadCase(ValueError):
    """The reference has no result for one of the cases."""

    def __init__(self, case: Case, outcome: Outcome) -> None:
        self.case, self.outcome = case, outcome


class Trial(NamedTuple):
    """One run of the function on one case."""

    case: Case
    outcome: Outcome
    got: Any
    right: bool | None  # None where the standard can't say


@dataclass(frozen=True)
class Standard:
    """A result is right if `judge(result, *case)` says so, or else if it is the reference's."""

    cases: Sequence[Case]
    reference: Function | None = None
    judge: Callable[..., bool | NoAnswer] | None = None
    same: Callable[[Any, Any], bool] = agree
    prints: bool = False  # the printed lines are the result, and the reference may return them

    @cached_property
    def smallest_first(self) -> list[Case]:
        return sorted(self.cases, key=size)

    @cached_property
    def _listed(self) -> dict[int, tuple[Outcome, Case]]:
        """The reference's run on each case, and what it left of the arguments."""
        runs = {}
        for case in self.cases if self.reference else ():
            assert self.reference
            outcome = guard.run(self.reference, *(left := fresh(case)), limits=FULL)
            if not outcome.finished:
                raise BadCase(case, outcome)
            outcome.value = fresh(outcome.value)
            runs[id(case)] = outcome, left
        return runs

    @cached_property
    def product(self) -> Literal["value", "lines", "arguments"]:
        """A reference that never returns anything does its work by printing, or in place."""
        runs = [self._listed[id(case)] + (case,) for case in self.cases if self.reference]
        if self.prints:
            return "lines"
        if any(outcome.value is not None for outcome, _, _ in runs):
            return "value"
        if not all(agree(left, case) for _, left, case in runs):
            return "arguments"
        return "lines" if any(outcome.printed for outcome, _, _ in runs) else "value"

    def recurses_on(self, case: Case) -> bool:
        """Whether the reference is seen to make a smaller call."""
        return self.reference is not None and self._unlisted(case)[0].recursed

    @cached_property
    def is_recursive(self) -> bool:
        """Whether the reference is, so that it can say which problems need no smaller call."""
        return any(map(self.recurses_on, self.smallest_first[::-1][:3]))

    def _unlisted(self, case: Case) -> tuple[Outcome, Case]:
        """Watched, so that even the kit's own code is stopped on senseless arguments."""
        assert self.reference
        left, watcher = fresh(case), Recorder(self.reference)
        return guard.run(self.reference, *left, limits=BRIEF, watcher=watcher), left

    def result(self, outcome: Outcome, left: Case) -> Any:
        if self.product == "lines":
            return [line.rstrip() for line in outcome.printed.splitlines()]
        return left if self.product == "arguments" else outcome.value

    def wanted(self, case: Case) -> Any:
        """The reference's result, or a NoAnswer."""
        if self.reference is None:  # as `items.append(x)` makes, in place of a longer list
            return NoAnswer.REFUSED if self.has_stray(type(None), list, case) else NoAnswer.UNKNOWN
        if id(case) in self._listed:
            outcome, left = self._listed[id(case)]
        elif self.has_stray(float, int, case):  # as `/` makes, in place of `//`
            return NoAnswer.REFUSED
        else:
            outcome, left = self._unlisted(case)
        if not outcome.finished:
            refused = outcome.error or outcome.stopped == "depth"
            return NoAnswer.REFUSED if refused else NoAnswer.UNKNOWN
        returned = isinstance(outcome.value, NoAnswer) or self.prints and outcome.value is not None
        return outcome.value if returned else self.result(outcome, left)

    def has_stray(self, stray: type, usual: type, case: Case) -> bool:
        """Whether an argument has one type where every listed case has another."""
        columns = zip(case, *self.cases, strict=False)
        return any(type(mine) is stray and {*map(type, rest)} == {usual} for mine, *rest in columns)

    def accepts(self, got: Any, case: Case, wanted: Any) -> bool | None:
        if self.judge and wanted is not NoAnswer.REFUSED:
            said = self.judge(got, *fresh(case))
            return None if isinstance(said, NoAnswer) else bool(said)
        return None if isinstance(wanted, NoAnswer) else bool(self.same(got, wanted))

    def trial(
        self, function: Function, case: Case, limits: Limits = FULL, watcher: Any = None
    ) -> Trial:
        """Run the function on a fresh copy of a case, and judge what comes of it."""
        wanted, left = self.wanted(case), fresh(case)
        outcome = guard.run(function, *left, limits=limits, watcher=watcher)
        got = self.result(outcome, left)
        if outcome.finished:
            return Trial(case, outcome, got, self.accepts(got, case, wanted))
        judged = self.judge and not self.reference and wanted is not NoAnswer.REFUSED
        can_say = judged or not isinstance(wanted, NoAnswer)
        return Trial(case, outcome, got, False if can_say else None)


def known_results(results: Iterable[tuple[Case, Any]]) -> Function:
    """A reference that knows only these (case, result) pairs."""
    pairs = list(results)

    def reference(*case: Any) -> Any:
        known = (fresh(result) for listed, result in pairs if _identical(listed, case))
        return next(known, NoAnswer.UNKNOWN)

    return reference


def _identical(listed: Case, case: Case) -> bool:
    return list(map(type, listed)) == list(map(type, case)) and agree(case, tuple(listed))
