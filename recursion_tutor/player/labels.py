"""What tells one call from another, beyond plain arguments: its node, or a closure's variables."""

from collections import defaultdict
from itertools import groupby, pairwise
from types import FrameType
from typing import Any

from recursion_tutor.player.timeline import Call
from recursion_tutor.values.plain import ATOMS, Instance, outer_layer
from recursion_tutor.values.text import text_of

Variables = dict[int, dict[str, str]]  # by call, and then by name


class LongText(str):
    """A value's text that may have been cut short, with the whole of it for an outline."""

    whole: str


class NodeText(LongText):
    """An object's text, with the short name that the tree gives it."""

    name: str


class NodeNamer:
    """A `keep` for the recorder. It names an object by its first plain field, as in `Node(7)`.

    Another object that would have the same name is `Node(7)#2`.
    """

    def __init__(self) -> None:
        # By name, then by id. Each object is kept, so that no other gets its id.
        self.named: dict[str, dict[int, tuple[int, Any]]] = defaultdict(dict)

    def text(self, value: Any) -> str:
        if type(value) in ATOMS or not (fields := _fields(value)):
            return text_of(value)
        plain = (text_of(each, 12) for each in fields if type(each) in (int, float, str))
        name = f"{type(value).__name__}({next(plain, '')})"
        alike = self.named[name]
        number, _ = alike.setdefault(id(value), (len(alike) + 1, value))
        text = NodeText(text_of(value))
        text.name = name if number == 1 else f"{name}#{number}"
        return text


def _fields(value: Any) -> list[Any]:
    if isinstance(value, list | dict | set | tuple):
        return list(value) if hasattr(type(value), "_fields") else []  # a named tuple
    try:
        layer = outer_layer(value)
    except Exception:  # an object that is still being built
        return []
    return list(layer.fields.values()) if isinstance(layer, Instance) else []


def outer_variables(frame: FrameType) -> dict[str, str]:
    """The data that a closure shares with the function round it."""
    values = frame.f_locals
    names = (name for name in frame.f_code.co_freevars if name in values)
    return {name: text_of(values[name]) for name in names if not callable(values[name])}


def with_labels(calls: list[Call], outer: Variables) -> list[Call]:
    """The calls, each with the values that the tree shows and the outer variables that change."""
    functions = defaultdict(list)
    for i, call in enumerate(calls):
        functions[call.defined].append(i)
    labelled = calls[:]
    for indexes in functions.values():
        changing = _changing([outer.get(i, {}) for i in indexes])
        arguments = [calls[i].arguments for i in indexes]
        if not (changing or any(type(text) is NodeText for each in arguments for _, text in each)):
            continue
        values = _without_fixed_self([{n: getattr(t, "name", t) for n, t in a} for a in arguments])
        telling = _most_telling(changing, has_arguments=bool(values[0]))
        for k, i in enumerate(indexes):
            variables = tuple((name, texts[k]) for name, texts in changing.items())
            label = *values[k].values(), *(f"{name}={changing[name][k]}" for name in telling)
            labelled[i] = calls[i]._replace(outer=variables, label=label)
    return labelled


def _changing(calls: list[dict[str, str]]) -> dict[str, list[str]]:
    """Each variable that is not the same in all these calls, with its value in each."""
    histories = {name: [each.get(name, "") for each in calls] for name in calls[0]}
    return {name: texts for name, texts in histories.items() if len(set(texts)) > 1}


def _without_fixed_self(calls: list[dict[str, str]]) -> list[dict[str, str]]:
    if len(calls) == 1 or len(calls[0]) == 1 or len({each.get("self") for each in calls}) > 1:
        return calls
    return [{name: text for name, text in each.items() if name != "self"} for each in calls]


def _most_telling(changing: dict[str, list[str]], has_arguments: bool) -> list[str]:
    """The variable that tells most calls apart, and a second if that tells more."""
    undone = [name for name, texts in changing.items() if _is_undone(texts)]
    names = undone or ([] if has_arguments else list(changing))

    def told_apart(*chosen: str) -> int:
        return len({*zip(*(changing[name] for name in chosen), strict=True)})

    names.sort(key=lambda name: (-told_apart(name), max(map(len, changing[name]))))
    second = [name for name in names[1:] if told_apart(names[0], name) > told_apart(names[0])]
    return names[:1] + second[:1]


def _is_undone(texts: list[str]) -> bool:
    """Choices shrink, or come back to an earlier value. A memo or a count only grows."""
    shrinks = any(len(after) < len(before) for before, after in pairwise(texts))
    return shrinks or len([*groupby(texts)]) > len({*texts})
