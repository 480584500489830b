"""What a search's board shows for a list of choices: queens, or a path through a maze."""

from itertools import combinations, pairwise
from typing import Any, NamedTuple

from hanoi_kit.limits import whole_number
from recursion_tutor.values.text import text_of

Board = int | list[str]  # a number of queens, or a maze
Square = tuple[int, int]  # a row and a column, counted from 0 at the top left

WIDEST = 12


class Marks(NamedTuple):
    chosen: list[Square]
    attacked: list[Square]  # in the row that the next queen goes in
    faults: list[tuple[Square, Square]]  # queens that attack each other, or a jump in the path


def check_board(board: Any) -> Board:
    if not isinstance(board, list | tuple):
        return whole_number(board, "The board is a maze or a number of queens, which", 1, WIDEST)
    is_grid = all(isinstance(row, str) and len(row) == len(board[0]) > 0 for row in board)
    if not (board and is_grid and max(len(board), len(board[0])) <= WIDEST):
        raise ValueError(
            f'A maze is a list of strings of one length, like ["S.#", "..E"], up to {WIDEST} '
            f"by {WIDEST}. This is {text_of(board)}."
        )
    return list(board)


def rows_of(board: Board) -> list[str]:
    """The board as text, with "#" for a dark square."""
    return (
        [(".#" * board)[r % 2 :][:board] for r in range(board)] if isinstance(board, int) else board
    )


def squares_of(board: Board, choices: list[Any]) -> list[Square]:
    """Where the choices are. A wrong function may choose something that is no square."""
    pairs = list(enumerate(choices[:board])) if isinstance(board, int) else choices
    pairs = [each for each in pairs if isinstance(each, tuple | list) and len(each) == 2]
    return [(int(r), int(c)) for r, c in pairs if isinstance(r, int) and isinstance(c, int)]


def marks_on(board: Board, squares: list[Square]) -> Marks:
    if not isinstance(board, int):
        jumps = [(a, b) for a, b in pairwise(squares) if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1]
        return Marks(squares, [], jumps)
    row = [(len(squares), column) for column in range(board)] if len(squares) < board else []
    attacked = [square for square in row if any(_in_line(square, queen) for queen in squares)]
    return Marks(squares, attacked, [(a, b) for a, b in combinations(squares, 2) if _in_line(a, b)])


def _in_line(a: Square, b: Square) -> bool:
    return a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def describe(board: Board, squares: list[Square]) -> str:
    places = ", ".join(map(str, squares)) or "no square"
    if isinstance(board, int):
        return f"A board of {board} by {board}, with queens on {places}."
    return f"A maze, with a path through {places}."
