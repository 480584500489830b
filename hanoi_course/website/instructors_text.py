"""An instructor's Markdown as HTML that stays inside its cell, and runs and fetches nothing."""

import re
from html import escape
from html.parser import HTMLParser

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from hanoi_course.notebook_reader import Cell, dict_at, joined

EMPTY = {"br", "hr", "img"}
TAGS = EMPTY | {
    *("a", "b", "code", "del", "em", "i", "kbd", "mark", "s", "span", "strong", "sub", "sup", "u"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "blockquote", "details", "summary"),
    *("ol", "ul", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tr", "th", "td"),
}
ONLY_LAYOUT = {"div", "center", "font"}  # left out. Any other tag is shown as it was typed.
ATTRIBUTES = {
    "alt": r".*",
    "class": r"[a-z]{1,2}\d?",  # the colours of code
    "colspan": r"\d+",
    "rowspan": r"\d+",
    "start": r"\d+",
    "width": r"\d+",
    "href": r"(https?:|mailto:).*|[\w./#%-]+",
    "src": r"data:image/.*",
}


def instructors_html(cell: Cell) -> str:
    r"""
    >>> instructors_html({"source": "<b>Due</div> <script>\n\nFriday"}).split()
    ['<p><b>Due', '&lt;script&gt;</b></p>', '<p>Friday</p>']
    """
    source = joined(cell["source"])
    for name in dict_at(cell, "attachments"):
        for kind, data in dict_at(cell, "attachments", name).items():
            address = f"data:{kind};base64,{''.join(joined(data).split())}"
            source = source.replace(f"(attachment:{name})", f"({address})")
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True)
    cleaner = _Cleaner()
    cleaner.feed(MarkdownWithMath(renderer=renderer).render(source.replace("(attachment:", "(")))
    cleaner.close()
    return "".join([*cleaner.parts, *(f"</{tag}>" for tag in reversed(cleaner.open))])


class _Cleaner(HTMLParser):
    """Writes the HTML out afresh, with known tags only, each of them closed."""

    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        kept = {n: v for n, v in given.items() if re.fullmatch(ATTRIBUTES.get(n, "(?!)"), v, re.S)}
        if tag == "img" and "src" not in kept:  # the page asks no other host for anything
            self.handle_starttag("a", [("href", given.get("src"))])
            self.handle_data(f"Picture: {given.get('alt') or given.get('src')}")
            self.handle_endtag("a")
        elif tag in TAGS:
            attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
            self.parts.append(f"<{tag}{attributes}>")
            self.open += [] if tag in EMPTY else [tag]
        elif tag not in ONLY_LAYOUT:
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        while tag in self.open:
            self.parts.append(f"</{(closed := self.open.pop())}>")
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        self.parts.append(escape(data, quote=False))
