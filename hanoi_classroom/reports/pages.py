"""The feedback pages and the class report. Each is one file that fetches nothing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from html import escape
from statistics import mean, median
from typing import TYPE_CHECKING

from hanoi_classroom.csv_files import number
from hanoi_classroom.intake.assignment import Assignment
from hanoi_classroom.marked_answer import MarkedAnswer
from hanoi_classroom.reports.folder import FEEDBACK, REPORT, signature
from hanoi_classroom.reports.grade_rows import GradeRow, signed
from hanoi_classroom.reports.questions import question
from recursion_tutor.feedback.verdict import paragraphs
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from jinja2 import Environment

MAX_MISTAKES = 12  # in the report
MAX_EXAMPLE = 600  # characters of the explanation beside each


@dataclass
class MistakeCounts:
    """How often each mistake was made in each exercise, with one example of it."""

    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    def count(self, answers: dict[str, MarkedAnswer]) -> None:
        for id, answer in answers.items():
            if answer.mistake:
                self.mistakes[id, answer.mistake] += 1
                self.examples.setdefault((id, answer.mistake), answer.message[:MAX_EXAMPLE])


@dataclass(frozen=True)
class ExerciseScores:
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


def feedback(assignment: Assignment, row: GradeRow, answers: dict[str, MarkedAnswer]) -> bytes:
    return _page("feedback.html", row.page, assignment, row=row, answers=answers)


def report(assignment: Assignment, rows: list[GradeRow], counts: MistakeCounts) -> bytes:
    by_exercise = {
        id: ExerciseScores(
            [score for each in rows if (score := each.scores[id]) is not None],
            worth,
            sum(id in each.waiting for each in rows),
        )
        for id, worth in assignment.points.items()
    }
    marked = [each for each in rows if each.total is not None]
    ranked = sorted(counts.mistakes, key=lambda key: (-counts.mistakes[key], key))[:MAX_MISTAKES]
    return _page(
        "report.html",
        REPORT,
        assignment,
        rows=rows,
        marked=len(marked),
        sandboxes=Counter(each.sandbox for each in rows if each.sandbox),
        totals=[each.total for each in marked if each.is_complete],
        by_exercise=by_exercise,
        mistakes=[(*key, counts.mistakes[key], counts.examples[key]) for key in ranked],
    )


def with_code(escaped: str) -> str:
    """HTML text, with what stands in backticks as code."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escaped))  # Markup would escape the tags


@cache
def prompt_html(markdown: str) -> str:
    """A prompt's paragraphs, code and bold type. Any other Markdown is shown as it was typed."""
    html = ""
    for at, part in enumerate(re.split(r"(?m)^```.*\n?", escape(markdown))):
        if at % 2:
            html += f"<pre>{part}</pre>"
            continue
        for text in filter(str.strip, part.split("\n\n")):
            text = re.sub(r"\n(?=[-*|] |\d+\. )", "<br>", text.strip())
            text = re.sub(r"(?<!\S)\*\*(\w[^*`]*)\*\*", r"<strong>\1</strong>", text)
            html += f"<p>{with_code(text)}</p>"
    return html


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
    helpers = (
        counted,
        mean,
        median,
        number,
        paragraphs,
        prompt_html,
        question,
        signature,
        signed,
        with_code,
    )
    templates.filters |= {each.__name__: each for each in helpers}
    templates.globals["folder"] = FEEDBACK
    return templates
