"""Breadth-first search, written apart from the kit and the lessons, to judge them by."""

from collections import deque
from functools import cache
from itertools import permutations


def step(word, source, target):
    """The word after a move, or None if it is illegal. A word is each disk's peg, largest first."""
    for i in reversed(range(len(word))):
        if word[i] == target:
            return None
        if word[i] == source:
            return word[:i] + target + word[i + 1 :]
    return None


def any_move(pegs):
    return tuple(permutations(pegs, 2))


USUAL = any_move("ABC")


@cache
def search(start, allowed=USUAL):
    """For each word, its distance from the start and its number of shortest paths."""
    distance, ways, queue = {start: 0}, {start: 1}, deque([start])
    while queue:
        word = queue.popleft()
        for reached in filter(None, (step(word, *move) for move in allowed)):
            if reached not in distance:
                distance[reached], ways[reached] = distance[word] + 1, 0
                queue.append(reached)
            if distance[reached] == distance[word] + 1:
                ways[reached] += ways[word]
    return distance, ways


def follow(word, moves, allowed=USUAL):
    """The word that the moves end at. Each must be allowed and legal."""
    for move in moves:
        assert tuple(move) in allowed, move
        word = step(word, *move)
        assert word is not None, move
    return word
