from itertools import cycle

import pytest

from hanoi_kit import explore

FOUR = ["AB", "AC", "AD", "CD", "BD"]
NEXT_DOOR = ["AB", "BA", "BC", "CB"]


def along_the_row(n, source, middle, target):
    if n:
        along_the_row(n - 1, source, middle, target)
        print(source, "->", middle)
        along_the_row(n - 1, target, middle, source)
        print(middle, "->", target)
        along_the_row(n - 1, source, middle, target)


def crashes(n, source, middle, target):
    print(source, "->", middle)
    return 1 / 0


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"moves": FOUR}, "after 5 moves the tower is on D"),
        ({"moves": "ab ad ac dc bc"}, "the tower is on C"),
        ({"moves": FOUR, "start": {"A": (3, 2, 1), "B": (), "C": (), "D": ()}}, "is on D"),
        ({"moves": [(3, 1)], "start": {1: [2], 2: [], 3: [1]}}, "after 1 move the tower is on 1"),
        ({"moves": "BC", "start": {"A": (2,), "B": (1,), "C": ()}}, "Peg C holds 1"),
        ({"moves": "AB", "start": {"A": (2,), "B": (1,), "C": ()}}, "Move 1 is illegal"),
        ({"start": {"A": (2,), "B": (1,), "C": ()}}, "no moves"),
        ({"n": 1, "moves": "AB BC", "allowed": NEXT_DOOR}, "after 2 moves the tower is on C."),
        ({"moves": "AB AC BC", "allowed": "AB BC CA"}, "Move 2 is illegal, because these rules"),
        ({"solver": along_the_row, "allowed": NEXT_DOOR}, "after 26 moves the tower is on C."),
        ({"solver": crashes, "allowed": NEXT_DOOR}, "ZeroDivisionError"),
        ({"allowed": NEXT_DOOR}, "straight from A to C"),
        ({"moves": "AC AD"}, "there is no peg 'D'"),
    ],
)
def test_other_puzzles_are_judged_by_their_own_rules(options, note):
    player = explore(**options)
    assert note in player.timeline.note
    assert player._widget._still().png()


def test_play_stops_at_a_forbidden_move():
    timeline = explore(moves="AB AC BC", allowed=NEXT_DOOR).timeline
    assert [move[1:] for move in timeline.panel.moves] == [("A", "B"), ("A", "C")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": "AAB"}, "A state is a dict"),
        ({"start": {"A": (1, 2), "B": ()}}, "bottom disk first"),
        ({"start": {"A": range(11, 0, -1)}}, "room for 10 disks"),
        ({"start": {"A": (1,)}, "solver": along_the_row}, "call your function yourself"),
        ({"allowed": "clockwise"}, "ways to go"),
        ({"allowed": 3}, "ways to go"),
        ({"start": {"A": (1,), "B": ()}, "moves": cycle(["AB", "BA"])}, "slice"),
    ],
)
def test_bad_input(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        explore(**options)
