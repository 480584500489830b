"""Lesson 8: shortest ways between any two states."""

from itertools import groupby, islice, pairwise, product
from random import Random

import pytest

from hanoi_course.lessons import lesson_08
from tests.hanoi_course.lessons.support import built_in
from tests.search import USUAL, follow, search, step


@pytest.fixture
def lesson():
    return built_in("08_the_map")


def words(n):
    return list(search("A" * n)[0])


def moves_away(word):
    return {step(word, *move) for move in USUAL} - {None}


@pytest.mark.parametrize(("n", "total"), [(1, 6), (2, 144), (3, 2838), (4, 53160), (5, 975678)])
def test_every_distance_matches_the_search(lesson, n, total):
    found = 0
    for start in words(n):
        distances = {goal: lesson.distance(start, goal) for goal in words(n)}
        assert distances == search(start)[0] == lesson.search(start)
        found += sum(distances.values())
    assert found == total


@pytest.mark.parametrize("n", range(1, 5))
def test_every_way_is_legal_and_shortest_and_counted(lesson, n):
    for start, goal in product(words(n), repeat=2):
        distances, ways = search(start)
        way = list(lesson.shortest_way(start, goal))
        assert (way[0], way[-1], len(way) - 1) == (start, goal, distances[goal])
        assert all(then in moves_away(word) for word, then in pairwise(way))
        assert lesson.count_ways(start, goal) == lesson_08.count_ways(start, goal) == ways[goal]


def test_the_largest_disk_sometimes_moves_twice(lesson):
    assert (lesson.once("ABB", "BAA"), lesson.distance("ABB", "BAA")) == (7, 5)
    for start, goal in ("ABB", "BAA"), ("ABBC", "BAAA"):
        way = lesson.shortest_way(start, goal)
        assert [peg for peg, _ in groupby(word[0] for word in way)] == ["A", "C", "B"]


def test_64_disks_need_no_search(lesson):
    assert lesson.distance("A" * 64, "C" * 64) == 2**64 - 1
    start, goal = "A" + "B" * 63, "B" + "A" * 63
    assert lesson.distance(start, goal) == 2**63 + 1
    assert list(islice(lesson.shortest_way(start, goal), 2)) == [start, "C" + "B" * 63]


def test_with_64_disks_the_nearest_neighbour_is_one_move_nearer(lesson):
    """Only the true distance is 0 at the goal and has this property everywhere else."""
    random = Random(8)
    for _ in range(200):
        start, goal = ("".join(random.choices("ABC", k=64)) for _ in range(2))
        nearest = min(lesson.distance(word, goal) for word in moves_away(start))
        assert lesson.distance(start, goal) == lesson.distance(goal, start) == nearest + 1


def test_gathering_is_shortest_from_anywhere(lesson):
    for word, peg in product(words(5), "ABC"):
        moves, fewest = list(lesson.gather(word, peg)), search(peg * 5)[0][word]
        assert follow(word, moves) == peg * 5
        assert len(moves) == lesson_08.gather_count(word, peg) == fewest
