"""What a diagnosis found, as plain data. `feedback` puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from recursion_tutor.running.results import Result
from recursion_tutor.running.source_lines import SourceLine

Mark = Literal["right", "blamed", "spoiled", "unjudged"]  # spoiled: wrong through another's fault


class TreeRow(NamedTuple):
    """One call in the tree under a verdict."""

    depth: int
    call: str
    result: str  # "" for a call that gave none
    mark: Mark


@dataclass(frozen=True)
class Finding:
    """One mistake: its kind, the call and the line to blame, and what was seen."""

    kind: str
    call: str = ""  # as the learner would type it
    arguments: tuple[Any, ...] | None = None  # that call's, as they were when it began
    line: SourceLine | None = None
    certain: bool = False  # whether the line rests on evidence, and is not a guess
    facts: Mapping[str, Any] = field(default_factory=dict)
    tree: tuple[TreeRow, ...] = ()
    lines_run: tuple[int, ...] = ()  # by that call, in the function of `line`
    result: Result = field(default_factory=Result)  # of that call
