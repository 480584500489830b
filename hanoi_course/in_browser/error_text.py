"""A short traceback: only the learner's own lines, numbered as in their cells."""

import linecache
from traceback import TracebackException, walk_tb

from hanoi_course.jupyter.tracebacks import folded
from recursion_tutor.running.source_lines import is_learners
from recursion_tutor.wording import counted

OUT_OF_STACK = (
    "RecursionError: maximum recursion depth exceeded\n"
    "A browser allows only a few hundred levels where they pass through a built-in, such as "
    "sum or map, or a method such as __repr__."
)


def error_text(error: BaseException, cell_file: str) -> str:
    short, skipped = folded(error.__traceback__)
    lines = []
    for frame, line in walk_tb(short):
        if is_learners(frame):
            lines += _place(frame.f_code.co_filename, line, frame.f_code.co_name, cell_file)
    if skipped and lines:
        lines.append(f"[... skipping {counted(skipped, 'similar frame')} above]")
    return "\n".join([*lines, _last_lines(error, cell_file)])


def _place(file: str, line: int, function: str, cell_file: str) -> list[str]:
    cell = "this cell" if file == cell_file else "another cell" if "<cell" in file else file
    inside = "" if function == "<module>" else f", in {function}"
    return [f"Line {line} of {cell}{inside}:", f"    {linecache.getline(file, line).strip()}"]


def _last_lines(error: BaseException, cell_file: str) -> str:
    if isinstance(error, RecursionError) and str(error).startswith("Stack overflow"):
        return OUT_OF_STACK
    # With the traceback, Python can offer the name that was meant.
    text = "".join(TracebackException.from_exception(error, limit=0).format_exception_only())
    if isinstance(error, SyntaxError):
        place = f'  File "{cell_file}", line {error.lineno}'
        text = text.replace(place, f"Line {error.lineno} of this cell:")
    return text.rstrip()
