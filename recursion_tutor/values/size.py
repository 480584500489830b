"""How big a problem is, so that the smallest can be tried first."""

from collections.abc import Iterator
from typing import Any

from recursion_tutor.values.plain import ATOMS, Instance, outer_layer

TIE_BREAK = 1e-6  # what a number inside a list adds to a problem's size


def size_of(case: tuple[Any, ...]) -> float:
    """The magnitudes of a case's numbers, plus how many parts its structures have.

    Beside a whole number, a float is a measurement, such as a fractal's length, and adds nothing.

    >>> size_of((3,)) < size_of((-3,)) < size_of((4,)), size_of(("ab",)) < size_of(("abc",))
    (True, True)
    >>> size_of((2, 90.0)) == size_of((2, 30.0))
    True
    """
    has_whole_number = any(type(each) is int for each in case)
    total = 0.0
    for value, in_a_structure in _parts(case):
        if isinstance(value, int) or isinstance(value, float) and not has_whole_number:
            magnitude = min(abs(value), 10**30) + (value < 0) / 2
            total += magnitude * (TIE_BREAK if in_a_structure else 1)
        elif isinstance(value, dict | list | tuple | str | set | frozenset):
            total += len(value)
    return total


def count_parts(value: Any) -> int:
    """How many things a copy of the value has to copy."""
    return sum(1 for _ in _parts(value))


def is_nested_beyond(value: Any, most: int) -> bool:
    """Whether some part of a value lies more than `most` levels inside it."""
    level, met = [value], {}
    for _ in range(most + 1):
        new = {id(each): each for each in level if type(each) not in ATOMS and id(each) not in met}
        met.update(new)
        level = []
        for layer in map(outer_layer, new.values()):
            layer = layer.fields if isinstance(layer, Instance) else layer
            if isinstance(layer, dict | list | tuple):
                level += layer.values() if isinstance(layer, dict) else layer
        if not level:
            return False
    return True


def _parts(whole: Any) -> Iterator[tuple[Any, bool]]:
    """Each part once, and whether it lies inside a list, a dict or an object."""
    waiting, met = [(whole, False)], {}
    while waiting:
        value, in_a_structure = waiting.pop()
        if type(value) not in ATOMS:
            if id(value) in met:
                continue
            met[id(value)] = value  # kept, so that nothing else gets its id
            value = outer_layer(value)
            value = value.fields if isinstance(value, Instance) else value
        yield value, in_a_structure
        if isinstance(value, dict | list | tuple):
            parts = value.values() if isinstance(value, dict) else value
            waiting += [(part, in_a_structure or type(value) is not tuple) for part in parts]
