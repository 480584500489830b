from itertools import cycle

import pytest

from hanoi_kit import IllegalMove, Move, plot_frames, plot_states, solve_tree
from tests.hanoi_kit.plots.looks import lettering_faults

SCRAMBLED = {"A": (3,), "B": (2, 1), "C": ()}
SHORT_CUT = [("A", "C"), ("B", "C"), ("B", "A"), ("C", "A"), ("C", "B")]


@pytest.mark.parametrize(
    "path", [SHORT_CUT, ["AC", "BC", "BA", "CA", "CB"], ["a->c", "b c", ("b", "a"), "CA", "CB"]]
)
def test_a_path_starts_anywhere(path):
    strip = plot_frames(3, path=path, start=SCRAMBLED)
    assert strip.alt.endswith("At the end: Peg A holds 2, 1. Peg B holds 3. Peg C is empty.")
    assert "A path of 5 moves" in plot_states(3, path=path, start=SCRAMBLED).alt


def test_the_map_marks_where_a_path_starts():
    ax = plot_states(3, path=SHORT_CUT, start=SCRAMBLED).axes[0]
    (ring,) = (line for line in ax.lines if line.get_label() == "start")
    (name,) = (t for t in ax.texts if t.get_position() == tuple(ring.get_xydata()[0]))
    assert name.get_text() == "ABB"


@pytest.mark.parametrize("last", "DEF")
def test_moves_bring_the_pegs_that_they_need(last):
    strip = plot_frames(3, path=["AB", "AC", "A" + last, "C" + last, "B" + last])
    assert strip.alt.endswith(f"Peg {last} holds 3, 2, 1.")
    assert lettering_faults(strip) == []


def test_part_of_a_four_peg_tower_may_be_numbered_from_one():
    moves = [("A", "B"), *solve_tree(2, "A", "C", "D"), ("B", "D")]
    assert plot_frames(3, path=moves).alt.endswith("Peg D holds 3, 2, 1.")
    with pytest.raises(IllegalMove, match="top of peg A is disk 1"):
        plot_frames(2, path=[Move(2, "A", "B")])


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: plot_frames(3, path=SHORT_CUT), "Move 2 is illegal.*start="),
        (lambda: plot_frames(2, path=[], start=SCRAMBLED), "disks 1 to 2"),
        (lambda: plot_frames(2, start={"A": (1, 2), "B": (), "C": ()}), "bottom disk first"),
        (lambda: plot_frames(1, path=[{"A": (1,)}], start={"B": (1,)}), "Leave start out"),
        (lambda: plot_frames(1, path="A to C"), "read_moves"),
        (lambda: plot_states(1, path=["AD"]), "plot_frames"),
        (lambda: plot_frames(3, path=cycle(["AB", "BA"])), "may never end"),
        (lambda: plot_states(3, path=cycle([SCRAMBLED])), "may never end"),
        (lambda: plot_states(3, path=solve_tree(64)), "slice"),
    ],
)
def test_a_bad_path_names_the_way_out(attempt, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        attempt()
