"""Cuts a script into its top-level statements, so that a syntax error spoils only its own part."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

CELL_START = r"# %%|# In\[|#[ \t]*exercise:"
CHECK = re.compile(r"check\(.*\)\s*$")


class Piece(NamedTuple):
    """A statement, some code that Python refuses, or the comments and blank lines in between."""

    text: str
    kind: str  # "code", "broken" or "comments"
    meaning: str = ""  # the same for statements that differ only in layout


def pieces_of(text: str, names: Iterable[str] = ()) -> list[Piece]:
    r"""`names` are those that the answers set.

    >>> [piece.kind for piece in pieces_of("def f(:\n    pass\n# next\ndef g(): pass")]
    ['broken', 'comments', 'code']
    """
    assignments = "".join(rf"|{re.escape(name)} *=" for name in names)
    definition_start = rf"(def|class|if __name__|check|progress)\b|@{assignments}"
    with warnings.catch_warnings(action="ignore"):  # about a student's code, such as its escapes
        return list(_pieces(text.split("\n"), [CELL_START, definition_start]))


def _pieces(lines: list[str], starts: list[str]) -> Iterator[Piece]:
    """What does not parse is cut at the first kind of start, and what still doesn't at the next."""
    try:
        statements = ast.parse("\n".join(lines)).body
        spans = _spans(statements)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if starts:
            cuts = [k for k in range(1, len(lines)) if _is_cut(lines[k - 1], lines[k], starts[0])]
            for first, end in pairwise([0, *cuts, len(lines)]):
                yield from _pieces(lines[first:end], starts[1:])
            return
        code = [k for k, line in enumerate(lines) if line.strip() and line[0] != "#"]
        spans = [(code[0], code[-1] + 1, None)] if code else []
    done = 0
    for first, end, node in spans:
        if done < first:
            yield Piece("\n".join(lines[done:first]), "comments")
        yield _piece("\n".join(lines[first:end]), node)
        done = end
    if done < len(lines):
        yield Piece("\n".join(lines[done:]), "comments")


def _is_cut(before: str, line: str, start: str) -> bool:
    return bool(CHECK.match(before) or (re.match(start, line) and not before.startswith("@")))


def _spans(statements: list[ast.stmt]) -> list[tuple[int, int, ast.AST | None]]:
    """Each statement's first line and end. Those that share a line go together."""
    spans: list[tuple[int, int, ast.AST | None]] = []
    for node in statements:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
        if spans and first < spans[-1][1]:
            spans[-1] = spans[-1][0], node.end_lineno or 0, ast.Pass()
        else:
            spans.append((first, node.end_lineno or 0, node))
    return spans


def _piece(text: str, node: ast.AST | None) -> Piece:
    match node:
        case None:
            return Piece(text, "broken")
        case ast.Expr(ast.Constant(str())) if text[:3] == text[-3:] == '"""':
            # Colab exports a text cell as a string.
            return Piece(re.sub(r"(?m)^", "# ", text[3:-3]), "comments")
    try:
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        comments = [each.string.rstrip() for each in tokens if each.type == tokenize.COMMENT]
        return Piece(text, "code", " ".join([ast.dump(node), *comments]))
    except (RecursionError, ValueError, SyntaxError, tokenize.TokenError):  # such as too deep
        return Piece(text, "code", text)
