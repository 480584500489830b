"""Each function gets a case's objects as instances of its own classes."""

from dataclasses import dataclass

import pytest

from recursion_tutor.running.results import result_of
from recursion_tutor.values.copies import copy_for
from recursion_tutor.values.plain import to_plain


@dataclass
class Knot:
    rest: object = None


def theirs(header):
    names = {}
    exec(f"from dataclasses import dataclass\n{header}", names)
    exec("def knots(k): return 1 + knots(k.rest) if isinstance(k, Knot) else 0", names)
    return names["knots"]


@pytest.mark.parametrize("form", [lambda case: case, to_plain])
@pytest.mark.parametrize(
    "header",
    [
        "class Knot: pass",
        "class Knot: __slots__ = ('rest',)",
        "@dataclass(frozen=True)\nclass Knot: rest: object",
    ],
)
def test_isinstance_works(header, form):
    assert result_of(theirs(header), form((Knot(Knot(Knot())),))).value == 3


def test_cycles_sharing_and_functions_survive():
    ring = Knot()
    ring.rest = ring
    first, [second], step = copy_for(theirs("class Knot: pass"), (ring, [ring], abs))
    assert first is second is first.rest and not isinstance(first, Knot) and step is abs
