"""A run of moves, frame by frame: as a strip, or as an animation."""

import os
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from hanoi_kit.formulas import move_count
from hanoi_kit.limits import check_disks
from hanoi_kit.plots.paths import move_between, states_along
from hanoi_kit.plots.peg_layout import describe
from hanoi_kit.plots.pegs import Panel, draw_panels, side_by_side
from hanoi_kit.rules import State, replay
from hanoi_kit.solvers import solve_recursive
from recursion_tutor.figures.picture import new_picture, pixels
from recursion_tutor.files import write_new
from recursion_tutor.wording import counted

MAX_FRAMES = 16


def _frame(states: list[State], k: int) -> Panel:
    move = move_between(states[k - 1], states[k]) if k else None
    title = f"{k}. Disk {move.disk}: {move.source} → {move.target}" if move else "Start"
    return Panel(title, states[k], move)


def plot_frames(n: int, *, path: Iterable[Any] | None = None, start: State | None = None) -> Figure:
    """Draw the solution, or another path, move by move. Of a long one, draw the two ends.

    `path` is a list of states, or of moves from the state `start`, by default a tower on A.
    To keep the picture, call `.savefig("name.png")` on the result.
    """
    n = check_disks(n, 10, "To see one state of a taller tower, use plot_pegs(state_at(n, k)).")
    if path is None:
        path = solve_recursive(n) if start is None else []
    states = states_along(n, path, start)
    count = len(states)
    roomy = n > 4 or len(states[0]) > 3 or 4 < count <= 12
    columns = min(count, 2 if n > 7 or len(states[0]) > 4 else 3 if roomy else 4)
    panels: list[Panel | str]
    if count <= MAX_FRAMES:
        panels = [_frame(states, k) for k in range(count)]
    else:
        head, tail = {2: (3, 2), 3: (6, 5), 4: (8, 7)}[columns]  # with the gap, they fill the rows
        panels = [_frame(states, k) for k in range(head)]
        panels.append(f"… {count - head - tail:,} more moves …")
        panels += [_frame(states, k) for k in range(count - tail, count)]
    alt = (
        f"{counted(count - 1, 'move')}, frame by frame, with the moved disk outlined. "
        f"At the start: {describe(states[0])} At the end: {describe(states[-1])}"
    )
    picture = new_picture(min(9.2, 3.4 * columns), 1, alt)
    draw_panels(picture, panels, columns)
    return picture


def save_gif(n: int, path: str | os.PathLike[str]) -> Path:
    """Save the solution as an animated GIF. A different file of that name is left alone."""
    n = check_disks(n, 7, "A longer animation would run for minutes: try explore(n).")
    states = replay(n, solve_recursive(n))
    first, *rest = (pixels(side_by_side([_frame(states, k)], ""), 240) for k in range(len(states)))
    pauses = [1200] + [700 if n < 5 else 300] * move_count(n)  # in milliseconds
    pauses[-1] = 2000
    gif = BytesIO()
    first.save(gif, "gif", save_all=True, append_images=rest, duration=pauses, loop=0)
    return write_new(Path(path).expanduser(), gif.getvalue())
