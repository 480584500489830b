"""Tells a runaway from a deep recursion, where Python ran out of stack before the guard's count.

That happens to calls that pass through a built-in, such as `sum`, above all in a browser.
"""

from collections import Counter
from inspect import CO_VARARGS, CO_VARKEYWORDS
from itertools import takewhile
from types import FrameType
from typing import Any

from recursion_tutor.running.source_lines import COMPREHENSIONS
from recursion_tutor.values.plain import ATOMS
from recursion_tutor.values.size import size_of
from recursion_tutor.values.text import text_of

COMPARED, LONGEST = 60, 200  # how many calls are searched for a repeat, and in how many characters

Arguments = tuple[Any, ...]


def shows_a_runaway(frames: list[FrameType]) -> bool:
    """Whether a call repeats, a number has run past zero, or a small problem gets no smaller."""
    codes = Counter(each.f_code for each in frames if each.f_code.co_name not in COMPREHENSIONS)
    recurring = max(codes, key=codes.__getitem__, default=None)
    calls = [_arguments(each) for each in frames if each.f_code is recurring]
    if len(calls) < 2:
        return False
    first, middle, last = calls[0], calls[(len(calls) - 1) // 2], calls[-1]
    # A helper may be handed only an index, so its callers' arguments show the problem's size too.
    callers = takewhile(lambda each: each.f_code is not recurring, frames)
    is_small = max(map(size_of, [first, *map(_arguments, callers)])) <= len(calls)
    is_stuck = is_small and size_of(last) >= size_of(middle)
    # An object that changes as the work goes on looks the same from every call.
    shows_progress = bool(last) and ATOMS.issuperset(map(type, last))
    repeats = (is_small or shows_progress) and _repeats(calls[-COMPARED:])
    return is_stuck or repeats or _is_past_zero(first, last)


def _arguments(frame: FrameType) -> Arguments:
    code, variables = frame.f_code, frame.f_locals
    starred = (code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)).bit_count()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
    return tuple(map(variables.get, names))


def _repeats(calls: list[Arguments]) -> bool:
    texts = Counter(text_of(each, LONGEST) for each in calls)
    return any(times > 1 and len(text) < LONGEST for text, times in texts.items())


def _is_past_zero(first: Arguments, last: Arguments) -> bool:
    """Every argument that has shrunk or fallen is a number below zero, so none is counting down."""
    fallen = [
        type(was) is type(now) is int and now < -1 < was
        for was, now in zip(first, last, strict=True)
        if (now < was if type(was) is type(now) is int else size_of((now,)) < size_of((was,)))
    ]
    return bool(fallen) and all(fallen)
