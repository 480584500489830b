"""Lesson 7: moves and states from the number of the step."""

from itertools import pairwise, product
from random import Random

import pytest

from hanoi_kit import move_at, replay, solve_recursive, state_at
from tests.hanoi_course.lessons.support import built_in


@pytest.fixture
def lesson():
    return built_in("07_binary")


def test_the_ruler_sequence(lesson):
    assert [lesson.disk_at(k) for k in range(1, 9)] == [1, 2, 1, 3, 1, 2, 1, 4]


@pytest.mark.parametrize("n", range(7))
def test_each_step_matches_a_replay(lesson, n):
    moves = list(solve_recursive(n))
    for k, state in enumerate(replay(n, moves)):
        assert lesson.state_after(n, k, "A", "B", "C") == state
        assert lesson.moves_so_far(state) == k
        for disk in range(1, n + 1):
            assert lesson.moves_of(disk, k) == sum(move.disk == disk for move in moves[:k])


def test_64_disks_are_exact(lesson):
    random = Random(7)
    for k in 1, 10**18, 2**63, 2**64 - 1, *(random.randrange(1, 2**64) for _ in range(100)):
        state = lesson.state_after(64, k, "A", "B", "C")
        assert state == state_at(64, k)
        assert lesson.moves_so_far(state) == k
        assert lesson.disk_at(k) == move_at(64, k).disk
        assert sum(lesson.moves_of(disk, k) for disk in range(1, 65)) == k


def test_only_the_solutions_states_have_a_step(lesson):
    visited = replay(4, solve_recursive(4))
    for pegs in product("ABC", repeat=4):
        state = {peg: tuple(d for d in (4, 3, 2, 1) if pegs[d - 1] == peg) for peg in "ABC"}
        assert (lesson.moves_so_far(state) is not None) == (state in visited)


def test_the_gray_code_flips_the_bit_of_the_disk_that_moves(lesson):
    codes = [int(code, 2) for code in lesson.gray(6)]
    assert sorted(codes) == list(range(64))
    assert [a ^ b for a, b in pairwise(codes)] == [2 ** (m.disk - 1) for m in solve_recursive(6)]
