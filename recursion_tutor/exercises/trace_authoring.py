"""Makes a `trace` exercise from a function and its cases."""

import ast
import linecache
from collections.abc import Sequence
from dataclasses import replace
from textwrap import dedent
from typing import Any
from zlib import crc32

from recursion_tutor.diagnosis.problem import Function
from recursion_tutor.exercises.exercise import Exercise, written_call
from recursion_tutor.exercises.outline_reading import NOT_A_VALUE, STRING, Classes
from recursion_tutor.exercises.written_trace import WrittenTrace
from recursion_tutor.player.folding import CONSTRUCTORS
from recursion_tutor.player.outline import (
    MAX_VALUE,
    TracedCall,
    traced_calls,
    without_helpers,
    written,
)
from recursion_tutor.player.recording import timeline_of
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.results import Case
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.running.source_trees import definition_at, signature_of
from recursion_tutor.values.copies import copy_for, globals_of, objects_in
from recursion_tutor.values.plain import ATOMS, Instance
from recursion_tutor.values.text import text_of

MAX_LINES = 100  # that a student is asked to write
USUAL_HINTS = (
    "Follow the first call's code, line by line. Which call does it make first?",
    "Write a call down as it begins, one step further in than its caller. Finish it, and all the "
    "calls under it, before the caller goes on. Fill in each result last.",
)


def how_to_write(check: WrittenTrace) -> str:
    """What a prompt adds, for a student who has never seen an outline."""
    helpers = sorted({f"`{call.name}`" for call in check.calls if call.is_helper})
    return (
        "Write each call on a line of its own, in the order that the calls begin, as "
        "`name(arguments) -> result`. Indent it under the call that made it. For marks, it must "
        "be written out, and not made by code."
    ) + f" You can leave out the calls of {', '.join(helpers)}." * bool(helpers)


def names_from(code: str) -> dict[str, Any]:
    """Run the code that a student is shown, as a file of its own."""
    file, names = f"<shown {crc32(code.encode())}>", {"__name__": "__main__"}
    linecache.cache[file] = len(code), None, code.splitlines(True), file
    exec(compile(code, file, "exec", dont_inherit=True), names)
    return names


def trace_of(function: Function, cases: Sequence[Case], **options: Any) -> WrittenTrace:
    """The check. A ValueError says why these calls can't be written out by hand."""
    classes: Classes = {}
    calls = [call for case in cases for call in _calls(function, case, classes)]
    check = WrittenTrace(calls, classes, **options)
    if (lines := check.outline.count("\n") + 1) > MAX_LINES:
        raise ValueError(f"its outline has {lines} lines, and the limit is {MAX_LINES}.")
    try:
        if check.is_right(check.outline):
            return check
    except NOT_A_VALUE:
        pass
    raise ValueError(
        "its calls have a value that can't be written out. Use numbers, strings, containers and "
        f"small objects, of at most {MAX_VALUE} characters each."
    )


def _calls(function: Function, case: Case, classes: Classes) -> list[TracedCall]:
    objects: dict[type, Instance] = {}

    def keep(value: Any) -> str:
        """Too long a value gets a text that can't be read, where a shortened string could."""
        if len(text := text_of(value, 2 * MAX_VALUE)) > MAX_VALUE or "..." in STRING.sub("", text):
            return "..."
        objects.update((type(each), plain) for each, plain in objects_in(value) if plain.fields)
        return text

    with state_kept(function):
        tree = record(function, *copy_for(function, case), keep=keep)
    if not tree.outcome.finished:
        did = f"raises {tree.outcome.error}" if tree.outcome.error else "makes too many calls"
        raise ValueError(f"{written_call(name_of(function), case)} {did}, so it can't be traced.")
    if odd := next(filter(_is_hard_to_count, tree.calls), None):
        raise ValueError(
            f"`{odd.name}` yields or has a cache, so people would differ on which calls it makes. "
            "Trace a plain function."
        )
    classes |= {
        kind.__name__: _parameters_of(kind, [*each.fields]) for kind, each in objects.items()
    }
    for kind in globals_of(function).values():
        if isinstance(kind, type) and hasattr(kind, "_fields"):  # a named tuple
            classes[kind.__name__] = _parameters_of(kind, [*kind._fields])
    calls = traced_calls(tree.calls, timeline_of(tree).folded_calls)
    return without_helpers(calls, but={call.name for call in calls} - CONSTRUCTORS)


def _parameters_of(kind: type, fields: list[str]) -> dict[str, str]:
    """An outline shows an object by its fields, and a student writes it as it is made."""
    parameters = signature_of(kind).parameters
    if len(fields) != len(parameters) or [*parameters] != fields and {*parameters} == {*fields}:
        raise ValueError(
            f"a `{kind.__name__}` can't be written out. Its `__init__` must set one field for each "
            "parameter, in the same order."
        )
    plain = {name: each for name, each in parameters.items() if type(each.default) in ATOMS}
    return {
        name: text_of(plain[name].default, MAX_VALUE) if name in plain else ""
        for name in parameters
    }


def _is_hard_to_count(call: CallRecord) -> bool:
    decorators = getattr(definition_at(call.defined), "decorator_list", [])
    names = (ast.unparse(getattr(each, "func", each)) for each in decorators)
    return call.is_generator or any(name.endswith("cache") for name in names)


def assignment_of(name: str, outline: str) -> str:
    """The code of an answer cell."""
    raw = "r" * ("\\" in outline)
    return f'{name} = {raw}"""\n{outline}\n"""'


def as_trace(made: Exercise, cases: Sequence[Case], starter: str, has_hints: bool) -> Exercise:
    """For `@exercise(trace=True)`: the student gets the function. ValueError names a fault."""
    if not cases or made.has_hidden:
        raise ValueError("trace=True needs `cases`, and the student has to see them all.")
    # The author's file has not yet defined this function, nor any helper further down.
    names = names_from(given := "\n\n\n".join(filter(None, [made.given, made.solution])))
    if not made.solution:
        raise ValueError("trace=True needs the function's source, so write it in a file.")
    check, name = trace_of(names[made.name], cases), f"{made.name}_calls"
    if '"""' in check.outline + starter:
        raise ValueError('an outline can\'t hold """, since it stands between those.')
    blank = "\n".join(f"{written(call)} -> ..." for call in check.calls if not call.depth)
    if check.is_right(outline := dedent(starter).strip("\n").rstrip() or blank):
        raise ValueError("the starter already passes. Put `...` where the student is to write.")
    return replace(
        made,
        kind="trace",
        name=name,
        check=check,
        hints=made.hints if has_hints else USUAL_HINTS,
        solution=assignment_of(name, check.outline),
        starter=assignment_of(name, outline),
        given=given,
    )
