from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum

import pytest

from hanoi_course.reading.found import moves_of
from hanoi_course.reading.states import moves_in_states
from hanoi_course.reading.values import moves_in_value
from hanoi_kit import solve_tree
from recursion_tutor.values.plain import to_plain

MOVES = [(1, "A", "B"), (2, "A", "C"), (1, "B", "C")]
Peg = Enum("Peg", "A B C")
Backwards = namedtuple("Backwards", "target source disk")


@dataclass
class Step:
    to_peg: str
    from_peg: str
    size: int


def read(value):
    found, unread = moves_in_value(value, "ABC")
    assert unread == []
    assert [each.at for each in found] == [0, 1, 2]
    return moves_of(found)


@pytest.mark.parametrize(
    "item",
    [
        lambda d, a, b: (d, a, b),
        lambda d, a, b: [a, b, d],
        lambda d, a, b: (d, (a, b)),
        lambda d, a, b: ("move", d, "from", a, "to", b),
        lambda d, a, b: (d, f"{a} -> {b}"),
        lambda d, a, b: (d, Peg[a], Peg[b]),
        lambda d, a, b: {"to": b, "from": a, "disk": d},
        lambda d, a, b: Step(b, a, d),
        lambda d, a, b: f"Move disk {d} from {a} to {b}",
    ],
)
@pytest.mark.parametrize(
    "holder", [list, tuple, deque, to_plain, lambda m: (3, m), lambda m: {"n": 3, "moves": m}]
)
def test_each_form_of_item_in_each_holder(item, holder):
    assert read(holder([item(*move) for move in MOVES])) == MOVES


def test_the_result_of_the_kits_own_solver_is_read():
    assert read(solve_tree(2)) == MOVES


def test_the_names_of_fields_outrank_their_order():
    assert read([Backwards(b, a, d) for d, a, b in MOVES]) == MOVES


@pytest.mark.parametrize(
    "rows", [[(1, 1, 2), (2, 1, 3), (1, 2, 3)], [(1, 2, 1), (1, 3, 2), (2, 3, 1)]]
)
def test_of_three_numbers_the_disk_may_be_first_or_last(rows):
    assert moves_of(moves_in_value(rows).found) == [(1, "1", "2"), (2, "1", "3"), (1, "2", "3")]


@pytest.mark.parametrize("state", [list, lambda stacks: dict(zip("ABC", stacks, strict=True))])
def test_states_show_the_moves_between_them(state):
    states = [((2,), (1,), ()), ((), (1,), (2,)), ((), (), (2, 1))]
    assert read([state(each) for each in states]) == MOVES


def test_a_disk_in_the_air_makes_no_move_and_two_disks_at_once_are_not_read():
    states = [([2], [], []), ([2], [1], []), ([2], [1], []), ([], [], [2, 1])]
    found, unread = moves_in_states(states, start=([2, 1], [], []))
    assert [(each.at, each.move) for each in found] == [(1, (1, "A", "B"))]
    assert [each.at for each in unread] == [3]


@pytest.mark.parametrize("stray", [None, 3, [("A", "B")], ["A -> B", "A -> C"], [], "A"])
def test_an_item_that_is_no_move_is_reported(stray):
    found, unread = moves_in_value([("A", "B"), stray, ("B", "C")], "ABC")
    assert ([each.at for each in found], unread) == ([0, 2], [(1, stray)])
