"""A run of one case as plain data, which can be judged anywhere, even in another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, get_args

from recursion_tutor.running.budgets import CASE, Budget
from recursion_tutor.running.outcome import Error, Outcome, Reason
from recursion_tutor.running.runner import run
from recursion_tutor.running.source_lines import SourceLine
from recursion_tutor.values.copies import copy_for
from recursion_tutor.values.plain import Instance, from_json, to_json, to_plain

Case = tuple[Any, ...]


@dataclass
class Result(Outcome):
    """An outcome whose value is plain data, with what the run left in its arguments."""

    arguments: Case = ()

    @classmethod
    def of(cls, outcome: Outcome, arguments: Case) -> Self:
        """Call this straight after the run, before anything else can change its value."""
        try:
            value, left = to_plain((outcome.value, arguments)) if outcome.finished else (None, ())
        except Exception:  # a mapping of the learner's own, whose methods fail
            value, left = Instance(type(outcome.value).__name__, text="<unreadable>"), ()
        fields: dict[str, Any] = vars(outcome) | {"value": value, "arguments": left}
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        """Files are left out, so that nobody can make the reader open one."""
        return vars(self) | {
            "value": to_json(self.value),
            "arguments": to_json(self.arguments),
            "stack": [(each.function, each.line) for each in self.stack[-20:]],
            "loop": self.loop and (self.loop.function, self.loop.line),
            "functions": sorted(self.functions),
        }

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """The data may come from anybody: if it makes no sense, that is a ValueError."""
        try:
            if data["stopped"] not in (None, *get_args(Reason)):
                raise ValueError("A stored result was stopped for no known reason.")
            return cls(
                value=from_json(data["value"]),
                arguments=tuple(from_json(data["arguments"])),
                yielded=bool(data["yielded"]),
                printed=str(data["printed"]),
                error=Error(*map(str, data["error"])) if data["error"] else None,
                stopped=data["stopped"],
                stack=[_line(*each) for each in data["stack"]],
                loop=_line(*data["loop"]) if data["loop"] else None,
                steps=int(data["steps"]),
                recursed=bool(data["recursed"]),
                functions=set(map(str, data["functions"])),
            )
        except (TypeError, LookupError, OverflowError) as error:
            raise ValueError(f"That is not a stored result ({error!r:.80}).") from None


def _line(function: Any, line: Any) -> SourceLine:
    return SourceLine(str(function), int(line), "")


def result_of(function: Callable[..., Any], case: Case, budget: Budget = CASE) -> Result:
    """Run the function on a fresh copy of a case.

    >>> result_of(list.reverse, ([1, 2],)).arguments
    ([2, 1],)
    """
    arguments = copy_for(function, case)
    return Result.of(run(function, *arguments, budget=budget), arguments)
