"""Checks as plain text, for an assignment that is run as a script."""

import ast
import inspect
import linecache
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import fill, indent
from types import TracebackType
from typing import Any

import hanoi_kit
from hanoi_course.exercises import learner
from hanoi_course.exercises.catalog import find
from hanoi_course.exercises.notes import Note, Progress
from hanoi_course.jupyter.cell_history import CellRun, runs
from recursion_tutor.feedback.source_view import MARKS, Exhibit
from recursion_tutor.feedback.verdict import LOOKS, Verdict

WIDTH = 79
PICTURES = "plot_", "explore", "play", "scrub", "trace", "save_gif"  # how their names begin
PLAIN_SIGNS = str.maketrans(
    {
        "→": "->",
        "…": "...",
        "−": "-",
        "×": "x",
        "·": "-",
        "≤": "<=",
        "✓": "(right)",
        "✗": "(look here)",
    }
)
WITHOUT_CELLS = {
    ", run that cell, then run this check again": ", then run this file again",
    " If you have written your own, run its cell again.": "",
    "Run this again for another hint.": "Add the same line again for another hint.",
}


def print_checks() -> None:
    """Have `check`, `hint` and `progress` print, and the script carry on after an error.

    Call it before importing them.
    """
    # The set-up imports the pictures, and few scripts use one. Loading them takes seconds.
    late = {
        name: partial(_call, name)
        for name in hanoi_kit.__all__
        if name.startswith(PICTURES) and name not in vars(hanoi_kit)
    }
    hint, solution = _printing(learner.hint), _printing(learner.solution)
    vars(hanoi_kit).update(late, check=_check, progress=_progress, hint=hint, solution=solution)
    sys.excepthook = _carry_on


def _note_what_has_run() -> None:
    """Some checks read how the answer was written, as marking will."""
    for frame, line in traceback.walk_stack(inspect.currentframe()):
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            source = "".join(linecache.getlines(frame.f_code.co_filename))
            if so_far := [each for each in ast.parse(source).body if each.lineno <= line]:
                runs.append(CellRun("script", source, so_far))
            return


def _call(name: str, /, *arguments: Any, **options: Any) -> Any:
    return hanoi_kit.__getattr__(name)(*arguments, **options)


def _check(id: str, answer: Any) -> Verdict:
    _note_what_has_run()
    verdict = learner.check(id, answer)
    parts = [_wrapped(f"{LOOKS[verdict.status][1]}. {verdict.message}")]
    parts += [*(_exhibit(verdict.exhibit) if verdict.exhibit else []), verdict.details]
    parts.append(getattr(verdict.picture, "text", ""))
    body = indent("\n\n".join(filter(None, parts)), "    ")
    _say(f"{f'--- {find(id).title} ({id}) ':-<{WIDTH}}\n{body}")
    return verdict


def _exhibit(exhibit: Exhibit) -> list[str]:
    is_guess = "guessed_among" in exhibit
    signs = {exhibit["marked"]: "?" if is_guess else ">"}
    source = [f"{signs.get(number, ' ')}{number:>4}  {text}" for number, text in exhibit["source"]]
    if source and is_guess:
        source.append("(? is a place to start)")
    tree = [
        f"{'    ' * depth}{call}{result and f' -> {result}'}"
        + (f"  ({words})" if (words := MARKS[mark][1]) else "")
        for depth, call, result, mark in exhibit["tree"]
    ]
    return ["\n".join(source), "\n".join(tree)]


def _progress(*, course: bool = False) -> None:
    _note_what_has_run()
    found = learner.progress(course=course)
    if not isinstance(found, Progress):
        return _say(repr(found))
    rows = [row.cells()[1:] for row in found.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    advice = found.advice and "This counts only the checks that ran."
    _say("\n".join(filter(None, ["=" * WIDTH, _wrapped(found.heading), advice, *lines])))


def _printing(function: Callable[[str], Note]) -> Callable[[str], None]:
    def show(id: str) -> None:
        note = function(id)
        _say(repr(replace(note, heading=f"{note.heading} ({id})", message=_wrapped(note.message))))

    return show


def _wrapped(text: str) -> str:
    for words, instead in WITHOUT_CELLS.items():
        text = text.replace(words, instead)
    wrap = partial(fill, width=WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrap, text.translate(PLAIN_SIGNS).split("\n")))


def _say(text: str) -> None:
    """A Windows code page lacks most signs, and printing one there would be an error."""
    encoding = sys.stdout.encoding or "utf-8"
    plain = text.translate(PLAIN_SIGNS).encode(encoding, "backslashreplace").decode(encoding)
    print(plain.rstrip(), end="\n\n", flush=True)


def _carry_on(kind: type[BaseException], error: BaseException, top: TracebackType | None) -> None:
    """Report the statement that failed, and run those after it, as marking does."""
    file = top.tb_frame.f_code.co_filename if top else ""
    if not (top and isinstance(error, Exception) and (lines := linecache.getlines(file))):
        return sys.__excepthook__(kind, error, top)
    _report(error, top)
    for statement in ast.parse("".join(lines)).body:
        if statement.lineno > top.tb_lineno:
            try:
                exec(compile(ast.Module([statement], []), file, "exec"), top.tb_frame.f_globals)
            except Exception as later:
                _report(later, later.__traceback__ and later.__traceback__.tb_next)


def _report(error: Exception, top: TracebackType | None) -> None:
    where = f"Line {top.tb_lineno}" if top else "A line"
    parts = traceback.format_exception(type(error), error, top, chain=False)
    text = "".join(parts if len(parts) < 10 else [*parts[:5], "  ...\n", *parts[-2:]])
    _say(f"{f'--- {where} failed, and was skipped ':-<{WIDTH}}\n{indent(text, '    ')}")
