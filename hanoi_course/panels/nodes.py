"""`draw_nodes`: a tree of objects or folders, and what a function did with it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from inspect import ismethod
from pathlib import Path
from typing import Any

from hanoi_course.panels.nodes_picture import Box, Frame, NodesPicture
from recursion_tutor.feedback.failures import what_happened
from recursion_tutor.running.budgets import TRACE
from recursion_tutor.running.call_recorder import record
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.saved_state import state_kept
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.copies import copy_of, objects_in
from recursion_tutor.values.plain import Instance, outer_layer
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import shorten

MOST_NODES, MOST_LEVELS, MOST_CHILDREN, MOST_FRAMES = 63, 12, 12, 16
LABEL = 16  # characters
BUDGET = replace(TRACE, depth=200, recorded_calls=20_000)
_MORE = object()  # stands for children that are left out


def draw_nodes(tree: Any, /, *args: Any, each: Iterable[Any] | None = None) -> NodesPicture:
    """Draw a tree: an object whose fields hold other nodes, or the `Path` of a folder.

    `draw_nodes(function, *args)` runs the function on a copy of its arguments. It draws the tree
    that is returned, or else the first that a call was given, with what each node's call returned.
    `draw_nodes(function, tree, each=values)` draws `tree = function(tree, value)` for each value.
    To show the picture, make this the last line of a cell.
    """
    if _is_node(tree) or not callable(tree):
        if args or each is not None:
            raise TypeError("To run a function, put its name first: draw_nodes(total, tree).")
        return NodesPicture([_frame(tree, "" if _is_node(tree) else _no_tree(tree))])
    function, args = (tree.__func__, (tree.__self__, *args)) if ismethod(tree) else (tree, args)
    with state_kept(function):
        if each is None:
            return NodesPicture([_run(function, copy_of(args))[0]])
        if len(args) != 1:
            raise TypeError("Give the tree to start from: draw_nodes(insert, None, each=[2, 1]).")
        return NodesPicture(list(_growth(function, copy_of(args[0]), each)))


def _growth(function: Callable[..., Any], tree: Any, values: Iterable[Any]) -> Iterator[Frame]:
    for count, value in enumerate(values):
        if count == MOST_FRAMES:
            yield Frame([], f"Only the first {MOST_FRAMES} values were tried.")
            return
        frame, outcome = _run(function, (tree, value))
        if not outcome.finished:
            yield frame
            return
        if not _is_node(tree := outcome.value):
            yield frame._replace(caption=f"{frame.caption} So there is no tree to go on with.")
            return
        yield frame._replace(caption=f"{name_of(function)}(…, {_text(value)})")


def _run(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Frame, Outcome]:
    old = objects_in(args)  # kept, so that no new node can get the id of an old one
    call = f"{name_of(function)}({', '.join(map(_text, args))})"
    calls, _, outcome = record(function, *args, budget=BUDGET, keep=lambda value: value)
    visits = [c for c in calls if c.args and _is_node(c.args[0]) and c.name != "__init__"]
    notes: dict[Any, str] = {}
    for visit in visits:  # a node's first call speaks for it
        is_shown = visit.ended and not _is_node(visit.result)
        notes.setdefault(_key(visit.args[0]), f"↑ {_text(visit.result)}" if is_shown else "")
    given = next(filter(_is_node, [*args, *(visit.args[0] for visit in visits)]), None)
    if not outcome.finished:
        return _frame(given, what_happened(outcome, call), notes), outcome
    if not _fields(outcome.value):
        return _frame(given, f"{call} returned {_text(outcome.value, 60)}.", notes), outcome
    if given is not None or any(each is None for each in args):  # and so it added to a tree
        new = {id(node) for node, _ in objects_in(outcome.value)} - {id(node) for node, _ in old}
        notes |= dict.fromkeys(new, "new")
    return _frame(outcome.value, f"{call} returned this tree.", notes), outcome


def _fields(value: Any) -> list[Any]:
    layer = outer_layer(value)
    return list(layer.fields.values()) if isinstance(layer, Instance) else []


def _is_node(value: Any) -> bool:
    return os.path.lexists(value) if isinstance(value, Path) else bool(_fields(value))


def _key(node: Any) -> Any:
    """Two paths can name one file, but two objects are never one node."""
    return node if isinstance(node, Path) else id(node)


def _label_and_children(node: Any) -> tuple[str, list[Any]]:
    """The label is the first field that is no link. Each other field is a child, or a list."""
    if isinstance(node, Path):
        is_folder = os.path.isdir(node) and not node.is_symlink()
        try:
            children: list[Any] = sorted(node.iterdir()) if is_folder else []
        except PermissionError:
            children = [_MORE]
        return shorten(node.name or str(node), LABEL) + "/" * is_folder, children
    fields = _fields(node)
    is_link = [each is None or isinstance(each, list | tuple) or _is_node(each) for each in fields]
    label = fields.pop(is_link.index(False) if False in is_link else 0)
    children = [c for each in fields for c in (each if isinstance(each, list | tuple) else [each])]
    # Quotes are left off, unless they tell the text "2" from the number 2.
    is_word = isinstance(label, str) and label.isprintable() and not label.isdigit()
    return shorten(label if is_word and label.strip() else text_of(label), LABEL), children


def _text(value: Any, most: int = 40) -> str:
    if isinstance(value, Path):
        return value.name
    if fields := _fields(value):
        return f"{type(value).__name__}({text_of(fields[0], LABEL)}{', …' * (len(fields) > 1)})"
    return text_of(value, most)


def _no_tree(value: Any) -> str:
    if value is ...:
        return "There is no tree yet: it is still the three dots."
    if isinstance(value, Path):
        return f"There is no file or folder {value}."
    return "None is the empty tree." if value is None else f"{_text(value)} is not a node."


def _frame(root: Any, caption: str, notes: Mapping[Any, str] | None = None) -> Frame:
    """The tree's boxes, level by level, so that a huge one loses only its lower part."""
    if not _is_node(root):
        return Frame([], caption)
    boxes: list[Box] = []
    drawn: set[Any] = set()
    queue: list[tuple[Any, int | None, int]] = [(root, None, 1)]
    for value, parent, level in queue:  # which grows as children are met
        if not _is_node(value):
            style = "none" if value is None else "more" if value is _MORE else "value"
            boxes.append(Box(shorten(text_of(value), LABEL) * (style == "value"), parent, style))
            continue
        label, children = _label_and_children(value)
        if _key(value) in drawn:
            boxes.append(Box(f"↺ {label}", parent, "again"))
            continue
        drawn.add(_key(value))
        note = (notes or {}).get(_key(value))
        style = "node" if note is None else "new" if note == "new" else "called"
        boxes.append(Box(label, parent, style, shorten(note or "", LABEL)))
        if any(child is not None for child in children):
            room = 0 if level == MOST_LEVELS else max(0, MOST_NODES - len(queue))
            shown = children[: min(room, MOST_CHILDREN)]
            shown += [_MORE] * (len(shown) < len(children))
            queue += [(child, len(boxes) - 1, level + 1) for child in shown]
    return Frame(boxes, caption)
