"""`play`: a board that goes on with its game when its cell is run again."""

from hanoi_course.jupyter import cell_history
from hanoi_kit.limits import whole_number
from hanoi_kit.sliders.board import Board

# The boards that a cell made when it last ran, by the cell and the number of disks.
_boards: dict[tuple[str, int], list[tuple[cell_history.CellRun, Board]]] = {}


def play(n: int = 3) -> Board:
    """A board with n disks to move by mouse or keyboard. Its `moves` are the game so far.

    Running its cell again, as after a page reload, goes on with an unfinished game.

    >>> play(2).moves
    []
    """
    n = whole_number(n, "n, the number of disks,", 1, 10, "Ten take over 1,000 moves.")
    board = Board(n)
    if cell_history.runs:
        run = cell_history.runs[-1]
        made = _boards.setdefault((run.id or run.source, n), [])
        if made and made[0][0] is not run:
            board.resume(made.pop(0)[1])
        made.append((run, board))
    return board
