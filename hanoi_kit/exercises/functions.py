"""Checks for answers that are functions. Each call is made under the guard."""

import inspect
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from types import FrameType
from typing import Any, Literal

from hanoi_kit.exercises import values
from hanoi_kit.exercises.catalog import Check
from hanoi_kit.exercises.checks import Likely, Wrong
from hanoi_kit.exercises.methods import clear_caches, refuse_shortcuts, require_recursion
from hanoi_kit.exercises.values import shown
from hanoi_kit.feedback.failures import failure
from hanoi_kit.running import guard
from hanoi_kit.running.guard import Limits, Outcome
from hanoi_kit.running.places import COMPREHENSIONS, name_of
from hanoi_kit.wording import counted

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

CASES_TO_RECOGNISE = 4  # a likely mistake must match the learner's results on at least this many
CALLS_SHOWN = 4  # of a recursion that never ends


def call(function: Any, *arguments: Any, allow: Collection[str] = ()) -> Outcome:
    """Call a learner's function. Raise Wrong if it crashes, runs away or lets the kit work."""
    require_function(function)
    _require_parameters(function, arguments)
    text, before = call_text(function, arguments), deepcopy(arguments)
    outcome = guard.run(function, *arguments)
    refuse_shortcuts(outcome.kit_calls, allow)
    if verdict := failure(outcome, text):
        if outcome.stopped == "depth":
            verdict = replace(verdict, message=verdict.message + _first_calls(function, before))
        raise Wrong.saying(verdict)
    return outcome


def call_text(function: Any, arguments: Arguments) -> str:
    """A call as the learner would type it."""
    return f"{name_of(function)}({', '.join(shown(each).strip('`') for each in arguments)})"


def returns(
    reference: Function,
    cases: Sequence[Any],
    *,
    look: str = "",
    likely: Sequence[Likely] = (),
    recursion: bool | None = None,
    same: Callable[[Any, Any], bool] = values.same,
    allow: Collection[str] = (),
    keeps_arguments: bool = False,
) -> Check:
    """The function returns what `reference` does. List the cases smallest first."""

    def check(function: Any) -> None:
        for case, left, outcome in _runs(function, cases, recursion, allow):
            text, got = f"`{call_text(function, case)}`", outcome.value
            wanted = reference(*deepcopy(case))
            if not same(got, wanted):
                said = f"{text} returned {shown(got)}, but it should return {shown(wanted)}."
                _require_fresh_start(function, case, got, said)
                known = _recognise(function, cases, case, likely, lambda o, r: same(o.value, r))
                advice = known.message if known else _about_none(outcome) or look
                if values.same(got, str(wanted)):
                    advice = "The quotes mean that yours is a string. Return the value itself."
                raise Wrong(
                    f"{said} {advice}",
                    known.tag if known else "returns-none" if got is None else None,
                )
            if keeps_arguments and left != case:
                raise Wrong(
                    f"{text} returned the right value, but it changed what it was given to "
                    f"{shown(left[0] if len(left) == 1 else left)}. Build a new value instead.",
                    "changes-arguments",
                )

    return check


def prints(
    reference: Function,
    cases: Sequence[Any],
    *,
    look: str = "",
    likely: Sequence[Likely] = (),
    recursion: bool | None = None,
    allow: Collection[str] = (),
) -> Check:
    """The function prints the lines that `reference` returns. Spacing and case are free."""

    def matches(outcome: Outcome, lines: Sequence[Any]) -> bool:
        return values.same(outcome.printed, " ".join(map(str, lines)))

    def describe(lines: Sequence[Any]) -> str:
        listed = ", ".join(
            f"`{str(line).replace('`', ' '):.60}`" for line in lines[:8] if line != ""
        )
        return (listed + " and more" * (len(lines) > 8)) or "nothing"

    def check(function: Any) -> None:
        for case, _, outcome in _runs(function, cases, recursion, allow):
            wanted = reference(*deepcopy(case))
            if not matches(outcome, wanted):
                known = _recognise(function, cases, case, likely, matches)
                raise Wrong(
                    f"`{call_text(function, case)}` printed "
                    f"{describe(outcome.printed.splitlines())}, but it should print "
                    f"{describe(wanted)}. {known.message if known else look}",
                    known.tag if known else None,
                )

    return check


def satisfies(
    judge: Callable[..., None],
    cases: Sequence[Any],
    *,
    recursion: bool | None = None,
    allow: Collection[str] = (),
) -> Check:
    """Where many results are right: `judge(result, *arguments)` raises Wrong for the others."""

    def check(function: Any) -> None:
        for case, _, outcome in _runs(function, cases, recursion, allow):
            said = f"`{call_text(function, case)}` returned {shown(outcome.value)}."
            try:
                judge(outcome.value, *case)
            except Wrong as wrong:
                message = f"{said} {_about_none(outcome) or wrong.verdict.message}"
                raise Wrong.saying(replace(wrong.verdict, message=message)) from None

    return check


def solves(*, recursion: bool | None = None, gives: Literal["list"] | None = None) -> Check:
    """The function solves the puzzle. With `gives="list"`, it must not merely print the moves."""

    def check(function: Any) -> None:
        from hanoi_kit.feedback.solvers import examine  # only solvers need to load it

        require_function(function)
        clear_caches(function)
        found = examine(function)
        refuse_shortcuts(found.kit_calls, ())
        if not found.verdict.passed:
            raise Wrong.saying(found.verdict)
        require_recursion(function, found.recursed, recursion)
        if gives and found.style == "printed":
            raise Wrong(
                f"`{name_of(function)}` prints the right moves, but printing only shows them. "
                "This exercise asks for the moves as a returned list.",
                "prints-instead",
            )

    return check


def require_function(answer: Any) -> None:
    """Raise Wrong unless the answer can be called."""
    if not callable(answer):
        raise Wrong(
            f"This exercise wants a function, and it got {shown(answer)}. "
            "Give `check` the function's name, with no brackets after it."
        )


def _require_parameters(function: Function, arguments: Arguments) -> None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise Wrong(
            f"The check calls `{call_text(function, arguments)}`, with "
            f"{counted(len(arguments), 'argument')}, and that doesn't fit the parameters in "
            "your `def` line. Keep the ones that the exercise asks for.",
            "parameters",
        ) from None
    except ValueError:  # some built-in functions keep their parameters to themselves
        pass


def _as_arguments(case: Any) -> Arguments:
    return case if isinstance(case, tuple) else (case,)


def _runs(
    function: Any, cases: Sequence[Any], recursion: bool | None, allow: Collection[str]
) -> Iterator[tuple[Arguments, Arguments, Outcome]]:
    """Each case, what the call left of its arguments, and the outcome. Then the method."""
    require_function(function)
    clear_caches(function)
    recursed = False
    for case in map(_as_arguments, cases):
        arguments = deepcopy(case)
        outcome = call(function, *arguments, allow=allow)
        recursed |= outcome.recursed
        yield case, arguments, outcome
    require_recursion(function, recursed, recursion)


def _recognise(
    function: Function,
    cases: Sequence[Any],
    failed: Arguments,
    likely: Sequence[Likely],
    matches: Callable[[Outcome, Any], bool],
) -> Likely | None:
    """The likely mistake that behaves as the function does, from the failed case on."""
    every = list(map(_as_arguments, cases))
    for tried, case in enumerate(every[every.index(failed) :]):
        if not likely or (len(likely) == 1 and tried >= CASES_TO_RECOGNISE):
            break
        if not (outcome := guard.run(function, *deepcopy(case))).finished:
            return None
        likely = [each for each in likely if matches(outcome, each.answer(*deepcopy(case)))]
    return likely[0] if likely else None


def _require_fresh_start(function: Function, case: Arguments, got: Any, said: str) -> None:
    """Raise Wrong if the same call gives a different result the second time."""
    if not isinstance(got, int | str | list | tuple):
        return
    first = shown(got)  # now, since the second call may change the very same list
    again = guard.run(function, *deepcopy(case))
    if again.finished and shown(again.value) != first:
        raise Wrong(
            f"{said} Called again, it returned {shown(again.value)}, so one call leaves something "
            "behind for the next. Look for a variable outside the function, or a list given as "
            "a parameter's default: all calls share those.",
            "shared-state",
        )


def _about_none(outcome: Outcome) -> str:
    if outcome.value is not None:
        return ""
    if outcome.printed:
        return "It prints something, but printing only shows a value. `return` hands it back."
    return (
        "A call gives `None` if it ends without returning a value. Which line does this one end on?"
    )


def _first_calls(function: Function, arguments: Arguments) -> str:
    """How an endless recursion begins. Its arguments usually show why it never ends."""
    chain = _Chain()
    guard.run(function, *arguments, limits=Limits(depth=30), watcher=chain)
    calls = [f"`{text}`" for text in chain.calls if text][:CALLS_SHOWN]
    return f"\n\nThe calls went {', then '.join(calls)}, and so on." if len(calls) > 1 else ""


class _Chain:
    """Watches a run, and keeps the calls that are under way."""

    full = False

    def __init__(self) -> None:
        self.calls: list[str] = []

    def entered(self, frame: FrameType) -> None:
        code = frame.f_code
        given = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
        text = f"{code.co_name}({', '.join(shown(each).strip('`') for each in given)})"
        self.calls.append("" if code.co_name in COMPREHENSIONS else text)

    def left(self, frame: FrameType, value: Any) -> None:
        self.calls.pop()

    def begin(self, *_: Any) -> None: ...
    def stepped(self, *_: Any) -> None: ...
    def raised(self, frame: FrameType, error: BaseException) -> None: ...
