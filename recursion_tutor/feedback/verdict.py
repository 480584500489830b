"""What a check found, and how that looks in a notebook or a report."""

import re
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from typing import Any, Literal, Protocol

from recursion_tutor.feedback.source_view import PLAIN, Exhibit, code_html, exhibit_html

Status = Literal["untried", "wrong", "crashed", "right", "unmarked", "unclear"]

# A sign, a heading, a border and a colour each, so that colour is never the only signal.
LOOKS = {
    "untried": ("○", "Not tried yet", "dotted", "128, 128, 128"),
    "wrong": ("✗", "Not right yet", "dashed", "230, 159, 0"),
    "crashed": ("!", "It crashed", "double", "213, 94, 0"),
    "right": ("✓", "Right", "solid", "0, 158, 115"),
    "unmarked": ("✎", "Not marked automatically", "solid", "0, 114, 178"),
    "unclear": ("?", "We can't tell", "dotted", "204, 121, 167"),
}


class Picture(Protocol):
    """Plain data that is drawn only when it is shown. It may have a `text` for terminals."""

    def html(self) -> str: ...


@dataclass(frozen=True)
class Verdict:
    """The result of `diagnose` or `check`.

    >>> Verdict("right", "That solves it.").passed
    True
    """

    status: Status
    message: str  # plain text: `backticks` mark code, and a blank line starts a paragraph
    mistake: str | None = None
    n: int | None = None  # for a problem that has one size, the smallest that shows the mistake
    score: float = 0.0  # always 1 when right
    details: str = field(default="", repr=False)  # shown as it is, such as a traceback
    picture: Picture | None = field(default=None, repr=False, compare=False)
    _: KW_ONLY
    arguments: tuple[Any, ...] | None = field(default=None, compare=False)  # of the call to blame
    line: int | None = None  # to blame, numbered as in a traceback
    certain: bool = False  # whether `line` rests on evidence, and is not a guess
    function: Any = field(default=None, repr=False, compare=False)  # that takes `arguments`
    exhibit: Exhibit | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.passed:
            object.__setattr__(self, "score", 1.0)

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        more = self.details or getattr(self.picture, "text", "")
        return f"{LOOKS[self.status][1]}. {self.message}\n\n{more}".rstrip()

    def html(self) -> str:
        """A fragment that needs no style sheet, and takes its text colour from the page."""
        sign, heading, border, colour = LOOKS[self.status]
        body = paragraphs(self.message)
        if self.exhibit:
            body += exhibit_html(self.exhibit, _as_text)
        if self.details:
            body += code_html(self.details, _as_text)
        if self.picture:
            body += f'<div style="margin-top: 8px">{self.picture.html()}</div>'
        return (
            f'<div role="status" class="hanoi-verdict hanoi-{self.status}" '
            f'style="border-left: 6px {border} rgb({colour}); padding: 8px 14px; '
            f"background-color: rgba({colour}, 0.1); max-width: 760px; line-height: 1.5; "
            f'overflow-wrap: break-word">'
            f'<strong><span aria-hidden="true">{sign}</span> {heading}</strong>{body}</div>'
        )

    def _repr_html_(self) -> str:
        return self.html()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": self._repr_html_()}


def paragraphs(text: str) -> str:
    """Plain text as HTML paragraphs, with what stands in backticks as code."""
    marked = re.sub(r"`([^`\n]+)`", rf'<code style="{PLAIN}; padding: 0">\1</code>', _as_text(text))
    style = "margin: 4px 0 0; white-space: pre-wrap"
    return "".join(f'<p style="{style}">{part}</p>' for part in marked.split("\n\n"))


def _as_text(text: str) -> str:
    """Escape a learner's text. Jupyter would typeset whatever stands between two dollar signs."""
    encodable = text.encode(errors="replace").decode()
    return escape(encodable).replace("$", "<span>$</span>")
