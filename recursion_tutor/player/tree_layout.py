"""Where each call goes in the call tree, and what is written by it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from recursion_tutor.player.timeline import Call, Timeline
from recursion_tutor.wording import shorten

Calls = Mapping[int, Call]  # some of a timeline's calls by index, each after its parent
Places = dict[int, tuple[float, int]]  # each call's distance across, from 0 to 1, and its row

LINE_LENGTH = 112  # how many characters of label fit across the tree
MOST_LABELS = 130


class Layout(NamedTuple):
    """Where each call goes, and what is written by it."""

    places: Places
    labels: dict[int, str]
    results: dict[int, str]
    rows: int
    is_chain: bool
    characters: int = 0  # how wide the labels make it

    @property
    def inches(self) -> float:
        """How tall the tree needs to be."""
        row = 0.23 if self.is_chain or not self.labels else 0.62 if self.results else 0.47
        return 0.45 + (self.rows * row if self.labels else min(self.rows * row, 2.4))


def _below(calls: Calls, widths: Mapping[int, int]) -> dict[int | None, int]:
    """The width of the subtrees under each call."""
    below = dict.fromkeys([None, *calls], 0)
    for i in reversed(list(calls)):
        below[calls[i].parent] += max(widths[i], below[i])
    return below


def place(calls: Calls, widths: Mapping[int, int]) -> tuple[Places, int]:
    """Centre each call over the calls that it makes. Also return the width that this takes."""
    below = _below(calls, widths)
    free: dict[int | None, float] = {None: 0}  # where the next child of each call can start
    places: Places = {}
    for i, call in calls.items():
        width = max(widths[i], below[i])
        centre = free[call.parent] + width / 2
        free[call.parent] += width
        free[i] = centre - below[i] / 2
        places[i] = (centre / below[None], 0 if call.parent is None else places[call.parent][1] + 1)
    return places, below[None]


def short_label(timeline: Timeline, call: int) -> str:
    """A label that covers little of a large tree."""
    if call in timeline.labels:
        return timeline.labels[call]
    full, _, tight = _labels(timeline.calls[call], timeline.calls[0].name)
    return full if len(full) <= 16 else shorten(tight, 48)


def _labels(call: Call, usual: str) -> tuple[str, str, str]:
    """Ways to label a call, longest first. The `usual` function may go unnamed.

    >>> _labels(Call("pick", (("word", "'ab'"), ("so_far", "''")), 0), "pick")
    ("pick('ab', '')", "pick('ab','')", "'ab',''")
    """
    values = [value for _, value in call.arguments] if call.label is None else call.label
    full = f"{call.name}({', '.join(values)})"
    bare = ",".join(values if call.label is None else map(_tight, values)).replace(", ", ",")
    if len(values) > 1:  # among other arguments, a capital letter needs no quotes
        bare = re.sub(r"'([A-Z])'", r"\1", bare)
    named = f"{call.name}({bare})"
    is_plain = call.name == usual and call.parent is not None
    return full, named, bare if is_plain and bare else named


def _tight(value: str) -> str:
    """A node without its class, or a variable without its name.

    >>> _tight("Node(7)#2"), _tight("chosen=[1]")
    ('7#2', '[1]')
    """
    return re.sub(r"^\w+=|^\w+\((.+)\)(#\d+)?$", r"\1\2", value)


def lay_out(timeline: Timeline, calls: Calls, widest: int = LINE_LENGTH) -> Layout:
    """Use the fullest labels that fit on a line, or the shortest within `widest`, or none."""
    places, leaves = place(calls, dict.fromkeys(calls, 1))
    rows = 1 + max(row for _, row in places.values())
    bare = Layout(places, {}, {}, rows, is_chain=leaves == 1)
    if len(calls) > MOST_LABELS or rows > (24 if bare.is_chain else 10):
        return bare
    if timeline.labels:
        choices, given = {i: (timeline.labels[i],) * 3 for i in calls}, {}
    else:
        [(usual, _)] = Counter(call.name for call in calls.values()).most_common(1)
        choices = {i: _labels(call, usual) for i, call in calls.items()}
        results = {i: timeline.ending(i).value for i in calls}
        given = {i: "↑" + text.replace(", ", ",") for i, text in results.items() if text}
    # Which of the labels, how much room each result is sure of, and how wide the tree may be.
    attempts = [(k, room, LINE_LENGTH) for k in range(3) for room in (41, 14)]
    for k, room, most in *attempts, (2, 14, widest), (2, 3, widest):
        labels = {i: choices[i][k] for i in calls}
        widths = {i: 1 + max(len(labels[i]), len(given.get(i, "")[:room])) for i in calls}
        places, width = place(calls, widths)
        if width <= most:
            below = _below(calls, widths)
            shown = {i: shorten(text, max(widths[i], below[i]) - 1) for i, text in given.items()}
            across = 2 * width + 6 if bare.is_chain else width  # a chain's labels go beside it
            return Layout(places, labels, shown, rows, bare.is_chain, across)
    return bare
