"""Makes more cases like the listed ones."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any

from recursion_tutor.running.results import Case
from recursion_tutor.values.size import size_of

MOST = 24
LARGEST = 40  # size of a case that is varied, since the new ones have to be quick


def cases_between(cases: Sequence[Case]) -> list[Case]:
    """Listed cases with one argument made a little smaller, but no smaller than any listed one.

    >>> cases_between([(1,), (5,)]), cases_between([("a",), ("abc",)])
    ([(4,), (3,), (2,), (1,)], [('bc',), ('ac',), ('ab',)])
    """
    found: list[Case] = []
    for case in sorted((each for each in cases if size_of(each) < LARGEST), key=size_of)[::-1]:
        for i, value in enumerate(case):
            least = min(size_of(other[i : i + 1]) for other in cases)
            smaller = (each for each in _smaller(value) if size_of((each,)) >= int(least))
            found += [(*case[:i], each, *case[i + 1 :]) for each in islice(smaller, 6)]
    return found[:MOST]


def _smaller(value: Any) -> Iterator[Any]:
    if type(value) is int:
        yield from range(value - 1, -1, -1)
    elif type(value) in (str, list):
        yield from (value[:i] + value[i + 1 :] for i in range(len(value)))
    elif hasattr(value, "__dict__") and not callable(value):
        for field, child in vars(value).items():
            if type(child) is type(value):
                yield child
                if field in _empty_fields(value):
                    vars(pruned := copy(value))[field] = None
                    yield pruned


def _empty_fields(node: Any) -> set[str]:
    """The fields that hold None somewhere in a tree, and so may do that anywhere."""
    nodes = [node]
    for each in nodes:
        nodes += [
            n
            for n in vars(each).values()
            if type(n) is type(node) and not any(n is m for m in nodes)
        ]
    return {field for each in nodes for field, value in vars(each).items() if value is None}
