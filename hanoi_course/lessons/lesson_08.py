"""The map: the graph of states, and shortest ways across it."""

from itertools import product
from random import Random
from typing import Any

from hanoi_course.exercises.blocks import (
    SOLVERS,
    all_of,
    drawn,
    equals,
    fields,
    in_time,
    judged,
    parts,
    prose,
    returns,
    satisfies,
)
from hanoi_course.exercises.games import judge_game
from hanoi_kit.rules import State
from recursion_tutor.exercises.exercise import Exercise, Likely

LESSON = "08_the_map"


def as_state(word: str) -> State:
    """A word gives each disk's peg, largest disk first."""
    return {peg: tuple(len(word) - i for i, on in enumerate(word) if on == peg) for peg in "ABC"}


def third(one: str, other: str) -> str:
    return "ABC".replace(one, "").replace(other, "")


def gather_count(word: str, peg: str) -> int:
    count = 0
    for i, on in enumerate(word, start=1):
        if on != peg:
            count, peg = count + 2 ** (len(word) - i), third(on, peg)
    return count


def count_ways(start: str, goal: str) -> int:
    if len(start) != len(goal):
        raise ValueError("Both states must hold the same disks.")
    if start == goal:
        return 1
    here, there = start[0], goal[0]
    if here == there:
        return count_ways(start[1:], goal[1:])
    once = sum(gather_count(word[1:], third(here, there)) for word in (start, goal))
    twice = gather_count(start[1:], there) + gather_count(goal[1:], here) + 2 ** (len(start) - 1)
    return 2 if once == twice else 1


def gathers(moves: Any, word: str, peg: str) -> None:
    if not {*word, peg} <= set("ABC"):
        raise ValueError("The pegs are A, B and C.")
    look = "Does a disk that is already in its place get moved?"
    judge_game(moves, as_state(word), as_state(peg * len(word)), gather_count(word, peg), look)


def changes_over(moves: Any) -> None:
    look = "Moving the small tower is what costs most. Could disk 3 do more of the travelling?"
    judge_game(moves, as_state("ABB"), as_state("BAA"), 5, look)


def words(n: int) -> list[str]:
    return ["".join(letters) for letters in product("ABC", repeat=n)]


def any_word(dice: Random, n: int) -> str:
    return "".join(dice.choices("ABC", k=n))


ROUTES = (
    "Look at the largest disk that has to move. How many routes has it, and when are they both "
    "shortest?"
)
NO_SEARCH = "There are too many paths to search. What can `once` and `twice` tell you?"

TINY_TRIPS = [pair for n in (1, 2) for pair in product(words(n), repeat=2)]
SMALL_TRIPS = [
    *product(["ABB", "CAB"], words(3)),
    *product(["ABCA"], words(4)),
    *drawn(lambda dice: (any_word(dice, 4), any_word(dice, 4))),
]
LONG_TRIPS = [
    ("C" * 62 + "AB", "C" * 62 + "BA"),
    ("ABC" * 21 + "A", "CCAB" * 16),
    ("A" + "B" * 63, "B" + "A" * 63),
    ("A" + "B" * 63, "B" + "C" * 63),
    ("AC" + "B" * 62, "BA" + "A" * 62),
]

EXERCISES = [
    Exercise(
        id="count-states",
        lesson=LESSON,
        title="How many states?",
        kind="predict",
        points=1,
        minutes=1,
        name="five_disk_states",
        check=equals(
            243,
            "Take any state, and add a new largest disk. On how many pegs could it be?",
            Likely(
                "adds-choices", 15, "Each choice for one disk goes with every choice for the rest."
            ),
            Likely("solution-only", 32, "The solution passes through that many. There are others."),
            Likely("power-swapped", 125, "That is three choices of 5. You have five choices of 3."),
        ),
        hints=(
            "How many states are there with 2 disks? List them.",
            "Each new disk can be on any of 3 pegs, whatever the others do.",
        ),
        solution="five_disk_states = 3**5",
        reasoning="Each disk can be on any of 3 pegs, and the order on a peg is then fixed. "
        "So n disks have 3ⁿ states.",
    ),
    Exercise(
        id="farthest-states",
        lesson=LESSON,
        title="The far side",
        kind="compute",
        points=2,
        minutes=5,
        name="farthest",
        check=fields(
            distance=equals(
                63,
                "What is the largest value in the dict that `search` returns?",
                Likely("counts-states", 729, "That is the number of states on the whole map."),
            ),
            states=equals(
                64,
                "Loop over the dict, and count the words that have the greatest distance.",
                Likely("corners-only", 2, "The other two corners are that far, but so are others."),
            ),
        ),
        hints=(
            "What does `search` give you? Which of its values do you want?",
            "`list(distances.values())` is a list of all the distances. Try `max` and `.count`.",
        ),
        solution="""
            lengths = list(search("AAAAAA").values())
            farthest = {"distance": max(lengths), "states": lengths.count(max(lengths))}
        """,
        reasoning="No state is farther than the usual goal, at 2⁶ − 1 moves. The whole of the "
        "opposite side of the triangle is that far: all 2⁶ states with no disk on A.",
    ),
    Exercise(
        id="gather-moves",
        lesson=LESSON,
        title="Gather the disks",
        kind="write",
        points=3,
        minutes=12,
        name="gather",
        check=satisfies(
            gathers,
            [
                *(case for n in (1, 2, 3) for case in product(words(n), "CAB")),
                *drawn(lambda dice: (any_word(dice, 5), dice.choice("ABC")), 6),
                ("CABBCAC", "A"),
                ("B" * 20 + "CAB", "B"),
            ],
            recursion=True,
            allow=SOLVERS,
        ),
        hints=(
            "What is there to do if the largest disk is on the peg already? And if it is not?",
            "After the largest disk moves, the others stand as a tower on the third peg. A tower "
            'is a word too, such as `"BBB"`, so `gather` itself can bring it over.',
            "For an empty word, do nothing. If `word[0]` is `peg`, gather the rest on `peg`. "
            "Otherwise gather the rest on the spare, make one move, and gather "
            "`spare * (len(word) - 1)` on `peg`.",
        ),
        solution="""
            def gather(word, peg):
                if word == "":
                    return
                if word[0] == peg:
                    yield from gather(word[1:], peg)
                else:
                    spare = third(word[0], peg)
                    yield from gather(word[1:], spare)
                    yield (word[0], peg)
                    yield from gather(spare * (len(word) - 1), peg)
        """,
        reasoning="The largest disk either stays, or moves once with all the others on the third "
        "peg. Each smaller job is again a gathering. The usual puzzle is the special case in "
        "which every letter is the same.",
    ),
    Exercise(
        id="short-cut",
        lesson=LESSON,
        title="Find the short cut",
        kind="compute",
        points=2,
        minutes=5,
        name="short_cut",
        check=judged(changes_over),
        hints=(
            "Which moves are legal at the start? One of them is easy to overlook.",
            "Nothing says that disk 3 may move only once.",
            "Get disk 3 out of the way, so that the small tower makes one trip and not two.",
        ),
        solution='short_cut = [("A", "C"), ("B", "C"), ("B", "A"), ("C", "A"), ("C", "B")]',
        reasoning="Disk 3 steps aside to C, the small tower goes from B to A in three moves, and "
        "disk 3 goes on to B. Its one extra move saves a whole trip of the small disks.",
    ),
    Exercise(
        id="never-three-times",
        lesson=LESSON,
        title="Never three times",
        kind="explain",
        points=2,
        minutes=6,
        name="never_three_times",
        check=prose(),
        hints=(
            "With three moves, the largest disk stands on four pegs in turn. How many are there?",
            "Take the stretch between its two stays on the same peg. What if it had sat still?",
        ),
        solution='''
            never_three_times = """
            There are only three pegs, so with three moves the largest disk must come back to a
            peg that it has left. Strike out its moves between leaving and coming back. The
            other moves stay legal, because the largest disk never blocks a smaller one, and
            they end in the same state. That path is shorter, so the first was not a shortest.
            """
        ''',
        reasoning="A good answer says that the disk must return to a peg, and shows how to make "
        "a shorter legal path from one in which it does.",
    ),
    Exercise(
        id="count-ways",
        lesson=LESSON,
        title="How many shortest ways?",
        kind="write",
        points=4,
        minutes=12,
        name="count_ways",
        check=parts(
            {
                "up to 4 disks": all_of(
                    returns(count_ways, TINY_TRIPS, look=ROUTES),
                    in_time(returns(count_ways, SMALL_TRIPS, look=ROUTES), NO_SEARCH),
                ),
                "64 disks": in_time(
                    returns(
                        count_ways,
                        LONG_TRIPS,
                        look="Compare the lengths of the two routes exactly.",
                    ),
                    NO_SEARCH,
                ),
            }
        ),
        hints=(
            "Do the large disks that are already in place make any difference?",
            "Once you have chosen whether the largest disk moves once or twice, is anything left "
            "to choose?",
            "Drop the first letter while the two words agree on it. Then there are two ways if "
            "the two routes are equally long, and otherwise one.",
        ),
        solution="""
            def count_ways(start, goal):
                if start == goal:
                    return 1
                if start[0] == goal[0]:
                    return count_ways(start[1:], goal[1:])
                return 2 if once(start, goal) == twice(start, goal) else 1
        """,
        reasoning="Each route is made of gatherings, forwards or backwards, and each of those can "
        "be done in one shortest way. So the only choice is the route, and there are never more "
        "than two shortest paths.",
    ),
]
