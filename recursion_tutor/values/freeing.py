"""Frees the plain copy of a linked list in a loop. A browser has no room to do it by recursion."""

from collections import deque

from recursion_tutor.values.plain import Instance

_being_freed: deque[object] = deque()


def free_in_turn(copy: Instance) -> None:
    """A `__del__` for Instance, in a Python with one thread."""
    _being_freed.append(vars(copy).pop("fields", None))
    if len(_being_freed) == 1:  # or else this loop is under way already
        while _being_freed:
            _being_freed[0] = None  # which may add more
            del _being_freed[0]
