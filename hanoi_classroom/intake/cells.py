"""A cell of a submission, and the marks by which a handed-out one is known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

ID_COMMENT = re.compile(r"^[ \t]*#[ \t]*exercise:[ \t]*([\w-]+)", re.MULTILINE | re.IGNORECASE)
BYLINE = re.compile(r"^`([\w-]+)` · ", re.MULTILINE)
# A paragraph of the kit's instructions, as text or as comments. Each form has its own wording.
INSTRUCTION = re.compile(
    r"^(# )?\*\*(Get the kit|Open it|Run it|Work in it|Save it|Hand it in)\b.*(\n(?(1)# )\S.*)*",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    exercise: str | None  # the one that it is labelled with
    role: str | None
    saved_right: tuple[str, ...] = ()  # the exercises that its saved outputs call right


def words_of(text: str) -> str:
    """Text without its layout. A byline's dot is what saving in a code page usually spoils."""
    return " ".join(text.replace("\ufffd", "·").split())


def with_text_as_handed_out(cells: list[Cell], handed_out: Sequence[Cell]) -> list[Cell]:
    """A notebook's text is laid out differently from a script's, which is no student's writing."""

    def key(cell: Cell) -> tuple[bool, str]:
        return cell.is_code, words_of(INSTRUCTION.sub("", cell.source))

    texts = {key(cell): cell for cell in handed_out if not cell.is_code}
    return [texts.get(key(cell), cell) for cell in cells]
