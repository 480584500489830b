"""Lesson 9: each variant, under its own rules."""

from itertools import product

import pytest

from hanoi_kit import plot_frames
from tests.hanoi_course.lessons.support import built_in
from tests.search import any_move, follow, search, step

NEXT_DOOR = (("A", "B"), ("B", "A"), ("B", "C"), ("C", "B"))
CLOCKWISE = (("A", "B"), ("B", "C"), ("C", "A"))
FOUR_PEGS = [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129]
FIVE_PEGS = [0, 1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39]

# The solver, its pegs, the goal, the lesson's rules, the same rules as moves, and known counts.
VARIANTS = [
    ("end_to_end", "ABC", "C", "next_door", NEXT_DOOR, [3**n - 1 for n in range(7)]),
    ("to_middle", "ABC", "B", "next_door", NEXT_DOOR, [3**n // 2 for n in range(7)]),
    ("one_step", "ACB", "B", "clockwise", CLOCKWISE, [0, 1, 5, 15, 43, 119, 327]),
    ("two_steps", "ABC", "C", "clockwise", CLOCKWISE, [0, 2, 7, 21, 59, 163, 447]),
    ("four_peg_solver", "ABCD", "D", "four_pegs", any_move("ABCD"), FOUR_PEGS),
]
every_variant = pytest.mark.parametrize(
    ("name", "pegs", "goal", "rules", "allowed", "counts"), VARIANTS, ids=[v[0] for v in VARIANTS]
)


@pytest.fixture
def lesson():
    return built_in("09_new_rules")


@every_variant
def test_a_solver_is_legal_and_shortest(lesson, name, pegs, goal, rules, allowed, counts):
    for n, count in enumerate(counts):
        moves = list(getattr(lesson, name)(n, *pegs))
        assert (follow("A" * n, moves, allowed), len(moves)) == (goal * n, count)
        if n <= 6:
            assert search("A" * n, allowed)[0][goal * n] == count
            assert lesson.fewest(n, goal, getattr(lesson, rules)) == count


@every_variant
def test_a_solver_is_refereed_and_drawn(lesson, name, pegs, goal, rules, allowed, counts):
    states = lesson.referee(2, getattr(lesson, name)(2, *pegs), getattr(lesson, rules))
    assert states[-1] == dict.fromkeys(pegs, ()) | {goal: (2, 1)}
    assert plot_frames(2, path=states).alt.startswith(f"{counts[2]} moves")


@every_variant
def test_the_referee_refuses_what_the_rules_do(lesson, name, pegs, goal, rules, allowed, counts):
    for moves in product(product(pegs, repeat=2), repeat=3):
        word = "AA"
        for move in moves:
            word = step(word, *move) if word and move in allowed else None
        if word:
            assert len(lesson.referee(2, moves, getattr(lesson, rules))) == 4
        else:
            with pytest.raises(ValueError, match="breaks the rules"):
                lesson.referee(2, moves, getattr(lesson, rules))


def test_end_to_end_visits_every_state(lesson):
    states = lesson.referee(4, lesson.end_to_end(4, *"ABC"), lesson.next_door)
    assert len(set(map(str, states))) == 3**4


def test_the_clockwise_counts(lesson):
    assert [lesson.count_one(n) for n in range(7)] == [0, 1, 5, 15, 43, 119, 327]
    assert [lesson.count_two(n) for n in range(7)] == [0, 2, 7, 21, 59, 163, 447]


def test_the_frame_stewart_counts(lesson):
    assert [lesson.best(n) for n in range(16)] == FOUR_PEGS
    assert [lesson.best_known(n, 4) for n in range(16)] == FOUR_PEGS
    assert [lesson.best_known(n, 5) for n in range(12)] == FIVE_PEGS
    assert lesson.best(64) == lesson.best_known(64, 4) == 18_433


def test_64_disks_on_four_pegs(lesson):
    moves = list(lesson.four_peg_solver(64, *"ABCD"))
    assert (follow("A" * 64, moves, any_move("ABCD")), len(moves)) == ("D" * 64, 18_433)


@pytest.mark.parametrize(("pegs", "counts"), [("ABCD", FOUR_PEGS), ("ABCDE", FIVE_PEGS)])
def test_any_number_of_pegs(lesson, pegs, counts):
    for n, count in enumerate(counts):
        moves = list(lesson.solve_any(n, list(pegs)))
        assert (follow("A" * n, moves, any_move(pegs)), len(moves)) == (pegs[-1] * n, count)
        if n <= 5:
            assert search("A" * n, any_move(pegs))[0][pegs[-1] * n] == count
