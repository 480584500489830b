"""The puzzle: states, stacks and legal moves."""

from random import Random
from typing import Any

from hanoi_course.exercises.blocks import drawn, equals, judged, parts, prose, returns
from hanoi_course.exercises.games import judge_game, read_game
from hanoi_kit.rules import (
    Move,
    State,
    after,
    broken_rule,
    top_disk,
    walk,
)
from recursion_tutor.exercises.exercise import Check, Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.tips import Tip

LESSON = "01_the_puzzle"

EMPTY_PEG = (
    "An empty peg has no top disk, so test for that first. Its tuple has length 0, and it "
    "equals `()`, not `[]`."
)
NO_DISK = "`top_disk` gives `None` for an empty peg, and `None` has no size. Test for it first."


def state(a: str, b: str, c: str) -> State:
    """A state from the digits of each peg's disks."""
    return {peg: tuple(map(int, disks)) for peg, disks in zip("ABC", (a, b, c), strict=True)}


def scattered(dice: Random) -> tuple[State]:
    pegs = {disk: dice.choice("ABC") for disk in range(dice.randint(3, 12), 0, -1)}
    return ({peg: tuple(disk for disk in pegs if pegs[disk] == peg) for peg in "ABC"},)


STATES = [
    state("1", "", ""),
    state("2", "1", ""),
    state("21", "", ""),
    state("31", "2", ""),
    state("3", "", "21"),
    state("41", "3", "2"),
    state("63", "541", "2"),
    *(each for (each,) in drawn(scattered, 8)),
]
MOVES = [(each, source, target) for each in STATES for source in "ABC" for target in "BCA"]


def legal(state: State, source: str, target: str) -> bool:
    return broken_rule(state, Move(None, source, target)) is None


def with_tuples(answer: Any) -> Any:
    """A word on the slip that everybody makes with tuples."""
    for peg, disks in answer.items() if isinstance(answer, dict) else ():
        if isinstance(disks, int):
            raise Wrong(
                f"Peg {shown(peg)} has the number {shown(disks)}, where a tuple belongs. A "
                "tuple of one needs a comma, as in `(5,)`, and an empty peg is `()`.",
                "missing-comma",
            )
    return answer


def is_state(expected: State, look: str, *likely: Likely) -> Check:
    return equals(expected, look, *likely, read=with_tuples)


def as_truth(result: Any) -> Any:
    """`stack and ...` gives the empty stack where it means False."""
    return False if result in ((), []) else result


def moves_two_disks_to_b(answer: Any) -> None:
    start, goal = state("21", "", ""), state("", "21", "")
    moves = read_game(answer, start)
    if walk(start, moves).tower == "C":
        raise Wrong("The tower ends on C, and this time it should end on B.", "wrong-target")
    look = "Where should disk 1 wait, so that disk 2 can go straight to B?"
    judge_game(moves, start, goal, 3, look)


EXERCISES = [
    Exercise(
        id="read-a-state",
        lesson=LESSON,
        title="Write a state",
        kind="compute",
        points=1,
        minutes=2,
        name="after_three",
        check=is_state(
            state("3", "", "21"),
            "Write down the state after each move in turn. Which disk is on top each time?",
            Likely(
                "top-first",
                state("3", "", "12"),
                "The disks are on the right pegs, but a peg's tuple starts at the bottom.",
            ),
            Likely("one-move-short", state("3", "1", "2"), "That is the state after two moves."),
        ),
        hints=(
            "Which disk is on top of A at the start?",
            'After the first move, the state is `{"A": (3, 2), "B": (1,), "C": ()}`.',
        ),
        solution='after_three = {"A": (3,), "B": (), "C": (2, 1)}',
        reasoning="Disk 1 waits on B while disk 2 goes to C, then lands on top of it. "
        "The top disk comes last in its tuple.",
    ),
    Exercise(
        id="stack-predict",
        lesson=LESSON,
        title="Two stacks",
        kind="predict",
        points=1,
        minutes=2,
        name="right_at_end",
        check=equals(
            [1, 2, 3],
            "Write down both lists after each line. `pop` and `append` both work at the end.",
            Likely(
                "order-kept",
                [3, 2, 1],
                "That is the order that `left` had. But which disk is the first to leave `left`, "
                "and where in `right` does it end up?",
            ),
            Likely(
                "pops-the-front",
                [2, 1, 3],
                "That would be so if `pop` took the first item. It takes the last.",
            ),
        ),
        hints=(
            "Which item does `left.pop()` take first?",
            "After the first two moves, `left` is `[3]` and `right` is `[1, 2]`.",
        ),
        solution="right_at_end = [1, 2, 3]",
        reasoning="The last item on is the first one off, so moving a stack one item at a time "
        "turns it upside down. In the puzzle that is illegal, which is why it needs a third peg.",
    ),
    Exercise(
        id="top-disk",
        lesson=LESSON,
        title="The top disk",
        kind="write",
        points=2,
        minutes=3,
        name="top_disk",
        check=returns(
            top_disk,
            [(each, peg) for each in STATES for peg in "ABC"],
            look="Which end of the tuple is the top, and what if the tuple is empty?",
            likely=[
                Likely(
                    "bottom-disk",
                    lambda state, peg: state[peg][0] if state[peg] else None,
                    "That is the bottom disk. A peg's tuple lists the bottom first.",
                )
            ],
            tips=[
                Tip(
                    EMPTY_PEG,
                    error="index out of range",
                    arguments=lambda state, peg: not state[peg],
                )
            ],
            forbid="top_disk",
        ),
        hints=(
            "How do you get one peg's tuple out of the state?",
            "`state[peg]` is the tuple. Its last item is the top, but an empty one has no items.",
            "If the tuple's length is 0, return `None`. Otherwise return its item at index `-1`.",
        ),
        solution="""
            def top_disk(state, peg):
                disks = state[peg]
                if len(disks) == 0:
                    return None
                return disks[-1]
        """,
        reasoning="Dealing with the empty peg first makes it safe to ask for the last item.",
    ),
    Exercise(
        id="legal-move",
        lesson=LESSON,
        title="Is this move legal?",
        kind="write",
        points=4,
        minutes=7,
        name="is_legal",
        check=parts(
            {
                "moves that involve an empty peg": returns(
                    legal,
                    [(s, a, b) for s, a, b in MOVES if not (s[a] and s[b])],
                    look="Is there a disk to take? Is there anything for it to land on?",
                    keeps_arguments=True,
                    tips=[
                        Tip(
                            EMPTY_PEG,
                            error="index out of range",
                            arguments=lambda state, a, b: not (state[a] and state[b]),
                        ),
                        Tip(NO_DISK, error="not supported between .*NoneType", code=("top_disk",)),
                    ],
                    read=as_truth,
                ),
                "moves between pegs that hold disks": returns(
                    legal,
                    [(s, a, b) for s, a, b in MOVES if s[a] and s[b]],
                    look="Which two disks would touch, and which of them must be the smaller?",
                    keeps_arguments=True,
                    likely=[
                        Likely(
                            "backwards",
                            lambda s, a, b: s[a][-1] > s[b][-1],
                            "Your comparison is the wrong way round. Disk 1 is the smallest.",
                        ),
                        Likely(
                            "same-peg",
                            lambda s, a, b: s[a][-1] <= s[b][-1],
                            "A disk has to go to a different peg.",
                        ),
                        Likely(
                            "bottom-disk",
                            lambda s, a, b: s[a][0] < s[b][0],
                            "You compare the bottom disks. The top one is last in its tuple.",
                        ),
                    ],
                ),
            }
        ),
        hints=(
            "In which cases can you answer without comparing any disks?",
            "`top_disk` gives `None` for an empty peg. An empty source is never legal. "
            "After that, an empty target always is.",
            "Use one `if` for each of those. Then return whether the source's top disk is "
            "smaller than the target's.",
        ),
        solution="""
            def is_legal(state, source, target):
                moving = top_disk(state, source)
                below = top_disk(state, target)
                if moving is None:
                    return False
                if below is None:
                    return True
                return moving < below
        """,
        reasoning="Once the empty pegs are dealt with, only the two top disks matter. A move to "
        "the same peg needs no test of its own, since no disk is smaller than itself.",
    ),
    Exercise(
        id="fix-make-move",
        lesson=LESSON,
        title="The vanishing disk",
        kind="fix",
        points=2,
        minutes=4,
        name="make_move",
        check=returns(
            lambda state, source, target: after(state, Move(None, source, target)),
            [move for move in MOVES if legal(*move)],
            look="Compare the pegs one by one. Which disk left the source, and which arrived?",
            keeps_arguments=True,
        ),
        hints=(
            "Run it on the example. Which peg comes out wrong?",
            "`[1:]` drops a tuple's first item. Is that the disk that moves?",
            "A slice can count from the end, as an index can: a stop of `-1` leaves out the last.",
        ),
        solution="""
            def make_move(state, source, target):
                new_state = dict(state)  # a copy
                disk = state[source][-1]
                new_state[source] = state[source][:-1]
                new_state[target] = state[target] + (disk,)
                return new_state
        """,
        reasoning="`[1:]` dropped the bottom disk, and the source has to lose its top one. "
        "With one disk on the peg the two are the same, which is how such a bug can hide.",
    ),
    Exercise(
        id="two-disks-by-hand",
        lesson=LESSON,
        title="A different target",
        kind="compute",
        points=1,
        minutes=2,
        name="moves_to_b",
        check=judged(moves_two_disks_to_b),
        hints=(
            "Disk 2 has to go to B. Where must disk 1 be when it does?",
            "It takes three moves, and disk 1 makes the first and the last.",
        ),
        solution='moves_to_b = [("A", "C"), ("A", "B"), ("C", "B")]',
        reasoning="It is the solution for peg C, with B and C trading places. "
        "Disk 1 always waits on the peg that is neither the start nor the end.",
    ),
    Exercise(
        id="largest-disk-moment",
        lesson=LESSON,
        title="The big moment",
        kind="predict",
        points=2,
        minutes=2,
        name="just_before",
        check=is_state(
            state("4", "321", ""),
            "What may be on top of disk 4? What may be on the peg where it lands?",
            Likely(
                "tower-on-target",
                state("4", "", "321"),
                "Disk 4 is free to leave, but what would it land on?",
            ),
            Likely("after-the-move", state("", "321", "4"), "That is just after the move."),
            Likely(
                "top-first",
                state("4", "123", ""),
                "The disks are on the right pegs, but a peg's tuple starts at the bottom.",
            ),
        ),
        hints=(
            "Could any other disk be on A at that moment? Could any be on C?",
            "Disks 1, 2 and 3 must be somewhere, and they must obey the rule about size.",
        ),
        solution='just_before = {"A": (4,), "B": (3, 2, 1), "C": ()}',
        reasoning="The three smaller disks form a whole tower on B. So on the way to solving "
        "four disks, you have to solve three.",
    ),
    Exercise(
        id="only-one-way",
        lesson=LESSON,
        title="Why only one?",
        kind="explain",
        points=2,
        minutes=3,
        name="why_one_state",
        check=prose(),
        hints=(
            "Which rule keeps the other disks off A? Which keeps them off C?",
            "Once you know which peg they are on, in how many orders can they stand there?",
        ),
        solution='''
            why_one_state = """Only a top disk can move, so no other disk is on A. The largest
            disk can't land on a smaller one, so no other disk is on C. That leaves B for all
            the rest, and there they can stand in only one order, largest at the bottom."""
        ''',
        reasoning="A full answer rules out A, rules out C, and says that the order on B is forced.",
    ),
]
