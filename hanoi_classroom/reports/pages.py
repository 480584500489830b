"""The feedback pages and the class report. Each is one file that fetches nothing."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from statistics import mean, median
from typing import TYPE_CHECKING

from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.reports.folder import FEEDBACK, REPORT, signature
from hanoi_classroom.reports.store import Answer
from hanoi_classroom.reports.totals import Record, signed
from hanoi_classroom.tables import number
from recursion_tutor.feedback.verdict import paragraphs
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from jinja2 import Environment

MAX_MISTAKES = 12  # in the report


@dataclass
class Tally:
    """How often each mistake was made in each exercise, with one example of it."""

    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    def count(self, answers: dict[str, Answer]) -> None:
        for id, answer in answers.items():
            if answer.mistake:
                self.mistakes[id, answer.mistake] += 1
                self.examples.setdefault((id, answer.mistake), answer.message)


@dataclass(frozen=True)
class Spread:
    """How the class did in one exercise."""

    given: list[float]
    worth: float
    waiting: int

    @property
    def bands(self) -> dict[str, int]:
        full = sum(score >= self.worth for score in self.given)
        some = sum(0 < score < self.worth for score in self.given)
        none = len(self.given) - full - some
        return {"full": full, "some": some, "none": none, "waiting": self.waiting}


def feedback(assignment: Assignment, record: Record, answers: dict[str, Answer]) -> bytes:
    return _page("feedback.html", record.page, assignment, record=record, answers=answers)


def report(assignment: Assignment, records: list[Record], tally: Tally) -> bytes:
    spreads = {
        id: Spread(
            [score for each in records if (score := each.scores[id]) is not None],
            worth,
            sum(id in each.waiting for each in records),
        )
        for id, worth in assignment.points.items()
    }
    marked = [each for each in records if each.total is not None]
    ranked = sorted(tally.mistakes, key=lambda key: (-tally.mistakes[key], key))[:MAX_MISTAKES]
    return _page(
        "report.html",
        REPORT,
        assignment,
        records=records,
        marked=len(marked),
        totals=[each.total for each in marked if each.is_complete],
        spreads=spreads,
        mistakes=[(*key, tally.mistakes[key], tally.examples[key]) for key in ranked],
    )


def _page(template: str, name: str, assignment: Assignment, **values: object) -> bytes:
    values |= {"name": name, "assignment": assignment, "exercises": assignment.exercises}
    values["possible"] = sum(assignment.points.values())
    return _templates().get_template(template).render(values).encode(errors="replace")


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (counted, mean, median, number, paragraphs, signature, signed)
    templates.filters |= {each.__name__: each for each in helpers}
    templates.globals["folder"] = FEEDBACK
    return templates
