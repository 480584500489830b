"""What each LMS's module provides."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_classroom.csv_files import Row
from hanoi_classroom.intake.inbox import File


@dataclass(frozen=True)
class Sender:
    """What a file's name says."""

    id: str
    name: str = ""
    namesake_id: str = ""  # tells apart two senders with one id
    attempt: tuple[int, ...] = ()  # later attempts sort higher
    title_and_id: str = ""  # Blackboard's TITLE_USERNAME, if where the two meet was guessed
    late: bool = False
    anonymous: bool = False
    receipt: bool = False  # the LMS wrote this file, not the student
    feedback_name: str = ""  # what the feedback page must be called in a zip for the LMS


@dataclass(frozen=True)
class RosterEntry:
    """One person on a roster."""

    name: str
    ids: tuple[str, ...]  # one for each column of ids; in an export, the LMS's own comes first
    row: Row = field(default_factory=list)  # as the LMS exported it
    teams: tuple[str, ...] = ()  # the cells that may name their team
    is_real: bool = True  # false for the student that Canvas makes up for previews


@dataclass(frozen=True)
class UploadForm:
    """How to make a file that the LMS imports from the rows of its export."""

    top: list[Row]  # the heading, and any rows that follow it
    line: Callable[[Row, str], Row]  # from a student's row and their mark
    column: int | None  # of the marks in the export, if they are there already
    maximum: float | None


@dataclass(frozen=True)
class Gradebook:
    """A gradebook as the LMS exported it."""

    heading: Row
    entries: list[RosterEntry]
    # From a title and the points possible. Raises ValueError if the LMS could not import it.
    upload_form: Callable[[str, float], UploadForm]


@dataclass(frozen=True)
class Lms:
    name: str
    senders: Callable[[list[File]], dict[str, Sender]]  # by path, for the files that it named
    export: Callable[[list[Row]], Gradebook | None]  # None if these rows are not its export
    names_only: bool = False  # whether its files hold no id that its export has
    numbers_teams: bool = False  # whether a team's number can also be somebody's id
    group_advice: str = ""  # how the others in a group get their marks


def from_heading(rows: list[Row], is_heading: Callable[[Row], bool]) -> list[Row]:
    """The heading and the rows below it, cut to the heading's width. Empty if there is none."""
    for at, heading in enumerate(rows[:30]):
        if is_heading(heading):
            body = [row for row in rows[at + 1 :] if row != heading]
            width = max(i + 1 for i, cell in enumerate(heading) if cell)
            return [row[:width] for row in [heading, *body]]
    return []


def find_column(heading: Row, title: str, form: re.Pattern[str]) -> int | None:
    """Where the marks of this title are. `form` finds the title in a heading."""
    titles = {i: found["title"] for i, cell in enumerate(heading) if (found := form.match(cell))}
    wanted = title.casefold().strip()
    fitting = [i for i in titles if wanted in (titles[i].casefold(), heading[i].casefold())]
    if len(fitting) > 1:
        choices = " or ".join(repr(heading[i]) for i in fitting)
        raise ValueError(f"Several columns are called {title!r}. Give --column {choices}.")
    return fitting[0] if fitting else None
