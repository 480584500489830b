"""Tests one step: the body runs once, and something else answers its smaller calls."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from hanoi_kit.diagnosis.calls.values import ATOMS
from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import SourceLine, code_of, place_of


class StandIn:
    """Takes a recursive function's place. It lets the outermost call through to the real one."""

    def __init__(self, real: Callable[..., Any], answer: Callable[..., Any]) -> None:
        self.real, self.answer = real, answer
        self.inside = False
        self.sites: list[SourceLine] = []  # where the smaller calls were made

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.inside:
            here = inspect.currentframe()
            self.sites += [place_of(here.f_back)] if here and here.f_back else []
            return self.answer(*args, **kwargs)
        self.inside = True
        try:
            result = self.real(*args, **kwargs)
            return iter(list(result)) if inspect.isgenerator(result) else result
        finally:
            self.inside = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)  # such as a memo that is kept on the function


@contextmanager
def standing_in(
    state: State, code: CodeType, answer: Callable[..., Any]
) -> Iterator[StandIn | None]:
    """Give the name of a recursive function to a stand-in. An inner helper's is out of reach."""
    state.restore()
    names = [
        each
        for each in state.variables
        if each.set and callable(each.get()) and code_of(each.get()) is code
    ]
    stand_in = StandIn(names[0].get(), answer) if names else None
    try:
        for each in names:
            if stand_in and each.set and each.get() is stand_in.real:
                each.set(stand_in)
        yield stand_in
    finally:
        state.restore()


def entry(function: Callable[..., Any], stand_in: StandIn) -> Callable[..., Any]:
    """What to call, so that the outermost call goes through the stand-in too."""
    return stand_in if code_of(function) is code_of(stand_in.real) else function


def other_results(result: Any) -> list[Any]:
    """Results of the same type that differ, to see whether a caller takes any notice.

    >>> other_results(True), other_results("ab")
    ([True, False], ['', 'ab?'])
    """
    if isinstance(result, bool):
        return [True, False]
    if isinstance(result, int | float):
        return [result + 1, 10**6, -(10**6)]
    if isinstance(result, str):
        return ["", result + "?"]
    if type(result) is tuple and result and all(type(each) in ATOMS for each in result):
        return [tuple(other_results(each)[0] for each in result), ()]
    if type(result) in (list, tuple):
        return [type(result)(), result * 2 or type(result)([0])]
    return [None, *([type(result)()] if type(result) in (dict, set) else []), 0]
