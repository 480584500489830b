import json
from collections import Counter, OrderedDict, deque, namedtuple
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_tutor.values.equality import equal
from recursion_tutor.values.plain import from_json, to_json, to_plain
from recursion_tutor.values.text import text_of


class Link:
    def __init__(self, item, rest=None):
        self.item, self.rest = item, rest


class Other(Link):
    pass


def always_equal(base, *args):
    return type("Anything", (base,), {"__eq__": lambda *_: True, "__hash__": lambda _: 0})(*args)


def chain(length):
    link = None
    for item in range(length):
        link = Link(item, link)
    return link


def ring(*items):
    links = [Link(item) for item in items]
    for link, following in zip(links, links[1:] + links[:1], strict=True):
        link.rest = following
    return links[0]


atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
keys = st.recursive(
    atoms | st.binary() | st.fractions(), lambda inner: st.tuples(inner, inner), max_leaves=3
)
values = st.recursive(
    keys, lambda inner: st.lists(inner) | st.sets(keys) | st.dictionaries(keys, inner), max_leaves=4
)


@given(values)
def test_a_value_comes_back_from_json_as_it_was(value):
    back = from_json(json.loads(json.dumps(to_json(value))))
    assert back == value and type(back) is type(value)


@given(
    st.lists(
        st.lists(
            st.sampled_from(["list", "tuple", "dict", "set", "frozenset", "Instance", "int", "1/0"])
            | st.lists(st.integers(-1, 3), max_size=2)
            | atoms
        ),
        max_size=4,
    )
)
def test_a_forged_table_gives_plain_data_or_a_value_error(table):
    with suppress(ValueError):
        value = from_json([["list", "list", [1]], *table])
        assert equal(value, to_plain(value))


def test_a_tuple_too_large_to_hash_is_refused_as_a_key():
    doubling = [["tuple", "tuple", [row + 1], [row + 1]] for row in range(2, 80)]
    with pytest.raises(ValueError, match="too large"):
        from_json([["list", "", [1]], ["set", "", [2]], *doubling, ["tuple", "", 0]])


def test_objects_of_given_classes_are_made_again():
    pair = namedtuple("Pair", "left right")
    back = from_json(to_json(pair(ring(1, 2), 10**5000)), {"Link": Link, "Pair": pair})
    assert type(back.left) is Link and back.left.rest.rest is back.left and back.right == 10**5000


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (Fraction(11, 6), 1 + 1 / 2 + 1 / 3),
        (Decimal("0.5"), Fraction(1, 2)),
        (np.int64(3), 3),
        (np.array([[1, 2]]), [[1, 2]]),
        (True, 1),
        (float("nan"), float("nan")),
        (Counter("aab"), {"a": 2, "b": 1}),
        (OrderedDict(b=1, a=2), {"a": 2, "b": 1}),
        (deque([1]), [1]),
        ({(0.1 + 0.2, 1)}, {(0.3, 1)}),
        ({Link(1)}, {Link(1)}),
        (chain(5_000), chain(5_000)),
        (ring(1, 2), ring(1, 2)),
    ],
)
def test_equal_values(got, wanted):
    assert equal(got, wanted)


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (float(2**64), 2**64 - 1),
        (10**400, 1.0),
        ("1", 1),
        ((1,), [1]),
        ({1}, [1]),
        (Other(1), Link(1)),
        (chain(3_000), chain(3_001)),
        (ring(1, 2), ring(1, 3)),
        (always_equal(object), 1),
        ([always_equal(int, 2)], [1]),
        (always_equal(str, "b"), "a"),
        (always_equal(list), [1]),
    ],
)
def test_different_values(got, wanted):
    assert not equal(got, wanted)


def test_any_order_frees_only_the_outermost_list_and_counts_repeats():
    assert equal([[1, 2], [3]], [[3], [1, 2]], any_order=True)
    assert not equal([[2, 1], [3]], [[3], [1, 2]], any_order=True)
    assert not equal([1, 1, 2], [1, 2, 2], any_order=True)


@given(values)
def test_text_that_is_not_cut_short_gives_the_value_back(value):
    assert eval(text_of(value, 10**6), {"Fraction": Fraction, "inf": float("inf")}) == value


def test_text_keeps_a_dicts_order_and_runs_no_repr_of_the_learners():
    broken = type("Node", (), {"__repr__": lambda self: repr(self)})()
    broken.item = 1
    assert text_of({"b": broken, "a": ring(2)}) == "{'b': Node(1), 'a': Link(2, ...)}"
