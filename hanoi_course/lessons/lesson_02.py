"""Recursion: from a countdown to the solver."""

from contextlib import suppress
from typing import Any

import hanoi_kit  # whose `read_moves` is slow to load, and so is loaded on first use
from hanoi_course.exercises.blocks import (
    BAD_JOIN,
    drawn,
    equals,
    is_count,
    only,
    prints,
    prose,
    returns,
    satisfies,
)
from hanoi_course.exercises.solver_exercises import Solves
from hanoi_kit.rules import Move
from hanoi_kit.solvers import solve_recursive
from recursion_tutor.exercises.exercise import Exercise, Likely, Wrong
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.exercises.typed_text import as_meant

LESSON = "02_recursion"

# For each of the seven moves of three disks, the step that it belongs to.
STEPS = [
    *["The first step clears the two smaller disks out of the way. Which peg should they go to?"]
    * 3,
    "With the smaller disks out of the way, which disk moves, and where to?",
    *["The last step brings the two smaller disks back on top. Which peg are they on by then?"] * 3,
]


def as_pairs(answer: Any) -> Any:
    """The moves may also be written out as they are printed."""
    with suppress(TypeError, ValueError):
        text = "\n".join(answer) if isinstance(answer, list | tuple) else answer
        return [(source, target) for _, source, target in hanoi_kit.read_moves(text)] or answer
    return answer


def moves_three_disks(lines: list[str], *pegs: str) -> None:
    text = f"`three_disks{pegs}`"
    try:
        moves = hanoi_kit.read_moves("\n".join(lines))
    except ValueError as error:
        message = f"{text} printed something that can't be read. {error}"
        raise Wrong(message, status="unclear") from None
    if not (problem := first_difference(moves, list(solve_recursive(3, *pegs)))):
        return
    if pegs == ("A", "B", "C"):
        raise Wrong(f"{text} {problem[0]}. {problem[1]}")
    raise Wrong(
        f"It works from A to C, but {text} {problem[0]}. Is a peg's name written where "
        "`source`, `spare` or `target` belongs?",
        "fixed-peg",
    )


def first_difference(moves: list[Move], wanted: list[Move]) -> tuple[str, str] | None:
    """What went wrong first, and where to look."""
    for i, (move, right) in enumerate(zip(moves, wanted, strict=False)):
        if as_meant(move._replace(disk=move.disk or right.disk), right) != list(right):
            return f"printed `{move}` as move {i + 1}, where `{right}` is needed", STEPS[i]
    if len(moves) == len(wanted):
        return None
    look = STEPS[len(moves)] if len(moves) < len(wanted) else "What runs after the last step?"
    return f"printed {len(moves)} moves, and three disks need {len(wanted)}", look


EXERCISES = [
    Exercise(
        id="count-up-order",
        lesson=LESSON,
        title="Count up",
        kind="order",
        points=2,
        minutes=3,
        name="count_up",
        check=prints(
            only(is_count, lambda n: range(1, n + 1)),
            [0, 1, 2, 3, *drawn(lambda dice: (dice.randint(4, 20),), 5)],
            recursion=True,
            look="What has to be printed before `n` is, and which line can print all of that?",
            likely=[
                Likely(
                    "prints-before-call",
                    lambda n: range(n, 0, -1),
                    "It counts down, because each call prints before its smaller call has run. "
                    "A line can come after a recursive call, and it runs when that call finishes.",
                ),
                Likely(
                    "base-case-late",
                    lambda n: range(n, -1, -1),
                    "Something is printed before the base case gets its chance to return.",
                ),
            ],
        ),
        hints=(
            "Counting up to 3 contains a smaller job of the same kind. What is it?",
            "To count up to 3, first count up to 2, and then say 3.",
            "The base case comes first, then the smaller call, then the `print`.",
        ),
        solution="""
            def count_up(n):
                if n == 0:
                    return
                count_up(n - 1)
                print(n)
        """,
        reasoning="Each call waits for its smaller call, and prints afterwards. The base case "
        "ends only its own call: the waiting ones carry on, the smallest first.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="sum-to",
        lesson=LESSON,
        title="Add up to n",
        kind="write",
        points=2,
        minutes=3,
        name="sum_to",
        check=returns(
            only(is_count, lambda n: n * (n + 1) // 2),
            [0, 1, 2, 3, 4, *drawn(lambda dice: (dice.randint(5, 40),), 8)],
            recursion=True,
            look="If you were handed the sum up to `n - 1`, what would you add to it?",
            likely=[
                Likely(
                    "base-value",
                    lambda n: n * (n + 1) // 2 + 1,
                    "Every result is 1 too large. What is the sum of no numbers at all?",
                ),
                Likely(
                    "adds-one",
                    lambda n: n,
                    "Each call should add its own `n` to what the smaller call returns.",
                ),
                Likely(
                    "no-smaller-call",
                    lambda n: max(2 * n - 1, 0),
                    "`n - 1` is one number. You need the whole sum up to `n - 1`.",
                ),
            ],
        ),
        hints=(
            "The sum up to 99 is 4,950. What is the sum up to 100?",
            "The sum up to `n` is `n` plus the sum up to `n - 1`. Which function finds that?",
        ),
        solution="""
            def sum_to(n):
                if n == 0:
                    return 0
                return n + sum_to(n - 1)
        """,
        reasoning="The smaller call adds up everything below `n`, so one addition finishes it.",
    ),
    Exercise(
        id="who-is-source",
        lesson=LESSON,
        title="Who is the source?",
        kind="predict",
        points=1,
        minutes=2,
        name="predicted_moves",
        check=equals(
            [("B", "C"), ("B", "A"), ("C", "A")],
            "Match the arguments to `source, spare, target` by position, then follow the comments.",
            Likely(
                "source-is-a",
                [("A", "B"), ("A", "C"), ("B", "C")],
                "Those are the moves from A to C. `source` is not another name for peg A: "
                "it is whatever the call gives as its first argument.",
            ),
            Likely(
                "target-second",
                [("B", "A"), ("B", "C"), ("A", "C")],
                "That tower ends on C. The order is source, spare, target: which peg comes last?",
            ),
            read=as_pairs,
        ),
        hints=(
            "In this call, which peg is `source`, which is `spare` and which is `target`?",
            "The three moves are source to spare, source to target, and spare to target.",
        ),
        solution='predicted_moves = [("B", "C"), ("B", "A"), ("C", "A")]',
        reasoning="Here the source is B, the spare is C and the target is A. The roles belong to "
        "the call, not to the pegs.",
        misconception="source-is-a",
    ),
    Exercise(
        id="three-disks",
        lesson=LESSON,
        title="Three disks",
        kind="write",
        points=2,
        minutes=4,
        name="three_disks",
        check=satisfies(
            moves_three_disks,
            [tuple(pegs) for pegs in ("ABC", "BCA", "CAB", "XZY")],
            prints=True,
            own_words=True,
        ),
        hints=(
            "Where must disks 1 and 2 be when disk 3 moves?",
            "Move two disks to the spare, move disk 3, then move the two disks onto it.",
            'Read `two_disks(x, y, z)` as "from x, using y, to z". Your first call goes from '
            "`source` to `spare`, and your second from `spare` to `target`.",
        ),
        solution="""
            def three_disks(source, spare, target):
                two_disks(source, target, spare)
                print("Move disk 3 from", source, "to", target)
                two_disks(spare, source, target)
        """,
        reasoning="Disk 3 is larger than the others, so they can land on it as if it were the "
        "floor. That is why `two_disks` works here unchanged.",
    ),
    Exercise(
        id="recursive-solver",
        lesson=LESSON,
        title="The recursive solver",
        kind="write",
        points=5,
        minutes=8,
        name="hanoi",
        check=Solves(recursion=True),
        hints=(
            "Which tower needs no help? For any other, which smaller tower is in the way?",
            "Trust `hanoi(n - 1, ...)` to move the smaller tower between any two pegs. "
            "You need it twice: before disk `n` moves, and after.",
            "If `n` is 1, print its one move. Otherwise move `n - 1` disks from source to spare, "
            "print the move of disk `n`, and move `n - 1` disks from spare to target.",
        ),
        solution="""
            def hanoi(n, source, spare, target):
                if n == 1:
                    print("Move disk 1 from", source, "to", target)
                else:
                    hanoi(n - 1, source, target, spare)
                    print("Move disk", n, "from", source, "to", target)
                    hanoi(n - 1, spare, source, target)
        """,
        reasoning="The base case moves one disk. Any taller tower takes three steps: clear the "
        "way, move disk `n`, and bring the smaller tower back on top. A base case of 0 disks, "
        "with nothing to do, works as well.",
    ),
    Exercise(
        id="why-trust",
        lesson=LESSON,
        title="Not a circle",
        kind="explain",
        points=2,
        minutes=3,
        name="my_reply",
        check=prose(),
        hints=(
            "Does the call for 4 disks rely on a call for 4 disks?",
            "Follow what relies on what, all the way down. What does the last call rely on?",
        ),
        solution='''
            my_reply = """The call for 4 disks relies on 3, which relies on 2, which relies on 1.
            The call for 1 disk is the base case, and relies on nothing. So 1 works, which makes
            2 work, then 3, then 4: it is a ladder, not a circle."""
        ''',
        reasoning="A full answer says that each call relies only on a smaller one, and that the "
        "chain ends at a base case that is right by itself.",
    ),
    Exercise(
        id="return-the-moves",
        lesson=LESSON,
        title="A list of moves",
        kind="write",
        points=3,
        minutes=6,
        name="hanoi_moves",
        check=Solves(
            recursion=True,
            gives="list",
            tips=[
                Tip(
                    "`+` joins a list only to another list. Is every piece a list, "
                    "even your one move, and even what the base case returns?",
                    error=BAD_JOIN,
                )
            ],
        ),
        hints=(
            "Each smaller call now returns a list. What will you do with those two lists?",
            "A returned list is lost unless you keep it. Store each one in a variable.",
            "Return three lists joined by `+`: the first call's, a list that holds your own one "
            "move, and the second call's. The base case must return a list too.",
        ),
        solution="""
            def hanoi_moves(n, source, spare, target):
                if n == 1:
                    return [(source, target)]
                clear_the_way = hanoi_moves(n - 1, source, target, spare)
                back_on_top = hanoi_moves(n - 1, spare, source, target)
                return clear_the_way + [(source, target)] + back_on_top
        """,
        reasoning="A printed move reaches the screen from any call. A returned list reaches only "
        "the caller, so every call has to pass on what its smaller calls gave it.",
        misconception="lost-return",
    ),
    Exercise(
        id="yield-the-moves",
        lesson=LESSON,
        title="One move at a time",
        kind="write",
        points=2,
        minutes=4,
        name="each_move",
        check=Solves(recursion=True, gives="generator"),
        hints=(
            "Each smaller call is now a generator. Who will ask it for its moves?",
            "`yield` hands over one move of your own. `yield from` hands over all of a call's.",
            "If `n` is more than 0: `yield from` the call that clears the way, `yield` your own "
            "pair, and `yield from` the call that brings the smaller tower back on top.",
        ),
        solution="""
            def each_move(n, source, spare, target):
                if n > 0:
                    yield from each_move(n - 1, source, target, spare)
                    yield (source, target)
                    yield from each_move(n - 1, spare, source, target)
        """,
        reasoning="Like a returned list, a yielded move reaches only the caller, so every call "
        "passes its smaller calls' moves on. But no call keeps them, so a tall tower needs "
        "little memory.",
        misconception="lost-return",
    ),
]
