"""Runs what a verdict on a recursion claims, by plain calls that use none of the diagnosis.

It reads the verdict as a learner would. A call whose text can't be typed back in, such as an inner
helper's or one that is cut short, is passed over.
"""

import ast
import contextlib
import inspect
import io
import re
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.budgets import CASE
from recursion_tutor.values.equality import equal
from recursion_tutor.values.text import text_of

Function = Callable[..., Any]
Define = Callable[[], tuple[Function, dict[str, Any]]]  # a fresh function, and its options
MAX_EVENTS = 100_000
# Words of a tip, and what the source must hold for them to make sense.
TIPS = {
    "That line prints": r"print|write",
    "gives a generator": r"yield",
    "that loop": r"\b(while|for)\b",
    "A default value": r"def .*=",
}


class Run(NamedTuple):
    value: Any
    printed: list[str]
    left: tuple[Any, ...]  # of the arguments
    error: str | None
    callers: set[int]  # the lines that were under way when a function was entered again


def false_statements(verdict: Verdict, source: str, define: Define) -> list[str]:
    """The claims that don't hold."""
    if verdict.status not in ("wrong", "crashed"):
        return []
    claims = _Claims(verdict, source, define)
    return [*claims.about_code(), *claims.about_results(), *claims.about_parts()]


def _run(function: Function, case: tuple[Any, ...]) -> Run:
    case, out, value, error = deepcopy(case), io.StringIO(), None, None
    events, callers, usual = iter(range(MAX_EVENTS)), set[int](), sys.gettrace()

    def tracer(frame: Any, event: str, _: Any) -> Any:
        if next(events, None) is None:
            raise TimeoutError
        is_own = frame.f_globals.get("__name__") == "__main__"
        if is_own and event == "call" and frame.f_back.f_code is frame.f_code:
            callers.add(frame.f_back.f_lineno)
        return tracer

    with contextlib.redirect_stdout(out):
        sys.setrecursionlimit((limit := sys.getrecursionlimit()) + CASE.depth)
        sys.settrace(tracer)
        try:
            value = function(*case)
            value = list(value) if isinstance(value, Iterator) else value
        except Exception as raised:
            error = type(raised).__name__
        finally:
            sys.settrace(usual)
            sys.setrecursionlimit(limit)
    return Run(value, [each.rstrip() for each in out.getvalue().splitlines()], case, error, callers)


class _Claims:
    def __init__(self, verdict: Verdict, source: str, define: Define) -> None:
        self.verdict, self.message, self.define = verdict, verdict.message, define
        self.source, self.lines = source, source.splitlines()
        function, self.options = define()
        self.name, self.like = getattr(function, "__name__", ""), self.options.get("like")
        cases = self.options.get("cases", [])
        self.cases = [case if isinstance(case, tuple) else (case,) for case in cases]
        runs = [_run(self.reference, case) for case in self.cases]
        self.returns = any(run.value is not None for run in runs)
        self.prints = any(run.printed for run in runs)
        self.tree = verdict.exhibit["tree"] if verdict.exhibit else []

    def reference(self, *case: Any) -> Any:
        return self.define()[1]["like"](*case)

    def case_in(self, text: str) -> tuple[Any, ...] | None:
        """The arguments of a printed call of the function, if they can be read back."""
        with contextlib.suppress(SyntaxError, ValueError):
            match ast.parse(text, mode="eval").body:
                case ast.Call(ast.Name(self.name), args, []) if "..." not in text:
                    return tuple(map(ast.literal_eval, args))
        return None

    def run(self, case: tuple[Any, ...]) -> Run:
        return _run(self.define()[0], case)

    def agrees(self, got: Run, case: tuple[Any, ...]) -> bool:
        wanted, free = _run(self.reference, case), bool(self.options.get("any_order"))
        if got.error or wanted.error:
            return False
        if self.returns:
            return equal(got.value, wanted.value, any_order=free)
        if self.prints:
            return equal(got.printed, wanted.printed, any_order=free)
        return all(equal(*pair, any_order=free) for pair in zip(got.left, wanted.left, strict=True))

    def about_code(self) -> Iterator[str]:
        for number, code in re.findall(r"line (\d+) \(`([^`]+)`\)", self.message):
            if code not in self.lines[int(number) - 1]:
                yield f"line {number} is misquoted"
        for words, needed in TIPS.items():
            if words in self.message and not re.search(needed, self.source):
                yield f"nothing in the code fits '{words}'"
        for name in re.findall(r"`(\w+)` still holds", self.message):
            if name not in self.source:
                yield f"there is no {name}"
        if re.search(r" (?:printed|gave|left) (.+), but it should \w+ \1\.", self.message):
            yield "what it gives and what it should give read the same"
        if self.verdict.certain and "this is a guess" in self.message:
            yield "a guess is given as certain"

    def about_results(self) -> Iterator[str]:
        if "earlier run" in self.message:  # then the call alone is not said to give this
            return
        told = re.findall(r"`([^`]+)` (returned|raised an error[^:]*?:) `([^`]+)`", self.message)
        for call, verb, said in told:
            if (case := self.case_in(call)) is None:
                continue
            run = self.run(case)
            if verb != "returned" and run.error != said.partition(":")[0]:
                yield f"{call} does not raise {said}"
            if verb == "returned" and (run.error or text_of(run.value, 160) != said):
                yield f"{call} does not return {said}"
        if not self.like:
            return
        for call, said in re.findall(
            r"`([^`]+)` returned `[^`]+`, but it should return `([^`]+)`", self.message
        ):
            case = self.case_in(call)
            if case is not None and text_of(_run(self.reference, case).value, 160) != said:
                yield f"{call} should not return {said}"
        for _, call, said, mark in self.tree:
            case = self.case_in(call)
            if case is None or len(case) != len(self.cases[0]):
                continue
            wanted = _run(self.reference, case)
            if mark == "right" and (wanted.error or not self.is_shown_right(said, wanted, case)):
                yield f"{call} is ticked, and is not right"
            if mark == "blamed" and self.agrees(self.run(case), case):
                yield f"{call} is blamed, and is right"

    def is_shown_right(self, said: str, wanted: Run, case: tuple[Any, ...]) -> bool:
        return (
            self.returns and said == text_of(wanted.value, 60) or self.agrees(self.run(case), case)
        )

    def about_parts(self) -> Iterator[str]:
        """What is said of the base case and of the step."""
        case = self.case_in(self.tree[0][1]) if self.tree else None
        if "makes no smaller call" in self.message and case is not None and self.run(case).callers:
            yield "the call does make a smaller call"
        if self.verdict.mistake == "wrong-base-case" and self.is_in_a_loop(self.verdict.line or 0):
            yield "a line in a loop is called a base case"
        if "base case is right" in self.message:
            for each in self.cases:
                run = self.run(each)
                if not run.callers and self.calls_itself() and not self.agrees(run, each):
                    yield f"the base case is wrong for {each}"
        if "step is right" in self.message and self.like and self.calls_itself():
            for each in self.cases:
                if self.run(each).callers and not self.agrees(self.step_alone(each), each):
                    yield f"the step is wrong for {each}"

    def is_in_a_loop(self, line: int) -> bool:
        loops = (n for n in ast.walk(ast.parse(self.source)) if isinstance(n, ast.For | ast.While))
        return any(loop.lineno <= line <= (loop.end_lineno or 0) for loop in loops)

    def calls_itself(self) -> bool:
        """By its global name, which can be given to the reference."""
        function = self.define()[0]
        is_global = inspect.isfunction(function) and function.__globals__.get(self.name) is function
        return is_global and self.name in function.__code__.co_names

    def step_alone(self, case: tuple[Any, ...]) -> Run:
        function, unchanged = self.define()[0], self.define()[0]

        def smaller_call(*arguments: Any, **keywords: Any) -> Any:
            try:
                return self.reference(*arguments, **keywords)
            except Exception:  # outside the problem, where no result is wrong
                return unchanged(*arguments, **keywords)

        function.__globals__[self.name] = smaller_call
        return _run(function, case)
