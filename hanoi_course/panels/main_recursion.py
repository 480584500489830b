"""Picks out the calls of the one function that recurses, for pictures that leave helpers out."""

from collections import Counter

from recursion_tutor.running.call_tree import CallRecord, CallTree


def recursive_calls(tree: CallTree) -> list[CallRecord]:
    """Those of the first function, or else of its busiest recursive helper; or the first call."""
    links = [(call.parent.defined, call) for call in tree.calls if call.parent]
    wrappers = {caller for caller, call in links if call.is_wrapped and call.is_recursive}
    calls = [call for call in tree.calls if call.defined not in wrappers]
    recursive = Counter(call.defined for call in calls if call.is_recursive)
    if not recursive:
        return tree.calls[:1]
    first = calls[0].defined
    chosen = first if first in recursive else recursive.most_common(1)[0][0]
    return [call for call in tree.calls if call.defined == chosen]
