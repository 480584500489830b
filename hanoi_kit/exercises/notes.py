"""How hints, solutions and progress look in a notebook."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from hanoi_kit.feedback.verdict import LOOKS, PLAIN, Status, paragraphs
from hanoi_kit.wording import counted

STATES: dict[Status, str] = {
    "untried": "to do",
    "wrong": "not right yet",
    "crashed": "crashed",
    "right": "solved",
    "unmarked": "answered",
    "unclear": "could not be checked",
}


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a solution. `code` is the source of a cell that passes."""

    heading: str
    message: str
    code: str = ""

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.heading, self.code, self.message]))

    def _repr_html_(self) -> str:
        code = f'<pre style="margin: 8px 0; {PLAIN}">{escape(self.code)}</pre>' if self.code else ""
        return _box(self.heading, code + paragraphs(self.message))


class Row(NamedTuple):
    """Where a learner stands on one exercise."""

    id: str
    title: str
    status: Status
    earned: float | None  # None for prose, which only a person can mark
    points: float

    def cells(self) -> tuple[str, str, str, str]:
        points = "not scored here" if self.earned is None else _out_of(self.earned, self.points)
        return self.title, self.id, STATES[self.status], points


@dataclass(frozen=True, repr=False)
class Progress:
    """What is solved, and what is left."""

    rows: list[Row]

    @property
    def heading(self) -> str:
        done = sum(row.status in ("right", "unmarked") for row in self.rows)
        earned = sum(row.earned or 0 for row in self.rows)
        possible = sum(row.points for row in self.rows if row.earned is not None)
        return (
            f"{done} of {counted(len(self.rows), 'exercise')} done, "
            f"{round(earned, 2):g} of {counted(possible, 'point')}"
        )

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(" | ".join(row.cells()) for row in self.rows)])

    def _repr_html_(self) -> str:
        # A row's own background overrides Jupyter's stripes, which are faint in the dark theme.
        row_style = 'style="background-color: transparent"'
        cell_style = 'style="text-align: left; padding: 3px 18px 3px 0"'
        names = "Exercise", "Id", "Status", "Points"
        head = "".join(f'<th scope="col" {cell_style}>{name}</th>' for name in names)
        body = ""
        for row in self.rows:
            title, id, state, points = map(escape, row.cells())
            sign = f'<span aria-hidden="true">{LOOKS[row.status][0]}</span>'
            cells = title, f'<code style="{PLAIN}">{id}</code>', f"{sign} {state}", points
            body += f"<tr {row_style}>{''.join(f'<td {cell_style}>{c}</td>' for c in cells)}</tr>"
        table = '<table style="margin: 4px 0 0; font-size: inherit; table-layout: auto">'
        return _box(
            self.heading, f"{table}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


def _out_of(earned: float, points: float) -> str:
    return f"{round(earned, 2):g} of {points:g}"


def _box(heading: str, body: str) -> str:
    return (
        '<div role="status" style="border: 1px solid rgba(128, 128, 128, 0.6); padding: 8px 14px; '
        'border-radius: 4px; max-width: 760px; line-height: 1.5; overflow-wrap: break-word">'
        f"<strong>{escape(heading)}</strong>{body}</div>"
    )
