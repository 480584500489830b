"""Lessons 4 to 6: the counts, and the solvers that the learner builds."""

from collections import Counter

import pytest

from hanoi_course.exercises.lesson_files import read_lesson
from hanoi_kit import solve_recursive
from tests.hanoi_course.lessons.support import built_in
from tests.search import search

THREE_DISKS = ["1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC"]


def test_the_recurrence_and_the_formula_give_the_fewest_moves():
    lesson = built_in("04_counting_moves")
    for n in range(1, 8):
        assert lesson.count_moves(n) == lesson.guess(n) == search("A" * n)[0]["C" * n]
    assert lesson.count_moves(64) == lesson.guess(64) == 18_446_744_073_709_551_615


def test_the_rival_formula_first_fails_where_the_lesson_asks():
    lesson = built_in("04_counting_moves")
    assert [lesson.rival(n) == lesson.guess(n) for n in range(6)] == [True] * 5 + [False]


def test_each_disks_share_of_the_moves():
    times_moved = built_in("04_counting_moves").times_moved
    counted = Counter(move.disk for move in solve_recursive(7))
    assert {disk: times_moved(disk, 7) for disk in range(1, 8)} == counted


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        ("05_without_recursion", "alternate"),
        ("05_without_recursion", "three_pairs"),
        ("06_the_tree", "walk_moves"),
    ],
)
def test_a_loop_makes_the_recursive_solvers_moves(lesson, name):
    solver = getattr(built_in(lesson), name)
    assert ["".join(map(str, move)) for move in solver(3, "A", "B", "C")] == THREE_DISKS
    for n in range(11):
        assert solve_recursive(n, "x", 7, "A") == list(solver(n, "x", 7, "A"))


def test_both_walks_of_the_stored_tree_give_the_solution():
    lesson = built_in("06_the_tree")
    for n in range(9):
        tree = lesson.build((n, "A", "B", "C"))
        assert solve_recursive(n) == list(lesson.in_order(tree)) == list(lesson.walk(tree))
        assert lesson.count_leaves(tree) == 2**n // 2


def test_the_table_of_three_solvers_fits_a_tablet():
    """At 768 px, with the file browser open, an output has room for about 40 characters."""
    cells = {cell["id"]: cell for cell in read_lesson("06_the_tree")["cells"]}
    lines = "".join(cells["three-solvers-side-by-side-2"]["outputs"][0]["text"]).splitlines()
    assert len(lines) == 16 and max(map(len, lines)) <= 36
    assert lines[8].split() == ["4", "A→C"] * 3
