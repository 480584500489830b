"""The feedback pages and the class report. Each is one file that fetches nothing."""

from collections import Counter
from dataclasses import dataclass, field, replace
from html import escape
from importlib import import_module
from statistics import mean, median
from urllib.parse import quote

from hanoi_kit.classroom.intake.assignment import Assignment
from hanoi_kit.classroom.marking.manual import Mark
from hanoi_kit.classroom.marking.results import REASONS, Result
from hanoi_kit.classroom.reports.folder import FEEDBACK, REPORT, signature
from hanoi_kit.classroom.tables import number
from hanoi_kit.exercises.catalog import find
from hanoi_kit.feedback.verdict import Verdict, paragraphs
from hanoi_kit.wording import counted

MAX_MISTAKES = 12  # in the report
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; color: CanvasText; background: Canvas; margin: 0 }
main { max-width: 794px; margin: auto; padding: 16px 20px 60px; overflow-wrap: anywhere }
h1 { margin-bottom: 0; line-height: 1.2 } h2 { margin: 1.8em 0 0.5em; font-size: 1.25em }
h2 small { font-weight: normal; white-space: nowrap; margin-left: 0.5em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: 5px 10px; border-bottom: 1px solid #8885 }
th { min-width: 6em } tbody th { font-weight: normal } td p:first-child { margin-top: 0 !important }
.figure { text-align: right; white-space: nowrap; min-width: 0 }
.code { counter-reset: line; white-space: pre-wrap; background: #8882; padding: 10px 12px }
.code span::before {
  counter-increment: line; content: counter(line); display: inline-block; width: 2.5em; opacity: .7
}
blockquote { margin: 1em 0; padding: 4px 14px; border-left: 3px solid #888; white-space: pre-wrap }
@media (prefers-color-scheme: dark) { a { color: #8ecbff } }
"""


@dataclass(frozen=True)
class Record:
    """One row of the marks."""

    id: str
    name: str
    scores: dict[str, float | None]
    notes: list[str]
    page: str
    ran: bool  # whether there was a notebook to run

    @property
    def total(self) -> float | None:
        given = [score for score in self.scores.values() if score is not None]
        return sum(given) if given else None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass
class Tally:
    """How often each mistake was made in each exercise, with one example of it."""

    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: dict[tuple[str, str], str] = field(default_factory=dict)

    def count(self, results: dict[str, Result]) -> None:
        for id, result in results.items():
            verdict = result.verdict
            if verdict.status in ("wrong", "crashed"):
                key = id, verdict.mistake or "other"
                self.mistakes[key] += 1
                # The least, not the first, so that the order of marking changes nothing.
                self.examples[key] = min(verdict.message, self.examples.get(key, verdict.message))


def trouble(result: Result) -> str | None:
    """A few words on an answer that never got as far as its check."""
    kind = result.verdict.mistake or ""
    return (
        f"the code {REASONS[kind]}"
        if kind in REASONS
        else {"syntax-error": "a syntax error"}.get(kind)
    )


def load_plots() -> None:
    import_module("hanoi_kit.classroom.reports.chart")


def feedback(
    assignment: Assignment,
    record: Record,
    results: dict[str, Result],
    marks: dict[str, Mark | None],
) -> bytes:
    possible = number(sum(assignment.points.values()))
    so_far = " so far" if None in record.scores.values() else ""
    total = (
        f"{number(record.total)} of {possible} points{so_far}" if record.total is not None else ""
    )
    body = [f"<p>Feedback for {escape(record.label)}: <strong>{total or 'no mark'}</strong></p>"]
    if record.notes:
        body.append(f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in record.notes)}</ul>")
    for id, worth in assignment.points.items():
        result, mark, score = results.get(id), marks[id], record.scores[id]
        earned = "not marked, out" if score is None else number(score)
        title = escape(find(id).title)
        body.append(f"<h2>{title} <small>{earned} of {number(worth)}</small></h2>")
        if result and result.text:
            body.append(f"<blockquote>{escape(result.text.strip())}</blockquote>")
        elif result:
            body += [*map(_code, result.code), _verdict(result.verdict)]
        if mark and (mark.comment or mark.points is not None):
            body.append(
                f"<p><strong>Marked by your instructor.</strong> {escape(mark.comment)}</p>"
            )
    return _page(record.page, assignment.title, body)


def _verdict(verdict: Verdict) -> str:
    try:
        return verdict.html()
    except Exception:  # a picture made of a student's own peg names must not stop the class
        return replace(verdict, picture=None).html()


def _code(source: str) -> str:
    lines = "\n".join(f"<span>{escape(line)}</span>" for line in source.rstrip().split("\n"))
    return f'<pre class="code">{lines}</pre>'


def report(assignment: Assignment, records: list[Record], tally: Tally) -> bytes:
    from hanoi_kit.classroom.reports.chart import score_chart

    totals = [each.total for each in records if each.total is not None]
    summary = f"Class report: {len(totals)} of {counted(len(records), 'student')} have marks."
    if totals:
        summary += (
            f" Out of {number(sum(assignment.points.values()))} points, the mean is "
            f"{number(mean(totals))} and the median is {number(median(totals))}."
        )
    scores = {
        id: [score for each in records if (score := each.scores[id]) is not None]
        for id in assignment.points
    }
    body = [
        f"<p>{summary}</p><h2>Scores by exercise</h2>",
        score_chart(scores, assignment.points).html(),
        _exercises(scores, assignment.points),
        f"<h2>Commonest mistakes</h2>{_mistakes(tally)}",
        f"<h2>Students</h2>{_students(records)}",
    ]
    return _page(REPORT, assignment.title, body)


def _exercises(scores: dict[str, list[float]], points: dict[str, float]) -> str:
    rows = [
        [
            f"{escape(find(id).title)} (<code>{id}</code>)",
            str(len(given)),
            number(mean(given)) if given else "none yet",
            number(points[id]),
        ]
        for id, given in scores.items()
    ]
    return _table(["Exercise", "Marked", "Mean", "Out of"], rows, figures=(1, 2, 3))


def _mistakes(tally: Tally) -> str:
    ranked = sorted(tally.mistakes, key=lambda key: (-tally.mistakes[key], key))[:MAX_MISTAKES]
    rows = [
        [
            f"<code>{id}</code>",
            str(tally.mistakes[id, kind]),
            f"<strong>{escape(kind)}</strong>{paragraphs(tally.examples[id, kind][:600])}",
        ]
        for id, kind in ranked
    ]
    heading = ["Exercise", "Students", "Mistake, and what one of them was told"]
    return _table(heading, rows, figures=(1,)) if rows else "<p>No answer was wrong.</p>"


def _students(records: list[Record]) -> str:
    rows = [
        [
            f'<a href="{FEEDBACK}/{quote(each.page)}">{escape(each.label)}</a>',
            "none" if each.total is None else number(each.total),
            escape(" ".join(each.notes)),
        ]
        for each in records
    ]
    return _table(["Student", "Total", "Notes"], rows, figures=(1,))


def _table(heading: list[str], rows: list[list[str]], figures: tuple[int, ...]) -> str:
    """Cells are HTML. Each row's first is its heading, and `figures` stand to the right."""

    def line(cells: list[str], top: bool) -> str:
        html = ""
        for i, cell in enumerate(cells):
            tag = "th" if top or not i else "td"
            scope = f' scope="{"col" if top else "row"}"' if tag == "th" else ""
            align = ' class="figure"' if i in figures else ""
            html += f"<{tag}{scope}{align}>{cell}</{tag}>"
        return f"<tr>{html}</tr>\n"

    body = "".join(line(row, False) for row in rows)
    return f"<table><thead>{line(heading, True)}</thead><tbody>{body}</tbody></table>"


def _page(name: str, title: str, body: list[str]) -> bytes:
    head = (
        f'<meta charset="utf-8">{signature(name)}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}: {escape(name.removesuffix('.html'))}</title>"
        f"<style>{STYLE}</style>"
    )
    main = "\n".join([f"<h1>{escape(title)}</h1>", *body])
    html = f'<html lang="en"><head>{head}</head><body><main>{main}</main></body></html>'
    return f"<!doctype html>\n{html}\n".encode(errors="replace")
