from itertools import cycle

import pytest

from hanoi_kit import IllegalMove, Move, move_array, replay, solve_tree
from hanoi_kit.rules import broken_rule, walk


def test_a_move_without_a_disk_reads_naturally():
    assert str(Move(None, "A", "C")) == "Move from A to C"


def test_replay_takes_triples_pairs_and_arrays():
    states = replay(3, solve_tree(3, 0, 1, 2), 0, 1, 2)
    assert replay(3, move_array(3), 0, 1, 2) == states
    assert replay(3, move_array(3)[:, 1:].tolist(), 0, 1, 2) == states


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (("A", "B"), "disk 2 can't go on top of the smaller disk 1"),
        (("C", "A"), "peg C is empty"),
        (("A", "A"), "different peg"),
        (("A", "D"), "no peg 'D'"),
        ((["A"], "C"), "no peg"),
        ((3, "A", "C"), "the top of peg A is disk 2, not 3"),
        (("A", "B", "C"), "not a move"),
        ("A to C", "not a move"),
        (7, "not a move"),
    ],
)
def test_an_illegal_move_is_named_with_its_rule(move, reason):
    with pytest.raises(IllegalMove, match=f"Move 2 .*{reason}"):
        replay(3, [("A", "B"), move])


def test_replay_refuses_what_would_fill_memory(monkeypatch):
    monkeypatch.setattr("hanoi_kit.rules.MAX_REPLAY", 100)
    for moves in solve_tree(7), cycle([("A", "B"), ("B", "A")]):
        with pytest.raises(ValueError, match="state_at"):
            replay(7, moves)


def test_replay_points_text_to_read_moves():
    with pytest.raises(TypeError, match="read_moves"):
        replay(1, "A -> C")


def test_a_walk_starts_anywhere_on_any_pegs_and_stops_at_the_first_illegal_move():
    start = {1: (2,), 2: (1,), 3: (), 4: ()}
    walked = walk(start, [(1, 4), (2, 4)])
    assert (walked.states[-1], walked.tower) == ({1: (), 2: (), 3: (), 4: (2, 1)}, 4)
    walked = walk(start, [(2, 3), (1, 3), (3, 4)])
    assert (len(walked.states), walked.refused, walked.tower) == (2, (None, 1, 3), None)
    assert "smaller disk 1" in walked.rule


def test_a_walk_may_have_other_rules():
    def neighbours_only(state, move):
        return "too far" if "B" not in move else broken_rule(state, move)

    start = {"A": (1,), "B": (), "C": ()}
    assert walk(start, [("A", "B"), ("B", "C"), ("C", "A")], neighbours_only)[1:] == (
        (None, "C", "A"),
        "too far",
    )
