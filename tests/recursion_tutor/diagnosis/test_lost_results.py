"""A smaller call that stands by itself is blamed only if its result was needed."""

import pytest

from recursion_tutor.diagnose import diagnose_like
from tests.recursion_tutor.diagnosis.support import define

LISTS = sorted, [([],), ([1],), ([1, 2],), ([2, 1],), ([3, 1, 2],), ([5, 4, 1, 3, 2],)]
LEAF = {"left": None, "right": None}
TREES = [(None,), (LEAF,), (LEAF | {"left": dict(LEAF)},)]
NESTED = [([],), ([[]],), ([[[]]],)]


def mirrored(tree):
    return tree and {"left": mirrored(tree["right"]), "right": mirrored(tree["left"])}


IN_PLACE = {
    "a merge that forgets one half's rest": (
        LISTS,
        """
        def f(items):
            if len(items) > 1:
                a, b = items[:1], items[1:]
                f(a)
                f(b)
                done = []
                while a and b:
                    done.append((a if a[0] < b[0] else b).pop(0))
                items[:] = done + a
            return items""",
    ),
    "a swap that overwrites": (
        LISTS,
        """
        def f(items):
            for i in range(len(items) - 1):
                if items[i] > items[i + 1]:
                    items[i] = items[i + 1]
                    items[i + 1] = items[i]
                    f(items)
            return items""",
    ),
    "a mirror that swaps nothing": (
        (mirrored, TREES),
        """
        def f(tree):
            if tree:
                f(tree["left"])
                f(tree["right"])
            return tree""",
    ),
}
LOST = {
    "the argument is the answer": (
        (lambda tree: [], NESTED),
        """
        def f(tree):
            if not tree:
                return tree
            f(tree[0])  # here""",
    ),
    "the argument was a copy": (
        (lambda items: items[::-1], [([1],), ([1, 2],)]),
        """
        def f(items):
            if len(items) == 1:
                return items
            f(items[1:])  # here
            return items[:1]""",
    ),
}


@pytest.mark.parametrize(("problem", "source"), IN_PLACE.values(), ids=IN_PLACE)
def test_a_call_that_hands_back_what_its_caller_has_is_not_blamed(problem, source):
    verdict = diagnose_like(define(source)[0], *problem)
    named = source.strip().splitlines()[verdict.line - 1].strip()
    assert verdict.status == "wrong"
    assert not (verdict.certain and named.startswith("f("))
    assert "nothing keeps that" not in verdict.message


@pytest.mark.parametrize(("problem", "source"), LOST.values(), ids=LOST)
def test_it_is_blamed_where_the_caller_needed_it(problem, source):
    function, line = define(source)
    verdict = diagnose_like(function, *problem)
    assert (verdict.mistake, verdict.line, verdict.certain) == ("lost-result", line, True)
