"""Parses a cell that may hold IPython's own syntax, without IPython."""

import ast
import re
from textwrap import dedent

# It fails, as there is no `get_ipython`. So it is skipped, and known to have had unknown effects.
MAGIC_CALL = "get_ipython()"
TIMED = re.compile(r"(\s*)%time\s+(.*)")
MAGIC = re.compile(r"(\s*)([\w, ]+=\s*)?([%!?].*|[\w.]+\?+\s*)")
PASTED_PROMPT = re.compile(r"^(>>>|\.\.\.)( |$)", re.MULTILINE)


def parse_cell(source: str, file: str) -> list[ast.stmt]:
    """The cell's statements, on their own lines. Only a line that Python refuses is rewritten.

    >>> [ast.unparse(each) for each in parse_cell("%time x = 7 % 2\\nfiles = !ls", "cell")]
    ['x = 7 % 2', 'files = get_ipython()']
    """
    lines = dedent(_without_cell_magic(source)).split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), file).body
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            if (python := _as_python(lines[index])) is None:
                raise
            lines[index] = python


def _without_cell_magic(source: str) -> str:
    text = source.lstrip()
    first, _, rest = text.partition("\n")
    match first.split():
        case ["%%time" | "%%capture", *_]:
            return source.replace(first, "", 1)
        case ["%%writefile", name]:
            return f"__import__('pathlib').Path({name!r}).write_text({rest!r}, 'utf-8')"
        case [">>>", *_]:
            return PASTED_PROMPT.sub("", source)
    return source


def _as_python(line: str) -> str | None:
    if timed := TIMED.fullmatch(line):
        return timed[1] + timed[2]
    if not (magic := MAGIC.fullmatch(line)):
        return None
    indent, assignment = magic[1], magic[2] or ""
    # Inside a function or a loop, failing would take the lines round it along.
    return f"{indent}pass" if indent and not assignment else f"{indent}{assignment}{MAGIC_CALL}"
