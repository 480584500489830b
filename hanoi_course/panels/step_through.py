"""What the button under a verdict says and does: it steps through the call that failed."""

from typing import TYPE_CHECKING, Any

from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.player.code_version import CodeVersion
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.copies import copy_of
from recursion_tutor.values.text import call_text
from recursion_tutor.wording import counted

if TYPE_CHECKING:
    from recursion_tutor.player.player import Player


def blames_a_call(value: Any) -> bool:
    failed = isinstance(value, Verdict) and value.function and not value.passed
    return bool(failed) and (value.arguments, value.n) != (None, None)


class StepThrough:
    """Nothing is run, or imported, until the button is pressed."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict, self._version = verdict, CodeVersion(verdict.function)
        if verdict.n is None:
            call = call_text(verdict.function, verdict.arguments or ())
        else:
            call = f"{name_of(verdict.function)} with {counted(verdict.n, 'disk')}"
        self.label = f"Step through {call}"

    def player(self) -> "Player | None":
        """None, with the reason printed, if the code is no longer what was checked."""
        from hanoi_course.panels.explore import explore
        from hanoi_kit.sliders.trace import trace

        verdict = self._verdict
        if change := self._version.change():
            print(change)
            return None
        if verdict.n is not None:  # a solver's calls are shown beside the pegs
            return explore(verdict.n, solver=verdict.function)
        return trace(verdict.function, *copy_of(verdict.arguments or ()))  # it may change them
