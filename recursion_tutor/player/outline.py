"""A run as an outline: a line for each call, indented under the call that made it."""

import ast
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from inspect import Parameter
from typing import NamedTuple

from recursion_tutor.running.call_tree import CallRecord
from recursion_tutor.running.source_trees import definition_at
from recursion_tutor.values.text import text_of

MAX_CALLS = 1000  # in an outline
MAX_VALUE = 200  # characters of one value


class Argument(NamedTuple):
    name: str
    kind: int  # as in inspect.Parameter
    value: str
    is_default: bool  # so a call needn't give it


class TracedCall(NamedTuple):
    """One call, with its values as text."""

    depth: int
    name: str
    arguments: Sequence[Argument]
    result: str  # empty if the call was cut short
    is_helper: bool  # the call tree leaves it out, and so may an outline


def traced_calls(records: Sequence[CallRecord], helpers: Collection[int]) -> list[TracedCall]:
    """From records whose values were kept as text. `helpers` are indexes of those."""
    # A generator's calls may begin at any time, but they still belong under it.
    ordered = (each for top in records if not top.parent for each in (top, *top.descendants()))
    return [
        TracedCall(
            depth=len([*record.callers()]),
            name=record.name.replace("<lambda>", "function"),
            arguments=[*_arguments(record)],
            result=_result(record),
            is_helper=bool(record.parent) and record.index in helpers,
        )
        for record in ordered
    ]


def _arguments(record: CallRecord) -> Iterator[Argument]:
    positional, rest, keywords, more = record.parameters
    kinds: dict[str | None, int] = dict.fromkeys(positional, Parameter.POSITIONAL_OR_KEYWORD)
    kinds |= dict.fromkeys(keywords, Parameter.KEYWORD_ONLY)
    kinds |= {rest: Parameter.VAR_POSITIONAL, more: Parameter.VAR_KEYWORD}
    defaults = _defaults(record) | {rest: "()", more: "{}"}
    for name, text in record.arguments.items():
        yield Argument(name, int(kinds[name]), _whole(text), defaults.get(name) == _whole(text))


def _defaults(record: CallRecord) -> dict[str | None, str]:
    """Those that are written in the `def` line as plain values."""
    found: dict[str | None, str] = {}
    if definition := definition_at(record.defined):
        last_first = zip(
            record.parameters.positional[::-1], definition.args.defaults[::-1], strict=False
        )
        named = zip(record.parameters.keywords, definition.args.kw_defaults, strict=False)
        for name, node in (*last_first, *named):
            with suppress(ValueError, TypeError):
                found[name] = text_of(ast.literal_eval(node), MAX_VALUE) if node else ""
    return found


def _result(record: CallRecord) -> str:
    if record.error:
        return f"raises {record.error}"
    if record.is_generator:
        return f"[{', '.join(map(_whole, record.result))}]"
    return _whole(record.result) if record.ended else ""


def _whole(text: str) -> str:
    return str(getattr(text, "whole", text))


def without_helpers(calls: Sequence[TracedCall], but: Collection[str] = ()) -> list[TracedCall]:
    """What a helper calls moves up into its place."""
    kept: list[TracedCall] = []
    depths = [0]  # the new depth of a call, by its old one
    for call in calls:
        is_kept = not call.is_helper or call.name in but
        depths[call.depth + 1 :] = [depths[call.depth] + is_kept]
        if is_kept:
            kept.append(call._replace(depth=depths[call.depth]))
    return kept


def written(call: TracedCall) -> str:
    """The call as it could be typed."""
    parts = []
    for name, kind, value, is_default in call.arguments:
        if kind == Parameter.POSITIONAL_OR_KEYWORD:
            parts.append(value)
        elif kind == Parameter.KEYWORD_ONLY:
            parts.append(f"{name}={value}")
        elif not is_default:
            is_rest = kind == Parameter.VAR_POSITIONAL
            parts.append(value[1:-1].removesuffix(",") if is_rest else f"**{value}")
    return f"{call.name}({', '.join(parts)})"


def outline_of(calls: Sequence[TracedCall]) -> str:
    lines = (
        f"{'    ' * call.depth}{written(call)} -> {call.result or '...'}"
        for call in without_helpers(calls)
    )
    return "\n".join(lines)
