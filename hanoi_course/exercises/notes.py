"""How hints, solutions and progress look in a notebook."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from recursion_tutor.feedback.source_view import PLAIN, code_html
from recursion_tutor.feedback.verdict import LOOKS, Status, Verdict, paragraphs
from recursion_tutor.wording import counted

STATES: dict[Status, str] = {
    "untried": "to do",
    "wrong": "not right yet",
    "crashed": "crashed",
    "right": "solved",
    "unmarked": "answered",
    "unclear": "could not be checked",
}


@dataclass(frozen=True, repr=False)
class Checked(Verdict):
    """A verdict as `check` shows it. Its folded hints need no kernel, so they work when saved."""

    exercise: str = field(default="", compare=False, kw_only=True)
    hints: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    def _repr_mimebundle_(self, **options: object) -> Any:
        """The metadata says, in a saved notebook, what the check found."""
        metadata = {"hanoi_kit": {"exercise": self.exercise, "status": self.status}}
        return super()._repr_mimebundle_(**options), metadata

    def _repr_html_(self) -> str:
        return self.html() + self._folds()

    def _folds(self) -> str:
        """Each hint holds the next, so they open one at a time."""
        html = ""
        for number, text in reversed(list(enumerate(self.hints, start=1))):
            html = (
                '<details style="margin-top: 6px"><summary style="cursor: pointer">'
                f"Hint {number} of {len(self.hints)}</summary>{paragraphs(text)}{html}</details>"
            )
        style = "max-width: 760px; padding: 0 20px; line-height: 1.5"
        return html and f'<div class="hanoi-hints" style="{style}">{html}</div>'


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a solution. `code` is the source of a cell that passes."""

    heading: str
    message: str
    code: str = ""

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.heading, self.code, self.message]))

    def _repr_html_(self) -> str:
        code = code_html(self.code) if self.code else ""
        return _box(self.heading, code + paragraphs(self.message))


class Row(NamedTuple):
    """Where a learner stands on one exercise."""

    id: str
    title: str
    status: Status
    earned: float | None  # None for prose, which only a person can mark
    points: float
    has_hidden: bool = False  # whether marking tries more cases than the check

    def cells(self) -> tuple[str, str, str, str]:
        by_hand = f"{self.points:g}, marked by a person"
        points = by_hand if self.earned is None else _out_of(self.earned, self.points)
        if self.has_hidden and self.status == "right":
            return self.title, self.id, "passes the visible cases", f"up to {points}"
        return self.title, self.id, STATES[self.status], points


@dataclass(frozen=True, repr=False)
class Progress:
    """What is solved, and what is left."""

    rows: list[Row]
    advice: str = ""

    @property
    def done(self) -> int:
        return sum(row.status in ("right", "unmarked") for row in self.rows)

    @property
    def heading(self) -> str:
        earned = sum(row.earned or 0 for row in self.rows)
        checked = sum(row.points for row in self.rows if row.earned is not None)
        written = sum(row.points for row in self.rows if row.earned is None)
        limit = "up to " if any(row.has_hidden and row.earned for row in self.rows) else ""
        return (
            f"{self.done} of {counted(len(self.rows), 'exercise')} done, "
            f"{limit}{round(earned, 2):g} of {counted(checked, 'point')}"
        ) + (f" (a person marks {written:g} more, for writing)" if written else "")

    def __repr__(self) -> str:
        rows = (" | ".join(row.cells()) for row in self.rows)
        return "\n".join(filter(None, [self.heading, self.advice, *rows]))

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
        table += f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return _box(self.heading, (self.advice and paragraphs(self.advice)) + table)


@dataclass(frozen=True, repr=False)
class CourseMap:
    """How much of each notebook is done, by its path without .ipynb."""

    lessons: dict[str, Progress]
    link: str = "{}.ipynb"  # a notebook's address, with {} for its path

    @property
    def heading(self) -> str:
        done = sum(each.done for each in self.lessons.values())
        count = sum(len(each.rows) for each in self.lessons.values())
        return f"{done} of {counted(count, 'exercise')} done in the whole course"

    def __repr__(self) -> str:
        lines = (
            f"{_title(name)} | {_out_of(each.done, len(each.rows))}"
            for name, each in self.lessons.items()
        )
        return "\n".join([self.heading, *lines])

    def _repr_html_(self) -> str:
        tiles = "".join(_tile(name, each, self.link) for name, each in self.lessons.items())
        return _box(self.heading, f"<div>{tiles}</div>")


def _title(lesson: str) -> str:
    """A notebook's name, for reading.

    >>> _title("10_beyond_hanoi"), _title("practice/lists")
    ('10. Beyond Hanoi', 'Practice: lists')
    """
    number, _, name = lesson.partition("_")
    if not number.isdigit():
        return lesson.replace("/", ": ").capitalize()
    return f"{int(number)}. {name.replace('_', ' ').capitalize().replace('hanoi', 'Hanoi')}"


def _tile(lesson: str, progress: Progress, address: str) -> str:
    done, count = progress.done, len(progress.rows)
    sign = '<span aria-hidden="true">✓</span> ' if done == count else ""
    link = escape(address.format(lesson))
    bar = f"height: 6px; width: {done / count:.0%}; background-color: rgb({LOOKS['right'][3]})"
    return (
        '<div style="display: inline-block; width: 220px; margin: 8px 16px 2px 0">'
        f'<span style="float: right">{sign}{done} of {count}</span>'
        f'<a href="{link}" style="text-decoration: underline; color: inherit">'
        f"{escape(_title(lesson))}</a>"
        f'<div style="background-color: rgba(128, 128, 128, 0.25)"><div style="{bar}"></div></div>'
        "</div>"
    )


def _out_of(earned: float, points: float) -> str:
    return f"{round(earned, 2):g} of {points:g}"


def _box(heading: str, body: str) -> str:
    return (
        '<div role="status" style="border: 1px solid rgba(128, 128, 128, 0.6); padding: 8px 14px; '
        'border-radius: 4px; max-width: 760px; line-height: 1.5; overflow-wrap: break-word">'
        f"<strong>{escape(heading)}</strong>{body}</div>"
    )
