"""Diagnoses a function against the examples in its own docstring."""

import ast
import doctest
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hanoi_kit.diagnosis.calls.examining import examine
from hanoi_kit.diagnosis.calls.standard import FULL, Case, Function, Standard, known_results
from hanoi_kit.diagnosis.calls.stops import stop_in
from hanoi_kit.diagnosis.calls.values import fresh
from hanoi_kit.diagnosis.calls.witness import Witness
from hanoi_kit.diagnosis.finding import Finding
from hanoi_kit.running import guard
from hanoi_kit.running.outcome import Outcome
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import name_of

LENIENT = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS


def examples_of(function: Function) -> list[doctest.Example]:
    """Raises ValueError if the docstring's examples are badly laid out."""
    examples = doctest.DocTestParser().get_examples(inspect.getdoc(function) or "")
    return [each for each in examples if not each.options.get(doctest.SKIP)]


def examine_examples(function: Function, examples: list[doctest.Example]) -> Finding | None:
    """Run the examples in order. Those that are a plain call become the cases of a diagnosis."""
    names = {**getattr(inspect.unwrap(function), "__globals__", {}), name_of(function): function}
    known: list[tuple[Case, doctest.Example]] = []
    failed: list[tuple[doctest.Example, Outcome]] = []
    with state_kept(function):
        for example in examples:
            if (case := _case_in(example, function, names)) is not None:
                known.append((case, example))
            # After a runaway, the rest are read but not run.
            if not (failed and failed[-1][1].stopped):
                outcome = guard.run(_run, example.source, names, limits=FULL)
                failed += [(example, outcome)] * (not _is_as_shown(outcome, example))
    if not failed:
        return None
    return examine(function, _standard(known)) or _on_example(function, *failed[0], names)


def _run(source: str, names: dict[str, Any]) -> None:
    try:
        code = compile(source, "<example>", "eval")
    except SyntaxError:
        code = compile(source, "<example>", "exec")
    if (value := eval(code, names)) is not None:
        print(repr(value))


def _is_as_shown(outcome: Outcome, example: doctest.Example) -> bool:
    if example.exc_msg:
        return type(outcome.error).__name__ == example.exc_msg.partition(":")[0].strip()
    with suppress(SyntaxError, ValueError):  # other quotes, or another order in a set
        if outcome.finished and ast.literal_eval(example.want) == ast.literal_eval(outcome.printed):
            return True
    return outcome.finished and doctest.OutputChecker().check_output(
        example.want, outcome.printed, LENIENT
    )


def _case_in(example: doctest.Example, function: Function, names: dict[str, Any]) -> Case | None:
    """The arguments, if the example is `f(...)` or `list(f(...))` and shows no error."""
    with suppress(SyntaxError):
        node = ast.parse(example.source, mode="eval").body
        lists = isinstance(node, ast.Call) and ast.unparse(node.func) == "list" and node.args
        if isinstance(node, ast.Call) and lists and inspect.isgeneratorfunction(function):
            node = node.args[0]
        if isinstance(node, ast.Call) and ast.unparse(node.func) == name_of(function):
            node.func = ast.Name("__bind__")
            binding = names | {"__bind__": inspect.signature(function).bind}
            bound = guard.run(eval, ast.unparse(node), binding).value
            if bound and not bound.kwargs and not example.exc_msg:
                return fresh(tuple(bound.args))
    return None


def _standard(known: list[tuple[Case, doctest.Example]]) -> Standard:
    """Examples show either values or printed lines. Of a mixture, take the values."""
    values = list(_values(known))
    lines = [(case, example.want.splitlines()) for case, example in known]
    prints = not any(value is not None for _, value in values)
    pairs: list[tuple[Case, Any]] = lines if prints else values
    if prints and any("(" in example.want for _, example in known):
        pairs = []  # perhaps objects, written as they show themselves
    return Standard([case for case, _ in pairs], known_results(pairs), prints=prints)


def _values(known: list[tuple[Case, doctest.Example]]) -> Iterator[tuple[Case, Any]]:
    for case, example in known:
        with suppress(SyntaxError, ValueError):
            if "..." not in example.want:
                yield case, ast.literal_eval(example.want or "None")


def _on_example(
    function: Function, example: doctest.Example, outcome: Outcome, names: dict[str, Any]
) -> Finding:
    """An example that is more than a call says that something is wrong, but not where."""
    text = " ".join(example.source.split())
    if outcome.finished or example.exc_msg and outcome.error:
        got = outcome.printed if outcome.finished else type(outcome.error).__name__
        facts = {"text": text, "product": "shown", "judged": False}
        return Finding("wrong-result", facts=facts | {"got": got, "wanted": example.want})
    outcome = replace(outcome, stack=[each for each in outcome.stack if each.file != "<example>"])
    if not outcome.stack:
        return Finding("bad-example", facts={"text": text, "outcome": outcome})
    return stop_in(Witness(function), outcome, text, lambda _: False)
