"""Reads an outline of calls, as people type it. Nothing in it is ever run.

>>> [(line.depth, line.call, line.result) for line in read_outline("f(1) => 'a'\\n\\n\\tf(0)")]
[(0, 'f(1)', "'a'"), (1, 'f(0)', '')]
"""

import ast
import re
import warnings
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode
from typing import Any

from recursion_tutor.values.plain import Instance

Classes = dict[str, dict[str, str]]  # each one's parameters, with the text of any default

MAX_LINE = 2000  # characters
MARGIN = re.compile(r"^[\s\u200b\ufeff|│├└─•*+`-]*")  # bullets and branches count as indentation
ARROW = re.compile(r"^(?:[-=–—]+ ?>+|[→⟶⇒⟹➔➜↦↑:]|=+|(?:returns?|gives|is)\b|\s)*(?:raises\b)?")
BLANK = re.compile(r"\.{2,}|…|\?+|_{2,}")
STRING = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")""")
TYPOGRAPHY = str.maketrans("‘’“”−–\xa0", "''\"\"-- ")
WORDS = {"none": None, "nothing": None, "true": True, "false": False}
WORDS_FOR_NUMBERS = {"inf": float("inf"), "nan": float("nan")}
NOT_A_VALUE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


@dataclass
class Line:
    """One line that has something on it."""

    number: int  # among such lines
    text: str
    depth: int
    is_lined_up: bool  # whether it is indented by a whole number of steps
    call: str = ""  # empty if it can't be read
    name: str = ""
    args: list[Any] = field(default_factory=list)
    kwargs: dict[str, Any] = field(default_factory=dict)
    result: str = ""  # what follows the arrow


def read_outline(text: str, tab: int = 4) -> list[Line]:
    """A line belongs to the nearest one above it that is indented less."""
    rows = []
    for typed in text.splitlines():
        content = MARGIN.sub("", typed)
        if content and not content.startswith("#"):
            rows.append((len(typed.removesuffix(content).expandtabs(tab)), content.rstrip()))
    step = mode(
        [below - above for (above, _), (below, _) in pairwise(rows) if below > above] or [1]
    )
    step = step if step % 4 else 4
    lines: list[Line] = []
    indents: list[int] = []  # of the last line, and of those that it belongs to
    for number, (indent, content) in enumerate(rows, 1):
        indents = [*(each for each in indents if each < indent), indent]
        lines.append(Line(number, content, len(indents) - 1, (indent - rows[0][0]) % step == 0))
        _read_call(lines[-1])
    return lines


def _read_call(line: Line) -> None:
    """The call ends at the first bracket with which it makes sense."""
    for bracket in re.finditer(r"\)", line.text[:MAX_LINE]):
        call, rest = line.text[: bracket.end()], line.text[bracket.end() :]
        try:
            node = _parse(call)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                line.args, line.kwargs = _arguments(node)
                line.call, line.name = call, node.func.id
                line.result = ARROW.sub("", _outside_strings(r"#.*", "", rest)).strip()
            return
        except NOT_A_VALUE:
            continue


def has_blank(text: str) -> bool:
    return bool(BLANK.search(STRING.sub("", text).partition("#")[0]))


def value_of(text: str) -> Any:
    """The value that is written, or else one of the errors NOT_A_VALUE.

    >>> value_of("[‘a’, b, -1.50, none]")
    ['a', 'b', -1.5, None]
    """
    return _value(_parse(text[:MAX_LINE]))


def _parse(text: str) -> ast.expr:
    """A function, which is shown as `<abs>`, goes by its name."""
    parts = STRING.split(text)
    parts[::2] = [part.translate(TYPOGRAPHY) for part in parts[::2]]
    named = _outside_strings(r"<(\w+)>", r"'\1'", "".join(parts))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # nbgrader gives no marks to a cell that warns
        return ast.parse(named.strip(), mode="eval").body


def _outside_strings(pattern: str, replacement: str, text: str) -> str:
    return re.sub(
        f"{pattern}|{STRING.pattern}",
        lambda found: found[0] if found[0][0] in "'\"" else found.expand(replacement),
        text,
    )


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Name(word):  # on paper, people leave the quotes out
            return WORDS.get(word.lower(), WORDS_FOR_NUMBERS.get(word, word))
        case ast.UnaryOp(ast.USub(), number):
            return -_value(number)
        case ast.Lambda():
            return "lambda"
        case ast.List(items):
            return list(map(_value, items))
        case ast.Tuple(items):
            return tuple(map(_value, items))
        case ast.Set(items):
            return set(map(_value, items))
        case ast.Dict(keys, items):
            return {
                key and _value(key): _value(item) for key, item in zip(keys, items, strict=True)
            }
        case ast.Call(ast.Name(kind)) if kind != "set":
            args, kwargs = _arguments(node)
            return Instance(kind, {str(number): each for number, each in enumerate(args)} | kwargs)
        case ast.Constant() if node.value is ...:
            raise ValueError("A blank is not a value.")
    return ast.literal_eval(node)


def with_fields_filled(value: Any, classes: Classes) -> Any:
    """The value with its objects in one form, since `Node(7)` is `Node(7, right=None)` too."""
    if isinstance(value, list | tuple | set):
        return type(value)(with_fields_filled(item, classes) for item in value)
    if isinstance(value, dict):
        return {key: with_fields_filled(item, classes) for key, item in value.items()}
    if not isinstance(value, Instance):
        return value
    defaults = classes.get(value.kind, {})
    names = {str(number): name for number, name in enumerate(defaults)}
    fields = {name: value_of(text) for name, text in defaults.items() if text}
    fields |= {names.get(key, key): item for key, item in value.fields.items()}
    # A constructor often turns None into an empty list.
    filled = {name: item for name, item in fields.items() if item not in (None, [], (), {})}
    return Instance(value.kind, with_fields_filled(filled, classes))


def _arguments(call: ast.Call) -> tuple[list[Any], dict[str, Any]]:
    kwargs: dict[str, Any] = {}
    for keyword in call.keywords:
        kwargs |= {keyword.arg: _value(keyword.value)} if keyword.arg else _value(keyword.value)
    return list(map(_value, call.args)), kwargs
