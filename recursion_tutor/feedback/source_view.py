"""What a verdict shows: the learner's source with a line marked, and the tree of calls."""

import ast
import linecache
from collections.abc import Callable
from html import escape
from typing import NotRequired, TypedDict

from recursion_tutor.diagnosis.finding import Finding
from recursion_tutor.running.source_lines import SourceLine

MAX_LINES = 22
MAX_WIDTH = 160
MAX_HANG = 16  # or a deeply indented line would have no room left on a phone
LETTER = 0.6  # the width of a monospace letter, in em
ORANGE, GREEN = "230, 159, 0", "0, 158, 115"
# A sign and words for each, so that colour is never the only signal.
MARKS = {
    "right": ("✓", "right", f"rgba({GREEN}, 0.16)"),
    "blamed": ("✗", "the call to look at", f"rgba({ORANGE}, 0.3)"),
    "spoiled": ("~", "wrong because of it", "transparent"),
    "unjudged": ("·", "", "transparent"),
}
RAN, GUESS = "rgba(128, 128, 128, 0.12)", f"rgba({ORANGE}, 0.14)"
GUESS_KEY = "· ran in that call &nbsp; ? a place to start"
PLAIN = "background-color: transparent; color: inherit; white-space: pre-wrap"
ROW = "white-space: pre-wrap; padding: 0 8px; overflow-wrap: anywhere"
PANEL = (
    "flex: 1 1 auto; min-width: 0; font: 13px/1.55 var(--jp-code-font-family, monospace); "
    "border: 1px solid rgba(128, 128, 128, 0.5); border-radius: 4px; padding: 6px 0"
)


class Exhibit(TypedDict):
    """Plain data, which can travel as JSON."""

    source: list[tuple[int, str]]  # numbered lines
    marked: int | None
    guessed_among: NotRequired[list[int]]  # the lines that ran, if the marked one is only a guess
    tree: list[tuple[int, str, str, str]]  # depth, call, result, a key of MARKS


def exhibit_of(finding: Finding) -> Exhibit | None:
    source = _source_around(finding.line) if finding.line else []
    tree = [(depth, call, result, str(mark)) for depth, call, result, mark in finding.tree]
    marked = finding.line.line if finding.line else None
    exhibit: Exhibit = {"source": source, "marked": marked, "tree": tree}
    if marked and not finding.certain:
        exhibit["guessed_among"] = sorted({marked, *finding.lines_run})
    return exhibit if source or tree else None


def _source_around(place: SourceLine) -> list[tuple[int, str]]:
    """The whole function that holds a line, or as much of it as there is room for."""
    lines = linecache.getlines(place.file)
    first = last = place.line
    try:
        for node in ast.walk(ast.parse("".join(lines))):
            if isinstance(node, ast.FunctionDef) and node.lineno <= first <= (node.end_lineno or 0):
                first, last = node.lineno, node.end_lineno or last
                break
    except (SyntaxError, ValueError):  # such as a cell with a magic in it
        first, last = max(1, first - 5), last + 5
    first = max(first, min(place.line - MAX_LINES // 2, last - MAX_LINES + 1))
    shown = enumerate(lines[first - 1 : min(last, first + MAX_LINES - 1)], first)
    return [(number, text.rstrip().expandtabs(4)[:MAX_WIDTH]) for number, text in shown]


def _hanging_indent(line: str, before: int = 0, margin: float = 0) -> str:
    """A style that makes a long line go on further in than it began. Widths are in letters."""
    hang = before + min(len(line) - len(line.lstrip()), MAX_HANG) + 2
    return f"padding-left: {LETTER * (margin + hang):.1f}em; text-indent: -{LETTER * hang:.1f}em"


def code_html(code: str, as_text: Callable[[str], str] = escape) -> str:
    """Code as a block whose long lines wrap without hiding its indentation."""
    lines = "".join(
        f'<span style="display: block; {_hanging_indent(line)}">{as_text(line)}</span>'
        for line in code.splitlines(keepends=True)
    )
    return f'<pre style="margin: 8px 0 0; {PLAIN}">{lines}</pre>'


def exhibit_html(exhibit: Exhibit, as_text: Callable[[str], str]) -> str:
    """Side by side where there is room. `as_text` escapes the learner's text."""
    source, tree, ran = "", "", exhibit.get("guessed_among", [])
    for number, text in exhibit["source"]:
        sign, tag, colour = ("·", "span", RAN) if number in ran else (" ", "span", "transparent")
        if number == exhibit["marked"]:
            sign, tag, colour = ("?", "mark", GUESS) if ran else ("▶", "mark", MARKS["blamed"][2])
        row = f"{sign}{int(number):>3}  {as_text(text)}"
        style = f"display: block; color: inherit; background-color: {colour}; {ROW}; "
        style += _hanging_indent(text, before=6, margin=1)
        source += f'<{tag} style="{style}">{row}</{tag}>'
    if source and ran:
        source += f'<i style="display: block; font-family: sans-serif; {ROW}">{GUESS_KEY}</i>'
    for depth, call, result, mark in exhibit["tree"]:
        sign, words, colour = MARKS[mark]
        row = f"{sign} {as_text(call)}" + (f" → {as_text(result)}" if result else "")
        row += f'<i style="font-family: sans-serif">  {words}</i>' if words else ""
        style = f"background-color: {colour}; {ROW}; "
        style += _hanging_indent("", margin=1 + 2.3 * int(depth))
        tree += f'<div role="listitem" aria-level="{int(depth) + 1}" style="{style}">{row}</div>'
    panels = [("group", "Your code", source), ("list", "The calls that it made", tree)]
    shown = "".join(
        f'<div role="{role}" aria-label="{label}" style="{PANEL}">{rows}</div>'
        for role, label, rows in panels
        if rows
    )
    layout = "display: flex; flex-wrap: wrap; align-items: flex-start; gap: 8px; margin-top: 8px"
    return f'<div style="{layout}">{shown}</div>'
