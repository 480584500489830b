"""Doctests in an author's docstring, as text."""

import re
from textwrap import dedent

FENCE = re.compile(r"^ *(```|~~~).*$", re.MULTILINE)
EXAMPLE = re.compile(r"^ *>>>( |$)", re.MULTILINE)
# A code block that is there already, or examples as far as the next empty line.
BLOCK = re.compile(r"(?ms)^ *(```|~~~).*?^ *\1|(?P<examples>^ *>>> .*?(?=\n *\n|\Z))")


def without_fences(text: str) -> str:
    """`doctest` would take the end of a code block for output."""
    return FENCE.sub("", text)


def fenced(prompt: str) -> str:
    """The prompt with its examples as code blocks, since Markdown reads `>>>` as a quotation."""

    def block(found: re.Match[str]) -> str:
        if not found["examples"]:
            return found[0]
        is_apart = prompt[: found.start()][-2:] in ("", "\n\n")
        return "\n" * (not is_apart) + f"```python\n{dedent(found[0]).rstrip()}\n```"

    return BLOCK.sub(block, prompt)
