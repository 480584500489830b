"""Backtracking: a maze and the queens."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from hanoi_course.exercises.blocks import (
    equals,
    fields,
    outline,
    prose,
    returns,
    satisfies,
)
from recursion_tutor.exercises.exercise import Exercise, Likely, Wrong, shown
from recursion_tutor.exercises.tips import Tip
from recursion_tutor.values.equality import equal

LESSON = "14_backtracking"

MAZES = [
    ["SE"],
    ["S#E"],
    ["S.E"],
    ["S.", ".E"],
    ["S.E", ".##"],
    ["S..", "..E"],
    ["S..", ".#.", "..E"],
    ["S..", "...", "..E"],
    ["S..#", ".#..", "...E"],
]
BOARDS = [  # a size, and the queens that are already placed
    *((n, []) for n in (1, 2, 3, 4)),
    *((4, queens) for queens in ([1, 3, 0, 2], [1, 3, 0], [0, 2], [0], [2])),
    *[(5, []), (5, [3]), (6, []), (6, [0]), (6, [4])],
]


def routes(maze: list[str], path: list[tuple[int, int]]) -> int:
    free = {(r, c) for r, line in enumerate(maze) for c, each in enumerate(line) if each != "#"}
    jumps = any(abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1 for a, b in pairwise(path))
    if jumps or len(free & set(path)) < len(path) or any(maze[r][c] == "E" for r, c in path[:-1]):
        raise ValueError("A path goes step by step, over different free squares, up to the exit.")
    row, column = path[-1]
    if maze[row][column] == "E":
        return 1
    beside = {(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)}
    return sum(routes(maze, [*path, square]) for square in (beside & free) - set(path))


def attacks(queens: list[int]) -> list[tuple[int, int]]:
    """The pairs of rows whose queens attack each other."""
    pairs = combinations(range(len(queens)), 2)
    return [(a, b) for a, b in pairs if abs(queens[a] - queens[b]) in (0, b - a)]


def finishes(n: int, queens: list[int]) -> Iterator[list[int]]:
    if len(queens) > n or attacks(queens) or not set(queens) <= set(range(n)):
        raise ValueError("No right search comes to this board.")
    if len(queens) == n:
        yield queens
    else:
        for board in ([*queens, column] for column in range(n)):
            if not attacks(board):
                yield from finishes(n, board)


def is_a_full_board(result: Any, n: int, queens: list[int]) -> None:
    is_possible = next(finishes(n, queens), None) is not None
    if result is None or result is False:
        if is_possible:
            raise Wrong("This board can be finished.", "gives-up")
        if result is False:
            raise Wrong("For a board that can't be finished, return `None`.", "false-for-none")
        return
    if not is_possible:
        raise Wrong(
            "This board can't be finished, so it should return `None`. Is each new queen safe, "
            "and does every dead end take back the queen that led to it?",
            "no-way",
        )
    is_list = isinstance(result, list | tuple) and all(each in range(n) for each in result)
    if not is_list or len(result) != n:
        look = " Is a queen taken back even when she leads to a full board?"
        is_short = is_list and len(result) < n
        raise Wrong(
            f"It should return a list with one column for each row.{look if is_short else ''}",
            "not-full",
        )
    if list(result[: len(queens)]) != queens:
        raise Wrong(f"The queens at {shown(queens)} should stay where they are.", "moves-queens")
    if pairs := attacks(list(result)):
        raise Wrong(
            f"The queens in rows {pairs[0][0]} and {pairs[0][1]} attack each other.", "attack"
        )


def are_all_boards(result: Any, n: int, queens: list[int]) -> None:
    wanted = list(finishes(n, queens))
    boards = list(result) if isinstance(result, set) else result
    if not equal(boards, wanted, tuple_as_list=True, any_order=True):
        look = (
            "That is a list of boards, even when there is only one."
            if isinstance(result, list) and any(isinstance(each, int) for each in result)
            else "Is each choice undone before the next?"
        )
        raise Wrong(f"It should return {shown(wanted)}. {look}")


REACH = """
def reach(goal, steps):
    if sum(steps) >= goal:
        return sum(steps) == goal
    for step in [3, 2, 4]:
        steps.append(step)
        if reach(goal, steps):
            return True
        steps.pop()
    return False
"""

EXERCISES = [
    Exercise(
        id="forgotten-undo",
        lesson=LESSON,
        title="No way back",
        kind="predict",
        points=2,
        minutes=3,
        name="without_undo",
        check=equals(
            [(0, 0), (1, 0), (0, 1), (0, 2)],
            "It tries down first. Write down each square that is added. Is any taken off?",
            Likely(
                "return-undoes",
                [(0, 0), (0, 1), (0, 2)],
                "That is what `escape` returns. A return ends a frame, but does it change a list "
                "that all the frames share?",
            ),
            Likely(
                "dead-end-ends-all",
                [(0, 0), (1, 0)],
                "The dead end ends only one call. The first call's loop has another square to try.",
            ),
        ),
        hints=(
            "Which square is tried first? What is in `path` when that call returns `None`?",
            "There is one list, and nothing is ever taken off it. The first call goes on to the "
            "next square in its loop.",
        ),
        solution="without_undo = [(0, 0), (1, 0), (0, 1), (0, 2)]",
        reasoning="Every frame has its own name `path`, but they all name one list. The dead end "
        "at (1, 0) stays in it, so the path jumps from there to (0, 1).",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="maze-routes",
        lesson=LESSON,
        title="Count the routes",
        kind="order",
        points=3,
        minutes=4,
        name="count_routes",
        check=returns(
            routes,
            [(maze, [(0, 0)]) for maze in MAZES],
            recursion=True,
            look="Is every square tried, and taken off again before the next?",
        ),
        hints=(
            "Which three lines are choose, explore and undo? Which line would cut the loop short?",
            "The base case comes first. Then start the total, loop, and return the total.",
        ),
        solution="""
            def count_routes(maze, path):
                if at_exit(maze, path):
                    return 1
                total = 0
                for square in open_neighbours(maze, path):
                    path.append(square)
                    total = total + count_routes(maze, path)
                    path.pop()
                return total
        """,
        reasoning="To count, you undo every choice, even one that led out. The square must be "
        "free again, since another route may pass through it.",
        misconception="nothing-after-call",
    ),
    Exercise(
        id="trace-reach",
        lesson=LESSON,
        title="There and back",
        kind="trace",
        points=4,
        minutes=6,
        name="reach_calls",
        check=outline(REACH, (4, [])),
        hints=(
            "The first line is `reach(4, [])`. Which step does its loop choose first? Does "
            "that call stop at once, or run a loop of its own?",
            "A call that gets `False` back undoes its step, and tries the next. A call that"
            " gets `True` back returns at once, and tries no more.",
        ),
        solution='''
            reach_calls = """
            reach(4, []) -> True
                reach(4, [3]) -> False
                    reach(4, [3, 3]) -> False
                    reach(4, [3, 2]) -> False
                    reach(4, [3, 4]) -> False
                reach(4, [2]) -> True
                    reach(4, [2, 3]) -> False
                    reach(4, [2, 2]) -> True
            """
        ''',
        reasoning="Every choice after a 3 overshoots, so that call is a dead end, and the 3 is "
        "undone. The first `True` is then handed back one frame at a time. A single "
        "step of 4 would do, but the search stops before it gets there.",
        misconception="lost-return",
    ),
    Exercise(
        id="first-dead-end",
        lesson=LESSON,
        title="Stuck",
        kind="predict",
        points=1,
        minutes=2,
        name="stuck_at",
        check=equals(
            [0, 2],
            "Draw a board of 4 by 4. In each row, take the leftmost square that no queen attacks.",
            *(
                Likely("forgets-diagonals", queens, "Queens attack along both diagonals too.")
                for queens in ([0, 1, 2, 3], [0, 2, 1], [0, 2, 1, 3], [0, 2, 3])
            ),
            Likely("looks-ahead", [1, 3, 0, 2], "That is a solution, but `hasty` starts at 0."),
            Likely("counts-from-one", [1, 3], "Columns are counted from 0."),
        ),
        hints=(
            "The first queen goes in column 0. Which is the first safe column of the next row?",
            "With two queens placed, test each square of the third row against both of them.",
        ),
        solution="stuck_at = [0, 2]",
        reasoning="In row 2, columns 0 and 2 are taken, and the second queen attacks 1 and 3. "
        "Both choices were safe when they were made, and the mistake shows only later.",
    ),
    Exercise(
        id="place-queens",
        lesson=LESSON,
        title="Place the queens",
        kind="write",
        points=5,
        minutes=9,
        name="place_queens",
        check=satisfies(
            is_a_full_board,
            BOARDS,
            recursion=True,
            tips=[
                Tip(
                    "Each call needs `n` and a list. `queens.append(column)` changes the "
                    "list and gives `None`, so it needs a line of its own.",
                    error="NoneType",
                    code=("append",),
                )
            ],
        ),
        hints=(
            "In the maze, a choice was a square, and the goal was the exit. What are they here?",
            "Loop over the safe columns. If the smaller call finds a board, you are done. If it "
            "returns `None`, take your queen back and let the loop go on.",
            "With `n` queens placed, return `queens`. Otherwise, for each safe column: append it, "
            "call, return the result unless it is `None`, and pop. After the loop, return `None`.",
        ),
        solution="""
            def place_queens(n, queens):
                if len(queens) == n:
                    return queens
                for column in safe_columns(n, queens):
                    queens.append(column)
                    found = place_queens(n, queens)
                    if found is not None:
                        return found
                    queens.pop()
                return None
        """,
        reasoning="It is `escape` with other choices and another goal. Only after the loop, when "
        "every column has failed, can a call say that there is no way.",
        misconception="lost-return",
    ),
    Exercise(
        id="fix-all-queens",
        lesson=LESSON,
        title="The vanishing queens",
        kind="fix",
        points=3,
        minutes=4,
        name="all_queens",
        check=satisfies(are_all_boards, BOARDS, recursion=True),
        hints=(
            "How many lists of queens does the whole search make? What is in it at the end?",
            "The base case hands back the shared list itself, which the undo then empties. "
            "`list(queens)` makes a copy.",
        ),
        solution="""
            def all_queens(n, queens):
                if len(queens) == n:
                    return [list(queens)]
                boards = []
                for column in safe_columns(n, queens):
                    queens.append(column)
                    boards = boards + all_queens(n, queens)
                    queens.pop()
                return boards
        """,
        reasoning="Both boards were the one shared list, and the search went on to undo every "
        "choice in it. To keep a result while the search goes on, copy it.",
    ),
    Exercise(
        id="what-pruning-saves",
        lesson=LESSON,
        title="What pruning saves",
        kind="compute",
        points=2,
        minutes=4,
        name="boards_tried",
        check=fields(
            pruned=equals(
                153,
                "Run `explore_search(all_queens, 6, [])`, and read its last step.",
                Likely("first-only", 32, "That search stops at the first solution. Find them all."),
                Likely("solutions", 4, "That is the number of solutions. Count the calls."),
            ),
            unpruned=equals(
                55_987,
                "The first level has 1 call. How many times as many has each level after it?",
                Likely("last-level", 6**6, "That is the last level. Add the levels above it."),
                Likely("forgets-own-call", 55_986, "Close. The call on the empty board counts."),
                Likely("one-short", 9_331, "There are seven levels: from 0 queens up to 6."),
            ),
        ),
        hints=(
            "With no pruning, how many calls are made with 1 queen placed? And with 2?",
            "Add up `6**row` for each `row` from 0 to 6. For the pruned search, go to the last "
            "step of `explore_search(all_queens, 6, [])`.",
        ),
        solution="""
            every_level = [1, 6, 6**2, 6**3, 6**4, 6**5, 6**6]
            boards_tried = {"pruned": 153, "unpruned": sum(every_level)}
        """,
        reasoning="Refusing one square in the second row saves that call and the 1,554 below it. "
        "The nearer the top a cut is made, the more it saves.",
    ),
    Exercise(
        id="why-undo",
        lesson=LESSON,
        title="No undo needed",
        kind="explain",
        points=2,
        minutes=3,
        name="undo_reply",
        check=prose(),
        hints=(
            "After `queens + [column]`, what is in `queens`? And after `queens.append(column)`?",
            "Count the lists that each version makes.",
        ),
        solution='''
            undo_reply = """
            queens + [column] makes a new list for the smaller call and leaves this call's list
            as it was, so there is nothing to undo. With append, all the calls share one list,
            and a choice stays in it until somebody takes it off. The price of the first way is
            a copy of the list for every call.
            """
        ''',
        reasoning="A good answer says that `+` makes a new list while `append` changes a shared "
        "one, and names the copying as the cost.",
        misconception="one-set-of-variables",
    ),
]
