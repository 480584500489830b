"""An author's advice, which is shown only with the evidence that makes it true."""

import ast
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.outcome import Outcome
from recursion_tutor.running.source_trees import definition_of


@dataclass(frozen=True)
class Tip:
    """Every condition that is given must hold."""

    text: str
    _: KW_ONLY
    error: str = ""  # a pattern in the last line of the traceback
    mistake: str = ""  # the verdict's tag
    gives_none: bool = False
    code: tuple[str, ...] = ()  # some of the answer's `parts_of`
    arguments: Callable[..., bool] | None = None  # true of the call that is blamed

    def fits(self, answer: Any, verdict: Verdict, outcome: Outcome) -> bool:
        with suppress(Exception):  # the blamed call's arguments may be anything
            return (
                bool(re.search(self.error, outcome.error.text if outcome.error else ""))
                and self.mistake in ("", verdict.mistake)
                and (not self.gives_none or (outcome.finished and outcome.value is None))
                and set(self.code) <= parts_of(answer)
                and (not self.arguments or self.arguments(*verdict.arguments or ()))
            )
        return False


def advised(
    verdict: Verdict, answer: Any, outcome: Outcome, tips: Iterable[Tip], look: str = ""
) -> Verdict:
    """Add the first tip that fits, or else `look`, if the code that it quotes is in the answer."""
    if not set(re.findall("`(.+?)`", look)) <= parts_of(answer):
        look = ""
    advice = next((tip.text for tip in tips if tip.fits(answer, verdict, outcome)), look)
    return replace(verdict, message=f"{verdict.message}\n\n{advice}".strip())


def parts_of(function: Any) -> set[str]:
    """Its expressions and parameters, its methods' names, and its kinds of node, such as "For"."""
    definition = definition_of(function)
    parts = set()
    for node in ast.walk(definition) if definition else ():
        parts.add(node.attr if isinstance(node, ast.Attribute) else type(node).__name__)
        if isinstance(node, ast.expr | ast.arg):
            parts.add(ast.unparse(node))
    return parts
