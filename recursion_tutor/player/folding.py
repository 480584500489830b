"""Which functions the call tree leaves out. Their calls still show on the stack."""

from collections import defaultdict
from typing import NamedTuple

Function = tuple[str, tuple[str, int] | None]  # its name, and the file and line where it begins

CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}


class Link(NamedTuple):
    """One function called another."""

    caller: Function
    callee: Function
    in_loop: bool
    is_wrapped: bool


def folded_functions(links: set[Link]) -> set[Function]:
    """A recursion's helpers and wrappers. With no recursion, constructors and loops' helpers."""
    callees: dict[Function, set[Function]] = defaultdict(set)
    for link in links:
        callees[link.caller].add(link.callee)
    functions = {*callees, *(link.callee for link in links)}
    helpers: set[Function] = set()  # those that lead to no recursion
    while more := {each for each in functions - helpers if callees[each] <= helpers}:
        helpers |= more
    if helpers != functions:
        direct = {link.caller for link in links if not (link.is_wrapped or link.callee in helpers)}
        return functions - direct
    folded = {link.callee for link in links if link.in_loop or link.callee[0] in CONSTRUCTORS}
    while more := {callee for each in folded for callee in callees[each]} - folded:
        folded |= more
    return folded
