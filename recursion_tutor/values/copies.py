"""Fresh copies of arguments, so that one run can't spoil a case for the next."""

import sys
from copy import deepcopy
from typing import Any

from recursion_tutor.running.saved_state import SENTINELS
from recursion_tutor.values.plain import ATOMS

COPYING_ROOM = 12_000  # frames: `deepcopy` takes four for each node of a linked list


def copy_of(value: Any) -> Any:
    """A copy that later changes can't reach; or the value itself, if it can't be copied."""
    if type(value) in ATOMS:
        return value
    if type(value) in (list, tuple) and ATOMS.issuperset(map(type, value)):
        return value[:]
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + COPYING_ROOM)
    try:
        return deepcopy(value, dict(SENTINELS.get()))
    except Exception:
        return value
    finally:
        sys.setrecursionlimit(limit)
