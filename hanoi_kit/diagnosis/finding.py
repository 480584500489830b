"""What a diagnosis found, as data. `feedback` puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hanoi_kit.timeline import Call
from recursion_tutor.running.source_lines import SourceLine

Mark = Literal["right", "blamed", "spoiled", "unjudged"]  # spoiled: wrong through another's fault


class Node(NamedTuple):
    """One row of the call tree under a verdict."""

    depth: int
    call: str
    result: str  # "" for a call that gave none
    mark: Mark


@dataclass(frozen=True)
class Finding:
    """One mistake: its kind, the call and the line to blame, and what was seen."""

    kind: str
    call: Call | None = None
    line: SourceLine | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    arguments: tuple[Any, ...] | None = None  # the blamed call's, as they were when it began
    tree: tuple[Node, ...] = ()
    function: Any = None  # the one that takes `arguments`
