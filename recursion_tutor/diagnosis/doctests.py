"""Holds a function to the examples in its docstring."""

import ast
import doctest
import inspect
import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from symtable import symtable
from typing import Any

from recursion_tutor.diagnosis.problem import Function, Problem
from recursion_tutor.running.budgets import BRIEF, CASE, Budget
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord, CallTree
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.results import Case, Result
from recursion_tutor.running.runner import run
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import code_of, name_of, start_of
from recursion_tutor.values.equality import equal

FILE = "<example>"
LENIENT = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS


def examples_in(text: str) -> list[doctest.Example]:
    """Raises ValueError if the examples are badly laid out."""
    examples = doctest.DocTestParser().get_examples(text)
    return [each for each in examples if not each.options.get(doctest.SKIP)]


def run_example(source: str, names: dict[str, Any]) -> None:
    """Run one example as Python's prompt would, which prints the value of each expression."""

    def show(value: Any) -> None:
        if value is not None:
            names["_"] = value
            print(repr(value))

    usual, sys.displayhook = sys.displayhook, show
    try:
        exec(compile(source, FILE, "single"), names)
    finally:
        sys.displayhook = usual


def wanted_text(example: doctest.Example) -> str:
    return example.want.replace("<BLANKLINE>", "")


def is_as_shown(outcome: Outcome, example: doctest.Example, flags: int = LENIENT) -> bool:
    """Whether `doctest` would pass the example, with these flags and the example's own."""
    for flag, is_on in example.options.items():
        flags = flags | flag if is_on else flags & ~flag
    matches = doctest.OutputChecker().check_output
    if example.exc_msg:
        wanted = example.exc_msg.partition(":")[0].strip().rpartition(".")[2]
        if outcome.error is None:
            return (outcome.stopped, wanted) in (
                ("depth", "RecursionError"),
                ("stack", "RecursionError"),
                ("exit", "SystemExit"),
            )
        detail = [text.partition(":")[2].strip() for text in (example.exc_msg, outcome.error.text)]
        any_detail = flags & doctest.IGNORE_EXCEPTION_DETAIL or "\n" in detail[0]
        return outcome.error.type == wanted and bool(
            any_detail or matches(detail[0], detail[1], flags)
        )
    printed = outcome.printed.removesuffix("\n") + "\n" * bool(outcome.printed)
    if outcome.finished and (flags & doctest.NORMALIZE_WHITESPACE or "{" in example.want):
        with suppress(SyntaxError, ValueError, TypeError):  # other quotes, or a set's order
            if ast.literal_eval(example.want) == ast.literal_eval(printed):
                return True
    # Nobody can see spaces at the end of a line, and editors take them out of a docstring.
    wanted, printed = (
        re.sub(r"(?m)(?<![ \t])[ \t]+$", "", each) for each in (example.want, printed)
    )
    return outcome.finished and matches(wanted, printed, flags)


def is_reordered(outcome: Outcome, example: doctest.Example) -> bool:
    """Whether it showed the example's items, or its lines, in any order."""
    if example.exc_msg or not outcome.finished:
        return False
    with suppress(SyntaxError, ValueError, TypeError):
        if equal(ast.literal_eval(outcome.printed), ast.literal_eval(example.want), any_order=True):
            return True
    return sorted(map(str.rstrip, outcome.printed.splitlines())) == sorted(
        map(str.rstrip, wanted_text(example).splitlines())
    )


class ExampleCase(tuple[Any, ...]):
    """The arguments with which an example first calls the function."""

    number: int
    calling: int  # the example that calls the function: this one, or the nearest above
    is_plain_call: bool


class ExamplesProblem(Problem):
    """Each example is a case. It runs after those above it, if it uses a name that they set."""

    product = "shown"

    def __init__(
        self, function: Function, examples: list[doctest.Example], any_order: bool = False
    ) -> None:
        self.function, self.examples, self.any_order = function, examples, any_order
        self.names = getattr(inspect.unwrap(function), "__globals__", {})

    def first_failure(self) -> tuple[int, Result] | None:
        """Run the examples in order, as `doctest` does."""
        names = self._fresh_names()
        with state_kept(self.function):
            for number, example in enumerate(self.examples):
                outcome = run(run_example, example.source, names, budget=CASE)
                if not self._passes(outcome, example):
                    return number, as_result(outcome)
        return None

    def _passes(self, outcome: Outcome, example: doctest.Example) -> bool:
        return is_as_shown(outcome, example) or self.any_order and is_reordered(outcome, example)

    def has_right_items(self, case: Any, result: Result) -> bool:
        return is_reordered(result, self.examples[case.number])

    def find_cases(self) -> None:
        code, self.cases = code_of(self.function), []
        with state_kept(self.function):
            for number, example in enumerate(self.examples):
                first_calls = replace(BRIEF, recorded_calls=50)
                names = self._names_for(number)
                tree = record(run_example, example.source, names, budget=first_calls)
                own = [call for call in tree.calls if code and call.defined == start_of(code)]
                case = ExampleCase(own[0].args if own else ())
                case.number, case.is_plain_call = number, self._is_plain_call(example)
                case.calling = number
                if not own and (above := self.cases[-1:]):  # it looks at what a call above left
                    case = ExampleCase(above[0])
                    vars(case).update(vars(above[0]), number=number, is_plain_call=False)
                self.cases = [*self.cases, case]

    def _is_plain_call(self, example: doctest.Example) -> bool:
        with suppress(SyntaxError):
            node = ast.parse(example.source, mode="eval").body
            return isinstance(node, ast.Call) and ast.unparse(node.func) == name_of(self.function)
        return False

    def _fresh_names(self) -> dict[str, Any]:
        owner = getattr(self.function, "__qualname__", "").rpartition(".")[0]
        if isinstance(self.names.get(owner), type):  # a method named `sum` must not hide `sum`
            return dict(self.names)
        return {**self.names, name_of(self.function): self.function}

    def _names_for(self, number: int, budget: Budget = BRIEF) -> dict[str, Any]:
        names, above = self._fresh_names(), self.examples[:number]
        set_above = {name for each in above for name in _names(each.source)[0]}
        source = self.examples[number].source
        if _names(source)[1] & {*set_above, "_"} or name_of(self.function) not in source:
            for example in above:
                run(run_example, example.source, names, budget=budget)
        return names

    def run(self, function: Function, case: Any, budget: Budget) -> Result:
        source, names = self.examples[case.number].source, self._names_for(case.number)
        return as_result(run(run_example, source, names, budget=budget))

    def record(self, function: Function, case: Any, budget: Budget) -> CallTree:
        source, names = self.examples[case.calling].source, self._names_for(case.calling)
        return record(run_example, source, names, budget=budget)

    def text(self, function: Function, case: Any) -> str:
        numbers = sorted({case.calling, case.number})
        return "; ".join(" ".join(self.examples[number].source.split()) for number in numbers)

    def expected(self, case: Any) -> Any:
        example = self.examples[case.number]
        return f"Traceback ... {example.exc_msg}" if example.exc_msg else wanted_text(example)

    def answer_in(self, result: Result) -> Any:
        return str(result.error or result.printed)

    def is_right(self, case: Any, result: Result) -> bool | None:
        return None if result.hit_backstop else self._passes(result, self.examples[case.number])

    def is_right_call(self, case: Any, call: CallRecord, tree: CallTree) -> bool | None:
        printed = "".join(event.value for event in tree.printed_by(call))
        shown = run(run_example, "value", {"value": call.result}, budget=BRIEF).printed
        return self.is_right(case, Result(printed=printed + shown))

    def case_of(self, call: CallRecord, first: CallRecord, case: Case) -> Case | None:
        """Only a call that some example lists can be judged."""
        if call.defined != first.defined:
            return None
        listed = (each for each in self.cases if getattr(each, "is_plain_call", False))
        return next((each for each in listed if equal(call.args, each)), None)


@lru_cache(maxsize=256)
def _names(source: str) -> tuple[set[str], set[str]]:
    """The names that an example sets, and all those in it."""
    try:
        symbols = symtable(source, FILE, "exec").get_symbols()
        used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    except SyntaxError:
        return set(), set()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}, used


def as_result(outcome: Outcome) -> Result:
    stack = [each for each in outcome.stack if each.file != FILE]
    return Result.of(replace(outcome, stack=stack), ())
