"""Without recursion: two rules that take turns."""

from typing import Any

from hanoi_course.exercises.blocks import (
    all_of,
    equals,
    fields,
    judged,
    prose,
)
from hanoi_course.exercises.list_history import MovesDisks
from hanoi_course.exercises.solver_exercises import Solves
from recursion_tutor.exercises.exercise import Exercise, Likely
from recursion_tutor.exercises.tips import Tip

LESSON = "05_without_recursion"

STAYS = Likely("stays-put", "A", "Disk 1 starts on A, so its first move takes it off A.")


def lists_other_moves(answer: Any) -> None:
    """One move is the whole list, so a bare pair or triple says the same."""
    moves = answer if isinstance(answer, list | tuple | set) else [answer]
    if any(isinstance(part, str) and len(part) == 1 for part in moves):
        moves = [moves]
    equals(
        {("C", "A")},
        "Look at the top disks of A and C. Which of them can move, and where to?",
        Likely("larger-on-smaller", {("A", "C")}, "That puts disk 4 on top of disk 2."),
        Likely("both-ways", {("A", "C"), ("C", "A")}, "One of those puts disk 4 on disk 2."),
        Likely("onto-disk-one", {("C", "A"), ("C", "B")}, "Can any disk go on top of disk 1?"),
        Likely(
            "moves-disk-one",
            {("C", "A"), ("B", "A"), ("B", "C")},
            "Those are all legal, but two of them move disk 1.",
        ),
    ).require([move[-2:] if isinstance(move, list | tuple) else move for move in moves])


EXERCISES = [
    Exercise(
        id="first-landing",
        lesson=LESSON,
        title="The first landing",
        kind="predict",
        points=1,
        minutes=2,
        name="first_landing",
        check=fields(
            one=equals("C", "With one disk there is one move. Where must it go?", STAYS),
            two=equals("B", "Disk 2 needs C. Where can disk 1 wait?", STAYS),
            nine=equals("C", "Write down the pegs for 1, 2, 3 and 4 disks, and go on.", STAYS),
        ),
        hints=(
            "Can you solve 1 disk and 2 disks in your head?",
            "Each extra disk swaps the answer. Is 9 like 3, or like 4?",
        ),
        solution='first_landing = {"one": "C", "two": "B", "nine": "C"}',
        reasoning="Each first call swaps the spare and the target, so each extra disk swaps the "
        "first landing. It is the target when n is odd, and the spare when n is even.",
    ),
    Exercise(
        id="other-moves",
        lesson=LESSON,
        title="Leave disk 1 alone",
        kind="compute",
        points=1,
        minutes=2,
        name="other_moves",
        check=judged(lists_other_moves),
        hints=(
            "Which disks are on top? Can anything land on B?",
            "Only A and C are left. Try the move between them in each direction.",
        ),
        solution='other_moves = [("C", "A")]',
        reasoning="Nothing can land on disk 1, which leaves A and C. Disk 2 fits on disk 4, and "
        "disk 4 doesn't fit on disk 2, so the list has one move.",
    ),
    Exercise(
        id="alternating-solver",
        lesson=LESSON,
        title="The alternating solver",
        kind="write",
        points=4,
        minutes=12,
        name="alternate",
        check=all_of(
            Solves(
                recursion=False,
                tips=[
                    Tip(
                        "It tried to take a disk from an empty peg. Does it keep track "
                        "of where disk 1 is? And does it try rule 2 after the tower has arrived?",
                        error="pop from empty list",
                    )
                ],
            ),
            MovesDisks(),
        ),
        hints=(
            "What must your loop remember from one turn to the next? How can it tell that the "
            "tower has arrived?",
            "Keep the peg of disk 1 in a variable. The other two pegs are one and two steps "
            "clockwise from it. The very last move is disk 1's, with no forced move after it.",
            "While `stacks[target]` has fewer than n disks: yield `move_top` for disk 1, and "
            "update its peg. Then, if the tower is still not whole, yield `move_between` for the "
            "other two pegs.",
        ),
        solution="""
            def alternate(n, source, spare, target):
                clockwise = triangle(n, source, spare, target)
                stacks = new_stacks(n, source, spare, target)
                here = source  # where disk 1 is
                while len(stacks[target]) < n:
                    yield move_top(stacks, here, clockwise[here])
                    here = clockwise[here]
                    if len(stacks[target]) < n:
                        ahead = clockwise[here]
                        yield move_between(stacks, ahead, clockwise[ahead])
        """,
        reasoning="Each trip round the loop makes one move by each rule. Disk 1 makes the last "
        "move, so the loop has to look again before rule 2: by then the other two pegs are empty.",
    ),
    Exercise(
        id="wrong-way-round",
        lesson=LESSON,
        title="The wrong way round",
        kind="explain",
        points=2,
        minutes=4,
        name="wrong_way_round",
        check=prose(),
        hints=(
            "Try it with 2 disks. Where does the tower end up?",
            "Suppose that somebody swapped the labels on B and C. What would the game look like?",
        ),
        solution='''
            wrong_way_round = """
            Every move is legal, and after 63 moves the whole tower stands on B instead of C.
            Going round the other way is the same as swapping the names of B and C, so the
            player is making the shortest solution to a puzzle whose target is B.
            """
        ''',
        reasoning="A good answer says that no move is illegal, that the tower ends on B, and that "
        "the direction only decides which peg is the target.",
    ),
    Exercise(
        id="fix-three-pairs",
        lesson=LESSON,
        title="Three pairs of pegs",
        kind="fix",
        points=2,
        minutes=5,
        name="three_pairs",
        check=Solves(recursion=False),
        hints=(
            "Where does the tower end with 1, 2, 3 and 4 disks?",
            "The first pair settles where disk 1 first lands. That depends on whether n is odd.",
            "When n is odd, let the spare and the target trade places in the list of pairs.",
        ),
        solution="""
            def three_pairs(n, source, spare, target):
                stacks = {source: list(range(n, 0, -1)), spare: [], target: []}
                if n % 2 == 0:
                    pairs = [(source, spare), (source, target), (spare, target)]
                else:
                    pairs = [(source, target), (source, spare), (spare, target)]
                for step in range(2**n - 1):
                    one, other = pairs[step % 3]
                    yield move_between(stacks, one, other)
        """,
        reasoning="The order of the pairs sets the way that disk 1 goes round. With an odd number "
        "of disks it must go to the target first, so the spare and the target trade places.",
    ),
]
